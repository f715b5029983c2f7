"""Making sizes, offsets and strides static, and casting back to what the users expect."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.shaped import Slice
from pyopt.dialects.shaped.base import ranked_type, shaped_op
from pyopt.dialects.shaped.slices import Box, out_of_bounds
from pyopt.ir import Index, Op, Value, constant_int
from pyopt.ir.folding import as_index
from pyopt.ir.registry import op_class
from pyopt.ir.types import INDEX
from pyopt.rewrite import Declined, Outcome, Rewriter

_NO_CONSTANT = Declined("no offset, size or stride is a constant")


def made_static(indices: Sequence[Index]) -> tuple[Index, ...]:
    """The indices with their constants made static, except for negative ones."""
    constants = map(constant_int, indices)
    return tuple([index if n is None or n < 0 else n for index, n in zip(indices, constants)])


def more_static_box(op: Slice) -> Box | Declined:
    """The op's box with the constants of one list made static: the first list that has any."""
    if not has_constant_operand(op):
        return _NO_CONSTANT
    offsets, sizes, strides = box = op.box
    if (static := made_static(offsets)) != offsets:
        box = static, sizes, strides
    elif (static := made_static(sizes)) != sizes:
        box = offsets, static, strides
    elif (static := tuple(map(as_index, strides))) != strides:
        box = offsets, sizes, static
    else:
        return _NO_CONSTANT
    if out_of_bounds(ranked_type(op.whole).shape, box):
        return Declined("the slice would be out of bounds")
    return box


def has_constant_operand(op: Op) -> bool:
    return any(value.type is INDEX and constant_int(value) is not None for value in op.operands)


def replace_with_cast(op: Op, new: Op | Value, rw: Rewriter) -> Outcome:
    """Replaces the op by a cast of `new` to the op's type, even if that is its type already."""
    value = rw.value(new) if isinstance(new, Op) else new
    return rw.replace(op, shaped_op("cast", value.type)(value, op.results[0].type))


def replace_as_typed(op: Op, new: Op | Value, rw: Rewriter) -> Outcome:
    """Replaces the op by `new`, with a cast if their types differ."""
    value = new.results[0] if isinstance(new, Op) else new
    if value.type is op.results[0].type:
        return rw.replace(op, new)
    return replace_with_cast(op, new, rw)


def as_index_type(value: Value, rw: Rewriter) -> Value:
    """An integer as an `index`."""
    return (
        value
        if value.type is INDEX
        else rw.value(op_class("arith.index_cast").create([value], [INDEX]))
    )

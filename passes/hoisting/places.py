"""Where a slice or a transfer lies, and whether a loop can carry what it moves."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.analysis.bounds import Formula, Size, compare
from pyopt.dialects import ub, vector
from pyopt.dialects.shaped import Slice
from pyopt.ir import Index, Op, Value
from pyopt.ir.affine import symbol
from pyopt.ir.folding import as_index
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import ELEMENTWISE, TERMINATOR, UNREGISTERED

Part = Slice | vector.Transfer


class _Span(NamedTuple):
    """Along one dimension."""

    offset: Index
    size: Index
    stride: Index = 1
    scalable: bool = False

    def ends_by(self, limit: Index | Size) -> bool:
        if self.scalable or not self.is_rising:
            return False
        match self, limit:
            case _Span(int(offset), int(size), int(stride)), int(number):
                return offset + size * stride <= number
        return compare(Formula(symbol(0) + symbol(1) * symbol(2), self[:3]), "<=", limit)

    @property
    def is_rising(self) -> bool:
        return self.stride == 1 or compare(self.stride, ">", 0)

    def precedes(self, other: _Span) -> bool:
        return other.is_rising and self.ends_by(other.offset)


def _spans(op: Part) -> list[_Span]:
    if isinstance(op, Slice):
        return [_Span(as_index(at), as_index(n), as_index(step)) for at, n, step in zip(*op.box)]
    moving = dict(zip(op.base_dims, vector.dims_of(op.vector.type)))
    dims = [moving.get(along, vector.UNIT_DIM) for along in range(len(op.indices))]
    return [
        _Span(as_index(index), dim.size, 1, dim.scalable) for index, dim in zip(op.indices, dims)
    ]


def are_disjoint(a: Part, b: Part) -> bool:
    """Given that they are parts of one whole."""
    return any(x.precedes(y) or y.precedes(x) for x, y in zip(_spans(a), _spans(b)))


def have_same_box(a: Part, b: Part) -> bool:
    numbers = [pair for x, y in zip(_spans(a), _spans(b)) for pair in zip(x[:3], y[:3])]
    return all(_are_equal(x, y) for x, y in numbers)


def _are_equal(x: Index, y: Index) -> bool:
    return x == y if isinstance(x, int) and isinstance(y, int) else x is y or compare(x, "==", y)


def can_carry(read: vector.TransferRead, write: vector.TransferWrite, loop: Op) -> bool:
    """Whether the vector that was written can stand for the one that is read back.

    A lane that is left out is read as the padding each time, so no other lane may depend on it.
    """
    if (
        read.permutation_map is not write.permutation_map
        or read.mask is not write.mask
        or read.masking
    ):
        return False
    if isinstance(read.padding.owner, ub.Poison) or _stays_in_lanes(read.vector, write, loop):
        return True
    spans = _spans(read)
    return read.mask is None and all(
        is_read or is_written or along is None or spans[along].ends_by(Size(read.base, along))
        for along, is_read, is_written in zip(read.base_dims, read.in_bounds, write.in_bounds)
    )


def _stays_in_lanes(start: Value, write: Op, loop: Op) -> bool:
    seen, pending = {start}, [start]
    while pending:
        for user, position in pending.pop().uses:
            heirs = [] if user is write else _lanewise_heirs(user, position, loop)
            if heirs is None:
                return False
            pending += [heir for heir in heirs if heir not in seen]
            seen.update(heirs)
    return True


def _lanewise_heirs(user: Op, position: int, loop: Op) -> list[Value] | None:
    """The values that each lane of an operand goes on to; None if it may reach another lane."""
    if user.traits & UNREGISTERED:
        return []  # It cannot be run, and mlir-opt hoists past it.
    accumulates = isinstance(user, vector.Contract | vector.OuterProduct | vector.MultiReduction)
    if user.traits & ELEMENTWISE or (accumulates and position == len(user.operands) - 1):
        return list(user.results)
    holder = user.parent_op if user.traits & TERMINATOR else user
    if isinstance(user, vector.Yield) and holder:
        return list(holder.results)
    if isinstance(holder, LoopLike) and holder is not loop and len(holder.regions) == 1:
        number = position - len(user.operands)  # What is carried comes last.
        return [holder.iter_args[number], holder.results[number]] if holder.iter_args else None
    return None

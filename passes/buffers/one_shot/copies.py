"""Making the decisions explicit: an operand that is not used in place gets a new tensor."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pyopt.dialects import bufferization, tensor
from pyopt.dialects.shaped.base import shaped_op
from pyopt.ir import Builder, Op, Value
from pyopt.ir.core import Use
from pyopt.ir.interfaces import ShapedResults
from pyopt.ir.types import RankedType, TensorType
from pyopt.rewrite import Rewriter

from ..bufferizable import explain_copy, operand_at, outermost, tensor_uses
from .analysis import Analysis
from .flow import Flow, owner_of
from .types import BufferTypes


class Copy(NamedTuple):
    use: Use
    reason: str
    keeps_elements: bool = True
    view: Value | None = None  # The op's result, where it will do to copy that instead.


def copies_for_conflicts(root: Op, analysis: Analysis) -> Iterator[Copy]:
    flow = analysis.flow
    for op in filter(flow.knows, root.walk_post_order()):
        for use in tensor_uses(op):
            if conflict := analysis.conflicts.get(use):
                keeps = flow.needs_elements(use) and bool(flow.definitions(operand_at(use)))
                yield Copy(use, str(conflict), keeps, _view_made_by(use, flow))
        if op.regions:
            yield from [Copy(use, reason) for use, reason in flow.model(op).extra_copies(analysis)]


def copies_before_writes(root: Op, flow: Flow) -> Iterator[Copy]:
    for op in filter(flow.knows, root.walk_post_order()):
        for use in filter(flow.writes, tensor_uses(op)):
            if not isinstance(op, bufferization.ToBuffer):
                yield Copy(use, "every write gets a buffer of its own", flow.reads(use))


def _view_made_by(use: Use, flow: Flow) -> Value | None:
    aliases = flow.aliases(use)
    if len(aliases) != 1 or flow.writes(use):
        return None
    view = aliases[0].value
    is_only = view.owner is use[0] and len(flow.sources(view)) == 1
    return view if is_only and isinstance(view.type, TensorType) else None


def insert_copies(copies: list[Copy], flow: Flow) -> None:
    types = BufferTypes(flow)
    for (op, position), reason, keeps_elements, view in copies:
        if isinstance(op, tensor.ParallelInsertSlice):
            continue  # Its only effect is on the shared tensor itself.
        if not isinstance(op.operands[position].type, TensorType):
            raise op.plain_error("copying of unranked tensors is not implemented")
        what = "is copied" if keeps_elements else "gets a new buffer"
        explain_copy(op, f"operand {position} {what}, since {reason}")
        if view:
            rw, value = Rewriter(after=op), view
            uses = [use for use in view.uses if not isinstance(use[0], tensor.Dim)]
        else:
            rw, value = Rewriter(before=outermost(op)), op.operands[position]
            uses = [(op, position)]
        new = copy_of(rw, value) if keeps_elements else empty_like(rw, value, types)
        for use in uses:
            rw.set_operand(*use, new)


def copy_of(b: Builder, value: Value) -> Value:
    if not isinstance(value.type, TensorType):
        raise owner_of(value).plain_error("copying of unranked tensors is not implemented")
    return b.value(bufferization.AllocTensor(value.type, copy=value))


def empty_like(b: Builder, value: Value, types: BufferTypes) -> Value:
    """A new tensor of the same sizes, in the same memory space."""
    alloc = bufferization.AllocTensor(value.type, sizes_like(b, value))
    alloc.update(memory_space=types.of(value).memory_space)
    return b.value(alloc)


def sizes_like(b: Builder, value: Value) -> list[Value]:
    """The sizes that the type lacks; if possible from the operands of the value's op."""
    type, op = value.type, value.owner
    assert isinstance(type, RankedType)
    if isinstance(op, ShapedResults) and (shapes := op.result_sizes(b)) is not None:
        return [b.index(shapes[value.index][dim]) for dim in type.dynamic_dims]
    return dynamic_sizes(b, value)


def dynamic_sizes(b: Builder, value: Value) -> list[Value]:
    """A `dim` op, left unfolded, for each size that the type lacks."""
    assert isinstance(value.type, RankedType)
    dim_op = shaped_op("dim", value.type)
    return [b.value(dim_op(value, b.index(dim))) for dim in value.type.dynamic_dims]

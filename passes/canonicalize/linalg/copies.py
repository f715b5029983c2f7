"""Ops that only pass their operands' elements on."""

from __future__ import annotations

from pyopt.context import syntax_up_to
from pyopt.dialects import tensor
from pyopt.dialects.linalg import Broadcast, Copy, Generic, StructuredOp
from pyopt.dialects.shaped import cast_to
from pyopt.ir import Type
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.types import TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(Copy, name="EraseSelfCopy")
def copy_to_itself(op: Copy, rw: Rewriter) -> Outcome:
    """copy(x, x) -> x"""
    if op.inputs != op.inits:
        return Declined("the input is not the init")
    return rw.replace(op, op.inputs[: len(op.results)])


@canonicalization(Generic, name="DeduplicateAndRemoveDeadOperandsAndResults")
def prune_in_old_syntax(op: Generic, rw: Rewriter) -> Outcome:
    """generic(x, x, unused) -> generic(x), up to syntax 15"""
    if not syntax_up_to("15"):
        return Declined("since syntax 16, operands are left alone")
    from ...linalg.unused import erase_unused_operands

    return erase_unused_operands(op, rw)


@canonicalization(Generic, Broadcast, name="EraseIdentityLinalgOp")
def erase_identity(op: StructuredOp, rw: Rewriter) -> Outcome:
    """op(x) { yield x } -> x, where each element stays in its place"""
    block = op.body.entry
    if block.first is not block.last or any(value.owner is not block for value in op.yielded):
        return Declined("the body does more than yield its arguments")
    maps = set(op.indexing_maps)
    if len(maps) > 1 or not all(map.is_permutation for map in maps):
        return Declined("the operands are not indexed alike and in full")
    if op.has_buffer_semantics and len(op.inputs) == 1 and op.inputs == op.inits:
        return rw.erase(op)
    if not op.has_tensor_semantics:
        return Declined("it copies between buffers")
    pairs = [(op.operands[value.index], type) for value, type in zip(op.yielded, op.result_types)]
    if not all(_is_castable(value.type, type) for value, type in pairs):
        return Declined("no cast gives an operand its result's type")
    return rw.replace(op, [cast_to(rw, *pair) for pair in pairs])


def _is_castable(source: Type, target: Type) -> bool:
    if source is target:
        return True
    encodings = [type.encoding for type in (source, target) if isinstance(type, TensorType)]
    is_sparse = any(isinstance(e, OpaqueAttr) and e.dialect == "sparse_tensor" for e in encodings)
    return not is_sparse and tensor.Cast.converts(source, target)


@canonicalization(Broadcast, name="FoldBroadcasts")
def merge_broadcasts(op: Broadcast, rw: Rewriter) -> Outcome:
    """broadcast(broadcast(x)) -> broadcast(x)"""
    inner = op.input.owner
    if not isinstance(inner, Broadcast):
        return Declined("the input is not a broadcast")
    added = [*op.dimensions, *[op.kept_dims[dim] for dim in inner.dimensions]]
    return rw.replace(op, Broadcast(inner.input, op.init, sorted(added)))

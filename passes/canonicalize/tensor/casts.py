"""Casts and dims: letting static sizes through, and asking for sizes where they come from."""

from __future__ import annotations

from pyopt.dialects.shaped import cast_to, uncast
from pyopt.dialects.tensor import Bitcast, Cast, Dim, Empty, Extract, Reshape
from pyopt.ir import Diagnostic, Type
from pyopt.ir.interfaces import DestinationStyle, LoopLike
from pyopt.ir.traits import WRAPPER
from pyopt.ir.types import TensorType, compatible_shapes
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ..shaped.static import as_index_type


@canonicalization(DestinationStyle, name="FoldTensorCastProducerOp", dialect_wide=True)
def absorb_operand_casts(op: DestinationStyle, rw: Rewriter) -> Outcome:
    """op(cast(x), cast(init)) -> cast(op(x, init)), for casts that forget"""
    if Cast not in [type(value.owner) for value in op.operands]:
        return Declined("no operand is a cast")
    if isinstance(op, LoopLike) or op.has_size_operands:
        return Declined("the op folds casts in its own way")
    if op.parent_op and op.parent_op.traits & WRAPPER:
        return Declined("no cast may stand beside it")
    operands = [uncast(value) if isinstance(value.owner, Cast) else value for value in op.operands]
    if tuple(operands) == op.operands:
        return Declined("no cast among the operands only forgets")
    new = op.clone()
    new.set_operands(operands)
    unheard = Rewriter(before=op)  # The driver must not learn of an op that is still detached.
    for position in new.init_positions:
        if result := new.tied_result(position):
            unheard.retype(result, operands[position].type)
    try:
        new.verify_sizes()
    except Diagnostic:
        new.erase()
        return Declined("the static sizes contradict each other")
    rw.insert(new)
    return rw.replace(op, [cast_to(rw, *pair) for pair in zip(new.results, op.result_types)])


@canonicalization(Bitcast, name="ChainedTensorBitcast")
def merge_bitcasts(op: Bitcast, rw: Rewriter) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    inner = op.source.owner
    if not isinstance(inner, Bitcast) or not Bitcast.converts(inner.source.type, op.result.type):
        return Declined("the source is not a bitcast from a compatible type")
    return rw.replace(op, Bitcast(inner.source, op.result.type))


@canonicalization(Cast, name="ChainedTensorCast")
def merge_casts(op: Cast, rw: Rewriter) -> Outcome:
    """cast(cast(x)) -> cast(x), unless the type between claims more than the other two"""
    inner = op.source.owner
    if not isinstance(inner, Cast):
        return Declined("the source is not a cast")
    first, last = inner.source.type, op.result.type
    if not compatible_shapes(first, last):
        return Declined("the shapes contradict each other")
    if _joined(first, op.source.type, last) != _joined(first, last):
        return Declined("the type between checks a size")
    return rw.replace(op, Cast(inner.source, last))


def _joined(*types: Type) -> list[int] | None:
    """All that compatible types know of a shape."""
    shapes = [type.shape for type in types if isinstance(type, TensorType)]
    return [max(sizes) for sizes in zip(*shapes)] if shapes else None


@canonicalization(Dim, name="DimOfCastOp")
def dim_of_cast(op: Dim, rw: Rewriter) -> Outcome:
    """dim(cast(x), i) -> dim(x, i)"""
    cast = op.source.owner
    if not isinstance(cast, Cast) or _joined(cast.source.type) == []:
        return Declined("the source is not a cast of a tensor with dimensions")
    return rw.replace(op, Dim(cast.source, op.index))


@canonicalization(Dim, name="DimOfDestStyleOp")
def dim_of_destination(op: Dim, rw: Rewriter) -> Outcome:
    """dim(op(..., init), i) -> dim(init, i)"""
    producer = op.source.owner
    if not isinstance(producer, DestinationStyle):
        return Declined("the source has no destination")
    return rw.update(op, source=producer.tied_init(op.source))


@canonicalization(Dim, name="DimOfReshapeOp")
def dim_of_reshape(op: Dim, rw: Rewriter) -> Outcome:
    """dim(reshape(x, shape), i) -> shape[i]"""
    reshape = op.source.owner
    if not isinstance(reshape, Reshape):
        return Declined("the source is not a reshape")
    return rw.replace(op, as_index_type(rw.value(Extract(reshape.shape, [op.index])), rw))


@canonicalization(Dim, name="FoldEmptyTensorWithDimOp")
def dim_of_empty(op: Dim, rw: Rewriter) -> Outcome:
    """dim(empty(..., n, ...), i) -> n"""
    empty = op.source.owner
    if not isinstance(empty, Empty) or op.dimension is None:
        return Declined("it is not a known dimension of an empty tensor")
    return rw.replace(op, rw.index(empty.sizes[op.dimension]))

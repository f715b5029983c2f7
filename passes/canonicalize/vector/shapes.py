"""Chains of broadcasts, reshapes, transposes and shuffles."""

from __future__ import annotations

from itertools import groupby, product
from math import prod

from pyopt.dialects.vector import (
    UNIT_DIM,
    Broadcast,
    FromElements,
    Interleave,
    ShapeCast,
    Shuffle,
    Transpose,
    dims_of,
    is_broadcastable,
    splat_source,
)
from pyopt.ir import Type
from pyopt.ir.types import VectorType, contiguous_strides
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_NO_BROADCAST = Declined("the source is not a broadcast")


@canonicalization(Broadcast, name="BroadcastFolder")
def merge_broadcasts(op: Broadcast, rw: Rewriter) -> Outcome:
    """broadcast(broadcast(x)) -> broadcast(x)"""
    inner = op.source.owner
    if not isinstance(inner, Broadcast):
        return _NO_BROADCAST
    return rw.replace(op, Broadcast(inner.source, op.result.type))


@canonicalization(ShapeCast, name="ShapeCastBroadcastFolder")
def shape_cast_of_broadcast(op: ShapeCast, rw: Rewriter) -> Outcome:
    """shape_cast(broadcast(x)) -> shape_cast(x) or broadcast(x)"""
    inner, type = op.source.owner, op.result.type
    if not isinstance(inner, Broadcast):
        return _NO_BROADCAST
    original = inner.source.type
    runs = _runs(original, op.source.type)
    if isinstance(original, VectorType) and not any(is_repeated for is_repeated, _, _ in runs):
        return rw.replace(op, ShapeCast(inner.source, type))
    if not is_broadcastable(original, type) or _runs(original, type) != runs:
        return Declined("a broadcast to the new shape would repeat the elements in another order")
    return rw.replace(op, Broadcast(inner.source, type))


def _runs(source: Type, result: VectorType) -> list[tuple[bool, int, int]]:
    """Each run of repeating, or of moving, dimensions of a broadcast: its length and scale."""
    old, new = dims_of(source), dims_of(result)
    pairs = zip([UNIT_DIM] * (len(new) - len(old)) + old, new)
    dims = [(before == UNIT_DIM, dim) for before, dim in pairs if dim != UNIT_DIM]
    runs = [(key, [dim for _, dim in run]) for key, run in groupby(dims, lambda pair: pair[0])]
    return [(key, prod(d.size for d in run), sum(d.scalable for d in run)) for key, run in runs]


@canonicalization(Transpose, name="FoldTransposeShapeCast")
def transpose_of_shape_cast(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(shape_cast(x)) -> shape_cast(x), if only unit dimensions move"""
    inner = op.source.owner
    if not isinstance(inner, ShapeCast) or not op.keeps_order:
        return Declined("it does not keep the order of a reshaped vector")
    return rw.replace(op, ShapeCast(inner.source, op.result.type))


@canonicalization(Transpose, name="TransposeFolder")
def merge_transposes(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(transpose(x)) -> transpose(x)"""
    inner = op.source.owner
    if not isinstance(inner, Transpose):
        return Declined("the source is not a transpose")
    return rw.replace(op, Transpose(inner.source, [inner.permutation[d] for d in op.permutation]))


@canonicalization(Transpose, name="FoldTransposeFromElements")
def transpose_of_elements(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose([[a, b], [c, d]]) -> [[a, c], [b, d]]"""
    inner = op.source.owner
    if not isinstance(inner, FromElements):
        return Declined("the source is not a list of elements")
    shape = op.source.type.shape
    strides, elements = contiguous_strides(shape), inner.elements
    steps = [range(0, shape[dim] * strides[dim], strides[dim]) for dim in op.permutation]
    moved = [elements[sum(place)] for place in product(*steps)]
    return rw.replace(op, FromElements(moved, op.result.type))


@canonicalization(Transpose, name="FoldTransposeBroadcast")
def transpose_of_broadcast(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(broadcast(x)) -> broadcast(x), if nothing moves across a dimension of x"""
    inner, permutation = op.source.owner, op.permutation
    if not isinstance(inner, Broadcast):
        return _NO_BROADCAST
    for at, dim in enumerate(dims_of(inner.source.type), inner.added_rank):
        if dim != UNIT_DIM and not permutation[at] == at == max(permutation[: at + 1]):
            return Declined("a dimension moves across one that the broadcast keeps")
    return rw.replace(op, Broadcast(inner.source, op.result.type))


@canonicalization(Shuffle, name="ShuffleSplat")
def shuffle_of_splats(op: Shuffle, rw: Rewriter) -> Outcome:
    """shuffle(broadcast(s), broadcast(s)) -> broadcast(s)"""
    scalar = splat_source(op.v1)
    if scalar is None or scalar is not splat_source(op.v2):
        return Declined("the two are not broadcasts of one scalar")
    return rw.replace(op, Broadcast(scalar, op.result.type))


@canonicalization(Shuffle, name="ShuffleInterleave")
def alternating_shuffle(op: Shuffle, rw: Rewriter) -> Outcome:
    """shuffle(x, y) [0, 2, 1, 3] -> interleave(x, y)"""
    length = op.row_counts[0]
    if op.result.type.rank != 1 or op.v1.type is not op.v2.type or len(op.mask) != 2 * length:
        return Declined("it does not join two equal rows")
    if any(row != lane // 2 + lane % 2 * length for lane, row in enumerate(op.mask)):
        return Declined("it does not take from each in turn")
    return rw.replace(op, Interleave(op.v1, op.v2))


@canonicalization(Shuffle, name="Canonicalize0DShuffleOp")
def shuffle_of_one_element(op: Shuffle, rw: Rewriter) -> Outcome:
    """shuffle(x, y) [1] -> broadcast(y), if they have no dimensions"""
    if op.v1.type.rank or len(op.mask) > 1:
        return Declined("it does not pick one of two single elements")
    return rw.replace(op, Broadcast(op.v2 if op.mask[0] else op.v1, op.result.type))

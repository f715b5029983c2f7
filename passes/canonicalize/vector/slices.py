"""Strided slices of broadcasts and constants, and those that are plain parts."""

from __future__ import annotations

from pyopt.dialects.vector import (
    UNIT_DIM,
    Broadcast,
    Extract,
    ExtractStridedSlice,
    InsertStridedSlice,
    ShapeCast,
    dims_of,
    splat_source,
)
from pyopt.dialects.vector.constants import FOLDED_ELEMENTS, overwritten
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(ExtractStridedSlice, name="StridedSliceBroadcast")
def slice_of_broadcast(op: ExtractStridedSlice, rw: Rewriter) -> Outcome:
    """broadcast(x)[box] -> broadcast(x[box])"""
    inner, type = op.source.owner, op.result.type
    if not isinstance(inner, Broadcast):
        return Declined("the source is not a broadcast")
    source, added = inner.source, inner.added_rank
    dims = dims_of(source.type)
    if any(old not in (UNIT_DIM, new) for old, new in zip(dims, dims_of(type)[added:])):
        offsets = [0 if dim == UNIT_DIM else at for dim, at in zip(dims, op.offsets[added:])]
        sizes = [1 if dim == UNIT_DIM else size for dim, size in zip(dims, op.sizes[added:])]
        source = rw.value(ExtractStridedSlice(source, offsets, sizes))
    return rw.replace(op, Broadcast(source, type))


@canonicalization(ExtractStridedSlice, name="ContiguousExtractStridedSliceToExtract")
def slice_of_whole_rows(op: ExtractStridedSlice, rw: Rewriter) -> Outcome:
    """x[i:i+1, :] -> shape_cast(x[i])"""
    source, sizes = op.source.type, op.sizes
    if source.is_scalable:
        return Declined("the source is scalable")
    cut = [dim for dim, size in enumerate(sizes) if size != source.shape[dim]]
    depth = max(cut, default=-1) + 1
    if not 0 < depth < source.rank or any(size != 1 for size in sizes[:depth]):
        return Declined("it is not one whole part of the source")
    while depth < len(sizes) - 1 and sizes[depth] == 1:
        depth += 1
    part = rw.value(Extract(op.source, op.offsets[:depth]))
    return rw.replace(op, ShapeCast(part, op.result.type))


@canonicalization(InsertStridedSlice, name="FoldInsertStridedSliceSplat")
def insert_same_splat(op: InsertStridedSlice, rw: Rewriter) -> Outcome:
    """broadcast(s) into broadcast(s)[box] -> broadcast(s)"""
    scalar = splat_source(op.value)
    if scalar is None or scalar is not splat_source(op.dest):
        return Declined("the two are not broadcasts of one scalar")
    return rw.replace(op, op.dest)


@canonicalization(InsertStridedSlice, name="FoldInsertStridedSliceOfExtract")
def put_slice_back(op: InsertStridedSlice, rw: Rewriter) -> Outcome:
    """x[box] into x[box] -> x"""
    part = op.value.owner
    if not isinstance(part, ExtractStridedSlice) or part.source is not op.dest:
        return Declined("the value is not a slice of the destination")
    if part.offsets != op.offsets:
        return Declined("the offsets differ")
    return rw.replace(op, op.dest)


@canonicalization(InsertStridedSlice, name="InsertStridedSliceConstantFolder")
def insert_constant_slice(op: InsertStridedSlice, rw: Rewriter) -> Outcome:
    """c1 into c2[box] -> c3"""
    if op.dest.type.num_elements > FOLDED_ELEMENTS and not op.dest.has_one_use:
        return Declined("the destination is long, and has other uses")
    if (constant := overwritten(op.dest, op.offsets, op.value)) is None:
        return Declined("an operand is not constant")
    return rw.replace(op, rw.constant(constant))

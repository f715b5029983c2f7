"""Merging slices with each other, and with what only adds or drops unit dimensions."""

from __future__ import annotations

from pyopt.analysis.bounds import Size, compare
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.slices import reduction_problem, without
from pyopt.dialects.tensor import CollapseShape, ExpandShape, ExtractSlice, Insertion, InsertSlice
from pyopt.ir import Value
from pyopt.ir.affine import symbol
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern


def _only_adds_unit_dims(small: Value, large: Value) -> bool:
    """As far as the types tell."""
    return reduction_problem(ranked_type(large), ranked_type(small)) is None


@pattern(ExtractSlice, name="MergeConsecutiveExtractSlice")
def slice_of_slice(op: ExtractSlice, rw: Rewriter) -> Outcome:
    """x[a][b] -> x[a + b]"""
    inner = op.source.owner
    if not isinstance(inner, ExtractSlice):
        return Declined("the source is not a slice")
    offsets, sizes, strides = map(list, inner.box)
    kept = without(range(len(sizes)), inner.dropped_dims)
    for dim, offset, size, stride in zip(kept, *op.box):
        start = symbol(0) * symbol(1) + symbol(2)
        offsets[dim] = composed_apply(rw, start, [offset, strides[dim], offsets[dim]])
        sizes[dim] = size
        strides[dim] = composed_apply(rw, symbol(0) * symbol(1), [stride, strides[dim]])
    return rw.replace(op, ExtractSlice(inner.source, offsets, sizes, strides, op.result.type))


@pattern(Insertion, name="MergeConsecutiveInsertSlice")
def insertion_of_insertion(op: Insertion, rw: Rewriter) -> Outcome:
    """(x into y) into z -> x into z, if y is x with more unit dimensions"""
    inner = op.source.owner
    if not isinstance(inner, InsertSlice):
        return Declined("the source is not an insertion")
    if not op.has_unit_strides or not inner.has_unit_strides:
        return Declined("an insertion is strided")
    if not inner.dest.type.is_static or not _only_adds_unit_dims(inner.source, inner.dest):
        return Declined("part of the inner destination may show")
    return rw.replace(op, type(op)(inner.source, op.dest, *op.box))


MERGE_CONSECUTIVE = (slice_of_slice, insertion_of_insertion)


def _is_rank_expansion(op: InsertSlice) -> bool:
    """Whether its result is its source, with more unit dimensions."""
    shape, dropped = op.dest.type.shape, op.dropped_dims
    return all(shape[dim] == 1 for dim in dropped) and all(
        compare(Size(op.source, own), "==", Size(op.result, dim))
        for own, dim in enumerate(without(range(len(shape)), dropped))
    )


@pattern(ExtractSlice, name="DropRedundantRankExpansionOnExtractSliceOfInsertSlice")
def slice_of_rank_expansion(op: ExtractSlice, rw: Rewriter) -> Outcome:
    """(x into y)[0, box] -> x[box], if y is x with the unit dimensions that the slice drops"""
    inner, dropped = op.source.owner, op.dropped_dims
    if not isinstance(inner, InsertSlice) or not op.source.has_one_use:
        return Declined("the source is not an insertion that only it uses")
    if not dropped or dropped != inner.dropped_dims or not _is_rank_expansion(inner):
        return Declined("the insertion does not just add the dimensions that are dropped")
    offsets, sizes, strides = (without(part, dropped) for part in op.box)
    rw.replace(op, ExtractSlice(inner.source, offsets, sizes, strides, op.result.type))
    return rw.erase(inner)


@pattern(InsertSlice, name="DropRedundantRankExpansionOnInsertSliceOfExtractSlice")
def rank_expansion_of_slice(op: InsertSlice, rw: Rewriter) -> Outcome:
    """x[box] into y -> x[box], if y only puts back unit dimensions that the slice dropped"""
    inner = op.source.owner
    if not isinstance(inner, ExtractSlice) or not op.source.has_one_use:
        return Declined("the source is not a slice that only it uses")
    if not _is_rank_expansion(op):
        return Declined("it does more than add unit dimensions")
    full = inner.source.type.with_shape(inner.static_sizes)
    if reduction_problem(full, op.result.type) is not None:
        return Declined("it adds dimensions that the slice did not drop")
    rw.replace(op, ExtractSlice(inner.source, *inner.box, op.result.type))
    return rw.erase(inner)


DROP_RANK_EXPANSION = (slice_of_rank_expansion, rank_expansion_of_slice)


@pattern(ExpandShape, name="FoldExpandOfRankReducingExtract")
def expansion_of_slice(op: ExpandShape, rw: Rewriter) -> Outcome:
    """expand(x[box]) -> x[box], if that puts back the dimensions that the slice dropped"""
    inner = op.src.owner
    if not isinstance(inner, ExtractSlice):
        return Declined("the source is not a slice")
    if inner.source.type.with_shape(inner.static_sizes) is not op.result.type:
        return Declined("the result is not of the shape of the slice's box")
    return rw.replace(op, ExtractSlice(inner.source, *inner.box))


@pattern(CollapseShape, name="FoldUnPaddingCollapseIntoExtract")
def collapse_of_slice(op: CollapseShape, rw: Rewriter) -> Outcome:
    """collapse(x[box]) -> x[box], if it only drops unit dimensions"""
    inner = op.src.owner
    if not isinstance(inner, ExtractSlice) or not op.src.has_one_use:
        return Declined("the source is not a slice that only it uses")
    if not _only_adds_unit_dims(op.result, op.src):
        return Declined("it does more than drop unit dimensions")
    return rw.replace(op, ExtractSlice(inner.source, *inner.box, op.result.type))


@pattern(Insertion, name="FoldInsertOfRankReducingInsert")
def insertion_of_collapse(op: Insertion, rw: Rewriter) -> Outcome:
    """collapse(x) into y -> x into y, if x is of the shape of the box"""
    inner = op.source.owner
    if not isinstance(inner, CollapseShape):
        return Declined("the source is not a collapse_shape")
    if inner.src.type.shape != op.static_sizes:
        return Declined("what is collapsed is not of the shape of the box")
    return rw.replace(op, type(op)(inner.src, op.dest, *op.box))


@pattern(Insertion, name="FoldPaddingExpandIntoInsert")
def insertion_of_expansion(op: Insertion, rw: Rewriter) -> Outcome:
    """expand(x) into y -> x into y, if it only adds unit dimensions"""
    inner = op.source.owner
    if not isinstance(inner, ExpandShape) or not _only_adds_unit_dims(inner.src, op.source):
        return Declined("the source is not an expand_shape that only adds unit dimensions")
    return rw.update(op, source=inner.src)


FOLD_RESHAPES = (
    expansion_of_slice,
    collapse_of_slice,
    insertion_of_collapse,
    insertion_of_expansion,
)

"""Moving a slice above the reshape that it cuts, where it is contiguous on both sides."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import Size, compare
from pyopt.dialects import affine
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.tensor import CollapseShape, ExpandShape, ExtractSlice
from pyopt.ir import Index, constant_int
from pyopt.ir.affine import dim
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .regrouping import collapsed, expanded

_NOT_PLAIN = Declined("the slice is strided or drops dimensions")
_NOT_CONTIGUOUS = Declined("the slice is not contiguous on both sides of the reshape")


@pattern(ExtractSlice, name="BubbleUpExtractSliceThroughExpandShape")
def slice_before_expanding(op: ExtractSlice, rw: Rewriter) -> Outcome:
    """expand(x)[box] -> expand(x[box'])"""
    reshape = op.source.owner
    if not isinstance(reshape, ExpandShape):
        return Declined("the source is not an expand_shape")
    if op.is_rank_reducing or not op.has_unit_strides:
        return _NOT_PLAIN
    for group in reshape.reassociation:
        wide = [d for d in group if constant_int(op.sizes[d]) != 1]
        for d in range(wide[0] + 1, group[-1] + 1) if wide else ():
            if constant_int(op.offsets[d]) != 0 or not compare(
                op.sizes[d], "==", Size(op.source, d)
            ):
                return _NOT_CONTIGUOUS
    offsets, sizes = [], []
    for group in reshape.reassociation:
        size: Index = 1
        for d in group:
            size = composed_apply(rw, dim(0) * dim(1), [size, op.sizes[d]])
        digits = rw.indices(op.offsets[d] for d in group)
        basis = [reshape.output_shape[d] for d in group]
        offsets.append(rw.value(affine.LinearizeIndex(digits, basis, disjoint=True)))
        sizes.append(size)
    part = rw.value(ExtractSlice(reshape.src, offsets, sizes, [1] * len(sizes)))
    return rw.replace(op, expanded(part, reshape.reassociation, op.sizes, rw))


@pattern(ExtractSlice, name="BubbleUpExtractSliceThroughCollapseShape")
def slice_before_collapsing(op: ExtractSlice, rw: Rewriter) -> Outcome:
    """collapse(x)[box] -> collapse(x[box'])"""
    reshape = op.source.owner
    if not isinstance(reshape, CollapseShape):
        return Declined("the source is not a collapse_shape")
    if op.is_rank_reducing or not op.has_unit_strides:
        return _NOT_PLAIN
    offsets: list[Index] = []
    sizes: list[Index] = []
    if not reshape.reassociation:
        return Declined("the slice has no dimensions")
    for group, offset, size in zip(reshape.reassociation, op.offsets, op.sizes):
        spans = _spans([reshape.src.type.shape[d] for d in group], offset, size)
        if spans is None:
            return _NOT_CONTIGUOUS
        offsets += [offset for offset, _ in spans]
        sizes += [size for _, size in spans]
    part = rw.value(ExtractSlice(reshape.src, offsets, sizes, [1] * len(sizes)))
    return rw.replace(op, collapsed(part, reshape.reassociation, op.result.type, rw))


def _spans(shape: Sequence[int], offset: Index, size: Index) -> list[tuple[Index, Index]] | None:
    """An offset and a size for each dimension, if that run of elements is a box."""
    if not isinstance(offset, int) or not isinstance(size, int) or DYNAMIC in shape:
        if sum(extent != 1 for extent in shape) != 1:
            return None
        return [(0, 1) if extent == 1 else (offset, size) for extent in shape]
    spans: list[tuple[Index, Index]] = []
    is_cut = False
    for extent in reversed(shape):
        if not extent or not size:
            return None
        offset, start = divmod(offset, extent)
        if start == 0 and size % extent == 0:
            spans.append((0, extent))
            size //= extent
        elif is_cut or start + size < extent:  # Like mlir-opt, this leaves a run that ends a row.
            spans.append((start, size))
            size, is_cut = 1, True
        else:
            return None
    return spans[::-1]


BUBBLE_UP = (slice_before_expanding, slice_before_collapsing)

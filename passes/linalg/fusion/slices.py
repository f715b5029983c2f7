"""Patterns that move a `tensor.extract_slice` up past an op, towards a producer."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import Size, compare
from pyopt.dialects import affine, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped import cast_to
from pyopt.ir import Index, constant_int
from pyopt.ir.affine import dim
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ..tiling.tiler import Box
from .windows import Window, producer_tiler


@pattern(tensor.ExtractSlice, name="MergeConsecutiveExtractSlice")
def slice_of_slice(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
    """slice(slice(x)) -> slice(x)"""
    outer = op.source.owner
    if not isinstance(outer, tensor.ExtractSlice) or outer is op:
        return Declined("the source is not a slice")
    window = Window(outer, op)
    offsets, strides = window.placement(rw)
    merged = tensor.ExtractSlice(outer.source, offsets, window.sizes, strides, op.result.type)
    return rw.replace(op, merged)


@pattern(tensor.ExtractSlice, name="ExtractSliceOfPadTensorSwapPattern")
def slice_of_pad(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
    """slice(pad(x)) -> pad(slice(x))"""
    if not isinstance(op.source.owner, tensor.Pad) or not op.has_unit_strides:
        return Declined("this is not a contiguous slice of a pad")
    window = Window(op)
    tiler = producer_tiler(op.source, window)
    if isinstance(tiler, Declined):
        return tiler
    tile = tiler.tile_result(rw, 0, Box(op.offsets, op.sizes))
    return rw.replace(op, window.pick(rw, tile.values[0], op.strides))


@pattern(tensor.ExtractSlice, name="BubbleUpExtractSliceThroughExpandShape")
def slice_of_expansion(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
    """slice(expand(x)) -> expand(slice(x)), if the slice is contiguous in each group"""
    expand = op.source.owner
    if not isinstance(expand, tensor.ExpandShape):
        return Declined("the source is not an expansion")
    if not op.has_unit_strides or op.is_rank_reducing:
        return Declined("the slice has strides or drops dimensions")
    for group in expand.reassociation:
        wide = [d for d in group if constant_int(op.sizes[d]) != 1]
        for d in group[group.index(wide[0]) + 1 :] if wide else ():
            if constant_int(op.offsets[d]) != 0 or not compare(
                op.sizes[d], "==", Size(op.source, d)
            ):
                return Declined("the slice is not contiguous in the source")
    offsets: list[Index] = []
    sizes: list[Index] = []
    for group in expand.reassociation:
        size: Index = 1
        for d in group:
            size = composed_apply(rw, dim(0) * dim(1), [size, op.sizes[d]])
        point = rw.indices([op.offsets[d] for d in group])
        basis = [expand.output_shape[d] for d in group]
        offsets.append(rw.value(affine.LinearizeIndex(point, basis, disjoint=True)))
        sizes.append(size)
    part = Box(offsets, sizes).of(rw, expand.src)
    type = op.result.type
    part = cast_to(
        rw, part, tensor.CollapseShape.infer_type(type, expand.reassociation) or part.type
    )
    return rw.replace(op, tensor.ExpandShape(part, expand.reassociation, op.sizes, type))


@pattern(tensor.ExtractSlice, name="BubbleUpExtractSliceThroughCollapseShape")
def slice_of_collapse(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
    """slice(collapse(x)) -> collapse(slice(x)), if the slice is a box of x"""
    collapse = op.source.owner
    if not isinstance(collapse, tensor.CollapseShape):
        return Declined("the source is not a collapse")
    if not op.has_unit_strides or op.is_rank_reducing or not collapse.reassociation:
        return Declined("the slice has strides or drops dimensions")
    ranges: list[tuple[Index, Index]] = []
    for group, offset, size in zip(collapse.reassociation, op.offsets, op.sizes):
        spread = _spread(offset, size, [collapse.expanded.shape[d] for d in group])
        if spread is None:
            return Declined("the slice is not a box of the source")
        ranges += spread
    part = Box(*zip(*ranges)).of(rw, collapse.src)
    collapsed = rw.value(tensor.CollapseShape(part, collapse.reassociation))
    return rw.replace(op, cast_to(rw, collapsed, op.result.type))


def _spread(offset: Index, size: Index, shape: Sequence[int]) -> list[tuple[Index, Index]] | None:
    """The range of each dimension, for a range of their flattened index."""
    if len(shape) == 1:
        return [(offset, size)]
    start, count = constant_int(offset), constant_int(size)
    if start is None or not count or DYNAMIC in shape or 0 in shape:
        is_one_line = len(shape) - shape.count(1) == 1
        return [(0, 1) if n == 1 else (offset, size) for n in shape] if is_one_line else None
    ranges: list[tuple[Index, Index]] = []
    for extent in reversed(shape):
        start, inner = divmod(start, extent)
        if inner + count > extent and (inner or count % extent):
            return None
        ranges.insert(0, (inner, min(count, extent)))
        count = max(count // extent, 1)
    return ranges

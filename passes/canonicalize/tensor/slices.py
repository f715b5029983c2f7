"""Making slices of tensors static. Each rewrite keeps the same unit dimensions dropped."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from pyopt.dialects.shaped import Slice, can_fold_into_producer, cast_to, uncast
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.slices import out_of_bounds, without
from pyopt.dialects.tensor import Cast, ExtractSlice, Insertion
from pyopt.dialects.tensor.slices import place_for_operands
from pyopt.ir import Index, Type
from pyopt.ir.folding import static_shape
from pyopt.ir.types import DYNAMIC, TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ..shaped.static import has_constant_operand, more_static_box, replace_as_typed

_OUT_OF_BOUNDS = Declined("the slice would be out of bounds")
_CONSTANTS_FIRST = Declined("constant operands are to be made static first")


@canonicalization(Cast, name="TensorCastExtractSlice")
def cast_of_slice(op: Cast, rw: Rewriter) -> Outcome:
    """cast(x[o] [n] : ?) : 4 -> x[o] [4]"""
    inner = op.source.owner
    if not isinstance(inner, ExtractSlice) or not can_fold_into_producer(op):
        return Declined("it does not refine a slice")
    box = inner.offsets, _sizes_given(inner, ranked_type(op.result).shape), inner.strides
    if out_of_bounds(inner.source.type.shape, box):
        return _OUT_OF_BOUNDS
    return rw.replace(op, ExtractSlice(inner.source, *box, op.result.type))


@canonicalization(ExtractSlice, name="OpWithOffsetSizesAndStridesConstantArgumentFolder")
def static_slice(op: ExtractSlice, rw: Rewriter) -> Outcome:
    """x[%c0] [%c4] -> cast(x[0] [4])"""
    box = more_static_box(op)
    if isinstance(box, Declined):
        return box
    return replace_as_typed(op, ExtractSlice(op.source, *box, _part_type(op, box[1])), rw)


@canonicalization(ExtractSlice, name="ExtractSliceOpCastFolder")
def slice_of_cast(op: ExtractSlice, rw: Rewriter) -> Outcome:
    """cast(x)[box] -> x[box], if the cast forgets"""
    if (source := uncast(op.source)) is op.source:
        return Declined("the source is not a cast that forgets")
    if has_constant_operand(op):
        return _CONSTANTS_FIRST
    if out_of_bounds(ranked_type(source).shape, op.box):
        return _OUT_OF_BOUNDS
    return rw.replace(op, ExtractSlice(source, *op.box, op.result.type))


@canonicalization(Insertion, name="InsertSliceOpConstantArgumentFolder")
def static_insertion(op: Insertion, rw: Rewriter) -> Outcome:
    """x into y[%c0] [%c4] -> cast(x) into y[0] [4]"""
    box = more_static_box(op)
    if isinstance(box, Declined):
        return box
    outside = rw.at(before=place_for_operands(op))
    source = cast_to(outside, op.source, _part_type(op, box[1]))
    return rw.replace(op, type(op)(source, op.dest, *box))


@canonicalization(Insertion, name="InsertSliceOpCastFolder")
def insertion_of_casts(op: Insertion, rw: Rewriter) -> Outcome:
    """cast(x) into cast(y)[box] -> cast(x into y[box]), for casts that forget"""
    source, dest = uncast(op.source), uncast(op.dest)
    if source is op.source and dest is op.dest:
        return Declined("neither tensor is a cast that forgets")
    if has_constant_operand(op):
        return _CONSTANTS_FIRST
    shape = ranked_type(source).shape
    # As in mlir-opt, the box learns only the sizes before the first dynamic one.
    sizes = _sizes_given(op, list(takewhile(lambda size: size != DYNAMIC, shape)))
    if static_shape(without(sizes, op.dropped_dims)) != shape:
        return Declined("the source has a static size after a dynamic one")
    if _is_ambiguous(op, shape):
        return Declined("the source's unit dimension could be taken for a dropped one")
    box = op.offsets, sizes, op.strides
    if out_of_bounds(ranked_type(dest).shape, box):
        return _OUT_OF_BOUNDS
    new = type(op)(source, dest, *box)
    return replace_as_typed(op, new, rw) if op.results else rw.replace(op, new)


def _is_ambiguous(op: Insertion, shape: Sequence[int]) -> bool:
    """Whether a dynamic size turns out to be 1 just after a dropped dimension."""
    dropped, sizes = op.dropped_dims, op.static_sizes
    kept = without(range(len(sizes)), dropped)
    ones = [dim for dim, size in zip(kept, shape) if size == 1 and sizes[dim] == DYNAMIC]
    return any(dim - 1 in dropped for dim in ones) and sizes[kept[-1]] != 1


def _sizes_given(op: Slice, shape: Sequence[int]) -> list[Index]:
    """The sizes of the box, given more that is known of the part's leading sizes."""
    sizes = list(op.sizes)
    for dim, size in zip(without(range(len(sizes)), op.dropped_dims), shape):
        if size != DYNAMIC:
            sizes[dim] = size
    return sizes


def _part_type(op: Slice, sizes: Sequence[Index]) -> Type:
    """An encoding describes every dimension, so it goes when one does."""
    whole, shape = ranked_type(op.whole), without(static_shape(sizes), op.dropped_dims)
    return TensorType(shape, whole.element) if op.is_rank_reducing else whole.with_shape(shape)

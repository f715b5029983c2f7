"""Removing pads, merging them and making them static."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.shaped import can_fold_into_producer, uncast
from pyopt.dialects.tensor import Cast, ExtractSlice, Pad
from pyopt.ir import Index, Type, Value, constant_int, constant_of
from pyopt.ir.folding import as_index
from pyopt.ir.types import DYNAMIC, TensorType, compatible_shapes
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ..shaped.static import replace_as_typed, replace_with_cast


@canonicalization(Pad, name="FoldStaticZeroPadding")
def pad_by_nothing(op: Pad, rw: Rewriter) -> Outcome:
    """pad(x, 0, 0) -> cast(x)"""
    if op.nofold or op.padded_dims or not Cast.converts(op.source.type, op.result.type):
        return Declined("it has a border, or must stay")
    return replace_with_cast(op, op.source, rw)


@canonicalization(Pad, name="FoldSourceTensorCast")
def pad_of_cast(op: Pad, rw: Rewriter) -> Outcome:
    """pad(cast(x)) -> cast(pad(x)), if the cast forgets"""
    if (source := uncast(op.source)) is op.source:
        return Declined("the source is not a cast that forgets")
    type = _refined_type(op, source, op.low, op.high)
    if type is None:
        return Declined("the sizes contradict each other")
    if type is op.result.type:
        return rw.update(op, source=source)
    return replace_with_cast(op, _like(op, source, op.low, op.high, type), rw)


@canonicalization(Pad, name="FoldTargetTensorCast")
def cast_of_pad(op: Pad, rw: Rewriter) -> Outcome:
    """cast(pad(x) : ?) : 4 -> pad(x) : 4, if the cast runs whenever the pad does"""
    cast = op.result.users[0] if op.result.has_one_use else None
    if not isinstance(cast, Cast) or not can_fold_into_producer(cast):
        return Declined("its only user is not a cast that refines it")
    if cast.block is not op.block:
        return Declined("the cast may not run")
    padded = rw.value(_like(op, op.source, op.low, op.high, cast.result.type))
    rw.replace(op, padded)
    return rw.replace(cast, padded)


@canonicalization(Pad, name="FoldOrthogonalPaddings")
def merge_padded_slices(op: Pad, rw: Rewriter) -> Outcome:
    """pad(slice(pad(slice(x)))) -> pad(slice(x)), if the pads extend different dimensions"""
    inner = op.source.owner
    first = inner.source.owner if isinstance(inner, ExtractSlice) else None
    outer = first.source.owner if isinstance(first, Pad) and not first.nofold else None
    if not isinstance(outer, ExtractSlice):
        return Declined("the source is not a slice of a padded slice")
    assert isinstance(inner, ExtractSlice) and isinstance(first, Pad)
    if any(each.is_rank_reducing or not each.has_unit_strides for each in (inner, outer)):
        return Declined("a slice is strided or drops dimensions")
    if not op.has_zero_low or not first.has_zero_low:
        return Declined("a pad has a low border")
    fills = {pad.padding_value and constant_of(pad.padding_value) for pad in (op, first)}
    if len(fills) != 1 or None in fills:
        return Declined("the borders do not hold the same constant")
    early, late = first.padded_dims, op.padded_dims
    offsets, sizes, high = list(outer.offsets), list(inner.sizes), list(map(as_index, op.high))
    for dim, offset in enumerate(inner.offsets):
        if dim in early:
            extent = first.result.type.shape[dim]
            if dim in late or constant_int(offset) != 0 or constant_int(sizes[dim]) != extent:
                return Declined("a padded dimension is sliced or padded again")
            sizes[dim], high[dim] = outer.sizes[dim], first.high[dim]
        elif dim in late or constant_int(offset) != 0:
            if constant_int(offsets[dim]) != 0:
                return Declined("both slices move along one dimension")
            offsets[dim] = offset
    source = rw.value(ExtractSlice(outer.source, offsets, sizes, inner.strides))
    high = [op.high[dim] if dim in late else amount for dim, amount in enumerate(high)]
    return rw.replace(op, _like(op, source, op.low, high, op.result.type))


@canonicalization(Pad, name="FoldStaticPadding")
def static_pad(op: Pad, rw: Rewriter) -> Outcome:
    """pad(x : 4, %c1, %c1) : ? -> cast(pad(x, 1, 1) : 6)"""
    low, high = list(map(as_index, op.low)), list(map(as_index, op.high))
    type = _refined_type(op, op.source, low, high)
    if type is None or type.shape == op.result.type.shape:
        return Declined("no size of the result becomes static")
    return replace_with_cast(op, _like(op, op.source, low, high, type), rw)


@canonicalization(Pad, name="FoldConsecutiveConstantPadding")
def merge_pads(op: Pad, rw: Rewriter) -> Outcome:
    """pad(pad(x, a, b), c, d) -> pad(x, c + a, d + b), if both borders hold one value"""
    inner = op.source.owner
    if not isinstance(inner, Pad) or op.nofold or inner.nofold:
        return Declined("the source is not a pad, or one must stay")
    if op.padding_value is None or op.padding_value is not inner.padding_value:
        return Declined("the borders may differ")
    high, low = _sums(op.high, inner.high, rw), _sums(op.low, inner.low, rw)
    type = _refined_type(op, inner.source, low, high) or op.result.type
    new = _like(op, inner.source, low, high, op.result.type.with_shape(type.shape))
    return replace_as_typed(op, new, rw)


def _sums(left: Sequence[Index], right: Sequence[Index], rw: Rewriter) -> list[Index]:
    from pyopt.dialects.affine.compose import composed_apply
    from pyopt.ir.affine import dim

    return [composed_apply(rw, dim(0) + dim(1), pair) for pair in zip(left, right)]


def _refined_type(
    op: Pad, source: Value, low: Sequence[Index], high: Sequence[Index]
) -> TensorType | None:
    """What both the op's type and these operands tell; None if they disagree."""
    inferred, known = Pad.infer_type(source, low, high), op.result.type.shape
    if not compatible_shapes(inferred, known) or any(DYNAMIC < n < 0 for n in inferred.shape):
        return None
    return inferred.with_shape(map(max, inferred.shape, known))


def _like(
    op: Pad,
    source: Value,
    low: Sequence[Index],
    high: Sequence[Index],
    type: Type,
) -> Pad:
    """A pad with the op's attributes. It takes the op's region away."""
    new = Pad(source, low, high, op.region.take(), type, op.nofold)
    new.attributes = op.attributes
    return new

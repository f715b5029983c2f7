"""Masks of known sizes, and parts of masks that are masks again."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.arith import Select, SubI
from pyopt.dialects.vector import (
    UNIT_DIM,
    ConstantMask,
    CreateMask,
    Extract,
    ExtractStridedSlice,
    Mask,
    ShapeCast,
    Transpose,
    dims_of,
    uniform_mask,
    vscale_multiple,
)
from pyopt.dialects.vector.constants import booleans
from pyopt.ir import Op, constant_int
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_NO_MASK = Declined("the source is not a mask that is made from sizes")


def _clamped_mask(sizes: Sequence[int], type: VectorType) -> ConstantMask:
    sizes = [min(size, length) for size, length in zip(sizes, type.shape or (1,))]
    return ConstantMask(sizes if min(sizes) > 0 else [0] * len(sizes), type)


def _with_dims(mask: ConstantMask | CreateMask, dims: Sequence[int], type: VectorType) -> Op:
    """A mask of the same kind, with the sizes of only those dimensions."""
    if isinstance(mask, ConstantMask):
        return ConstantMask([mask.sizes[dim] for dim in dims], type)
    return CreateMask([mask.sizes[dim] for dim in dims], type)


@canonicalization(CreateMask, name="CreateMaskFolder")
def mask_of_constants(op: CreateMask, rw: Rewriter) -> Outcome:
    """create_mask(%c2, %c3) -> constant_mask [2, 3]"""
    sizes = []
    for value, dim in zip(op.sizes, dims_of(op.result.type) or [UNIT_DIM]):
        size, multiple = constant_int(value), vscale_multiple(value)
        if size is not None and (size < 0 or not dim.scalable):
            sizes.append(size)
        elif multiple is not None and multiple >= dim.size:
            sizes.append(multiple)
        else:
            return Declined("a size is not constant, or fills only part of a scalable dimension")
    return rw.replace(op, _clamped_mask(sizes, op.result.type))


@canonicalization(Extract, name="ExtractOpFromCreateMask")
def row_of_mask(op: Extract, rw: Rewriter) -> Outcome:
    """create_mask(%c2, n)[1] -> create_mask(n), and create_mask(%c2, n)[2] -> false"""
    mask, type = op.source.owner, op.result.type
    if not isinstance(mask, CreateMask) or not isinstance(type, VectorType):
        return Declined("it is not a vector out of a mask that is made from sizes")
    is_off, is_known = uniform_mask(op.source) is False, True
    sizes = map(constant_int, mask.sizes)
    for index, size, dim in zip(op.position, sizes, dims_of(op.source.type)):
        if size is not None and isinstance(index, int):
            is_off |= index >= size
        elif size is None or size < dim.size or dim.scalable:
            is_known = False
    if is_off:
        return rw.replace(op, rw.constant(booleans(False, type)))
    if not is_known:
        return Declined("the position may lie inside the mask or outside it")
    return rw.replace(op, CreateMask(mask.sizes[len(op.position) :], type))


@canonicalization(ExtractStridedSlice, name="StridedSliceCreateMaskFolder")
def slice_of_mask(op: ExtractStridedSlice, rw: Rewriter) -> Outcome:
    """create_mask(n)[o:] -> create_mask(n - o)"""
    mask = op.source.owner
    if isinstance(mask, ConstantMask):
        rest = [size - offset for size, offset in zip(mask.sizes, op.origin)]
        return rw.replace(op, _clamped_mask(rest, op.result.type))
    if not isinstance(mask, CreateMask):
        return _NO_MASK
    sizes = [rw.value(SubI(size, rw.index(at))) for size, at in zip(mask.sizes, op.offsets)]
    return rw.replace(op, CreateMask([*sizes, *mask.sizes[len(sizes) :]], op.result.type))


@canonicalization(ShapeCast, name="ShapeCastCreateMaskFolderTrailingOneDim")
def mask_without_unit_dims(op: ShapeCast, rw: Rewriter) -> Outcome:
    """shape_cast(create_mask(n, %c1) : 4x1) : 4 -> create_mask(n)"""
    mask, kept = op.source.owner, dims_of(op.source.type)
    if not isinstance(mask, ConstantMask | CreateMask):
        return _NO_MASK
    while len(kept) > 1 and kept[-1] == UNIT_DIM:
        kept.pop()
    if not kept or kept != dims_of(op.result.type):
        return Declined("it does not drop just the trailing unit dimensions")
    if any(constant_int(size) != 1 for size in mask.sizes[len(kept) :]):
        return Declined("a dropped dimension may be masked off")
    return rw.replace(op, _with_dims(mask, range(len(kept)), op.result.type))


@canonicalization(Transpose, name="FoldTransposeCreateMask")
def transposed_mask(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(create_mask(m, n)) -> create_mask(n, m)"""
    mask = op.source.owner
    if not isinstance(mask, ConstantMask | CreateMask):
        return _NO_MASK
    return rw.replace(op, _with_dims(mask, op.permutation or [0], op.result.type))


@canonicalization(Mask, name="CanonializeEmptyMaskOp")
def mask_of_nothing(op: Mask, rw: Rewriter) -> Outcome:
    """mask(m, passthru) { yield x } -> select(m, x, passthru)"""
    if op.masked or op.passthru is None:
        return Declined("it masks an op, or has no passthru")
    if not op.passthru_fits:
        return Declined("the mask does not have the result's shape")
    return rw.replace(op, Select(op.mask, op.yielded[0], op.passthru))

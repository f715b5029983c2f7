"""`-fold-tensor-subset-ops`."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped.slices import Slice, without
from pyopt.dialects.tensor import ExtractSlice, Insertion, InsertSlice
from pyopt.dialects.tensor.slices import place_for_operands
from pyopt.ir import Op, constant_int
from pyopt.ir.affine import AffineMap, symbol
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern

from .tensor.boxes import indices_in_whole


@pattern(Insertion, name="InsertSliceOfInsertSliceFolder")
def merge_insertions(op: Insertion, rw: Rewriter) -> Outcome:
    """(x into y) into z -> x into z, if x fills all of y"""
    inner, dropped = op.source.owner, op.dropped_dims
    if not isinstance(inner, InsertSlice):
        return Declined("the source is not an insertion")
    if not op.has_unit_strides or not inner.has_unit_strides:
        return Declined("an insertion is strided")
    if tuple(without(op.sizes, dropped)) != inner.sizes:
        return Declined("part of the inner destination may show")
    b = rw.at(before=place_for_operands(op))
    shifts = iter(inner.offsets)
    offsets = [
        composed_apply(b, symbol(0) + symbol(1), [offset, 0 if dim in dropped else next(shifts)])
        for dim, offset in enumerate(op.offsets)
    ]
    return rw.replace(op, type(op)(inner.source, op.dest, offsets, op.sizes, op.strides))


def _place_in_whole(
    slice: Slice, op: vector.Transfer, rw: Rewriter
) -> dict[str, object] | Declined:
    """The indices and the map that a transfer on a slice has on what that is a slice of."""
    if not op.is_in_bounds or op.mask is not None:
        return Declined("it has a mask, or may run out of the slice")
    if not slice.has_unit_strides:
        return Declined("the slice is strided")
    rank = len(slice.offsets)
    kept = AffineMap.projection(rank, without(range(rank), slice.dropped_dims))
    indices = indices_in_whole(rw, slice, op.indices)
    return {"indices": indices, "permutation_map": op.permutation_map.compose(kept)}


@pattern(vector.TransferRead, name="TransferReadOfExtractSliceOpFolder")
def read_of_slice(op: vector.TransferRead, rw: Rewriter) -> Outcome:
    """read(x[box], i) -> read(x, box + i)"""
    slice, rw = op.base.owner, rw.at(before=op.root)
    if not isinstance(slice, ExtractSlice):
        return Declined("it does not read a slice")
    if isinstance(place := _place_in_whole(slice, op, rw), Declined):
        return place
    read = op.clone()
    read.update(base=slice.source, **place)
    passthru = op.masking.passthru if op.masking else None
    return rw.replace(op.root, vector.insert_masked(rw, read, op.outer_mask, passthru))


def writes_everything(op: vector.TransferWrite) -> bool:
    """Whether no element of its destination is left."""
    is_at_origin = all(constant_int(index) == 0 for index in op.indices)
    is_whole = op.is_in_bounds or is_at_origin
    return is_whole and not op.is_masked and tuple(op.chunk) == op.base_type.shape


@pattern(InsertSlice, name="InsertSliceOfTransferWriteOpFolder")
def insertion_of_write(op: InsertSlice, rw: Rewriter) -> Outcome:
    """write(v, x, i) into y[box] -> write(v, y, box + i), if v is all of x"""
    write = op.source.owner
    if not isinstance(write, vector.TransferWrite):
        return Declined("the source is not a write")
    if write.vector.type.shape != op.source.type.shape or not writes_everything(write):
        return Declined("part of what is written to may show")
    if isinstance(place := _place_in_whole(op, write, rw), Declined):
        return place
    direct = write.create(write.operands, op.result_types, write.properties)
    direct.update(base=op.dest, **place)
    return rw.replace(op, direct)


INTO_TRANSFERS = (read_of_slice, insertion_of_write)
SUBSET_PATTERNS = (*INTO_TRANSFERS, merge_insertions)


@register_pass("fold-tensor-subset-ops", title="FoldTensorSubsetOpsPass")
def fold_tensor_subset_ops(root: Op) -> bool:
    """Read vectors straight from a sliced tensor, and write straight to a final destination.

    A `tensor.insert_slice` or a `vector.transfer_write` that fills a whole tensor, which is then
    inserted elsewhere, goes there at once.
    """
    return apply_patterns(root, SUBSET_PATTERNS).changed

"""Transfers to tensors that are read back, overwritten, or sliced afterwards."""

from __future__ import annotations

from pyopt.dialects.tensor import ExtractSlice, InsertSlice
from pyopt.dialects.vector import (
    UNIT_DIM,
    Broadcast,
    TransferRead,
    TransferWrite,
    Transpose,
    dims_of,
    vector_of,
)
from pyopt.ir import constant_int
from pyopt.ir.folding import same_index
from pyopt.ir.positions import inverse_permutation
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(TransferRead, name="TransferReadAfterWriteToBroadcast")
def read_back_rearranged(op: TransferRead, rw: Rewriter) -> Outcome:
    """read(write(v, x[i]), [i]) -> transpose(broadcast(v))"""
    write, type = op.base.owner, op.vector.type
    if not isinstance(write, TransferWrite):
        return Declined("the base has not just been written to")
    if op.is_masked or write.is_masked or not op.is_in_bounds or not write.is_in_bounds:
        return Declined("some lanes may be left out")
    wanted = {along: dim for along, dim in zip(op.base_dims, dims_of(type)) if along is not None}
    written = dict(zip(write.permutation_map.dim_positions, dims_of(write.vector.type)))
    if op.indices != write.indices or dict.fromkeys(wanted, UNIT_DIM) | written != wanted:
        return Declined("it does not read just what was written")
    if type.element is not write.vector.type.element or op.transfer_rank != type.rank:
        return Declined("the elements are regrouped")
    order = [lane for lane, along in enumerate(op.base_dims) if along not in written]
    order += map(op.base_dims.index, written)
    spread = vector_of([dims_of(type)[lane] for lane in order], type.element)
    broadcast = rw.value(Broadcast(write.vector, spread))
    return rw.replace(op, Transpose(broadcast, inverse_permutation(order)))


@canonicalization(TransferWrite, name="FoldWaw")
def skip_overwritten(op: TransferWrite, rw: Rewriter) -> Outcome:
    """write(w, write(v, x[i])[i]) -> write(w, x[i])"""
    later = op
    while isinstance(earlier := later.base.owner, TransferWrite):
        if op.overwrites(earlier):
            return rw.update(later, base=earlier.base)
        if not op.is_disjoint(earlier) or not later.base.has_one_use:
            break
        later = earlier
    return Declined("no earlier write is known to go unseen")


@canonicalization(InsertSlice, name="SwapExtractSliceOfTransferWrite")
def write_into_slice(op: InsertSlice, rw: Rewriter) -> Outcome:
    """write(v, x)[:n] into y[box] -> write(v, y[box]) into y[box], if v fills x"""
    part = op.source.owner
    write = part.source.owner if isinstance(part, ExtractSlice) else None
    if not isinstance(part, ExtractSlice) or not isinstance(write, TransferWrite):
        return Declined("the source is not a slice of a written tensor")
    if not op.source.has_one_use or not part.source.has_one_use:
        return Declined("the written tensor has other uses")
    if not (part.has_zero_offsets and part.has_unit_strides and op.has_unit_strides):
        return Declined("a slice has offsets or strides")
    if len(part.sizes) != len(op.sizes) or op.source.type.rank != write.transfer_rank:
        return Declined("a slice drops dimensions")
    if part.is_rank_reducing or not all(map(same_index, part.sizes, op.sizes)):
        return Declined("the two slices differ in size")
    at_origin = all(constant_int(index) == 0 for index in write.indices)
    if write.is_masked or not at_origin or tuple(write.chunk) != write.base_type.shape:
        return Declined("the write may not fill its tensor")
    base = ExtractSlice(op.dest, *op.box, op.source.type)
    rw.at(before=op, location=part.location).insert(base)
    moved = TransferWrite(
        write.vector, base.result, write.indices, permutation_map=write.permutation_map
    )
    return rw.update(op, source=rw.at(before=op, location=write.location).value(moved))

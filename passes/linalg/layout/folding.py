"""Absorbing pads, slices, transposes and empty tensors into the packs and unpacks next to them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import Size, compare
from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg import Pack, Relayout, StructuredOp, UnPack
from pyopt.dialects.shaped import cast_to, sizes_of
from pyopt.ir import constant_of
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.types import DYNAMIC, compatible_shapes
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ...tensor.decompose import padding_outside
from .packing import Tiling, new_pack, permuted_tiling


def _keeps_tiles(op: Relayout, shape: Sequence[int]) -> bool:
    """Whether an unpacked tensor of this shape is known to have as many tiles as the op's."""
    counts = zip(op.outer_order, op.packed_shape(shape), op.packed_type.shape)
    return all(DYNAMIC != new == old for axis, new, old in counts if axis in op.inner_dims_pos)


@pattern(tensor.ExtractSlice, name="FoldUnpackWithExtractSliceOp")
def slice_of_unpack(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
    """unpack(x)[:n] -> unpack(x, empty(n)), where only part of the last tiles is cut"""
    inner = op.source.owner
    if not isinstance(inner, UnPack):
        return Declined("the source is not an unpack")
    if op.is_rank_reducing or not op.has_zero_offsets or not op.has_unit_strides:
        return Declined("the slice does more than trim the ends")
    untiled = [(axis, size) for axis, size in enumerate(op.sizes) if axis not in inner.tiles]
    is_whole = all(compare(size, "==", Size(op.source, axis)) for axis, size in untiled)
    if not is_whole or not _keeps_tiles(inner, op.static_sizes):
        return Declined("the slice may cut whole tiles, or an untiled dimension")
    dest = rw.value(tensor.Empty(op.sizes, op.result.type.element, op.result.type.encoding))
    return rw.replace(op, UnPack(inner.source, dest, *Tiling.of(inner)))


@pattern(Pack, name="FoldPadWithPackOp")
def pack_of_pad(op: Pack, rw: Rewriter) -> Outcome:
    """pack(pad(x, v)) -> pack(x, v), where the border only completes the last tiles"""
    pad = op.source.owner
    if not isinstance(pad, tensor.Pad) or pad.nofold or not pad.has_zero_low:
        return Declined("the source is not a pad, at the ends only, that may be folded")
    ours, theirs = op.padding_value, pad.padding_value
    if theirs is None or (constant_of(theirs) or theirs) is not (
        constant_of(ours or theirs) or ours or theirs
    ):
        return Declined("the two do not pad with one value")
    if not {*pad.padded_dims} <= {*op.tiles} or not _keeps_tiles(op, pad.source.type.shape):
        return Declined("the border may fill whole tiles, or extend an untiled dimension")
    tiling = op.inner_dims_pos, op.inner_tiles, padding_outside(pad, rw), op.outer_dims_perm
    return rw.replace(op, Pack(pad.source, op.dest, *tiling))


def _transposition(op: object) -> Sequence[int] | None:
    """The permutation of a `linalg.transpose` on tensors, or of another op that is one."""
    if not isinstance(op, StructuredOp) or len(op.operands) != 2 or len(op.results) != 1:
        return None
    read, written = op.indexing_maps
    copies = op.is_parallel and op.yielded == (op.argument_for(0),) and not op.body.entry.statements
    moves = read is not written or isinstance(op, linalg.Transpose)
    if not (copies and moves and read.is_permutation and written.is_permutation):
        return None
    return [read.dim_positions.index(loop) for loop in written.dim_positions]


def _with_packed_permuted(op: Relayout, order: Sequence[int]) -> Tiling | None:
    """None if outer and inner dimensions would mix."""
    rank = op.unpacked_type.rank
    return None if any(axis >= rank for axis in order[:rank]) else permuted_tiling(op, order)


def _with_unpacked_renamed(op: Relayout, names: Sequence[int]) -> Tiling:
    axes, order = ([names[i] for i in each] for each in (op.inner_dims_pos, op.outer_order))
    return Tiling(axes, op.inner_tiles, order)


def _replace(op: Pack | StructuredOp, new: Pack, rw: Rewriter) -> Outcome:
    """The new pack may know other sizes than the op did. A cast that follows takes it as it is."""
    packed = rw.value(new)
    for user in op.users:
        if isinstance(user, tensor.Cast) and compatible_shapes(packed.type, user.result.type):
            rw.update(user, source=packed)
    return rw.replace(op, cast_to(rw, packed, op.results[0].type))


_MIXES = Declined("it would exchange an outer dimension with an inner one")


@pattern(StructuredOp, name="FoldProducerPackWithConsumerLinalgTransposeOp")
def transpose_of_pack(op: StructuredOp, rw: Rewriter) -> Outcome:
    """transpose(pack(x)) -> pack(x)"""
    order = _transposition(op)
    if order is None or not isinstance(pack := op.operands[0].owner, Pack):
        return Declined("it is not a transpose of a pack")
    if (tiling := _with_packed_permuted(pack, order)) is None:
        return _MIXES
    return _replace(op, new_pack(rw, pack.source, tiling, pack.padding_value), rw)


@pattern(Pack, name="FoldConsumerPackWithProducerLinalgTransposeOp")
def pack_of_transpose(op: Pack, rw: Rewriter) -> Outcome:
    """pack(transpose(x)) -> pack(x)"""
    inner = op.source.producer
    if inner is None or (order := _transposition(inner)) is None:
        return Declined("the source is not a transpose")
    tiling = _with_unpacked_renamed(op, order)
    return _replace(op, new_pack(rw, inner.operands[0], tiling, op.padding_value), rw)


@pattern(UnPack, name="FoldConsumerUnPackWithProducerLinalgTransposeOp")
def unpack_of_transpose(op: UnPack, rw: Rewriter) -> Outcome:
    """unpack(transpose(x)) -> unpack(x)"""
    inner = op.source.producer
    if inner is None or (order := _transposition(inner)) is None:
        return Declined("the source is not a transpose")
    if (tiling := _with_packed_permuted(op, inverse_permutation(order))) is None:
        return _MIXES
    dest = rw.value(
        tensor.Empty(sizes_of(rw, op.dest), op.dest.type.element, op.dest.type.encoding)
    )
    return rw.replace(op, UnPack(inner.operands[0], dest, *tiling))


@pattern(StructuredOp, name="FoldProducerUnPackWithConsumerLinalgTransposeOp")
def transpose_of_unpack(op: StructuredOp, rw: Rewriter) -> Outcome:
    """transpose(unpack(x)) -> unpack(x)"""
    order = _transposition(op)
    if order is None or not isinstance(unpack := op.operands[0].owner, UnPack):
        return Declined("it is not a transpose of an unpack")
    tiling = _with_unpacked_renamed(unpack, inverse_permutation(order))
    return rw.replace(op, UnPack(unpack.source, op.inits[0], *tiling))


FOLD_INTO_RELAYOUTS = (
    slice_of_unpack,
    pack_of_pad,
    transpose_of_pack,
    pack_of_transpose,
    unpack_of_transpose,
    transpose_of_unpack,
)


@pattern(Relayout, name="FoldEmptyTensorWithPackOp")
def relayout_of_empty(op: Relayout, rw: Rewriter) -> Outcome:
    """pack(empty, dest) -> dest, and likewise for an unpack"""
    if not isinstance(op.source.owner, tensor.Empty):
        return Declined("the source is not a tensor.empty")
    if isinstance(op, Pack) and op.padding_value:
        return Declined("the padding is not uninitialized")
    return rw.replace(op, op.dest)

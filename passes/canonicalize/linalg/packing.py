"""Packing and unpacking."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.linalg import Pack, Relayout, UnPack
from pyopt.dialects.shaped import cast_to, uncast
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Index, Value
from pyopt.ir.folding import same_index
from pyopt.ir.interfaces import DestinationStyle
from pyopt.ir.types import DYNAMIC, RankedType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(Pack, name="FoldTensorCastPackOp", dialect_wide=True)
@canonicalization(UnPack, name="FoldTensorCastUnPackOp", dialect_wide=True)
def relayout_of_casts(op: Relayout, rw: Rewriter) -> Outcome:
    """pack(cast(x), cast(dest)) -> cast(pack(x, dest)), for casts that forget"""
    operands = uncast(op.source), uncast(op.dest)
    if operands == (op.source, op.dest):
        return Declined("no operand is a cast that only forgets")
    known = ranked_type(operands[op.packed_position]).shape[op.unpacked_type.rank :]
    tiles = [tile if size == DYNAMIC else size for tile, size in zip(op.inner_tiles, known)]
    new = op.clone()
    new.update(source=operands[0], dest=operands[1], inner_tiles=tiles)
    Rewriter(before=op).retype(new.result, new.dest.type)  # Unheard: the op is still detached.
    if not new.is_consistent:
        new.erase()
        return Declined("the static sizes contradict each other")
    return rw.replace(op, cast_to(rw, rw.value(new), op.result.type))


def _undoes(op: Relayout, inner: Relayout) -> bool:
    return (
        inner.source.type is op.dest.type
        and inner.inner_dims_pos == op.inner_dims_pos
        and inner.outer_order == op.outer_order
        and all(map(same_index, inner.inner_tiles, op.inner_tiles))
    )


@canonicalization(Pack)
def pack_of_unpack(op: Pack, rw: Rewriter) -> Outcome:
    """pack(unpack(x)) -> x"""
    inner = op.source.owner
    if not isinstance(inner, UnPack) or op.padding_value or not _undoes(op, inner):
        return Declined("it does not just undo an unpack")
    return rw.replace(op, inner.source)


@canonicalization(Pack)
def drop_needless_padding(op: Pack, rw: Rewriter) -> Outcome:
    """pack(x, padding v) -> pack(x), where the tiles divide the sizes"""
    shape = op.source.type.shape
    is_static = all(shape[d] != DYNAMIC and isinstance(t, int) for d, t in op.tiles.items())
    if not op.padding_value or not is_static or op.has_partial_tiles:
        return Declined("it has no padding that is known to be needless")
    return rw.update(op, padding_value=None)


@canonicalization(Pack)
def spread_into_pack(op: Pack, rw: Rewriter) -> Outcome:
    """pack(x: ?, dest: 4) -> pack(cast(x): 4, dest), and likewise back, for untiled dimensions"""
    source_type, dest_type = _refined_types(op)
    if (source_type, dest_type) == op.operand_types[:2]:
        return Declined("no operand has a size that the other lacks")
    source, dest = cast_to(rw, op.source, source_type), cast_to(rw, op.dest, dest_type)
    old_type = op.result.type
    rw.retype(op.result, old_type.with_shape(dest_type.shape))
    outcome = rw.update(op, source=source, dest=dest)
    if old_type is not dest_type:
        cast = rw.at(after=op).insert(tensor.Cast(op.result, old_type))
        rw.replace_uses(op.result, cast.result, lambda user, _: user is not cast)
    return outcome


def _refined_types(op: Relayout) -> tuple[RankedType, RankedType]:
    """The types of the source and the destination, with what each knows of the other."""
    packed, unpacked = list(op.packed_type.shape), list(op.unpacked_type.shape)
    for position, dim in enumerate(op.outer_order):
        if dim not in op.inner_dims_pos:
            packed[position] = unpacked[dim] = max(packed[position], unpacked[dim])
    source, dest = (unpacked, packed) if op.packed_position else (packed, unpacked)
    return op.source.type.with_shape(source), op.dest.type.with_shape(dest)


@canonicalization(UnPack)
def unpack_of_pack(op: UnPack, rw: Rewriter) -> Outcome:
    """unpack(pack(x)) -> x"""
    inner = op.source.owner
    if not isinstance(inner, Pack) or inner.padding_value or not _undoes(op, inner):
        return Declined("it does not just undo a pack")
    if any(_origin_of_size(op.dest, d) != _origin_of_size(inner.source, d) for d in op.tiles):
        return Declined("it may drop part of the last tile")
    return rw.replace(op, inner.source)


def _origin_of_size(value: Value, dim: int) -> Index | tuple[Value, int]:
    """What a tensor's size goes back to. Sizes of one origin are equal."""
    while (size := ranked_type(value).shape[dim]) == DYNAMIC:
        producer = value.owner
        if isinstance(producer, DestinationStyle):
            value = producer.tied_init(value)
        elif isinstance(producer, tensor.Empty):
            given = producer.sizes[dim]
            asked = None if isinstance(given, int) else given.owner
            if not isinstance(asked, tensor.Dim) or asked.dimension is None:
                return given
            value, dim = asked.source, asked.dimension
        else:
            return value, dim
    return size


_OF_PACK = Declined("an unpack of a pack is kept in step with it")


@canonicalization(UnPack)
def unpack_over_result(op: UnPack, rw: Rewriter) -> Outcome:
    """unpack(x, op(..., init)) -> unpack(x, init), since it overwrites every element"""
    producer = op.dest.owner
    if not isinstance(producer, DestinationStyle):
        return Declined("the destination was not computed into another")
    if isinstance(op.source.owner, Pack):
        return _OF_PACK
    return rw.update(op, dest=producer.tied_init(op.dest))


@canonicalization(UnPack)
def slice_of_unpack(op: UnPack, rw: Rewriter) -> Outcome:
    """unpack(x, dest)[:n] -> unpack(x, dest[:n]), where only part of the last tiles is cut"""
    slice = op.users[0] if op.result.has_one_use else None
    if not isinstance(slice, tensor.ExtractSlice):
        return Declined("its only user is not a slice")
    if isinstance(op.source.owner, Pack):
        return _OF_PACK
    if slice.is_rank_reducing or not slice.has_zero_offsets or not slice.has_unit_strides:
        return Declined("the slice does more than trim the ends")
    if slice.block is not op.block and not op.dest.type.is_static:
        return Declined("the slice may fit only where it runs")
    needed = op.packed_shape(slice.static_sizes)
    if DYNAMIC in needed or needed != op.source.type.shape:
        return Declined("the slice may cut whole tiles, or an untiled dimension")
    rank = op.dest.type.rank
    dest = rw.value(
        tensor.ExtractSlice(op.dest, [0] * rank, slice.sizes, [1] * rank, slice.result.type)
    )
    rw.retype(op.result, slice.result.type)
    rw.update(op, dest=dest)
    return rw.replace(slice, op.result)


@canonicalization(UnPack)
def spread_into_unpack(op: UnPack, rw: Rewriter) -> Outcome:
    """unpack(x: 4, dest: ?) -> cast(unpack(x, cast(dest): 4)), and likewise back"""
    source_type, dest_type = _refined_types(op)
    if (source_type, dest_type) == op.operand_types[:2]:
        return Declined("no operand has a size that the other lacks")
    if isinstance(op.source.owner, Pack):
        return _OF_PACK
    source, dest = cast_to(rw, op.source, source_type), cast_to(rw, op.dest, dest_type)
    new = rw.value(UnPack(source, dest, op.inner_dims_pos, op.inner_tiles, op.outer_dims_perm))
    return rw.replace(op, tensor.Cast(new, op.result.type))

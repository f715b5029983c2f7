"""Spelling `linalg.pack` and `linalg.unpack` with pads, reshapes, slices and transposes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import linalg, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped import Groups, cast_to, size_of, sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.reshapes import collapsed_shape
from pyopt.dialects.shaped.slices import reduction_problem
from pyopt.ir import Index, Value
from pyopt.ir.affine import dim, symbol
from pyopt.ir.folding import as_index, static_shape
from pyopt.ir.positions import consecutive_groups, inverse_permutation
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ...tensor.boxes import corner_of, into_corner
from ..neutral import zero_of
from .packing import split_sizes


class LoweredPack(NamedTuple):
    pad: tensor.Pad
    expansion: tensor.ExpandShape | None = None
    transpose: linalg.Transpose | None = None


class LoweredUnPack(NamedTuple):
    empty: tensor.Empty | None
    transpose: linalg.Transpose | None
    collapse: tensor.CollapseShape | None
    slice: tensor.ExtractSlice


def _strip_mining(op: linalg.Relayout) -> tuple[list[int], Groups]:
    """The packed dimensions in the order of the unpacked ones that they form, and those groups."""
    rank, order = op.unpacked_type.rank, []
    for axis in range(rank):
        order.append(op.outer_order.index(axis))
        if axis in op.inner_dims_pos:
            order.append(rank + op.inner_dims_pos.index(axis))
    return order, consecutive_groups(1 + (axis in op.inner_dims_pos) for axis in range(rank))


def _is_one_tile(op: linalg.Relayout) -> bool:
    """Whether it only pads or trims, and adds or drops unit dimensions."""
    in_order = op.inner_dims_pos == tuple(range(len(op.inner_dims_pos)))
    return in_order and all(size == 1 for size in op.packed_type.shape[: op.unpacked_type.rank])


def lower_pack(op: linalg.Pack, rw: Rewriter, *, insert_single_tile: bool = True) -> LoweredPack:
    """pack(x) -> transpose(expand(pad(x))), or pad(x) into the destination if that is one tile"""
    order, groups = _strip_mining(op)
    split = op.dest.type.with_shape(op.dest.type.shape[i] for i in order)
    high: list[Index] = [0] * len(groups)
    for axis, tile in op.tiles.items():
        size = size_of(rw, op.source, axis)
        count = size_of(rw, op.dest, op.outer_order.index(axis))
        high[axis] = composed_apply(rw, dim(0) * symbol(0) - dim(1), [count, size, tile])
    filler = op.padding_value or rw.constant(zero_of(split.element), split.element)
    low, joined = [0] * len(high), collapsed_shape(split.shape, groups)
    known = tensor.Pad.infer_type(op.source, low, high).shape
    type = split.with_shape(map(max, known, joined))
    pad = rw.insert(tensor.Pad(op.source, low, high, filler, type))
    if insert_single_tile and _is_one_tile(op) and reduction_problem(op.dest.type, type) is None:
        rw.replace(op, into_corner(pad.result, op.dest, sizes_of(rw, op.dest)))
        return LoweredPack(pad)
    padded = cast_to(rw, pad.result, type.with_shape(joined))
    sizes = split_sizes(rw, padded, groups, split.shape, lambda i: size_of(rw, op.dest, order[i]))
    expansion = rw.insert(tensor.ExpandShape(padded, groups, sizes, split))
    transpose = linalg.Transpose(expansion.result, op.dest, inverse_permutation(order))
    rw.replace(op, transpose)
    return LoweredPack(pad, expansion, transpose)


def lower_unpack(
    op: linalg.UnPack, rw: Rewriter, *, extract_single_tile: bool = True
) -> LoweredUnPack:
    """unpack(x) -> copy(collapse(transpose(x))[:sizes]), or x[:sizes] if that is one tile"""
    source, dest = op.source, op.dest
    if extract_single_tile and _is_one_tile(op) and len(op.tiles) == dest.type.rank:
        slice = corner_of(source, [*[1] * len(op.tiles), *sizes_of(rw, dest)], dest.type)
        rw.replace(op, slice)
        return LoweredUnPack(None, None, None, slice)
    order, groups = _strip_mining(op)
    sizes = sizes_of(rw, source)
    empty = rw.insert(tensor.Empty([sizes[i] for i in order], source.type.element))
    transpose = rw.insert(linalg.Transpose(source, empty.result, order))
    collapse = rw.insert(tensor.CollapseShape(transpose.results[0], groups))
    slice = rw.insert(corner_of(collapse.result, sizes_of(rw, dest)))
    rw.replace(op, linalg.Copy(slice.result, dest))
    return LoweredUnPack(empty, transpose, collapse, slice)


def _why_not_one_tile_deep(op: linalg.Relayout) -> str | None:
    counts = zip(op.outer_order, op.packed_type.shape)
    if any(count != 1 for axis, count in counts if axis in op.inner_dims_pos):
        return "a tiled dimension has more than one tile"
    return None


@pattern(linalg.Pack, name="DecomposeOuterUnitDimsPackOpPattern")
def decompose_pack(op: linalg.Pack, rw: Rewriter) -> Outcome:
    """pack(x) -> transpose(pad(x)) into the destination, if each dimension has one tile"""
    if reason := _why_not_one_tile_deep(op):
        return Declined(reason)
    tiles = {axis: as_index(tile) for axis, tile in op.tiles.items()}
    source: Value = op.source
    type = op.source.type
    untiled = [axis for axis in range(type.rank) if axis not in tiles]
    wide = [axis for axis in op.outer_order if axis in untiled and type.shape[axis] != 1]
    if wide != sorted(wide):
        return Declined("untiled dimensions change places")
    if op.padding_value:
        high = [
            composed_apply(rw, dim(0) - dim(1), [tiles[axis], size_of(rw, source, axis)])
            if axis in tiles
            else 0
            for axis in range(type.rank)
        ]
        padded = type.with_shape(static_shape(tiles.get(*each) for each in enumerate(type.shape)))
        source = rw.value(tensor.Pad(source, [0] * type.rank, high, op.padding_value, padded))
    outer = {axis: size_of(rw, source, axis) for axis in untiled}
    tile = _transposed(source, [*untiled, *tiles], [*outer.values(), *tiles.values()], rw)
    sizes = [*[outer.get(axis, 1) for axis in op.outer_order], *tiles.values()]
    if reduction_problem(type.with_shape(static_shape(sizes)), ranked_type(tile)) is not None:
        kept = [size for size in sizes if size != 1]  # A unit dimension has moved.
        shape = [*outer.values(), *tiles.values()]
        tile = rw.value(corner_of(tile, shape, type.with_shape(static_shape(kept))))
    return rw.replace(op, into_corner(tile, op.dest, sizes))


def _transposed(source: Value, order: Sequence[int], sizes: Sequence[Index], rw: Rewriter) -> Value:
    type, known = ranked_type(source), static_shape(sizes)
    empty = rw.value(tensor.Empty(sizes, type.element))
    source = cast_to(rw, source, type.with_shape(known[i] for i in inverse_permutation(order)))
    return rw.value(linalg.Transpose(source, empty, order))


@pattern(linalg.UnPack, name="DecomposeOuterUnitDimsUnPackOpPattern")
def decompose_unpack(op: linalg.UnPack, rw: Rewriter) -> Outcome:
    """unpack(x) -> transpose(x[0])[:sizes] into the destination, if each dimension has one tile"""
    if reason := _why_not_one_tile_deep(op):
        return Declined(reason)
    outer = {axis: size_of(rw, op.source, i) for i, axis in enumerate(op.outer_order)}
    kept = {axis: size for axis, size in outer.items() if size != 1} | op.tiles
    type = op.source.type.with_shape(static_shape(kept.values()))
    tile = rw.value(corner_of(op.source, [*outer.values(), *op.inner_tiles], type))
    axes = sorted(kept)
    tile = _transposed(tile, [list(kept).index(a) for a in axes], [kept[a] for a in axes], rw)
    sizes = {axis: size_of(rw, op.dest, axis) for axis in axes}
    part = rw.value(corner_of(tile, list(sizes.values())))
    return rw.replace(op, into_corner(part, op.dest, [sizes.get(a, 1) for a in range(len(outer))]))


DECOMPOSE_RELAYOUTS = (decompose_pack, decompose_unpack)

"""Moving packs above, and unpacks below, the pads and reshapes that leave their tiles whole."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import tensor
from pyopt.dialects.linalg import Pack, Relayout, UnPack
from pyopt.dialects.shaped import Groups, cast_to, size_of
from pyopt.dialects.shaped.reshapes import product
from pyopt.ir import Value
from pyopt.ir.folding import as_index, static_shape
from pyopt.ir.positions import consecutive_groups
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ...tensor.decompose import padding_outside
from ...tensor.regrouping import collapsed, expanded
from .packing import Tiling, new_pack, new_unpack, split_sizes


def _why_not_through(pad: tensor.Pad, layout: Relayout) -> str | None:
    if pad.padding_value is None:
        return "the padding is not one value"
    return "a tiled dimension is padded" if {*pad.padded_dims} & {*layout.tiles} else None


def _padded_like(pad: tensor.Pad, packed: Value, layout: Relayout, rw: Rewriter) -> Value:
    low, high = (
        [*[as_index(side[axis]) for axis in layout.outer_order], *[0] * len(layout.tiles)]
        for side in (pad.low, pad.high)
    )
    filler = padding_outside(pad, rw)
    assert filler is not None
    return rw.value(tensor.Pad(packed, low, high, filler, nofold=pad.nofold))


@pattern(Pack, name="BubbleUpPackThroughPadOp")
def pack_before_pad(op: Pack, rw: Rewriter) -> Outcome:
    """pack(pad(x)) -> pad(pack(x)), if no tiled dimension is padded"""
    pad = op.source.owner
    if not isinstance(pad, tensor.Pad):
        return Declined("the source is not a pad")
    if op.padding_value or not isinstance(op.dest.owner, tensor.Empty):
        return Declined("it pads too, or its destination is not empty")
    if reason := _why_not_through(pad, op):
        return Declined(reason)
    if not all(isinstance(v, int) or Dominance().is_available(v, pad) for v in op.inner_tiles):
        return Declined("a tile size is not known before the pad")
    padding_outside(pad, rw)
    at, tiling = rw.at(before=pad, location=pad.location), Tiling.of(op)
    padded = _padded_like(pad, at.value(new_pack(at, pad.source, tiling)), op, at)
    if not op.source.has_one_use:
        unpacked = at.value(new_unpack(at, padded, tiling))
        rw.replace_uses(op.source, cast_to(at, unpacked, op.source.type))
    return rw.replace(op, cast_to(rw, padded, op.result.type))


@pattern(tensor.Pad, name="PushDownUnPackThroughPadOp")
def unpack_after_pad(op: tensor.Pad, rw: Rewriter) -> Outcome:
    """pad(unpack(x)) -> unpack(pad(x)), if no tiled dimension is padded"""
    unpack = op.source.owner
    if not isinstance(unpack, UnPack):
        return Declined("the source is not an unpack")
    if reason := _why_not_through(op, unpack):
        return Declined(reason)
    padded = _padded_like(op, unpack.source, unpack, rw)
    sizes = op.result_sizes(rw)
    assert sizes is not None
    dest = rw.value(tensor.Empty(sizes[0], op.result.type.element))
    unpacked = rw.value(UnPack(padded, dest, *Tiling.of(unpack)))
    return rw.replace(op, cast_to(rw, unpacked, op.result.type))


def _split_tiling(
    op: Relayout, groups: Groups, shape: Sequence[int]
) -> tuple[Tiling, Groups] | None:
    """The tiling of a tensor whose dimensions are split so, and how the packed ones are split."""
    axes = []
    for axis, tile in op.tiles.items():
        wide = [each for each in groups[axis] if shape[each] != 1]
        axes.append((wide or groups[axis])[-1])
        if not isinstance(tile, int) or shape[axes[-1]] == DYNAMIC or shape[axes[-1]] % tile:
            return None
    order = [each for axis in op.outer_dims_perm for each in groups[axis]]
    lengths = [*[len(groups[axis]) for axis in op.outer_order], *[1] * len(axes)]
    return Tiling(axes, op.inner_tiles, order), consecutive_groups(lengths)


_CUTS_TILES = Declined("the tiles are not known to divide the innermost part of their dimension")


@pattern(Pack, name="BubbleUpPackOpThroughReshapeOp")
def pack_before_collapse(op: Pack, rw: Rewriter) -> Outcome:
    """pack(collapse(x)) -> collapse(pack(x))"""
    collapse = op.source.owner
    if not isinstance(collapse, tensor.CollapseShape) or not op.source.has_one_use:
        return Declined("the source is not a collapse_shape that only it uses")
    split = _split_tiling(op, collapse.reassociation, collapse.src.type.shape)
    if split is None:
        return _CUTS_TILES
    packed = rw.value(new_pack(rw, collapse.src, split[0], op.padding_value))
    return rw.replace(op, collapsed(packed, split[1], op.result.type, rw))


@pattern(Pack, name="BubbleUpPackOpThroughReshapeOp")
def pack_before_expansion(op: Pack, rw: Rewriter) -> Outcome:
    """pack(expand(x)) -> expand(pack(x))"""
    expansion = op.source.owner
    if not isinstance(expansion, tensor.ExpandShape) or not op.source.has_one_use:
        return Declined("the source is not an expand_shape that only it uses")
    if list(op.outer_order) != sorted(op.outer_order):
        return Declined("the outer dimensions change places")
    groups, shape = expansion.reassociation, op.source.type.shape
    ends, axes = [group[-1] for group in groups], []
    for axis, tile in op.tiles.items():
        if axis not in ends or not isinstance(tile, int):
            return _CUTS_TILES
        axes.append(ends.index(axis))
        is_whole = shape[axis] != DYNAMIC and shape[axis] % tile == 0
        if not is_whole and product(shape[each] for each in groups[axes[-1]][:-1]) != 1:
            return _CUTS_TILES
    packed = rw.value(
        new_pack(rw, expansion.src, Tiling(axes, op.inner_tiles, ()), op.padding_value)
    )
    sizes = [size_of(rw, op.dest, axis) for axis in range(op.dest.type.rank)]
    split = consecutive_groups([*map(len, groups), *[1] * len(axes)])
    return rw.replace(op, expanded(packed, split, sizes, rw))


@pattern(UnPack, name="PushDownUnPackOpThroughReshapeOp")
def unpack_after_expansion(op: UnPack, rw: Rewriter) -> Outcome:
    """expand(unpack(x)) -> unpack(expand(x))"""
    expansion = op.users[0] if op.result.has_one_use else None
    if not isinstance(expansion, tensor.ExpandShape):
        return Declined("its only user is not an expand_shape")
    shape = expansion.result.type.shape
    split = _split_tiling(op, expansion.reassociation, shape)
    if split is None:
        return _CUTS_TILES
    (tiling, groups), at = split, rw.at(before=expansion)
    outer = list(shape)
    for axis, tile in zip(tiling.axes, static_shape(tiling.sizes)):
        outer[axis] //= tile
    order = tiling.order or range(len(shape))
    packed = [*[outer[axis] for axis in order], *static_shape(tiling.sizes)]
    sizes = split_sizes(at, op.source, groups, packed, lambda i: expansion.output_shape[order[i]])
    unpacked = at.value(new_unpack(at, expanded(op.source, groups, sizes, at), tiling))
    return at.replace(expansion, cast_to(at, unpacked, expansion.result.type))


AROUND_PADS_AND_RESHAPES = (
    pack_before_pad,
    pack_before_collapse,
    pack_before_expansion,
    unpack_after_pad,
    unpack_after_expansion,
)

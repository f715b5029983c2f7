"""Moving packs up and unpacks down, so that those between two ops meet and cancel."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import linalg, tensor, ub
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.linalg import Generic, Pack, Relayout, UnPack
from pyopt.dialects.shaped import cast_to, sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Index, Op, Value, constant_int
from pyopt.ir.affine import AffineExpr, AffineMap, DimExpr, dim
from pyopt.ir.folding import same_index
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.types import DYNAMIC
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern

from .packing import Tiling, new_pack
from .reshaping import AROUND_PADS_AND_RESHAPES


class _LoopTiling(NamedTuple):
    """What the layout of one operand means for a generic's loops."""

    tiles: dict[int, Index]
    order: list[int]  # Of the outer loops; empty if it stays.

    def of_operand(self, map: AffineMap) -> tuple[Tiling, AffineMap]:
        """How to pack an operand, and its map once that is done."""
        loops = [loop for loop in self.tiles if dim(loop) in map.results]
        axes = [map.results.index(dim(loop)) for loop in loops]
        inner = [dim(map.num_dims + list(self.tiles).index(loop)) for loop in loops]
        outer: list[int] = []
        if self.order and map.num_results + len(inner) > 1:
            movable = [axis for axis, expr in enumerate(map.results) if isinstance(expr, DimExpr)]
            moved = iter(
                sorted(movable, key=lambda a: self.order.index(map.results[a].used_dims[0]))
            )
            outer = [next(moved) if axis in movable else axis for axis in range(map.num_results)]
        renamed = map.replace([dim(loop) for loop in inverse_permutation(self.order)])
        results = [*(renamed.submap(outer) if outer else renamed).results, *inner]
        tiling = Tiling(axes, [self.tiles[loop] for loop in loops], outer)
        return tiling, AffineMap(map.num_dims + len(self.tiles), 0, results)


def _why_not_spreadable(op: Generic, loops: Sequence[int], may_pad: bool) -> str | None:
    """Whether those loops may be rearranged, and run on into elements that are poison."""
    if len(op.results) != 1 or any(isinstance(x, linalg.Index | tensor.Extract) for x in op.walk()):
        return "the generic has several results, or depends on where its elements are"
    for loop in loops:
        if op.iterator_types[loop] != "parallel" or not op.indexing_maps[-1].uses_dim(loop):
            return f"loop {loop} is a reduction"
        for map in op.indexing_maps:
            if [expr for expr in map.results if expr.uses_dim(loop)] not in ([], [dim(loop)]):
                return f"loop {loop} is not a subscript on its own"
    if may_pad and not all(each.is_speculatable() for each in op.body.entry.statements):
        return "the body may not run in the padding"
    return None


def _loop_tiling(op: Generic, position: int, layout: Relayout) -> _LoopTiling | Declined:
    subscripts = op.indexing_maps[position].results
    moved = [axis for place, axis in enumerate(layout.outer_dims_perm) if place != axis]
    if not all(isinstance(subscripts[axis], DimExpr) for axis in (*layout.tiles, *moved)):
        return Declined("a tiled or moved dimension is not indexed by a plain loop")
    tiles = {subscripts[axis].used_dims[0]: tile for axis, tile in layout.tiles.items()}
    permuted = op.indexing_maps[position].submap(layout.outer_dims_perm).dim_positions
    if len({*permuted}) < len(permuted):
        return Declined("a loop indexes two dimensions")
    extents = op.static_loop_sizes
    is_whole = all(
        extents[loop] != DYNAMIC and (size := constant_int(tile)) and extents[loop] % size == 0
        for loop, tile in tiles.items()
    )
    if reason := _why_not_spreadable(op, list(tiles), isinstance(layout, UnPack) and not is_whole):
        return Declined(reason)
    rest = iter(permuted)
    order = [next(rest) if loop in permuted else loop for loop in range(op.num_loops)]
    return _LoopTiling(tiles, order if permuted else [])


def _packed(op: Generic, position: int, loops: _LoopTiling, rw: Rewriter) -> Value:
    value, (tiling, _) = op.operands[position], loops.of_operand(op.indexing_maps[position])
    if not tiling.axes and not tiling.order:
        return value
    pack = new_pack(rw, value, tiling)
    pack.update(padding_value=rw.value(ub.Poison(pack.source.type.element)))
    return rw.value(pack)


def _on_packed(op: Generic, operands: Sequence[Value], loops: _LoopTiling) -> Generic:
    maps = [loops.of_operand(map)[1] for map in op.indexing_maps]
    outer = [op.iterator_types[loop] for loop in loops.order or range(op.num_loops)]
    kinds = [*outer, *["parallel"] * len(loops.tiles)]
    return Generic(operands[:-1], operands[-1:], maps, kinds, op.body.clone())


def _ignores_init(op: Generic) -> bool:
    overwrites = not op.reads(len(op.inputs)) and op.indexing_maps[-1].is_projected_permutation
    return overwrites or isinstance(op.inits[0].owner, tensor.Empty)


@pattern(Pack, name="BubbleUpPackOpThroughGenericOpPattern")
def pack_before_generic(op: Pack, rw: Rewriter) -> Outcome:
    """pack(f(x)) -> f(pack(x))"""
    generic, empty = op.source.owner, op.dest.owner
    if not isinstance(generic, Generic) or not op.source.has_one_use:
        return Declined("the source is not a generic that only it uses")
    if op.padding_value or not op.dest.has_one_use:
        return Declined("it pads, or its destination has other uses")
    loops = _loop_tiling(generic, len(generic.inputs), op)
    if isinstance(loops, Declined):
        return loops
    needed = [*(empty.sizes if isinstance(empty, tensor.Empty) else [op.dest]), *op.inner_tiles]
    if not all(isinstance(v, int) or Dominance().is_available(v, generic) for v in needed):
        return Declined("its destination or a tile size is not known before the generic")
    at, dest = rw.at(before=generic, location=generic.location), op.dest
    dest = at.clone(empty).result if isinstance(empty, tensor.Empty) else dest
    init = _packed(generic, len(generic.inputs), loops, at)
    inputs = [_packed(generic, position, loops, at) for position in range(len(generic.inputs))]
    new = at.value(_on_packed(generic, [*inputs, dest if _ignores_init(generic) else init], loops))
    return rw.replace(op, cast_to(rw, new, op.result.type))


def _without_round_trip(value: Value) -> Value:
    """pack(unpack(x)) -> x, for a pack whose padding is poison"""
    pack = value.owner
    if not isinstance(pack, Pack) or not isinstance(unpack := pack.source.owner, UnPack):
        return value
    return unpack.source if Tiling.of(pack).is_that_of(unpack) else value


@pattern(Generic, name="PushDownUnPackOpThroughGenericOp")
def unpack_after_generic(op: Generic, rw: Rewriter) -> Outcome:
    """f(unpack(x)) -> unpack(f(x))"""
    unpacks = [(i, v.owner) for i, v in enumerate(op.operands) if isinstance(v.owner, UnPack)]
    if not unpacks:
        return Declined("no operand is an unpack")
    loops = _loop_tiling(op, *unpacks[0])
    if isinstance(loops, Declined):
        return loops
    init = _packed(op, len(op.inputs), loops, rw)
    pack = init.owner if init is not op.inits[0] else None
    if isinstance(pack, Pack):
        init = pack.dest if _ignores_init(op) else _without_round_trip(init)
    inputs = [_packed(op, position, loops, rw) for position in range(len(op.inputs))]
    inputs = [
        old if new is old else _without_round_trip(new) for old, new in zip(op.inputs, inputs)
    ]
    new = rw.value(_on_packed(op, [*inputs, init], loops))
    return rw.replace(
        op, UnPack(new, pack.source, *Tiling.of(pack)) if isinstance(pack, Pack) else new
    )


class _Cut(NamedTuple):
    """What a slice takes of one dimension."""

    offset: Index
    size: Index
    extent: int


def _uncut(value: Value, cuts: Sequence[_Cut | None], rw: Rewriter) -> Value:
    """Pads each dimension that has a cut to its whole extent, with poison."""
    if not cuts:
        return value
    low = [cut.offset if cut else 0 for cut in cuts]
    high = [composed_apply(rw, dim(2) - dim(0) - dim(1), cut) if cut else 0 for cut in cuts]
    return rw.value(tensor.Pad(value, low, high, rw.value(ub.Poison(ranked_type(value).element))))


@pattern(Generic, name="PushDownExtractSliceOpThroughGenericOp")
def slice_after_generic(op: Generic, rw: Rewriter) -> Outcome:
    """f(x[box], y) -> f(x, pad(y))[box]"""
    slices = [
        (i, v.owner) for i, v in enumerate(op.inputs) if isinstance(v.owner, tensor.ExtractSlice)
    ]
    slices = [(position, slice) for position, slice in slices if slice.parent is op.parent]
    if not slices:
        return Declined("no input is a slice in the same block")
    position, slice = slices[0]
    if slice.is_rank_reducing or not slice.has_unit_strides:
        return Declined("the slice is strided or drops dimensions")
    cuts: dict[AffineExpr, _Cut] = {}  # By loop.
    taken = map(_Cut, slice.offsets, slice.sizes, slice.source.type.shape)
    for expr, cut in zip(op.indexing_maps[position].results, taken):
        if constant_int(cut.offset) != 0 or not same_index(cut.size, cut.extent):
            if not isinstance(expr, DimExpr) or cut.extent == DYNAMIC:
                return Declined("a cut dimension is dynamic, or is not indexed by a plain loop")
            cuts[expr] = cut
    if reason := _why_not_spreadable(op, [loop.used_dims[0] for loop in cuts], may_pad=True):
        return Declined(reason)

    by_operand = [[cuts.get(expr) for expr in each.results] for each in op.indexing_maps]
    inputs = [
        slice.source if i == position else _uncut(value, by_operand[i], rw)
        for i, value in enumerate(op.inputs)
    ]
    (init,), written = op.inits, by_operand[-1]
    sizes = [cut.size if cut else size for cut, size in zip(written, sizes_of(rw, init))]
    if _ignores_init(op):
        extents = [cut.extent if cut else size for cut, size in zip(written, sizes)]
        start = rw.value(tensor.Empty(extents, ranked_type(init).element))
    else:
        start = _uncut(init, written, rw)
    new = rw.value(Generic(inputs, [start], op.indexing_maps, op.iterator_types, op.body.take()))
    offsets = [cut.offset if cut else 0 for cut in written]
    part = rw.value(tensor.ExtractSlice(new, offsets, sizes, [1] * len(sizes)))
    return rw.replace(op, cast_to(rw, part, init.type))


@register_pass("test-linalg-data-layout-propagation", title="TestDataLayoutPropagationPass")
def propagate_data_layout(root: Op) -> None:
    """Move packs up, and unpacks and slices down, through generics, pads and reshapes."""
    generics = [pack_before_generic, unpack_after_generic, slice_after_generic]
    apply_patterns(root, [*generics, *AROUND_PADS_AND_RESHAPES])

"""Tiling an op, and fusing into its loops all the producers that can be."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyopt.dialects import tensor
from pyopt.ir import Index, Op, Value
from pyopt.ir.builder import Listener
from pyopt.ir.effects import is_pure
from pyopt.ir.interfaces import DestinationStyle
from pyopt.pipeline import explain
from pyopt.plain import taking_numpy
from pyopt.rewrite import (
    Canonicalizations,
    Declined,
    Rewriter,
    apply_patterns_to,
    outcome_of,
)

from ..tiling.loops import Loop, Tiled, build_tiles
from ..tiling.tiler import is_tileable
from .slices import slice_of_collapse, slice_of_expansion, slice_of_slice
from .windows import Window, producer_tiler

_CLEANUP = (
    Canonicalizations([tensor.ExtractSlice]),
    slice_of_slice,
    slice_of_expansion,
    slice_of_collapse,
)


class Fused(NamedTuple):
    op: Op  # The consumer's tile.
    loops: Sequence[Loop]
    producers: Sequence[Op]  # The producers' tiles.


@taking_numpy
def tile_and_fuse(
    op: Op,
    rw: Rewriter,
    sizes: Sequence[Index],
    *,
    interchange: Sequence[int] = (),
    parallel: bool = False,
    cleanup: bool = False,
) -> Fused | Declined:
    """Tiles the op, then computes each slice of a producer in the loops, and so on up the chain.

    With `cleanup`, slices are moved past casts, reshapes and other slices to reach more producers.
    Producers that are left without uses are erased.
    """
    if not op.results:
        return Declined("the op has no results")
    tiled = build_tiles(op, rw, sizes, interchange=interchange, parallel=parallel)
    if isinstance(tiled, Declined):
        return tiled
    candidates = _Candidates(rw.listener, cleanup)
    candidates.add(tiled.slices)
    originals: dict[Op, None] = {}
    tiles = []
    while slice := candidates.take():
        fused = _fuse_slice(slice, tiled, rw.at(before=slice, location=slice.location), candidates)
        explain("fuse_producer", slice, outcome_of(fused))
        if not isinstance(fused, Declined):
            originals[fused[0]] = None
            tiles.append(fused[1])
    rw.replace(op, tiled.results)
    for original in originals:
        if not original.is_used:
            rw.erase(original)
    return Fused(tiled.op, tiled.loops, tiles)


def _fuse_slice(
    slice: tensor.ExtractSlice, tiled: Tiled, rw: Rewriter, candidates: _Candidates
) -> tuple[Op, Op] | Declined:
    """Gives the producer, and its tile."""
    source: Value = slice.source
    outer = tiled.loops[0]
    carried = tiled.loops[-1].iter_args
    position = carried.index(source) if source in carried else None
    if position is not None:
        if not tiled.written_once[position]:
            return Declined("the loops come back to this tile, and would start it afresh")
        source = outer.loop_inits[position]
    window = Window(slice)
    tiler = producer_tiler(source, window)
    if isinstance(tiler, Declined):
        _leave_dead_copy(source, slice, rw)
        return tiler
    producer = tiler.op
    if position is not None and isinstance(producer, DestinationStyle):
        tiler.write_into(source.index, slice.source)
        operand = len(outer.operands) - len(carried) + position
        rw.set_operand(outer, operand, producer.tied_init(source))
    rw.location = producer.location
    box, strides = window.bounding_box(rw)
    tile = tiler.tile_result(rw, source.index, box)
    rw.replace_uses(slice.result, window.pick(rw, tile.values[source.index], strides))
    candidates.add(tile.slices)
    return producer, tile.op


def _leave_dead_copy(source: Value, slice: tensor.ExtractSlice, rw: Rewriter) -> None:
    """mlir-opt copies a producer and its slice before it finds that it cannot tile them."""
    producer = source.producer
    if producer and not is_tileable(producer) and not producer.regions and is_pure(producer):
        rw.clone(slice, {slice.source: rw.clone(producer).results[source.index]})


class _Candidates(Listener):
    """The slices that are still to be tried, oldest first, as clean-up rewrites them."""

    def __init__(self, outer: Listener | None, cleanup: bool) -> None:
        self.outer, self.cleanup = outer or Listener(), cleanup
        self._queue: dict[tensor.ExtractSlice, None] = {}

    def add(self, slices: Iterable[Value]) -> None:
        ops = [value.owner for value in slices if isinstance(value.owner, tensor.ExtractSlice)]
        self._queue.update(dict.fromkeys(ops))
        if self.cleanup:
            apply_patterns_to(ops, _CLEANUP, strictness="existing-and-new", listener=self)

    def take(self) -> tensor.ExtractSlice | None:
        first = next(iter(self._queue), None)
        if first is not None:
            del self._queue[first]
        return first

    def inserted(self, op: Op) -> None:
        if isinstance(op, tensor.ExtractSlice):
            self._queue[op] = None

    def replaced(self, op: Op, values: Sequence[Value | None]) -> None:
        self.outer.replaced(op, values)

    def erased(self, op: Op) -> None:
        self.outer.erased(op)
        if isinstance(op, tensor.ExtractSlice):
            self._queue.pop(op, None)

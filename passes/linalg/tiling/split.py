"""Cutting one of an op's loops in two, and finding two tile sizes that cover a loop exactly."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import arith, cf, tensor
from pyopt.dialects.affine.compose import build_apply, composed_apply, composed_max, composed_min
from pyopt.dialects.linalg import StructuredOp
from pyopt.ir import Builder, Index, Op, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, symbols
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Rewriter

from .tiler import Box, alignment_of, tiler_of

N = TypeVar("N", int, Value)


class Split(NamedTuple):
    first: Op
    second: Op | None  # None if the loop is known to end at the point, or before it.


def split(op: Op, rw: Rewriter, loop: int, point: Index) -> Split | Declined:
    """Replaces the op by one for the iterations of a loop before `point`, and one for the rest."""
    tiler = tiler_of(op)
    if isinstance(tiler, Declined):
        return tiler
    static, known = tiler.static_extents, constant_int(point)
    if not 0 <= loop < len(static):
        return Declined(f"the op has no loop {loop}")
    if known is not None and known < 0:
        return Declined("the point is negative")
    if isinstance(point, Value) and not Dominance().is_available(point, op):
        return Declined("the point is not yet defined where the op is")
    if known is not None and DYNAMIC != static[loop] <= known:
        return Split(op, None)
    alignments = [alignment_of(point) if i == loop else 0 for i in range(len(static))]
    if (declined := tiler.check(alignments)) is not None:
        return declined
    extents = tiler.extents(rw)
    head = composed_min(rw, AffineMap.of(dim(0), dim(1) + dim(2)), [point, 0, extents[loop]])
    tail = composed_apply(rw, dim(0) - dim(1), [extents[loop], head])
    if tail == 0:
        return Split(op, None)
    results: Sequence[Value] = tiler.destinations(rw)

    def part(offset: Index, size: Index) -> tuple[Op, list[Value]]:
        ranges = [(offset, size) if i == loop else (0, extent) for i, extent in enumerate(extents)]
        offsets, sizes = zip(*ranges)
        box = Box(offsets, [_marked_if_windowed(op, i, size, rw) for i, size in enumerate(sizes)])
        for position, whole in enumerate(results):
            tiler.write_into(position, whole)
        tile, updated = tiler.tile(rw, box), []
        for position, (value, whole) in enumerate(zip(tile.values, results)):
            place = tiler.result_box(rw, position, box)
            updated.append(rw.value(tensor.InsertSlice(value, whole, *place, place.strides)))
        return tile.op, updated

    first, results = part(0, head)
    second, results = part(composed_apply(rw, dim(0), [head]), tail)
    rw.replace(op, results)
    return Split(first, second)


def _marked_if_windowed(op: Op, loop: int, size: Index, b: Builder) -> Index:
    """A part may be empty. `max(0, size)` tells the tiler so, which then clamps its windows."""
    maps = op.indexing_maps if isinstance(op, StructuredOp) else ()
    slides = any(x.uses_dim(loop) and x is not dim(loop) for map in maps for x in map.results)
    return composed_max(b, AffineMap.of(0, dim(0)), [size]) if slides else size


class TwoSizes(NamedTuple, Generic[N]):
    """Tiles of size `low` cover a loop up to `point`, and tiles of size `high` the rest."""

    low: N
    high: N
    point: N


def static_tile_sizes(extent: int, target: int, divisor: int) -> TwoSizes[int] | Declined:
    """Multiples of `divisor` that differ by it, and make as many tiles as size `target` would."""
    if min(extent, target, divisor) <= 0 or extent % divisor:
        return Declined("the divisor does not divide the loop into a positive number of parts")
    units = extent // divisor
    tiles = -(-units // -(-target // divisor))
    low, larger = units // tiles * divisor, units % tiles
    return TwoSizes(low, low + divisor, low * (tiles - larger))


def tile_sizes(
    op: StructuredOp, b: Builder, loop: int, target: int, divisor: int
) -> TwoSizes[Value] | Declined:
    """Computes `static_tile_sizes` when the program runs, and asserts that they cover the loop."""
    if not 0 <= loop < op.num_loops or min(target, divisor) <= 0:
        return Declined("there is no such loop, or a size is not positive")
    if 0 <= op.static_loop_sizes[loop] < divisor:
        return Declined("the loop is shorter than the divisor, so there would be no tiles")
    wanted, unit = b.indices([target, divisor])
    extent = b.index(composed_apply(b, dim(0), [op.loop_sizes(b)[loop]]))
    x, y, z, w = symbols(4)
    units = build_apply(b, x // y, [extent, unit])
    tiles = build_apply(
        b, (x + y - 1) // y, [units, build_apply(b, (x + y - 1) // y, [wanted, unit])]
    )
    low = build_apply(b, x // y * z, [units, tiles, unit])
    larger = build_apply(b, x % y, [units, tiles])
    smaller = build_apply(b, x - y, [tiles, larger])
    high = build_apply(b, x + y, [low, unit])
    covered = build_apply(b, x * y + z * w, [low, smaller, high, larger])
    fits = b.value(arith.CmpI("eq", covered, extent))
    b.insert(cf.Assert(fits, "could not compute dynamic multi-size tile shapes"))
    return TwoSizes(low, high, build_apply(b, x * y, [low, smaller]))

"""`-affine-loop-tile`: a perfect nest becomes loops over tiles, around loops within a tile."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from pyopt.analysis.dependences import Conflict, Dependences
from pyopt.analysis.footprints import footprint
from pyopt.dialects import affine, func
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import canonicalize, concatenate, fully_compose
from pyopt.ir import Block, Region, Value
from pyopt.ir.affine import AffineExpr, AffineMap, IntegerSet, constant, dim
from pyopt.pipeline import OptionError, register_pass
from pyopt.rewrite import Declined, Rewriter

from .driving import attempt
from .limits import IDENTITY
from .nests import move_statements, new_loop, perfect_nest
from .simplify import simplified_set
from .trips import constant_trips, trips_divisible

_DEFAULT_SIZE = 4
Band = Sequence[affine.For]


@register_pass("affine-loop-tile", anchor=func.Func)
def affine_loop_tile(
    function: func.Func,
    *,
    cache_size: int = 512,
    separate: bool = False,
    tile_size: int = 0,
    tile_sizes: Sequence[int] = (),
) -> None:
    """Tile the perfect nest that each outermost `affine.for` starts.

    Sizes are `tile-size` for every loop, or else `tile-sizes`, or else such that a tile's data fit
    in `cache-size` KiB. `separate` gives full tiles a version of their own, with plain bounds.
    """
    if tile_size < 0 or cache_size < 0 or any(size < 1 for size in tile_sizes):
        raise OptionError("tile sizes must be positive")
    dependences = Dependences()
    for loop in function.children():
        if isinstance(loop, affine.For):
            band = perfect_nest(loop)
            sizes = [tile_size] * len(band) if tile_size else list(tile_sizes[: len(band)])
            sizes = sizes or _sizes_for_cache(band, cache_size * 1024)
            sizes += [_DEFAULT_SIZE] * (len(band) - len(sizes))
            attempt(tile_nest, loop, sizes, dependences, separate=separate)


def _sizes_for_cache(band: Band, cache_bytes: int) -> list[int]:
    """Equal sizes, whose product is how often the data exceed the cache. They divide the counts."""
    needed = footprint(band[0]) if cache_bytes else 0
    if needed is None:
        sizes = [_DEFAULT_SIZE] * len(band)
    elif needed <= cache_bytes:
        return [1] * len(band)
    else:
        excess = -(-needed // cache_bytes)
        sizes = [int(excess ** (1 / len(band)) + 1e-9)] * (len(band) - 1)
        sizes.append(max(1, excess // prod(sizes)))
    return [_dividing(size, constant_trips(loop)) for size, loop in zip(sizes, band)]


def _dividing(size: int, trips: int | None) -> int:
    if not trips:
        return size
    most = min(size, max(1, trips // 2))
    return next(divisor for divisor in range(most, 0, -1) if trips % divisor == 0)


def tile_nest(
    root: affine.For,
    rw: Rewriter,
    sizes: Sequence[int],
    dependences: Dependences,
    *,
    separate: bool = False,
) -> list[affine.For] | Declined:
    """Gives the loops over the tiles."""
    band = perfect_nest(root)[: len(sizes)]
    if any(loop.results for loop in band):
        return Declined("a loop of the nest carries values")
    if any(root.defines(value) for loop in band for value in loop.operands):
        return Declined("the bounds of one loop depend on another")
    if not all(0 < loop.step * size < 1 << 63 for loop, size in zip(band, sizes)):
        return Declined("the step over tiles would be no positive 64-bit number")
    for conflict in dependences.within(root) if len(root.walk(affine.For)) > 1 else ():
        if not _is_repetition(conflict, root) and (reason := _reversal(conflict, band, sizes)):
            root.remark("tiling nest is invalid due to dependences")
            return Declined(reason)

    inside, tiles, points = rw, [], []
    for loop, size in zip(band, sizes):
        tiles.append(new_loop(inside, loop.lower, loop.upper, loop.step * size))
        inside = rw.at(start=tiles[-1].body)
    for loop, size, tile in zip(band, sizes, tiles):
        start = tile.induction_var
        points.append(
            new_loop(inside, Limit(IDENTITY, [start]), _end(loop, size, start), loop.step)
        )
        rw.replace_uses(loop.induction_var, points[-1].induction_var)
        inside = rw.at(start=points[-1].body)
    move_statements(rw, band[-1].body, points[-1].body.terminator)
    rw.erase(root)
    if separate:
        attempt(separate_full_tiles, points[0], len(points))
    return tiles


def _is_repetition(conflict: Conflict, root: affine.For) -> bool:
    """Whether it is between runs of one op, which are all alike and so have no order."""
    op = conflict.first.op
    varies = op.regions or op.is_used or any(map(root.defines, op.operands))
    return op is conflict.second.op and not varies


def _reversal(conflict: Conflict, band: Band, sizes: Sequence[int]) -> str | None:
    """Whether the later of the two accesses may come to lie in an earlier tile."""
    distances = [conflict.distance(loop.induction_var) for loop in band]
    moves: list[AffineExpr] = []
    for loop, size, distance in zip(band, sizes, distances):
        if (trips := constant_trips(loop)) is not None and trips <= size:
            moves.append(constant(0))
            continue
        starts = conflict.shared.results(*loop.lower)
        start = starts[0] if len(starts) == 1 else conflict.shared.fresh()
        offset = conflict.at_first.expr(loop.induction_var) - start
        moves.append((offset + distance) // (size * loop.step) - offset // (size * loop.step))
    for outer, ahead in enumerate(distances):
        same = distances[:outer]
        for inner in range(outer + 1, len(band)):
            if not conflict.is_possible(same, [ahead, -distances[inner]]):
                continue
            # mlir-opt refuses a distance that is always negative, whatever the sizes.
            is_always_back = not conflict.is_possible(same, [ahead, distances[inner] + 1])
            if is_always_back or conflict.is_possible(same + moves[:inner], [ahead, -moves[inner]]):
                return conflict.describe([*"=" * outer, "<", *"*" * (inner - outer - 1), ">"])
        if _varies_backwards(conflict, band[-1], same, ahead):
            return conflict.describe([*"=" * outer, "<"])
    return None


def _varies_backwards(
    conflict: Conflict, last: affine.For, same: Sequence[AffineExpr], ahead: AffineExpr
) -> bool:
    """In a loop inside the band. That keeps its order, but mlir-opt refuses all the same."""
    for loop in conflict.first.op.ancestors():
        if loop is last:
            break
        if isinstance(loop, affine.For) and loop.body.region.contains(conflict.second.op.block):
            system = conflict.system.copy()
            for expr in same:
                system.assume_equal(expr, 0)
            system.assume_at_least(ahead, 1)
            distance = conflict.distance(loop.induction_var)
            least, most = system.minimum(distance), system.maximum(distance)
            if least is not None and most is not None and least < most < 0:
                return not system.is_contradictory
    return False


def _end(loop: affine.For, size: int, start: Value) -> Limit:
    """Of the loop within a tile."""
    trips = constant_trips(loop)
    if trips is not None and trips < size:
        return Limit(AffineMap.of(dim(0) + trips * loop.step), [start])
    if trips_divisible(loop, size):
        return Limit(AffineMap.of(dim(0) + size * loop.step), [start])
    map, operands = loop.upper
    split = map.num_dims
    ends = map.with_results([dim(split) + size * loop.step, *map.results], split + 1)
    return Limit(ends, [*operands[:split], start, *operands[split:]])


def separate_full_tiles(partial: affine.For, rw: Rewriter, depth: int) -> affine.If | Declined:
    """for i = t to min(t + 4, n) -> if (t + 4 <= n) for i = t to t + 4, else as before"""
    band = perfect_nest(partial)[:depth]
    if any(loop.step != 1 for loop in band):
        return Declined("a loop within the tile has a step other than 1")
    room = [
        fully_compose(map.with_results([end - map.results[0] for end in map.results[1:]]), operands)
        for map, operands in (loop.upper for loop in band)
    ]
    map, operands = canonicalize(*concatenate(room))
    needs = IntegerSet(map.num_dims, map.num_symbols, map.results, [False] * map.num_results)
    condition, operands = canonicalize(simplified_set(needs), operands)
    branch = affine.If.create(operands, (), {"condition": condition}, {}, [_branch(), _branch()])
    rw.insert(branch)
    inside, mapping = rw.at(start=branch.then_region.entry), {}
    for loop in band:
        end = Limit(*canonicalize(loop.upper.map.submap([0]), loop.upper.operands))
        full = new_loop(inside, loop.lower, end)
        mapping[loop.induction_var] = full.induction_var
        inside = rw.at(start=full.body)
    for op in band[-1].body.statements:
        inside.clone(op, mapping)
    rw.move(partial, start=branch.else_region.entry)
    return branch


def _branch() -> Region:
    block = Block()
    block.append(affine.Yield())
    return Region(block)

"""Tiling structured ops: each operand is sliced through its own indexing map."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from pyopt.dialects import linalg
from pyopt.dialects.affine.compose import composed_apply, composed_min
from pyopt.dialects.shaped import size_of, sizes_of
from pyopt.ir import Block, Builder, Index, Op, Value, constant_int
from pyopt.ir.affine import AffineExpr, AffineMap, constant, dim, dims, symbol
from pyopt.ir.types import DYNAMIC, RankedType, TensorType
from pyopt.rewrite import Declined

from ....generalize import as_generic
from ...tiler import Box, Tile, Tiler, cut_off, may_be_empty


@Tiler.model(linalg.StructuredOp)
class StructuredTiler(Tiler[linalg.StructuredOp]):
    @property
    def static_extents(self) -> Sequence[int]:
        return self.op.static_loop_sizes

    def extents(self, b: Builder) -> Sequence[Index]:
        sizes: dict[AffineExpr, Index] = {}
        for operand, map in zip(self.operands, self.op.indexing_maps):
            if isinstance(operand.type, RankedType):
                for subscript, size in zip(map.results, sizes_of(b, operand)):
                    sizes.setdefault(subscript, size)
        return [composed_apply(b, dim(0), [sizes[loop]]) for loop in dims(self.op.num_loops)]

    def _result_map(self, result: int) -> AffineMap:
        return self.op.indexing_maps[self.op.init_positions[result]]

    def separates(self, loop: int, result: int) -> bool:
        return loop in self._result_map(result).dim_positions

    def is_parallel(self, loop: int) -> bool:
        results = range(len(self.op.inits))
        is_declared = self.op.iterator_types[loop] == "parallel"
        return is_declared and all(self.separates(loop, result) for result in results)

    def fills(self, result: int) -> bool:
        return self._result_map(result).is_projected_permutation

    def check(self, alignments: Sequence[int]) -> Declined | None:
        for map in self.op.indexing_maps:
            for subscript in map.results:
                if problem := _tiling_problem(subscript, alignments):
                    return Declined(f"the subscript {subscript} {problem}")
        return None

    def tile(self, b: Builder, loops: Box) -> Tile:
        spans = Spans(b, loops, range(self.op.num_loops))
        return self._clone_onto_slices(b, spans)

    def result_box(self, b: Builder, result: int, loops: Box) -> Box:
        spans = Spans(b, loops, range(self.op.num_loops))
        return spans.box_in(self.op.inits[result], self._result_map(result))

    def check_result(
        self, result: int, sizes: Sequence[Index], alignments: Sequence[int]
    ) -> Declined | None:
        map = self._result_map(result)
        if not map.is_projected_permutation:
            return Declined("the producer's result is not indexed by plain loops")
        for other in _inits_behind(self.op, result):
            if not all(self.separates(loop, other) for loop in map.dim_positions):
                return Declined("the result depends on a reduction over one of its own loops")
        by_loop = dict(zip(map.dim_positions, alignments))
        return self.check([by_loop.get(loop, 0) for loop in range(self.op.num_loops)])

    def tile_result(self, b: Builder, result: int, box: Box) -> Tile:
        return self.tile(b, self._loops_for(result, box, self.extents(b)))

    def clamped_tile_result(self, b: Builder, result: int, box: Box) -> Tile:
        """Like `tile_result`, with each slice cut off at the end of the loops.

        Operands that the box does not narrow are used whole.
        """
        extents = [self._extent(b, loop) for loop in dims(self.op.num_loops)]
        loops = self._loops_for(result, box, extents)
        spans = Spans(b, loops, self._result_map(result).dim_positions, extents)
        return self._clone_onto_slices(b, spans)

    def _extent(self, b: Builder, loop: AffineExpr) -> Index:
        pairs = zip(self.operands, self.op.indexing_maps)
        operand, map = next((operand, map) for operand, map in pairs if loop in map.results)
        return size_of(b, operand, map.results.index(loop))

    def _loops_for(self, result: int, box: Box, extents: Sequence[Index]) -> Box:
        """Loops that the result's map does not mention keep their whole range."""
        offsets: list[Index] = [0] * len(extents)
        sizes = list(extents)
        for loop, offset, size in zip(self._result_map(result).dim_positions, *box):
            offsets[loop], sizes[loop] = offset, size
        return Box(offsets, sizes)

    def _clone_onto_slices(self, b: Builder, spans: Spans) -> Tile:
        op, boxes = self.op, {}
        for position, (operand, map) in enumerate(zip(self.operands, op.indexing_maps)):
            is_result = position in op.init_positions and isinstance(operand.type, TensorType)
            if is_result or map.dim_mask & spans.mask:
                boxes[position] = spans.box_in(operand, map)
        slices = {position: box.of(b, self.operands[position]) for position, box in boxes.items()}
        operands = [slices.get(position, value) for position, value in enumerate(self.operands)]
        tiled = op.clone_onto(operands)
        if isinstance(tiled, linalg.NamedOp) and tiled.index_ops:
            named, tiled = tiled, as_generic(tiled)  # Its name cannot tell of shifted indices.
            named.erase()
        b.insert(tiled)
        shift_indices(b, tiled, spans.offsets)
        return Tile(tiled, tiled.results, list(slices.values()))


def _tiling_problem(subscript: AffineExpr, alignments: Sequence[int]) -> str | None:
    """A tile keeps the op's maps, so moving it must only shift the elements that it reads."""
    count = len(alignments)
    moved = [dim(i) + symbol(i) * alignment for i, alignment in enumerate(alignments)]
    shift = (subscript.replace(moved) - subscript).simplified(count, count)
    if shift is constant(0):
        return None
    if shift.dim_mask:
        return "does not follow the same pattern in every tile"
    directions = [subscript.direction(loop) for loop in dims(count)]
    if None in directions or any(d == -1 and moves for d, moves in zip(directions, alignments)):
        return "does not grow with the loops that are tiled"
    return None


class Spans:
    """Finds the part of each operand that a tile of the loops touches."""

    def __init__(
        self, b: Builder, loops: Box, tiled: Collection[int], extents: Sequence[Index] = ()
    ) -> None:
        self.b, self.offsets, self.extents = b, loops.offsets, extents
        self.mask = sum(1 << loop for loop in tiled)
        self.empty_mask = sum(may_be_empty(size) << loop for loop, size in enumerate(loops.sizes))
        self.last_steps = [composed_apply(b, dim(0) - 1, [size]) for size in loops.sizes]

    def box_in(self, operand: Value, map: AffineMap) -> Box:
        spans = [self._span(operand, position, map) for position in range(map.num_results)]
        return Box([offset for offset, _ in spans], [size for _, size in spans])

    def _span(self, operand: Value, position: int, map: AffineMap) -> tuple[Index, Index]:
        b, subscript, loops = self.b, map.results[position], dims(map.num_dims)
        directions = [subscript.direction(loop) for loop in loops]
        if not subscript.dim_mask & self.mask or None in directions:
            return 0, size_of(b, operand, position)
        shift = subscript - subscript.evaluate([0] * map.num_dims)
        offset = composed_apply(b, map.with_results([shift]), self.offsets)
        at_peak = [constant(0) if d == -1 else loop for loop, d in zip(loops, directions)]
        peak = map.with_results([subscript.replace(at_peak)])
        size = composed_apply(b, symbol(0) + 1, [composed_apply(b, peak, self.last_steps)])
        assert isinstance(operand.type, RankedType)
        if subscript.dim_mask & self.empty_mask:
            if subscript not in loops:  # A window of no positions would still have a width.
                size = cut_off(b, offset, size, size_of(b, operand, position))
        elif self.extents and not _divides(size, operand.type.shape[position]):
            last = [composed_apply(b, dim(0) - 1, [extent]) for extent in self.extents]
            end = composed_apply(b, dim(0) + 1, [composed_apply(b, peak, last)])
            size = composed_min(b, AffineMap.of(dim(1) - dim(2), dim(0)), [size, end, offset])
        return offset, size


def _divides(size: Index, extent: int) -> bool:
    known = constant_int(size)
    return known == 1 or bool(known and extent != DYNAMIC and extent % known == 0)


def shift_indices(b: Builder, tiled: linalg.StructuredOp, offsets: Sequence[Index]) -> None:
    for op in tiled.index_ops:
        uses, after = op.result.uses, b.at(after=op, location=op.location)
        shifted = after.index(composed_apply(after, dim(0) + dim(1), [op.result, offsets[op.dim]]))
        for user, position in uses:
            user.set_operand(position, shifted)


def _inits_behind(op: linalg.StructuredOp, result: int) -> list[int]:
    """The inits whose running values the body computes a result from."""
    body, first = op.body.entry, len(op.inputs)
    found: list[int] = []
    seen: set[Op] = set()
    pending = [op.yielded[result]]
    while pending:
        value = pending.pop()
        owner = value.owner
        if owner is body and value.index >= first and value.index - first not in found:
            found.append(value.index - first)
            pending.append(op.yielded[found[-1]])
        elif not isinstance(owner, Block) and owner.parent is body and owner not in seen:
            seen.add(owner)
            pending += [operand for inner in owner.walk() for operand in inner.operands]
    return found


def reads_init(op: Op, result: int) -> bool:
    """Whether a result may depend on the elements that its init starts with."""
    if not isinstance(op, linalg.StructuredOp):
        return False
    return op.reads(op.init_positions[result]) or not StructuredTiler(op).fills(result)

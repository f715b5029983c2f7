"""Tiling a reduction so that the tiles do not depend on each other's order.

The tiles accumulate into a tensor with one more dimension for each such loop, which starts from
the identity. A `linalg.reduce` after the loops combines it with the op's own init.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import linalg, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.linalg import Generic, StructuredOp
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Attribute, Builder, Index, Op, Value
from pyopt.ir.affine import AffineMap, DimExpr, dim, symbol
from pyopt.ir.folding import static_shape
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter

from ..split_reduction import combine_with, combiners_of, regroup
from .loops import Axis, Loop, fill_body, for_nest, forall_over, plan_axes
from .models.linalg.structured import Spans, StructuredTiler, shift_indices
from .tiler import Box, Tile


class TiledReduction(NamedTuple):
    fills: list[linalg.Fill]
    op: Op  # Computes one tile.
    merges: list[linalg.Reduce]
    loops: Sequence[Loop]


@taking_numpy
def tile_reduction(
    op: StructuredOp,
    rw: Rewriter,
    sizes: Sequence[Index] = (),
    *,
    loops: Sequence[int] = (),
    forall: bool = False,
    threads: Sequence[Index] = (),
    mapping: Attribute | None = None,
) -> TiledReduction | Declined:
    """Tiles reduction loops by `sizes`. `loops` lists those that get a dimension; by default, all.

    In `scf.for` loops, that dimension has an accumulator for each place in a tile. With `forall`,
    it has one for each tile, and `threads` may give their number instead of their size.
    """
    reductions = [loop for loop, kind in enumerate(op.iterator_types) if kind == "reduction"]
    if not op.has_tensor_semantics:
        return Declined("the op is not on tensors")
    if len({*loops}) < len(loops) or not {*loops} <= {*reductions}:
        return Declined("the listed loops are not distinct reductions")
    written = op.indexing_maps[len(op.inputs) :]
    if not all(map.is_projected_permutation_with_zeros for map in written) or any(
        map.uses_dim(loop) for map in written for loop in reductions
    ):
        return Declined("a result is not indexed by parallel loops")
    if any(
        size != 1
        for init, map in zip(op.inits, written)
        for size, expr in zip(ranked_type(init).shape, map.results)
        if not expr.dim_mask
    ):
        return Declined("the op writes only part of a result")
    combiners = combiners_of(op)
    if isinstance(combiners, Declined):
        return combiners
    tiler = _PartialTiler(op)
    axes = plan_axes(tiler, sizes, threads, mapping)
    if isinstance(axes, Declined):
        return axes
    nest = [axis for axis in axes if axis.has_loop]
    tiled = [axis.loop for axis in nest]
    if not tiled or not {*tiled} <= {*(loops or reductions)}:
        return Declined(PARALLEL_LOOP if tiled else "no loop is tiled")
    if (declined := tiler.check([axis.alignment for axis in axes])) is not None:
        return declined
    tiler.partial = [loop for loop in loops or reductions if loop in tiled]

    b = rw.at(after=op, location=op.location)
    for axis, extent in zip(axes, tiler.extents(b)):
        axis.resolve(b, extent)
    lengths = [_partial_length(b, axis, forall) for axis in axes]
    fills = []
    for result, (combiner, identity) in enumerate(combiners):
        shape = [
            lengths[x.position] if isinstance(x, DimExpr) else 1
            for x in tiler.partial_map(result).results
        ]
        element = combiner.results[0].type
        empty = b.value(tensor.Empty(shape, element))
        fills.append(b.insert(linalg.Fill(b.constant(identity, element), empty)))
        regroup(combiner)
    starts = [fill.results[0] for fill in fills]
    made = forall_over(b, nest, starts, mapping) if forall else for_nest(b, nest, starts)
    if forall:
        tiler.counters = dict(zip(nest, made[0].induction_vars))
    tile, _ = fill_body(b, tiler, made, nest, axes)
    merges = []
    for parts, init, (combiner, _) in zip(made[0].results, op.inits, combiners):
        extra = range(ranked_type(init).rank, ranked_type(parts).rank)
        merge = linalg.Reduce([parts], [init], extra)
        combine_with(combiner, merge.body.entry, merge.body.entry.arguments)
        merges.append(b.insert(merge))
    rw.replace(op, [merge.results[0] for merge in merges])
    return TiledReduction(fills, tile, merges, made)


PARALLEL_LOOP = "a tiled loop is not among the reductions"


def _partial_length(b: Builder, axis: Axis, forall: bool) -> Index:
    if not axis.has_loop:
        return axis.extent
    end, step = axis.bounds
    return composed_apply(b, symbol(0).ceildiv(symbol(1)), [end, step]) if forall else step


class _PartialTiler(StructuredTiler):
    partial: Sequence[int]  # The loops that have a dimension of their own in the accumulators.

    def __init__(self, op: StructuredOp) -> None:
        super().__init__(op)
        self.counters: dict[Axis, Value] = {}  # Of the `scf.forall`, if there is one.

    def partial_map(self, result: int) -> AffineMap:
        map = self._result_map(result)
        return map.with_results([*map.results, *[dim(loop) for loop in self.partial]])

    def _tile_numbers(self, b: Builder) -> dict[int, Index]:
        """Which tile of each of the `scf.forall`'s loops this is."""
        return {
            axis.loop: composed_apply(b, symbol(0) // symbol(1), [counter, axis.bounds[1]])
            for axis, counter in self.counters.items()
        }

    def result_box(self, b: Builder, result: int, loops: Box) -> Box:
        return self._accumulators(result, loops, self._tile_numbers(b))

    def _accumulators(self, result: int, loops: Box, numbers: dict[int, Index]) -> Box:
        ranges = dict(enumerate(zip(*loops)))
        for loop in self.partial:
            ranges[loop] = (numbers[loop], 1) if numbers else (0, loops.sizes[loop])
        subscripts = self.partial_map(result).results
        return Box(
            *zip(*[ranges[x.position] if isinstance(x, DimExpr) else (0, 1) for x in subscripts])
        )

    def tile(self, b: Builder, loops: Box) -> Tile:
        op, count, numbers = self.op, len(self.op.inputs), self._tile_numbers(b)
        spans, maps = Spans(b, loops, range(op.num_loops)), list(op.indexing_maps)
        boxes = {i: spans.box_in(op.inputs[i], maps[i]) for i in range(count) if maps[i].dim_mask}
        operands = [boxes[i].of(b, v) if i in boxes else v for i, v in enumerate(op.inputs)]
        for result, carried in enumerate(self.operands[count:]):
            box = self._accumulators(result, loops, numbers)
            kept = box.sizes[: -len(self.partial)] if self.counters else box.sizes
            type = ranked_type(carried).with_shape(static_shape(kept))
            operands.append(b.value(tensor.ExtractSlice(carried, *box, box.strides, type)))
            maps[count + result] = self.partial_map(result)
        tile: StructuredOp
        if self.counters:
            tile = op.clone_onto(operands)
        else:
            kinds = [
                "parallel" if i in self.partial else k for i, k in enumerate(op.iterator_types)
            ]
            tile = Generic(operands[:count], operands[count:], maps, kinds, op.body.clone())
        shift_indices(b, b.insert(tile), loops.offsets)
        return Tile(tile, tile.results, [])

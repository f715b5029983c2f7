"""Absorbing a reshape into a structured op, by splitting the op's loops to match."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import linalg, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped import Groups, cast_to, sizes_of
from pyopt.ir import Index, Op, Value
from pyopt.ir.affine import AffineMap, dim, symbol
from pyopt.ir.positions import consecutive_groups
from pyopt.ir.types import TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ...edits.movement import ops_to_move_before
from ...tensor.regrouping import collapsed, expanded
from .producers import has_one_use


def _why_not_expandable(op: linalg.StructuredOp, position: int) -> Declined | None:
    if not op.has_tensor_semantics:
        return Declined("the structured op is not on tensors")
    if not all(map.is_projected_permutation for map in op.indexing_maps):
        return Declined("a map is not a projected permutation")
    return None if op.indexing_maps[position].results else Declined("the operand has rank 0")


@pattern(linalg.StructuredOp, name="FoldWithProducerReshapeOpByExpansion")
def expand_consumer(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """f(collapse(x), y) -> collapse(f(x, expand(y)))"""
    declined = Declined("no input is a collapse_shape that only it uses")
    for position, operand in enumerate(op.inputs):
        collapse = operand.owner
        if isinstance(collapse, tensor.CollapseShape) and operand.has_one_use:
            if (refusal := _why_not_expandable(op, position)) is not None:
                declined = refusal
                continue
            sizes = sizes_of(rw, collapse.src)
            expansion = _Expansion(op, position, collapse.reassociation, sizes, rw)
            return rw.replace(op, expansion.results_of(expansion.build({position: collapse.src})))
    return declined


@pattern(tensor.ExpandShape, name="FoldReshapeWithGenericOpByExpansion")
def expand_producer(op: tensor.ExpandShape, rw: Rewriter) -> Outcome:
    """expand(f(x)) -> f(expand(x))"""
    producer = op.src.owner
    if not isinstance(producer, linalg.StructuredOp):
        return Declined("the source is not a structured op's result")
    position = producer.init_positions[op.src.index]
    if (refusal := _why_not_expandable(producer, position)) is not None:
        return refusal
    if not has_one_use(producer):
        return Declined("the structured op has other uses")
    if op.block is not producer.block and not op.src.type.is_static:
        return Declined("the new sizes may hold only where the reshape runs")
    late = ops_to_move_before(producer, op.operands[1:])
    if late is None:
        return Declined("the new sizes are not known before the structured op")
    for definition in late:
        rw.move(definition, before=producer)
    expansion = _Expansion(
        producer, position, op.reassociation, op.output_shape, rw.at(before=producer)
    )
    new = expansion.build({})
    results = expansion.results_of(new)
    rw.replace(op, cast_to(rw, new.results[op.src.index], op.result.type))
    return rw.replace(producer, results)


class _Expansion:
    """The op's loops, once those of one operand are split as `groups` and `sizes` say."""

    def __init__(
        self,
        op: linalg.StructuredOp,
        position: int,
        groups: Groups,
        sizes: Sequence[Index],
        rw: Rewriter,
    ) -> None:
        self.op, self.rw = op, rw
        self.sizes: list[list[Index]] = [[size] for size in op.loop_sizes(rw)]
        for loop, group in zip(op.indexing_maps[position].dim_positions, groups):
            self.sizes[loop] = [sizes[i] for i in group]
        self.loops = consecutive_groups([len(parts) for parts in self.sizes])

    def build(self, ready: dict[int, Value]) -> Op:
        """The op on expanded operands, of which some, by position, are `ready`."""
        op = self.op
        operands = [
            ready.get(position) or self._expanded(operand, map)
            for position, (operand, map) in enumerate(zip(op.operands, op.indexing_maps))
        ]
        return self._expanded_op(operands)

    def results_of(self, new: Op) -> list[Value]:
        """What stands for the old op's results."""
        return [
            collapsed(result, self._groups(self.op.map_for_result(old)), old.type, self.rw)
            for old, result in zip(self.op.results, new.results)
        ]

    def _groups(self, map: AffineMap) -> Groups:
        return consecutive_groups([len(self.loops[loop]) for loop in map.dim_positions])

    def _expanded(self, operand: Value, map: AffineMap) -> Value:
        if not isinstance(operand.type, TensorType):
            return operand
        sizes = [size for loop in map.dim_positions for size in self.sizes[loop]]
        return expanded(operand, self._groups(map), sizes, self.rw)

    def _expanded_op(self, operands: Sequence[Value]) -> Op:
        op, rw, split = self.op, self.rw, len(self.op.inputs)
        if isinstance(op, linalg.Transpose):
            read, written = (self._loops_of(map) for map in op.indexing_maps)
            order = [read.index(loop) for loop in written]
            return rw.insert(linalg.Transpose(operands[0], operands[1], order))
        if isinstance(op, linalg.Fill | linalg.Copy):
            return rw.insert(op.clone_onto(operands, [init.type for init in operands[split:]]))
        count = sum(map(len, self.loops))
        maps = [AffineMap.projection(count, self._loops_of(map)) for map in op.indexing_maps]
        kinds = [kind for kind, loops in zip(op.iterator_types, self.loops) for _ in loops]
        new = linalg.Generic(operands[:split], operands[split:], maps, kinds, op.body.clone())
        rw.insert(new)
        for index in new.index_ops:
            if self.loops[index.dim] != [index.dim]:
                rw.replace(index, self._linear_index(index.dim, rw.at(after=index)))
        return new

    def _loops_of(self, map: AffineMap) -> list[int]:
        return [part for loop in map.dim_positions for part in self.loops[loop]]

    def _linear_index(self, loop: int, rw: Rewriter) -> Value:
        outer, *inner = self.loops[loop]
        digits = [rw.value(linalg.Index(part)) for part in inner]
        total: Index = rw.value(linalg.Index(outer))
        for digit, size in zip(digits, self.sizes[loop][1:]):
            total = composed_apply(rw, dim(0) + dim(1) * symbol(0), [digit, total, size])
        return rw.index(total)

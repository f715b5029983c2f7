"""Computing a producer's element where its consumer reads it."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import affine, cf, linalg
from pyopt.dialects.linalg.shapes import determine_loops
from pyopt.ir import Block, Builder, Op, Region
from pyopt.ir.affine import AffineMap, DimExpr
from pyopt.ir.effects import is_effect_free
from pyopt.ir.traits import NO_EFFECTS, READS_PARENT
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, pattern

_UNUSUAL = NO_EFFECTS | READS_PARENT


def _gains_plain_loop(old: AffineMap, new: AffineMap) -> bool:
    """As when `i + j` becomes `i`, which claims that the dimension is as long as the loop."""
    pairs = zip(old.results, new.results)
    return any(isinstance(now, DimExpr) and not isinstance(was, DimExpr) for was, now in pairs)


def has_one_use(op: Op) -> bool:
    return sum(len(result.use_set) for result in op.results) == 1


@pattern(linalg.Generic, name="FuseElementwiseOps")
def fuse_producer(op: linalg.Generic, rw: Rewriter) -> Outcome:
    """generic{g}(generic{f}(x), y) -> generic{g(f(.), .)}(x, y)"""
    outcome: Outcome = Declined("no input comes from a generic")
    for position, operand in enumerate(op.inputs):
        if isinstance(operand.owner, linalg.Generic):
            outcome = _Fusion(operand.owner, op, position).apply(rw)
            if not isinstance(outcome, Declined):
                break
    return outcome


class _Fusion:
    def __init__(self, producer: linalg.Generic, consumer: linalg.Generic, position: int) -> None:
        self.producer, self.consumer, self.position = producer, consumer, position
        self.result = consumer.operands[position]

    def apply(self, rw: Rewriter) -> Outcome:
        producer, consumer, position = self.producer, self.consumer, self.position
        count = len(producer.inputs)
        written = producer.indexing_maps[count + self.result.index]
        if not producer.has_tensor_semantics:
            return Declined("the producer is not on tensors")
        if not producer.is_parallel:
            return Declined("the producer is a reduction")
        if not written.is_permutation or (inverse := written.inverse_permutation()) is None:
            return Declined("the producer's result map is not a permutation")
        if not has_one_use(producer):
            return Declined("the producer has other uses")
        # A producer with an assertion stays, and asserting again changes nothing.
        unusual = [op for op in producer.body.entry if op.traits & _UNUSUAL != NO_EFFECTS]
        effectful = [op for op in unusual if not is_effect_free(op)]
        if not all(isinstance(op, cf.Assert) for op in effectful):
            return Declined("the producer's body has side effects")

        to_producer = inverse.compose(consumer.indexing_maps[position])
        theirs = [map.compose(to_producer) for map in producer.indexing_maps]
        if any(map(_gains_plain_loop, producer.indexing_maps, theirs)):
            return Declined("a window would be taken for the whole of its dimension")
        ours, split = consumer.indexing_maps, len(consumer.inputs)
        input_maps = [*ours[:position], *theirs[:count], *ours[position + 1 : split]]
        if not consumer.is_parallel and not determine_loops(
            [*input_maps, *ours[split:]], consumer.num_loops
        ):
            return Declined("a reduction loop would lose its size")
        kept = self._kept_inits()
        maps = [*input_maps, *(theirs[i] for i in kept), *ours[split:]]
        if not determine_loops(maps, consumer.num_loops):
            return Declined("a loop would lose its size")
        is_read = any(producer.argument_for(i).is_used for i in kept)
        if is_read and not consumer.indexing_maps[position].is_permutation:
            return Declined("the producer reads its init, and would update an element repeatedly")

        inputs = [*consumer.inputs[:position], *producer.inputs, *consumer.inputs[position + 1 :]]
        inits = [*(producer.operands[i] for i in kept), *consumer.inits]
        # Down a chain the producer's body keeps growing, so it is copied only if it must stay.
        source = producer.body.clone() if effectful else producer.body.take()
        block = source.entry
        if unusual:
            self._reindex(block, to_producer)
        self._extend(block, kept)
        fused = rw.insert(linalg.Generic(inputs, inits, maps, consumer.iterator_types, Region()))
        fused.body.append(block)
        rw.replace(consumer, fused.results[len(kept) :])
        return REWRITTEN if effectful else rw.erase(producer)

    def _kept_inits(self) -> list[int]:
        """The positions of the producer's inits that its body reads, or that give a loop's size."""
        producer, consumer = self.producer, self.consumer
        others = [map for i, map in enumerate(consumer.indexing_maps) if i != self.position]
        remaining = dict(enumerate(producer.indexing_maps))
        for position in producer.init_positions:
            rest = [map for i, map in remaining.items() if i != position]
            loops = max(producer.num_loops, consumer.num_loops)
            is_read = producer.argument_for(position).is_used
            if not is_read and determine_loops([*rest, *others], loops):
                del remaining[position]
        return [position for position in producer.init_positions if position in remaining]

    def _reindex(self, block: Block, to_producer: AffineMap) -> None:
        """Computes the producer's loop indices from the consumer's."""
        indices = [op for op in block if isinstance(op, linalg.Index)]
        b = Builder(start=block, location=self.consumer.location)
        loops = [b.value(linalg.Index(i)) for i in range(self.consumer.num_loops * bool(indices))]
        for index in indices:
            index.result.replace_uses(b.value(affine.Apply(to_producer.submap([index.dim]), loops)))
        for index in indices:
            index.erase()

    def _extend(self, block: Block, kept: Sequence[int]) -> None:
        """Makes a body of the producer go on to do what the consumer's does."""
        second, position = self.consumer.body.entry, self.position
        count, split = len(self.producer.inputs), len(self.consumer.inputs)
        produced, own = block.terminator.operands, block.arguments.copy()
        block.terminator.erase()
        mapping = {old: block.add_argument(old.type, old.location) for old in second.arguments}
        added = list(mapping.values())
        block.arguments = [
            *added[:position],
            *own[:count],
            *added[position + 1 : split],
            *(own[i] for i in kept),
            *added[split:],
        ]
        block.erase_arguments(())
        mapping[second.arguments[position]] = produced[self.result.index]
        b = Builder(end=block, location=self.consumer.location)
        for statement in second.statements:
            b.clone(statement, mapping)
        results = [mapping.get(value, value) for value in second.terminator.operands]
        b.insert(linalg.Yield([*(produced[i - count] for i in kept), *results]))

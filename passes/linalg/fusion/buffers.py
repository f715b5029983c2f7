"""Fusion on buffers, where what a producer wrote may be changed or read by any op in between."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pyopt.analysis.aliases import Aliases, local_readers, storage_of
from pyopt.dialects import linalg, scf
from pyopt.ir import Op, Value
from pyopt.ir.effects import is_effect_free
from pyopt.ir.types import MemRefType
from pyopt.rewrite import Declined, Rewriter

from ..tiling.models.linalg.structured import reads_init
from ..tiling.tiler import tiler_of
from .partition import Partition, partition, same_box
from .windows import Window


def fuse_buffer(consumer: linalg.StructuredOp, position: int, rw: Rewriter) -> Op | Declined:
    """Computes a subview just before its consumer, and gives the op that does.

    The producer, which is the last structured op before the consumer's loops to write the whole
    buffer, is erased if nothing can tell.
    """
    window = Window.behind(consumer.operands[position])
    if window is None:
        return Declined("the operand is not a subview")
    found = _last_writer(window.whole, consumer)
    if found is None:
        return Declined("no structured op writes the buffer before the consumer's loops")
    producer, nest = found
    result, tiler = producer.inits.index(window.whole), tiler_of(producer)
    if isinstance(tiler, Declined):
        return tiler
    aliases = Aliases()
    served = _served_ops(consumer, window, aliases)
    if (refusal := window.check(tiler, result)) is not None:
        return refusal
    plan = _Dependences(producer, nest, window, served, aliases).judge()
    if isinstance(plan, Declined):
        return plan
    first = next(iter(served))
    b = rw.at(before=first, location=producer.location)
    tile = tiler.tile_result(b, result, served[first].bounding_box(b)[0])
    if plan == "move":
        rw.erase(producer)
    return tile.op


def _last_writer(buffer: Value, consumer: Op) -> tuple[linalg.StructuredOp, Op] | None:
    """The producer, and the op beside it that holds the consumer."""
    writers = [
        op for op in buffer.users if isinstance(op, linalg.StructuredOp) and buffer in op.inits
    ]
    for nest in consumer.ancestors():
        earlier = [op for op in writers if op.parent is nest.parent and op.is_before(nest)]
        if earlier:
            return max(earlier, key=lambda op: op.order), nest
    return None


def _served_ops(
    consumer: linalg.StructuredOp, window: Window, aliases: Aliases
) -> dict[Op, Window]:
    """The structured ops of the consumer's block that touch the buffer only through the window."""

    def is_same(other: Window | None) -> bool:
        if other is None or other.whole is not window.whole:
            return False
        pairs = zip(other.slices, window.slices)
        is_as_deep = len(other.slices) == len(window.slices)
        return is_as_deep and all(
            a is b or (a.part.type is b.part.type and same_box(a, b)) for a, b in pairs
        )

    served: dict[Op, Window] = {}
    for op in consumer.block:
        if isinstance(op, linalg.StructuredOp) and _is_pure_inside(op):
            windows = [
                Window.behind(v)
                for v in _buffers(op.operands)
                if aliases.may_overlap(v, window.whole)
            ]
            if windows and windows[0] and all(map(is_same, windows)):
                served[op] = windows[0]
    return served if consumer in served else {}


def _buffers(values: Sequence[Value]) -> list[Value]:
    return [value for value in values if isinstance(value.type, MemRefType)]


def _is_pure_inside(op: linalg.StructuredOp) -> bool:
    return all(map(is_effect_free, op.body.entry.statements))


class _Dependences:
    """Between a producer and the end of the `nest`, in which its tiles would serve some ops."""

    def __init__(
        self,
        producer: linalg.StructuredOp,
        nest: Op,
        window: Window,
        served: dict[Op, Window],
        aliases: Aliases,
    ) -> None:
        self.producer, self.nest, self.window, self.served = producer, nest, window, served
        self.aliases = aliases
        self.ops: list[Op] = []
        op: Op | None = producer
        while op is not None and op is not nest and (op := op.next):
            self.ops += op.walk()
        self.others = [op for op in self.ops if op not in served]

    def judge(self) -> Literal["move", "repeat"] | Declined:
        """Whether the tiles may take the producer's place, or may only compute its values again."""
        producer, whole = self.producer, self.window.whole
        if not self.served:
            return Declined("the consumer also reaches the buffer in another way")
        if not self._any(list(self.served)[:1], [whole], "read"):
            return Declined("the tile is overwritten before it is read")
        if (declined := self._check_producer()) is not None:
            return declined
        if self._any(self.ops, producer.inputs, "write", "free"):
            return Declined("an input of the producer may be written before the tile is computed")
        siblings = [init for init in producer.inits if init is not whole]
        if self._any(self.others, [whole], "write", "free") or self._any(
            self.ops, siblings, "write", "free"
        ):
            return Declined("the producer's output may be written in between")
        tiles = self._partition()
        is_parallel = any(isinstance(op, scf.Forall | scf.Parallel) for op in self._loops())
        accumulates = any(reads_init(producer, i) for i in range(len(producer.inits)))
        is_updated = self._any(list(self.served), [whole], "write")
        if not tiles.is_disjoint and (accumulates or is_updated or is_parallel):
            return Declined("a tile may be computed more than once, and that would show")
        is_read = self._any(self.others, [whole], "read") or self._any(self.ops, siblings, "read")
        if not is_read and (tiles.covers or all(map(self._is_dead_after, producer.inits))):
            return "move"
        if accumulates or (is_read and is_parallel):
            return Declined("the producer's output is also needed elsewhere")
        return "repeat"

    def _check_producer(self) -> Declined | None:
        producer = self.producer
        if not _is_pure_inside(producer):
            return Declined("the producer may have side effects, which would be repeated")
        for position in producer.init_positions:
            others = _buffers(producer.operands[:position])
            if any(
                self.aliases.may_overlap(producer.operands[position], other) for other in others
            ):
                return Declined("the producer's output may overlap another of its operands")
        maps = [producer.indexing_maps[position] for position in producer.init_positions]
        if len({map.dim_mask for map in maps}) > 1 or not all(
            map.is_projected_permutation for map in maps
        ):
            return Declined("the producer's outputs are indexed by different loops")
        return None

    def _any(self, ops: Sequence[Op], values: Sequence[Value], *kinds: str) -> bool:
        return any(
            self.aliases.may_access(op, buffer, *kinds) for buffer in _buffers(values) for op in ops
        )

    def _loops(self) -> list[Op]:
        around = list(next(iter(self.served)).ancestors())
        return around[: around.index(self.nest) + 1]

    def _partition(self) -> Partition:
        if len(self.window.slices) > 1:
            return Partition()
        return partition(self.window.slices[0], self._loops())

    def _is_dead_after(self, buffer: Value) -> bool:
        """Whether nothing but the served ops and the producer reads what the producer writes."""
        readers, home = local_readers(buffer), storage_of(buffer).block
        if readers is None:
            return False
        if home is self.producer.block:  # Then the readers before it cannot run again after it.
            later = (home.ancestor_of(op) for op in readers if op not in self.served)
            return not any(op is None or self.producer.is_before(op) for op in later)
        return all(op in self.served for op in readers)

"""Which ops of a block must stay before which, and because of what buffers."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from pyopt.analysis.aliases import is_fresh, storage_of
from pyopt.analysis.dependences import Access, Dependences, accesses_in
from pyopt.dialects import affine
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Block, Op, Value
from pyopt.ir.effects import is_effect_free

Buffers = list[Value | None]


class Graph:
    """Edges are worked out when they are asked for. `forget` an op that has changed."""

    def __init__(self, block: Block, dependences: Dependences) -> None:
        self.block, self.dependences = block, dependences
        nodes = [
            op for op in block if isinstance(op, affine.For) or op.is_used or not is_effect_free(op)
        ]
        self.numbers = {op: number for number, op in enumerate(nodes)}
        self._accesses: dict[Op, list[Access]] = {}
        self._edges: dict[Op, dict[Op, Buffers]] = {}
        self._may_overlap = cache(dependences.may_overlap)

    def loops(self) -> list[affine.For]:
        """In the order in which mlir-opt tries them, which is that of a hash table."""
        size = max(64, 1 << (len(self.numbers) * 4 // 3).bit_length())
        order = sorted(self.numbers, key=lambda op: -(self.numbers[op] * 37 % size))
        return [op for op in order if isinstance(op, affine.For) and op.parent is self.block]

    def forget(self, op: Op) -> None:
        self._accesses.pop(op, None)
        for other in self._edges.pop(op, {}):
            del self._edges[other][op]

    def accesses(self, op: Op) -> list[Access]:
        if op not in self._accesses:
            self._accesses[op] = accesses_in([op])
        return self._accesses[op]

    def loads(self, op: Op, *buffers: Value) -> list[Read]:
        found = [each.op for each in self.accesses(op) if isinstance(each.op, Read)]
        return [load for load in found if not buffers or load.memref in buffers]

    def stores(self, op: Op, *buffers: Value) -> list[Write]:
        found = [each.op for each in self.accesses(op) if isinstance(each.op, Write)]
        return [store for store in found if not buffers or store.memref in buffers]

    def shared(self, a: Op, b: Op) -> Buffers:
        """The buffers through which one of the two ops depends on the other."""
        if b not in self._edges.setdefault(a, {}):
            self._edges[a][b] = self._edges.setdefault(b, {})[a] = [*self._conflicting(a, b)]
        return self._edges[a][b]

    def _conflicting(self, a: Op, b: Op) -> Iterator[Value | None]:
        others, found = self.accesses(b), set()
        near = [
            x
            for x in self.accesses(a)
            if any(self._may_overlap(x.buffer, y.buffer) for y in others)
        ]
        for conflict in self.dependences.conflicts(near, others, [a, b]) if near else ():
            buffers = {conflict.first.buffer: None, conflict.second.buffer: None}
            if not found.issuperset(buffers) and conflict.is_possible():
                found.update(buffers)
                yield from buffers

    def must_precede(self, a: Op, b: Op) -> bool:
        return bool(self.shared(a, b)) or any(map(b.contains, a.users))

    def before(self, op: Op, buffer: Value) -> list[Op]:
        """The earlier ops that it depends on through the buffer."""
        return [x for x in self.block if x.is_before(op) and buffer in self.shared(x, op)]

    def after(self, op: Op, buffer: Value | None = None) -> list[Op]:
        """The later ops that depend on it through memory, or through that buffer."""
        later = [x for x in self.block if op.is_before(x) and self.shared(op, x)]
        return [x for x in later if buffer is None or buffer in self.shared(op, x)]

    def between(self, first: Op, last: Op) -> list[Op]:
        return [op for op in self.block if first.is_before(op) and op.is_before(last)]

    def has_path(self, first: Op, last: Op) -> bool:
        reached = [first]
        for op in (*self.between(first, last), last):
            if any(self.must_precede(earlier, op) for earlier in reached):
                reached.append(op)
        return reached[-1] is last

    def meeting_place(self, first: Op, last: Op) -> Op | None:
        """The latest op before which both may stand: after all that `last` needs, and before all
        that need `first`."""
        between = self.between(first, last)
        place = next((op for op in between if self.must_precede(first, op)), last)
        is_blocked = any(self.must_precede(op, last) for op in between if not op.is_before(place))
        return None if is_blocked else place

    def escapes(self, buffer: Value, *loops: Op) -> bool:
        """Whether more than this block's affine accesses may see it.

        If the block may run again with the same buffer, only the `loops` may use it.
        """
        storage = storage_of(buffer)
        if storage is not buffer or not is_fresh(buffer):
            return True
        allowed = loops if buffer.block is not self.block else None
        for user in buffer.users:
            top = self.block.ancestor_of(user)
            if not top or not isinstance(user, Read | Write) or (allowed and top not in allowed):
                return True
            if user.operands[0] is buffer and isinstance(user, Write):
                return True
        return False

"""Which ops of a block must stay before which, and because of what buffers."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import merge
from itertools import groupby, takewhile
from operator import attrgetter

from pyopt.analysis.aliases import is_fresh, storage_of
from pyopt.analysis.dependences import Access, ByStorage, Conflict, Dependences, accesses_in
from pyopt.dialects import affine
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Block, Op, Value
from pyopt.ir.effects import is_effect_free

Buffers = list[Value | None]
position = attrgetter("order")


class Graph:
    """Edges are worked out when they are asked for, among the ops that touch the same storage.

    `remove` an op before it changes or moves, and `add` it afterwards.
    """

    def __init__(self, block: Block, dependences: Dependences) -> None:
        self.block, self.dependences = block, dependences
        nodes = [
            op for op in block if isinstance(op, affine.For) or op.is_used or not is_effect_free(op)
        ]
        self.numbers = {op: number for number, op in enumerate(nodes)}
        self.readers, self.writers = ByStorage[Op](), ByStorage[Op]()  # In the block's order.
        self._accesses: dict[Op, list[Access]] = {}
        self._edges: dict[Op, dict[Op, Buffers]] = {}
        self._may_overlap = cache(dependences.may_overlap)
        self._overlapping = cache(self._lists_overlapping)
        for op in block:
            self.add(op)

    def loops(self) -> list[affine.For]:
        """In the order in which mlir-opt tries them, which is that of a hash table."""
        size = max(64, 1 << (len(self.numbers) * 4 // 3).bit_length())
        order = sorted(self.numbers, key=lambda op: -(self.numbers[op] * 37 % size))
        return [op for op in order if isinstance(op, affine.For) and op.parent is self.block]

    def add(self, op: Op) -> None:
        self._accesses[op] = accesses_in([op])
        for ops in self._lists_of(op):
            insort(ops, op, key=position)

    def remove(self, op: Op) -> None:
        for ops in self._lists_of(op):
            ops.remove(op)
        del self._accesses[op]
        for other in self._edges.pop(op, {}):
            del self._edges[other][op]

    def _lists_of(self, op: Op) -> Iterable[list[Op]]:
        kinds = {(x.buffer and storage_of(x.buffer), x.writes): None for x in self.accesses(op)}
        for storage, writes in kinds:
            read, written = self.readers.under(storage), self.writers.under(storage)
            yield written if writes else read

    def _lists_overlapping(self, buffer: Value | None, writes: bool) -> list[list[Op]]:
        """Those of the ops with which such an access may conflict. Buffers that are made later are
        private to a nest, so the answer lasts."""
        storages = [x for x in self.writers.near(buffer) if self._may_overlap(buffer, x)]
        indexes = [self.writers, self.readers] if writes else [self.writers]
        return [index[x] for index in indexes for x in storages]

    def accesses(self, op: Op) -> list[Access]:
        return self._accesses.get(op, [])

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
        found: set[Value | None] = set()
        for first, second in self.dependences.pairs(self.accesses(a), self.accesses(b), [a, b]):
            buffers = {first.buffer: None, second.buffer: None}
            if not found.issuperset(buffers) and Conflict(first, second, [a, b]).is_possible():
                found.update(buffers)
                yield from buffers

    def must_precede(self, a: Op, b: Op) -> bool:
        return bool(self.shared(a, b)) or any(map(b.contains, a.users))

    def before(self, op: Op, buffer: Value) -> Iterator[Op]:
        """The earlier ops that it depends on through the buffer, nearest first."""
        return (x for x in self._rivals(op, buffer, later=False) if buffer in self.shared(x, op))

    def after(self, op: Op, buffer: Value | None = None) -> Iterator[Op]:
        """The later ops that depend on it through memory, or through that buffer, nearest first."""
        later = (x for x in self._rivals(op, buffer, later=True) if self.shared(op, x))
        return (x for x in later if buffer is None or buffer in self.shared(op, x))

    def _rivals(self, op: Op, buffer: Value | None, *, later: bool) -> Iterator[Op]:
        kinds = {(access.buffer, access.writes): None for access in self.accesses(op)}
        relevant = [kind for kind in kinds if not buffer or self._may_overlap(kind[0], buffer)]
        lists = [ops for kind in relevant for ops in self._overlapping(*kind) if ops]
        sides = [outwards(ops, op, later=later) for ops in lists]
        return (x for x, _ in groupby(merge(*sides, key=position, reverse=not later)))

    def _successors(self, op: Op, last: Op) -> Iterator[Op]:
        """Those up to `last` that must follow it, in order."""
        users = sorted(filter(None, map(self.block.ancestor_of, op.users)), key=position)
        near = merge(users, self._rivals(op, None, later=True), key=position)
        within = takewhile(lambda x: not last.is_before(x), near)
        return (x for x in within if self.must_precede(op, x))

    def has_path(self, first: Op, last: Op) -> bool:
        pending, reached = [first], {first}
        while pending:
            if self.must_precede(op := pending.pop(), last):
                return True
            pending += [x for x in self._successors(op, last) if x not in reached]
            reached.update(pending)
        return False

    def meeting_place(self, first: Op, last: Op) -> Op | None:
        """The latest op before which both may stand: after all that `last` needs, and before all
        that need `first`."""
        place = next(self._successors(first, last), last)
        return None if any(self.must_precede(op, last) for op in ops_from(place, last)) else place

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


def outwards(ops: list[Op], op: Op, *, later: bool) -> Iterator[Op]:
    """Those of the sorted ops that are on one side of `op`, nearest first."""
    split = bisect_left(ops, op.order + later, key=position)
    return map(ops.__getitem__, range(split, len(ops)) if later else reversed(range(split)))


def ops_from(op: Op | None, end: Op | None) -> Iterator[Op]:
    while op is not None and op is not end:
        yield op
        op = op.next

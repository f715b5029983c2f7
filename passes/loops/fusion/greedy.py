"""Choosing which nests of a block to fuse, and in what order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from pyopt.analysis.aliases import is_fresh
from pyopt.analysis.dependences import Access, Conflict, Dependences
from pyopt.dialects import affine
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Block, Op, Value
from pyopt.pipeline import explain
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, outcome_of

from .costs import extra_work, has_recurrence, most_profitable
from .graph import Graph, ops_from, outwards, position
from .legality import obstacle, orders, stays_together
from .merging import absorbed_reduction, insert_slice
from .private import Placement, privatize
from .sinking import sink_sequential_loops
from .slices import Slice, common_loops

Pairs = list[tuple[Access, Access]]
# These keep the time linear in the number of nests.
_REACH = 8  # How many users of a buffer, on either side of a nest, are tried as its partners.
_MAX_ACCESSES, _MAX_PAIRS = 128, 512  # In a fused nest; a pair is a store and a use of its buffer.
_TOO_LARGE = Declined("the fused nest would have too many loads and stores to analyse")
_SEPARATED = Declined("ops between the nests need the first, and are needed by the second")


class Policy(NamedTuple):
    tolerance: float
    is_maximal: bool
    placement: Placement


def _access(op: Read | Write) -> Access:
    return Access(op, op.memref, isinstance(op, Write))


def _distinct(uses: Sequence[Read | Write]) -> list[Read | Write]:
    """One of those that do the same to the same place in one block: they conflict alike."""
    return [*{(type(op), op.block, op.access, op.moved_type): op for op in uses}.values()]


def _is_in_strided_loop(op: Op) -> bool:
    return any(isinstance(loop, affine.For) and loop.step != 1 for loop in op.ancestors())


def _near(ops: list[Op], op: Op, *, later: bool) -> Iterator[Op]:
    return islice(outwards(ops, op, later=later), _REACH)


class Fuser:
    def __init__(self, block: Block, dependences: Dependences, policy: Policy) -> None:
        self.graph, self.dependences, self.policy = Graph(block, dependences), dependences, policy
        self.buffers = dict.fromkeys(x.buffer for op in block for x in self.graph.accesses(op))
        self.fused: dict[int, set[Op]] = {}  # By a nest's number, so that no round repeats a slice.

    def erase_freed_buffers(self) -> None:
        for buffer in self.buffers:
            if buffer and buffer.producer and is_fresh(buffer) and not buffer.producer.is_used:
                buffer.producer.erase()

    # Producers.

    def fuse_producers(self, *, only_consumer: bool) -> None:
        """With `only_consumer`, those on whose buffers no other op depends."""
        graph = self.graph
        for loop in graph.loops():
            if loop.parent is not graph.block or loop.results:
                continue
            graph.remove(loop)
            target = sink_sequential_loops(loop, self.dependences)
            graph.numbers[target] = graph.numbers.pop(loop)
            graph.add(target)
            fused = self.fused.setdefault(graph.numbers[target], set())
            while more := self._fuse_round(target, fused, only_consumer):
                fused |= more

    def _fuse_round(self, target: affine.For, done: set[Op], only_consumer: bool) -> set[Op]:
        """Gives the producers that it fused. Their slices may have producers of their own."""
        fused: set[Op] = set()
        for source in self._producers(target):
            if source not in done:
                outcome = self._fuse_producer(source, target, only_consumer)
                explain("fuse_producer", source, outcome)
                if not isinstance(outcome, Declined):
                    fused.add(source)
        return fused

    def _handed_over(self, source: Op, target: Op) -> list[Value]:
        loaded = {load.memref for load in self.graph.loads(target)}
        stored = dict.fromkeys(store.memref for store in self.graph.stores(source))
        return [buffer for buffer in stored if buffer in loaded]

    def _producers(self, target: affine.For) -> list[affine.For]:
        graph = self.graph
        stored = [graph.writers.under(load.memref) for load in graph.loads(target)]
        near = {op: None for ops in stored for op in _near(ops, target, later=False)}
        loops = [op for op in near if isinstance(op, affine.For)]
        found = [x for x in loops if self._handed_over(x, target) and graph.shared(x, target)]
        return sorted((x for x in found if not x.results), key=lambda x: -graph.numbers[x])

    def _fuse_producer(
        self, source: affine.For, target: affine.For, only_consumer: bool
    ) -> Outcome:
        graph, buffers = self.graph, self._handed_over(source, target)
        if not buffers or not source.is_before(target):
            return Declined("an earlier fusion has come between")
        if self._is_too_large(source, target):
            return _TOO_LARGE
        if any(map(_is_in_strided_loop, graph.stores(source, *buffers))):
            return Declined("it stores within a loop whose step is not 1")  # As in mlir-opt.
        is_shared = {x: any(op is not target for op in graph.after(source, x)) for x in buffers}
        if only_consumer and any(is_shared.values()):
            return Declined("other ops depend on what it stores, so it waits for the second round")
        if (place := graph.meeting_place(source, target)) is None:
            return _SEPARATED
        uses: list[Read | Write] = [*graph.loads(target, *buffers), *graph.stores(target, *buffers)]
        pairs = self._pairs(source, graph.stores(source), target)
        hosts = self._independent_loops(uses, common_loops(uses, target))
        if not hosts:
            return Declined("the consumer's outermost loop carries a dependence on the same buffer")
        escaping = {
            x.memref for x in graph.stores(source) if graph.escapes(x.memref, source, target)
        }
        is_needed = bool(escaping) or any(op is not target for op in graph.after(source))

        def keeps_source(slice: Slice) -> bool:
            return is_needed and not slice.is_complete

        slices = list(self._slices(source, hosts, pairs))
        slice = self._choose(slices, graph.stores(source, *buffers), keeps_source)
        if isinstance(slice, Declined):
            return slice
        is_kept = keeps_source(slice)
        private: dict[Value, bool] = {}  # With whether what it held before is of no account.
        for buffer in buffers:
            if buffer in escaping and (not is_kept or graph.stores(target, buffer)):
                continue  # Others would miss the stores.
            is_needed_too = any(graph.before(source, buffer)) or any(graph.after(target, buffer))
            if not is_needed_too and (is_kept or not is_shared[buffer]):
                private[buffer] = buffer not in escaping and self._is_local(slice, buffer)
        self._merge(slice, place, keeps_source=is_kept)
        self._privatize(private, slice)
        return REWRITTEN

    def _privatize(self, buffers: dict[Value, bool], slice: Slice) -> None:
        graph, target = self.graph, slice.hosts[0]
        for buffer, starts_undefined in buffers.items():
            where = buffer, slice.hosts[-1], target, self.dependences, self.policy.placement
            made = privatize(*where, starts_undefined=starts_undefined)
            explain("privatize_buffer", target, outcome_of(made))
            if isinstance(made, Value):
                self.buffers[made] = None
        graph.remove(target)
        graph.add(target)

    def _is_local(self, slice: Slice, buffer: Value) -> bool:
        """Whether nothing earlier stores to the buffer, and no slice needs another's stores."""
        graph, source = self.graph, slice.source
        earlier = outwards(graph.writers.under(buffer), slice.hosts[0], later=False)
        if buffer.block is not graph.block:
            return False
        if any(op is not source and graph.stores(op, buffer) for op in earlier):
            return False
        own = [access for access in graph.accesses(source) if access.buffer is buffer]
        return all(
            stays_together(conflict, slice, order)
            for conflict in self.dependences.conflicts(own, own, [source])
            for order in orders(conflict, source)
        )

    def _independent_loops(
        self, uses: Sequence[Read | Write], loops: list[affine.For]
    ) -> list[affine.For]:
        """Those that are outside every loop that carries a dependence between the uses."""
        accesses = [_access(op) for op in _distinct(uses)]
        for depth, loop in enumerate(loops):
            for conflict in self.dependences.conflicts(accesses, accesses, [loop]):
                if conflict.is_possible(positive=[conflict.distance(loop.induction_var)]):
                    return loops[:depth]
        return loops

    # Siblings.

    def fuse_siblings(self) -> None:
        graph = self.graph
        for target in graph.loops():
            tried: set[Op] = {target}
            while target.parent is graph.block and self._fuse_a_sibling(target, tried):
                pass

    def _fuse_a_sibling(self, target: affine.For, tried: set[Op]) -> bool:
        for source, buffer in dict.fromkeys(self._siblings(target)):
            if source not in tried and self._is_free_sibling(source, buffer, target):
                tried.add(source)
                outcome = self._fuse_sibling(source, buffer, target)
                explain("fuse_sibling", source, outcome)
                if not isinstance(outcome, Declined):
                    return True
        return False

    def _siblings(self, target: affine.For) -> Iterator[tuple[affine.For, Value]]:
        """Nests that load one of its buffers: one that the block defines, or that a nest stores."""
        graph = self.graph
        loaded = dict.fromkeys(load.memref for load in graph.loads(target))
        own = [buffer for buffer in loaded if buffer.block is graph.block]
        for buffer in sorted(
            own, key=lambda each: (1, each.producer.order) if each.producer else (0, each.index)
        ):
            readers = graph.readers.under(buffer)
            near = [*_near(readers, target, later=False), *_near(readers, target, later=True)]
            tops = {x: op for op in near if isinstance(op, affine.For) for x in graph.loads(op)}
            yield from ((tops[user], buffer) for user in buffer.users if user in tops)
        for buffer in loaded:
            for producer in sorted(islice(graph.before(target, buffer), _REACH), key=position):
                if isinstance(producer, affine.For) and graph.stores(producer, buffer):
                    consumers = islice(graph.after(producer, buffer), 2 * _REACH)
                    yield from ((op, buffer) for op in consumers if isinstance(op, affine.For))

    def _is_free_sibling(self, source: affine.For, buffer: Value, target: affine.For) -> bool:
        graph = self.graph
        stored = {store.memref for store in graph.stores(source)}
        if len(graph.loads(source, buffer)) != 1 or len(stored) > 1 or source.is_used:
            return False
        if any(graph.loads(source, each) and any(graph.before(source, each)) for each in stored):
            return False
        return not graph.has_path(*sorted([source, target], key=position))

    def _fuse_sibling(self, source: affine.For, buffer: Value, target: affine.For) -> Outcome:
        graph, is_later = self.graph, target.is_before(source)
        if self._is_too_large(source, target):
            return _TOO_LARGE
        place = graph.meeting_place(*((target, source) if is_later else (source, target)))
        if place is None:
            return _SEPARATED
        load, hosts = graph.loads(source, buffer), common_loops(graph.loads(target, buffer), target)
        found = self._slices(source, hosts, self._pairs(source, load, target))
        slices = [
            self._with_sequential_loops_whole(x) if isinstance(x, Slice) else x for x in found
        ]
        slice = self._choose(slices, load, keeps_source=lambda slice: False)
        if isinstance(slice, Declined):
            return slice
        if not slice.is_complete:
            return Declined("the slices do not cover all of its iterations")
        self._merge(slice, place, keeps_source=False, at_end=is_later)
        return REWRITTEN

    def _with_sequential_loops_whole(self, slice: Slice) -> Slice:
        reduction, loops = absorbed_reduction(slice), list(slice.spans)
        for depth, loop in enumerate(loops):
            if (loop.results and loop is not reduction) or self.dependences.carried_by(loop):
                slice.spans = {each: slice.spans[each] for each in loops[:depth]}
                break
        return slice

    # Both.

    def _is_too_large(self, *nests: Op) -> bool:
        accesses = [access for nest in nests for access in self.graph.accesses(nest)]
        uses = Counter(access.buffer for access in accesses)
        pairs = sum(uses[access.buffer] for access in accesses if access.writes)
        return len(accesses) > _MAX_ACCESSES or pairs > _MAX_PAIRS

    def _pairs(self, source: Op, firsts: Sequence[Read | Write], target: Op) -> Pairs:
        """Each of those accesses with each of the target's that may touch the same element."""
        uses = [x.op for x in self.graph.accesses(target) if isinstance(x.op, Read | Write)]
        pairs = [
            (_access(a), _access(b))
            for a, b in product(firsts, _distinct(uses))
            if a.memref is b.memref
        ]
        return [pair for pair in pairs if Conflict(*pair, [source, target]).is_possible()]

    def _slices(
        self, source: affine.For, hosts: list[affine.For], pairs: Pairs
    ) -> Iterator[Slice | Declined]:
        if source.walk(affine.If) or hosts[0].walk(affine.If):
            yield Declined("a nest holds an affine.if")
            return
        for depth, host in enumerate(hosts, 1):
            if pairs and all(host.contains(second.op) for _, second in pairs):
                yield Slice.needed_by(source, hosts[:depth], pairs)

    def _choose(
        self,
        candidates: Sequence[Slice | Declined],
        key: Sequence[Read | Write],
        keeps_source: Callable[[Slice], bool],
    ) -> Slice | Declined:
        """The best of the legal ones. `key` are the source's accesses to the common buffer."""
        slices = [each for each in candidates if isinstance(each, Slice)]
        if not slices:
            return candidates[0] if candidates else Declined("the nests touch no element in common")
        may_repeat = not has_recurrence(slices[0].source, self.dependences)
        reason = None
        while slices:
            best = self._best(slices, [*map(_access, key)], may_repeat)
            if isinstance(best, Declined):
                return Declined(reason or best.reason)
            reason = obstacle(best, self.dependences, keeps_source=keeps_source(best))
            if reason is None:
                return best
            slices.remove(best)
        return Declined(reason or "")

    def _best(self, slices: list[Slice], key: list[Access], may_repeat: bool) -> Slice | Declined:
        if not self.policy.is_maximal:
            return most_profitable(slices, key, self.policy.tolerance if may_repeat else 0)
        if may_repeat or ((work := extra_work(slices[-1])) is not None and work <= 0):
            return slices[-1]
        return Declined("it has a recurrence, which slices would compute more than once")

    def _merge(self, slice: Slice, place: Op, *, keeps_source: bool, at_end: bool = False) -> None:
        source, target = slice.source, slice.hosts[0]
        graph, rw = self.graph, Rewriter(before=place)
        graph.remove(target)
        rw.move(target)
        following = target.next
        insert_slice(slice, at_end=at_end)
        for op in ops_from(target, following):  # With those that use a reduction's results.
            graph.add(op)
        if not keeps_source:
            graph.remove(source)
            rw.erase(source)

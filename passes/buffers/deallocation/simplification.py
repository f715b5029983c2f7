"""Deciding before the run which of a `bufferization.dealloc`'s buffers are the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress

from pyopt.analysis.aliases import storage_of
from pyopt.dialects import arith, memref
from pyopt.dialects.bufferization import Dealloc
from pyopt.ir import Op, Value, constant_int
from pyopt.ir.attributes import FALSE
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    REWRITTEN,
    Canonicalizations,
    Declined,
    Outcome,
    Pattern,
    Rewriter,
    apply_patterns,
    pattern,
)

from ..origins import Origins, is_allocation


def _is_newer(a: Value, b: Value) -> bool:
    """Whether `a` is allocated within the block that has `b` as an argument."""
    return is_allocation(a) and not b.producer and b.block.ancestor_of(a.producer) is not None


class _Crowd:
    """Buffers, indexed so that one that can alias none of them is not compared with each."""

    def __init__(self, buffers: Sequence[Value], origins: Origins) -> None:
        self._origins = origins
        self._storages = list(map(storage_of, buffers))
        self._by_root: dict[Value, list[int]] = {}
        self._not_allocated, self._not_known = list[int](), list[int]()
        for i, origin in enumerate(map(origins.of, self._storages)):
            for root in origin.roots:
                self._by_root.setdefault(root, []).append(i)
            if not origin.is_allocated:
                self._not_allocated.append(i)
            if not origin.is_known:
                self._not_known.append(i)

    def _suspects(self, storage: Value) -> Iterator[int]:
        origin = self._origins.of(storage)
        for root in origin.roots:
            yield from self._by_root.get(root, ())
        if origin.is_allocated:
            yield from self._not_known
        else:
            yield from self._not_allocated if origin.is_known else range(len(self._storages))

    def may_alias(self, buffer: Value, but: int | None = None) -> bool:
        storage = storage_of(buffer)
        others = (self._storages[i] for i in self._suspects(storage) if i != but)
        return any(
            not _is_newer(storage, other) and not _is_newer(other, storage) for other in others
        )


class _Simplifier:
    def __init__(self) -> None:
        self.origins = Origins()

    def _keep(self, op: Dealloc, rw: Rewriter, kept: Sequence[int]) -> Outcome:
        memrefs, conditions = op.memrefs, op.conditions
        if len(kept) == len(memrefs):
            return Declined("no buffer is sure to be retained")
        return rw.update(
            op, memrefs=[memrefs[i] for i in kept], conditions=[conditions[i] for i in kept]
        )

    def drop_retained_buffers(self, op: Dealloc, rw: Rewriter) -> Outcome:
        """dealloc (m) if (c) retain (m) frees nothing, and only passes c on."""
        retained = op.retained
        if len(set(retained)) < len(retained):
            return Declined("a buffer is retained twice")
        kept = []
        for i, (buffer, condition) in enumerate(zip(op.memrefs, op.conditions)):
            same = [self.origins.are_same(buffer, other) for other in retained]
            if None in same or True not in same:
                kept.append(i)
                continue
            after = rw.at(after=op)
            for flag in compress(op.results, same):
                uses, either = flag.uses, after.value(arith.OrI(flag, condition))
                for use in uses:
                    rw.set_operand(*use, either)
        return self._keep(op, rw, kept)

    def drop_unrelated_retained(self, op: Dealloc, rw: Rewriter) -> Outcome:
        """A buffer that aliases none of those to free needs no retaining, and gains no owner."""
        crowd = _Crowd(op.memrefs, self.origins)
        matters = list(map(crowd.may_alias, op.retained))
        if all(matters):
            return Declined("each retained buffer may be one of those to free")
        unowned = [None if does else rw.constant(FALSE) for does in matters]
        new = rw.insert(Dealloc(op.memrefs, op.conditions, list(compress(op.retained, matters))))
        flags = iter(new.results)
        return rw.replace(op, [flag or next(flags) for flag in unowned])

    def split_off_distinct_buffers(self, op: Dealloc, rw: Rewriter) -> Outcome:
        """dealloc (a, b) -> dealloc (a), dealloc (b), if they cannot be the same"""
        pairs, retained = list(zip(op.memrefs, op.conditions)), op.retained
        if len(pairs) < 2:
            return Declined("there is at most one buffer to free")
        crowd = _Crowd(op.memrefs, self.origins)
        shared = [crowd.may_alias(buffer, but=i) for i, (buffer, _) in enumerate(pairs)]
        if all(shared):
            return Declined("each buffer may be one of the others")
        singles = [
            rw.insert(Dealloc([buffer], [condition], retained))
            for (buffer, condition), is_shared in zip(pairs, shared)
            if not is_shared
        ]
        rest = Dealloc(
            list(compress(op.memrefs, shared)), list(compress(op.conditions, shared)), retained
        )
        flags: Sequence[Value] = rw.insert(rest).results
        for single in singles:
            flags = [rw.value(arith.OrI(*pair)) for pair in zip(flags, single.results)]
        return rw.replace(op, flags)

    def pass_on_certain_ownership(self, op: Dealloc, rw: Rewriter) -> Outcome:
        """dealloc (m) if (true) retain (m) gives true, whatever else it frees."""
        retained, owners, kept = op.retained, {}, []
        for i, (buffer, condition) in enumerate(zip(op.memrefs, op.conditions)):
            flags = zip(op.results, retained) if constant_int(condition) else ()
            same = [flag for flag, other in flags if self.origins.are_same(buffer, other)]
            owners.update(dict.fromkeys(same, condition))
            if not same:
                kept.append(i)
        used = [flag for flag in owners if flag.is_used]
        for flag in used:
            rw.replace_uses(flag, owners[flag])
        if len(owners) == len(retained) and owners:
            return self._keep(op, rw, kept)
        return REWRITTEN if used else Declined("not every retained buffer is sure to be owned")


@register_pass("buffer-deallocation-simplification", title="BufferDeallocationSimplificationPass")
def buffer_deallocation_simplification(root: Op) -> bool:
    """Split and shorten `bufferization.dealloc` ops, where it is known which buffers alias.

    What remains is what the lowering has to compare addresses for.
    """
    simplifier = _Simplifier()
    rewrites = (
        simplifier.drop_retained_buffers,
        simplifier.drop_unrelated_retained,
        simplifier.split_off_distinct_buffers,
        simplifier.pass_on_certain_ownership,
    )
    patterns: list[Pattern | Canonicalizations] = [
        *map(pattern(Dealloc), rewrites),
        Canonicalizations([Dealloc, memref.ExtractStridedMetadata]),
    ]
    return apply_patterns(root, patterns, region_simplify="normal").changed

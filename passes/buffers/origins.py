"""Where a buffer may come from and go to, through views, choices and control flow."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyopt.analysis.aliases import storage_of
from pyopt.analysis.interfaces import Aliasing, Call, Function
from pyopt.dialects import arith, bufferization, memref
from pyopt.dialects.flow import RegionBranch
from pyopt.dialects.shaped.base import is_buffer
from pyopt.ir import Block, Op, Value
from pyopt.ir.interfaces import Branch


def has_effect(op: Op | None, kind: str, buffer: Value) -> bool:
    return op is not None and (kind, buffer) in (op.effects() or ())


def is_allocation(buffer: Value) -> bool:
    return has_effect(buffer.producer, "allocate", buffer)


def _is_parameter(buffer: Value) -> bool:
    block = buffer.owner
    owner = block.parent_op if isinstance(block, Block) and block.is_entry else None
    return owner is not None and Function.of(owner) is not None


def _steps_back(buffer: Value) -> tuple[list[Value], bool]:
    """The buffers that this one may be, and whether it may be none of them."""
    op = buffer.owner
    if isinstance(op, Block):
        if not op.is_entry:
            edges = [(branch, i) for branch, i in op.use_set if isinstance(branch, Branch)]
            passed = [branch.successor_operands(i)[buffer.index] for branch, i in edges]
            return passed, len(edges) < len(op.use_set)
        assert op.parent_op is not None
        op = op.parent_op
    if isinstance(op, RegionBranch) and (feeds := op.feeds().get(buffer)):
        return [source.operands[position] for source, position in feeds], False
    if (aliasing := Aliasing.of(op)) and (source := aliasing.viewed(buffer)):
        return [source], False
    if isinstance(op, arith.Select):
        return list(op.operands[1:]), False
    if isinstance(op, memref.DistinctObjects):
        return [op.operands[buffer.index]], False
    passes_on = buffer.producer and (isinstance(op, memref.Realloc) or Call.of(op))
    return list(filter(is_buffer, op.operands)) if passes_on else [], True


class Origin(NamedTuple):
    """The buffers at which the search for one ends."""

    roots: frozenset[Value]
    is_allocated: bool  # All are allocations.
    is_known: bool  # All are allocations, or arguments of the function.


class Origins:
    """Answers for as long as no buffer is replaced."""

    def __init__(self) -> None:
        self._origins: dict[Value, Origin] = {}

    def of(self, buffer: Value) -> Origin:
        if buffer not in self._origins:
            self._origins[buffer] = self._search(buffer)
        return self._origins[buffer]

    def _search(self, buffer: Value) -> Origin:
        found: list[Origin] = []
        seen, pending = {buffer}, [buffer]
        while pending:
            value = pending.pop()
            if value in self._origins:
                found.append(self._origins[value])
                continue
            sources, is_root = _steps_back(value)
            if is_root:
                is_new = is_allocation(value)
                found.append(Origin(frozenset([value]), is_new, is_new or _is_parameter(value)))
            pending += [source for source in sources if source not in seen]
            seen.update(sources)
        return Origin(
            frozenset().union(*[origin.roots for origin in found]),
            all(origin.is_allocated for origin in found),
            all(origin.is_known for origin in found),
        )

    def are_same(self, a: Value, b: Value) -> bool | None:
        """Whether both are views of one allocation; None if only a run can tell."""
        a, b = storage_of(a), storage_of(b)
        first, second = self.of(a), self.of(b)
        if a is b or (len(first.roots) == 1 and first.roots == second.roots):
            return True
        is_apart = (
            first.is_known and second.is_known and (first.is_allocated or second.is_allocated)
        )
        return False if is_apart and first.roots.isdisjoint(second.roots) else None


def aliases_of(buffer: Value) -> Iterator[Value]:
    """The buffer, and all that may be it or a view of it."""
    seen, pending = {buffer}, [buffer]
    while pending:
        value = pending.pop()
        yield value
        for alias in _steps_forward(value):
            if alias not in seen:
                seen.add(alias)
                pending.append(alias)


def ownership_problem(aliases: Iterable[Value]) -> str | None:
    """Why the allocation that has these aliases must stay as and where it is."""
    for alias in aliases:
        for user in alias.users:
            if has_effect(user, "free", alias) or isinstance(user, bufferization.Dealloc):
                return "it is freed already"
            if isinstance(user, memref.Store) and user.value is alias:
                return "it escapes into memory"
    return None


def _steps_forward(buffer: Value) -> Iterator[Value]:
    for user, position in buffer.use_set:
        parent = user.parent_op
        if isinstance(user, Branch):
            for i, block in enumerate(user.successors):
                if position in (passed := user.successor_positions(i)):
                    yield block.arguments[position - passed.start]
        elif isinstance(user, RegionBranch):
            yield from user.receivers(user, position)
        elif user.next is None and isinstance(parent, RegionBranch):
            yield from parent.receivers(user, position)
        else:
            yield from (r for r in user.results if is_buffer(r) and buffer in _steps_back(r)[0])

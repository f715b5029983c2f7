"""Sparse forward dataflow: a fact for each value, found together with the code that may run.

A subclass says what its facts are and what ops make of them. Facts follow values through
branches, regions and calls by themselves. They only ever grow more general, until nothing changes.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from ..dialects.flow import Edge, RegionBranch
from ..ir import Block, Op, Value
from ..ir.interfaces import Branch
from ..ir.symbols import SymbolTables, symbol_references
from .call_graph import body_of, is_hidden
from .interfaces import Call, Function

Fact = TypeVar("Fact")


class SparseAnalysis(Generic[Fact]):
    anything: Fact  # The fact that holds of every value.

    def __init__(self, root: Op) -> None:
        self.facts: dict[Value, Fact] = {}  # None yet for a value that is never computed.
        self.live: set[Block] = set()
        self._root = root
        self._tables = SymbolTables()
        self._pending: dict[Op, None] = {}
        self._watchers: dict[Value, dict[Op, None]] = {}
        self._callers: dict[Op, dict[Op, None]] = {}
        self._exits: dict[Op, dict[Op, None]] = {}
        self._open = self._functions_with_unknown_callers()
        self._enter_regions(root)
        while self._pending:
            self._visit(self._pending.popitem()[0])

    # What a subclass supplies.

    def join(self, a: Fact, b: Fact) -> Fact:
        """The most precise fact that both imply."""
        return a if a == b else self.anything

    def transfer(self, op: Op) -> Iterable[Fact | Value]:
        """For an op without regions whose operands have facts: for each result a fact, or a value
        that it equals."""
        raise NotImplementedError

    def integer(self, value: Value) -> int | None:
        """The number that its fact shows the value to be. That decides branches."""
        return None

    # Propagation.

    def _learn(self, value: Value, fact: Fact) -> None:
        if value in self.facts:
            fact = self.join(self.facts[value], fact)
            if fact == self.facts[value]:
                return
        self.facts[value] = fact
        self._pending.update(dict.fromkeys([*value.users, *self._watchers.get(value, ())]))

    def _copy(self, sources: Sequence[Value], targets: Sequence[Value]) -> None:
        for source, target in zip(sources, targets):
            if source in self.facts:
                self._learn(target, self.facts[source])

    def _give_up(self, values: Iterable[Value]) -> None:
        for value in values:
            self._learn(value, self.anything)

    def _enter(self, block: Block) -> None:
        if block not in self.live:
            self.live.add(block)
            self._pending.update(dict.fromkeys(reversed(block)))

    def _enter_regions(self, op: Op) -> None:
        for region in op.regions:
            if region.blocks:
                self._give_up(region.entry.arguments)
                self._enter(region.entry)

    def _visit(self, op: Op) -> None:
        parent = op.parent_op
        if op.parent not in self.live or parent is None:
            return
        if isinstance(op, RegionBranch):
            self._follow_edges(op, op)
        elif Function.of(op):
            if op in self._open:
                self._enter_regions(op)
        elif op.regions:
            self._enter_regions(op)
            self._give_up(op.results)
        elif call := Call.of(op):
            self._call(call)
        elif op.results and all(operand in self.facts for operand in op.operands):
            self._evaluate(op)
        if op.successors:
            self._jump(op)
        elif op.next is None and isinstance(parent, RegionBranch):
            self._follow_edges(parent, op)
        elif op.next is None and Function.of(parent):
            self._exits.setdefault(parent, {})[op] = None
            for caller in self._callers.get(parent, ()):
                self._return(op, caller)

    def _evaluate(self, op: Op) -> None:
        for result, outcome in zip(op.results, self.transfer(op)):
            if isinstance(outcome, Value):
                self._watchers.setdefault(outcome, {})[op] = None
                self._copy([outcome], [result])
            else:
                self._learn(result, outcome)

    def _jump(self, op: Op) -> None:
        if not all(operand in self.facts for operand in op.operands):
            return
        for position, block in enumerate(op.successors):
            if not isinstance(op, Branch):
                self._give_up(block.arguments)
            elif op.may_jump(position, self.integer):
                self._copy(op.successor_operands(position), block.arguments)
            else:
                continue
            self._enter(block)

    def _follow_edges(self, op: RegionBranch, source: Op) -> None:
        if not all(operand in self.facts for operand in source.operands):
            return
        edges: Sequence[Edge] = op.edges()
        for edge in edges:
            if edge.source is source and op.may_take(edge, self.integer):
                self._copy(edge.values, edge.inputs)
                reached = edge.target.entry.arguments if edge.target else op.results
                self._give_up(value for value in reached if value not in edge.inputs)
                if edge.target:
                    self._enter(edge.target.entry)

    # Calls.

    def _call(self, call: Call) -> None:
        callee = self._tables.lookup(call.op, call.callee)
        body = body_of(callee) if callee and self._root.contains(callee) else None
        if callee is None or body is None:
            self._give_up(call.op.results)
            return
        self._callers.setdefault(callee, {})[call.op] = None
        self._copy(call.arguments, body.entry.arguments)
        self._enter(body.entry)
        for exit in self._exits.get(callee, ()):
            self._return(exit, call.op)

    def _return(self, exit: Op, caller: Op) -> None:
        function = Function.of(exit.parent_op or exit)
        if function and isinstance(exit, function.exit):
            self._copy(exit.operands, caller.results)
        else:
            self._give_up(caller.results)

    def _functions_with_unknown_callers(self) -> set[Op]:
        found: set[Op] = set()
        for op in self._root.walk():
            if Function.of(op) and not is_hidden(op, self._root):
                found.add(op)
            references = symbol_references(op)
            if len(references) > 1 or (references and not Call.of(op)):
                found.update(filter(None, [self._tables.lookup(op, each) for each in references]))
        return found

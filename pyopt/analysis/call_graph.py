"""Which functions call which, and how often each is referred to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from ..ir import Op, Region
from ..ir.symbols import SymbolTables, symbol_name_of, symbol_references, visibility_of
from .interfaces import Call, Function


def calls_in(ops: Iterable[Op]) -> list[Call]:
    return [call for op in ops if (call := Call.of(op))]


def body_of(op: Op) -> Region | None:
    """If the op is a function that is defined here."""
    function = Function.of(op)
    return function.body if function and function.body.blocks else None


def is_hidden(function: Op, root: Op) -> bool:
    """Whether nothing outside the root can refer to the function."""
    visibility = visibility_of(function)
    if visibility != "nested":
        return visibility == "private"
    return root.parent is None or symbol_name_of(root) is None or visibility_of(root) == "private"


class CallGraph:
    """The functions with bodies inside an op. The edges are those at the time it is made."""

    def __init__(self, root: Op) -> None:
        self._tables = SymbolTables()
        self._root = root
        functions = [f for f in root.walk() if body_of(f)]
        self.callees: dict[Op, dict[Op, None]] = {
            caller: {f: None for call in calls_in(caller.walk()) if (f := self.callee(call))}
            for caller in functions
        }
        self._uses: Counter[Op] = Counter()
        self._uses_by: dict[Op, Counter[Op]] = {function: Counter() for function in functions}
        self._count_outer_uses(root)
        for function in functions:
            self.recount(function)

    def callee(self, call: Call) -> Op | None:
        """The function that is called, if it has a body."""
        found = self._tables.lookup(call.op, call.callee)
        return found if found and body_of(found) else None

    def is_unused(self, function: Op) -> bool:
        """Whether nothing, in this file or outside it, can refer to the function."""
        return self._uses[function] == 0 and is_hidden(function, self._root)

    def is_used_once(self, function: Op) -> bool:
        return self._uses[function] == 1 and is_hidden(function, self._root)

    def count(self, function: Op, ops: Iterable[Op], change: int) -> None:
        """Records that a function has gained (1) or lost (-1) these ops."""
        for symbol in self._symbols_used(ops, function):
            self._uses[symbol] += change
            self._uses_by[function][symbol] += change

    def recount(self, function: Op) -> None:
        self._uses.subtract(self._uses_by[function])
        self._uses_by[function].clear()
        self.count(function, function.walk(), 1)

    def components(self) -> Iterator[list[Op]]:
        """The groups of functions that call each other, callees first (Tarjan's algorithm)."""
        lowest: dict[Op, int] = {}  # The earliest place on `stack` that each one reaches.
        stack: list[Op] = []
        path: list[tuple[int, Iterator[Op]]] = [(-1, iter(self.callees))]
        finished = len(self.callees)
        while path:
            place, callees = path[-1]
            callee = next((f for f in callees if f not in lowest), None)
            if callee is not None:
                lowest[callee] = len(stack)
                path.append((len(stack), iter(self.callees[callee])))
                stack.append(callee)
                continue
            path.pop()
            if not path:
                return
            function = stack[place]
            lowest[function] = min([place, *[lowest[f] for f in self.callees[function]]])
            if lowest[function] == place:
                group = stack[place:][::-1]
                del stack[place:]
                lowest.update(dict.fromkeys(group, finished))
                yield group

    def _symbols_used(self, ops: Iterable[Op], scope: Op) -> Iterator[Op]:
        for op in ops:
            for reference in symbol_references(op):
                if symbol := self._tables.lookup(scope, reference):
                    yield symbol

    def _count_outer_uses(self, parent: Op) -> None:
        """Those by ops that are not in any function."""
        for op in parent.children():
            if op not in self.callees:
                self._uses.update(self._symbols_used([op], parent))
                self._count_outer_uses(op)

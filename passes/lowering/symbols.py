"""Declaring what lowered code refers to: library functions, and strings."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.ir import Op
from pyopt.ir.symbols import SymbolTables, nearest_symbol_table
from pyopt.rewrite import Rewriter


class Declarations:
    """Finds symbols, and adds the missing ones at the start of their table. One serves one pass."""

    def __init__(self) -> None:
        self._tables = SymbolTables()
        self._numbers: dict[str, int] = {}

    def find(self, user: Op, name: str) -> Op | None:
        return self._tables.lookup(user, name)

    def ensure(self, rw: Rewriter, user: Op, name: str, make: Callable[[], Op]) -> Op:
        table = nearest_symbol_table(user)
        assert table is not None, "a pass runs inside a module"
        symbols = self._tables.symbols_of(table)
        if name not in symbols:
            start = table.regions[0].entry
            symbols[name] = rw.at(start=start, location=table.location).insert(make())
        return symbols[name]

    def unused_name(self, user: Op, stem: str) -> str:
        """`stem`, or `stem_0`, `stem_1` and so on."""
        name, number = stem, self._numbers.get(stem, 0)
        while self.find(user, name):
            name, number = f"{stem}_{number}", number + 1
        self._numbers[stem] = number
        return name

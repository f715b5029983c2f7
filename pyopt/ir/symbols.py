"""Symbols: ops that others refer to by name, within the nearest symbol table."""

from __future__ import annotations

from .attributes import StringAttr, SymbolRefAttr
from .core import Op
from .interned import Attribute
from .traits import SYMBOL_TABLE


def _string(op: Op, key: str) -> str | None:
    value = op.properties.get(key) or op.attributes.get(key)
    return value.value if isinstance(value, StringAttr) else None


def symbol_name_of(op: Op) -> str | None:
    return _string(op, "sym_name")


def visibility_of(op: Op) -> str:
    visibility = _string(op, "sym_visibility")
    return "public" if visibility is None else visibility


def nearest_symbol_table(op: Op) -> Op | None:
    """The op itself if it is a symbol table, or else the closest one around it."""
    return next((o for o in (op, *op.ancestors()) if o.traits & SYMBOL_TABLE), None)


class SymbolTables:
    """Looks symbols up, indexing each table once. Stale once a symbol is added or renamed."""

    def __init__(self) -> None:
        self._tables: dict[Op, dict[str, Op]] = {}

    def symbols_of(self, table: Op) -> dict[str, Op]:
        if table not in self._tables:
            ops = [op for block in table.regions[0].blocks for op in block]
            named = [(symbol_name_of(op), op) for op in ops]
            self._tables[table] = {name: op for name, op in named if name is not None}
        return self._tables[table]

    def lookup(self, user: Op, reference: Attribute | str) -> Op | None:
        """What a reference means at `user`."""
        if isinstance(reference, str):
            reference = SymbolRefAttr(reference)
        if not isinstance(reference, SymbolRefAttr):
            return None
        path = self.path_to(user, reference)
        return path[-1] if len(path) > len(reference.nested) else None

    def path_to(self, user: Op, reference: SymbolRefAttr) -> list[Op]:
        """The symbol for each name in the reference, as far as they exist."""
        path = []
        found = nearest_symbol_table(user)
        for name in (reference.root, *reference.nested):
            if found is None or not found.traits & SYMBOL_TABLE:
                break
            if found := self.symbols_of(found).get(name):
                path.append(found)
        return path


def symbol_references(op: Op) -> list[SymbolRefAttr]:
    """Those in the op's own properties and attributes, at any depth."""
    references = []
    pending: list[object] = [*op.properties.values(), *op.attributes.values()]
    while pending:
        item = pending.pop()
        if isinstance(item, SymbolRefAttr):
            references.append(item)
        elif isinstance(item, Attribute):
            pending += [getattr(item, field) for field in item._fields]
        elif isinstance(item, tuple):
            pending += item
    return references

"""Compiles every built-in grammar and format into the cache, from where a wheel takes them."""

from __future__ import annotations

from ..ir.core import BY_FORMAT
from ..ir.opaque import DIALECT_SYMBOLS
from ..ir.registry import BUILT_IN_DIALECTS, OPS, load_dialect
from .driver import Table
from .formats import ops, symbols
from .formats.elements import DIRECTIVES, table_of
from .tables import grammar_names


def all_tables() -> list[Table]:
    for dialect in BUILT_IN_DIALECTS:
        load_dialect(dialect)
    parametric = [cls for cls in DIALECT_SYMBOLS.values() if issubclass(cls, symbols.Parametric)]
    return [
        *map(Table, grammar_names()),
        *[ops.format_of(cls).table for cls in OPS.values() if cls.syntax is BY_FORMAT],
        *[symbols.format_of(cls).table for cls in parametric if cls.format],
        *[table_of(directive.rule) for directive in DIRECTIVES.values() if directive.rule],
    ]


if __name__ == "__main__":
    all_tables()

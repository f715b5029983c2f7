"""A grammar's parse table: compiled once, then read from a cache keyed by the grammar's text."""

from __future__ import annotations

import marshal
import os
from binascii import crc32
from contextlib import suppress
from importlib import import_module

from .. import __version__

# An action shifts to the state of that number if positive, and reduces by that rule if negative.
# States and rules count from 1, so 0 is no action.
RawState = tuple[
    dict[str | int, int],  # Actions by a token's text or kind.
    dict[str, int],  # Actions by phrase, such as TYPE.
    int,  # The action where neither has one.
    dict[int, int],  # The state to go to after each rule.
    tuple[tuple[str, str], ...],  # What a syntax error here says was expected.
]
RawRule = tuple[int, int, str, str, tuple[int, ...]]  # Origin, length, name, alias, children.
RawTable = tuple[dict[str, tuple[int, int]], list[RawState], list[RawRule]]

_FORMAT = 3
GRAMMAR_FILES: dict[str, str] = {}  # Plug-ins' grammars, by dialect.


def grammar_text(name: str) -> str:
    path = GRAMMAR_FILES.get(name)
    if path is None:
        path = os.path.join(import_module("pyopt.grammar").__path__[0], f"{name}.lark")
    with open(path, encoding="utf-8-sig") as file:
        return file.read()


def load_table(name: str) -> RawTable:
    own, common = grammar_text(name), grammar_text("common")
    digest = crc32(f"{__version__} {_FORMAT} {own} {common}".encode())
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    path = os.path.join(home, "pyopt", f"{name}-{len(own)}-{digest:08x}.table")
    table: RawTable
    try:
        with open(path, "rb") as file:
            table = marshal.loads(file.read())
    except (OSError, EOFError, ValueError):
        from .compile import compile_grammar  # Only a cold run pays for importing Lark.

        table = compile_grammar(own, common)
        with suppress(OSError):  # Without a writable cache, every run is a cold one.
            _store(table, path)
    return table


def _store(table: RawTable, path: str) -> None:
    """Writes whole or not at all, since other processes may be reading."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}"
    with open(draft, "wb") as file:
        marshal.dump(table, file)
    os.replace(draft, path)

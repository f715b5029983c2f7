"""A grammar's parse table: compiled once, into the wheel or a cache, and keyed by its text."""

from __future__ import annotations

import marshal
import os
from _imp import source_hash  # As in `importlib.util`, which is slow to import.
from contextlib import suppress
from functools import cache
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
Starts = dict[str, tuple[int, int]]  # For each entry, its first state and its origin.
RawTable = tuple[Starts, list[bytes], list[RawRule]]  # A run unmarshals only the states it meets.

_FORMAT = 5
_CHECKSUM_SIZE = 8
_MARSHAL_VERSION = 4  # Every supported Python reads it.
GRAMMAR_FILES: dict[str, str] = {}  # Plug-ins' grammars, by dialect.


def grammar_text(name: str) -> str:
    with open(GRAMMAR_FILES.get(name) or os.path.join(_folder(), f"{name}.lark"), "rb") as file:
        return file.read().decode().removeprefix("\ufeff")


def load_table(name: str, text: str | None = None) -> RawTable:
    """That of a grammar's file, or of the `text` that was generated under that name."""
    own, common = grammar_text(name) if text is None else text, _common()
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    file_name = _file_name(name, own, common)
    cached = os.path.join(home, "pyopt", file_name)
    for path in (os.path.join(_folder(), file_name), cached):
        with suppress(OSError), open(path, "rb") as file:
            checksum, data = file.read(_CHECKSUM_SIZE), file.read()
            if checksum == source_hash(_FORMAT, data):
                table: RawTable = marshal.loads(data)
                return table
    table = _compile(own, common)
    with suppress(OSError):  # Without a writable cache, every run is a cold one.
        _store(table, cached)
    return table


def grammar_names() -> list[str]:
    files = map(os.path.splitext, os.listdir(_folder()))
    return sorted(name for name, kind in files if kind == ".lark" and name != "common")


@cache
def _common() -> str:
    return grammar_text("common")


def _folder() -> str:
    folder: str = import_module("pyopt.grammar").__path__[0]
    return folder


def _file_name(name: str, own: str, common: str) -> str:
    digest = source_hash(_FORMAT, f"{__version__} {own} {common}".encode())
    return f"{name}-{digest.hex()}.table"


def _compile(own: str, common: str) -> RawTable:
    from .compile import compile_grammar  # Only a cold run pays for importing Lark.

    starts, states, rules = compile_grammar(own, common)
    return starts, [marshal.dumps(state, _MARSHAL_VERSION) for state in states], rules


def _store(table: RawTable, path: str) -> None:
    """Writes whole or not at all, since other processes may be reading."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    draft = f"{path}.{os.getpid()}"
    with open(draft, "wb") as file:
        data = marshal.dumps(table, _MARSHAL_VERSION)
        file.write(source_hash(_FORMAT, data) + data)
    os.replace(draft, path)

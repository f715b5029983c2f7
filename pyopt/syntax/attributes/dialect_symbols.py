"""Reads `#name` and `!name`: aliases, and the attributes and types of dialects."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...ir.attributes import OpaqueAttr, quote
from ...ir.diagnostics import Diagnostic
from ...ir.interned import Spelled, Type
from ...ir.locations import Source
from ...ir.opaque import DIALECT_SYMBOLS
from ...ir.registry import FOREIGN_DIALECTS, PARTIAL_DIALECTS, load_dialect
from ...ir.types import NONE, OpaqueType
from ..driver import phrase
from ..tokens import BANG_ID, END, HASH_ID, STRING
from .types import read_type

if TYPE_CHECKING:
    from ..reader import Reader

_CLOSERS = {"<": ">", "[": "]", "(": ")", "{": "}"}


@phrase("DIALECT_TYPE", {BANG_ID})
@phrase("DIALECT_ATTRIBUTE", {HASH_ID})
def read_dialect_symbol(r: Reader) -> Spelled:
    _, word, offset = r.peek()
    r.position = offset + len(word)
    has_body = r.text.startswith("<", r.position)
    if "." not in word and not has_body:
        if word not in r.aliases:
            raise r.missing(f"undefined symbol alias id '{word[1:]}'")
        r.note_alias_use(word, offset)
        return r.aliases[word]
    sigil, (dialect, dot, _) = word[0], word[1:].partition(".")
    defined = r.state.defined_dialects
    if dialect not in defined:
        defined[dialect] = load_dialect(dialect)
    if parametric := _read_parametric(r, word):
        return parametric
    if has_body:
        _skip_brackets(r)
    start = offset + len(dialect) + 2
    body = r.text[start : r.position if dot else r.position - 1]
    type = read_type(r) if sigil == "#" and r.accept(":") else None
    if defined[dialect] and (dialect not in PARTIAL_DIALECTS or word in DIALECT_SYMBOLS):
        return _registered(r, sigil, dialect, body, type, start)
    _check_dialect(r, sigil, dialect, body, type, start if dot else offset)
    if dialect in FOREIGN_DIALECTS:
        body = _without_aliases(r, body)
    return OpaqueAttr(dialect, body, type) if sigil == "#" else OpaqueType(dialect, body)


def _read_parametric(r: Reader, word: str) -> Spelled | None:
    """`dialect.name<...>` or `dialect<name ...>`, if that name's class reads its own parameters."""
    start, is_bracketed = r.position, "." not in word
    if is_bracketed and r.accept("<"):
        _, name, offset = r.peek()
        word, r.position = f"{word}.{name}", offset + len(name)
    read = getattr(DIALECT_SYMBOLS.get(word), "read_parameters", None)
    if read is None:
        r.position = start
        return None
    custom_op, r.custom_op = r.custom_op, ""
    symbol: Spelled = read(r)
    r.custom_op = custom_op
    if is_bracketed and not r.accept(">"):
        raise r.missing("expected '>'")
    return symbol


def _skip_brackets(r: Reader) -> None:
    """Moves past the `<` that is next, and all up to the `>` that balances it."""
    search = re.compile(r'->|[][<>(){}"\0]|\Z').search
    opened: list[str] = []
    blamed = r.position
    while True:
        found = search(r.text, r.position)
        assert found is not None
        mark, r.position = found[0], found.start()
        if mark == '"':
            kind, mark, blamed = r.peek()
            if kind != STRING:
                raise r.error("expected '\"' in string literal")
        elif mark in _CLOSERS:
            opened.append(mark)
        elif mark != "->":
            if mark != _CLOSERS[opened[-1]]:
                raise r.error(f"unbalanced '{opened[-1]}' character in pretty dialect name", blamed)
            opened.pop()
        r.position += len(mark)
        if not opened:
            return


def _check_dialect(
    r: Reader, sigil: str, dialect: str, body: str, type: Type | None, offset: int
) -> None:
    if not re.fullmatch(r"[A-Za-z_][\w$]*", dialect):
        raise r.error(f"invalid dialect namespace '{quote(dialect)}'", offset)
    if r.allow_unregistered or dialect in FOREIGN_DIALECTS:
        return
    if sigil == "#":
        what = f"#{quote(dialect)}<\"{body}\"> : '{type or NONE}' attribute"
    else:
        what = f'`!{quote(dialect)}<"{body}">` type'
    raise r.error(
        f"{what} created with unregistered dialect. If this is intended, please call "
        "allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with "
        "the MLIR opt tool used",
        offset,
    )


def _without_aliases(r: Reader, body: str) -> str:
    """The definitions of aliases are not printed again, so an opaque body must not need them."""
    return re.sub(
        r'"(?:[^"\\]|\\.)*"|[#!][\w$.-]++(?!<)',
        lambda name: str(r.aliases.get(name[0], name[0])),
        body,
    )


def _registered(
    r: Reader, sigil: str, dialect: str, body: str, type: Type | None, offset: int
) -> Spelled:
    """Both `dialect.name<parameters>` and `dialect<name parameters>`."""
    name, parameters = re.split(r"(?![\w$.])", body.strip(), maxsplit=1)
    cls = DIALECT_SYMBOLS.get(f"{sigil}{dialect}.{name}")
    if cls is None:
        raise r.error(_why_unknown(sigil, dialect, name), offset)
    parameters = parameters.strip()
    if parameters.startswith("<") and parameters.endswith(">"):
        parameters = parameters[1:-1]
    try:
        return cls.parse(parameters, type, lambda entry, text: _read_part(r, entry, text))
    except ValueError as problem:
        raise r.error(str(problem), offset + len(name) + bool(parameters)) from None


def _why_unknown(sigil: str, dialect: str, name: str) -> str:
    kind = "attribute" if sigil == "#" else "type"
    if not any(known.startswith(f"{sigil}{dialect}.") for known in DIALECT_SYMBOLS):
        return f"dialect '{dialect}' provides no {kind} parsing hook"
    if sigil == "!":
        return f"unknown type mnemonic: {name}"
    return f"unknown attribute `{name}` in dialect `{dialect}`"


def _read_part(r: Reader, entry: str, text: str) -> Spelled:
    part = r.reader_of(Source(r.source.name, text))
    try:
        value: Spelled = part.read_phrase(entry.upper())
    except Diagnostic as error:
        raise ValueError(error.message) from None
    if part.peek()[0] != END:
        raise ValueError("expected '>'")
    return value

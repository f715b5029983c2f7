"""How each kind of value is written in a format: numbers, strings, cases, types and attributes."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any

from ...ir import types
from ...ir.attributes import EnumAttr, FlagsAttr, keyword_or_quoted, quote, symbol_name
from ...ir.interned import Attribute, Show, Spelled, Type
from ...ir.opaque import DialectAttr, DialectSymbol
from ..driver import find_phrase
from ..tokens import BANG_ID, HASH_ID, STRING, WORD, Token, unquote
from .grammar import Grammar

if TYPE_CHECKING:
    from ..reader import Reader

# What mlir-opt's errors call the types that a format may insist on.
_TYPE_NAMES: dict[object, str] = {
    types.IntegerType: "integer",
    types.IndexType: "index",
    types.ComplexType: "complex",
    types.FunctionType: "function",
    types.TupleType: "tuple",
    types.TensorType: "tensor",
    types.MemRefType: "memref",
    types.VectorType: "vector",
}


class Spelling:
    def rule(self, g: Grammar, leads: bool) -> str:
        raise NotImplementedError

    def text(self, value: Any, show: Show) -> str:
        raise NotImplementedError


class Plain(Spelling):
    """Read by a rule of grammar/common.lark."""

    def __init__(self, symbol: str, write: Callable[[Any], str]) -> None:
        self._symbol, self._write = symbol, write

    def rule(self, g: Grammar, leads: bool) -> str:
        return self._symbol

    def text(self, value: Any, show: Show) -> str:
        return self._write(value)


PLAIN = {
    "integer": Plain("integer", str),
    "integers": Plain("integers", lambda values: f"[{', '.join(map(str, values))}]"),
    "boolean": Plain("boolean", lambda value: "true" if value else "false"),
    "string": Plain("string", quote),
    "symbol": Plain("symbol", symbol_name),
}


class Text(Spelling):
    """An op's string attribute, which takes no `: type`."""

    def rule(self, g: Grammar, leads: bool) -> str:
        return "string" if leads else g.phrase(None, self.read)

    def read(self, r: Reader) -> str:
        kind, word, offset = r.peek()
        if kind != STRING:
            r.read_phrase("ATTRIBUTE")
            raise r.invalid_kind("attribute", offset)
        r.position = offset + len(word)
        return unquote(word)

    def text(self, value: str, show: Show) -> str:
        return quote(value)


class Checked(Spelling):
    """A TYPE or an ATTRIBUTE that is an instance of `classes`, and passes `test`."""

    def __init__(
        self, what: str, classes: Any, test: Callable[[Any], object] | None = None
    ) -> None:
        self._what, self._classes, self._test = what, classes, test
        self._starts, self._read = find_phrase(what.upper())

    def rule(self, g: Grammar, leads: bool) -> str:
        if self._classes in (Type, Attribute):
            return self._what.upper()
        return g.phrase(self._starts, self.read)

    def read(self, r: Reader) -> Any:
        start = r.position
        value = self._read(r)
        if isinstance(value, self._classes) and (self._test is None or self._test(value)):
            return value
        r.position, name = start, _TYPE_NAMES.get(self._classes)
        detail = f": expected builtin.{name}, but found '{value}'" if name else ""
        raise r.invalid_kind(self._what, r.peek()[2], detail)

    def text(self, value: Spelled, show: Show) -> str:
        return show(value)


class Case(Spelling):
    """One of some words, bare or quoted. `name` is what errors call the attribute."""

    def __init__(
        self, name: str, cases: Collection[str], write: Callable[[str], str] = keyword_or_quoted
    ) -> None:
        self._name, self._cases, self._write = name, cases, write

    def rule(self, g: Grammar, leads: bool) -> str:
        return g.phrase({*self._cases, STRING} if leads else None, self.read)

    def read(self, r: Reader) -> str:
        _, word, offset = r.peek()
        case = read_case(r, (word, offset), self._name, self._cases)
        r.position = offset + len(word)
        return case

    def text(self, value: str | EnumAttr, show: Show) -> str:
        return self._write(value if isinstance(value, str) else value.value)


class Stripped(Checked):
    """A dialect's type or attribute from its `<` on, though it is read in full too."""

    def __init__(self, cls: type[DialectSymbol]) -> None:
        super().__init__("type" if issubclass(cls, Type) else "attribute", cls)

    def rule(self, g: Grammar, leads: bool) -> str:
        return g.phrase({"<", HASH_ID, BANG_ID} if leads else None, self.read)

    def read(self, r: Reader) -> Any:
        if r.peek()[0] in (HASH_ID, BANG_ID):
            return super().read(r)
        if issubclass(self._classes, EnumAttr | FlagsAttr):
            return _read_cases(r, self._classes)
        return self._classes.read_parameters(r)

    def text(self, value: Any, show: Show) -> str:
        if isinstance(value, EnumAttr | FlagsAttr):
            return f"<{value.bare}>"
        if isinstance(value, DialectAttr) and value.alias_prefix:
            return show(value).removeprefix(f"#{value.mnemonic}")  # An alias stays whole.
        text: str = value.parameters_text(show)
        return text


def _read_cases(r: Reader, cls: type[EnumAttr | FlagsAttr]) -> Attribute:
    """`<a>`, or for flags `<a, b>`."""
    if not r.accept("<"):
        raise r.missing("expected '<'")
    names: list[str] = []
    while not names or (issubclass(cls, FlagsAttr) and r.accept(cls.separator.strip())):
        kind, word, offset = r.peek()
        if kind not in (WORD, STRING):
            raise r.op_error("expected valid keyword or string")
        r.position = offset + len(word)
        names.append(keyword_of((word, offset)))
        try:
            attribute = cls(*names)
        except ValueError as unknown:
            raise r.op_error(str(unknown), offset) from None
    if not r.accept(">"):
        raise r.missing("expected '>'")
    return attribute


def spelling_of(cls: Any) -> Spelling:
    """That of a class of types or of attributes, or of a tuple of such classes."""
    one = cls[0] if isinstance(cls, tuple) else cls
    is_enum = issubclass(one, EnumAttr | FlagsAttr)
    if one is cls and issubclass(cls, Attribute) and (is_enum or hasattr(cls, "read_parameters")):
        return Stripped(one)
    return Checked("type" if issubclass(one, Type) else "attribute", cls)


def respelled(style: str, name: str, cls: Any, cases: Collection[str]) -> Spelling | None:
    """What `qualified($x)`, `keyword($x)` or `quoted($x)` asks for, if that suits the field."""
    if style == "qualified":
        return Checked("attribute", cls)
    cases = cases or (cls.cases if isinstance(cls, type) and issubclass(cls, EnumAttr) else ())
    return Case(name, cases, quote if style == "quoted" else keyword_or_quoted) if cases else None


def keyword_of(token: Token) -> str:
    """The case of an enumeration, which may be written bare or quoted."""
    return unquote(token[0]) if token[0].startswith('"') and len(token[0]) > 1 else token[0]


def expected_case(name: str, cases: Iterable[str]) -> str:
    return (
        "expected string or keyword containing one of the following enum values "
        f"for attribute '{name}' [{', '.join(cases)}]"
    )


def read_case(r: Reader, token: Token, name: str, cases: Collection[str]) -> str:
    """The case that a token names, for the attribute called `name`."""
    (text, offset), case = token, keyword_of(token)
    if case in cases:
        return case
    if case != text:
        raise r.op_error(f"invalid {name} attribute specification: {text}", offset)
    raise r.op_error(expected_case(name, cases), offset)

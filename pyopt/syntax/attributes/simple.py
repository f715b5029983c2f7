"""Reads attributes: the entry points, and all that are not constants of many elements."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ...ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from ...ir.core import Attributes
from ...ir.interned import Attribute, Type
from ...ir.types import DYNAMIC, F64, I64, FloatType, IndexType, IntegerType
from ..common import symbol
from ..driver import phrase, rule
from ..expectations import expect
from ..tokens import BANG_ID, FLOAT, HASH_ID, INTEGER, STRING, SYMBOL, Token, unquote
from .elements import dense, single_element
from .numbers import LiteralError, float_bits, integer_value, magnitude
from .state import read_once
from .types import TypeStarts, read_type

if TYPE_CHECKING:
    from ..reader import Reader

action = rule("attributes")

# A number or a splat, up to its type, is lexed in one step.
_match_constant = re.compile(
    r" ?(dense<)?(-?([0-9]++(?:\.[0-9]*+(?:[eE][-+]?[0-9]++)?)?))(?(1)>) : (?=\w)"
).match
_guess_dictionary = re.compile(r" ?\{[^{}\n]{0,2000}+\}").match
_KEYWORDS = "unit true false loc strided distinct array dense sparse dense_resource"
_STARTS = TypeStarts(
    *_KEYWORDS.split(), "affine_map", "affine_set", *"([{-", INTEGER, FLOAT, STRING, SYMBOL, HASH_ID
)


@phrase("ATTRIBUTE", _STARTS)
def read_attribute(r: Reader) -> Attribute:
    if constant := _match_constant(r.text, r.position):
        r.position, number = constant.end(), (constant[2], constant.start(3))
        if constant[1]:
            return dense(r, ("dense", constant.start(1)), single_element(r, number), read_type(r))
        return number_attribute(r, number, read_type(r))
    kind, word, _ = r.peek()
    if kind != BANG_ID and kind not in _STARTS and word not in _STARTS:
        return r.read_unknown_attribute()
    attribute: Attribute = r.run_nested("attributes", "attribute", "attributes")
    return attribute


@phrase("ATTRS", {"{"})
def read_dictionary(r: Reader) -> Attributes:
    guess = _guess_dictionary(r.text, r.position)
    return read_once(r, guess, r.state.dictionaries, _parse_dictionary)


def _parse_dictionary(r: Reader) -> Attributes:
    entries: Attributes = r.run("attributes", "dictionary")
    return entries


@phrase("AFFINE", {"affine_map", "affine_set"})
def read_affine(r: Reader) -> object:
    """Stands between, so that a file without affine maps does not load their grammar."""
    return r.read_phrase("AFFINE_MAP" if r.peek()[1] == "affine_map" else "AFFINE_SET")


@phrase("SYMBOL_PATH", {SYMBOL})
def read_symbol_path(r: Reader) -> Attribute:
    """`@a::@b`. The lexer splits `::`, and one colon alone is not part of the path."""
    names = []
    while True:
        kind, word, offset = r.peek()
        if kind != SYMBOL:
            raise r.error("expected nested symbol reference identifier")
        names.append(symbol(r, (word, offset)))
        end = r.position = offset + len(word)
        if not (r.accept(":") and r.accept(":")):
            r.position = end
            return SymbolRefAttr(names[0], names[1:])


@action
def unit(r: Reader) -> Attribute:
    return UNIT


@action
def boolean_attribute(r: Reader, token: Token) -> Attribute:
    return TRUE if token[0] == "true" else FALSE


@action
@rule("attributes", "negative_element")
def negative_number(r: Reader, token: Token) -> Token:
    return "-" + token[0], token[1]


@action
def number_attribute(r: Reader, token: Token, type: Type | None) -> Attribute:
    text, offset = token
    type = type or (F64 if "." in text else I64)
    if isinstance(type, FloatType):
        try:
            return FloatAttr.from_bits(float_bits(text, type), type)
        except LiteralError as problem:
            raise problem.at(r.location(offset)) from None
    if "." in text:
        raise r.error("floating point value not valid for specified type")
    if not isinstance(type, IntegerType | IndexType):
        raise r.error("integer literal not valid for specified type", offset)
    if text[0] == "-" and type.signedness == "u":
        raise r.error("negative integer literal not valid for unsigned integer type", offset)
    value = integer_value(text, type)
    if value is None:
        raise r.error("integer constant out of range for attribute", offset)
    return IntegerAttr(value, type)


@action
def string_attribute(r: Reader, text: str, type: Type | None) -> Attribute:
    return StringAttr(text, type)


@action
def array(r: Reader, elements: list[Attribute]) -> Attribute:
    return ArrayAttr(elements)


@action
def dictionary_attribute(r: Reader, entries: Attributes) -> Attribute:
    return DictionaryAttr(entries)


@action
def type_attribute(r: Reader, type: Type) -> Attribute:
    return TypeAttr(type)


@action
def entry_name(r: Reader, token: Token) -> Token:
    text, offset = token
    if text == '""':
        raise r.error("expected valid attribute name", offset)
    return (unquote(text), offset) if text[0] == '"' else token


@action
def first_entry(r: Reader, name: Token, value: Attribute | None) -> dict[str, Attribute]:
    return {name[0]: UNIT if value is None else value}


@action
def next_entry_name(
    r: Reader, entries: dict[str, Attribute], name: Token
) -> tuple[dict[str, Attribute], str]:
    if name[0] in entries:
        raise r.error(f"duplicate key '{name[0]}' in dictionary attribute", name[1])
    return entries, name[0]


@action
def next_entry(
    r: Reader, pending: tuple[dict[str, Attribute], str], value: Attribute | None
) -> dict[str, Attribute]:
    entries, name = pending
    entries[name] = UNIT if value is None else value
    return entries


@action
def strided(r: Reader, strides: list[int], offset: int) -> Attribute:
    return StridedLayoutAttr(strides, offset)


@action
def no_offset(r: Reader) -> int:
    return 0


_BAD_STRIDE = "expected a 64-bit signed integer or '?'"


@action
def stride(r: Reader, token: Token) -> int:
    value = magnitude(token[0])
    if value >= 2**63:
        raise r.error(_BAD_STRIDE, token[1])
    return value


@action
def negative_stride(r: Reader, token: Token) -> int:
    return -stride(r, token)


@action
def dynamic(r: Reader) -> int:
    return DYNAMIC


@action
def distinct(r: Reader, keyword: Token, token: Token, referenced: Attribute) -> Attribute:
    number = magnitude(token[0])
    if number >= 2**64:
        raise r.error("expected an unsigned 64-bit integer", r.text.index("]", token[1]))
    attribute = r.state.distinct.setdefault(number, DistinctAttr(referenced))
    if attribute.referenced is not referenced:
        message = f"referenced attribute does not match previous definition: {attribute.referenced}"
        raise r.error(message, keyword[1])
    return attribute


expect(
    "attributes",
    "negative_number",
    "magnitude",
    "expected constant integer or floating point value",
)
expect("attributes", "array", "']'", "expected ',' or ']'")
expect("attributes", "attribute", "'('", "expected '(' in inline location")
expect("attributes", "attribute", "')'", "expected ')' in inline location")
expect("attributes", "dictionary", "'{'", "expected '{' in attribute dictionary")
expect("attributes", "dictionary", "'}'", "expected '}' in attribute dictionary")
expect("attributes", "no_attributes", "'}'", "expected attribute name")
expect("attributes", "next_entry_name", "entry_name", "expected attribute name")
expect("attributes", "strided", "'<'", "expected '<' after 'strided'")
expect("attributes", "strided_end", "'offset'", "expected 'offset' after comma")
expect("attributes", "strided_end", "':'", "expected ':' after 'offset'")
expect("attributes", "no_offset", "'>'", "expected ','")
expect("attributes", "strided", "item", _BAD_STRIDE, "plain")
expect("attributes", "stride", "INTEGER", _BAD_STRIDE, "plain")
expect("attributes", "stride", "'?'", _BAD_STRIDE, "plain")
expect("attributes", "distinct", "'['", "expected '[' after 'distinct'")
expect("attributes", "distinct", "INTEGER", "expected distinct ID")
expect("attributes", "distinct", "']'", "expected ']' to close distinct ID")
expect("attributes", "distinct", "'<'", "expected '<' after distinct ID")
expect("attributes", "distinct", "referenced", "expected attribute value")
expect("attributes", "referenced", "'>'", "expected '>' to close distinct attribute")

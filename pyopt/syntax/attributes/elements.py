"""Reads `array<...>`, `dense<...>`, `sparse<...>` and `dense_resource<...>`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING

from ...ir.attributes import DenseArrayAttr, wrap_integer
from ...ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    ScalarType,
    SparseElementsAttr,
    is_numeric,
    pack_scalars,
    scalar_type,
)
from ...ir.interned import Attribute, Type
from ...ir.types import (
    I64,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    RankedType,
    ShapedType,
    TensorType,
)
from ..driver import MAX_NESTING, phrase, rule
from ..expectations import expect
from ..tokens import FLOAT, INTEGER, PUNCTUATION, Token, repeated, unquote
from .numbers import LiteralError, float_bits, integer_value

if TYPE_CHECKING:
    from ..reader import Reader

action = rule("attributes")

_NUMBER = r"(?>-?(?:0x[0-9A-Fa-f]+|[0-9]+(?:\.[0-9]*(?:[eE][-+]?[0-9]+)?)?)|(?:true|false)\b)"
_NUMBERS = _NUMBER + repeated(rf",[ \t\r\n]*{_NUMBER}")
_BAD_ELEMENT = "expected element literal of primitive type"
_BAD_MAGNITUDE = "expected integer or floating point literal"


class Literal:
    """Elements as they are written, since their type comes after them."""

    __slots__ = ("texts", "offset", "shape")

    def __init__(self, texts: list[str], offset: int, shape: tuple[int, ...] = ()) -> None:
        self.texts = texts  # Two for each complex number.
        self.offset = offset  # Of the first.
        self.shape = shape


@phrase("NUMBERS", {INTEGER, FLOAT, "-", "true", "false"})
def read_numbers(r: Reader) -> Literal:
    _, word, offset = r.peek()
    if run := re.compile(_NUMBERS).match(r.text, offset):
        r.position = run.end()
        texts = run[0].replace(",", " ").split()
        return Literal(texts, offset, (len(texts),))
    if not r.accept("-"):
        raise r.error("expected integer literal")
    kind, word, offset = r.peek()
    if kind not in (INTEGER, FLOAT):
        raise r.error(_BAD_MAGNITUDE)
    r.position = offset + len(word)
    return Literal([f"-{word}"], offset, (1,))


@action
def single_element(r: Reader, token: Token) -> Literal:
    return Literal([token[0]], token[1])


@action
def pair(r: Reader, real: Token, imaginary: Token) -> Literal:
    return Literal([real[0], imaginary[0]], real[1])


@action
def empty_row(r: Reader) -> Literal:
    return Literal([], r.position, (0,))


@action
def inner_row(r: Reader, row: Literal) -> Literal:
    if len(row.shape) >= MAX_NESTING:
        raise r.error(f"elements nest more than {MAX_NESTING} deep", r.position - 1)
    row.shape = (1, *row.shape)
    return row


@action
def row_item(r: Reader, item: Literal) -> Literal:
    item.shape = item.shape or (1,)
    return item


@action
def string_item(r: Reader, token: Token) -> Literal:
    return Literal([token[0]], token[1], (1,))


@action
def longer_row(r: Reader, row: Literal, more: Literal) -> Literal:
    if row.shape[1:] != more.shape[1:]:
        raise r.error("tensor literal is invalid; ranks are not consistent between elements")
    row.texts += more.texts
    row.shape = (row.shape[0] + more.shape[0], *row.shape[1:])
    return row


def _convert(r: Reader, literal: Literal, convert: Callable[[str], int]) -> list[int]:
    values = dict.fromkeys(literal.texts, 0)
    for text in values:
        try:
            values[text] = convert(text)
        except LiteralError as problem:
            offset = _element_offset(r, literal, literal.texts.index(text))
            raise problem.at(r.location(offset)) from None
    return list(map(values.__getitem__, literal.texts))


def _element_offset(r: Reader, literal: Literal, position: int) -> int:
    r.position = literal.offset
    while True:
        kind, word, offset = r.peek()
        position -= kind != PUNCTUATION
        if position < 0:
            return offset
        r.position = offset + len(word)


def _integer_element(text: str, type: IntegerType | IndexType, out_of_range: str) -> int:
    if text in ("true", "false"):
        if type.width != 1:
            raise LiteralError("expected i1 type for 'true' or 'false' values")
        return int(text == "true")
    value = integer_value(text, type)
    if value is None:
        raise LiteralError(out_of_range)
    return value


def _dense_element(text: str, type: ScalarType) -> int:
    if isinstance(type, FloatType):
        return float_bits(text, type)
    if text[0] == '"':
        raise LiteralError("expected integer elements, but parsed a string")
    if text[0] == "-" and type.signedness == "u":
        raise LiteralError("expected unsigned integer elements, but parsed negative value")
    if "." in text:
        raise LiteralError("expected integer elements, but parsed floating-point")
    return _integer_element(text, type, "integer constant out of range for type")


def _array_element(text: str, type: ScalarType) -> int:
    if isinstance(type, FloatType):
        return float_bits(text, type)
    if "." in text:
        raise LiteralError("expected integer literal")
    if type.width == 1 and text not in ("true", "false"):
        raise LiteralError("expected 'true' or 'false' values for i1 type")
    return wrap_integer(_integer_element(text, type, "integer constant out of range"), type)


@action
def array_element(r: Reader, offset: int, type: Type) -> ScalarType:
    if not isinstance(type, IntegerType | FloatType):
        raise r.error(f"expected integer or float type, got: '{type}'", offset)
    if type.width != 1 and type.width % 8:
        raise r.error("element type bitwidth must be a multiple of 8", offset)
    return type


@action
def dense_array(r: Reader, type: ScalarType, runs: list[Literal]) -> Attribute:
    values: list[int] = []
    for run in runs:
        values += _convert(r, run, lambda text: _array_element(text, type))
    return DenseArrayAttr(type, values)


def _static_type(r: Reader, type: Type, offset: int) -> RankedType:
    if not isinstance(type, ShapedType):
        raise r.error("elements literal must be a shaped type", offset)
    if not isinstance(type, RankedType) or not type.is_static:
        raise r.error("elements literal type must have static shape", offset)
    return type


def _listed(sizes: Iterable[int]) -> str:
    return f"[{', '.join(map(str, sizes))}]"


def hex_bytes(literal: str) -> bytes | None:
    """What a string literal such as `"0x12AB"` holds."""
    from binascii import a2b_hex

    try:
        return a2b_hex(literal[3:-1]) if literal.startswith('"0x') else None
    except ValueError:
        return None


def _from_hex(r: Reader, literal: Literal, type: RankedType, offset: int) -> DenseElementsAttr:
    data = hex_bytes(literal.texts[0])
    if data is None:
        raise r.error("expected string containing hex digits starting with `0x`", literal.offset)
    if dense := DenseElementsAttr.from_raw(type, data):
        return dense
    raise r.error(f"elements hex data size is invalid for provided type: '{type}'", offset)


def _elements(
    r: Reader, literal: Literal, type: RankedType, offset: int
) -> DenseElementsAttr | DenseStringsAttr:
    texts, shape, element = literal.texts, literal.shape, type.element
    if not shape and len(texts) == 1 and texts[0][0] == '"' and is_numeric(element):
        return _from_hex(r, literal, type, offset)
    if shape and shape != type.shape:
        raise r.error(
            f"inferred shape of elements literal ({_listed(shape)}) "
            f"does not match type ({_listed(type.shape)})",
            offset,
        )
    if not texts and type.num_elements:
        raise r.error(f"parsed zero elements, but type ('{type}') expected at least 1", offset)
    wanted = (type.num_elements if shape else 1) * (2 if isinstance(element, ComplexType) else 1)
    if texts and len(texts) != wanted:
        named = type if shape else element
        message = f"parsed {len(texts)} elements, but type ('{named}') expected {wanted} elements"
        raise r.error(message, offset)
    if not is_numeric(element):
        for text in texts:
            if text[0] != '"':
                raise r.error(f"expected string token, got {text.lstrip('-')}", offset)
        return DenseStringsAttr(type, list(map(unquote, texts)))
    scalar = scalar_type(element)
    words = _convert(r, literal, lambda text: _dense_element(text, scalar))
    return DenseElementsAttr(type, pack_scalars(words, scalar))


@action
def no_contents(r: Reader) -> None:
    return None


@action
def dense(r: Reader, keyword: Token, literal: Literal | None, type: Type) -> Attribute:
    offset = keyword[1]
    return _elements(r, literal or Literal([], offset), _static_type(r, type, offset), offset)


@action
def sparse(
    r: Reader, keyword: Token, contents: tuple[Literal, Literal] | None, written: Type
) -> Attribute:
    offset = keyword[1]
    type = _static_type(r, written, offset)
    places, stored = contents or (Literal([], offset, (0, type.rank)), Literal([], offset))
    if not places.shape and places.texts[0][0] == '"':
        raise r.error("expected integer elements, but parsed a string", places.offset)
    indices = _elements(r, places, TensorType(places.shape or (1, type.rank), I64), offset)
    assert isinstance(indices, DenseElementsAttr)
    count, *row = indices.type.shape
    values = _elements(r, stored, TensorType(stored.shape or (count,), type.element), offset)
    if values.type.rank != 1:
        raise r.error("expected 1-d tensor for sparse element values", offset)
    if (row or [1]) != [type.rank] or values.type.shape != (count,):
        raise r.error(
            f"expected shape ({_listed(type.shape)}); "
            f"inferred shape of indices literal ({_listed(indices.type.shape)}); "
            f"inferred shape of values literal ({_listed(values.type.shape)})",
            offset,
        )
    attribute = SparseElementsAttr(type, indices, values)
    for number, place in enumerate(attribute.coordinates()):
        if not all(0 <= index < size for index, size in zip(place, type.shape)):
            raise r.error(
                f"sparse index #{number} is not contained within the value shape, "
                f"with index={_listed(index % 2**64 for index in place)}, and type='{type}'",
                offset,
            )
    return attribute


@action
def resource_name(r: Reader, token: Token) -> str:
    return unquote(token[0]) if token[0][0] == '"' else token[0]


@action
def dense_resource(r: Reader, name: str, offset: int, type: Type) -> Attribute:
    if not isinstance(type, ShapedType):
        raise r.error("`dense_resource` expected a shaped type", offset)
    if not isinstance(type, RankedType):
        raise r.error("`dense_resource` expected a ranked type", offset)
    return DenseResourceAttr(type, r.state.resource(name))


def read_untyped_elements(r: Reader, type: Type) -> Attribute:
    """Reads `dense<...>` or the like where the context, not the text, gives its type."""
    actions = SimpleNamespace(
        dense=partial(dense, type=type),
        sparse=partial(sparse, written=type),
        dense_resource=partial(dense_resource, type=type),
    )
    elements: Attribute = r.run("attributes", "untyped_elements", actions)
    return elements


expect("attributes", "dense_array", "'<'", "expected '<' after 'array'")
expect("attributes", "dense_array", "array_values", "expected ':' after dense array type")
expect("attributes", "array_values", "'>'", "expected '>' to close an array attribute")
expect("attributes", "dense", "'<'", "expected '<' after 'dense'")
expect("attributes", "sparse", "'<'", "Expected '<' after 'sparse'")
expect("attributes", "dense", "dense_contents", _BAD_ELEMENT, "plain")
expect("attributes", "sparse", "sparse_contents", _BAD_ELEMENT, "plain")
expect("attributes", "sparse_contents", "literal", _BAD_ELEMENT, "plain")
expect("attributes", "negative_element", "magnitude", _BAD_MAGNITUDE, "plain")
expect("attributes", "empty_row", "']'", _BAD_ELEMENT, "plain")
expect("attributes", "longer_row", "row_item", _BAD_ELEMENT, "plain")
expect("attributes", "pair", "scalar", _BAD_ELEMENT, "plain")
expect("attributes", "pair", "','", "expected ',' between complex elements")
expect("attributes", "pair", "')'", "expected ')' after complex elements")
expect("attributes", "dense_resource", "'<'", "expected '<' after 'dense_resource'")
for _rule in ("dense_resource", "blob", "external_resource"):
    expect(
        "attributes",
        _rule,
        "resource_name",
        "expected identifier key for 'resource' entry",
        "plain",
    )

"""The `ins(...) outs(...)` that every structured op's custom form has."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...ir import Attribute, Attributes, Op, Type, Value
from ...ir.attributes import DenseArrayAttr, DictionaryAttr
from ...ir.core import NO_ATTRIBUTES
from ...ir.layout import SEGMENT_SIZES
from ...ir.types import I32
from ...syntax.attributes.types import read_type
from ...syntax.driver import phrase, rule
from ...syntax.expectations import expect
from ...syntax.tokens import NAME, Token, repeated

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("linalg")
Group = tuple[int, list[Token], list[Type]]

expect("linalg", "operand_group", "item", "expected ':'")
expect("linalg", "integers", "item", "expected integer value", "op")
expect("linalg", "arguments", "')'", "expected ')' in argument list")
expect("linalg", "arguments", "'('", "expected '(' in argument list")


_match_uses = re.compile(rf" (ins|outs)\(({NAME}{repeated(', ' + NAME)}) :", re.ASCII).match


class Parts(NamedTuple):
    attributes: Attributes
    inputs: list[Value]
    inits: list[Value]

    @property
    def operands(self) -> list[Value]:
        return self.inputs + self.inits


@phrase("PARTS", None)
def read_parts(r: Reader) -> Parts:
    """Much of a file is these, so the usual ` ins(...) outs(...)` is lexed in few steps."""
    start = r.position
    if (ins := _plain_group(r, "ins")) and (outs := _plain_group(r, "outs")):
        return Parts(NO_ATTRIBUTES, ins, outs)
    r.position = start
    found: Parts = r.run("linalg", "parts")
    return found


def _plain_group(r: Reader, keyword: str) -> list[Value] | None:
    """None unless each value is defined already, and has the type that is written."""
    found = _match_uses(r.text, r.position)
    if not found or found[1] != keyword:
        return None
    values, separator = [], ","
    r.position = found.end()
    for name in found[2].split(", "):
        value = r.visible.get(name)
        if value is None or separator != "," or read_type(r) is not value.type:
            return None
        values.append(value)
        separator = r.text[r.position : r.position + 1]
        r.position += 1
    return values if separator == ")" else None


@action
def aliased_traits(r: Reader, offset: int, traits: Attribute) -> Attributes:
    return r.checked_attribute(traits, DictionaryAttr, offset).entries


@action
def parts(
    r: Reader,
    properties: Attribute | None,
    attributes: Attributes,
    ins: Group | None,
    outs: Group | None,
) -> Parts:
    if isinstance(properties, DictionaryAttr):
        attributes = {**properties.entries, **attributes}
    return Parts(attributes, _resolve(r, ins), _resolve(r, outs))


@action
def unmarked_parts(r: Reader, ins: Group | None, outs: Group | None) -> Parts:
    return parts(r, None, {}, ins, outs)


def _resolve(r: Reader, group: Group | None) -> list[Value]:
    return r.values(group[1], group[2], group[0]) if group else []


@cache
def segment_sizes(inputs: int, inits: int) -> Attributes:
    return {SEGMENT_SIZES: DenseArrayAttr(I32, (inputs, inits))}


def print_operands(p: Printer, inputs: Sequence[Value], inits: Sequence[Value]) -> None:
    for keyword, values in (" ins(", inputs), (" outs(", inits):
        if values:
            types = ", ".join([p.text(value.type) for value in values])
            p.parts += (keyword, ", ".join(map(p.text, values)), " : ", types, ")")


def print_attributes(p: Printer, op: Op, hidden: Container[str] = ()) -> None:
    """Writes ` {...}` with the properties too, even those that hold their defaults."""
    entries = {**op.properties, **op.attributes}
    if shown := {key: value for key, value in entries.items() if key not in hidden}:
        p.write(" ", p.dictionary(shown))

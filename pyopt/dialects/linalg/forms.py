"""The `ins(...) outs(...)` that every structured op's custom form has."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ...ir import Attribute, Attributes, Op, Type, Value
from ...ir.attributes import DenseArrayAttr, DictionaryAttr
from ...ir.layout import SEGMENT_SIZES
from ...ir.types import I32
from ...syntax.attributes.types import read_type
from ...syntax.driver import phrase, rule
from ...syntax.expectations import expect
from ...syntax.tokens import NAME, Token

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("linalg")
Group = tuple[int, list[Token], list[Type]]

expect("linalg", "operand_group", "item", "expected ':'")
expect("linalg", "integers", "item", "expected integer value", "op")
expect("linalg", "arguments", "')'", "expected ')' in argument list")
expect("linalg", "arguments", "'('", "expected '(' in argument list")


_match_uses = re.compile(rf"\(({NAME}(?:, {NAME})*+) :", re.ASCII).match


@phrase("OPERAND_GROUP", None)
def read_operand_group(r: Reader) -> Group:
    """`(%a, %b : t, u)`. Much of a file is these, so the usual spacing is lexed in few steps."""
    start = r.position
    if found := _match_uses(r.text, start):
        uses, offset = [], start + 1
        for name in found[1].split(", "):
            uses.append((name, offset))
            offset += len(name) + 2
        r.position = found.end()
        types = [read_type(r)]
        while r.text.startswith(",", r.position):
            r.position += 1
            types.append(read_type(r))
        if r.text.startswith(")", r.position):
            r.position += 1
            return start + 1, uses, types
        r.position = start
    group: Group = r.run("linalg", "operand_group")
    return group


class Parts(NamedTuple):
    attributes: Attributes
    inputs: list[Value]
    inits: list[Value]

    @property
    def operands(self) -> list[Value]:
        return self.inputs + self.inits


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
    if inputs:
        p.write(" ins(", inputs, " : ", [value.type for value in inputs], ")")
    if inits:
        p.write(" outs(", inits, " : ", [value.type for value in inits], ")")


def print_attributes(p: Printer, op: Op, hidden: Container[str] = ()) -> None:
    """Writes ` {...}` with the properties too, even those that hold their defaults."""
    entries = {**op.properties, **op.attributes}
    if shown := {key: value for key, value in entries.items() if key not in hidden}:
        p.write(" ", p.dictionary(shown))

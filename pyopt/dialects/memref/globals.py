"""Buffers that live as long as the module, and are known by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Attributes, Op, Type
from ...ir.attributes import UNIT, symbol_name
from ...ir.constraints import ANY_ATTR, FLAT_SYMBOL_REF, STRING_ATTR, Constraint, type_kind
from ...ir.elements import ElementsAttr
from ...ir.fields import Flag, OptionalProperty, Property, Result
from ...ir.traits import PURE, SYMBOL
from ...ir.types import MemRefType, TensorType
from ...syntax.attributes.elements import read_untyped_elements
from ...syntax.driver import rule
from ...syntax.expectations import expect
from ...syntax.tokens import Token
from .layouts import ALIGNMENT

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("memref")
Fields = dict[str, object]

_STATIC = Constraint(
    "statically shaped memref of any type values", MemRefType, lambda t: t.is_static
)


@action
def global_header(
    r: Reader, visibility: str | None, constant: Token | None, name: str, type: Type
) -> Fields:
    if not _STATIC.accepts(type):
        raise r.op_error(f"type should be static shaped memref, but got '{type}'", r.op_offset)
    return {"sym_visibility": visibility, "is_constant": constant, "sym_name": name, "type": type}


@action
def uninitialized(r: Reader, header: Fields) -> Fields:
    return {**header, "initial_value": UNIT}


@action
def initialized(r: Reader, header: Fields) -> Fields:
    type = header["type"]
    assert isinstance(type, MemRefType)
    if r.peek()[1] in ("dense", "sparse", "dense_resource"):
        value = read_untyped_elements(r, TensorType(type.shape, type.element))
    elif not isinstance(value := r.read_phrase("ATTRIBUTE"), ElementsAttr):
        raise r.op_error("initial value should be a unit or elements attribute", r.op_offset)
    return {**header, "initial_value": value}


class Global(Op, name="memref.global", traits=SYMBOL):
    """Without an `initial_value` it is only declared; with a unit one, it is uninitialized."""

    syntax = "global"
    sym_name, sym_visibility = Property(STRING_ATTR), OptionalProperty(STRING_ATTR)
    type = Property(type_kind("memref type attribute", MemRefType))
    initial_value, is_constant = OptionalProperty(ANY_ATTR), Flag(key="constant")
    alignment = OptionalProperty(ALIGNMENT)

    @classmethod
    def parse(cls, r: Reader, fields: Fields, attributes: Attributes) -> Self:
        return cls.create((), (), {}, attributes, **fields)

    def print(self, p: Printer) -> None:
        if self.sym_visibility is not None:
            p.write(" ", self.properties["sym_visibility"])
        p.write(" constant " if self.is_constant else " ", symbol_name(self.sym_name))
        p.write(" : ", self.type)
        if isinstance(self.initial_value, ElementsAttr):
            p.write(" = ", p.speller.untyped_elements(self.initial_value))
        elif self.initial_value is UNIT:
            p.write(" = uninitialized")
        p.attr_dict(self, "alignment")

    def verify(self) -> None:
        type, value = self.type, self.initial_value
        if not type.is_static:
            raise self.error(f"type should be static shaped memref, but got '{type}'")
        if value is None or value is UNIT:
            return
        if not isinstance(value, ElementsAttr):
            raise self.error(
                f"initial value should be a unit or elements attribute, but got {value}"
            )
        if value.type.element is not type.element:
            raise self.error(
                f"initial value element expected to be of type '{type.element}', "
                f"but was of type '{value.type.element}'"
            )
        if value.type.shape != type.shape:
            wanted, found = (", ".join(map(str, each.shape)) for each in (type, value.type))
            raise self.error(f"initial value shape expected to be {wanted} but was {found}")


class GetGlobal(Op, name="memref.get_global", traits=PURE):
    syntax = "get_global"
    symbol, result = Property(FLAT_SYMBOL_REF, key="name"), Result(_STATIC)

    @classmethod
    def parse(cls, r: Reader, symbol: str, type: Type, attributes: Attributes) -> Self:
        return cls.create((), [type], {}, attributes, symbol=symbol)

    def print(self, p: Printer) -> None:
        p.write(" ", symbol_name(self.symbol), " : ", self.result.type)
        p.attr_dict(self)

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        target = lookup(self.properties["name"])
        if not isinstance(target, Global):
            raise self.error(f"'{self.symbol}' does not reference a valid global memref")
        if target.type is not self.result.type:
            raise self.error(
                f"result type '{self.result.type}' does not match type '{target.type}' "
                f"of the global memref @{self.symbol}"
            )


expect("memref", "get_global", "symbol", "expected attribute value")

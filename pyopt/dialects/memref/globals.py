"""Buffers that live as long as the module, and are known by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...ir import Attribute, Op, Type
from ...ir.attributes import UNIT
from ...ir.constraints import (
    ANY_ATTR,
    FLAT_SYMBOL_REF,
    STRING_ATTR,
    SYMBOL_NAME,
    Constraint,
    type_kind,
)
from ...ir.elements import ElementsAttr
from ...ir.fields import Flag, OptionalProperty, Property, Result
from ...ir.symbols import SymbolTables
from ...ir.traits import PURE, SYMBOL
from ...ir.types import MemRefType, TensorType
from ...syntax.attributes.elements import read_untyped_elements
from ...syntax.formats import Directive
from ..roles import GlobalBuffer
from .layouts import ALIGNMENT

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader


_STATIC = Constraint(
    "statically shaped memref of any type values", MemRefType, lambda t: t.is_static
)


class TypeAndContents(Directive):
    """`memref<2xf32> = dense<0.0>`, where the elements take their type from the buffer."""

    @classmethod
    def read(cls, r: Reader) -> tuple[Type, Attribute | None]:
        type = r.read_phrase("TYPE")
        if not _STATIC.accepts(type):
            raise r.op_error(f"type should be static shaped memref, but got '{type}'", r.op_offset)
        if not r.accept("="):
            return type, None
        if r.accept("uninitialized"):
            return type, UNIT
        if r.peek()[1] in ("dense", "sparse", "dense_resource"):
            return type, read_untyped_elements(r, TensorType(type.shape, type.element))
        if not isinstance(value := r.read_phrase("ATTRIBUTE"), ElementsAttr):
            raise r.op_error("initial value should be a unit or elements attribute", r.op_offset)
        return type, value

    @staticmethod
    def print(p: Printer, type: Type, value: Attribute | None) -> None:
        p.write(type, " = uninitialized" if value is UNIT else "")
        if isinstance(value, ElementsAttr):
            p.write(" = ", p.speller.untyped_elements(value))


class Global(Op, name="memref.global", traits=SYMBOL):
    """Without an `initial_value` it is only declared; with a unit one, it is uninitialized."""

    sym_name, sym_visibility = Property(SYMBOL_NAME), OptionalProperty(STRING_ATTR)
    type = Property(type_kind("memref type attribute", MemRefType))
    initial_value, is_constant = OptionalProperty(ANY_ATTR), Flag(key="constant")
    alignment = OptionalProperty(ALIGNMENT)
    format = (
        "($sym_visibility^)? (`constant` $is_constant^)? $sym_name "
        "`:` custom<TypeAndContents>($type, $initial_value) attr-dict"
    )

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


class GetGlobal(GlobalBuffer, name="memref.get_global", traits=PURE):
    symbol, result = Property(FLAT_SYMBOL_REF, key="name"), Result(_STATIC)
    format = "$symbol `:` type($result) attr-dict"

    @property
    def constant_contents(self) -> Attribute | None:
        target = SymbolTables().lookup(self, self.properties["name"])
        return target.initial_value if isinstance(target, Global) and target.is_constant else None

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        target = lookup(self.properties["name"])
        if not isinstance(target, Global):
            raise self.error(f"'{self.symbol}' does not reference a valid global memref")
        if target.type is not self.result.type:
            raise self.error(
                f"result type '{self.result.type}' does not match type '{target.type}' "
                f"of the global memref @{self.symbol}"
            )

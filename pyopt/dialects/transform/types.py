"""The types of a script's values: handles to payload ops and values, and parameters."""

from __future__ import annotations

from typing import Self

from ...ir import Type
from ...ir.attributes import StringAttr, quote
from ...ir.constraints import Constraint
from ...ir.interned import Show
from ...ir.opaque import DialectType, Read
from ...ir.types import IntegerType


class OpHandleType(DialectType):
    __slots__ = ()


class ValueHandleType(DialectType):
    __slots__ = ()


class ParameterType(DialectType):
    __slots__ = ()


class AnyOpType(OpHandleType):
    __slots__ = ()
    mnemonic = "transform.any_op"


class OperationType(OpHandleType):
    """A handle to ops of one name."""

    __slots__ = ("op_name",)
    mnemonic = "transform.op"
    op_name: str

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        name = read("attribute", body)
        if not isinstance(name, StringAttr):
            raise ValueError("expected string")
        return cls._intern(name.value)

    def spell(self, show: Show) -> str:
        return f"!{self.mnemonic}<{quote(self.op_name)}>"


class AnyValueType(ValueHandleType):
    __slots__ = ()
    mnemonic = "transform.any_value"


class AnyParamType(ParameterType):
    __slots__ = ()
    mnemonic = "transform.any_param"


class AffineMapParamType(ParameterType):
    __slots__ = ()
    mnemonic = "transform.affine_map"


class TypeParamType(ParameterType):
    __slots__ = ()
    mnemonic = "transform.type"


class ParamType(ParameterType):
    """Integers of one type."""

    __slots__ = ("element",)
    mnemonic = "transform.param"
    element: IntegerType

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        element = read("type", body)
        if not isinstance(element, IntegerType) or element.width > 64:
            raise ValueError("only supports integer types with width <=64")
        return cls._intern(element)

    def spell(self, show: Show) -> str:
        return f"!{self.mnemonic}<{show(self.element)}>"


OPS = Constraint("TransformHandleTypeInterface instance", OpHandleType)
VALUES = Constraint("TransformValueHandleTypeInterface instance", ValueHandleType)
PARAMETERS = Constraint("TransformParamTypeInterface instance", ParameterType)
OPS_OR_VALUES: Constraint[Type] = Constraint(
    "any transform handle", (OpHandleType, ValueHandleType)
)
OPS_OR_PARAMETERS: Constraint[Type] = Constraint(
    "transform any param type or any handle type", (OpHandleType, ParameterType)
)
ANY_HANDLE: Constraint[Type] = Constraint(
    "any transform handle or parameter", (OpHandleType, ValueHandleType, ParameterType)
)


def same_kind(a: Type, b: Type) -> bool:
    """Whether both stand for ops, both for values, or both for parameters."""
    return any(kind.accepts(a) and kind.accepts(b) for kind in (OPS, VALUES, PARAMETERS))

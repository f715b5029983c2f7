"""The types of a script's values: handles to payload ops and values, and parameters."""

from __future__ import annotations

from ...ir import Type
from ...ir.constraints import Constraint
from ...ir.opaque import DialectType
from ...ir.types import IntegerType
from ...syntax.formats.symbols import Param, ParametricType


class OpHandleType(DialectType):
    __slots__ = ()


class ValueHandleType(DialectType):
    __slots__ = ()


class ParameterType(DialectType):
    __slots__ = ()


class AnyOpType(OpHandleType):
    __slots__ = ()
    mnemonic = "transform.any_op"


class OperationType(ParametricType, OpHandleType):
    """A handle to ops of one name."""

    mnemonic, op_name, format = "transform.op", Param(str), "`<` $op_name `>`"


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


class ParamType(ParametricType, ParameterType):
    """Integers of one type."""

    mnemonic, element, format = "transform.param", Param(Type), "`<` $element `>`"

    def verify(self) -> None:
        if not isinstance(self.element, IntegerType) or self.element.width > 64:
            raise ValueError("only supports integer types with width <=64")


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


def handle_to(name: str) -> Constraint[OperationType]:
    summary = f"Transform IR handle to {name} operations"
    return Constraint(summary, OperationType, lambda type: type.op_name == name)


def same_kind(a: Type, b: Type) -> bool:
    """Whether both stand for ops, both for values, or both for parameters."""
    return any(kind.accepts(a) and kind.accepts(b) for kind in (OPS, VALUES, PARAMETERS))

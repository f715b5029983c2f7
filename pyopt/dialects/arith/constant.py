"""`arith.constant`."""

from __future__ import annotations

from operator import attrgetter

from ...ir import Attribute, Op, Type
from ...ir.attributes import FloatAttr, IntegerAttr, TypedAttr
from ...ir.constraints import attribute_kind
from ...ir.elements import ElementsAttr
from ...ir.fields import Property, Result
from ...ir.inference import Inferred
from ...ir.traits import CONSTANT, PURE
from ...ir.types import I1, INDEX, IntegerType, VectorType

_NUMBERS = (IntegerAttr, FloatAttr, ElementsAttr)


class Constant(Op, name="arith.constant", traits=PURE | CONSTANT):
    value = Property(attribute_kind("TypedAttr instance", TypedAttr))
    result = Result(
        type=Inferred(attrgetter("type"), "value", claim="all of {value, result} have same type")
    )
    format = "attr-dict $value"

    def __init__(self, value: Attribute) -> None:
        assert isinstance(value, TypedAttr), value
        super().__init__((), (value.type,), {"value": value})

    @property
    def constant(self) -> Attribute:
        return self.properties["value"]

    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        fits = isinstance(value, _NUMBERS) and value.type is type and not _has_sign(type)
        return cls(value) if fits else None

    def result_names(self) -> str:
        value = self.properties["value"]
        if not isinstance(value, IntegerAttr):
            return "cst"
        if value.type is I1:
            return value.literal()
        return f"c{value.literal()}" if value.type is INDEX else f"c{value.literal()}_{value.type}"

    def verify_signature(self) -> None:
        value, type = self.value, self.result.type
        if _has_sign(type):
            raise self.error("integer return type must be signless")
        if not isinstance(value, _NUMBERS):
            raise self.error("value must be an integer, float, or elements attribute")
        is_splat = isinstance(value, ElementsAttr) and value.is_splat
        if isinstance(type, VectorType) and type.is_scalable and not is_splat:
            raise self.error(
                "intializing scalable vectors with elements attribute is not supported "
                "unless it's a vector splat"
            )


def _has_sign(type: Type) -> bool:
    return isinstance(type, IntegerType) and bool(type.signedness)

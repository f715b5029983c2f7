"""The ub dialect: undefined behaviour, deferred or immediate."""

from __future__ import annotations

from typing import Self

from ..ir import Attribute, Op, Type
from ..ir.constraints import attribute_kind
from ..ir.fields import Property, Result
from ..ir.opaque import DialectAttr
from ..ir.traits import CONSTANT, PURE, TERMINATOR, UNREACHABLE


class PoisonAttr(DialectAttr):
    __slots__ = ()
    mnemonic = "ub.poison"

    def __new__(cls) -> Self:
        return cls._intern()


POISON = PoisonAttr()


class Poison(Op, name="ub.poison", traits=PURE | CONSTANT):
    value = Property(attribute_kind("PoisonAttrInterface instance", PoisonAttr), default=POISON)
    result = Result()
    format = "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)"

    def __init__(self, type: Type) -> None:
        super().__init__((), [type])

    @property
    def constant(self) -> Attribute:
        return POISON

    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        return cls(type) if value is POISON else None


class Unreachable(Op, name="ub.unreachable", traits=TERMINATOR | UNREACHABLE):
    format = "attr-dict"

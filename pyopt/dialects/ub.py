"""The ub dialect: undefined behaviour, deferred or immediate."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from ..ir import Attribute, Attributes, Op, Type
from ..ir.constraints import attribute_kind
from ..ir.fields import Property, Result
from ..ir.opaque import DialectAttr
from ..ir.traits import CONSTANT, PURE, TERMINATOR, UNREACHABLE

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader


class PoisonAttr(DialectAttr):
    __slots__ = ()
    mnemonic = "ub.poison"

    def __new__(cls) -> Self:
        return cls._intern()


POISON = PoisonAttr()


class Poison(Op, name="ub.poison", traits=PURE | CONSTANT):
    syntax = "poison"
    value = Property(attribute_kind("PoisonAttrInterface instance", PoisonAttr), default=POISON)
    result = Result()

    def __init__(self, type: Type) -> None:
        super().__init__((), [type])

    @property
    def constant(self) -> Attribute:
        return POISON

    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        return cls(type) if value is POISON else None

    @classmethod
    def parse(
        cls,
        r: Reader,
        attributes: Attributes,
        offset: int | None,
        value: Attribute | None,
        type: Type,
    ) -> Self:
        if value is not None and value is not POISON:
            raise r.invalid_kind("attribute", offset)
        return cls.create((), [type], {}, attributes)

    def print(self, p: Printer) -> None:
        p.attr_dict(self)
        p.write(" : ", self.result.type)


class Unreachable(Op, name="ub.unreachable", traits=TERMINATOR | UNREACHABLE):
    syntax = "unreachable"

    @classmethod
    def parse(cls, r: Reader, attributes: Attributes) -> Self:
        return cls.create((), (), {}, attributes)

    def print(self, p: Printer) -> None:
        p.attr_dict(self)

"""A dialect of signed arithmetic that saturates instead of wrapping."""

from __future__ import annotations

from pathlib import Path
from typing import Self

from pyopt import Op, Type, constant_int, register_grammar
from pyopt.interpreter import UNDEFINED, Machine, semantics
from pyopt.interpreter.values import Scalar
from pyopt.ir import Attributes, Folded
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Result
from pyopt.ir.traits import COMMUTATIVE, PURE, SAME_TYPES
from pyopt.ir.types import IntegerType
from pyopt.syntax.printer import Printer
from pyopt.syntax.reader import Reader
from pyopt.syntax.tokens import Token

register_grammar("sat", Path(__file__).with_name("sat.lark"))


def saturate(value: int, type: IntegerType) -> int:
    limit = 1 << (type.width - 1)
    return max(-limit, min(value, limit - 1))


class Add(Op, name="sat.add", traits=PURE | COMMUTATIVE | SAME_TYPES):
    syntax = "add"
    lhs, rhs = Operand(SIGNLESS_INTEGER), Operand(SIGNLESS_INTEGER)
    result = Result(SIGNLESS_INTEGER)

    @classmethod
    def parse(cls, r: Reader, lhs: Token, rhs: Token, attributes: Attributes, type: Type) -> Self:
        return cls.create([r.value(lhs, type), r.value(rhs, type)], [type], {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.operands)
        p.attr_dict(self)
        p.write(" : ", self.result.type)

    def fold(self) -> Folded:
        a, b, type = constant_int(self.lhs), constant_int(self.rhs), self.result.type
        if b == 0:
            return self.lhs
        return None if a is None or b is None else IntegerAttr(saturate(a + b, type), type)


class Narrow(Op, name="sat.narrow", traits=PURE):
    syntax = "narrow"
    source, result = Operand(SIGNLESS_INTEGER), Result(SIGNLESS_INTEGER)

    @classmethod
    def parse(cls, r: Reader, source: Token, attributes: Attributes, old: Type, new: Type) -> Self:
        return cls.create([r.value(source, old)], [new], {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.source)
        p.attr_dict(self)
        p.write(" : ", self.source.type, " to ", self.result.type)

    def verify(self) -> None:
        if self.result.type.width >= self.source.type.width:
            raise self.error("result must be narrower than its source")

    def fold(self) -> Folded:
        value, type = constant_int(self.source), self.result.type
        return None if value is None else IntegerAttr(saturate(value, type), type)


@semantics(Add)
def run_add(machine: Machine, op: Add) -> Scalar:
    a, b = machine.all(op.operands)
    return UNDEFINED if UNDEFINED in (a, b) else saturate(a + b, op.result.type)


@semantics(Narrow)
def run_narrow(machine: Machine, op: Narrow) -> Scalar:
    value = machine[op.source]
    return UNDEFINED if value is UNDEFINED else saturate(value, op.result.type)

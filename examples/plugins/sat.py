"""A dialect of signed arithmetic that saturates instead of wrapping."""

from __future__ import annotations

from pyopt import Op, constant_int
from pyopt.interpreter import UNDEFINED, Machine, semantics
from pyopt.interpreter.values import Scalar
from pyopt.ir import Folded
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.constraints import SIGNLESS_INTEGER
from pyopt.ir.fields import Operand, Result
from pyopt.ir.traits import COMMUTATIVE, PURE, SAME_TYPES
from pyopt.ir.types import IntegerType


def saturate(value: int, type: IntegerType) -> int:
    limit = 1 << (type.width - 1)
    return max(-limit, min(value, limit - 1))


class Add(Op, name="sat.add", traits=PURE | COMMUTATIVE | SAME_TYPES):
    lhs, rhs = Operand(SIGNLESS_INTEGER), Operand(SIGNLESS_INTEGER)
    result = Result(SIGNLESS_INTEGER)
    format = "$lhs `,` $rhs attr-dict `:` type($result)"

    def fold(self) -> Folded:
        a, b, type = constant_int(self.lhs), constant_int(self.rhs), self.result.type
        if b == 0:
            return self.lhs
        return None if a is None or b is None else IntegerAttr(saturate(a + b, type), type)


class Narrow(Op, name="sat.narrow", traits=PURE):
    source, result = Operand(SIGNLESS_INTEGER), Result(SIGNLESS_INTEGER)
    format = "$source attr-dict `:` type($source) `to` type($result)"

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

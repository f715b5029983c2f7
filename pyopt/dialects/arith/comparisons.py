"""Comparing and selecting."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from ...ir import IN_PLACE, Attribute, Folded, Type, Value, constant_int
from ...ir.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from ...ir.constraints import BOOL_LIKE, FLOAT_LIKE, INT_LIKE, Kind, numbered_kind
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Operand, Property, Result
from ...ir.inference import AllSame
from ...ir.traits import ELEMENTWISE, PURE, SAME_OPERAND_TYPES
from ...ir.types import I1, RankedType, ShapedType, element_type
from ...syntax.formats import Directive, Writer
from ..elementwise import (
    Elementwise,
    Scalar,
    as_signed,
    as_unsigned,
    booleans_like,
    choose,
    integer_type,
    like,
    map_elements,
    splat_attr,
)
from ..ub import POISON
from .casts import IntExtension
from .flags import FASTMATH, STRICT, FastMath, WithFastMath

if TYPE_CHECKING:
    from ...syntax.reader import Reader

INT_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
)

# A predicate ends with its relation.
RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
_NEGATED = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "gt": "le", "le": "gt"}


def negated_predicate(predicate: str) -> str:
    """The integer predicate that holds when this one does not."""
    return predicate[:-2] + _NEGATED[predicate[-2:]]


def swapped_predicate(predicate: str) -> str:
    """The integer predicate that says the same of the operands in the other order."""
    return predicate.translate(str.maketrans("lg", "gl"))


def _predicate_kind(cases: tuple[str, ...]) -> Kind[str]:
    numbers = ", ".join(map(str, range(len(cases))))
    return numbered_kind(f"allowed 64-bit signless integer cases: {numbers}", cases)


class Comparison(Elementwise, traits=PURE | ELEMENTWISE | SAME_OPERAND_TYPES):
    predicates: ClassVar[tuple[str, ...]]
    spreads_poison = False
    predicate = Property(_predicate_kind(()))
    lhs, rhs, result = Operand(), Operand(), Result(BOOL_LIKE, type=booleans_like("lhs"))
    format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"


class CmpI(Comparison, name="arith.cmpi"):
    predicates = INT_PREDICATES
    predicate = Property(_predicate_kind(INT_PREDICATES))
    lhs, rhs = Operand(INT_LIKE), Operand(INT_LIKE)

    def __init__(self, predicate: str, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (like(lhs.type, I1),), predicate=predicate)

    @property
    def unsigned(self) -> bool:
        return self.predicate[0] == "u"

    def compute(self, a: int, b: int) -> bool:
        return RELATIONS[self.predicate[-2:]](a, b)

    def evaluate(self, *scalars: int) -> int:
        read, width = as_unsigned if self.unsigned else as_signed, integer_type(self.lhs).width
        return int(self.compute(read(scalars[0], width), read(scalars[1], width)))

    def fold(self) -> Folded:
        lhs, rhs = self.operands
        if lhs is rhs:
            return splat_attr(self.evaluate(0, 0), self.result.type)
        if rhs.owner.constant is None:
            if lhs.owner.constant is None:
                return None
            self.update(predicate=swapped_predicate(self.predicate), lhs=rhs, rhs=lhs)
            return IN_PLACE
        test = (self.predicate, constant_int(rhs))
        if test == ("ne", 0) and isinstance(lhs.owner, IntExtension):
            lhs = lhs.owner.source
        if test in (("ne", 0), ("eq", 1)) and element_type(lhs.type) is I1:
            return lhs
        return self.fold_constants()


class CmpF(WithFastMath, Comparison, name="arith.cmpf"):
    predicates = FLOAT_PREDICATES
    predicate = Property(_predicate_kind(FLOAT_PREDICATES))
    lhs, rhs = Operand(FLOAT_LIKE), Operand(FLOAT_LIKE)
    format = f"$predicate `,` $lhs `,` $rhs {FASTMATH} attr-dict `:` type($lhs)"

    def __init__(self, predicate: str, lhs: Value, rhs: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((lhs, rhs), (like(lhs.type, I1),), predicate=predicate, fastmath=fastmath)

    def compute(self, a: float, b: float) -> bool:
        predicate = self.predicate
        relation = RELATIONS.get(predicate[1:])
        if_ordered = relation(a, b) if relation else predicate in ("ord", "true")
        return choose((a != a) | (b != b), predicate[0] == "u" or predicate == "true", if_ordered)

    def evaluate(self, *scalars: float) -> int:
        return int(self.compute(*scalars))

    def fold(self) -> Folded:
        constants = [value.owner.constant for value in self.operands]
        numbers = [constant for constant in constants if isinstance(constant, FloatAttr)]
        if nans := [a.value for a in numbers if a.format.is_nan(a.bits)]:
            return IntegerAttr(self.evaluate(nans[0], nans[0]), I1)
        return IntegerAttr(self.evaluate(*map(_rank, numbers)), I1) if len(numbers) == 2 else None


def _rank(number: FloatAttr) -> int:
    """An integer that orders as the number does, however wide its format."""
    format, bits = number.format, number.bits
    return -(bits ^ format.sign_bit) if format.is_negative(bits) else bits


class SelectTypes(Directive):
    """A scalar condition's type goes without saying."""

    rule = 'TYPE ["," TYPE]'

    @staticmethod
    def parse(r: Reader, first: Type, second: Type | None) -> tuple[Type, Type]:
        return (first, second) if second else (I1, first)

    @staticmethod
    def print(p: Writer, condition: Type, result: Type) -> None:
        p.write((condition, result) if isinstance(condition, ShapedType) else result)


_LIKE_RESULT = AllSame("true_value", "false_value", "result", written="result")


class Select(Elementwise, name="arith.select", traits=PURE | ELEMENTWISE):
    condition = Operand(BOOL_LIKE)
    true_value, false_value = Operand(type=_LIKE_RESULT), Operand(type=_LIKE_RESULT)
    result = Result()
    format = "operands attr-dict `:` custom<SelectTypes>(type($condition), type($result))"

    def __init__(self, condition: Value, true_value: Value, false_value: Value) -> None:
        super().__init__((condition, true_value, false_value), (true_value.type,))

    def verify_signature(self) -> None:
        condition, type = self.condition.type, self.result.type
        shape = type.shape if isinstance(type, RankedType) else None
        if isinstance(condition, RankedType) and condition.shape != shape:
            raise self.error("failed to verify that condition is signless i1 or has matching shape")

    def verify(self) -> None:
        condition = self.condition.type
        if condition is not I1 and condition is not (wanted := like(self.result.type, I1)):
            raise self.error(
                "expected condition type to have the same shape as the result type, "
                f"expected '{wanted}', but got '{condition}'"
            )

    def evaluate(self, *scalars: Scalar) -> Scalar:
        return scalars[1] if scalars[0] else scalars[2]

    def fold(self) -> Folded:
        condition, if_true, if_false = self.operands
        if if_true is if_false:
            return if_true
        if (known := constant_int(condition)) is not None:
            return if_true if known else if_false
        constants = [value.owner.constant for value in self.operands]
        if POISON in constants[1:]:
            return if_false if constants[1] is POISON else if_true
        if constants[1] is TRUE and constants[2] is FALSE:
            return condition
        test = condition.owner
        if (
            isinstance(test, CmpI)
            and test.predicate in ("eq", "ne")
            and test.operands in ((if_true, if_false), (if_false, if_true))
        ):
            return if_true if test.predicate == "ne" else if_false
        if all(isinstance(constant, DenseElementsAttr) for constant in constants):
            return map_elements(_choose, constants, self.result.type)
        return None


def _choose(condition: Attribute, if_true: Attribute, if_false: Attribute) -> Attribute:
    return if_true if condition is TRUE else if_false

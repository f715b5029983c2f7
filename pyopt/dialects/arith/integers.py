"""Integer arithmetic."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import ClassVar, Self

from ...ir import Attribute, Block, Folded, Type, Value, constant_int
from ...ir.attributes import IntegerAttr, wrap_integer
from ...ir.constraints import BOOL_LIKE, INT_LIKE
from ...ir.fields import Flag, Operand, Result
from ...ir.inference import AllSame
from ...ir.traits import COMMUTATIVE, ELEMENTWISE, IDEMPOTENT, NO_EFFECTS, PURE, SAME_TYPES
from ...ir.types import I1
from ..elementwise import (
    Elementwise,
    UndefinedBehaviour,
    as_signed,
    as_unsigned,
    choose,
    integer_type,
    like,
    map_elements,
    splat_attr,
)
from ..ub import POISON
from .flags import OVERFLOW, WRAPPING, Overflow, WithOverflow

Simplified = Value | Attribute | None


def is_all_ones(value: Value) -> bool:
    constant = constant_int(value)
    return constant is not None and constant == wrap_integer(-1, integer_type(value))


def complement_of(value: Value) -> Value | None:
    """The x of `x ^ -1`."""
    op = value.owner
    return op.lhs if isinstance(op, XOrI) and is_all_ones(op.rhs) else None


def _other_operand(value: Value, kind: type[IntBinary], known: Value) -> Value | None:
    """The x of `kind(x, known)` or `kind(known, x)`."""
    op = value.owner
    if isinstance(op, kind):
        lhs, rhs = op.operands
        return lhs if rhs is known else rhs if lhs is known else None
    return None


class IntBinary(Elementwise, traits=NO_EFFECTS | ELEMENTWISE | SAME_TYPES):
    lhs, rhs, result = Operand(INT_LIKE), Operand(INT_LIKE), Result(INT_LIKE)
    unsigned: ClassVar[bool] = False  # How `compute` reads the operands.
    identity: ClassVar[int | None] = None  # As the rhs, leaves the lhs unchanged.
    format = "$lhs `,` $rhs attr-dict `:` type($result)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (lhs.type,))

    @classmethod
    def sample(cls, type: Type) -> Self:
        """An op that stands nowhere, to `evaluate` at that type."""
        return cls(*Block([type, type]).arguments)

    @property
    def width(self) -> int:
        return integer_type(self.results[0]).width

    def compute(self, a: int, b: int) -> int | None:
        """The exact result before wrapping, whatever the flags. None is poison."""
        raise NotImplementedError

    def keeps_promises(self, a: int, b: int) -> bool:
        """Whether the op's flags hold for operands that `compute` accepts."""
        return True

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """The op's own laws, beside `identity`."""
        return None

    def evaluate(self, *scalars: int) -> int | None:
        type = integer_type(self.results[0])
        read = as_unsigned if self.unsigned else as_signed
        a, b = read(scalars[0], type.width), read(scalars[1], type.width)
        exact = self.compute(a, b)
        return None if exact is None or not self.keeps_promises(a, b) else wrap_integer(exact, type)

    def fold_element(self, *elements: IntegerAttr) -> Attribute | None:
        # Where a flag is broken, the wrapped result serves as well as poison.
        a, b = elements
        try:
            if self.unsigned:
                exact = self.compute(a.unsigned, b.unsigned)
            else:
                exact = self.compute(a.signed, b.signed)
        except UndefinedBehaviour:
            return None
        return None if exact is None else IntegerAttr(exact, a.type)

    def fold(self) -> Folded:
        lhs, rhs = self.operands
        a, b = lhs.owner.constant, rhs.owner.constant
        if b is not None and self.identity is not None and constant_int(rhs) == self.identity:
            return lhs
        if simpler := self.simplify(lhs, rhs):
            return simpler
        if (a is None or b is None) and a is not POISON and b is not POISON:
            return None
        return self.fold_constants()


class Overflowing(WithOverflow, IntBinary, traits=PURE):
    format = f"$lhs `,` $rhs {OVERFLOW} attr-dict `:` type($result)"

    def __init__(self, lhs: Value, rhs: Value, flags: Overflow = WRAPPING) -> None:
        super().__init__(lhs, rhs)
        if flags is not WRAPPING:
            self.properties = {"overflowFlags": flags}

    def keeps_promises(self, a: int, b: int) -> bool:
        for flag in self.overflow_flags:
            read, width = as_signed if flag == "nsw" else as_unsigned, self.width
            exact = self.compute(read(a, width), read(b, width))
            if exact is None or exact != read(exact, width):
                return False
        return True


class AddI(Overflowing, name="arith.addi", traits=COMMUTATIVE):
    identity = 0

    def compute(self, a: int, b: int) -> int:
        return a + b

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """(a - b) + b -> a;  b + (a - b) -> a"""
        if type(lhs.owner) is SubI and lhs.owner.rhs is rhs:
            return lhs.owner.lhs
        if type(rhs.owner) is SubI and rhs.owner.rhs is lhs:
            return rhs.owner.lhs
        return None


class SubI(Overflowing, name="arith.subi"):
    identity = 0

    def compute(self, a: int, b: int) -> int:
        return a - b

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """a - a -> 0;  (a + b) - b -> a;  (a + b) - a -> b"""
        return splat_attr(0, lhs.type) if lhs is rhs else _other_operand(lhs, AddI, rhs)


class MulI(Overflowing, name="arith.muli", traits=COMMUTATIVE):
    identity = 1

    def compute(self, a: int, b: int) -> int:
        return a * b

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """a * 0 -> 0"""
        return rhs if constant_int(rhs) == 0 else None

    def result_names(self) -> str | None:
        """Multiples of `vector.vscale` are as common as constants, and named like them."""
        for scale, factor in self.operands, self.operands[::-1]:
            is_scale = scale.producer is not None and scale.producer.name == "vector.vscale"
            if is_scale and (number := constant_int(factor)) is not None:
                return f"c{number}_vscale"
        return None


class AndI(IntBinary, name="arith.andi", traits=PURE | COMMUTATIVE | IDEMPOTENT):
    def compute(self, a: int, b: int) -> int:
        return a & b

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """a & 0 -> 0;  a & -1 -> a;  a & ~a -> 0;  a & (a & b) -> a & b"""
        if constant_int(rhs) == 0:
            return rhs
        if is_all_ones(rhs):
            return lhs
        if complement_of(rhs) is lhs or complement_of(lhs) is rhs:
            return splat_attr(0, lhs.type)
        if _other_operand(lhs, AndI, rhs):
            return lhs
        return rhs if _other_operand(rhs, AndI, lhs) else None


class OrI(IntBinary, name="arith.ori", traits=PURE | COMMUTATIVE | IDEMPOTENT):
    identity = 0

    def compute(self, a: int, b: int) -> int:
        return a | b

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """a | -1 -> -1;  a | ~a -> -1"""
        if is_all_ones(rhs):
            return rhs.owner.constant
        for plain, negated in (lhs, rhs), (rhs, lhs):
            if complement_of(negated) is plain:
                return _other_operand(negated, XOrI, plain)
        return None


class XOrI(IntBinary, name="arith.xori", traits=PURE | COMMUTATIVE):
    identity = 0

    def compute(self, a: int, b: int) -> int:
        return a ^ b

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """a ^ a -> 0;  (a ^ b) ^ b -> a, in any order"""
        if lhs is rhs:
            return splat_attr(0, lhs.type)
        return _other_operand(lhs, XOrI, rhs) or _other_operand(rhs, XOrI, lhs)


class Extremum(IntBinary, traits=PURE | COMMUTATIVE):
    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """max(a, a) -> a;  max(a, highest) -> highest;  max(a, lowest) -> a; and so for min."""
        if lhs is rhs:
            return rhs
        if (bound := constant_int(rhs)) is None:
            return None
        count = 1 << self.width
        lowest = 0 if self.unsigned else -(count // 2)
        ends = (lowest, lowest + count - 1)
        bound = (bound - lowest) % count + lowest
        if bound not in ends:
            return None
        return rhs if self.compute(*ends) == bound else lhs


class MaxSI(Extremum, name="arith.maxsi"):
    def compute(self, a: int, b: int) -> int:
        return choose(a > b, a, b)


class MinSI(Extremum, name="arith.minsi"):
    def compute(self, a: int, b: int) -> int:
        return choose(a < b, a, b)


class MaxUI(Extremum, name="arith.maxui"):
    unsigned = True

    def compute(self, a: int, b: int) -> int:
        return choose(a > b, a, b)


class MinUI(Extremum, name="arith.minui"):
    unsigned = True

    def compute(self, a: int, b: int) -> int:
        return choose(a < b, a, b)


class MaybeExact(IntBinary):
    """With `exact`, the result is poison unless nothing is rounded away."""

    is_exact = Flag(key="isExact")
    format = "$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)"

    def flags_text(self) -> str:
        return " exact" if self.is_exact else ""


class Shift(IntBinary):
    identity, spreads_poison = 0, False
    shift: ClassVar[Callable[[int, int], int]]

    def compute(self, a: int, b: int) -> int | None:
        return type(self).shift(a, b) if 0 <= b < self.width else None


class ShLI(Overflowing, Shift, name="arith.shli"):
    shift = operator.lshift


class RightShift(MaybeExact, Shift, traits=PURE):
    shift = operator.rshift

    def keeps_promises(self, a: int, b: int) -> bool:
        return not self.is_exact or a >> b << b == a


class ShRSI(RightShift, name="arith.shrsi"):
    pass


class ShRUI(RightShift, name="arith.shrui"):
    unsigned = True


class Division(IntBinary):
    """A quotient or a remainder: undefined for a divisor of zero, and where it overflows."""

    def divide(self, a: int, b: int) -> int:
        raise NotImplementedError

    def compute(self, a: int, b: int) -> int:
        if b == 0:
            raise UndefinedBehaviour("division by zero")
        exact = self.divide(a, b)
        if b == -1 and exact != as_signed(exact, self.width):
            raise UndefinedBehaviour("signed division overflows")
        return exact

    def is_speculatable(self) -> bool:
        divisor = constant_int(self.rhs)
        return bool(divisor) and (self.unsigned or not is_all_ones(self.rhs))


def _toward_zero(a: int, b: int) -> int:
    return a // b + (((a < 0) != (b < 0)) & (a % b != 0))


class TruncatingDivision(MaybeExact, Division):
    identity = 1

    def divide(self, a: int, b: int) -> int:
        return _toward_zero(a, b)

    def keeps_promises(self, a: int, b: int) -> bool:
        return not self.is_exact or a % b == 0

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """(a * b) / b -> a, if the product does not wrap."""
        product = lhs.owner
        no_wrap = "nuw" if self.unsigned else "nsw"
        if isinstance(product, MulI) and no_wrap in product.overflow_flags:
            return _other_operand(lhs, MulI, rhs)
        return None


class DivSI(TruncatingDivision, name="arith.divsi"):
    pass


class DivUI(TruncatingDivision, name="arith.divui"):
    unsigned = True


class CeilingDivision(Division):
    identity = 1

    def divide(self, a: int, b: int) -> int:
        return a // b + (a % b != 0)


class CeilDivSI(CeilingDivision, name="arith.ceildivsi"):
    def fold_element(self, *elements: IntegerAttr) -> Attribute | None:
        # mlir-opt leaves a quotient that involves the lowest value, which it cannot negate.
        a, b = (element.signed for element in elements)
        return None if a and -2 * min(a, b) == 1 << self.width else super().fold_element(*elements)


class CeilDivUI(CeilingDivision, name="arith.ceildivui"):
    unsigned = True


class FloorDivSI(Division, name="arith.floordivsi"):
    identity = 1

    def divide(self, a: int, b: int) -> int:
        return a // b


class Remainder(Division):
    def divide(self, a: int, b: int) -> int:
        return a - b * _toward_zero(a, b)

    def simplify(self, lhs: Value, rhs: Value) -> Simplified:
        """a % 1 -> 0"""
        return splat_attr(0, lhs.type) if constant_int(rhs) == 1 else None


class RemSI(Remainder, name="arith.remsi"):
    pass


class RemUI(Remainder, name="arith.remui"):
    unsigned = True


class Extended(Elementwise, traits=PURE | ELEMENTWISE | COMMUTATIVE):
    """Its second result holds the bits that do not fit in the first."""

    lhs, rhs = Operand(INT_LIKE), Operand(INT_LIKE)

    def compute(self, a: int, b: int, width: int) -> int:
        """The exact result."""
        raise NotImplementedError

    def evaluate(self, *scalars: int) -> tuple[int, int]:
        low, high = map(integer_type, self.results)
        exact = self.compute(scalars[0], scalars[1], low.width)
        return wrap_integer(exact, low), wrap_integer(exact >> low.width, high)

    def fold(self) -> Folded:
        constants = [operand.owner.constant for operand in self.operands]
        if POISON in constants:
            return POISON, POISON
        if None in constants:
            return None

        def fold_result(result: Value) -> Attribute | None:
            def element(a: IntegerAttr, b: IntegerAttr) -> Attribute:
                halves = self.evaluate(a.value, b.value)
                return IntegerAttr(halves[result.index], integer_type(result))

            return map_elements(element, constants, result.type)

        low, high = map(fold_result, self.results)
        return (low, high) if low and high else None

    def _lhs_without_excess(self) -> Folded:
        zero = splat_attr(0, self.results[1].type)
        return (self.lhs, zero) if zero else None


_LIKE_SUM = AllSame("lhs", "rhs", "sum", written="sum")
_LIKE_LHS = AllSame("lhs", "rhs", "low", "high")


class AddUIExtended(Extended, name="arith.addui_extended"):
    lhs, rhs = Operand(INT_LIKE, type=_LIKE_SUM), Operand(INT_LIKE, type=_LIKE_SUM)
    sum, overflow = Result(INT_LIKE), Result(BOOL_LIKE)
    format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (lhs.type, like(lhs.type, I1)))

    def result_names(self) -> tuple[str, str]:
        return "sum", "overflow"

    def compute(self, a: int, b: int, width: int) -> int:
        return as_unsigned(a, width) + as_unsigned(b, width)

    def fold(self) -> Folded:
        return self._lhs_without_excess() if constant_int(self.rhs) == 0 else super().fold()


class ExtendedProduct(Extended):
    rhs = Operand(INT_LIKE, type=_LIKE_LHS)
    low, high = Result(INT_LIKE, type=_LIKE_LHS), Result(INT_LIKE, type=_LIKE_LHS)
    format = "$lhs `,` $rhs attr-dict `:` type($lhs)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (lhs.type, lhs.type))

    def result_names(self) -> tuple[str, str]:
        return "low", "high"

    def fold(self) -> Folded:
        factor = self.rhs.owner.constant
        return (factor, factor) if factor and constant_int(self.rhs) == 0 else super().fold()


class MulSIExtended(ExtendedProduct, name="arith.mulsi_extended"):
    def compute(self, a: int, b: int, width: int) -> int:
        return as_signed(a, width) * as_signed(b, width)


class MulUIExtended(ExtendedProduct, name="arith.mului_extended"):
    def compute(self, a: int, b: int, width: int) -> int:
        return as_unsigned(a, width) * as_unsigned(b, width)

    def fold(self) -> Folded:
        return self._lhs_without_excess() if constant_int(self.rhs) == 1 else super().fold()

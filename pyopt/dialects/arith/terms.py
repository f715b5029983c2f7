"""Building arithmetic from Python's operators, so that a formula reads as one.

    f = Arithmetic(rw)
    a, b = f(op.lhs), f(op.rhs)
    quotient = (a - 1).unsigned / b + 1
    rw.replace(op, a.eq(0).select(0, quotient).value)

Ops are inserted in the order in which Python evaluates them. A number becomes a constant of the
other operand's type, just before the op that uses it; `term.constant(n)` makes one to share.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Self

from ...ir import Builder, Op, Type, Value
from ...ir.types import FloatType, element_type
from ..elementwise import like, splat_attr
from .comparisons import CmpF, CmpI, Select
from .constant import Constant
from .flags import STRICT, FastMath
from .floats import AddF, DivF, MulF, NegF, RemF, SubF
from .integers import (
    AddI,
    AndI,
    DivSI,
    DivUI,
    MulI,
    OrI,
    RemSI,
    RemUI,
    ShLI,
    ShRSI,
    ShRUI,
    SubI,
    XOrI,
)

OpClass = type[Op]

_ON_FLOATS = {"+": AddF, "-": SubF, "*": MulF, "/": DivF, "%": RemF}
_ON_SIGNED = {"+": AddI, "-": SubI, "*": MulI, "/": DivSI, "%": RemSI}
_ON_SIGNED |= {"&": AndI, "|": OrI, "^": XOrI, "<<": ShLI, ">>": ShRSI}
_ON_UNSIGNED = _ON_SIGNED | {"/": DivUI, "%": RemUI, ">>": ShRUI}


class Arithmetic:
    """Makes terms, and the `arith` ops behind their operators. A subclass may make other ops."""

    def __init__(self, builder: Builder, fastmath: FastMath = STRICT) -> None:
        self.builder, self.fastmath = builder, fastmath

    def __call__(self, source: Value | Op | Term) -> Term:
        """The term for a value, or for the result of a new op, which is inserted.

        An operator takes its flags from whoever made its left term, so `other(x) * y` has other's.
        """
        if isinstance(source, Op):
            return Term(self, self.builder.insert(source).results[0])
        return Term(self, source if isinstance(source, Value) else source.value)

    def with_flags(self, fastmath: FastMath) -> Self:
        return type(self)(self.builder, fastmath)

    def constant(self, number: float, type: Type) -> Term:
        """A scalar, or a splat of a static shape."""
        value = splat_attr(number, type)
        assert value is not None, f"no constant has the type {type}"
        return self(Constant(value))

    def binary(self, operator: str, lhs: Term, rhs: Term) -> Op:
        if lhs.is_float:
            return _ON_FLOATS[operator](lhs.value, rhs.value, self.fastmath)
        table = _ON_UNSIGNED if lhs.is_unsigned else _ON_SIGNED
        return table[operator](lhs.value, rhs.value)

    def function(self, kind: type[Op], *operands: Value) -> Op:
        """A float op, such as `math.Exp`, whose result has the type of its first operand."""
        return kind.create(operands, (operands[0].type,), {"fastmath": self.fastmath})

    def comparison(self, predicate: str, lhs: Term, rhs: Term) -> Op:
        if lhs.is_float:
            return CmpF(predicate, lhs.value, rhs.value, self.fastmath)
        return CmpI(predicate, lhs.value, rhs.value)

    def selection(self, condition: Term, then: Term, otherwise: Term) -> Op:
        return Select(condition.value, then.value, otherwise.value)


def _operator(symbol: str) -> Callable[[Term, Operand], Term]:
    return lambda lhs, rhs: lhs.maker(lhs.maker.binary(symbol, lhs, lhs.term_for(rhs)))


def _reflected(symbol: str) -> Callable[[Term, Operand], Term]:
    return lambda rhs, lhs: rhs.maker(rhs.maker.binary(symbol, rhs.term_for(lhs), rhs))


def _ordering(relation: str) -> Callable[[Term, Operand], Term]:
    def compare(lhs: Term, rhs: Operand) -> Term:
        return lhs.compare(
            ("o" if lhs.is_float else "u" if lhs.is_unsigned else "s") + relation, rhs
        )

    return compare


class Term:
    """A value with operators. Integer `/` and `%` round toward zero; float comparisons are ordered.

    Integers are signed, unless the left operand of that one operator is written `x.unsigned`.
    """

    __slots__ = ("maker", "value", "is_unsigned")

    def __init__(self, maker: Arithmetic, value: Value, is_unsigned: bool = False) -> None:
        self.maker, self.value, self.is_unsigned = maker, value, is_unsigned

    @property
    def type(self) -> Type:
        return self.value.type

    @property
    def is_float(self) -> bool:
        return isinstance(element_type(self.value.type), FloatType)

    @property
    def unsigned(self) -> Term:
        return Term(self.maker, self.value, True)

    def constant(self, number: float) -> Term:
        """A constant of this term's type."""
        return self.maker.constant(number, self.value.type)

    def term_for(self, operand: Operand) -> Term:
        if isinstance(operand, Term):
            return operand
        return self.maker(operand) if isinstance(operand, Value) else self.constant(operand)

    __add__, __radd__ = _operator("+"), _reflected("+")
    __sub__, __rsub__ = _operator("-"), _reflected("-")
    __mul__, __rmul__ = _operator("*"), _reflected("*")
    __truediv__, __rtruediv__ = _operator("/"), _reflected("/")
    __mod__ = _operator("%")
    __and__, __or__, __xor__ = _operator("&"), _operator("|"), _operator("^")
    __lshift__, __rshift__ = _operator("<<"), _operator(">>")
    __lt__, __le__ = _ordering("lt"), _ordering("le")
    __gt__, __ge__ = _ordering("gt"), _ordering("ge")

    def __neg__(self) -> Term:
        return self.apply(NegF) if self.is_float else 0 - self

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value until the program runs: use `select`")

    def eq(self, other: Operand) -> Term:
        return self.compare("oeq" if self.is_float else "eq", other)

    def ne(self, other: Operand) -> Term:
        return self.compare("one" if self.is_float else "ne", other)

    def compare(self, predicate: str, other: Operand) -> Term:
        return self.maker(self.maker.comparison(predicate, self, self.term_for(other)))

    def select(self, then: Operand, otherwise: Operand) -> Term:
        """`then if self else otherwise`, of which at most one may be a number."""
        model = self.term_for(otherwise if isinstance(then, int | float) else then)
        choices = model.term_for(then), model.term_for(otherwise)
        return self.maker(self.maker.selection(self, *choices))

    def apply(self, kind: OpClass, *others: Term) -> Term:
        """`x.apply(math.Exp)`, `y.apply(math.Atan2, x)`."""
        return self.maker(self.maker.function(kind, self.value, *[term.value for term in others]))

    def cast(self, kind: Callable[[Value, Type], Op], element: Type) -> Term:
        """`x.cast(arith.ExtUI, I32)`, which keeps the shape."""
        return self.maker(kind(self.value, like(self.value.type, element)))


Operand = Term | Value | float

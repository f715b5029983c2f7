"""A complex number is a struct of its two parts."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects import arith, complex, llvm
from pyopt.dialects.arith.terms import Term
from pyopt.ir import Value
from pyopt.rewrite import Declined, Outcome

from ..complex_division import Parts, divide
from ..emitter import Emitter, lower_constant, lowering

_UNUSABLE = Declined("LLVM cannot compute with these parts")
_FORMULAS: dict[type, Callable[[Term, Term, Term, Term], Parts]] = {
    complex.Add: lambda a, b, c, d: (a + c, b + d),
    complex.Sub: lambda a, b, c, d: (a - c, b - d),
    complex.Mul: lambda a, b, c, d: (c * a - d * b, b * c + a * d),
}


def _parts(e: Emitter, number: Value, fastmath: arith.FastMath) -> list[Term]:
    return [e.term(e.extract(number, position), fastmath) for position in (0, 1)]


def _has_float_parts(number: Value) -> bool:
    return llvm.FLOAT.accepts(llvm.member_type(number.type, (0,)))


lowering(complex.Constant)(lower_constant)


@lowering(complex.Create)
def lower_create(op: complex.Create, e: Emitter) -> Outcome:
    return e.replace(op, e.aggregate(e.types.of(op.result.type), e.rw.operands))


@lowering(complex.Re, complex.Im)
def lower_part(op: complex.Re | complex.Im, e: Emitter) -> Outcome:
    return e.replace(op, e.extract(e[op.operand], int(isinstance(op, complex.Im))))


@lowering(complex.Abs)
def lower_abs(op: complex.Abs, e: Emitter) -> Outcome:
    """|x + yi| -> sqrt(x^2 + y^2)"""
    if not _has_float_parts(e[op.operand]):
        return _UNUSABLE
    x, y = _parts(e, e[op.operand], op.fastmath)
    return e.replace(op, llvm.intrinsic("sqrt", (x * x + y * y).value))


@lowering(*_FORMULAS, complex.Div)
def lower_arithmetic(op: complex.Binary, e: Emitter) -> Outcome:
    z, w = e.rw.operands
    if not _has_float_parts(z):
        return _UNUSABLE
    (a, b), (c, d) = _parts(e, z, op.fastmath), _parts(e, w, op.fastmath)
    result = e(llvm.Poison(z.type))
    if isinstance(op, complex.Div):
        parts = divide(a, b, c, d, "improved" if e.options.improved_division else "basic")
    else:
        parts = _FORMULAS[type(op)](a, b, c, d)
    return e.replace(op, e.insert(e.insert(result, parts[0].value, 0), parts[1].value, 1))

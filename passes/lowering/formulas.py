"""Math ops that neither LLVM nor the C library has a function for, in terms of others."""

from __future__ import annotations

from pyopt.dialects import arith, math
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.elementwise import integer_type
from pyopt.ir.types import F64, I64, INDEX, FloatType, element_type
from pyopt.rewrite import Outcome, Rewriter, pattern

_INFINITY = float("inf")


@pattern(math.ClampF)
def clamp(op: math.ClampF, rw: Rewriter) -> Outcome:
    """clampf(x, low, high) -> max(min(x, high), low)"""
    x, low, high = map(Arithmetic(rw), op.operands)
    return rw.replace(op, x.apply(arith.MinimumF, high).apply(arith.MaximumF, low).value)


@pattern(math.IsInf, math.IsNormal)
def classify(op: math.IsInf | math.IsNormal, rw: Rewriter) -> Outcome:
    """isinf(x) -> |x| == inf;  isnormal(x) -> the least normal number <= |x| < inf"""
    size = Arithmetic(rw)(op.operand).apply(math.AbsF)
    if isinstance(op, math.IsInf):
        return rw.replace(op, size.eq(_INFINITY).value)
    least = 2.0 ** _float_type(size).format.min_exponent
    return rw.replace(op, ((size >= least) & (size < _INFINITY)).value)


@pattern(math.FPowI)
def float_power(op: math.FPowI, rw: Rewriter) -> Outcome:
    """fpowi(x, n) -> powf(|x|, n) in at least `f64`, with the sign of x if n is odd"""
    base, exponent = map(Arithmetic(rw), op.operands)
    element = _float_type(base)
    wide = base.cast(arith.ExtF, F64) if element.width < 64 else base
    is_index = element_type(exponent.type) is INDEX
    count = exponent.cast(arith.IndexCast, I64) if is_index else exponent
    size = wide.apply(math.AbsF).apply(math.PowF, count.cast(arith.SIToFP, _float_type(wide)))
    power = (count & 1).eq(0).select(size, size.apply(math.CopySign, wide))
    return rw.replace(op, (power if wide is base else power.cast(arith.TruncF, element)).value)


@pattern(math.IPowI)
def integer_power(op: math.IPowI, rw: Rewriter) -> Outcome:
    """ipowi(x, n) -> the product of x^(2^k) for each bit k of n, or 0 if that is a fraction"""
    base, exponent = map(Arithmetic(rw), op.operands)
    power, square = base.constant(1), base
    for bit in range(integer_type(op.result).width - 1):
        power = ((exponent >> bit) & 1).eq(0).select(power, power * square)
        square = square * square
    is_whole = (exponent >= 0) | base.eq(1) | base.eq(-1)
    return rw.replace(op, is_whole.select(power, 0).value)


def _float_type(term: Term) -> FloatType:
    element = element_type(term.type)
    assert isinstance(element, FloatType)
    return element


FORMULAS = (clamp, classify, float_power, integer_power)

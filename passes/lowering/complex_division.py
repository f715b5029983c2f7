"""Dividing complex numbers, as formulas on their parts for any dialect's arithmetic."""

from __future__ import annotations

from math import inf
from typing import Literal

from pyopt.dialects import arith, math
from pyopt.dialects.arith.terms import Term

Range = Literal["improved", "basic", "none"]
Parts = tuple[Term, Term]


def divide(a: Term, b: Term, c: Term, d: Term, range: Range) -> Parts:
    """(a + bi) / (c + di)"""
    return _smith(a, b, c, d) if range == "improved" else _textbook(a, b, c, d)


def choose(condition: Term, then: Parts, otherwise: Parts) -> Parts:
    return condition.select(then[0], otherwise[0]), condition.select(then[1], otherwise[1])


def _textbook(a: Term, b: Term, c: Term, d: Term) -> Parts:
    norm, real, imaginary = c * c + d * d, a * c + b * d, b * c - a * d
    return real / norm, imaginary / norm


def _smith(a: Term, b: Term, c: Term, d: Term) -> Parts:
    """Scales by the divisor's larger part so as not to overflow, and recovers C99's infinities."""
    f, exact = a.maker, a.maker.with_flags(arith.STRICT)
    ratio = c / d
    scale = d + ratio * c
    if_d_is_larger = (a * ratio + b) / scale, (b * ratio - a) / scale
    ratio = d / c
    scale = c + ratio * d
    if_c_is_larger = (a + b * ratio) / scale, (b - a * ratio) / scale

    def size(x: Term) -> Term:
        return exact(x.apply(math.AbsF))

    def signed(magnitude: Term, sign: Term) -> Term:
        return f(exact(magnitude).apply(math.CopySign, sign))

    def direction(is_infinite: Term, x: Term) -> Term:
        return signed(is_infinite.select(one, zero), x)

    zero = c.constant(0)
    c_is_zero = (c_size := size(c)).eq(zero)
    d_is_zero = (d_size := size(d)).eq(zero)
    is_number = exact(a).compare("ord", zero) | exact(b).compare("ord", zero)
    is_by_zero = is_number & (c_is_zero & d_is_zero)
    infinity = c.constant(inf)
    pole = signed(infinity, c)
    if_by_zero = pole * a, pole * b

    divisor_is_finite = c_size.ne(infinity) & d_size.ne(infinity)
    a_is_infinite = (a_size := size(a)).eq(infinity)
    b_is_infinite = (b_size := size(b)).eq(infinity)
    is_of_infinity = (a_is_infinite | b_is_infinite) & divisor_is_finite
    one = c.constant(1)
    x, y = direction(a_is_infinite, a), direction(b_is_infinite, b)
    real, xd = infinity * (x * c + y * d), x * d
    if_of_infinity = real, infinity * (y * c - xd)

    dividend_is_finite = a_size.ne(infinity) & b_size.ne(infinity)
    c_is_infinite, d_is_infinite = c_size.eq(infinity), d_size.eq(infinity)
    is_by_infinity = dividend_is_finite & (c_is_infinite | d_is_infinite)
    x, y = direction(c_is_infinite, c), direction(d_is_infinite, d)
    if_by_infinity = zero * (a * x + b * y), zero * (b * x - a * y)

    ordinary = choose(c_size < d_size, if_d_is_larger, if_c_is_larger)
    special = choose(is_by_infinity, if_by_infinity, ordinary)
    special = choose(is_by_zero, if_by_zero, choose(is_of_infinity, if_of_infinity, special))
    failed = exact(ordinary[0]).compare("uno", zero) & exact(ordinary[1]).compare("uno", zero)
    return choose(failed, special, ordinary)

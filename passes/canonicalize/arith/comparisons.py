"""Comparisons and selections."""

from __future__ import annotations

from pyopt.dialects.arith import (
    CmpF,
    CmpI,
    ExtUI,
    Select,
    SIToFP,
    UIToFP,
    XOrI,
    negated_predicate,
)
from pyopt.dialects.arith.casts import bit_width
from pyopt.dialects.arith.integers import complement_of
from pyopt.ir import constant_int
from pyopt.ir.attributes import FALSE, TRUE, FloatAttr, IntegerAttr
from pyopt.ir.types import I1, IntegerType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(XOrI, name="XOrINotCmpI")
def negate_predicate(op: XOrI, rw: Rewriter) -> Outcome:
    """not (x < y) -> x >= y; and so for every integer predicate."""
    test = op.lhs.owner
    if not isinstance(test, CmpI) or op.rhs.owner.constant is not TRUE:
        return Declined("it is not the negation of a scalar comparison")
    return rw.replace(op, CmpI(negated_predicate(test.predicate), test.lhs, test.rhs))


@canonicalization(CmpF, name="CmpFIntToFPConst")
def compare_as_integers(op: CmpF, rw: Rewriter) -> Outcome:
    """itofp(x) < 4.5 -> x <= 4, or a constant if every x gives the same answer."""
    cast, bound = op.lhs.owner, op.rhs.owner.constant
    if not isinstance(cast, SIToFP | UIToFP) or not isinstance(bound, FloatAttr):
        return Declined("it does not compare a converted integer with a scalar constant")
    format, width = bound.format, bit_width(cast.source)
    value_bits = width - (not cast.unsigned)
    if format.is_nan(bound.bits) or (width > format.precision and _is_blurred(bound, value_bits)):
        return Declined("rounding the integer could change the answer")

    def answer(x: int, y: int) -> Outcome:
        """The comparison always comes out as it does for x and y."""
        return rw.replace(op, rw.constant(IntegerAttr(op.evaluate(x, y), I1)))

    if op.predicate in ("true", "false", "ord", "uno"):
        return answer(0, 0)
    if format.is_infinite(bound.bits):
        return answer(0, -1 if format.is_negative(bound.bits) else 1)
    numerator, denominator = format.to_ratio(bound.bits)
    lowest, highest = 0 if cast.unsigned else -(1 << value_bits), (1 << value_bits) - 1
    if not lowest * denominator <= numerator <= highest * denominator:
        return answer(0, numerator)
    relation = op.predicate[1:]
    whole, fraction = divmod(abs(numerator), denominator)
    if relation in ("eq", "ne"):
        if fraction:
            return answer(0, 1)
    else:
        if fraction:  # The bound moves toward zero, and is then on that side of the old one.
            relation = relation[0] + ("e" if (relation[0] == "l") == (numerator > 0) else "t")
        relation = ("u" if cast.unsigned else "s") + relation
    limit = rw.constant(IntegerAttr(whole if numerator > 0 else -whole, cast.source.type))
    return rw.replace(op, CmpI(relation, cast.source, limit))


def _is_blurred(bound: FloatAttr, value_bits: int) -> bool:
    """Whether an integer of so many bits could be rounded onto the bound."""
    format = bound.format
    is_infinite = format.is_infinite(bound.bits)
    significand, exponent = format.decompose(format.largest() if is_infinite else bound.bits)
    magnitude = significand.bit_length() - 1 + exponent
    if is_infinite:
        return magnitude < value_bits
    return not format.has_infinity or format.precision <= magnitude <= value_bits


@canonicalization(Select, name="RedundantSelectFalse")
def skip_repeated_selection(op: Select, rw: Rewriter) -> Outcome:
    """select(p, a, select(p, b, c)) -> select(p, a, c); and so in the other arm."""
    for arm in 2, 1:
        inner = op.operands[arm].owner
        if isinstance(inner, Select) and inner.condition is op.condition:
            operands = list(op.operands)
            operands[arm] = inner.operands[arm]
            return rw.replace(op, Select(*operands))
    return Declined("no arm selects on the same condition")


@canonicalization(Select, name="SelectNotCond")
def swap_arms_of_negated_condition(op: Select, rw: Rewriter) -> Outcome:
    """select(not p, a, b) -> select(p, b, a)"""
    if (condition := complement_of(op.condition)) is None:
        return Declined("the condition is not a negation")
    return rw.replace(op, Select(condition, op.false_value, op.true_value))


@canonicalization(Select, name="SelectI1ToNot")
def negate_instead_of_selecting(op: Select, rw: Rewriter) -> Outcome:
    """select(p, false, true) -> not p"""
    if op.true_value.owner.constant is not FALSE or op.false_value.owner.constant is not TRUE:
        return Declined("the arms are not false and true")
    return rw.replace(op, XOrI(op.condition, rw.constant(TRUE)))


@canonicalization(Select, name="SelectToExtUI")
def extend_instead_of_selecting(op: Select, rw: Rewriter) -> Outcome:
    """select(p, 1, 0) -> extui(p);  select(p, 0, 1) -> extui(not p)"""
    type, arms = op.result.type, (constant_int(op.true_value), constant_int(op.false_value))
    if not isinstance(type, IntegerType) or type is I1 or arms not in ((1, 0), (0, 1)):
        return Declined("the arms are not the integers 0 and 1")
    bit = op.condition if arms[0] else rw.value(XOrI(op.condition, rw.constant(TRUE)))
    return rw.replace(op, ExtUI(bit, type))

"""Sums and products."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects.arith import (
    WRAPPING,
    AddI,
    AddUIExtended,
    CmpI,
    DivF,
    ExtSI,
    MulF,
    MulI,
    MulSIExtended,
    MulUIExtended,
    NegF,
    Overflow,
    SubI,
)
from pyopt.dialects.arith.integers import is_all_ones
from pyopt.dialects.elementwise import integer_type, splat_attr
from pyopt.ir import Value, constant_int
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import I1, INDEX
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

# Nearly every sum and product is declined for these reasons, so they are made once.
_NO_CONSTANT = Declined("no operand is a scalar constant")
_NO_NEGATION = Declined("no addend is multiplied by -1")


class Shifted(NamedTuple):
    """`sign * value + constant_sign * constant`."""

    sign: int
    value: Value
    constant_sign: int
    constant: IntegerAttr

    def offset(self, flag: str) -> int:
        """What is added, as an overflow flag reads it."""
        constant = self.constant
        return self.constant_sign * (constant.signed if flag == "nsw" else constant.unsigned)


def _as_shifted(op: AddI | SubI) -> Shifted | None:
    lhs, rhs = op.operands
    subtracts = type(op) is SubI
    if isinstance(constant := rhs.owner.constant, IntegerAttr):
        return Shifted(1, lhs, -1 if subtracts else 1, constant)
    if subtracts and isinstance(constant := lhs.owner.constant, IntegerAttr):
        return Shifted(-1, rhs, 1, constant)
    return None


@canonicalization(AddI, SubI, name="AddIAddConstant")
def merge_added_constants(op: AddI | SubI, rw: Rewriter) -> Outcome:
    """(x + c1) + c2 -> x + (c1 + c2);  c2 - (x - c1) -> (c2 + c1) - x; and so for any signs."""
    outer = _as_shifted(op)
    if outer is None:
        return _NO_CONSTANT
    source = outer.value.owner
    if not isinstance(source, AddI | SubI) or (inner := _as_shifted(source)) is None:
        return Declined("the other operand has no constant term")
    sign = outer.sign * inner.sign
    # (x - c1) - c2 stays a difference.
    constant_sign = -1 if sign > 0 and inner.constant_sign == outer.constant_sign == -1 else 1
    total = constant_sign * (outer.sign * inner.offset("nsw") + outer.offset("nsw"))
    merged = Shifted(sign, inner.value, constant_sign, IntegerAttr(total, op.result.type))
    # mlir-opt keeps the flags in all cases but (x + c1) - c2.
    subtracts_from_sum = type(source) is AddI and outer.constant_sign < 0
    flags = WRAPPING if subtracts_from_sum else _common_flags(op, source)
    if flags is not WRAPPING:
        flags = Overflow(*[flag for flag in flags if _survives(flag, inner, outer, merged)])
    constant = rw.constant(merged.constant)
    if sign < 0:
        return rw.replace(op, SubI(constant, inner.value, flags))
    return rw.replace(op, (AddI if constant_sign > 0 else SubI)(inner.value, constant, flags))


def _common_flags(a: AddI | SubI | MulI, b: AddI | SubI | MulI) -> Overflow:
    return WRAPPING if a.overflow_flags is WRAPPING else a.overflow_flags & b.overflow_flags


def _survives(flag: str, inner: Shifted, outer: Shifted, merged: Shifted) -> bool:
    """Whether the merged op overflows only where one of the two did."""
    if merged.offset(flag) == outer.sign * inner.offset(flag) + outer.offset(flag):
        return True
    # The constant has wrapped, so the flag is harmless only if no input ever met both promises.
    count = 1 << merged.constant.type.width
    lowest = -(count // 2) if flag == "nsw" else 0
    low, high = lowest, lowest + count - 1
    for step in inner, outer:
        low, high = sorted(step.sign * end + step.offset(flag) for end in (low, high))
        low, high = max(low, lowest), min(high, lowest + count - 1)
    return low > high


@canonicalization(AddI, name="AddIMulNegativeOneRhs")
def subtract_negated_addend(op: AddI, rw: Rewriter) -> Outcome:
    """x + y * -1 -> x - y, in either order."""
    for other, addend in op.operands, op.operands[::-1]:
        product = addend.owner
        if type(product) is MulI and is_all_ones(product.rhs):
            return rw.replace(op, SubI(other, product.lhs))
    return _NO_NEGATION


@canonicalization(SubI, name="SubISubILHSRHSLHS")
def cancel_minuend(op: SubI, rw: Rewriter) -> Outcome:
    """(x - y) - x -> 0 - y"""
    inner = op.lhs.owner
    if not isinstance(inner, SubI) or inner.lhs is not op.rhs:
        return Declined("the lhs is not a difference from the rhs")
    if (zero := splat_attr(0, op.result.type)) is None:
        return Declined("the shape is dynamic")
    return rw.replace(op, SubI(rw.constant(zero), inner.rhs, _common_flags(op, inner)))


@canonicalization(MulI, name="MulIMulIConstant")
def merge_constant_factors(op: MulI, rw: Rewriter) -> Outcome:
    """(x * c1) * c2 -> x * (c1 * c2)"""
    lhs, rhs = op.operands
    inner, second = lhs.owner, rhs.owner.constant
    if not isinstance(second, IntegerAttr):
        return _NO_CONSTANT
    if not isinstance(inner, MulI) or not isinstance(
        first := inner.rhs.owner.constant, IntegerAttr
    ):
        return Declined("the lhs has no constant factor")
    product, flags = first.signed * second.signed, _common_flags(op, inner)
    # Any other product that wraps leaves only x = 0 without overflow; this one leaves x = -1 too.
    if 2 * product == 1 << op.width:
        flags &= Overflow("nuw")
    return rw.replace(op, MulI(inner.lhs, rw.constant(IntegerAttr(product, lhs.type)), flags))


@canonicalization(AddUIExtended, name="AddUIExtendedToAddI")
def drop_unused_carry(op: AddUIExtended, rw: Rewriter) -> Outcome:
    """addui_extended(x, y) -> x + y, if the carry is unused."""
    if op.overflow.is_used:
        return Declined("the carry is used")
    return rw.replace(op, [rw.value(AddI(op.lhs, op.rhs)), None])


@canonicalization(MulSIExtended, MulUIExtended, name="MulSIExtendedToMulI")
def drop_unused_high_half(op: MulSIExtended | MulUIExtended, rw: Rewriter) -> Outcome:
    """mul_extended(x, y) -> x * y, if the high half is unused."""
    if op.high.is_used:
        return Declined("the high half is used")
    return rw.replace(op, [rw.value(MulI(op.lhs, op.rhs)), None])


@canonicalization(MulSIExtended, name="MulSIExtendedRHSOne")
def extend_sign_of_product_with_one(op: MulSIExtended, rw: Rewriter) -> Outcome:
    """mulsi_extended(x, 1) -> x, extsi(x < 0)"""
    zero = splat_attr(0, op.lhs.type)
    if constant_int(op.rhs) != 1 or zero is None:
        return Declined("the rhs is not 1")
    if integer_type(op.lhs) in (I1, INDEX):
        return Declined("a sign cannot be extended to this type")
    negative = rw.value(CmpI("slt", op.lhs, rw.constant(zero)))
    return rw.replace(op, [op.lhs, rw.value(ExtSI(negative, op.lhs.type))])


@canonicalization(MulF, DivF, name="MulFOfNegF")
def cancel_negations(op: MulF | DivF, rw: Rewriter) -> Outcome:
    """-x * -y -> x * y;  -x / -y -> x / y"""
    lhs, rhs = op.lhs.owner, op.rhs.owner
    if not isinstance(lhs, NegF) or not isinstance(rhs, NegF):
        return Declined("an operand is not negated")
    return rw.replace(op, type(op)(lhs.operand, rhs.operand, op.fastmath))

"""Chains of casts, and ops that can move before an extension."""

from __future__ import annotations

from pyopt.dialects.arith import (
    AndI,
    Bitcast,
    CmpI,
    ExtSI,
    ExtUI,
    IndexCast,
    IndexCastUI,
    IntExtension,
    OrI,
    Overflow,
    ShRSI,
    ShRUI,
    SIToFP,
    TruncF,
    TruncI,
    UIToFP,
    XOrI,
)
from pyopt.dialects.arith.casts import bit_width
from pyopt.dialects.elementwise import float_type
from pyopt.ir import Op, constant_int
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_NOT_EXTENDED_ALIKE = Declined("the operands are not extended alike from one type")


def _twin_extensions(op: Op) -> tuple[IntExtension, IntExtension] | None:
    lhs, rhs = op.operands[0].owner, op.operands[1].owner
    if isinstance(lhs, IntExtension) and isinstance(rhs, type(lhs)):
        return (lhs, rhs) if lhs.source.type is rhs.source.type else None
    return None


@canonicalization(AndI, OrI, XOrI, name="AndOfExtUI")
def extend_after_bitwise_op(op: AndI | OrI | XOrI, rw: Rewriter) -> Outcome:
    """ext(x) & ext(y) -> ext(x & y); and so for | and ^."""
    if (twins := _twin_extensions(op)) is None:
        return _NOT_EXTENDED_ALIKE
    lhs, rhs = twins
    return rw.replace(op, type(lhs)(rw.value(type(op)(lhs.source, rhs.source)), op.result.type))


@canonicalization(CmpI, name="CmpIExtSI")
def compare_before_extension(op: CmpI, rw: Rewriter) -> Outcome:
    """ext(x) == ext(y) -> x == y; and so for !=."""
    if (twins := _twin_extensions(op)) is None:
        return _NOT_EXTENDED_ALIKE
    if op.predicate not in ("eq", "ne"):
        return Declined("the predicate orders its operands")
    return rw.replace(op, CmpI(op.predicate, twins[0].source, twins[1].source))


@canonicalization(ExtSI, name="ExtSIOfExtUI")
def extend_zeros_further(op: ExtSI, rw: Rewriter) -> Outcome:
    """extsi(extui(x)) -> extui(x)"""
    inner = op.source.owner
    if not isinstance(inner, ExtUI):
        return Declined("the operand is not extended with zeros")
    return rw.replace(op, ExtUI(inner.source, op.result.type))


@canonicalization(TruncI, name="TruncIExtSIToExtSI")
def extend_less(op: TruncI, rw: Rewriter) -> Outcome:
    """trunci(ext(x)) -> ext(x), if the result is wider than x."""
    inner = op.source.owner
    if not isinstance(inner, IntExtension) or bit_width(inner.source) >= bit_width(op.result):
        return Declined("the operand is not extended from a type narrower than the result")
    return rw.replace(op, type(inner)(inner.source, op.result.type))


@canonicalization(TruncI, name="TruncIShrSIToTrunciShrUI")
def shift_in_zeros_that_are_dropped(op: TruncI, rw: Rewriter) -> Outcome:
    """trunci(shrsi(x, n)) -> trunci(shrui(x, n)), if the truncation drops exactly n bits."""
    shift, dropped = op.source.owner, bit_width(op.source) - bit_width(op.result)
    if not isinstance(shift, ShRSI) or constant_int(shift.rhs) != dropped:
        return Declined("the operand is not shifted by the number of bits that are dropped")
    logical = ShRUI.create(shift.operands, shift.result_types, shift.properties)
    truncation = TruncI(rw.value(logical), op.result.type)
    # The dropped bits no longer copy the sign, which is what `nsw` promises.
    truncation.update(overflow_flags=op.overflow_flags & Overflow("nuw"))
    return rw.replace(op, truncation)


@canonicalization(TruncF, name="TruncFSIToFPToSIToFP")
def convert_straight_to_narrow_float(op: TruncF, rw: Rewriter) -> Outcome:
    """truncf(itofp(x)) -> itofp(x), unless the first conversion's rounding could show."""
    inner = op.source.owner
    if not isinstance(inner, SIToFP | UIToFP) or op.roundingmode is not None:
        return Declined("the operand is not a converted integer, rounded in the default way")
    wide, narrow = float_type(op.source).format, float_type(op.result).format
    is_exact = bit_width(inner.source) - (not inner.unsigned) <= wide.precision
    overflows_first = narrow.to_float(narrow.largest()) < 2**wide.precision
    if not is_exact and not overflows_first:
        return Declined("rounding twice may differ from rounding once")
    return rw.replace(op, type(inner)(inner.source, op.result.type))


@canonicalization(IndexCast, IndexCastUI, name="IndexCastOfIndexCast")
def drop_index_round_trip(op: IndexCast | IndexCastUI, rw: Rewriter) -> Outcome:
    """index_cast(index_cast(x)) -> x, if the type between holds all of x."""
    inner = op.source.owner
    if not isinstance(inner, type(op)) or inner.source.type is not op.result.type:
        return Declined("the operand is not cast from the result's type")
    if bit_width(op.source) < bit_width(op.result):
        return Declined("the first cast drops bits")
    return rw.replace(op, inner.source)


@canonicalization(IndexCast, IndexCastUI, name="IndexCastOfExtSI")
def cast_to_index_before_extension(op: IndexCast | IndexCastUI, rw: Rewriter) -> Outcome:
    """index_cast(extsi(x)) -> index_cast(x);  index_castui(extui(x)) -> index_castui(x)"""
    inner = op.source.owner
    if not isinstance(inner, IntExtension) or inner.unsigned != op.unsigned:
        return Declined("the operand is not extended as this cast extends")
    return rw.replace(op, type(op)(inner.source, op.result.type))


@canonicalization(Bitcast, name="BitcastOfBitcast")
def merge_bitcasts(op: Bitcast, rw: Rewriter) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    inner = op.source.owner
    if not isinstance(inner, Bitcast):
        return Declined("the operand is not a bitcast")
    return rw.replace(op, Bitcast(inner.source, op.result.type))

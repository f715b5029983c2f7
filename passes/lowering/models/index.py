"""The index dialect, on integers of the chosen width."""

from __future__ import annotations

from pyopt.dialects import index, llvm
from pyopt.dialects.arith.terms import Term
from pyopt.ir import Op, constant_int
from pyopt.rewrite import Outcome

from ..divisions import signed_ceiling, signed_floor
from ..emitter import Emitter, lower_constant, lowering

lowering(index.BoolConstant)(lower_constant)


@lowering(index.Binary)
def lower_binary(op: index.Binary, e: Emitter) -> Outcome:
    return e.replace_elementwise(op, llvm.COUNTERPARTS[op.twin.name], {}, op.attributes)


@lowering(index.Cmp)
def lower_comparison(op: index.Cmp, e: Emitter) -> Outcome:
    return e.replace(op, llvm.ICmp(op.pred, *e.rw.operands))


@lowering(index.Cast)
def lower_cast(op: index.Cast, e: Emitter) -> Outcome:
    type = e.types.of(op.result.type)
    return e.replace(op, e.resized(e[op.source], type, signed=not op.unsigned))


@lowering(index.Constant)
def lower_number(op: index.Constant, e: Emitter) -> Outcome:
    return e.replace(op, e.number(op.value, e.types.index))


@lowering(index.SizeOf)
def lower_size_of(op: Op, e: Emitter) -> Outcome:
    return e.replace(op, e.number(e.types.index.width, e.types.index))


@lowering(index.CeilDivU)
def lower_ceildivu(op: Op, e: Emitter) -> Outcome:
    """ceildivu(a, b) -> 0 if a == 0 else (a - 1) / b + 1"""
    a, b = map(e.term, e.rw.operands)
    zero, one = a.constant(0), a.constant(1)
    rounded = (a - one).unsigned / b + one
    return e.replace(op, a.eq(zero).select(zero, rounded).value)


@lowering(index.CeilDivS)
def lower_ceildivs(op: Op, e: Emitter) -> Outcome:
    return e.replace(op, signed_ceiling(*map(e.term, e.rw.operands)).value)


@lowering(index.FloorDivS)
def lower_floordivs(op: index.FloorDivS, e: Emitter) -> Outcome:
    formula = _floor_by_two_divisions if (constant_int(op.rhs) or 0) > 0 else signed_floor
    return e.replace(op, formula(*map(e.term, e.rw.operands)).value)


def _floor_by_two_divisions(a: Term, b: Term) -> Term:
    """mlir-opt's formula, whose first division may overflow if `b` is -1."""
    zero, one, minus_one = map(a.constant, (0, 1, -1))
    is_reversed = b < zero
    if_negative = minus_one - (is_reversed.select(one, minus_one) - a) / b
    if_positive = a / b
    return ((a < zero).ne(is_reversed) & a.ne(zero)).select(if_negative, if_positive)

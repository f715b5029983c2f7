"""Reductions of one row, with or without a mask."""

from __future__ import annotations

from math import inf, nan

from pyopt.dialects import arith, llvm, vector
from pyopt.ir import Type, Value
from pyopt.ir.types import I32, FloatType, IntegerType
from pyopt.rewrite import Declined, Outcome

from ...emitter import UNUSABLE_FLOATS, Emitter, fastmath_flags, lowering

_ACCUMULATOR_WINS_IF = {"minui": "ule", "minsi": "sle", "maxui": "uge", "maxsi": "sge"}
_NEUTRAL = {
    "add": 0,
    "mul": 1,
    "and": -1,
    "or": 0,
    "xor": 0,
    "minui": -1,
    "maxui": 0,
    "minnumf": -nan,
    "maxnumf": nan,
    "minimumf": inf,
    "maximumf": -inf,
}


def _neutral(kind: str, type: Type) -> float:
    if kind in _NEUTRAL:
        return _NEUTRAL[kind]
    assert isinstance(type, IntegerType)
    return (1 << type.width - 1) - (kind == "minsi")


def _combiner_name(op: vector.Reduction) -> str:
    combiner = vector.combiner(op.kind, op.result.type)
    assert combiner is not None
    return combiner.name


@lowering(vector.Reduction)
def lower_reduction(op: vector.Reduction, e: Emitter) -> Outcome:
    if e.types.is_stored_as_bits(op.result.type):
        return UNUSABLE_FLOATS
    if not isinstance(op.result.type, FloatType):
        return e.replace(op, _reduce_integers(op, e))
    flags = [*op.fastmath, *["reassoc"] * e.options.reassociate]
    return e.replace(op, _reduce_floats(op, e[op.source], arith.FastMath(*flags), e))


def _reduce_integers(op: vector.Reduction, e: Emitter) -> Value:
    name, type = _combiner_name(op), e.types.of(op.result.type)
    total = e(llvm.intrinsic(f"vector.reduce.{llvm.REDUCTIONS[name]}", e[op.source], result=type))
    if op.acc is None:
        return total
    acc = e.term(e[op.acc])
    if predicate := _ACCUMULATOR_WINS_IF.get(op.kind):
        return acc.compare(predicate, total).select(acc, total).value
    return e(llvm.COUNTERPARTS[name].create((acc.value, total), (type,)))


def _reduce_floats(op: vector.Reduction, row: Value, flags: arith.FastMath, e: Emitter) -> Value:
    name, type = _combiner_name(op), op.result.type
    reduce = llvm.INTRINSICS[f"vector.reduce.{llvm.REDUCTIONS[name]}"]
    if op.kind in ("add", "mul"):
        return e(reduce.create((_start(op, e), row), (type,), fastmath_flags(flags)))
    total = e(reduce.create((row,), (type,), fastmath_flags(flags)))
    if op.acc is None:
        return total
    return e(llvm.COUNTERPARTS[name].create((total, e[op.acc]), (type,)))


def _start(op: vector.Reduction, e: Emitter) -> Value:
    type = e.types.of(op.result.type)
    return e[op.acc] if op.acc else e.number(_neutral(op.kind, type), type)


@lowering(vector.Mask)
def lower_masked_reduction(masking: vector.Mask, e: Emitter) -> Outcome:
    op = masking.masked
    if not isinstance(op, vector.Reduction):
        return Declined("the masked op is not a reduction")
    if e.types.is_stored_as_bits(op.result.type):
        return UNUSABLE_FLOATS
    row, mask = e[op.source], e[masking.mask]
    predicated = f"vp.reduce.{llvm.REDUCTIONS[_combiner_name(op)]}"
    if predicated not in llvm.INTRINSICS:
        filled = e(llvm.Select(mask, row, e.number(_NEUTRAL[op.kind], row.type)))
        return e.replace(masking, _reduce_floats(op, filled, op.fastmath, e))
    start, length = _start(op, e), e.number(op.source.type.shape[0], I32)
    if op.source.type.is_scalable:
        length = e(arith.MulI(length, e(arith.IndexCast(e(vector.VScale()), I32))))
    return e.replace(masking, llvm.intrinsic(predicated, start, row, mask, length))

"""The canonicalizations of the index dialect."""

from __future__ import annotations

from pyopt.dialects.index import Associative, Cmp, Sub
from pyopt.ir import constant_int
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(Associative)
def merge_constants(op: Associative, rw: Rewriter) -> Outcome:
    """(x . c1) . c2 -> x . (c1 . c2)"""
    inner, kind = op.lhs.owner, type(op)
    if not isinstance(inner, kind):
        return Declined("the lhs is not an op of the same kind")
    if constant_int(inner.rhs) is None or constant_int(op.rhs) is None:
        return Declined("an rhs is not constant")
    merged = kind(inner.rhs, op.rhs)
    if merged.fold() is None:
        merged.erase()
        return Declined("the constants combine differently at 32 and 64 bits")
    return rw.replace(op, kind(inner.lhs, rw.fold(merged)))


@canonicalization(Cmp)
def compare_difference(op: Cmp, rw: Rewriter) -> Outcome:
    """x - y == 0 -> x == y, and 0 == x - y -> y == x"""
    for (side, zero), order in (op.operands, 1), (op.operands[::-1], -1):
        if isinstance(side.owner, Sub) and constant_int(zero) == 0:
            if op.pred not in ("eq", "ne"):
                return Declined("the difference may wrap around")
            return rw.replace(
                op, Cmp.create(side.owner.operands[::order], op.result_types, op.properties)
            )
    return Declined("it does not compare a difference with zero")

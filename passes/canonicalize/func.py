"""Canonicalization patterns of the func dialect."""

from __future__ import annotations

from pyopt.dialects import func
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(func.CallIndirect)
def call_constant_directly(op: func.CallIndirect, rw: Rewriter) -> Outcome:
    """call_indirect (constant @f)(x) -> call @f(x)"""
    callee = op.callee.owner
    if not isinstance(callee, func.Constant):
        return Declined("the callee is not a constant")
    return rw.replace(op, func.Call(callee.value, op.arguments, op.result_types))

"""Calls."""

from __future__ import annotations

from typing import Any

from ...dialects import func
from ..errors import Trap
from ..library import call_function
from ..machine import Machine, semantics
from ..values import UNDEFINED


@semantics(func.Call)
def call(m: Machine, op: func.Call) -> list[Any]:
    return call_function(m, m.lookup(op, op.callee), m.all(op.arguments))


@semantics(func.Constant)
def constant(m: Machine, op: func.Constant) -> Any:
    return m.lookup(op, op.value)


@semantics(func.CallIndirect)
def call_indirect(m: Machine, op: func.CallIndirect) -> list[Any]:
    if m[op.callee] is UNDEFINED:
        raise Trap("calls an undefined function")
    return call_function(m, m[op.callee], m.all(op.arguments))

"""Calls."""

from __future__ import annotations

from typing import Any

from ...dialects import func
from ...ir import Op
from ..errors import Trap
from ..library import call_runner
from ..machine import Machine, semantics
from ..values import UNDEFINED


@semantics(func.Call)
def call(m: Machine, op: func.Call) -> list[Any]:
    return _call(m, m.lookup(op, op.callee), m.all(op.arguments))


def _call(m: Machine, callee: Op | None, arguments: list[Any]) -> list[Any]:
    if isinstance(callee, func.FunctionLike) and callee.is_external:
        results = call_runner(m, callee.sym_name, arguments, callee.function_type)
        if results is not None:
            return results
    return m.call(callee, arguments)


@semantics(func.Constant)
def constant(m: Machine, op: func.Constant) -> Any:
    return m.lookup(op, op.value)


@semantics(func.CallIndirect)
def call_indirect(m: Machine, op: func.CallIndirect) -> list[Any]:
    if m[op.callee] is UNDEFINED:
        raise Trap("calls an undefined function")
    return _call(m, m[op.callee], m.all(op.arguments))

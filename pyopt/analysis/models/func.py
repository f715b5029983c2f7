"""The func dialect."""

from __future__ import annotations

from ...dialects import func
from ..interfaces import Call, Function


@Call.model(func.Call)
class DirectCall(Call):
    op: func.Call

    @property
    def callee(self) -> str:
        return self.op.callee


@Function.model(func.Func)
class Func(Function):
    exit = func.Return

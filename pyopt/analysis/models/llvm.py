"""The LLVM dialect."""

from __future__ import annotations

from collections.abc import Sequence

from ...dialects import llvm
from ...ir import Value
from ..interfaces import Call, Function


@Call.model(llvm.Call)
class DirectCall(Call):
    op: llvm.Call

    @property
    def callee(self) -> str:
        """A call through a pointer names no symbol."""
        return self.op.callee or ""

    @property
    def arguments(self) -> Sequence[Value]:
        return self.op.arguments


@Function.model(llvm.Func)
class Func(Function):
    exit, branch = llvm.Return, llvm.Br

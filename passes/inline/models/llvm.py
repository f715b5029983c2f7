"""What a call does for an LLVM function, beside passing values, keeps it from being inlined."""

from __future__ import annotations

from pyopt.analysis.interfaces import Call
from pyopt.dialects import llvm
from pyopt.ir import Region

from ..inlinable import Inlinable

_COPIED = ("llvm.byval", "llvm.inalloca")


@Inlinable.model(llvm.Call)
class MarkedCall(Inlinable):
    op: llvm.Call

    @property
    def is_refused(self) -> bool:
        return self.op.no_inline or bool(self.op.bundles)


@Inlinable.model(llvm.Func)
class Func(Inlinable):
    op: llvm.Func
    holds_branches = True

    @property
    def is_refused(self) -> bool:
        op = self.op
        copies = any(key in each.entries for each in op.arg_attrs or () for key in _COPIED)
        return op.no_inline or op.function_type.is_variadic or copies


@Inlinable.model(llvm.Alloca)
class Alloca(Inlinable):
    def why_not_move(self, call: Call, body: Region) -> str | None:
        return "the callee's stack memory would outlive the call"

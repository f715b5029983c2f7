"""Affine ops take a function's own values as subscripts, which they may not be at the call."""

from __future__ import annotations

from pyopt.analysis.interfaces import Call
from pyopt.dialects import affine
from pyopt.dialects.affine.compose import canonicalize
from pyopt.dialects.affine.memory import Read, Write
from pyopt.dialects.affine.scope import is_valid_dim, is_valid_symbol
from pyopt.ir import Region, constant_of
from pyopt.ir.effects import is_effect_free
from pyopt.ir.traits import AFFINE_SCOPE, RECURSIVE_EFFECTS
from pyopt.rewrite import Rewriter

from ..inlinable import Inlinable


def _keeps_scope(call: Call) -> bool:
    host = call.op.parent_op
    return host is not None and bool(host.traits & AFFINE_SCOPE)


@Inlinable.model("affine")
class AffineOp(Inlinable):
    def why_not_move(self, call: Call, body: Region) -> str | None:
        if _keeps_scope(call) or isinstance(call.op.parent_op, affine.AffineLoop | affine.If):
            return None
        return "the callee has affine ops, and the call is in no affine region"

    def why_not_host(self, body: Region) -> str | None:
        for op in body.entry:
            is_plain = is_effect_free(op) and not op.traits & RECURSIVE_EFFECTS
            if not is_plain and not isinstance(op, Read | Write):
                return "the callee has effects that affine analyses cannot see"
        return None


@Inlinable.model(affine.Apply, Read, Write)
class Mapped(AffineOp):
    op: affine.Apply | Read | Write

    def why_not_move(self, call: Call, body: Region) -> str | None:
        if (reason := super().why_not_move(call, body)) or _keeps_scope(call):
            return reason
        for value in self.op.map_operands:
            if value.owner is body.entry:
                is_valid = is_valid_dim(call.arguments[value.index])
            else:
                composes = isinstance(value.owner, affine.Apply) and isinstance(
                    self.op, affine.Apply
                )
                is_valid = composes or constant_of(value) is not None
            if not is_valid:
                return "a subscript would no longer be a valid dimension"
        return None

    def settle(self) -> None:
        """In an affine loop, what was a symbol in the callee may be only a dimension."""
        op = self.op
        if not all(map(is_valid_symbol, op.map_operands[op.map.num_dims :])):
            Rewriter(before=op).replace(op, op.with_map(*canonicalize(op.map, op.map_operands)))

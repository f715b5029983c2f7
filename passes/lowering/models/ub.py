"""The ub dialect."""

from __future__ import annotations

from pyopt.dialects import llvm, ub
from pyopt.rewrite import Outcome

from ..emitter import NO_COUNTERPART, Emitter, lowering


@lowering(ub.Poison)
def lower_poison(op: ub.Poison, e: Emitter) -> Outcome:
    type = e.types[op.result.type]
    return NO_COUNTERPART if type is None else e.replace(op, llvm.Poison(type))


@lowering(ub.Unreachable)
def lower_unreachable(op: ub.Unreachable, e: Emitter) -> Outcome:
    return e.replace(op, llvm.Unreachable())

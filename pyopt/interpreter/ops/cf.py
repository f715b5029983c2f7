"""Branches, each giving the position of the successor that it takes, and assertions."""

from __future__ import annotations

from ...dialects import cf
from ..errors import Trap
from ..machine import Machine, semantics


@semantics(cf.Br)
def br(m: Machine, op: cf.Br) -> int:
    return 0


@semantics(cf.CondBr)
def cond_br(m: Machine, op: cf.CondBr) -> int:
    return 0 if m.integer(op.condition) else 1


@semantics(cf.Switch)
def switch(m: Machine, op: cf.Switch) -> int:
    flag, cases = m.integer(op.flag), op.case_values.integers() if op.case_values else []
    return cases.index(flag) + 1 if flag in cases else 0


@semantics(cf.Assert)
def assertion(m: Machine, op: cf.Assert) -> None:
    if not m.integer(op.arg):
        raise Trap(f"failed: {op.properties['msg']}")

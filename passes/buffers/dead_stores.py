"""Erasing buffers that are written and never read."""

from __future__ import annotations

from pyopt.dialects import memref
from pyopt.ir import Op, Value
from pyopt.ir.builder import Listener
from pyopt.pipeline import explain
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter


def _only_writers(buffer: Value) -> list[Op] | None:
    """The ops that use the buffer, users first, if they do nothing but write to it and free it."""
    found: list[Op] = []
    for user in buffer.users:
        if isinstance(user, memref.ViewLike) and len(user.results) == 1:
            inner = _only_writers(user.results[0]) if user.operands[0] is buffer else None
            if inner is None:
                return None
            found += inner
        elif user.results or user.regions or not _only_changes(user, buffer):
            return None
        found.append(user)
    return found


def _only_changes(op: Op, buffer: Value) -> bool:
    effects = op.effects()
    return bool(effects) and all(kind != "read" and to is buffer for kind, to in effects or ())


def _erase_unread(alloc: memref.AllocLike, listener: Listener | None) -> Outcome:
    writers = _only_writers(alloc.result)
    if writers is None:
        return Declined("it may be read")
    for op in (*writers, alloc):
        Rewriter(before=op, listener=listener).erase(op)
    return REWRITTEN


def erase_unread_buffers(root: Op, listener: Listener | None = None) -> None:
    for alloc in root.walk(memref.AllocLike):
        explain("erase_unread_buffer", alloc, _erase_unread(alloc, listener))

"""What ops do to memory, and what follows from that: which may be erased, merged or moved."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .core import Op, Value
from .traits import (
    NO_EFFECTS,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    SYMBOL,
    TERMINATOR,
)


class Effect(NamedTuple):
    kind: Literal["read", "write", "allocate", "free"]
    value: Value | None = None  # The buffer; None for any memory.


def effects_within(op: Op) -> list[Effect] | None:
    """The effects of running the op, with those of the ops inside it. None if any are unknown."""
    found: list[Effect] = []
    pending = [op]
    while pending:
        op = pending.pop()
        effects = op.effects()
        if effects is None:
            return None
        found += effects
        if op.traits & RECURSIVE_EFFECTS:
            pending += op.children()
    return found


def is_effect_free(op: Op) -> bool:
    return bool(op.traits & NO_EFFECTS) or effects_within(op) == []


def is_speculatable(op: Op) -> bool:
    if op.traits & RECURSIVELY_SPECULATABLE:
        return all(map(is_speculatable, op.children()))
    return op.is_speculatable()


def is_pure(op: Op) -> bool:
    return is_speculatable(op) and is_effect_free(op)


def is_removable(op: Op) -> bool:
    """Whether only its results keep the op alive: it at most reads, or allocates those results."""
    traits = op.traits
    if traits & (TERMINATOR | SYMBOL):
        return False
    if traits & NO_EFFECTS:
        return True
    pending = [op]
    while pending:
        op = pending.pop()
        effects = op.effects()
        if effects is None:
            return False
        allocated = [v for kind, v in effects if kind == "allocate" and v and v.owner is op]
        if any(kind != "read" and value not in allocated for kind, value in effects):
            return False
        if op.traits & RECURSIVE_EFFECTS:
            pending += op.children()
    return True


def is_dead(op: Op) -> bool:
    return not op.is_used and is_removable(op)

"""Patterns on `affine.if`."""

from __future__ import annotations

from pyopt.dialects.affine import If
from pyopt.ir.affine import constant
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(If, name="SimplifyDeadElse")
def drop_empty_else(op: If, rw: Rewriter) -> Outcome:
    """if c { a } else { } -> if c { a }"""
    if op.results or not op.else_region.blocks or op.else_region.entry.statements:
        return Declined("there is no empty else block")
    rw.erase_block(op.else_region.entry)
    return rw.modified(op)


@canonicalization(If, name="AlwaysTrueOrFalseIf")
def take_known_branch(op: If, rw: Rewriter) -> Outcome:
    """if (0 == 0) { a } else { b } -> a; and with (1 == 0), -> b"""
    if op.condition.is_equality != (True,) or op.condition.results[0] not in map(constant, (0, 1)):
        return Declined("the set is not trivially full or empty")
    region = op.then_region if op.condition.results[0] is constant(0) else op.else_region
    return rw.replace_with_block(op, region.entry) if region.blocks else rw.erase(op)

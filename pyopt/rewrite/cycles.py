"""Ops that depend on their own results, as they may in a graph region or in dead code.

A rewrite that looks through an operand's producer could go round such a cycle for ever.
"""

from __future__ import annotations

from collections.abc import Iterable

from ..ir import Op, Region
from ..ir.traits import UNREGISTERED


def circular_ops(region: Region) -> set[Op]:
    """The ops on a cycle of uses in the region, those that depend on them, and all inside these.

    No rewrite looks through an unregistered op, so one breaks a cycle.
    """
    producers = [op for block in region.blocks for op in block if op.results and _is_known(op)]
    users: dict[object, list[Op]] = {op: [] for op in producers}
    waiting: dict[Op, int] = {}  # For how many of the values that it uses.
    for op in producers:
        needed = [v.owner for inner in op.walk() for v in inner.operands if v.owner in users]
        waiting[op] = len(needed)
        for producer in needed:
            users[producer].append(op)
    ready = [op for op, count in waiting.items() if not count]
    for op in ready:  # The list is its own queue.
        for user in users[op]:
            waiting[user] -= 1
            if not waiting[user]:
                ready.append(user)
    return _with_dependents(op for op, count in waiting.items() if count)


def _is_known(op: Op) -> bool:
    return not op.traits & UNREGISTERED


def _with_dependents(ops: Iterable[Op]) -> set[Op]:
    found, pending = set[Op](), list(ops)
    while pending:
        if (op := pending.pop()) not in found and _is_known(op):
            found.add(op)
            pending += [*op.users, *op.children()]
    return found

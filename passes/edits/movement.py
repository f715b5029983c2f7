"""Finding what must move for some values to be available earlier."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.analysis.dominance import Dominance
from pyopt.ir import Op, Value
from pyopt.ir.effects import is_pure


def ops_to_move_before(anchor: Op, values: Iterable[Value]) -> list[Op] | None:
    """The ops, in order, that must move for the values to exist at `anchor`; None if one can't."""
    dominance = Dominance()
    late: dict[Op, None] = {}
    met: set[Op] = set()
    pending: list[Value | Op] = [*reversed([*values])]  # An op waits below what it needs.
    while pending:
        item = pending.pop()
        if isinstance(item, Op):
            late[item] = None
        elif (op := item.producer) not in late and not dominance.is_available(item, anchor):
            if op is None or op in met or op.contains(anchor) or not is_pure(op):
                return None
            met.add(op)
            captured = [value for region in op.regions for value in region.captured_values()]
            pending += [op, *reversed([*captured, *op.operands])]
    return list(late)

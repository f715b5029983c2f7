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

    def visit(value: Value) -> bool:
        op = value.producer
        if op in late or dominance.is_available(value, anchor):
            return True
        if op is None or op is anchor or op.regions or not is_pure(op):
            return False
        is_movable = all(map(visit, op.operands))
        late[op] = None
        return is_movable

    return list(late) if all(map(visit, values)) else None

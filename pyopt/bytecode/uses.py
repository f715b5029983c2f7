"""The order of each value's uses, which shows in what passes do, and so is kept.

By default the newest use is the last in a walk. A file lists the exceptions: for each use, from the
last in a walk to the first, its place among the uses from the newest to the oldest.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..ir.core import Op, Use, Value
from ..ir.positions import is_permutation
from .wire import Buffer, Cursor, Unreadable


def unusual_orders(values: Sequence[Value], ranks: Mapping[Op, int]) -> Buffer:
    """Empty if there are none. `ranks` has each op's place in a walk."""
    orders: dict[int, list[int]] = {}
    for value in values:
        if len(value.use_set) > 1:
            uses = [(ranks[op], position) for op, position in value.uses if op in ranks]
            order = sorted(range(len(uses)), key=uses.__getitem__, reverse=True)
            if order != sorted(order):
                orders[value.index] = order
    out = Buffer()
    if orders and len(values) > 1:
        out.number(len(orders))
    for index, order in orders.items():
        if len(values) > 1:
            out.number(index)
        out.flagged(len(order), False)
        for place in order:
            out.number(place)
    return out


class UseOrders:
    """The orders that a file lists, until all of the uses have been read."""

    def __init__(self) -> None:
        self._listed: dict[Value, tuple[list[int], int, int]] = {}

    def read(self, c: Cursor, values: Sequence[Value]) -> None:
        for _ in c.count() if len(values) > 1 else range(1):
            index = c.checked(c.number() if len(values) > 1 else 0, len(values), "value")
            count, in_pairs = c.flagged()
            self._listed[values[index]] = [c.number() for _ in c.bounded(count)], in_pairs, c.at

    def reset(self, value: Value) -> None:
        """Asks for the default order, of a value whose uses were not added in it."""
        self._listed.setdefault(value, ([], True, 0))

    def apply(self, ranks: Mapping[Op, int]) -> None:
        def rank(use: Use) -> tuple[int, int]:
            return ranks[use[0]], use[1]

        for value, (order, in_pairs, offset) in self._listed.items():
            uses = sorted(value.use_set, key=rank, reverse=True)
            if in_pairs:  # Of a place and a use, for those that moved.
                moved = dict(zip(order[1::2], order[::2]))
                order = [moved.get(place, place) for place in range(len(uses))]
            if not is_permutation(order, len(uses)):
                raise Unreadable("the order of a value's uses does not fit them", offset)
            by_place = dict(zip(order, uses))
            value.use_set = {by_place[place]: None for place in reversed(range(len(uses)))}

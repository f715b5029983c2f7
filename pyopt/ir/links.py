"""Following the links between a block's ops: to number them in order, and to list them."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .core import Op

GAP = 1 << 24  # Between the order numbers of neighbouring ops, leaving room for insertions.


def spread_from(first: Op) -> None:
    """Renumbers the fewest ops that leaves ample room between them, as Dietz and Sleator do."""
    order, count, end = first.order, 1, first.next
    while end is not None and end.order - order <= 64 * count * count:
        count, end = count + 1, end.next
    step = GAP if end is None else (end.order - order) // (count + 1)
    op: Op | None = first
    while op is not None and op is not end:
        order = op.order = order + step
        op = op.next


def collect(op: Op, ops: list[Op], post_order: bool) -> None:
    """Appends all that is inside the op."""
    for region in op.regions:
        for block in region.blocks:
            inner = block.first
            while inner is not None:
                if not inner.regions:
                    ops.append(inner)
                elif post_order:
                    collect(inner, ops, True)
                    ops.append(inner)
                else:
                    ops.append(inner)
                    collect(inner, ops, False)
                inner = inner.next

"""Small steps that upgrades and downgrades share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..ir import Builder, Op, Value
from ..ir.builder import OpT
from ..ir.effects import is_dead


def replace(op: Op, values: Sequence[Value]) -> None:
    for result, value in zip(op.results, values):
        value.name = value.name or result.name
        result.replace_uses(value)
    op.erase()


def substitute(op: Op, new: Op) -> None:
    """Puts a new op in the place of one, with its discardable attributes."""
    new.attributes = {**op.attributes, **new.attributes}
    replace(op, Builder(before=op).insert(new).results)


def recreated(op: Op, cls: type[OpT]) -> OpT:
    """An op of another class, which takes over the parts and the place of this one."""
    regions = [region.take() for region in op.regions]
    attributes = {**op.properties, **op.attributes}
    new = cls.create(op.operands, op.result_types, {}, attributes, regions, op.successors)
    new.location = op.location
    if op.parent is not None:
        op.parent.insert(new, op)
    replace(op, new.results)
    return new


def erase_unused(values: Iterable[Value]) -> None:
    """Erases the computations that served only these values, if nothing uses them now."""
    pending = list(values)
    while pending:
        op = pending.pop().producer
        if op is not None and op.parent is not None and not op.regions and is_dead(op):
            pending += op.operands
            op.erase()

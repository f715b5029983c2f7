"""The casts that stand at the seams of a conversion, and how they cancel."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from ..ir import Op, Type, Value

CAST_NAME = "builtin.unrealized_conversion_cast"


def cast_giving(values: Sequence[Value]) -> Op | None:
    """The cast whose results these are, all of them and in order."""
    owner = values[0].owner if values else None
    if isinstance(owner, Op) and owner.name == CAST_NAME and owner.results == values:
        return owner
    return None


def earlier_form(values: tuple[Value, ...], types: tuple[Type, ...]) -> tuple[Value, ...] | None:
    """The nearest values of these types from which a chain of casts leads to `values`."""
    seen: set[Op] = set()  # A graph region may hold a cycle of casts.
    while tuple([value.type for value in values]) != types:
        cast = cast_giving(values)
        if cast is None or cast in seen:
            return None
        seen.add(cast)
        values = cast.operands
    return values


def reconcile_casts(casts: Collection[Op]) -> list[Op]:
    """Bypasses each cast that returns to an earlier type, and erases those that nothing needs.

    Gives the casts that remain.
    """
    for cast in reversed(list(casts)):
        sources = earlier_form(cast.operands, cast.result_types)
        if sources is not None and all(source.owner is not cast for source in sources):
            for result, source in zip(cast.results, sources):
                result.replace_uses(source)

    unneeded = set(casts)
    pending = [cast for cast in casts if cast.is_used and not unneeded.issuperset(cast.users)]
    while pending:
        cast = pending.pop()
        if cast in unneeded:
            unneeded.remove(cast)
            pending += [value.owner for value in cast.operands if isinstance(value.owner, Op)]
    for cast in unneeded:
        cast.erase()
    return [cast for cast in casts if cast not in unneeded]

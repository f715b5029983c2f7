"""Whether two versions of a program compute the same, on generated inputs."""

from __future__ import annotations

from collections.abc import Iterator

from ...dialects.func import FunctionLike
from ...ir import Op
from ...ir.equivalence import regions_match, shells_match
from ...ir.symbols import SymbolTables, visibility_of
from ...recursion import deep_recursion
from ..functions import find_entry, functions_in, needed_by
from ..lanes import CHECKED_VSCALE, scaled_by
from .trials import DEFAULT_SECONDS, Fallback, Limits
from .verdict import Progress, Verdict, compare_functions

__all__ = [
    "Progress",
    "Verdict",
    "compare",
    "compare_functions",
    "is_copy",
    "is_unchanged",
    "missing",
    "verdicts",
]


@deep_recursion()
def compare(
    before: Op,
    after: Op,
    *,
    entry: str | None = None,
    seed: int = 0,
    budget: float = DEFAULT_SECONDS,
    vscale: int = CHECKED_VSCALE,
    fallback: Fallback | None = None,
) -> list[Verdict]:
    """A verdict for each function of `before`, or for `entry` alone.

    `budget` limits the seconds that each may take, and `vscale` scales scalable vectors.
    """
    with scaled_by(vscale):
        return [*verdicts(before, after, entry, seed, Limits(budget, fallback=fallback))]


def verdicts(
    before: Op,
    after: Op,
    entry: str | None,
    seed: int,
    limits: Limits,
    progress: Progress = lambda _: None,
) -> Iterator[Verdict]:
    if entry is None:
        older, newer = functions_in(before), functions_in(after)
    else:
        old, new = find_entry(before, entry), find_entry(after, entry)
        older, newer = {old.sym_name: old}, {old.sym_name: new}
    if older.keys().isdisjoint(newer):
        return  # They are not versions of one program.
    for name, old in older.items():
        if name in newer:
            yield compare_functions(name, old, newer[name], seed, None, limits, progress)
        elif verdict := missing(name, old, after):
            yield verdict


def missing(name: str, before: FunctionLike, module: Op) -> Verdict | None:
    """The verdict on a function that the module no longer defines. A private one may go."""
    if visibility_of(before) != "public":
        return None
    symbol: Op | None = module
    for part in name.split("::"):
        symbol = symbol and SymbolTables().symbols_of(symbol).get(part)
    if symbol is not None and not isinstance(symbol, FunctionLike):
        return Verdict(name, "unchecked", f"cannot run '{symbol.name}'")
    scopes = [op for op in before.ancestors() if op.parent_op]
    if any(visibility_of(scope) != "public" for scope in scopes):
        return None
    return Verdict(name, "different", "it is public, and is no longer defined")


def is_copy(old: Op, new: Op) -> bool:
    return shells_match(old, new) and regions_match(old, new)


def is_unchanged(name: str, before: Op, after: Op) -> bool:
    """Whether both modules have the very same function of that name, and all that it needs."""
    old, new = (functions_in(module).get(name) for module in (before, after))
    if old is None or new is None:
        return False
    older, newer = needed_by(old), needed_by(new)
    return len(older) == len(newer) and all(map(is_copy, older, newer))

"""Whether two versions of a function compute the same, on generated inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from time import thread_time
from typing import Literal, NamedTuple

from ..dialects.func import FunctionLike
from ..ir import Op, Type
from ..ir.equivalence import regions_match, shells_match
from ..ir.locations import Location
from ..ir.symbols import SymbolTables, visibility_of
from ..ir.types import RankedType, ShapedType
from ..recursion import deep_recursion
from .elements import Array
from .errors import OverBudget, Stopped, Unsupported
from .functions import find_entry, functions_in, needed_by, to_array
from .lanes import CHECKED_VSCALE, scaled_by
from .observations import Counterparts, Version, shown
from .search import Search
from .trials import DEFAULT_SECONDS, Bench, Difference, Fallback, Limits, explained
from .values import Tensor

Progress = Callable[[str], None]  # Hears what is being done, and an empty text when nothing is.
_PLACES_SHOWN = 5
_AS_NATIVE_CODE = "as native code, blind to bounds, undefined elements and coverage"


class Verdict(NamedTuple):
    function: str
    status: Literal["same", "different", "unchecked"]
    detail: str  # The difference, or why nothing could be checked, or how much was.
    inputs: Sequence[Array] = ()  # Those that show the difference.
    unreached: Sequence[str] = ()  # The places of the branches that no trial took.
    is_native: bool = False  # Whether it is the same only as far as native code can tell.

    def __str__(self) -> str:
        words = {"same": "same results", "different": "results differ", "unchecked": "not checked"}
        text = f"@{self.function}: {words[self.status]}: {self.detail}"
        if self.unreached:
            more = len(self.unreached) - _PLACES_SHOWN
            places = ", ".join(self.unreached[:_PLACES_SHOWN])
            text += f"; no trial reached {places}{f' and {more} more' * (more > 0)}"
        return text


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


@deep_recursion()
def compare_functions(
    name: str,
    before: FunctionLike,
    after: FunctionLike,
    seed: int = 0,
    home: Op | None = None,
    limits: Limits = Limits(),  # noqa: B008 (it is immutable)
    progress: Progress = lambda _: None,
) -> Verdict:
    """`after` may define what `before` leaves undefined, but not the reverse."""
    try:
        pair = Counterparts(Version(before, home), Version(after), limits.forbids_leaks)
    except Unsupported as refusal:
        return Verdict(name, "unchecked", refusal.message)
    try:
        if limits.is_too_long:
            verdict = _natively(name, pair, limits, seed, progress)
            if verdict.status != "unchecked":
                return verdict
        return _interpreted(name, pair, limits, seed, progress)
    finally:
        progress("")


def _interpreted(
    name: str, pair: Counterparts, limits: Limits, seed: int, progress: Progress
) -> Verdict:
    bench = Bench(pair, limits, lambda trial: progress(f"checking @{name}: trial {trial}"))
    search = Search(bench, limits, seed)
    try:
        search.run()
    except Difference as found:
        return _different(name, pair.before.function, found)
    if not bench.has_evidence:
        why = explained(search.obstacle) if search.obstacle else "it runs only on empty tensors"
        may_fall_back = limits.fallback and not limits.is_too_long and not bench.is_late
        if may_fall_back and isinstance(search.obstacle, OverBudget):
            left = limits._replace(seconds=bench.budget.deadline - thread_time())
            verdict = _natively(name, pair, left, seed, progress)
            if verdict.status != "unchecked":
                return verdict
            why += f"; {verdict.detail}"
        return Verdict(name, "unchecked", why)
    detail = _trials(bench.passed)
    if covered := str(bench.coverage):
        detail += f", covering {covered}"
    if isinstance(search.obstacle, Unsupported):
        detail += f"; on other inputs, {explained(search.obstacle)}"
    places = dict.fromkeys(map(_place, bench.coverage.unreached()))  # The versions may share some.
    return Verdict(name, "same", detail, unreached=[*places])


def _natively(
    name: str, pair: Counterparts, limits: Limits, seed: int, progress: Progress
) -> Verdict:
    assert limits.fallback is not None
    progress(f"checking @{name} as native code")
    try:
        passed = limits.fallback(pair, limits, seed)
    except Difference as found:
        return _different(name, pair.before.function, found, "as native code, ")
    except Stopped as stop:
        return Verdict(name, "unchecked", f"as native code, {explained(stop)}")
    return Verdict(name, "same", f"{_trials(passed)} {_AS_NATIVE_CODE}", is_native=True)


def _different(name: str, before: FunctionLike, found: Difference, how: str = "") -> Verdict:
    types = before.function_type.inputs
    shapes = ", ".join(map(_described, found.inputs, types))
    detail = how + f"on inputs ({shapes}), " * bool(types) + found.description
    return Verdict(name, "different", detail, [*map(to_array, found.inputs, types)])


def _trials(count: int) -> str:
    return f"{count} trial{'s' * (count > 1)}"


def _described(tensor: Tensor, type: Type) -> str:
    if isinstance(type, RankedType):
        return str(type if type.is_static else type.with_shape(tensor.shape[: type.rank]))
    if isinstance(type, ShapedType):
        return f"{type} of shape {list(tensor.shape)}"
    return f"{shown(tensor)} : {type}"


def _place(location: Location) -> str:
    place = location.file_location()
    return f"{place.file}:{place.line}:{place.column}" if place else "a branch without a location"

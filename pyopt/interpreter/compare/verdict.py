"""The verdict on two versions of one function, and its wording."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from time import thread_time
from typing import Literal, NamedTuple

from ...dialects.func import FunctionLike
from ...ir import Op, Type
from ...ir.locations import Location
from ...ir.types import RankedType, ShapedType
from ...recursion import deep_recursion
from ..elements import Array
from ..errors import OverBudget, Stopped, Unsupported, explained
from ..functions import to_array
from ..values import Tensor
from .observations import Counterparts, Version, shown
from .search import Search
from .trials import Bench, Difference, Limits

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
        return _Comparison(name, pair, limits, seed, progress).verdict()
    finally:
        progress("")


class _Comparison:
    def __init__(
        self, name: str, pair: Counterparts, limits: Limits, seed: int, progress: Progress
    ) -> None:
        self.name, self.pair, self.limits, self.seed = name, pair, limits, seed
        self.progress = progress
        self.bench = Bench(pair, limits, lambda trial: progress(f"checking @{name}: trial {trial}"))

    def verdict(self) -> Verdict:
        if self.limits.is_too_long and self._native.status != "unchecked":
            return self._native
        search = Search(self.bench, self.limits, self.seed)
        try:
            search.run()
        except Difference as found:
            return self._different(found)
        if self.bench.has_evidence:
            return self._same(search.obstacle)
        why = explained(search.obstacle) if search.obstacle else "it runs only on empty tensors"
        may_fall_back = self.limits.fallback and not self.bench.is_late
        if may_fall_back and isinstance(search.obstacle, OverBudget):
            if self._native.status != "unchecked":
                return self._native
            why += f"; {self._native.detail}"
        return Verdict(self.name, "unchecked", why)

    @cached_property
    def _native(self) -> Verdict:
        assert self.limits.fallback is not None
        self.progress(f"checking @{self.name} as native code")
        left = self.limits._replace(seconds=self.bench.budget.deadline - thread_time())
        try:
            passed = self.limits.fallback(self.pair, left, self.seed)
        except Difference as found:
            return self._different(found, "as native code, ")
        except Stopped as stop:
            return Verdict(self.name, "unchecked", f"as native code, {explained(stop)}")
        return Verdict(self.name, "same", f"{_trials(passed)} {_AS_NATIVE_CODE}", is_native=True)

    def _same(self, obstacle: Stopped | None) -> Verdict:
        detail, coverage = _trials(self.bench.passed), self.bench.coverage
        if covered := str(coverage):
            detail += f", covering {covered}"
        if isinstance(obstacle, Unsupported):
            detail += f"; on other inputs, {explained(obstacle)}"
        places = dict.fromkeys(map(_place, coverage.unreached()))  # The versions may share some.
        return Verdict(self.name, "same", detail, unreached=[*places])

    def _different(self, found: Difference, how: str = "") -> Verdict:
        if types := self.pair.before.function.function_type.inputs:
            how += f"on inputs ({', '.join(map(_described, found.inputs, types))}), "
        inputs = [*map(to_array, found.inputs, types)]
        return Verdict(self.name, "different", how + found.description, inputs)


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
    return place.heading if place else "a branch without a location"

"""The instrument behind `--verify-semantics`."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from typing import NoReturn

from ..dialects.func import FunctionLike
from ..ir import Diagnostic, Op
from ..ir.equivalence import shells_match
from ..ir.symbols import symbol_name_of, visibility_of
from ..pipeline import Instrumentation, Pass
from .compare import Progress, Verdict, compare_functions, is_copy, missing
from .compare.trials import DEFAULT_SECONDS, Fallback, Limits
from .functions import functions_in, needed_by
from .lanes import scaled_by

_DEALLOCATIONS = ("buffer-deallocation-pipeline", "ownership-based-buffer-deallocation")


class SemanticCheck(Instrumentation):
    """Stops the pipeline at the first pass, or step of one, that changes a function's results.

    `say` gets each line of its report, and `progress` the function that is being run. If `strict`,
    a changed function that cannot be checked stops the pipeline too. Given a `budget` in seconds,
    it searches as long as `compare` does.
    """

    def __init__(
        self,
        say: Callable[[str], None],
        progress: Progress = lambda _: None,
        *,
        strict: bool = False,
        budget: float | None = None,
        vscale: int | None = None,
        fallback: Fallback | None = None,
    ) -> None:
        self.say, self.progress, self.strict, self.vscale = say, progress, strict, vscale
        self.limits = Limits(budget or DEFAULT_SECONDS, budget is not None, fallback=fallback)
        self.totals: Counter[str] = Counter()
        self._reported: set[object] = set()
        self._is_too_long: defaultdict[str, bool] = defaultdict(bool)  # By function.
        self._before: Op | None = None
        self._objection: Diagnostic | None = None

    def before_pass(self, step: Pass, op: Op) -> None:
        self._remember(op)

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        self._check(op, f"{description} (in -{step.name})")
        self._remember(op)

    def after_pass(self, step: Pass, op: Op) -> None:
        self._check(op, f"-{step.name}", frees_all=step.name in _DEALLOCATIONS)

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        if error is not self._objection:
            self.verdict = "not checked, since it failed"

    def finish(self) -> None:
        self.say(f"verify-semantics: {_summary(self.totals)}")

    def _remember(self, op: Op) -> None:
        if self._before is not None:
            self._before.erase()
        self._before = op.clone()

    def _check(self, op: Op, culprit: str, frees_all: bool = False) -> None:
        assert self._before is not None
        self.limits = self.limits._replace(forbids_leaks=frees_all)
        verdicts: list[Verdict] = []
        try:
            for verdict, function in self._verdicts(self._before, op, culprit):
                verdicts.append(verdict)
                self._record(verdict, function, culprit)
        finally:
            summary = _summary(Counter(verdict.status for verdict in verdicts))
            verdicts.sort(key=lambda verdict: verdict.status == "same")
            self.verdict = "\n".join([summary, *map(str, verdicts)])

    def _verdicts(self, before: Op, after: Op, culprit: str) -> Iterator[tuple[Verdict, Op]]:
        older, newer = functions_in(before), functions_in(after)

        def compared(name: str) -> Verdict:
            def progress(text: str) -> None:
                self.progress(text and f"{text}, after {culprit}")

            new, limits = newer[name], self.limits._replace(is_too_long=self._is_too_long[name])
            with scaled_by(self.vscale):
                verdict = compare_functions(name, older[name], new, 0, new, limits, progress)
            self._is_too_long[name] = verdict.is_native
            return verdict

        altered = _altered_globals(before, after)
        for name, old in older.items():
            if (new := newer.get(name)) is None:
                if old is not before and (verdict := missing(name, old, after)):
                    yield verdict, old
            # If only a callee changed, that callee's own check covers it.
            elif not is_copy(old, new) or (altered and altered.intersection(needed_by(new))):
                verdict = compared(name)
                if verdict.status == "different" and visibility_of(new) == "private":
                    # A pass that sees all of its calls may rely on what they pass.
                    callers = [each for each in _public_callers(new, newer) if each in older]
                    if callers and all(compared(each).status == "same" for each in callers):
                        verdict = Verdict(name, "same", "as its callers use it")
                yield verdict, new

    def _record(self, verdict: Verdict, function: Op, culprit: str) -> None:
        self.totals[verdict.status] += 1
        name, detail = verdict.function, verdict.detail
        if verdict.status == "different":
            self._stop(f"{culprit} changed the results of @{name}: {detail}", function)
        if verdict.status == "unchecked" and self.strict:
            self._stop(f"{culprit} changed @{name}, which could not be checked: {detail}", function)
        is_partial = verdict.status == "unchecked" or verdict.is_native
        news = (name, detail if is_partial else tuple(verdict.unreached))
        if news[1] and news not in self._reported:
            self._reported.add(news)
            self.say(f"verify-semantics: after {culprit}, {verdict}")

    def _stop(self, message: str, function: Op) -> NoReturn:
        self._objection = Diagnostic(message, function.location)
        raise self._objection


def _summary(counts: Counter[str]) -> str:
    words = {"same": "the same", "different": "different", "unchecked": "not checked"}
    parts = [f"{counts[status]} {word}" for status, word in words.items() if counts[status]]
    return f"of the changed functions, {', '.join(parts)}" if parts else "no function changed"


def _altered_globals(before: Op, after: Op) -> set[Op]:
    older = {symbol_name_of(op): op for op in before.children() if not op.regions}
    named = [(older.get(name), op) for op in after.children() if (name := symbol_name_of(op))]
    return {new for old, new in named if old and not shells_match(old, new)}


def _public_callers(callee: FunctionLike, functions: dict[str, FunctionLike]) -> list[str]:
    return [
        name
        for name, function in functions.items()
        if visibility_of(function) == "public" and callee in needed_by(function)
    ]

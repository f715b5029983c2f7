"""The instrument behind `--verify-semantics`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from ..ir import Diagnostic, Op
from ..ir.equivalence import regions_match, shells_match
from ..pipeline import Instrumentation, Pass
from .compare import Verdict, compare_functions
from .functions import functions_in


class SemanticCheck(Instrumentation):
    """Stops the pipeline at the first pass, or step of one, that changes a function's results.

    `say` gets each line of its report, and `progress` the function that is about to be run.
    """

    def __init__(
        self, say: Callable[[str], None], progress: Callable[[str], None] = lambda _: None
    ) -> None:
        self.say, self.progress = say, progress
        self.totals: Counter[str] = Counter()
        self._in_pass: Counter[str] = Counter()
        self._reported: set[str] = set()
        self._before: Op | None = None

    def before_pass(self, step: Pass, op: Op) -> None:
        self._in_pass = Counter()
        self._remember(op)

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        self._check(op, f"{description} (in -{step.name})")
        self._remember(op)

    def after_pass(self, step: Pass, op: Op) -> None:
        self._check(op, f"-{step.name}")
        self.verdict = _summary(self._in_pass)

    def finish(self) -> None:
        self.say(f"verify-semantics: {_summary(self.totals)}")

    def _remember(self, op: Op) -> None:
        if self._before is not None:
            self._before.erase()
        self._before = op.clone()

    def _check(self, op: Op, culprit: str) -> None:
        assert self._before is not None
        older, newer = functions_in(self._before), functions_in(op)
        for name, after in newer.items():
            before = older.get(name)
            # If only a callee changed, that callee's own check covers it.
            if before is None or (shells_match(before, after) and regions_match(before, after)):
                continue
            self.progress(f"checking @{name} after {culprit}")
            verdict = compare_functions(name, before, after, home=after)
            self.progress("")
            self._record(verdict, after, culprit)

    def _record(self, verdict: Verdict, function: Op, culprit: str) -> None:
        self.totals[verdict.status] += 1
        self._in_pass[verdict.status] += 1
        if verdict.status == "different":
            self.verdict = f"changed the results of @{verdict.function}"
            raise Diagnostic(f"{culprit} {self.verdict}: {verdict.detail}", function.location)
        if verdict.status == "unchecked" and str(verdict) not in self._reported:
            self._reported.add(str(verdict))
            self.say(f"verify-semantics: after {culprit}, {verdict}")


def _summary(counts: Counter[str]) -> str:
    words = {"same": "the same", "different": "different", "unchecked": "not checked"}
    parts = [f"{counts[status]} {word}" for status, word in words.items() if counts[status]]
    return f"of the changed functions, {', '.join(parts)}" if parts else "no function changed"

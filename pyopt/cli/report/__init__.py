"""`--report`: one self-contained page with the IR after each pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from time import perf_counter

from ...ir import Diagnostic, Op
from ...ir.symbols import symbol_name_of
from ...pipeline import Instrumentation, Pass
from ...rewrite import Declined, Outcome
from ...syntax.printer import PrintOptions
from ..process import write_file
from .listing import History, Listing


class _Column:
    def __init__(self, title: str, listing: Listing | None) -> None:
        self.title = title
        self.listing = listing  # None if the pass changed nothing.
        self.seconds: float | None = None
        self.rewrites: Counter[str] = Counter()
        self.verdict = ""
        self.error = ""

    def html(self) -> str:
        facts = [] if self.seconds is None else [f"{self.seconds * 1000:.1f} ms"]
        if not self.error:
            facts.append(self.listing.summary if self.listing else "no change")
        header = f"<h2>{escape(self.title)}</h2><p>{' · '.join(facts)}</p>"
        if self.verdict:
            header += f'<p class="verdict">{escape(self.verdict)}</p>'
        if self.error:
            header += f'<p class="error">{escape(self.error)}</p>'
        if self.rewrites:
            rows = "".join(
                f"<li>{n} {escape(name)}</li>" for name, n in self.rewrites.most_common()
            )
            total = self.rewrites.total()
            header += (
                f"<details><summary>{total} rewrite{'s' * (total > 1)}</summary>"
                f"<ul>{rows}</ul></details>"
            )
        if self.listing is None:
            return f'<section class="empty"><header>{header}</header></section>\n'
        header += '<button class="next">next change</button>'
        return f"<section><header>{header}</header>{self.listing.html()}</section>\n"


class Report(Instrumentation):
    """Gathers a column for each pass, and for each step of a script.

    It must be the outermost instrument, to hear the others' verdicts; `stopwatch` the innermost.
    """

    def __init__(
        self, path: str, title: str, options: PrintOptions, others: Sequence[Instrumentation]
    ) -> None:
        self.path = path
        self.title = title
        self.others = others
        self.stopwatch = _Stopwatch()
        self.options = options._replace(elide_elements=16, elide_resources=0)
        self.history = History(self.options)
        self.columns: list[_Column] = []
        self.rewrites: Counter[str] = Counter()

    def before_pipeline(self, op: Op) -> None:
        self.history = History(self.options, self.history.serials)
        self.columns.append(_Column("input", self.history.listing(op, is_input=True)))

    def on_rewrite(self, step: Pass, rewrite: str, op: Op, outcome: Outcome) -> None:
        if not isinstance(outcome, Declined):
            self.rewrites[rewrite] += 1

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        self._add(description, self.history.listing(op))
        self.stopwatch.before_pass(step, op)

    def after_pass(self, step: Pass, op: Op) -> None:
        self._add(_title(step, op), self.history.listing(op))

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        listing = self.history.listing(op, generic=True)
        self._add(_title(step, op), listing).error = str(error)

    def _add(self, title: str, listing: Listing | None) -> _Column:
        column = _Column(title, listing)
        column.seconds = self.stopwatch.seconds
        column.verdict = "; ".join(filter(None, [other.verdict for other in self.others]))
        column.rewrites, self.rewrites = self.rewrites, Counter()
        self.columns.append(column)
        return column

    def finish(self) -> None:
        template = files(__name__).joinpath("page.html").read_text(encoding="utf-8")
        head, _, tail = template.partition("<!-- columns -->")
        columns = "".join(column.html() for column in self.columns)
        page = head.replace("<!-- title -->", escape(self.title)) + columns + tail
        write_file(self.path, page)


class _Stopwatch(Instrumentation):
    started = seconds = 0.0

    def before_pass(self, step: Pass, op: Op) -> None:
        self.started = perf_counter()

    def after_pass(self, step: Pass, op: Op) -> None:
        self.seconds = perf_counter() - self.started

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        self.after_pass(step, op)

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        self.after_pass(step, op)


def _title(step: Pass, op: Op) -> str:
    name = symbol_name_of(op)
    return f"-{step.name}" + (f" on @{name}" if name else "")

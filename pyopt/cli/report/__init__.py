"""`--report`: one self-contained page with the IR after each pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape
from importlib.resources import files
from time import perf_counter
from typing import Self

from ...ir import Diagnostic, Op
from ...ir.diagnostics import Handler
from ...ir.locations import Source
from ...ir.symbols import symbol_name_of
from ...ir.verifier import verify
from ...pipeline import Instrumentation, Pass
from ...pipeline.options import spell_value
from ...rewrite import Declined, Outcome
from ...syntax.printer import PrintOptions
from ..process import STDIN, CommandError, write_file
from .columns import Column, body_of
from .listing import History, Listing

_LINES_QUOTED = 12  # On each side of an error in the input.
_LONGEST_QUOTE = 400


class Report(Instrumentation):
    """Gathers a column for each pass, each step of a script, and each error outside those.

    The page is written when its `with` block ends, however the command fared.
    """

    def __init__(self, path: str, input: str) -> None:
        self.path = path
        self.title = STDIN if input == "-" else input
        self.others: Sequence[Instrumentation] = ()
        self.stopwatch = _Stopwatch()
        self.history = History(PrintOptions())
        self.columns: list[Column] = []
        self.rewrites: Counter[str] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, CommandError):
            self._add_error(Diagnostic(str(error)), None)
        elif error is not None:
            return
        template = files(__name__).joinpath("page.html").read_text(encoding="utf-8")
        head, _, tail = template.partition("<!-- body -->")
        head = head.replace("<!-- title -->", escape(self.title))
        write_file(self.path, head + body_of(self.columns) + tail)

    def around(
        self, others: Sequence[Instrumentation], options: PrintOptions
    ) -> list[Instrumentation]:
        """It goes outside the others, to hear their verdicts, and its stopwatch inside."""
        self.others = others
        self.history = History(options._replace(elide_elements=16, elide_resources=0))
        return [self, *others, self.stopwatch]

    def hearing(self, show: Handler, source: Source | None = None) -> Handler:
        """A handler that puts errors on the page too."""

        def handle(diagnostic: Diagnostic) -> None:
            is_known = bool(self.columns) and self.columns[-1].error is diagnostic
            if diagnostic.severity == "error" and not is_known:
                self._add_error(diagnostic, source)
            show(diagnostic)

        return handle

    def before_pipeline(self, op: Op) -> None:
        self.history = History(self.history.options, self.history.serials)
        self.columns.append(Column("input", self.history.listing(op, is_input=True)))

    def on_rewrite(self, step: Pass, rewrite: str, op: Op, outcome: Outcome) -> None:
        if not isinstance(outcome, Declined):
            self.rewrites[rewrite] += 1

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        self._add(description, self.history.listing(op))
        self.stopwatch.before_pass(step, op)

    def after_pass(self, step: Pass, op: Op) -> None:
        self._add(_title(step, op), self.history.listing(op))

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        title = self.stopwatch.unlisted_step or _title(step, op)
        self._add(title, self.history.listing(op, generic=not _is_valid(op))).error = error

    def _add(self, title: str, listing: Listing | None) -> Column:
        column = Column(title, listing)
        column.seconds = self.stopwatch.seconds
        for other in self.others:
            column.verdicts += other.verdict.splitlines()
            other.verdict = ""  # It is this column's, and no later one's.
        column.rewrites, self.rewrites = self.rewrites, Counter()
        self.columns.append(column)
        return column

    def _add_error(self, error: Diagnostic, source: Source | None) -> None:
        self.columns.append(Column("error", _quotation(error, source) if source else None))
        self.columns[-1].error = error


class _Stopwatch(Instrumentation):
    started = seconds = 0.0
    unlisted_step = ""  # One that has ended, but that another instrument may yet object to.

    def before_pass(self, step: Pass, op: Op) -> None:
        self.started, self.unlisted_step = perf_counter(), ""

    def after_pass(self, step: Pass, op: Op) -> None:
        self.seconds = perf_counter() - self.started

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        self.after_pass(step, op)
        self.unlisted_step = description

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        if not self.unlisted_step:
            self.after_pass(step, op)


def _is_valid(op: Op) -> bool:
    """Only then can its custom form be printed."""
    try:
        verify(op)
    except Diagnostic:
        return False
    return True


def _title(step: Pass, op: Op) -> str:
    """The pass, with the options that it was given."""
    given = [(name, o) for name, o in step.info.options.items() if o.parameter in step.options]
    options = " ".join(f"{name}={spell_value(step.options[o.parameter])}" for name, o in given)
    name = symbol_name_of(op)
    return f"-{step.name}" + f"{{{options}}}" * bool(options) + f" on @{name}" * bool(name)


def _quotation(error: Diagnostic, source: Source) -> Listing | None:
    """The lines of the input around the error."""
    place = error.location.file_location()
    if place is None or place.file != source.name or source.line_text(place.line) is None:
        return None
    numbers = range(max(place.line - _LINES_QUOTED, 1), place.line + _LINES_QUOTED + 1)
    texts = [(n, text) for n in numbers if (text := source.line_text(n)) is not None]
    listing = Listing([f"{n:4}  {text[:_LONGEST_QUOTE]}" for n, text in texts], "")
    listing.classes[place.line - numbers.start] = ["culprit"]
    return listing

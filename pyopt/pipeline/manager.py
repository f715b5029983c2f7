"""Running a pipeline: nesting, verification, and the instruments that watch."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager

from ..context import current_run, running_with
from ..ir import Diagnostic, Op
from ..ir.traits import ISOLATED, UNREGISTERED
from ..ir.verifier import verify
from ..rewrite import Outcome
from .crashes import crash_diagnostic
from .options import OptionError
from .text import ANY, Pass, Pipeline, parse_pipeline


class Instrumentation:
    """Watches passes run. `op` is what the pass runs on: the module, or an op inside it.

    A method may raise a `Diagnostic` to stop the pipeline.
    """

    verdict = ""  # What a checking instrument concluded about the last pass, for `--report`.

    def before_pipeline(self, op: Op) -> None:
        """A pipeline is about to run on `op`, a whole file or one chunk of it."""

    def before_pass(self, step: Pass, op: Op) -> None: ...

    def after_pass(self, step: Pass, op: Op) -> None:
        """The pass has succeeded, and the IR has been verified."""

    def after_step(self, step: Pass, op: Op, description: str) -> None:
        """The pass has marked a point in its work, such as the end of a step of a script."""

    def on_rewrite(self, step: Pass, rewrite: str, op: Op, outcome: Outcome) -> None:
        """A rewrite has been tried on `op`, which it may have erased."""

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None: ...

    def finish(self) -> None:
        """The command has run its last pipeline."""


def _sharing_analyses() -> AbstractContextManager[None]:
    return running_with(current_run()._replace(shared={}))


class PassManager:
    """Runs pipelines. The first instrument is the first before a pass, and the last after it."""

    def __init__(
        self, instruments: Iterable[Instrumentation] = (), *, verify_each: bool = True
    ) -> None:
        self.instruments = list(instruments)
        self.verify_each = verify_each

    def run(self, pipeline: Pipeline, op: Op) -> None:
        """Raises a `Diagnostic` if a pass fails."""
        for instrument in self.instruments:
            instrument.before_pipeline(op)
        self._run_steps(pipeline, op)

    def _run_steps(self, pipeline: Pipeline, op: Op) -> None:
        if pipeline.anchor not in (ANY, op.name):
            raise op.plain_error(f"can't run '{pipeline.anchor}' pass manager on '{op.name}' op")
        for step in pipeline.steps:
            if isinstance(step, Pipeline):
                with _sharing_analyses():
                    self._run_nested(step, op)
            elif step.info.anchor is None or isinstance(op, step.info.anchor):
                self._run_pass(step, op)
            else:
                with _sharing_analyses():
                    for inner in op.children():
                        if isinstance(inner, step.info.anchor):
                            self._run_pass(step, inner)

    def _run_nested(self, pipeline: Pipeline, op: Op) -> None:
        for inner in op.children():
            if inner.name == pipeline.anchor:
                if inner.traits & UNREGISTERED:
                    raise inner.error("trying to schedule a pass on an unregistered operation")
                require_isolated(inner)
                self._run_steps(pipeline, inner)
            elif pipeline.anchor == ANY and inner.traits & ISOLATED:
                self._run_steps(pipeline, inner)

    def _run_pass(self, step: Pass, op: Op) -> None:
        for instrument in self.instruments:
            instrument.before_pass(step, op)
        unaware = list(self.instruments)  # Of how the pass ended, which one of them may decide.
        try:
            if self._call(step, op) is not False and self.verify_each:
                verify(op)
            while unaware:
                unaware[-1].after_pass(step, op)
                unaware.pop()
        except Diagnostic as error:
            for instrument in reversed(unaware):
                instrument.on_failure(step, op, error)
            raise

    def _call(self, step: Pass, op: Op) -> bool | None:
        context = current_run()
        listening = [
            instrument
            for instrument in self.instruments
            if type(instrument).on_rewrite is not Instrumentation.on_rewrite
        ]

        def after_step(description: str) -> None:
            for instrument in reversed(self.instruments):
                instrument.after_step(step, op, description)

        def explain(rewrite: str, target: Op, outcome: Outcome) -> None:
            for instrument in listening:
                instrument.on_rewrite(step, rewrite, target, outcome)

        # A pass that runs other passes has a manager without instruments: its own carry on.
        if self.instruments:
            context = context._replace(after_step=after_step)
        if listening:
            context = context._replace(explain=explain)
        try:
            with running_with(context):
                return step.info.function(op, **step.options)
        except (Diagnostic, BrokenPipeError):
            raise
        except OptionError as error:
            raise Diagnostic(f"-{step.name}: {error}", op.location) from error
        except Exception as error:
            raise crash_diagnostic(error, f"pass '{step.name}'", op.location) from error


def require_isolated(op: Op) -> None:
    """A pass may run only on an op that uses no value from outside."""
    if not op.traits & ISOLATED:
        raise op.error(
            "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'"
        )


def run_pipeline(
    op: Op, pipeline: str | Pipeline, instruments: Iterable[Instrumentation] = ()
) -> None:
    """Runs `cse,canonicalize` or `builtin.module(func.func(cse))` on the op."""
    if isinstance(pipeline, str):
        pipeline = parse_pipeline(pipeline)
        if pipeline.anchor not in (ANY, op.name):
            pipeline = Pipeline(ANY, [pipeline])
    PassManager(instruments).run(pipeline, op)


def run_pass(op: Op, name: str, options: str = "", /, **keywords: object) -> None:
    """Runs one pass, with options as text or as keywords."""
    run_pipeline(op, Pipeline(ANY, [Pass.named(name, options, **keywords)]))

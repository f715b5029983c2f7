"""Reproducers: files that hold IR together with the pipeline to run on it."""

from __future__ import annotations

from ..context import current_run
from ..dialects.builtin import Module
from ..documents import Document, write_document
from ..ir import Diagnostic, Op
from ..ir.attributes import quote
from ..ir.diagnostics import report
from ..ir.symbols import symbol_name_of
from ..pipeline import Instrumentation, OptionError, Pass, Pipeline, parse_pipeline
from ..pipeline.options import spell_value
from ..pipeline.text import ANY
from ..syntax.printer import PrintOptions
from ..syntax.tokens import unquote
from .flags import Settings
from .process import write_file

_GROUP = "mlir_reproducer"  # Of a file's external resources.


def take_stored_run(op: Op) -> tuple[Pipeline, bool | None]:
    """Removes the file's pipeline, and says whether it asks for the verifier after each pass."""
    if not isinstance(op, Module) or _GROUP not in (op.external_resources or {}):
        return Pipeline(ANY, []), None
    op.external_resources = others = dict(op.external_resources or {})
    stored = others.pop(_GROUP)
    text = stored.get("pipeline", '""')
    try:
        if not text.startswith('"'):
            raise OptionError("expected string value for key 'pipeline'")
        pipeline = parse_pipeline(unquote(text))
    except OptionError as error:
        raise Diagnostic(f"cannot run the reproducer: {error}", op.location) from None
    return pipeline, {"true": True, "false": False}.get(stored.get("verify_each", ""))


class ReproducerWriter(Instrumentation):
    """It must be the outermost instrument, since it ends a failed run with an error of its own."""

    def __init__(self, settings: Settings, pipeline: Pipeline, options: PrintOptions) -> None:
        self.settings, self.pipeline = settings, pipeline
        self.options = options._replace(pretty_debug_info=False, skip_regions=False)
        self.is_local = settings.mlir_pass_pipeline_local_reproducer
        self.on_crash = settings.mlir_pass_pipeline_crash_reproducer

    def before_pipeline(self, op: Op) -> None:
        self.root = op
        self._remember()
        if path := self.settings.mlir_generate_reproducer:
            self._write(path, self.pipeline.steps)

    def before_pass(self, step: Pass, op: Op) -> None:
        if self.is_local:
            self._remember()

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        if not self.on_crash:
            return
        alone: list[Pass | Pipeline] = [step]
        for inner in [op, *op.ancestors()][:-1]:
            alone = [Pipeline(inner.name, alone)]
        self._write(self.on_crash, alone if self.is_local else self.pipeline.steps)
        name = symbol_name_of(op)
        culprit = f"`{step.info.title}` on '{op.name}' operation{f': @{name}' if name else ''}"
        report(error)
        message = "Failures have been detected while processing an MLIR pass pipeline"
        raise Diagnostic(message, self.root.location).note(
            f"Pipeline failed while executing {culprit if self.is_local else f'[{culprit}]'}: "
            f"reproducer generated at `{self.on_crash}`"
        )

    def _remember(self) -> None:
        if not isinstance(self.root, Module):
            raise self.root.error("cannot have a reproducer, which needs a module at the top")
        self.before = self.root.clone()

    def _write(self, path: str, steps: list[Pass | Pipeline]) -> None:
        self.before.external_resources = {
            _GROUP: {
                "pipeline": quote(_text(Pipeline(self.root.name, steps))),
                "disable_threading": str(self.settings.mlir_disable_threading).lower(),
                "verify_each": str(self.settings.verify_each).lower(),
            }
        }
        options = self.options._replace(local_scope=False, elide_resources=None)
        write_file(path, write_document(Document(self.before, current_run().syntax), options))


def _text(step: Pass | Pipeline, around: str = "") -> str:
    """For mlir-opt too: a pass is nested under the op that it runs on, and omits its defaults."""
    if isinstance(step, Pipeline):
        return f"{step.anchor}({','.join([_text(inner, step.anchor) for inner in step.steps])})"
    given = [
        f"{name}={spell_value(step.options[option.parameter])}"
        for name, option in step.info.options.items()
        if option.parameter in step.options
    ]
    text = f"{step.name}{{{' '.join(given)}}}" if given else step.name
    anchor = getattr(step.info.anchor, "name", "")
    return text if anchor in ("", around) else f"{anchor}({text})"

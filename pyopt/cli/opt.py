"""The `pyopt` command: read, run passes, print."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from time import perf_counter
from typing import TYPE_CHECKING, NoReturn

from ..context import SYNTAXES, RunContext, running_with
from ..documents import Bytecode, Document, read_document, write_document
from ..ir import Diagnostic, Op
from ..ir.diagnostics import Handler, report, reporting_to
from ..ir.elements import HEX_ABOVE
from ..ir.locations import FileLocation, Source
from ..pipeline import Instrumentation, OptionError, Pass, PassManager, Pipeline, parse_pipeline
from ..pipeline.crashes import crash_diagnostic
from ..pipeline.options import did_you_mean
from ..pipeline.registry import find_pass, pass_names
from ..pipeline.text import ANY
from ..plugins import load_plugin
from ..syntax.printer import PrintOptions
from .diagnostics import DiagnosticPrinter
from .flags import ABOUT, DEFAULT_MARKER, FLAGS, REPRODUCING, WATCHING, Settings
from .process import (
    CommandError,
    Piece,
    read_input,
    run_command,
    show_progress,
    write_error,
    write_file,
    write_output,
)

if TYPE_CHECKING:
    from .report import Report

_COLLECTION_INTERVAL = 1 << 20  # In characters of input, between chunks.


def main() -> NoReturn:
    run_command(optimise, "pyopt")


def optimise(arguments: list[str]) -> int:
    settings = Settings(arguments)
    if settings.report is None or settings.uses(ABOUT):
        return _optimise(settings, None)
    from .report import Report

    with Report(settings.report, settings.input) as page:
        return _optimise(settings, page)


def _optimise(settings: Settings, page: Report | None) -> int:
    show = page.hearing(DiagnosticPrinter()) if page else DiagnosticPrinter()
    try:
        for path in settings.load_dialect_plugin + settings.load_pass_plugin:
            load_plugin(path)
        if settings.uses(ABOUT):
            from .help import information

            write_output(information(settings))
            return 0
        _check_output_format(settings)
        pipeline = _pipeline_of(settings)
        source = read_input(settings.input)
    except OptionError as error:
        raise CommandError(error) from None
    except Diagnostic as error:
        show(error)
        return 1
    except ImportError as error:
        show(crash_diagnostic(error, "loading a pass"))
        return 1
    return 0 if _Job(settings, pipeline, source, page).run() else 1


def _check_output_format(settings: Settings) -> None:
    if settings.emit_bytecode_version is not None and not settings.emit_bytecode:
        raise CommandError("bytecode version while not emitting bytecode")
    if settings.emit_bytecode and settings.syntax not in (None, SYNTAXES[-1]):
        raise CommandError(f"bytecode holds the ops of MLIR {SYNTAXES[-1]}: --syntax is for text")


def _pipeline_of(settings: Settings) -> Pipeline:
    for name, _ in settings.passes:
        if find_pass(name) is None:
            suggestion = did_you_mean(name, [*FLAGS, *pass_names()], "--")
            raise CommandError(f"unknown flag or pass '--{name}'{suggestion or '; see --help'}")
    if settings.pass_pipeline is None:
        return Pipeline(ANY, [Pass.named(name, options) for name, options in settings.passes])
    if settings.passes:
        raise CommandError("'-pass-pipeline' option can't be used with individual pass options")
    return parse_pipeline(settings.pass_pipeline)


class _Job:
    """One input file's way through the pipeline."""

    def __init__(
        self, settings: Settings, pipeline: Pipeline, source: Source, page: Report | None
    ) -> None:
        self.settings = settings
        self.pipeline = pipeline
        self.source = source
        self.name = source.name
        printer = DiagnosticPrinter(source, show_ops=settings.mlir_print_op_on_diagnostic)
        self.show = page.hearing(printer, source) if page else printer
        hex_above = settings.mlir_print_elementsattrs_with_hex_if_larger
        self.print_options = PrintOptions(
            generic=settings.mlir_print_op_generic,
            debug_info=settings.mlir_print_debuginfo,
            local_scope=settings.mlir_print_local_scope,
            elide_elements=settings.mlir_elide_elementsattrs_if_larger,
            elide_resources=settings.mlir_elide_resource_strings_if_larger,
            keep_names=settings.keep_names,
            hex_above=HEX_ABOVE if hex_above is None else hex_above,
            skip_regions=settings.mlir_print_skip_regions,
            unique_ids=settings.mlir_print_unique_ssa_ids,
            value_users=settings.mlir_print_value_users,
            pretty_debug_info=settings.mlir_pretty_debuginfo,
            location_names=settings.mlir_use_nameloc_as_prefix,
        )
        self.seconds = {"Parser": 0.0, "Output": 0.0}
        self.manager = PassManager(self._instruments(page), verify_each=settings.verify_each)

    def _instruments(self, page: Report | None) -> list[Instrumentation]:
        settings, options = self.settings, self.print_options
        instruments: list[Instrumentation] = []
        if settings.uses(WATCHING):
            from .watching import instruments_for

            instruments += instruments_for(settings, options, self.seconds)
        if settings.verify_semantics:
            from ..interpreter.checking import SemanticCheck
            from ..native.checks import fallback

            check = SemanticCheck(
                lambda line: write_error(f"{line}\n"),
                show_progress,
                strict=settings.strict,
                budget=settings.budget,
                vscale=settings.vscale,
                fallback=fallback(),
            )
            instruments.insert(0, check)
        elif settings.strict or settings.budget or settings.vscale:
            raise CommandError("--strict, --budget and --vscale are options of --verify-semantics")
        return page.around(instruments, options) if page else instruments

    def run(self) -> bool:
        path = None if self.settings.o == "-" else self.settings.o
        outputs: list[Piece] = []
        write = write_output if path is None else lambda *pieces: outputs.extend(pieces)
        marker = self.settings.output_split_marker
        marker = DEFAULT_MARKER if marker is None else marker
        succeeded, uncollected = True, 0
        for position, source in enumerate(self._chunks()):
            if position:
                write(marker + "\n")
            if uncollected > _COLLECTION_INTERVAL:
                gc.collect()
                uncollected = 0
            uncollected += len(source.text)
            output, is_ok = self._check_chunk(source)
            succeeded &= is_ok
            write(*output or ())
        for instrument in reversed(self.manager.instruments):
            instrument.finish()
        if path is not None and succeeded:
            write_file(path, *outputs)
        return succeeded

    def _chunks(self) -> Iterator[Source]:
        marker = self.settings.split_input_file
        if not marker or isinstance(self.source, Bytecode):
            yield self.source
            return
        line = column = 1
        for chunk in self.source.text.split(marker):
            if len(marker) > 2:
                self._warn_of_near_miss(chunk, line, marker[:-2])
            yield Source(self.name, chunk, line, column)
            line += chunk.count("\n")
            column = len(chunk.rpartition("\n")[2]) + len(marker) + 1

    def _warn_of_near_miss(self, chunk: str, first_line: int, stem: str) -> None:
        if stem in chunk:
            for number, line in enumerate(chunk.split("\n"), first_line):
                if stem in line:
                    place = FileLocation(self.name, number, line.index(stem) + len(stem) + 1)
                    self.show(Diagnostic("near miss with file split marker", place, "warning"))

    def _check_chunk(self, source: Source) -> tuple[Sequence[Piece] | None, bool]:
        """The chunk's output, if it has one, and whether it counts as a success."""
        if self.settings.verify_diagnostics is None:
            output = self._try_chunk(source, self.show)
            return output, output is not None
        from .expectations import DiagnosticChecker

        only_expected = self.settings.verify_diagnostics == "only-expected"
        checker = DiagnosticChecker(
            self.name, source.text, source.first_line, self.show, only_expected=only_expected
        )
        return self._try_chunk(source, checker), checker.finish()

    def _try_chunk(self, source: Source, handler: Handler) -> Sequence[Piece] | None:
        with reporting_to(handler):
            try:
                return self._transform(source)
            except Diagnostic as error:
                report(error)
            except (BrokenPipeError, CommandError):
                raise
            except Exception as error:
                start = FileLocation(source.name, source.first_line, 1)
                report(crash_diagnostic(error, "pyopt", start))
        return None

    def _transform(self, source: Source) -> Sequence[Piece]:
        started = perf_counter()
        document = self._read(source)
        self.seconds["Parser"] += perf_counter() - started
        if self.settings.verify_roundtrip:
            self._verify_roundtrip(document)
        with running_with(RunContext(document.syntax)):
            self._run_passes(document.op)
        started = perf_counter()
        output = self._write(document)
        self.seconds["Output"] += perf_counter() - started
        return output

    def _run_passes(self, op: Op) -> None:
        settings, pipeline, manager = self.settings, self.pipeline, self.manager
        if settings.uses(REPRODUCING):
            from .reproducers import ReproducerWriter, take_stored_run

            manager = PassManager(manager.instruments, verify_each=manager.verify_each)
            if settings.run_reproducer:
                stored, verify_each = take_stored_run(op)
                manager.verify_each = manager.verify_each if verify_each is None else verify_each
                if settings.pass_pipeline is None:
                    pipeline = Pipeline(stored.anchor, stored.steps + pipeline.steps)
            if settings.mlir_pass_pipeline_crash_reproducer or settings.mlir_generate_reproducer:
                manager.instruments.insert(
                    0, ReproducerWriter(settings, pipeline, self.print_options)
                )
        if settings.dump_pass_pipeline:
            from .watching import dump_pipeline

            dump_pipeline(pipeline)
        manager.run(pipeline, op)

    def _write(self, document: Document) -> Sequence[Piece]:
        if not self.settings.emit_bytecode:
            return write_document(document, self.print_options), "\n"
        from ..bytecode.writer import write_bytecode

        return write_bytecode(
            document.op,
            version=self.settings.emit_bytecode_version,
            elide_resources=self.settings.elide_resource_data_from_bytecode,
        )

    def _read(self, source: Source) -> Document:
        return read_document(
            source,
            allow_unregistered=self.settings.allow_unregistered_dialect,
            implicit_module=not self.settings.no_implicit_module,
            syntax=SYNTAXES[-1] if self.settings.emit_bytecode else self.settings.syntax,
        )

    def _verify_roundtrip(self, document: Document) -> None:
        exact = PrintOptions(generic=True, debug_info=True)
        reference = write_document(document, exact)
        for text in (write_document(document, PrintOptions(debug_info=True)), reference):
            try:
                copy = self._read(Source("<round trip>", text))
            except Diagnostic as error:
                message = f"failed to parse textual content back: {error.message}"
                raise Diagnostic(message, document.op.location) from error
            if write_document(copy, exact) != reference:
                message = "textual roundTrip testing roundtripped module differs from reference"
                raise Diagnostic(message, document.op.location)

"""The instruments behind the flags that watch passes: dumps, timings, statistics, explanations."""

from __future__ import annotations

import os
import re
from binascii import crc32
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from time import perf_counter

from ..ir import Diagnostic, Op
from ..ir.attributes import to_bytes
from ..ir.locations import Location
from ..ir.symbols import symbol_name_of
from ..pipeline import Instrumentation, Pass, Pipeline
from ..rewrite import Declined, Outcome
from ..syntax.printer import PrintOptions, print_file, print_op
from .diagnostics import styled
from .flags import Settings, pass_called
from .process import make_folder, write_error, write_file

_PLACES_SHOWN = 3
_LONGEST_NAME = 255  # Of a folder, in bytes.


def instruments_for(
    settings: Settings, options: PrintOptions, seconds: Mapping[str, float]
) -> list[Instrumentation]:
    """Outermost first. `seconds` will hold the time spent reading and printing."""
    for name in (*settings.explain, *settings.mlir_print_ir_before, *settings.mlir_print_ir_after):
        if name:
            pass_called(name)
    instruments: list[Instrumentation] = [IRDumper(settings, options)]
    if settings.explain:
        instruments.append(Explainer(settings.explain))
    if settings.mlir_pass_statistics:
        instruments.append(Statistics())
    if settings.mlir_timing:
        instruments.append(Timer(seconds, as_list=settings.mlir_timing_display == "list"))
    return instruments


def dump_pipeline(pipeline: Pipeline) -> None:
    write_error(f"Pass Manager with {len(pipeline.steps)} passes:\n{_outline(pipeline)}\n\n")


def _outline(step: Pass | Pipeline, indent: str = "") -> str:
    if isinstance(step, Pass):
        return f"{indent}{step}"
    lines = ",\n".join([_outline(inner, indent + "  ") for inner in step.steps])
    return f"{indent}{step.anchor}(\n{lines}\n{indent})"


def _banner(title: str) -> str:
    rule = f"==={'-' * 73}===\n"
    return f"{rule}{f'... {title} ...':^79}".rstrip() + f"\n{rule}"


def _root_of(op: Op) -> Op:
    return [op, *op.ancestors()][-1]


class IRDumper(Instrumentation):
    """The `--mlir-print-ir-*` flags."""

    def __init__(self, settings: Settings, options: PrintOptions) -> None:
        self.settings = settings
        self.options = options
        self.before = ""
        self.last_dump: dict[Op, int] = {}  # The number of each op's latest file.

    def before_pass(self, step: Pass, op: Op) -> None:
        settings = self.settings
        if settings.mlir_print_ir_before_all or step.name in settings.mlir_print_ir_before:
            self._dump("Before", step, op, self.options)
        if settings.mlir_print_ir_after_change:
            self.before = print_op(op)

    def after_pass(self, step: Pass, op: Op) -> None:
        settings = self.settings
        if settings.mlir_print_ir_after_failure or not self._is_watched(step):
            return
        if not settings.mlir_print_ir_after_change or print_op(op) != self.before:
            self._dump("After", step, op, self.options)

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        if self.settings.mlir_print_ir_after_failure or self._is_watched(step):
            self._dump("After", step, op, self.options._replace(generic=True), " Failed")

    def _is_watched(self, step: Pass) -> bool:
        settings = self.settings
        return settings.mlir_print_ir_after_all or step.name in settings.mlir_print_ir_after

    def _dump(self, when: str, step: Pass, op: Op, options: PrintOptions, fate: str = "") -> None:
        heading = f"IR Dump {when} {step.info.title}{fate} ({step.name})"
        folder = self.settings.mlir_print_ir_tree_dir
        write = partial(write_file, self._next_file(folder, step, op)) if folder else write_error
        if self.settings.mlir_print_ir_module_scope:
            name = symbol_name_of(op)
            heading += f" ('{op.name}' operation{f': @{name}' if name else ''})"
            op = _root_of(op)
        text = print_op(op, options) if op.parent else print_file(op, options)
        write(f"// -----// {heading} //----- //\n{text}\n\n")

    def _next_file(self, folder: str, step: Pass, op: Op) -> str:
        """In a folder for each op around, and numbered by the dumps of each."""
        self.last_dump[op] = self.last_dump.get(op, -1) + 1
        chain = [op, *op.ancestors()][::-1]
        folder = os.path.join(folder, *map(_folder_of, chain))
        make_folder(folder)
        numbers = "".join([f"{self.last_dump.setdefault(outer, 0)}_" for outer in chain])
        return os.path.join(folder, f"{numbers}{step.name}.mlir")


def _folder_of(op: Op) -> str:
    """One component of a path, whatever the op and its symbol are called."""
    name = f"{op.name.replace('.', '_')}_{symbol_name_of(op) or 'no-symbol-name'}"
    data = re.sub(rb"[/\\\0]", b"_", to_bytes(name))
    if len(data) > _LONGEST_NAME:
        data = b"%b-%08x" % (data[: _LONGEST_NAME - 9], crc32(data))
    return os.fsdecode(data)


class Explainer(Instrumentation):
    """`--explain`: a line for each rewrite, kind of op and outcome, with the places.

    For passes that are asked for by name it lists every place, and otherwise the first few.
    """

    def __init__(self, passes: Collection[str]) -> None:
        self.passes = passes
        self.tried: dict[tuple[str, str, str | None], dict[Location, None]] = {}

    def on_rewrite(self, step: Pass, rewrite: str, op: Op, outcome: Outcome) -> None:
        if "" in self.passes or step.name in self.passes:
            reason = outcome.reason if isinstance(outcome, Declined) else None
            self.tried.setdefault((op.name, rewrite, reason), {})[op.location] = None

    def after_pass(self, step: Pass, op: Op) -> None:
        if "" not in self.passes and step.name not in self.passes:
            return
        name = symbol_name_of(op)
        place = op.location.file_location()
        file = place.file if place else ""
        heading = f"-{step.name} on {f'@{name} in ' if name else ''}{file or op.name}:"
        lines = [styled(heading) + ("" if self.tried else " no rewrite was tried")]
        limit = None if step.name in self.passes else _PLACES_SHOWN
        # Those that fired come first, in the order in which they first did.
        entries = sorted(self.tried.items(), key=lambda e: "" if e[0][2] is None else e[0][0])
        for (kind, rewrite, reason), locations in entries:
            verb = styled("fired   ", "green") if reason is None else styled("declined", "yellow")
            why = "" if reason is None else f": {reason}"
            lines.append(f"  {verb} {rewrite} on {kind}{why} ({_places(locations, file, limit)})")
        write_error("\n".join(lines) + "\n")
        self.tried = {}

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        self.after_pass(step, op)


def _places(locations: Iterable[Location], home: str, limit: int | None) -> str:
    """Such as `3:5, 7:5 and 2 more`. Files other than `home` are named."""
    found = {location.file_location() for location in locations}
    known = sorted((place.file, place.line, place.column) for place in found if place)
    shown = [f"{file}:{line}:{at}".removeprefix(f"{home}:") for file, line, at in known[:limit]]
    more = len(known) - len(shown)
    return (", ".join(shown) or "no location") + (f" and {more} more" if more else "")


class Statistics(Instrumentation):
    """`--mlir-pass-statistics`: how often each rewrite fired in each pass of the pipeline."""

    def __init__(self) -> None:
        self.titles: dict[int, str] = {}
        self.fired: dict[int, Counter[str]] = {}
        self.declined: Counter[int] = Counter()

    def before_pass(self, step: Pass, op: Op) -> None:
        # By identity, since a pass may be in the pipeline twice.
        self.titles[id(step)] = step.info.title
        self.fired.setdefault(id(step), Counter())

    def on_rewrite(self, step: Pass, rewrite: str, op: Op, outcome: Outcome) -> None:
        if isinstance(outcome, Declined):
            self.declined[id(step)] += 1
        else:
            self.fired[id(step)][rewrite] += 1

    def finish(self) -> None:
        lines = []
        for step, title in self.titles.items():
            rows = self.fired[step].most_common()
            if self.declined[step]:
                rows.append(("(declined)", self.declined[step]))
            width = max([len(str(count)) for _, count in rows], default=0)
            lines += [title, *[f"  (S) {count:>{width}} {name}" for name, count in rows]]
        write_error(_banner("Pass statistics report") + "".join(f"{line}\n" for line in lines))


class Timer(Instrumentation):
    """`--mlir-timing`. A pass's time includes verifying its result."""

    def __init__(self, seconds: Mapping[str, float], *, as_list: bool) -> None:
        self.outside, self.as_list = seconds, as_list
        self.created = self.started = perf_counter()
        self.passes: dict[int, tuple[str, float]] = {}

    def before_pass(self, step: Pass, op: Op) -> None:
        self.started = perf_counter()

    def after_pass(self, step: Pass, op: Op) -> None:
        title, so_far = self.passes.get(id(step), (step.info.title, 0.0))
        self.passes[id(step)] = (title, so_far + perf_counter() - self.started)

    def on_failure(self, step: Pass, op: Op, error: Diagnostic) -> None:
        self.after_pass(step, op)

    def finish(self) -> None:
        total = perf_counter() - self.created
        reading, printing = self.outside.items()
        rows = [reading, *self.passes.values(), printing]
        rest = total - sum(seconds for _, seconds in rows)
        if self.as_list:
            merged = {name: sum(s for other, s in rows if other == name) for name, _ in rows}
            rows = [("root", total), *sorted(merged.items(), key=lambda row: -row[1])]
        rows += [("Rest", rest), ("Total", total)]
        write_error(
            _banner("Execution time report")
            + f"  Total Execution Time: {total:.4f} seconds\n\n"
            + "  ----Wall Time----  ----Name----\n"
            + "".join(f"{s:10.4f} ({100 * s / total:5.1f}%)  {name}\n" for name, s in rows)
        )

"""The flags of `pyopt`, each stated once, and reading them as mlir-opt does.

That is not how click reads: one dash does for two, `--flag=false` turns a switch off, and passes
keep their order and may repeat.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from ..context import SYNTAXES
from ..ir import Diagnostic
from ..pipeline.options import BOOLEANS, did_you_mean
from ..pipeline.registry import PassInfo, find_pass, pass_names
from .process import CommandError, read_input

T = TypeVar("T")

DEFAULT_MARKER = "// -----"
FILES, PASSES, PRINTING, WATCHING, REPRODUCING, CHECKING, ABOUT = GROUPS = (
    "Input and output",
    "Pipelines",
    "Printing",
    "Watching passes",
    "Reproducers",
    "Checking",
    "Information",
)


class Flag(Generic[T]):
    """An attribute of `Settings`, whose name spells the flag.

    `read` takes the text after `=` and the value so far. A flag with a `bare` text needs no value.
    """

    def __init__(
        self,
        group: str,
        help: str,
        default: T,
        read: Callable[[str, T], T],
        metavar: str = "",
        bare: str | None = None,
    ) -> None:
        self.group = group
        self.help = help
        self.default = default
        self.read = read
        self.metavar = metavar
        self.bare = bare

    def __set_name__(self, owner: type, attribute: str) -> None:
        self.attribute = attribute
        self.name = attribute.replace("_", "-")
        FLAGS[self.name] = self

    def __get__(self, settings: object, owner: type | None = None) -> T:
        return self.default

    def apply(self, settings: Settings, text: str) -> None:
        try:
            value = self.read(text, getattr(settings, self.attribute))
        except (ValueError, KeyError):
            raise CommandError(f"'{text}' is invalid for {self.usage}") from None
        setattr(settings, self.attribute, value)

    @property
    def usage(self) -> str:
        if len(self.name) == 1:
            return f"-{self.name} {self.metavar}".rstrip()
        value = f"={self.metavar}" if self.bare is None else f"[={self.metavar}]"
        return f"--{self.name}{value if self.metavar else ''}"


FLAGS: dict[str, Flag[Any]] = {}


def switch(group: str, help: str, default: bool = False) -> Flag[bool]:
    return Flag(group, help, default, lambda text, _: BOOLEANS[text.lower()], bare="true")


def text(group: str, metavar: str, help: str, bare: str | None = None) -> Flag[str | None]:
    return Flag(group, help, None, lambda text, _: text, metavar, bare)


def choice(
    group: str, choices: Sequence[str], help: str, bare: str | None = None, metavar: str = ""
) -> Flag[str | None]:
    metavar = metavar or "|".join(choices)
    return Flag(group, help, None, lambda text, _: choices[choices.index(text)], metavar, bare)


def count(group: str, help: str) -> Flag[int | None]:
    return Flag(group, help, None, lambda text, _: int(text), "N")


def positive(group: str, help: str) -> Flag[int | None]:
    def read(text: str, _: object) -> int:
        if int(text) < 1:
            raise ValueError
        return int(text)

    return Flag(group, help, None, read, "N")


def seconds(group: str, help: str) -> Flag[float | None]:
    def read(text: str, _: object) -> float:
        if not 0 < float(text) <= 1e6:
            raise ValueError
        return float(text)

    return Flag(group, help, None, read, "SECONDS")


def names(group: str, metavar: str, help: str, bare: str | None = None) -> Flag[tuple[str, ...]]:
    """Repeatable, and separated by commas."""
    return Flag(group, help, (), lambda text, old: (*old, *text.split(",")), metavar, bare)


class Settings:
    """What a command line asks for."""

    o = text(FILES, "FILE", "Write to FILE, whole or not at all. It may be the input.")
    allow_unregistered_dialect = switch(FILES, "Pass unknown dialects' generic ops through.")
    no_implicit_module = switch(FILES, "Do not wrap the input in a module.")
    split_input_file = text(
        FILES, "MARKER", "Treat each part between `// -----` lines alone.", DEFAULT_MARKER
    )
    output_split_marker = text(FILES, "MARKER", "What to put between those parts' outputs.")
    emit_bytecode = switch(FILES, "Write bytecode, not text.")
    emit_bytecode_version = count(FILES, "Write this version of bytecode, from 0 to 6 (default).")
    elide_resource_data_from_bytecode = switch(FILES, "Leave the resources' data out of bytecode.")

    pass_pipeline = text(PASSES, "TEXT", "Passes as text: `builtin.module(func.func(cse))`.")
    load_pass_plugin = names(PASSES, "FILE.py", "Load passes and patterns from a Python file.")
    load_dialect_plugin = names(PASSES, "FILE.py", "Load a dialect from a Python file.")
    mlir_disable_threading = switch(PASSES, "Accepted; pyopt uses one thread.")

    syntax = choice(PRINTING, SYNTAXES, "Print in this syntax, not in the input's.", metavar="NAME")
    keep_names = switch(PRINTING, "Keep the names that values had in the input.")
    mlir_print_op_generic = switch(PRINTING, "Print every op in generic form.")
    mlir_print_debuginfo = switch(PRINTING, "Print locations.")
    mlir_print_local_scope = switch(PRINTING, "Print no aliases.")
    mlir_pretty_debuginfo = switch(PRINTING, "Print locations for people, not to be read back.")
    mlir_print_skip_regions = switch(PRINTING, "Print each region as `{...}`.")
    mlir_print_unique_ssa_ids = switch(PRINTING, "Give no two values the same number.")
    mlir_print_value_users = switch(PRINTING, "Say in comments where each value is used.")
    mlir_use_nameloc_as_prefix = switch(PRINTING, "Call values by the names in their locations.")
    mlir_elide_elementsattrs_if_larger = count(PRINTING, "Omit constants of over N elements.")
    mlir_print_elementsattrs_with_hex_if_larger = count(PRINTING, "Use hex past N elements.")
    mlir_elide_resource_strings_if_larger = count(PRINTING, "Omit resources of over N characters.")
    mlir_print_op_on_diagnostic = switch(PRINTING, "Show the op under its error (default).", True)

    explain = names(WATCHING, "PASS", "Say which rewrites fired, and why others declined.", "")
    report = text(WATCHING, "FILE.html", "Write a page with the IR after each pass.")
    mlir_pass_statistics = switch(WATCHING, "Count each pass's rewrites.")
    mlir_timing = switch(WATCHING, "Time each pass.")
    mlir_timing_display = choice(WATCHING, ("tree", "list"), "Show times in order, or by size.")
    mlir_print_ir_before = names(WATCHING, "PASS", "Print the IR before these passes.")
    mlir_print_ir_after = names(WATCHING, "PASS", "Print the IR after these passes.")
    mlir_print_ir_before_all = switch(WATCHING, "Print the IR before every pass.")
    mlir_print_ir_after_all = switch(WATCHING, "Print the IR after every pass.")
    mlir_print_ir_after_change = switch(WATCHING, "Of the dumps after passes, skip unchanged IR.")
    mlir_print_ir_after_failure = switch(WATCHING, "Print the IR after a pass that fails.")
    mlir_print_ir_module_scope = switch(WATCHING, "Print the module, not only the pass's op.")
    mlir_print_ir_tree_dir = text(WATCHING, "DIR", "Put those dumps in a tree of files.")
    dump_pass_pipeline = switch(WATCHING, "Print the pipeline, with every option's value.")

    mlir_pass_pipeline_crash_reproducer = text(
        REPRODUCING, "FILE", "If a pass fails, write the input and the pipeline to FILE."
    )
    mlir_pass_pipeline_local_reproducer = switch(REPRODUCING, "Write only that pass and its input.")
    mlir_generate_reproducer = text(REPRODUCING, "FILE", "Write a reproducer whatever happens.")
    run_reproducer = switch(REPRODUCING, "Run the pipeline that is stored in the input.")

    verify_diagnostics = choice(
        CHECKING, ("all", "only-expected"), "Match diagnostics to `expected-*` comments.", "all"
    )
    verify_semantics = switch(CHECKING, "Run the IR after each pass; stop if a result changes.")
    strict = switch(CHECKING, "With `--verify-semantics`, fail if a change cannot be checked.")
    budget = seconds(CHECKING, "With it, search harder, for at most this long on each function.")
    vscale = positive(CHECKING, "With it, make scalable vectors N times as long (default: 2).")
    verify_each = switch(CHECKING, "Verify the IR after each pass (default).", True)
    verify_roundtrip = switch(CHECKING, "Check that the input survives printing and reading.")

    help = text(ABOUT, "PASS", "Show this help, or that of a pass.", "")
    list_passes = switch(ABOUT, "List the passes with their options.")
    show_dialects = switch(ABOUT, "List the dialects.")
    version = switch(ABOUT, "Show the version.")

    def __init__(self, arguments: Sequence[str]) -> None:
        self.passes: list[tuple[str, str]] = []  # Other flags, and the text after their `=`.
        self._groups: set[str] = set()
        files: list[str] = []
        rest = _with_response_files(arguments)
        for argument in rest:
            if argument == "--":
                files += rest
            elif argument.startswith("-") and argument != "-":
                self._read_flag(argument.removeprefix("-").removeprefix("-"), rest)
            else:
                files.append(argument)
        if len(files) > 1:
            raise CommandError(f"expected one input file, but got '{files[0]}' and '{files[1]}'")
        self.input = files[0] if files else "-"

    def uses(self, group: str) -> bool:
        """Whether a flag of the group was given."""
        return group in self._groups

    def _read_flag(self, argument: str, rest: Iterator[str]) -> None:
        name, equals, written = argument.partition("=")
        flag = FLAGS.get(_SHORT_NAMES.get(name, name))
        if flag is None:
            self.passes.append((name, written))
            return
        value = written if equals else next(rest, None) if flag.bare is None else flag.bare
        if value is None:
            raise CommandError(f"{flag.usage} requires a value")
        flag.apply(self, value)
        self._groups.add(flag.group)


_SHORT_NAMES = {"h": "help", "p": "pass-pipeline"}


def _with_response_files(arguments: Sequence[str], within: Sequence[str] = ()) -> Iterator[str]:
    """`@file` stands for the words in that file, quoted as for a shell, if there is such a file."""
    for argument in arguments:
        if not argument.startswith("@") or not os.path.exists(path := argument[1:]):
            yield argument
            continue
        from shlex import split

        if path in within:
            raise CommandError(f"recursive expansion of: '{path}'")
        try:
            words = split(read_input(os.path.abspath(path)).text)
        except (ValueError, Diagnostic) as error:
            raise CommandError(f"cannot read the flags in '{path}': {error}") from None
        yield from _with_response_files(words, [*within, path])


def pass_called(name: str) -> PassInfo:
    """The pass that a flag's value names."""
    info = find_pass(name)
    if info is None:
        raise CommandError(f"there is no pass '{name}'{did_you_mean(name, pass_names())}")
    return info

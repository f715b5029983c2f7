"""`--help` and its relatives, for the terminal and for the manual."""

from __future__ import annotations

from collections.abc import Iterator

import click

from .. import __version__
from ..ir.registry import BUILT_IN_DIALECTS, OPS
from ..pipeline import PassInfo, find_pass
from ..pipeline.builtin import PASS_MODULES
from ..pipeline.options import REQUIRED, did_you_mean, spell_value
from ..pipeline.registry import all_passes, pass_names
from ..plugins import DIALECT_GROUP, installed_names
from .flags import FLAGS, GROUPS, Settings
from .process import CommandError

_WIDTH = 110
_TERM_WIDTH = 42


def information(settings: Settings) -> str:
    if settings.version:
        return f"pyopt {__version__} (MLIR 22)\n"
    if settings.show_dialects:
        loaded = {op.dialect for op in OPS.values()}
        dialects = sorted({*BUILT_IN_DIALECTS, *loaded, *installed_names(DIALECT_GROUP)})
        return f"Available Dialects: {','.join(dialects)}\n"
    page = click.HelpFormatter(max_width=_WIDTH)
    page.width = max(page.width, 100)  # Narrower, the longest flags leave no room for their help.
    if settings.list_passes:
        with page.section("Passes"):
            page.write_dl(list(_passes_and_options()), col_max=_TERM_WIDTH)
    elif name := (settings.help or "").lstrip("-"):
        _write_pass(page, name)
    elif settings.passes:
        for name, _ in settings.passes:
            _write_pass(page, name)
    else:
        _write_overview(page)
    return page.getvalue()


def _write_overview(page: click.HelpFormatter) -> None:
    page.write_usage("pyopt", "[FILE | -] [-o FILE] [FLAGS] PASSES...")
    page.write_paragraph()
    page.write_text(
        "Reads MLIR, runs passes in the order given, and prints the result. Flags take one dash "
        'or two. Give a pass options as in --canonicalize="top-down=false max-iterations=2".'
    )
    for group in GROUPS:
        with page.section(group):
            rows = [(flag.usage, flag.help) for flag in FLAGS.values() if flag.group == group]
            page.write_dl(rows, col_max=_TERM_WIDTH)
    with page.section("Passes (--help=PASS explains one)"):
        # Hyphens are kept out of the wrapper's sight, or it would break lines at them.
        names = " ".join(f"--{name}" for name in pass_names()).replace("-", "\0")
        indent = " " * page.current_indent
        page.write(click.wrap_text(names, page.width, indent, indent).replace("\0", "-") + "\n")


def _write_pass(page: click.HelpFormatter, name: str) -> None:
    info = find_pass(name)
    if info is None:
        raise CommandError(f"there is no pass '{name}'{did_you_mean(name, pass_names())}")
    page.write_paragraph()
    page.write_usage("pyopt", f"--{name}" + ('[="OPTION=VALUE ..."]' if info.options else ""))
    page.write_paragraph()
    with page.indentation():
        page.write_text(info.help)
    if info.options:
        with page.section("Options"):
            page.write_dl(list(_option_rows(info)), col_max=_TERM_WIDTH)


def _option_rows(info: PassInfo) -> Iterator[tuple[str, str]]:
    for name, option in info.options.items():
        if option.default is REQUIRED:
            default = "required"
        else:
            spelt = "" if option.default is None else spell_value(option.default)
            default = spelt and f"default: {spelt}"
        yield f"{name}={option.placeholder}", default


def _passes_and_options() -> Iterator[tuple[str, str]]:
    for info in all_passes():
        yield f"--{info.name}", info.summary
        yield from ((f"  {usage}", default) for usage, default in _option_rows(info))


def flags_as_markdown() -> str:
    """The reference in docs/command-line.md."""
    sections = []
    for group in GROUPS:
        rows = [(f"`{flag.usage}`", flag.help) for flag in FLAGS.values() if flag.group == group]
        sections.append(f"### {group}\n\n{_table(('flag', 'effect'), rows)}")
    return "\n".join(sections)


def passes_as_markdown() -> str:
    """The reference in docs/passes.md."""
    passes = [info for info in all_passes() if info.name in PASS_MODULES]
    index = [(f"[`--{info.name}`](#--{info.name})", info.summary) for info in passes]
    sections = [_table(("pass", "effect"), index)]
    for info in passes:
        anchor = f" Runs on each `{info.anchor.name}`." if info.anchor and info.anchor.name else ""
        sections.append(f"## `--{info.name}`\n\n{info.help}\n" + (anchor and f"\n{anchor[1:]}\n"))
        if info.options:
            rows = [
                (f"`{usage}`", text.removeprefix("default: ")) for usage, text in _option_rows(info)
            ]
            sections.append(_table(("option", "default"), rows))
    return "\n".join(sections)


def _table(heading: tuple[str, str], rows: list[tuple[str, str]]) -> str:
    cells = [[cell.replace("|", "\\|") for cell in row] for row in (heading, *rows)]
    lines = [f"| {left} | {right} |\n" for left, right in cells]
    return "".join([lines[0], "|---|---|\n", *lines[1:]])

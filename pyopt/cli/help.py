"""`--help` and its relatives."""

from __future__ import annotations

from collections.abc import Iterator

import click

from .. import __version__
from ..ir.registry import BUILT_IN_DIALECTS, OPS
from ..pipeline import PassInfo
from ..pipeline.options import REQUIRED, spell_value
from ..pipeline.registry import names_by_stage
from ..plugins import DIALECT_GROUP, installed_names
from .flags import FLAGS, GROUPS, Settings, pass_called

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
        for stage, names in names_by_stage().items():
            with page.section(f"Passes: {stage}"):
                page.write_dl(list(_passes_and_options(names)), col_max=_TERM_WIDTH)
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
        for stage, names in names_by_stage().items():
            page.write_heading(stage)
            with page.indentation():
                _write_text(page, " ".join(f"--{name}" for name in names))


def _write_text(page: click.HelpFormatter, text: str) -> None:
    """Like `write_text`, but never breaks a name at a hyphen."""
    indent = " " * page.current_indent
    wrapped = click.wrap_text(text.replace("-", "\0"), page.width, indent, indent, True)
    page.write(wrapped.replace("\0", "-") + "\n")


def _write_pass(page: click.HelpFormatter, name: str) -> None:
    info = pass_called(name)
    page.write_paragraph()
    page.write_usage("pyopt", f"--{name}" + ('[="OPTION=VALUE ..."]' if info.options else ""))
    page.write_paragraph()
    with page.indentation():
        _write_text(page, info.help)
    if info.options:
        with page.section("Options"):
            page.write_dl(list(option_rows(info)), col_max=_TERM_WIDTH)


def option_rows(info: PassInfo) -> Iterator[tuple[str, str]]:
    for name, option in info.options.items():
        if option.default is REQUIRED:
            default = "required"
        else:
            spelt = "" if option.default is None else spell_value(option.default)
            default = spelt and f"default: {spelt}"
        yield f"{name}={option.placeholder}", default


def _passes_and_options(names: list[str]) -> Iterator[tuple[str, str]]:
    for info in map(pass_called, names):
        yield f"--{info.name}", info.summary
        yield from ((f"  {usage}", default) for usage, default in option_rows(info))

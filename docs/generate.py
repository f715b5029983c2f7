"""Rewrites the reference parts of the manual from the code: `python docs/generate.py`."""

from __future__ import annotations

from itertools import pairwise
from pathlib import Path
from textwrap import fill

from pyopt.cli.flags import FLAGS, GROUPS
from pyopt.cli.help import option_rows
from pyopt.context import SYNTAXES
from pyopt.history.changes import Addition, Removal, Revision, Spelling
from pyopt.history.table import CHANGES
from pyopt.pipeline import PassInfo, find_pass
from pyopt.pipeline.builtin import STAGES

ROOT = Path(__file__).resolve().parents[1]
DIFFERENCES = ROOT / "test/differences"
MARKER = "<!-- The rest is written by `python docs/generate.py`. -->\n"


def table(heading: tuple[str, str], rows: list[tuple[str, str]]) -> str:
    cells = [[cell.replace("|", "\\|") for cell in row] for row in (heading, *rows)]
    lines = [f"| {left} | {right} |\n" for left, right in cells]
    return "".join([lines[0], "|---|---|\n", *lines[1:]])


def flags() -> list[str]:
    parts = []
    for group in GROUPS:
        rows = [(f"`{flag.usage}`", flag.help) for flag in FLAGS.values() if flag.group == group]
        parts += [f"### {group}\n", table(("flag", "effect"), rows)]
    return parts


def passes() -> list[str]:
    parts = []
    for stage, names in STAGES.items():
        rows = [(f"`--{name}`", _entry(find_pass(name))) for name in sorted(names)]
        parts += [f"## {stage}\n", table(("pass", "effect, and options with their defaults"), rows)]
    return parts


def _entry(info: PassInfo) -> str:
    lines = [" ".join(info.help.split())]
    if info.anchor and info.anchor.name:
        lines[0] += f" Runs on each `{info.anchor.name}`."
    for usage, text in option_rows(info):
        lines.append(f"`{usage}`" + (text and f" ({text.removeprefix('default: ')})"))
    return "<br>".join(lines)


def changes() -> list[str]:
    parts = []
    for older, newer in pairwise(SYNTAXES):
        rows: list[tuple[str, str]] = []
        added: list[str] = []
        for change in CHANGES:
            if isinstance(change, Addition):
                if change.since == newer:
                    ops = _listed(change.ops)
                    added.append(f"`{change.property}` on {ops}" if change.property else ops)
            elif change.until == newer:
                rows.append(_row(change))
        parts += [
            f"### From {older} to {newer}\n",
            table(("before", "what changed"), [*dict.fromkeys(rows)]),
        ]
        if added:
            parts.append(
                fill(f"New in {newer}: {'; '.join(added)}.", 100, break_on_hyphens=False) + "\n"
            )
    return parts


def _listed(ops: tuple[str, ...]) -> str:
    return ", ".join(f"`{name}`" for name in ops) or "every op"


def _row(change: Spelling | Revision | Removal) -> tuple[str, str]:
    match change:
        case Spelling():
            return f"`{change.old.removeprefix('std.')}` {change.note}".rstrip(), f"`{change.new}`"
        case Revision():
            return _listed(change.ops) + " in generic form" * change.generic, change.note
    return _listed(change.ops), "Removed."


def differences() -> list[str]:
    parts = []
    for area in sorted({test.parent for test in DIFFERENCES.glob("*/*.mlir")}):
        rows = [_difference(test) for test in sorted(area.glob("*.mlir"))]
        title = area.name.replace("_", " ").capitalize()
        parts += [f"## {title}\n", table(("test", "difference"), rows)]
    return parts


def _difference(test: Path) -> tuple[str, str]:
    first_line = test.read_text(encoding="utf-8").partition("\n")[0]
    _, found, sentence = first_line.partition("// DIFFERENCE: ")
    if not found:
        raise ValueError(f"{test} must start with `// DIFFERENCE: `")
    return f"[{test.stem}](../{test.relative_to(ROOT).as_posix()})", sentence


def pages() -> dict[Path, str]:
    """What each page should hold."""
    texts = {}
    for name, reference in (
        ("command-line.md", flags),
        ("passes.md", passes),
        ("old-syntax.md", changes),
        ("differences.md", differences),
    ):
        path = Path(__file__).with_name(name)
        written = path.read_text(encoding="utf-8").partition(MARKER)[0]
        texts[path] = "\n".join([written + MARKER, *reference()])
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")

"""Rewrites the reference parts of the manual from the code: `python docs/generate.py`."""

from __future__ import annotations

from pathlib import Path

from pyopt.cli.flags import FLAGS, GROUPS
from pyopt.cli.help import option_rows
from pyopt.pipeline.builtin import PASS_MODULES
from pyopt.pipeline.registry import all_passes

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
    built_in = [info for info in all_passes() if info.name in PASS_MODULES]
    index = [(f"[`--{info.name}`](#--{info.name})", info.summary) for info in built_in]
    parts = [table(("pass", "effect"), index)]
    for info in built_in:
        parts += [f"## `--{info.name}`\n", f"{info.help}\n"]
        if info.anchor and info.anchor.name:
            parts.append(f"Runs on each `{info.anchor.name}`.\n")
        rows = [(f"`{usage}`", text.removeprefix("default: ")) for usage, text in option_rows(info)]
        if rows:
            parts.append(table(("option", "default"), rows))
    return parts


def pages() -> dict[Path, str]:
    """What each page should hold."""
    texts = {}
    for name, reference in (("command-line.md", flags), ("passes.md", passes)):
        path = Path(__file__).with_name(name)
        written = path.read_text(encoding="utf-8").partition(MARKER)[0]
        texts[path] = "\n".join([written + MARKER, *reference()])
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")

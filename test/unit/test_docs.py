"""Runs the examples in the manual, each page in a fresh folder that has examples/.

A `console` block holds `$ ` commands and their output, in which `...` matches anything. `python`
and `pycon` blocks share a namespace for the page. An `mlir` block must be valid. A block that
opens as ```mlir title=a.mlir is also saved under that name (and a `python` one is then not run).
"""

import doctest
import os
import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import pyopt

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)(?: title=(\S+))?\n(.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.M)
DOCTEST_FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
ENVIRONMENT = os.environ | {
    "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
}


def run(command, folder):
    return subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=folder,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def check_console(block, folder):
    for command, expected in COMMAND.findall(block):
        output = run(command, folder).stdout
        same = doctest.OutputChecker().check_output(
            expected.strip(), output.strip(), doctest.ELLIPSIS
        )
        assert same, f"$ {command}\n{output}"


def as_python(language, block):
    if language == "python":
        return block
    return (
        f"_test = doctest.DocTestParser().get_doctest({block!r}, {{}}, 'the page', None, 0)\n"
        "_test.globs = globals()\n"
        f"_runner = doctest.DocTestRunner(optionflags={DOCTEST_FLAGS})\n"
        "assert not _runner.run(_test, clear_globs=False).failed\n"
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_do_what_the_page_says(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    script = []
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            (tmp_path / title).parent.mkdir(exist_ok=True)
            (tmp_path / title).write_text(block, encoding="utf-8")
        if language == "console":
            check_console(block, tmp_path)
        elif language == "mlir":
            pyopt.parse(block, name=page.name, allow_unregistered=True)
        elif language in ("python", "pycon") and not title:
            script.append(as_python(language, block))
    if script:  # In a process of its own, since examples register passes and ops.
        (tmp_path / "page.py").write_text("\n".join(["import doctest", *script]), encoding="utf-8")
        done = run([sys.executable, "page.py"], tmp_path)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    targets = re.findall(r"(?<![\w\]])\[[^\]]+\]\((?!https?:)([\w./-]+)[#)]", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_pages_are_current():
    for path, text in runpy.run_path(str(ROOT / "docs/generate.py"))["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run `python docs/generate.py`"


def test_the_api_page_lists_every_export():
    page = (ROOT / "docs/python-api.md").read_text(encoding="utf-8")
    assert [name for name in pyopt.__all__ if not re.search(rf"`@?{name}\b", page)] == []

"""pyopt prints what mlir-opt prints for every lit test, but for the listed differences."""

import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
complaints = runpy.run_path(str(TESTS / "comparison.py"))["complaints"]


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_both_tools_print_the_same():
    lit = Path(sysconfig.get_path("scripts"), "lit")
    done = subprocess.run([lit, "-sv", "-Dcompare", TESTS], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def module(first, second):
    return f"func.func @first() {{\n  {first}\n}}\nfunc.func @second() {{\n  {second}\n}}\n"


MARKER = "// DIFFERS: scalars/lossy_casts\n"
OURS = module("a", "b")


@pytest.mark.parametrize(
    ("text", "theirs", "expected"),
    [
        (OURS, OURS, []),
        (OURS, module("x", "b"), ["@first"]),
        (MARKER + OURS, module("x", "b"), []),
        (MARKER + OURS, module("x", "y"), ["@second"]),
        (MARKER + OURS, OURS, ["does not differ"]),
        (MARKER + OURS, "", ["accepts", "does not differ"]),
        (MARKER + "// RUN: pyopt\n" + OURS, "", []),
        ("// DIFFERS: no/entry\n" + OURS, module("x", "b"), ["no/entry.mlir"]),
    ],
)
def test_a_marker_excuses_just_its_subject(text, theirs, expected):
    found = list(complaints(text, [(2, [OURS], [theirs])]))
    assert len(found) == len(expected)
    assert all(words in complaint for words, complaint in zip(expected, found))

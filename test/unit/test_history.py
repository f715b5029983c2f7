"""The table of changes, the releases as oracles, and old input that is damaged."""

import random
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import pyopt
from pyopt.context import SYNTAXES
from pyopt.documents import read_document
from pyopt.history.changes import Removal, Spelling, syntaxes
from pyopt.history.table import CHANGES
from pyopt.ir import Diagnostic
from pyopt.ir.diagnostics import reporting_to
from pyopt.ir.locations import Source
from pyopt.ir.registry import find_op

FOLDER = Path(__file__).parents[1] / "history"
FILES = ("standard", "shaped", "loops", "linalg", "downgrade", "generic_form")
CHUNKS = [
    re.sub(r"//.*", "", chunk)
    for name in FILES
    for chunk in (FOLDER / f"{name}.mlir").read_text(encoding="utf-8").split("// -----")
]


def read(text):
    with reporting_to(lambda warning: None):
        return read_document(Source("<string>", text), syntax="22").op


def printable(syntax, generic):
    texts = []
    for chunk in CHUNKS:
        with suppress(Diagnostic):
            texts.append(pyopt.to_text(read(chunk), syntax=syntax, generic=generic))
    assert len(texts) > len(CHUNKS) // 3
    return texts


def test_rows_name_ops_of_today_and_removed_ones_are_gone():
    for change in CHANGES:
        names = [change.new] if isinstance(change, Spelling) else change.ops
        for name in names:
            assert name.endswith("*") or bool(find_op(name)) != isinstance(change, Removal), name
        if isinstance(change, Spelling):
            assert syntaxes(change.since, change.until), change.old


@pytest.mark.parametrize("generic", [False, True])
@pytest.mark.parametrize("syntax", SYNTAXES[2:-1])
def test_what_is_printed_for_a_release_reads_back(syntax, generic):
    for text in printable(syntax, generic):
        if (syntax, generic) == ("19", True) and "atomic_rmw" in text:
            continue  # Nothing tells it from today's generic form, which has other numbers.
        once = pyopt.to_text(read(text), syntax=syntax)
        assert pyopt.to_text(read(once), syntax=syntax) == once


@pytest.mark.parametrize("generic", [False, True])
@pytest.mark.parametrize("release", SYNTAXES[2:])
def test_a_release_accepts_what_is_printed_for_it(release, generic):
    if not shutil.which(tool := f"mlir-opt-{release}"):
        pytest.skip(f"needs {tool}")
    text = "\n// -----\n".join(printable(release, generic))
    done = subprocess.run([tool, "--split-input-file"], input=text, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_printing_an_old_syntax_leaves_the_ir_alone():
    module = read((FOLDER / "downgrade.mlir").read_text(encoding="utf-8"))
    before = pyopt.to_text(module)
    assert pyopt.to_text(module, syntax="14") != before
    assert pyopt.to_text(module) == before


def test_an_unknown_syntax_is_refused():
    with pytest.raises(ValueError, match="unknown syntax '12'"):
        pyopt.to_text(read(""), syntax="12")


def test_a_current_file_does_not_load_the_layer():
    code = "import pyopt, sys; pyopt.to_text(pyopt.parse('module {}')); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "pyopt.history" not in done.stdout.split()


@pytest.mark.parametrize("seed", range(2))
def test_damaged_old_input_is_read_or_gets_a_diagnostic(seed):
    chance = random.Random(seed)
    texts = CHUNKS + printable("13", generic=True) + printable("15", generic=True)
    outcomes = set()
    for _ in range(200):
        tokens = re.findall(r'"[^"]*"|[%#!^@]?[\w.]+|\s+|.', chance.choice(texts))
        position = chance.randrange(len(tokens))
        alike = [token for token in tokens if token[0] == tokens[position][0]]
        tokens[position] = chance.choice(["", chance.choice(alike), chance.choice(tokens)])
        try:
            pyopt.to_text(read("".join(tokens)), syntax=chance.choice(SYNTAXES))
            outcomes.add("read")
        except Diagnostic:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}

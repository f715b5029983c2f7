"""The page that `--report` writes, and how it behaves in a browser."""

import os
import re
import shutil
import subprocess
import sys
from html import unescape
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
PROGRAM = """
func.func @f(%x: i32) -> i32 attributes {note = "</pre><script>alert(1)</script>"} {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func @g(%x: index) -> (index, index) {
  %digits:2 = affine.delinearize_index %x into (4) : index, index
  %unused = arith.subi %x, %x : index
  return %digits#0, %digits#1 : index, index
}"""

# Writes down what is marked in each column after a click on a value, and how the changes go round.
CLICKS = """<script>
const panes = [...document.querySelectorAll(".ir")];
function click(pane, name) {
  [...panes[pane].querySelectorAll("b")].find((value) => value.textContent === name).click();
  const counts = panes.map((each) => each.querySelectorAll(".marked").length);
  return `${counts} ${document.getElementById("status").textContent}`;
}
const next = document.querySelector(".next");
const round = [1, 2, 3].map(() => (next.click(), next.textContent));
document.title = [click(1, "%0"), click(0, "%1"), click(0, "%0#1"), round].join(" / ");
</script>"""


def write_page(folder, program, *flags):
    path = folder / "report.html"
    command = [sys.executable, "-m", "pyopt", *flags, f"--report={path}"]
    subprocess.run(command, input=program.encode(), check=False, capture_output=True)
    return path


@pytest.fixture
def page(tmp_path):
    return write_page(tmp_path, PROGRAM, "-cse")


def test_the_page_escapes_the_ir_and_needs_no_other_file(page):
    html = page.read_text(encoding="utf-8")
    assert "&lt;/pre&gt;&lt;script&gt;alert(1)" in html
    assert html.count("<script") == 1
    assert not re.search(r"src=|href=|url\(|@import", html)


def columns(tmp_path, program, *flags):
    """The page's failures, and each column's header, as plain text."""
    html = write_page(tmp_path, program, *flags).read_text(encoding="utf-8")
    parts = re.findall(r'<ul class="failures">(.*?)</ul>|<header>(.*?)</header>', html, re.S)
    return [unescape(re.sub(r"<[^>]*>", " ", "".join(part))) for part in parts]


def test_a_pass_that_fails_does_not_inherit_a_verdict(tmp_path):
    flags = ["-cse", "-linalg-tile=tile-sizes=-1", "--verify-semantics"]
    failures, _, cse, tile = columns(tmp_path, PROGRAM, *flags)
    assert "@f: same results" in cse
    assert "tile-sizes=-1" in tile and "not checked, since it failed" in tile
    assert "same" not in tile
    assert "-linalg-tile{tile-sizes=-1}" in failures and "error:" in failures


def test_each_step_of_a_script_has_its_own_verdict(tmp_path):
    script = (TESTS / "interpreter/transform_steps.mlir").read_text(encoding="utf-8")
    flags = ["-transform-interpreter", "--verify-semantics"]
    _, _, tile, pad = columns(tmp_path, script, *flags)
    assert "tile_using_for at line" in tile and "@dot: same results" in tile
    assert pad.split()[0] == "transform.structured.pad" and "@dot: results differ" in pad


def test_a_column_says_which_function_was_not_checked_and_why(tmp_path):
    program = PROGRAM.replace("return %c", '"x.y"() : () -> ()\n return %c')
    flags = ["-allow-unregistered-dialect", "-cse", "--verify-semantics"]
    assert "@f: not checked: cannot run 'x.y'" in columns(tmp_path, program, *flags)[-1]


@pytest.mark.parametrize(
    ("program", "flag", "words"),
    [
        ("func.func @f(<b>", "-cse", "<stdin>:1:14: error: expected"),
        (PROGRAM, "-csee", "unknown flag or pass '--csee'"),
        (PROGRAM, "--pass-pipeline=func.func(cse)", "can't run 'func.func' pass manager"),
        (PROGRAM, "--pass-pipeline=builtin.module(<i>)", "<i>"),
    ],
    ids=["parsing", "flag", "anchor", "pipeline"],
)
def test_a_failure_outside_any_pass_heads_the_page(tmp_path, program, flag, words):
    assert words in columns(tmp_path, program, flag)[0]


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_in_a_browser(page, tmp_path):
    page.write_text(page.read_text(encoding="utf-8") + CLICKS, encoding="utf-8")
    flags = ["--headless", "--disable-gpu", f"--user-data-dir={tmp_path}/profile"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    done = subprocess.run(
        ["chromium", *flags, *offline, "--dump-dom", page.as_uri()],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert re.search("<title>(.*)</title>", done.stdout)[1].split(" / ") == [
        "2,3 %0 has 2 uses here.",
        "2,0 %1 has 1 use here. Erased by -cse.",
        "2,2 %0#1 has 1 use here.",
        "next change (1/2),next change (2/2),next change (1/2)",
    ]

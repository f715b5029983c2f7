"""The page that `--report` writes, and how it behaves in a browser."""

import re
import shutil
import subprocess
import sys

import pytest

PROGRAM = """
func.func @f(%x: i32) -> i32 attributes {note = "</pre><script>alert(1)</script>"} {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %c = arith.addi %a, %b : i32
  return %c : i32
}
func.func @g(%x: i32) -> i32 {
  %a = arith.subi %x, %x : i32
  return %a : i32
}"""

# Clicks the first `%0` in the column of -cse, and writes down what is then marked in each column.
CLICK = """<script>
const panes = [...document.querySelectorAll(".ir")];
[...panes[1].querySelectorAll("b")].find((value) => value.textContent === "%0").click();
document.querySelector(".next").click();
const counts = panes.map((pane) => pane.querySelectorAll(".marked").length);
document.title = `${counts} ${document.getElementById("status").textContent}`;
</script>"""


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "report.html"
    command = [sys.executable, "-m", "pyopt", "-cse", f"--report={path}"]
    subprocess.run(command, input=PROGRAM.encode(), check=True, capture_output=True)
    return path


def test_the_page_escapes_the_ir_and_needs_no_other_file(page):
    html = page.read_text(encoding="utf-8")
    assert "&lt;/pre&gt;&lt;script&gt;alert(1)" in html
    assert html.count("<script") == 1
    assert not re.search(r"src=|href=|url\(|@import", html)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_clicking_a_value_marks_it_in_every_column_and_not_its_namesakes(page, tmp_path):
    page.write_text(page.read_text(encoding="utf-8") + CLICK, encoding="utf-8")
    flags = ["--headless", "--no-sandbox", "--disable-gpu", f"--user-data-dir={tmp_path}/profile"]
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    done = subprocess.run(
        ["chromium", *flags, *offline, "--dump-dom", page.as_uri()],
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert "<title>2,3 %0 has 2 uses here.</title>" in done.stdout

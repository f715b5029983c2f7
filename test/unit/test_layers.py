"""Imports point one way, and an ordinary run loads nothing that is slow to import."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# A module may import from its own layer and those above it here.
LAYERS = [
    {"ir", "context", "plain", "recursion", "grammar"},
    {"dialects", "syntax", "rewrite", "plugins"},
    {"analysis"},
    {"pipeline", "history", "bytecode", "documents"},
    {"passes", "interpreter"},
    {"api", "cli", "__main__"},
]
RANK = {part: rank for rank, layer in enumerate(LAYERS) for part in layer}
SLOW = {"lark", "click", "numpy", "dataclasses", "inspect", "pathlib", "fractions", "decimal"}
SOURCES = sorted([*ROOT.glob("pyopt/*/**/*.py"), *ROOT.glob("passes/**/*.py")])
SOURCES += [path for path in sorted(ROOT.glob("pyopt/*.py")) if path.stem != "__init__"]
SOURCES.remove(ROOT / "pyopt/dialects/affine/bounds.py")  # A released name, which nothing imports.


def statements_that_run(node):
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.If) and ast.unparse(child.test) == "TYPE_CHECKING"):
            yield child
            yield from statements_that_run(child)


def imported_parts(path):
    """The top-level parts of pyopt that the file imports."""
    folders = path.relative_to(ROOT).parent.parts
    package = ".".join(folders if folders[0] == "pyopt" else ("pyopt", *folders))
    names = []
    for node in statements_that_run(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("pyopt.")} - {"__version__"}


def part_of(path):
    parts = path.relative_to(ROOT).with_suffix("").parts
    return parts[1] if parts[0] == "pyopt" else parts[0]


@pytest.mark.parametrize("part", sorted({part_of(path) for path in SOURCES}))
def test_imports_point_one_way(part):
    wrong = [
        f"{path.relative_to(ROOT)} imports {imported}"
        for path in SOURCES
        if part_of(path) == part
        for imported in imported_parts(path)
        if RANK[imported] > RANK[part] or (imported == "passes" != part)
    ]
    assert not wrong


def modules_after(code):
    listing = "import sys; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}\n{listing}"], capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_an_ordinary_run_imports_only_what_it_needs():
    program = Path(__file__).parents[1] / "cli/Inputs/two_functions.mlir"
    arguments = [str(program), "-canonicalize", "-cse"]
    run = f"from pyopt.cli.opt import optimise; assert optimise({arguments}) == 0"
    modules_after(run)  # The first run on a machine compiles the grammars.
    loaded = modules_after(run) - modules_after("")
    assert "pyopt.passes.canonicalize.arith" in loaded
    assert not loaded & SLOW
    assert not [name for name in loaded if "linalg" in name or "interpreter" in name]


def test_importing_the_package_loads_nothing_else():
    assert [name for name in modules_after("import pyopt") if "pyopt" in name.split(".")] == [
        "pyopt"
    ]

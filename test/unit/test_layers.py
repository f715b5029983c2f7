"""Imports point one way, and an ordinary run loads nothing that is slow to import."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib import import_module
from importlib.util import resolve_name
from pathlib import Path

import pytest

from pyopt import Op

ROOT = Path(__file__).parents[2]

# A module may import from its own layer and those above it here.
LAYERS = [
    {"ir", "context", "plain", "recursion", "grammar"},
    {"dialects", "syntax", "rewrite", "plugins"},
    {"analysis"},
    {"pipeline", "history", "bytecode", "documents"},
    {"passes", "interpreter"},
    {"native"},
    {"api", "building", "cli", "__main__"},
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


def package_of(path):
    folders = path.relative_to(ROOT).parent.parts
    return ".".join(folders if folders[0] == "pyopt" else ("pyopt", *folders))


@cache
def tree_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


@cache
def imported_names(path):
    """What the file imports from pyopt, even inside a function or through `import_module`."""
    names = []
    for node in statements_that_run(tree_of(path)):
        match node:
            case ast.Import():
                names += [alias.name for alias in node.names]
            case ast.ImportFrom():
                module = resolve_name("." * node.level + (node.module or ""), package_of(path))
                names += [f"{module}.{alias.name}" for alias in node.names]
            case ast.Call(ast.Name("import_module"), [ast.Constant(name)]):
                names += [name] if name != "pyopt.plugins" else []  # Which only finds more ops.
    names = [name for name in names if name not in ("pyopt.__version__", "pyopt._spell")]
    return [name for name in names if name.startswith("pyopt.")]


def imported_parts(path):
    return {name.split(".")[1] for name in imported_names(path)}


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


def component(name):
    """Each dialect and each family of passes counts by itself."""
    _, part, *rest = name.split(".")
    return ".".join([part, *rest[: part in ("dialects", "passes")]])


def test_imports_form_no_cycle():
    needs = {}
    for path in SOURCES:
        importer = component(f"{package_of(path)}.{path.stem}")
        needs.setdefault(importer, set()).update(
            {*map(component, imported_names(path))} - {importer}
        )
    TopologicalSorter(needs).prepare()  # Its error spells out the cycle.


def test_only_the_rewriter_changes_a_type():
    assignments = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in SOURCES
        if part_of(path) in ("passes", "analysis")
        for node in ast.walk(tree_of(path))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if node.attr == "type" and ast.unparse(node.value) != "self"
    ]
    assert not assignments


def test_analyses_know_dialects_only_through_models():
    """Bounds are affine maps of values and sizes, so that analysis may build those."""
    helpers = tuple(f"pyopt.dialects.{name}." for name in ("flow", "roles", "shaped", "affine"))
    for name in ("aliases", "bounds", "call_graph"):
        imported = imported_names(ROOT / f"pyopt/analysis/{name}.py")
        for each in [each for each in imported if each.startswith("pyopt.dialects.")]:
            module, _, member = each.rpartition(".")
            thing = getattr(import_module(module), member)
            assert each.startswith(helpers)
            if isinstance(thing, type) and issubclass(thing, Op):
                assert module in ("pyopt.dialects.flow", "pyopt.dialects.roles") and not thing.name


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


def test_an_op_prints_though_nothing_has_loaded_the_printer():
    code = "from pyopt.ir import Op\nclass A(Op, name='a.b'): pass\nassert 'a.b' in str(A.create())"
    assert "pyopt.syntax.printer" in modules_after(code)

"""A `Declined` is false, so a check that gives `Declined | None` must be compared with None."""

import ast
from pathlib import Path

import pyopt

ROOT = Path(__file__).parents[2]


def test_a_refusal_is_false():
    assert not pyopt.Declined("no")
    assert pyopt.REWRITTEN


def called_name(node):
    while isinstance(node, ast.NamedExpr):
        node = node.value
    function = getattr(node, "func", None)
    return getattr(function, "id", None) or getattr(function, "attr", None)


def conditions(node):
    if isinstance(node, ast.BoolOp):
        return node.values[:-1] if isinstance(node.op, ast.Or) else node.values
    if isinstance(node, ast.If | ast.IfExp | ast.While):
        return getattr(node.test, "values", [node.test])
    return [node.operand] if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not) else []


def test_no_check_is_used_as_a_condition():
    nodes = {
        path.relative_to(ROOT): list(ast.walk(ast.parse(text)))
        for path in (ROOT / "passes").rglob("*.py")
        if "Declined" in (text := path.read_text())
    }
    # For each file, whether each function that it defines is a check.
    defined = {
        path: {
            node.name: node.returns is not None and ast.unparse(node.returns) == "Declined | None"
            for node in found
            if isinstance(node, ast.FunctionDef)
        }
        for path, found in nodes.items()
    }
    checks = {name for names in defined.values() for name, is_check in names.items() if is_check}
    assert checks
    mistakes = {
        f"{path}:{condition.lineno}"
        for path, found in nodes.items()
        for node in found
        for condition in conditions(node)
        if (name := called_name(condition)) in checks and defined[path].get(name, True)
    }
    assert not mistakes

"""The public API, and the parts of the rewriter and the driver that no flag reaches."""

import ast
import gc
import sys
from pathlib import Path

import pytest

import pyopt
from pyopt import Declined, Rewriter
from pyopt.dialects import arith, func, scf
from pyopt.ir.builder import Listener
from pyopt.pipeline import RunContext, after_step, running_with, syntax_up_to
from pyopt.pipeline.registry import PASSES
from pyopt.rewrite import Canonicalizations, apply_patterns, apply_patterns_to, pattern

CHAIN = """
func.func @f(%x: f32) -> f32 {
  %a = arith.addf %x, %x : f32
  %b = arith.addf %a, %a : f32
  %c = arith.addf %b, %b : f32
  return %c : f32
}"""


def names(module):
    return [op.name.partition(".")[2] for op in module.walk()[2:-1]]


@pattern(arith.AddF)
def add_to_mul(op, rw):
    return rw.replace(op, arith.MulF(op.lhs, op.rhs))


@pattern(arith.MulF)
def mul_to_div(op, rw):
    return rw.replace(op, arith.DivF(op.lhs, op.rhs))


@pytest.fixture
def own_passes():
    before = dict(PASSES)
    yield
    for name in PASSES.keys() - before.keys():
        if PASSES[name].function.__module__ == __name__:
            del PASSES[name]


def test_every_export_exists_and_is_typed():
    source = ast.parse(Path(pyopt.__file__).read_text())
    typed = {node.asname for node in ast.walk(source) if isinstance(node, ast.alias)} - {None}
    assert typed == set(pyopt.__all__)
    assert all(getattr(pyopt, name) is not None for name in pyopt.__all__)


def test_errors_are_exceptions_with_locations():
    with pytest.raises(pyopt.Diagnostic) as caught:
        pyopt.parse("\nfunc.return", name="a.mlir")
    place = caught.value.location.file_location()
    assert (place.file, place.line, place.column) == ("a.mlir", 2, 1)
    with pytest.raises(pyopt.OptionError, match="did you mean 'top_down'"):
        pyopt.run_pass(pyopt.parse(""), "canonicalize", topdown=False)


def test_deep_nesting_works_and_leaves_the_interpreter_as_it_was():
    before = sys.getrecursionlimit(), gc.isenabled()
    module = pyopt.parse("module {" * 250 + "}" * 250)
    pyopt.run_pipeline(module, "canonicalize,cse")
    assert pyopt.to_text(module).count("module") == 250
    assert (sys.getrecursionlimit(), gc.isenabled()) == before


@pytest.mark.parametrize(("top_down", "order"), [(True, "abc"), (False, "cba")])
def test_the_order_of_visits(top_down, order):
    visited = []

    @pattern(arith.AddF)
    def look(op, rw):
        visited.append(op.result.name[1])
        return Declined("only looking")

    assert apply_patterns(pyopt.parse(CHAIN), [look], top_down=top_down) == (False, True)
    assert "".join(visited) == order


def test_the_greater_benefit_goes_first():
    @pattern(arith.AddF, benefit=2)
    def add_to_sub(op, rw):
        return rw.replace(op, arith.SubF(op.lhs, op.lhs))

    module = pyopt.parse(CHAIN)
    assert apply_patterns(module, [add_to_mul, add_to_sub]) == (True, True)
    assert names(module) == ["subf"] * 3


@pytest.mark.parametrize(
    ("strictness", "expected"),
    [
        ("existing", ["addf", "mulf", "addf"]),
        ("existing-and-new", ["addf", "divf", "addf"]),
        ("any", ["divf", "divf", "divf"]),
    ],
)
def test_strictness_limits_which_ops_are_visited(strictness, expected):
    module = pyopt.parse(CHAIN)
    middle = module.walk(arith.AddF)[1]
    apply_patterns_to([middle], [add_to_mul, mul_to_div], strictness=strictness)
    assert names(module) == expected


@pytest.mark.parametrize(("of", "ifs"), [(["arith"], 1), (["scf"], 0), ([scf.If], 0)])
def test_a_selection_of_canonicalizations(of, ifs):
    module = pyopt.parse(
        'func.func @f() { %t = arith.constant true scf.if %t { "x.op"() : () -> () } return }',
        allow_unregistered=True,
    )
    apply_patterns(module, [Canonicalizations(of)])
    assert len(module.walk(scf.If)) == ifs


def test_a_listener_hears_every_change_in_order():
    heard = []

    class Recorder(Listener):
        def inserted(self, op):
            heard.append(f"+{op.name}")

        def replaced(self, op, values):
            heard.append(f">{op.name}")

        def modified(self, op):
            heard.append(f"~{op.name}")

        def erased(self, op):
            heard.append(f"-{op.name}")

    last = pyopt.parse(CHAIN).walk(arith.AddF)[-1]
    add_to_mul(last, Rewriter(before=last, listener=Recorder()))
    assert heard == ["+arith.mulf", ">arith.addf", "~func.return", "-arith.addf"]


def test_a_rewriter_outlives_its_anchor():
    module = pyopt.parse(CHAIN)
    first, middle, _ = module.walk(arith.AddF)
    rw = Rewriter(before=middle)
    rw.at(before=first).replace(middle, first)
    rw.insert(arith.NegF(first.result))
    assert names(module) == ["addf", "negf", "addf"]
    pyopt.verify(module)


def test_splitting_a_block_and_merging_it_back():
    module = pyopt.parse(CHAIN)
    before = pyopt.to_text(module)
    middle = module.walk(arith.AddF)[1]
    rw, head = Rewriter(before=middle), middle.block
    tail = rw.split_block(head, middle)
    assert [len(list(block)) for block in head.region.blocks] == [1, 3]
    rw.merge_blocks(tail, head)
    assert pyopt.to_text(module) == before


def test_instruments_and_the_run_context(own_passes):
    @pyopt.register_pass("two-steps", anchor=func.Func)
    def two_steps(op):
        after_step(f"old syntax: {syntax_up_to('15')}")

    events = []

    class Log(pyopt.Instrumentation):
        def before_pass(self, step, op):
            events.append(f"{step.name} on {op.name}")

        def after_step(self, step, op, description):
            events.append(description)

        def after_pass(self, step, op):
            events.append("done")

    with running_with(RunContext("14")):
        pyopt.run_pipeline(pyopt.parse(CHAIN), "two-steps", [Log()])
    assert events == ["two-steps on func.func", "old syntax: True", "done"]


def test_a_built_loop_without_results_counts_in_the_type_of_its_bound():
    b = pyopt.ModuleBuilder()

    @b.define("i8")
    def idle(n):
        b.loop(0, n, 2, lambda i: None)

    pyopt.verify(b.module)
    assert "step %c2_i8  : i8" in str(idle)


def test_a_built_function_refuses_a_misspelt_type():
    with pytest.raises(pyopt.Diagnostic, match="unexpected text after the type"):
        pyopt.ModuleBuilder().define("f32 x")(lambda x: x)


def test_a_misspelt_field_is_an_error_at_run_time_too():
    [op] = pyopt.parse("%0 = arith.constant 1 : i8").children()
    with pytest.raises(TypeError, match=r"no such fields: .'valeu'."):
        op.update(valeu=op.value)

"""Which regions of an op may run, and what flows into and out of them."""

import pytest

import pyopt
from pyopt.dialects.flow import RegionBranch

PROGRAM = """
func.func @f(%n: index, %c: i1, %x: f32, %t: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  scf.if %c {} else { scf.yield } {open}
  scf.if %false {} {never}
  scf.index_switch %c1 {second} case 0 { scf.yield } case 1 { scf.yield } default { scf.yield }
  scf.for %i = %c0 to %c1 step %c1 {} {uncounted}
  affine.for %i = 0 to 1 {} {once}
  affine.for %i = 0 to 0 {} {empty}
  scf.while : () -> () { scf.condition(%false) } do { scf.yield } attributes {leaves}
  %sum = affine.for %i = 0 to %n iter_args(%partial = %x) -> f32 {
    %next = arith.addf %partial, %x : f32
    affine.yield %next : f32
  } {carries}
  %all = scf.forall (%i) in (4) shared_outs(%shared = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {}
  } {shares}
  return
}
"""


@pytest.fixture(scope="module")
def ops():
    return {label: op for op in pyopt.parse(PROGRAM).walk(RegionBranch) for label in op.attributes}


@pytest.mark.parametrize(
    "label, expected",
    [
        ("open", "op>0 op>1 0>op 1>op"),
        ("never", "op>op 0>op"),
        ("second", "op>2 0>op 1>op 2>op"),
        ("uncounted", "op>0 op>op 0>0 0>op"),  # As in mlir-opt, whose -sccp shows it.
        ("once", "op>0 0>op"),
        ("empty", "op>op 0>op"),
        ("leaves", "op>0 0>op 1>0"),
        ("carries", "op>0 op>op 0>0 0>op"),
    ],
)
def test_constants_rule_edges_out(ops, label, expected):
    op = ops[label]

    def place(region):
        return op.regions.index(region) if region in op.regions else "op"

    edges = [edge for edge in op.edges() if op.may_take(edge, pyopt.constant_int)]
    spelt = [f"{place(edge.source.block.parent)}>{place(edge.target)}" for edge in edges]
    assert " ".join(spelt) == expected


def test_loops_repeat_and_branches_exclude_each_other(ops):
    for label in ("carries", "shares", "leaves"):
        assert all(map(ops[label].repeats, ops[label].regions))
    then, otherwise = ops["open"].regions
    assert not ops["open"].repeats(then) and not ops["open"].may_follow(then, otherwise)


def test_a_carried_value_comes_from_the_init_or_the_last_iteration(ops):
    loop = ops["carries"]
    sources = [(loop, 1), (loop.body.terminator, 0)]
    assert loop.feeds() == {loop.iter_args[0]: sources, loop.results[0]: sources}
    assert loop.receivers(loop, 1) == [loop.iter_args[0], loop.results[0]]
    assert loop.receivers(loop, 0) == []


def test_shared_outputs_are_not_copies(ops):
    assert ops["shares"].is_parallel and not ops["shares"].feeds()

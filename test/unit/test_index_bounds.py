"""Bounds on index values, and the builders that compose affine ops."""

import pytest

from pyopt.analysis import bounds
from pyopt.analysis.bounds import Formula, Size
from pyopt.dialects import affine
from pyopt.dialects.affine.compose import composed_apply, composed_max, composed_min
from pyopt.ir import Builder
from pyopt.ir.affine import AffineMap, dims
from pyopt.ir.locations import Source
from pyopt.syntax.reader import parse

TILES = """
func.func @tiles(%t: tensor<?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %whole = scf.for %i = %c0 to %n step %c8 iter_args(%carried = %t) -> tensor<?xf32> {
    %tile = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %window = affine.apply affine_map<(d) -> (d * 2 + 1)>(%tile)
    %clamped = affine.max affine_map<(d) -> (d - 3, 0)>(%tile)
    %end = arith.addi %i, %tile : index
    %slice = tensor.extract_slice %t[%i] [%tile] [1] : tensor<?xf32> to tensor<?xf32>
    %padded = tensor.pad %slice low[1] high[%c2] {
    ^bb0(%at: index):
      tensor.yield %x : f32
    } : tensor<?xf32> to tensor<?xf32>
    scf.for %j = %c0 to %tile step %c2 {}
    %next = tensor.insert_slice %slice into %carried[%i] [%tile] [1]
        : tensor<?xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  affine.for %k = 1 to 12 step 4 {}
  return
}
"""


@pytest.fixture
def v():
    """The values of TILES, by name."""
    ops = parse(Source("tiles.mlir", TILES)).walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [r for op in ops for r in op.results] + [a for b in blocks for a in b.arguments]
    return {value.name[1:]: value for value in values}


def test_constant_bounds(v):
    assert bounds.upper_bound(v["tile"]) == 8
    assert bounds.upper_bound(v["window"]) == 17
    assert bounds.upper_bound(v["j"]) == 7
    assert bounds.upper_bound(Size(v["padded"], 0)) == 11
    assert (bounds.lower_bound(v["k"]), bounds.upper_bound(v["k"])) == (1, 9)
    assert bounds.upper_bound(v["i"]) is None


def test_the_far_side_of_an_extremum_is_bounded_case_by_case(v):
    assert bounds.lower_bound(v["tile"]) == 1
    assert bounds.upper_bound(v["clamped"]) == 5


def test_comparisons(v):
    assert bounds.compare(v["end"], "<=", v["n"])
    assert not bounds.compare(v["end"], "<", v["n"])
    assert bounds.compare(Size(v["whole"], 0), "==", Size(v["t"], 0))
    a, b = dims(2)
    assert bounds.compare(Formula(a - b, [Size(v["padded"], 0), v["tile"]]), "==", 3)


def test_a_bound_outside_a_loop_is_the_largest_over_its_iterations(v):
    loop = v["whole"].owner
    bound = bounds.symbolic_bound(v["tile"], lambda value: not loop.defines(value))
    built = bound.build(Builder(before=loop)).owner
    assert isinstance(built, affine.Min) and built.operands == (v["n"],)
    assert [min(built.map.evaluate([n])) for n in (3, 9, 20)] == [3, 8, 8]


def test_an_unrelated_value_has_no_bound(v):
    assert bounds.symbolic_bound(v["n"], lambda value: value is v["t"]) is None


def test_builders_fold_without_leaving_ops(v):
    b = Builder(after=v["window"].owner)
    following = b.before
    x, y = dims(2)
    assert composed_apply(b, x * y + 1, [v["c8"], 2]) == 17
    assert composed_apply(b, (x - 1) // 2, [v["window"]]) is v["tile"]
    assert composed_max(b, AffineMap.of(x, y), [v["c2"], 5]) == 5
    assert v["window"].owner.next is following


def test_builders_make_symbols_of_what_they_can(v):
    b = Builder(after=v["window"].owner)
    x, y = dims(2)
    op = composed_min(b, AffineMap.of(x - y, 4), [v["n"], v["i"]]).owner
    assert (op.map.bare, op.operands) == ("(d0)[s0] -> (-d0 + s0, 4)", (v["i"], v["n"]))


def test_composing_a_long_chain_stays_readable(v):
    b, (x,) = Builder(before=v["whole"].owner), dims(1)
    value = v["n"]
    for _ in range(300):
        value = composed_apply(b, x.ceildiv(3), [value])
    parse(Source("map.mlir", f"#m = {value.owner.map}"))
    assert isinstance(value.owner.operands[0].owner, affine.Apply)


def test_index_ops_are_bounded_like_those_of_arith():
    text = """func.func @f(%n: index) {
      %one = index.constant 1
      %eight = index.constant 8
      %positive = index.maxs %n, %one
      %tile = index.mins %positive, %eight
      %bits = index.mul %tile, %eight
      %last = index.sub %bits, %one
      %byte = index.floordivs %last, %eight
      %unsigned = index.minu %n, %eight
      return
    }"""
    *_, last, byte, unsigned = [r for op in parse(Source("f", text)).walk() for r in op.results]
    assert (bounds.lower_bound(last), bounds.upper_bound(last)) == (7, 63)
    assert bounds.upper_bound(byte) == 7
    assert bounds.upper_bound(unsigned) is None

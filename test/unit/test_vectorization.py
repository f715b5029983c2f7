"""Vectorizing a random op keeps its results, or declines and changes nothing."""

import os
import random
from collections import Counter

import numpy
import pytest
from test_transform_properties import Program

import pyopt
from pyopt.dialects import linalg, tensor, vector
from pyopt.ir.types import element_type
from pyopt.rewrite import Declined, Rewriter

SEEDS = range(int(os.environ.get("PYOPT_TEST_SEEDS", "20")))
DTYPES = {"i8": "int8", "i32": "int32", "f32": "float32"}


def typed(*shape):
    return f"tensor<{''.join(f'{size}x' for size in shape)}i32>"


def function(arguments, result, text):
    listed = ", ".join(f"%{name}: {type}" for name, type in arguments.items())
    return f"func.func @f({listed}) -> {result} {{\n{text}\nreturn %r : {result}\n}}"


def generics(rng):
    """Their uneven tiles are dynamic enough."""
    programs = iter(lambda: Program(rng), None)
    return str(next(program for program in programs if not program.is_dynamic))


def convolution(rng):
    n, w, c, f, k, stride, dilation = (rng.randint(1, 3) for _ in range(7))
    reach = (w - 1) * stride + (k - 1) * dilation + rng.randint(1, 2)
    name, *shapes = rng.choice(
        [
            ("conv_1d_nwc_wcf", (n, reach, c), (k, c, f), (n, w, f)),
            ("conv_1d_ncw_fcw", (n, c, reach), (f, c, k), (n, f, w)),
            ("depthwise_conv_1d_nwc_wc", (n, reach, c), (k, c), (n, w, c)),
            ("depthwise_conv_1d_ncw_cw", (n, c, reach), (c, k), (n, c, w)),
            ("pooling_nwc_min_unsigned", (n, reach, c), (k,), (n, w, c)),
            ("pooling_ncw_sum", (n, c, reach), (k,), (n, c, w)),
        ]
    )
    a, b, out = (typed(*shape) for shape in shapes)
    a = a.replace("i32", rng.choice(["i8", "i32"]))
    steps = (
        f"strides = dense<{stride}> : tensor<1xi64>, dilations = dense<{dilation}> : tensor<1xi64>"
    )
    text = f"%r = linalg.{name} {{{steps}}} ins(%a, %b : {a}, {b}) outs(%c : {out}) -> {out}"
    return function({"a": a, "b": b, "c": out}, out, text)


def lookup(rng):
    out, table, names = (
        typed(rng.choice([1, 1, 3]), rng.randint(1, 4)),
        typed(40, 40),
        ["i", "j", "c"],
    )
    lines = ["%i = linalg.index 0 : index", "%j = linalg.index 1 : index"]
    lines += ["%c = arith.constant 2 : index"]
    for name in "xy":
        kind, (lhs, rhs) = rng.choice(["addi", "addi", "muli"]), rng.choices(names[:4], k=2)
        lines.append(f"%{name} = arith.{kind} %{lhs}, %{rhs} : index")
        names.append(name)
    text = f"""%r = linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}} outs(%out : {out}) {{
    ^bb0(%old: i32):
      {" ".join(lines)}
      %at = arith.constant 39 : index
      %v = tensor.extract %table[%{rng.choice("iic")}, %{rng.choice("jxx")}] : {table}
      %w = tensor.extract %table[%at, %{"y" if "muli" not in lines[-1] else "j"}] : {table}
      %sum = arith.addi %v, %w : i32
      linalg.yield %sum : i32
    }} -> {out}"""
    return function({"table": table, "out": out}, out, text)


def relayout(rng):
    shape, order = [rng.randint(1, 6) for _ in range(3)], rng.sample(range(3), 3)
    tiles = {dim: rng.randint(1, 3) for dim in rng.sample(range(3), rng.randint(1, 2))}
    plain = typed(*shape)
    packed = typed(*[-(-shape[dim] // tiles.get(dim, 1)) for dim in order], *tiles.values())
    how = f"outer_dims_perm = {order} inner_dims_pos = {[*tiles]} inner_tiles = {[*tiles.values()]}"
    arguments = {"x": plain, "y": packed, "p": "i32"}
    if rng.random() < 0.5:
        return function(
            arguments, plain, f"%r = linalg.unpack %y {how} into %x : {packed} -> {plain}"
        )
    text = f"%r = linalg.pack %x padding_value(%p : i32) {how} into %y : {plain} -> {packed}"
    return function(arguments, packed, text)


def placement(rng):
    shape, low, high = ([rng.randint(least, 2) for _ in range(3)] for least in (1, 0, 0))
    whole = typed(*map(sum, zip(shape, low, high)))
    if rng.random() < 0.5:
        body = "{ ^bb0(%i: index, %j: index, %k: index): tensor.yield %p : i32 }"
        text = f"%r = tensor.pad %x low{low} high{high} {body} : {typed(*shape)} to {whole}"
        return function({"x": typed(*shape), "p": "i32"}, whole, text)
    part = typed(*[size for size in shape if size > 1 or rng.random() < 0.5])
    text = f"%r = tensor.insert_slice %x into %y{low} {shape} [1, 1, 1] : {part} into {whole}"
    return function({"x": part, "y": whole}, whole, text)


KINDS = [generics, convolution, lookup, relayout, placement]


def vector_sizes(op, rng):
    """No sizes at all, or some that leave lanes to mask."""
    extents = pyopt.Vectorizer.of(op).static_extents
    if rng.random() < 0.5:
        return []
    tiles = op.unpacked_type.rank if isinstance(op, linalg.Relayout) else len(extents)
    return [
        max(n, 1) + 3 * (n < 0) + rng.choice([0, 1, 2]) * (i < tiles) for i, n in enumerate(extents)
    ]


def inputs_for(module, seed):
    """Small whole numbers, whose sums do not depend on their order."""
    rng, types = (
        numpy.random.default_rng(seed),
        module.children()[0].regions[0].entry.argument_types,
    )
    return [
        rng.integers(-4, 5, getattr(type, "shape", ())).astype(DTYPES[str(element_type(type))])
        for type in types
    ]


def outcomes(kind, seed):
    rng = random.Random(seed)
    original = pyopt.parse(kind(rng))
    module = original.clone()
    if kind is convolution and rng.random() < 0.5:
        pyopt.run_pass(module, "linalg-generalize-named-ops")
    for op in module.walk(linalg.StructuredOp | linalg.Relayout | tensor.Pad | tensor.InsertSlice):
        if kind is generics and rng.random() < 0.5:
            sizes = [rng.randint(2, 4) for _ in range(op.num_loops)]
            op = pyopt.tile(op, Rewriter(before=op), sizes).op
        before = pyopt.to_text(module)
        made = pyopt.vectorize(op, Rewriter(before=op), vector_sizes(op, rng))
        pyopt.verify(module)
        if isinstance(made, Declined):
            assert pyopt.to_text(module) == before, f"seed {seed}: {made}"
        else:
            assert op.parent is None and module.walk(vector.TransferWrite)
        yield not isinstance(made, Declined)
    inputs = inputs_for(original, seed)
    old, new = ([r.tolist() for r in pyopt.run(each, *inputs)] for each in (original, module))
    assert old == new, f"seed {seed}:\n{original}\n{module}"


@pytest.mark.parametrize("kind", KINDS)
def test_vectorizing_keeps_the_results(kind):
    tally = Counter(outcome for seed in SEEDS for outcome in outcomes(kind, seed))
    assert tally[True] >= tally.total() * (0.6 if kind is generics else 1), tally

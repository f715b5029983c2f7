"""What elementwise ops compute, and that simplifying them keeps it."""

import random
from itertools import product
from math import copysign, inf, isnan, nan

import pytest

import pyopt
from pyopt.dialects import arith
from pyopt.dialects.elementwise import Elementwise, UndefinedBehaviour
from pyopt.ir import Block, Builder
from pyopt.ir.registry import OPS, load_dialect
from pyopt.ir.types import BF16, F16, F32, F64, I1, I8, I32, I64, INDEX, ComplexType, IntegerType

FLOATS = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 1e-320, 1e308, -1e308, inf, -inf, nan]
SAMPLES = {
    I1: [0, 1],
    I8: [0, 1, -1, 8, 127, -128],
    F64: FLOATS,
    ComplexType(F64): [complex(a, b) for a, b in product([0.0, -1.0, 1e308, -inf, nan], repeat=2)],
}


def function(parameters, body):
    module = pyopt.parse(f"func.func @f({parameters}) {{ {body}\n return }}")
    return module, module.regions[0].entry.first.body.entry


def evaluate(text, *scalars):
    _, block = function("%b: i1, %i: i8, %f: f32, %d: f64", f"%r = {text}")
    return block.first.evaluate(*scalars)


@pytest.mark.parametrize(
    ("text", "scalars", "expected"),
    [
        ("arith.addi %i, %i : i8", (127, 1), -128),
        ("arith.addi %i, %i overflow<nsw> : i8", (127, 1), None),
        ("arith.addi %i, %i overflow<nuw> : i8", (127, 1), -128),
        ("arith.subi %i, %i overflow<nuw> : i8", (1, 2), None),
        ("arith.shli %i, %i overflow<nsw> : i8", (-1, 7), -128),
        ("arith.shrui %i, %i : i8", (1, 8), None),
        ("arith.shrsi %i, %i exact : i8", (-3, 1), None),
        ("arith.divui %i, %i exact : i8", (-1, 5), 51),
        ("arith.maxsi %b, %b : i1", (0, 1), 0),
        ("arith.cmpi slt, %b, %b : i1", (1, 0), 1),
        ("arith.trunci %i overflow<nuw> : i8 to i4", (15,), -1),
        ("arith.trunci %i overflow<nsw> : i8 to i4", (15,), None),
        ("arith.sitofp %b : i1 to f32", (1,), -1.0),
        ("arith.fptosi %f : f32 to i8", (128.0,), None),
        ("arith.fptoui %f : f32 to i8", (255.5,), -1),
        ("arith.addf %f, %f : f32", (2.0**24, 1.0), 2.0**24),
        ("arith.mulf %f, %f : f32", (2.0**100, -(2.0**100)), -inf),
        ("arith.truncf %f upward : f32 to f16", (2049.0,), 2050.0),
        ("arith.scaling_extf %f, %f : f32, f32 to f64", (3.0, 4.0), 12.0),
        ("arith.bitcast %f : f32 to i32", (-0.0,), -(2**31)),
        ("math.fma %d, %d, %d : f64", (1 + 2.0**-30, 1 - 2.0**-30, -1.0), -(2.0**-60)),
        ("math.fpowi %f, %i : f32, i8", (-2.0, -3), -0.125),
        ("math.powf %d, %d : f64", (-0.0, -3.0), -inf),
        ("math.rsqrt %d : f64", (-0.0,), -inf),
        ("math.clampf %f to [%f, %f] : f32", (9.0, 1.0, 2.0), 2.0),
        ("complex.bitcast %f : f32 to complex<f16>", (2.0,), 2j),
    ],
)
def test_one_element(text, scalars, expected):
    assert evaluate(text, *scalars) == expected


def test_signs_and_nans():
    assert copysign(1, evaluate("arith.remf %f, %f : f32", -4.0, 2.0)) == -1
    assert isnan(evaluate("arith.maximumf %f, %f : f32", 1.0, nan))
    assert evaluate("arith.maxnumf %f, %f : f32", 1.0, nan) == 1.0


@pytest.mark.parametrize("scalars", [(1, 0), (-128, -1)])
@pytest.mark.parametrize("name", ["divsi", "ceildivsi", "floordivsi"])
def test_undefined_division(name, scalars):
    with pytest.raises(UndefinedBehaviour):
        evaluate(f"arith.{name} %i, %i : i8", *scalars)


def elementwise_ops():
    for dialect in "arith", "math", "complex":
        load_dialect(dialect)
    return [name for name, cls in OPS.items() if issubclass(cls, Elementwise)]


@pytest.mark.parametrize("name", elementwise_ops())
def test_every_operand_has_a_result(name):
    layout = OPS[name].layout()
    operands, results = [
        [[t for t in SAMPLES if field.constraint.accepts(t)][-1] for field in fields]
        for fields in (layout.operands, layout.results)
    ]
    fields = {"predicate": "ult"} if "predicate" in layout.names else {}
    op = OPS[name].create(Block(operands).arguments, results, **fields)
    for scalars in product(*map(SAMPLES.get, operands)) if len(operands) < 3 else [(1, 1.0, nan)]:
        try:
            result = op.evaluate(*scalars)
        except UndefinedBehaviour:
            assert isinstance(op, arith.integers.Division)
        else:
            assert result is None or isinstance(result, int | float | complex | tuple)


def result_of(block, x):
    """None if the result is poison or undefined."""
    values = {block.arguments[0]: x}
    for op in block.statements:
        scalars = [values[operand] for operand in op.operands]
        try:
            value = op.constant.value if op.constant else None
            if scalars and None not in scalars:
                value = op.evaluate(*scalars)
        except UndefinedBehaviour:
            return None
        values[op.results[0]] = value
    return values[block.terminator.operands[0]]


@pytest.mark.parametrize("seed", range(4))
def test_canonical_form_is_defined_wherever_the_original_is(seed):
    choose = random.Random(seed).choice
    for _ in range(150):
        lines, last = [], "%x"
        for step in range(2):
            name = choose(["addi", "addi", "subi", "subi", "muli", "muli", "shli"])
            flags = choose(["none", "nsw", "nuw", "nsw, nuw"])
            operands = choose([f"{last}, %c{step}"] * 2 + [f"%c{step}, {last}", f"{last}, %x"])
            last = f"%v{step}"
            lines.append(f"%c{step} = arith.constant {choose(range(-8, 8))} : i4")
            lines.append(f"{last} = arith.{name} {operands} overflow<{flags}> : i4")
        text = "func.func @f(%x: i4) -> i4 {\n" + "\n".join(lines) + f"\nreturn {last} : i4 }}"
        module = pyopt.parse(text)
        block = module.regions[0].entry.first.body.entry
        before = {x: result_of(block, x) for x in range(-8, 8)}
        pyopt.run_pass(module, "canonicalize")
        for x, expected in before.items():
            assert expected is None or result_of(block, x) == expected, text


@pytest.mark.parametrize("unsigned", [False, True])
def test_any_number_casts_to_any_other(unsigned):
    types = [I8, I32, I64, INDEX, F16, BF16, F32, F64]
    for source, target in product(types, repeat=2):
        module, block = function(f"%x: {source}", "")
        builder = Builder(start=block)
        result = arith.cast_scalar(builder, block.arguments[0], target, unsigned=unsigned)
        pyopt.verify(module)
        value = 5
        for op in block.statements:
            value = op.evaluate(value)
        assert (result.type, value) == (target, 5)


def test_no_cast_changes_signedness():
    _, block = function("%x: i8", "")
    assert arith.cast_scalar(Builder(start=block), block.arguments[0], IntegerType(32, "u")) is None
    assert not block.statements

"""Every elementwise op gives one answer: on scalars, on tensors, and folded in bulk or not."""

import itertools
import math
import random
from functools import cache

import numpy as np
import pytest

from pyopt.dialects import arith, complex, elementwise  # noqa: F401 (they register their ops)
from pyopt.dialects import math as math_dialect  # noqa: F401
from pyopt.dialects.arith.comparisons import Comparison
from pyopt.dialects.arith.flags import Overflow
from pyopt.dialects.elementwise import Elementwise, UndefinedBehaviour
from pyopt.interpreter import Machine, Tensor
from pyopt.interpreter.elements import converted, numbers_of
from pyopt.interpreter.kernels import apply_to_scalars, apply_to_tensors
from pyopt.interpreter.values import Draft
from pyopt.ir import Block, Diagnostic
from pyopt.ir.attributes import wrap_integer
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.floats import FORMATS
from pyopt.ir.registry import OPS
from pyopt.ir.traits import SAME_TYPES
from pyopt.ir.types import F32, I1, INDEX, ComplexType, FloatType, IntegerType, TensorType
from pyopt.ir.verifier import verify

FLOATS = [0.0, -0.0, 1.0, -1.5, 0.5, 0.1, 3.0, 1e-7, 6e4, -1e30, math.inf, -math.inf, math.nan]
INTEGERS = [0, 1, -1, 2, 5, -7, 127, -128, 2**31 - 1, -(2**31), 2**63 - 1, -(2**63)]
NARROW = [FloatType(name) for name in FORMATS if name not in ("f32", "f64", "f80", "f128", "tf32")]
TYPES = [
    *map(IntegerType, (1, 8, 13, 16, 32, 64)),
    INDEX,
    *map(FloatType, ("f4E2M1FN", "f8E4M3FNUZ", "f8E8M0FNU", "bf16", "f16", "f32", "f64")),
    ComplexType(F32),
]
KINDS = [
    kind
    for kind in OPS.values()
    if issubclass(kind, Elementwise) and kind.dialect in ("arith", "math", "complex")
]


@cache
def samples(type):
    if isinstance(type, ComplexType):
        return [1j * y + x for x in samples(type.element)[:3] for y in (0, 2)]
    if isinstance(type, FloatType):
        return [elementwise.rounded(x, type) for x in FLOATS]
    return list(dict.fromkeys(wrap_integer(n, type) for n in INTEGERS))


def signatures(kind):
    """Lists of operand types and of result types, among which are the valid ones."""
    operands, results = len(kind.layout().operands), len(kind.layout().results)
    pairs = itertools.product(TYPES, TYPES)
    for a, b in zip(TYPES, TYPES) if kind.traits & SAME_TYPES else pairs:
        yield (a,) * operands, (b,) * results
        if a is not b and operands > 1:
            yield (a, *[b] * (operands - 1)), (a if operands == 2 else b,) * results
        if results == 2 and b is I1:
            yield (a,) * operands, (a, b)


def variants(kind):
    if issubclass(kind, Comparison):
        return [{"predicate": predicate} for predicate in kind.predicates]
    keys = kind.layout().properties
    if "overflowFlags" in keys:
        return [{}, *({"overflow_flags": Overflow(flag)} for flag in ("nsw", "nuw"))]
    return [{}, {"is_exact": True}] if "isExact" in keys else [{}]


@cache
def instances(kind):
    ops = []
    for operands, results in signatures(kind):
        for position, fields in enumerate(variants(kind)):
            op = kind.create(Block(operands).arguments, results)
            op.update(**fields)
            try:
                verify(op)
            except Diagnostic:
                assert position == 0
                break
            ops.append(op)
    return ops


def some(items, count, rng):
    return rng.sample(items, min(len(items), count))


def rows_for(op, rng):
    """All kinds of operands at once, and mild ones alone, which a kernel is likelier to take."""
    columns = [samples(type) for type in op.operand_types]
    rows = list(itertools.product(*columns))
    yield some(rows, 40, rng)
    yield list(itertools.product(*[column[3:6] or column[1:] for column in columns]))
    yield list(
        itertools.product(columns[0], *[column[3:5] or column[1:] for column in columns[1:]])
    )


def on_scalars(op, row):
    try:
        return apply_to_scalars(Machine(), op, row)
    except UndefinedBehaviour:
        return None


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.name)
def test_tensors_agree_with_scalars(kind):
    rng, ops = random.Random(0), instances(kind)
    assert ops
    for op, rows in [(each, rows) for each in some(ops, 49, rng) for rows in rows_for(each, rng)]:
        wanted = [(row, results) for row in rows if (results := on_scalars(op, row))]
        if not wanted:
            continue
        columns = zip(zip(*[row for row, _ in wanted]), op.operand_types)
        with np.errstate(all="ignore"):
            tensors = [Tensor.of(column, [len(wanted)], type) for column, type in columns]
            found = zip(*[t.scalars() for t in apply_to_tensors(Machine(), op, tensors)])
        for (row, results), got in zip(wanted, found, strict=True):
            assert repr(list(got)) == repr(results), (str(op), row)


def constant(numbers, type):
    elements = [elementwise.scalar_attr(number, type) for number in numbers]
    return arith.Constant(DenseElementsAttr.of(TensorType([len(numbers)], type), elements)).result


@pytest.mark.parametrize("kind", [k for k in KINDS if k.dialect != "complex"], ids=lambda k: k.name)
def test_a_fold_in_bulk_is_the_same_fold(kind, monkeypatch):
    rng, ops = random.Random(0), instances(kind)
    for scalar in some(ops, 8, rng):
        if any(isinstance(type, ComplexType) for type in scalar.operand_types):
            continue
        for rows in rows_for(scalar, rng):
            operands = [constant(*pair) for pair in zip(zip(*rows), scalar.operand_types)]
            types = [TensorType([len(rows)], type) for type in scalar.result_types]
            op, folds = kind.create(operands, types, scalar.properties), []
            for size in (math.inf, 2):
                monkeypatch.setattr(elementwise, "BULK_SIZE", size)
                folds.append(op.fold())
            assert folds[0] == folds[1], (str(scalar), rows)


@pytest.mark.parametrize("type", NARROW, ids=str)
def test_arrays_are_rounded_once(type):
    format = type.format
    exact = sorted({format.to_float(bits) for bits in range(format.largest() + 1)[-150:]})
    middles = [(low + high) / 2 for low, high in itertools.pairwise([0, *exact, 2 * exact[-1]])]
    numbers = [x * scale for x in middles for scale in (1, -1, 1 + 2**-40, 1 - 2**-40)] + FLOATS
    with np.errstate(all="ignore"):
        found = numbers_of(converted(np.array(numbers), type))
    assert repr(found) == repr([elementwise.rounded(x, type) for x in numbers])


@pytest.mark.parametrize("type", [*NARROW, F32], ids=str)
def test_every_nan_keeps_its_bits(type):
    format = type.format
    top = 2**format.width
    patterns = [*range(max(top - 40, 0), top), *range(format.largest(), format.largest() + 9)]
    for bits in filter(format.is_nan, [bits % top for bits in patterns]):
        with np.errstate(all="ignore"):
            draft = Draft.copying(Tensor.full([2], format.to_float(bits), type))
            draft.put([1], draft.at([0]))
            assert [format.from_float(x) for x in draft.scalars()] == [bits, bits]

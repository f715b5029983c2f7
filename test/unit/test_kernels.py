"""Each whole-array kernel computes what `evaluate`, the definition of its op, does."""

import itertools
import math

import numpy as np
import pytest

import pyopt
from pyopt.interpreter import Machine, Tensor
from pyopt.interpreter.elements import epsilon
from pyopt.interpreter.kernels import (
    KERNELS,
    SIGNED_KERNELS,
    apply_to_scalars,
    apply_to_tensors,
    kernel_of,
)

FLOATS = [0.0, -0.0, 1.0, -1.5, 0.1, 3.0, 1e-7, 6e4, -1e30, math.inf, -math.inf, math.nan]
INTEGERS = [0, 1, -1, 2, 5, -7, 127, -128, 2**31 - 1, -(2**31), 2**63 - 1, -(2**63)]
CASTS = {
    "arith.extf": ["f16 to f32", "bf16 to f64"],
    "arith.truncf": ["f64 to f32", "f32 to f16", "f32 to bf16"],
    "arith.trunci": ["i64 to i8", "i32 to i1"],
    "arith.extsi": ["i8 to i32"],
    "arith.extui": ["i1 to i32"],
    "arith.index_cast": ["i8 to index", "index to i16"],
    "arith.sitofp": ["i32 to f32", "i64 to f64", "i8 to f16"],
}
UNARY = {"arith.negf"} | {name for name in KERNELS if name.startswith("math.")} - {"math.powf"}


def statements():
    """Each as its operands' types and its text."""
    for name in {**KERNELS, **SIGNED_KERNELS, **CASTS}:
        if name in CASTS:
            yield from (([cast.split()[0]], f"{name} %a : {cast}") for cast in CASTS[name])
        elif name == "math.fpowi":
            yield ["f32", "i8"], f"{name} %a, %b : f32, i8"
        elif name.endswith("i") and name.startswith("arith."):
            yield from (([t, t], f"{name} %a, %b : {t}") for t in ("i8", "i13", "i32", "index"))
        else:
            operands = "%a" if name in UNARY else "%a, %b"
            for type in ("f16", "bf16", "f32", "f64"):
                yield [type] * operands.count("%"), f"{name} {operands} : {type}"
    for relation in ("eq", "ne", "slt", "sle", "sgt", "sge"):
        yield ["i8", "i8"], f"arith.cmpi {relation}, %a, %b : i8"
    for reading, relation in itertools.product("ou", ("eq", "ne", "lt", "le", "gt", "ge")):
        yield ["f32", "f32"], f"arith.cmpf {reading}{relation}, %a, %b : f32"


@pytest.mark.parametrize(("types", "text"), list(statements()), ids=lambda x: str(x))
def test_kernel_agrees_with_evaluate(types, text):
    arguments = ", ".join(f"%{name}: {type}" for name, type in zip("ab", types))
    module = pyopt.parse(f"func.func @f({arguments}) {{ %r = {text}\n return }}")
    op = module.walk()[2]
    assert kernel_of(op) is not None
    samples = [FLOATS if "f" in type else INTEGERS for type in types]
    with np.errstate(all="ignore"):
        tensors = [
            Tensor.from_array(np.array(column), operand.type)
            for column, operand in zip(zip(*itertools.product(*samples)), op.operands)
        ]
        (result,) = apply_to_tensors(Machine(), op, tensors)
    for *operands, found in zip(*[tensor.scalars() for tensor in (*tensors, result)]):
        (wanted,) = apply_to_scalars(Machine(), op, operands)
        # Libraries differ in the last place of transcendental functions.
        slack = 2 * epsilon(result.data.dtype) if op.dialect == "math" else 0
        is_same = repr(found) == repr(wanted) or (
            slack and math.isclose(found, wanted, rel_tol=slack)
        )
        assert is_same, (operands, found, wanted)

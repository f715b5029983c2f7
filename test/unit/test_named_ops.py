"""Every named Linalg op's formula, which nothing reads until the op is used."""

import shutil
import subprocess

import pytest

from pyopt.dialects import func, linalg
from pyopt.ir import Builder
from pyopt.ir.registry import OPS, load_dialect
from pyopt.ir.types import DYNAMIC, F64, I1, I32, FunctionType, MemRefType
from pyopt.ir.verifier import verify
from pyopt.syntax.printer import PrintOptions, print_op

WITHOUT_FIXED_MAPS = (linalg.Contract, linalg.Elementwise)
load_dialect("linalg")
NAMED_OPS = {
    name: cls
    for name, cls in OPS.items()
    if issubclass(cls, linalg.NamedOp) and cls not in WITHOUT_FIXED_MAPS
}
SPECIAL_INPUTS = {"linalg.fill": (0, F64), "linalg.select": (0, I1), "linalg.fill_rng_2d": (2, I32)}


def function_of(cls):
    if issubclass(cls, linalg.Pointwise):
        ranks = [2] * cls.formula.num_operands
    else:
        ranks = [map.num_results for map in cls.formula.maps()]
    element = I32 if "unsigned" in cls.name else F64
    types = [MemRefType([DYNAMIC] * rank, element) if rank else element for rank in ranks[:-1]]
    if cls.name in SPECIAL_INPUTS:
        position, type = SPECIAL_INPUTS[cls.name]
        types[position] = type
    types.append(MemRefType([DYNAMIC] * ranks[-1], element))
    function = func.Func(cls.__name__, FunctionType(types, ()))
    *inputs, init = function.arguments
    b = Builder(end=function.body.entry)
    b.insert(cls(*inputs, init) if cls in (linalg.Fill, linalg.Copy) else cls(inputs, init))
    b.insert(func.Return())
    return function


@pytest.mark.parametrize("name", NAMED_OPS)
def test_formula_gives_a_valid_op(name):
    function = function_of(NAMED_OPS[name])
    verify(function)
    op = function.body.entry.first
    assert len(op.static_loop_sizes) == op.num_loops > 0


@pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")
def test_maps_and_bodies_are_those_of_mlir_opt():
    functions = [function_of(cls) for cls in NAMED_OPS.values()]
    flags = ["--mlir-print-op-generic", "--mlir-print-local-scope", "--no-implicit-module"]
    printed = subprocess.run(
        ["mlir-opt-22", "--split-input-file", *flags],
        input="\n// -----\n".join(map(print_op, functions)),
        capture_output=True,
        text=True,
        check=True,
    )
    expected = [text.strip() for text in printed.stdout.split("// -----")]
    assert [print_op(function, PrintOptions(generic=True)) for function in functions] == expected

"""Native code: how arrays go in and out, and that it computes what the interpreter does."""

import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import pytest
import random_programs
import test_bufferization

import pyopt
from pyopt.interpreter import Trap
from pyopt.interpreter.errors import Stopped
from pyopt.interpreter.functions import find_entry, to_array
from pyopt.interpreter.inputs import InputSearch, Style
from pyopt.interpreter.machine import Budget

EXAMPLES = Path(__file__).parents[2] / "examples"


def compiled(signature, body):
    return pyopt.compile(pyopt.parse(f"func.func @f{signature} {{\n{body}\n}}"))


def doubling(type):
    line = f"linalg.add ins(%x, %x : {type}, {type}) outs(%x : {type})"
    if "tensor" in type:
        return compiled(f"(%x: {type}) -> {type}", f"%r = {line} -> {type}\nreturn %r : {type}")
    return compiled(f"(%x: {type})", f"{line}\nreturn")


def test_the_module_and_tensor_arguments_stay_as_they_were():
    module = pyopt.parse_file(EXAMPLES / "network.mlir")
    text, given = str(module), np.ones((2, 3), np.float32)
    pyopt.compile(module)
    (result,) = doubling("tensor<?x3xf32>")(given)
    assert (str(module), given.max(), result.tolist()) == (text, 1, [[2] * 3] * 2)


@pytest.mark.parametrize(
    "layout", ["", ", strided<[?, ?], offset: ?>", ", strided<[9, 2], offset: 4>"]
)
def test_a_buffer_is_updated_whatever_its_layout(layout):
    kernel = doubling(f"memref<?x?xi32{layout}>")
    for view in (lambda a: a, lambda a: a.T, lambda a: a[::-2, 1:], lambda a: a[:0]):
        whole = np.arange(16, dtype=np.int32).reshape(4, 4)
        expected = whole.copy()
        view(expected)[...] *= 2
        assert kernel(view(whole)) == []
        assert whole.tolist() == expected.tolist()


def test_an_array_that_suits_is_not_copied():
    type = "memref<?xf32, strided<[?]>>"
    body = f"%p = memref.extract_aligned_pointer_as_index %x : {type} -> index\nreturn %p : index"
    array = np.zeros(8, np.float32)[::2]
    assert compiled(f"(%x: {type}) -> index", body)(array) == [array.ctypes.data]


def test_results_are_arrays_of_their_own():
    type = "tensor<2xi8>"
    body = f"%y = arith.addi %x, %x : {type}\nreturn %x, %y, %y : {type}, {type}, {type}"
    given = np.array([1, 2], np.int8)
    results = compiled(f"(%x: {type}) -> ({type}, {type}, {type})", body)(given)
    for position, array in enumerate([given, *results]):
        array += position * 10
    assert [each.tolist() for each in (given, *results)] == [[1, 2], [11, 12], [22, 24], [32, 34]]


def test_no_allocation_outlives_its_call():
    """Together they would take far more than the limit allows."""
    code = """
import resource, pyopt
kernel = pyopt.compile(pyopt.parse('''
func.func @f(%n: index) -> (memref<?xi8>, index) {
  %kept = memref.alloc(%n) : memref<?xi8>
  %lost = memref.alloc(%n) : memref<?xi8>
  %address = memref.extract_aligned_pointer_as_index %lost : memref<?xi8> -> index
  return %kept, %address : memref<?xi8>, index
}'''))
resource.setrlimit(resource.RLIMIT_AS, (2**36, 2**36))
assert all(kernel(2**28)[0].shape == (2**28,) for _ in range(1000))
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("type", "given"),
    [
        ("i1", True),
        ("i4", -3),
        ("index", -(2**63)),
        ("bf16", ml_dtypes.bfloat16(1.5)),
        ("f16", 0.25),
        ("complex<f64>", 1 - 2j),
        ("vector<2x2xi1>", [[True, False], [False, True]]),
        ("tensor<*xf64>", [[1.0], [2.0]]),
        ("tensor<0x?xui8>", np.zeros((0, 3), np.uint8)),
        ("memref<2xi13>", [-1, 5]),
    ],
)
def test_each_kind_of_value_goes_in_and_out(type, given):
    module = pyopt.parse(f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}")
    [found], [expected] = pyopt.compile(module)(given), pyopt.run(module, given)
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    assert found.tolist() == expected.tolist()


def test_a_pointer_is_an_arrays_address():
    text = """llvm.func @f(%p: !llvm.ptr) -> i16 {
      %x = llvm.load %p : !llvm.ptr -> i16
      llvm.return %x : i16
    }"""
    assert pyopt.compile(pyopt.parse(text))(np.array([7, 8], np.int16)) == [7]


def test_a_double_is_rounded_to_bf16_once():
    kernel = compiled("(%x: f64) -> bf16", "%y = arith.truncf %x : f64 to bf16\nreturn %y : bf16")
    tie = 1 + 2.0**-8
    assert [float(kernel(x)[0]) for x in (tie, tie + 2.0**-40)] == [1, 1 + 2.0**-7]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ([], "@f takes 1 arguments, but got 0"),
        ([np.ones(3, np.float32)], "argument #0 has rank 1, not 2"),
        ([np.ones((2, 4), np.float32)], "dimension 1 of argument #0 has size 4, not 3"),
        ([np.ones((2, 3))], "argument #0 is of type 'tensor<\\?x3xf32>', but got float64"),
    ],
)
def test_arguments_are_checked_before_the_call(inputs, message):
    with pytest.raises(pyopt.Diagnostic, match=f"<string>:1:.*{message}"):
        doubling("tensor<?x3xf32>")(*inputs)


def test_a_kernel_survives_a_failed_call():
    body = """cf.assert %ok, "no"
    %m = memref.alloc(%n) : memref<?xi8>
    return %m : memref<?xi8>"""
    kernel = compiled("(%ok: i1, %n: index) -> memref<?xi8>", body)
    for inputs, message in (((False, 1), 'failed: "no"'), ((True, 2**62), "out of memory")):
        with pytest.raises(Trap, match=message):
            kernel(*inputs)
    assert kernel(True, 3)[0].shape == (3,)


def test_without_llvmlite_one_line_says_what_to_install():
    code = "import sys; sys.modules['llvmlite'] = None; from pyopt.cli.run import main; main()"
    command = [sys.executable, "-c", code, EXAMPLES / "arithmetic.mlir", "--native"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1 and 'pip install "llvmlite' in done.stderr


def test_the_scheduled_matmul_is_a_matmul():
    module = pyopt.parse_file(EXAMPLES / "matmul.mlir")
    pyopt.run_pass(module, "transform-interpreter")
    a, b, c = np.random.default_rng(0).integers(-4, 5, (3, 1000, 1000)).astype(np.float32)
    assert np.array_equal(pyopt.compile(module)(a, b, c)[0], a @ b + c)


def random_text(seed):
    if seed % 2:
        return str(test_bufferization.Program(seed))
    return random_programs.Program(seed).text()


@pytest.mark.parametrize("first_seed", range(0, 40, 10))
def test_native_code_agrees_with_the_interpreter(first_seed):
    compared = 0
    for seed in range(first_seed, first_seed + 10):
        module = pyopt.parse(random_text(seed))
        main = find_entry(module)
        try:
            inputs, outcome = InputSearch(main, Style("small", "whole"), seed).run(Budget(5000))
        except Stopped:
            continue
        found = pyopt.compile(module)(*map(to_array, inputs, main.function_type.inputs))
        for array, expected in zip(
            found, map(to_array, outcome.results, main.function_type.results)
        ):
            is_defined = ~np.ma.getmaskarray(expected)
            np.testing.assert_array_equal(array[is_defined], expected[is_defined], f"seed {seed}")
        compared += 1
    assert compared >= 5

"""What someone new to the API is likely to try."""

import copy

import numpy as np
import pytest

import pyopt
from pyopt.dialects import linalg
from pyopt.ir.affine.expr import dim
from pyopt.ir.types import F32, TensorType

TEXT = """
func.func @f(%x: tensor<6xf32>) -> tensor<6xf32> {
  %r = linalg.exp ins(%x : tensor<6xf32>) outs(%x : tensor<6xf32>) -> tensor<6xf32>
  return %r : tensor<6xf32>
}"""


def after(change):
    module = pyopt.parse(TEXT)
    (op,) = module.walk(linalg.StructuredOp)
    change(module, op, pyopt.Rewriter(before=op))
    pyopt.verify(module)
    return pyopt.to_text(module)


@pytest.mark.parametrize("sizes", [np.array([4]), [np.int32(4)]])
@pytest.mark.parametrize(
    "change",
    [
        lambda sizes, module, op, rw: pyopt.run_pass(module, "linalg-tile", tile_sizes=sizes),
        lambda sizes, module, op, rw: pyopt.tile(op, rw, sizes),
        lambda sizes, module, op, rw: pyopt.tile_and_fuse(op, rw, sizes),
        lambda sizes, module, op, rw: pyopt.pad(op, rw, {0: sizes[0]}),
    ],
)
def test_numpy_integers_are_integers(change, sizes):
    changed = after(lambda *parts: change(sizes, *parts))
    assert changed == after(lambda *parts: change([4], *parts)) != after(lambda *parts: None)


def test_one_item_stands_for_a_list():
    def tile(module, op, rw):
        pyopt.run_pass(module, "linalg-tile", tile_sizes=2, op="linalg.exp")

    assert "scf.for" in after(tile)


@pytest.mark.parametrize("name", ["linalg.matmull", "matmul"])
def test_a_misspelt_op_is_an_error(name):
    module = pyopt.parse(TEXT)
    with pytest.raises(pyopt.OptionError, match=r"there is no op .*'linalg.matmul'"):
        pyopt.run_pass(module, "linalg-tile", tile_sizes=[2], op=[name])
    with pytest.raises(pyopt.OptionError, match="there is no op"):
        pyopt.run_pipeline(module, f"linalg-pad{{op={name}}}")


def test_a_malformed_type_is_refused():
    with pytest.raises(TypeError, match="DYNAMIC"):
        TensorType((None, 8), F32)
    with pytest.raises(TypeError, match="must be a Type"):
        TensorType((8,), "f32")
    assert type(TensorType(np.array([7919]), F32).shape[0]) is int


def test_a_copy_of_a_type_is_the_type():
    assert copy.deepcopy(F32) is copy.copy(F32) is F32


def test_a_copy_of_a_module_is_a_module_of_its_own():
    module = pyopt.parse(TEXT)
    twin, op = copy.deepcopy((module, module.walk(linalg.StructuredOp)[0]))
    pyopt.tile(op, pyopt.Rewriter(before=op), [2])
    assert "scf.for" in str(twin)
    assert pyopt.to_text(copy.copy(module)) == pyopt.to_text(pyopt.parse(TEXT))


def test_numpy_integers_make_affine_expressions():
    expr = dim(0) * np.int64(7907) + np.int32(7901)
    assert expr is dim(0) * 7907 + 7901
    assert type(expr.rhs.value) is int

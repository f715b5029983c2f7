"""The helpers that work on tensors and memrefs alike."""

import pytest

from pyopt.dialects import memref, tensor
from pyopt.dialects.func import Func, Return
from pyopt.dialects.shaped import can_fold_into_consumer, can_fold_into_producer, sizes_of, slice_of
from pyopt.ir import Builder
from pyopt.ir.types import DYNAMIC, F32, FunctionType, MemRefType, TensorType
from pyopt.ir.verifier import verify

TWINS = pytest.mark.parametrize(("kind", "dialect"), [(TensorType, tensor), (MemRefType, memref)])


def function_of(type):
    function = Func("f", FunctionType([type], []))
    end = Builder(end=function.body.entry).insert(Return())
    return function, Builder(before=end), function.arguments[0]


@TWINS
def test_only_dynamic_sizes_become_dim_ops(kind, dialect):
    _, b, value = function_of(kind((4, DYNAMIC), F32))
    rows, columns = sizes_of(b, value)
    assert rows == 4
    assert isinstance(columns.owner, dialect.Dim)
    assert (columns.owner.source, columns.owner.dimension) == (value, 1)


@TWINS
def test_the_sizes_of_a_slice_fold_to_its_operands(kind, dialect):
    function, b, value = function_of(kind((4, DYNAMIC), F32))
    sizes = [2, sizes_of(b, value)[1]]
    assert sizes_of(b, slice_of(b, value, [1, 0], sizes, [1, 1])) == sizes
    verify(function)


@TWINS
@pytest.mark.parametrize(
    ("shape", "forgets", "refines"),
    [((DYNAMIC, DYNAMIC), True, False), ((4, 5), False, True), ((DYNAMIC, 5), False, False)],
)
def test_which_way_a_cast_may_fold(kind, dialect, shape, forgets, refines):
    _, b, value = function_of(kind((4, DYNAMIC), F32))
    cast = b.insert(dialect.Cast(value, kind(shape, F32)))
    assert (can_fold_into_consumer(cast), can_fold_into_producer(cast)) == (forgets, refines)

import random

import pytest

import pyopt
from pyopt.dialects.transform.types import AnyOpType
from pyopt.ir.affine import AffineMap, dims, symbol
from pyopt.ir.attributes import ArrayAttr, FlagsAttr, FloatAttr, IntegerAttr
from pyopt.ir.digits import from_decimal, to_decimal
from pyopt.ir.elements import DenseElementsAttr, pack_bits, unpack_bits
from pyopt.ir.locations import Source
from pyopt.ir.types import (
    DYNAMIC,
    F32,
    I1,
    I8,
    ComplexType,
    MemRefType,
    TensorType,
    UnrankedTensorType,
    compatible_shapes,
)


def test_an_integer_has_both_readings():
    assert IntegerAttr(255, I8) is IntegerAttr(-1, I8)
    assert (IntegerAttr(255, I8).signed, IntegerAttr(255, I8).unsigned) == (-1, 255)
    assert (IntegerAttr(-1, I1).value, IntegerAttr(-1, I1).signed) == (1, -1)


def test_zeros_of_different_signs_are_different_attributes():
    assert FloatAttr(0.0, F32) is not FloatAttr(-0.0, F32)


def test_long_decimals_round_trip():
    digits = "1" + "".join(random.Random(3).choices("0000000009", k=9000))
    assert to_decimal(-from_decimal(digits)) == f"-{digits}"


def test_flags_combine_in_their_declared_order():
    class Sides(FlagsAttr):
        cases = ("left", "right")
        everything = "both"

    assert (Sides("right") | Sides("left")).bare == "both"
    assert (Sides("right") & Sides("left")).bare == "none"
    with pytest.raises(ValueError, match="one of: none, left, right, both"):
        type("Named", (Sides,), {"cpp_name": "sides"})("up")


def test_complex_elements_are_pairs():
    pairs = [ArrayAttr([FloatAttr(n, F32), FloatAttr(-n, F32)]) for n in (1, 2)]
    constant = DenseElementsAttr.of(TensorType([2], ComplexType(F32)), pairs)
    assert constant.elements() == pairs
    assert constant.element(1) is pairs[1]


def test_equal_elements_are_stored_once():
    constant = DenseElementsAttr.of_integers(TensorType([3], I8), [-1, 255, -1])
    assert (constant.data, constant.integers()) == (b"\xff", [-1, -1, -1])


def test_booleans_pack_from_the_lowest_bit():
    flags = bytes([1, 0, 0, 0, 0, 0, 0, 0, 0, 1])
    assert pack_bits(flags) == b"\x01\x02"
    assert unpack_bits(b"\x01\x02", len(flags)) == flags


def test_strides_of_each_kind_of_layout():
    i, j = dims(2)

    def strides(result):
        return MemRefType([2, 3], F32, AffineMap(2, 1, [result])).strides_and_offset()

    assert MemRefType([2, DYNAMIC, 4], F32).strides_and_offset() == ((DYNAMIC, 4, 1), 0)
    assert strides(i * 8 + j + 5) == ((8, 1), 5)
    assert strides(i * symbol(0) + symbol(0)) == ((DYNAMIC, 0), DYNAMIC)
    assert strides(i // 2 + j) is None


def test_compatible_shapes():
    assert compatible_shapes(TensorType([2, DYNAMIC], F32), TensorType([2, 3], I8))
    assert compatible_shapes(UnrankedTensorType(F32), [7])
    assert not compatible_shapes([2], [3])
    assert not compatible_shapes(F32, TensorType([], F32))


def test_columns_count_bytes_and_lines_start_with_the_chunk():
    source = Source("file", "first\r\né x", first_line=10)
    place = source.locate(source.text.index("x"))
    assert (place.line, place.column) == (11, 4)
    assert source.line_text(10) == "first"


def test_a_dialect_type_without_parameters_is_the_one_that_is_read():
    (function,) = pyopt.parse("func.func private @f(!transform.any_op)").children()
    assert function.function_type.inputs[0] is AnyOpType()

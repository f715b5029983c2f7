"""The conversion driver, on a conversion of `i8` sums to `i32` ones."""

import pytest

import pyopt
from pyopt.dialects import arith, func
from pyopt.ir import Diagnostic
from pyopt.ir.types import I8, I32
from pyopt.rewrite import Declined
from pyopt.rewrite.conversion import Target, TypeConverter, conversion, convert

TEXT = """
func.func @f(%a: i8, %b: i8) -> i8 {
  %sum = arith.addi %a, %b : i8
  %twice = arith.addi %sum, %sum : i8
  return %twice : i8
}
"""
NO_NARROW_SUMS = Target(legal_if={arith.AddI: lambda op: op.result.type is not I8}, others=True)


class Widening(TypeConverter):
    def convert(self, type):
        return I32 if type is I8 else type


@conversion(arith.AddI)
def widen(op, rw):
    assert op.lhs.type is I8, "a pattern sees the old operands"
    return rw.replace(op, arith.AddI(*rw.operands))


@conversion(arith.AddI, benefit=2)
def refuse(op, rw):
    return Declined("it never applies")


def names_in(module):
    (function,) = module.walk(func.Func)
    return [op.name.partition(".")[2] for op in function.body.entry]


def test_casts_stand_only_where_old_meets_new():
    module, cast = pyopt.parse(TEXT), "unrealized_conversion_cast"
    assert convert(module, [widen, refuse], NO_NARROW_SUMS, Widening())
    pyopt.verify(module)
    assert names_in(module) == [cast, cast, "addi", "addi", cast, "return"]
    assert {op.result.type for op in module.walk(arith.AddI)} == {I32}


def test_a_refusal_leaves_no_casts():
    module = pyopt.parse(TEXT)
    assert not convert(module, [refuse], Target(), Widening())
    assert names_in(module) == ["addi", "addi", "return"]


def test_an_illegal_op_must_go():
    with pytest.raises(Diagnostic, match="failed to legalize operation"):
        convert(pyopt.parse(TEXT), [refuse], NO_NARROW_SUMS, Widening())

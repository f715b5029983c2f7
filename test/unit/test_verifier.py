"""The verifier only reads."""

import pyopt
from pyopt.dialects import memref
from pyopt.ir.types import F32, MemRefType


def test_an_op_without_operands_is_complete_before_it_is_verified():
    op = memref.Alloc.create((), [MemRefType([4], F32)])
    properties = op.properties
    assert op.dynamic_sizes == ()
    pyopt.verify(op)
    assert op.properties is properties

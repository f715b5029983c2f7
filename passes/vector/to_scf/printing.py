"""Lowers the print of a vector to loops that print its elements and punctuation."""

from __future__ import annotations

from pyopt.dialects import arith, scf, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.vector import UNIT_DIM, Dim, Print
from pyopt.ir import Builder, Value
from pyopt.ir.types import INDEX, IntegerType, VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ..building import extract, flatten


def _with_whole_bytes(b: Builder, value: Value) -> Value:
    """Integers of a width that is a power of two, and at least 8: back ends mishandle others."""
    type = vector.vector_type(value)
    old = type.element
    if not isinstance(old, IntegerType):
        return value
    width = 1 << (max(old.width, 8) - 1).bit_length()
    value = b.value(vector.BitCast(value, type.with_element(IntegerType(old.width))))
    if width != old.width:
        extension = arith.ExtUI if old.width == 1 or old.signedness == "u" else arith.ExtSI
        value = b.value(extension(value, type.with_element(IntegerType(width))))
    return b.value(vector.BitCast(value, type.with_element(IntegerType(width, old.signedness))))


def _list_along(b: Builder, dim: Dim) -> scf.For:
    """A loop in brackets, whose body ends with the comma between two items."""
    f = Arithmetic(b)
    lower, upper, step = map(f, b.indices([0, dim.size, 1]))
    if dim.scalable:
        upper *= f(vector.VScale())
    last = upper - step
    b.insert(Print(punctuation="open"))
    loop = b.insert(scf.For(lower.value, upper.value, step.value))
    b.insert(Print(punctuation="close"))
    b = b.at(start=loop.body.entry)
    unless_last = b.insert(scf.If((Arithmetic(b)(loop.induction_var).unsigned < last).value))
    b.at(start=unless_last.then_block).insert(Print(punctuation="comma"))
    return loop


@pattern(Print)
def print_elements(op: Print, rw: Rewriter) -> Outcome:
    """print(v) -> a loop for each dimension, around the print of one element"""
    if op.source is None or not isinstance(type := op.source.type, VectorType):
        return Declined("it prints no vector")
    if type.rank > 1 and type.is_scalable:
        return Declined("a scalable vector of several dimensions cannot be flattened")
    value = _with_whole_bytes(rw, op.source)
    if type.rank != 1:
        value = flatten(rw, value)
    b, counters = rw, list[tuple[Value, int]]()
    for dim in vector.dims_of(type) or [UNIT_DIM]:
        loop = _list_along(b, dim)
        b = b.at(start=loop.body.entry)
        counters.append((loop.induction_var, dim.size))
    f, index, stride = Arithmetic(b), None, 1
    for counter, size in reversed(counters):
        offset = f.constant(stride, INDEX) * counter
        index, stride = offset if index is None else index + offset, stride * size
    assert index is not None
    b.insert(Print(extract(b, value, index.value), "no_punctuation"))
    return rw.replace(op, Print(punctuation=op.punctuation))

"""Ops on vectors of several rows that `-convert-vector-to-llvm` leaves, in terms of others."""

from __future__ import annotations

from pyopt.dialects import ub, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.ir import Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern


@pattern(vector.Load, vector.Store)
def access_as_transfer(op: vector.Load | vector.Store, rw: Rewriter) -> Outcome:
    """load -> transfer_read, and store -> transfer_write, which are unrolled later"""
    type = op.vector.type
    if type.rank < 2 or isinstance(op.base.type.element, VectorType):
        return Declined("it is one access in LLVM")
    in_bounds = [True] * type.rank
    if isinstance(op, vector.Store):
        write = vector.TransferWrite(op.vector, op.base, op.indices, in_bounds=in_bounds)
        return rw.replace(op, write)
    padding = rw.value(ub.Poison(type.element))
    read = vector.TransferRead(type, op.base, op.indices, padding, in_bounds=in_bounds)
    return rw.replace(op, read)


@pattern(vector.Extract, vector.Insert)
def choose_among_rows(op: vector.Extract | vector.Insert, rw: Rewriter) -> Outcome:
    """x[i] -> select(i == 1, x[1], x[0]) and so on, since LLVM indexes an array only by numbers"""
    position = op.position
    shape = (op.source if isinstance(op, vector.Extract) else op.dest).type.shape
    unknown = [axis for axis, i in enumerate(position[: len(shape) - 1]) if isinstance(i, Value)]
    if not unknown:
        return Declined("the row is known")
    axis = unknown[0]

    def at(row: int) -> Value:
        copy = op.clone()
        copy.update(position=[*position[:axis], row, *position[axis + 1 :]])
        return rw.value(copy)

    f = Arithmetic(rw)
    index, chosen = f(rw.index(position[axis])), f(at(0))
    for row in range(1, shape[axis]):
        chosen = index.eq(row).select(f(at(row)), chosen)
    return rw.replace(op, chosen.value)


BY_ROWS = (access_as_transfer, choose_among_rows)

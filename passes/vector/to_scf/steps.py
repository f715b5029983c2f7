"""Stepping along the first dimension of a transfer."""

from __future__ import annotations

from typing import NamedTuple, Self

from pyopt.dialects import arith, vector
from pyopt.dialects.affine.compose import build_apply
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.scf.building import Arm, Values, choose
from pyopt.dialects.shaped import dim_of
from pyopt.dialects.vector import Dim, Transfer
from pyopt.ir import Builder, Value
from pyopt.ir.affine import dim
from pyopt.rewrite import Declined

from ..building import both, extract
from ..permutations import read_dims, write_dims

ON_TENSOR = Declined("it is on a tensor")
REINTERPRETS = Declined("the base has another element type")


def bounds_along(b: Builder, along: Dim) -> Values:
    lower, upper = b.indices([0, along.size])
    if along.scalable:
        upper = b.value(arith.MulI(upper, b.value(vector.VScale())))
    return lower, upper, b.index(1)


def _index_at(b: Builder, op: Transfer, along: int, step: Value) -> Value:
    return build_apply(b, dim(0) + dim(1), [op.indices[along], step])


def guard(
    b: Builder, op: Transfer, step: Value, state: Values, active: Arm, idle: Arm | None = None
) -> Values:
    """Runs `active` if that row is in bounds and not masked off. Else `idle`, or keeps `state`."""
    along, condition = op.base_dims[0], None
    if along is not None and not op.in_bounds[0]:
        size = Arithmetic(b)(dim_of(b, op.base, along))
        condition = (size > _index_at(b, op, along, step)).value
    has_lane_a_row = along is not None or op.transfer_rank == 1
    if op.mask is not None and op.mask.type.rank == 1 and has_lane_a_row:
        is_on = extract(b, op.mask, 0 if along is None else step)
        condition = is_on if condition is None else both(b, condition, is_on)
    if condition is None:
        return active(b)
    types = [value.type for value in state]
    return choose(b, condition, types, active, idle or (lambda _: state))


class Row(NamedTuple):
    """One step of a transfer along its first dimension."""

    op: Transfer
    indices: Values

    @classmethod
    def at(cls, b: Builder, op: Transfer, step: Value) -> Self:
        indices = list(op.indices)
        if (along := op.base_dims[0]) is not None:
            indices[along] = _index_at(b, op, along, step)
        return cls(op, indices)

    def read(self, b: Builder, mask: Value | None) -> Value:
        assert isinstance(self.op, vector.TransferRead)
        read = read_dims(self.op, range(1, self.op.transfer_rank), mask)
        read.update(indices=self.indices)
        return b.value(read)

    def write(self, b: Builder, value: Value, mask: Value | None, tensor: Values) -> Values:
        """`tensor` has the latest one, unless the base is a buffer."""
        write = write_dims(self.op, value, range(1, self.op.transfer_rank), mask)
        write.update(base=tensor[0] if tensor else self.op.base, indices=self.indices)
        return b.insert(write).results


def written_tensor(op: Transfer) -> Values:
    """What a loop of writes starts with: the tensor, or nothing for a buffer."""
    return [op.base] if op.is_on_tensor else []

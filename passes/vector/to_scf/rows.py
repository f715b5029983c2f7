"""Lowers a transfer of several dimensions to transfers of its rows.

    buffer = alloca                     or, unrolled:   v = broadcast(padding)
    for i:                                              if in bounds(0): v[0] = read(m[x, y])
      if in bounds(i):                                  if in bounds(1): v[1] = read(m[x + 1, y])
        buffer[i] = read(m[x + i, y])                   ...
      else:
        buffer[i] = padding
    v = load buffer

A vector cannot be indexed by a loop's counter but in its last dimension, hence the buffer.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, TypeGuard

from pyopt.analysis.dominance import is_available
from pyopt.dialects import memref, vector
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.vector import Transfer, TransferRead, dims_of, vector_of
from pyopt.ir import Builder, Index, Op, Value
from pyopt.ir.traits import ALLOCATION_SCOPE
from pyopt.ir.types import MemRefType, VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Rewriter

from ..building import MASKED, SCALABLE, broadcast, extract, insert, inverse
from ..permutations import transfer_in_order
from .steps import ON_TENSOR, REINTERPRETS, Place, Values, bounds_along, repeat, written_tensor


def _is_last(place: Place, rank: int) -> bool:
    return len(place.dims) <= rank or place.dims[0].scalable


class _Slot(NamedTuple):
    """An element of a buffer of vectors."""

    buffer: Value
    indices: Values = ()

    @property
    def type(self) -> VectorType:
        element = element_type(self.buffer.type)
        assert isinstance(element, VectorType)
        return element

    def split(self, b: Builder) -> _Slot:
        """The same, in a view whose elements have one dimension fewer. It lacks an index."""
        shape = [*ranked_type(self.buffer).shape, self.type.shape[0]]
        rows = MemRefType(shape, vector_of(dims_of(self.type)[1:], self.type.element))
        return _Slot(b.value(vector.TypeCast(self.buffer, rows)), self.indices)

    def at(self, index: Value) -> _Slot:
        return _Slot(self.buffer, [*self.indices, index])

    def load(self, b: Builder) -> Value:
        return b.value(memref.Load(self.buffer, self.indices))

    def store(self, b: Builder, value: Value) -> Values:
        return b.insert(memref.Store(value, self.buffer, self.indices)).results


def _loop_over_rows(
    b: Builder, place: Place, rank: int, data: _Slot, mask: _Slot | None, tensor: Values
) -> Values:
    op, rows = place.op, data.split(b)
    masks = None if place.has_mask_of_rows else mask
    if masks is not None and place.along is not None:
        masks = masks.split(b)

    def row(b: Builder, step: Value, tensor: Values) -> Values:
        slot = rows.at(step)
        lanes = masks.at(step) if masks is not None and place.along is not None else masks

        def transfer(b: Builder) -> Values:
            inner = place.advanced(b, step)
            is_last = _is_last(inner, rank)
            value = slot.load(b) if is_last and not isinstance(op, TransferRead) else None
            inner = inner._replace(mask=lanes.load(b) if lanes else None)
            if not is_last:
                return _loop_over_rows(b, inner, rank, slot, lanes, tensor)
            return slot.store(b, inner.read(b)) if value is None else inner.write(b, value, tensor)

        def pad(b: Builder) -> Values:
            if isinstance(op, TransferRead):
                slot.store(b, broadcast(b, op.padding, slot.type))
            return tensor

        return place.guard(b, step, tensor, transfer, pad)

    return repeat(b, bounds_along(b, place.dims[0]), tensor, row)


def _through_buffer(op: Transfer, rw: Rewriter, rank: int, scope: Op) -> Outcome:
    top, place = rw.at(start=scope.regions[0].entry), Place.of(op)
    data, mask = _Slot(top.value(memref.Alloca(MemRefType((), op.vector.type)))), None
    if op.mask is not None:
        mask = _Slot(top.value(memref.Alloca(MemRefType((), op.mask.type))))
        mask.store(rw, op.mask)
        place = place._replace(mask=mask.load(rw))
    if isinstance(op, TransferRead):
        _loop_over_rows(rw, place, rank, data, mask, ())
        return rw.replace(op, data.load(rw))
    data.store(rw, op.vector)
    return rw.replace(op, _loop_over_rows(rw, place, rank, data, mask, written_tensor(op)))


def _unroll_rows(
    b: Builder, place: Place, rank: int, position: Sequence[Index], state: Values
) -> Values:
    """`state` has the vector that a read fills, or the tensor that a write changes."""
    op = place.op

    def transfer(at: int, step: Value, state: Values, b: Builder) -> Values:
        inner, here = place.advanced(b, step), [*position, at]
        is_last = _is_last(inner, rank)
        value = None
        if is_last and not isinstance(op, TransferRead):
            value = extract(b, op.vector, *here)
            if not inner.dims:
                value = broadcast(b, value, vector_of((), value.type))
        if (mask := place.mask) is not None and not place.has_mask_of_rows:
            mask = mask if place.along is None else b.fold(vector.Extract(mask, [at]))
            inner = inner._replace(mask=None if vector.uniform_mask(mask) else mask)
        if not is_last:
            return _unroll_rows(b, inner, rank, here, state)
        if value is not None:
            return inner.write(b, value, state)
        row = inner.read(b)
        return [insert(b, row if inner.dims else extract(b, row), state[0], *here)]

    for at in range(place.dims[0].size):
        step = b.index(at)
        state = place.guard(b, step, state, partial(transfer, at, step, state))
    return state


def _fills_in_place(user: Op, op: TransferRead, rank: int) -> TypeGuard[vector.Insert]:
    """Whether the rows can go straight into the vector that the op's result is inserted in."""
    if not isinstance(user, vector.Insert) or user.value is not op.vector:
        return False
    if not all(is_available(value, op) for value in user.operands[1:]):
        return False
    return op.mask is None and all(op.in_bounds[: op.transfer_rank - rank])  # None is left out.


def _unrolled(op: Transfer, rw: Rewriter, rank: int) -> Outcome:
    place = Place.of(op)
    if not isinstance(op, TransferRead):
        return rw.replace(op, _unroll_rows(rw, place, rank, (), written_tensor(op)))
    if op.vector.has_one_use and _fills_in_place(user := op.users[0], op, rank):
        rw.replace(user, _unroll_rows(rw, place, rank, user.position, [user.dest]))
        return rw.erase(op)
    padded = broadcast(rw, op.padding, op.vector.type)
    return rw.replace(op, _unroll_rows(rw, place, rank, (), [padded]))


def transfer_rows(
    op: Transfer, rw: Rewriter, *, rank: int, unrolled: bool, tensors: bool
) -> Outcome:
    """A transfer -> transfers of the given rank, each guarded by its bounds and its mask."""
    type = op.vector.type
    if type.rank <= rank:
        return Declined("its rank is low enough")
    if type.scalable[0]:
        return SCALABLE
    if op.is_on_tensor and not tensors:
        return ON_TENSOR
    if type.element is not op.base_type.element:
        return REINTERPRETS
    if op.masking:
        return MASKED
    moving = op.permutation_map.dim_positions
    if op.mask is not None and list(moving) != sorted(moving):  # Masks are in the base's order.
        places = [-1 if along is None else along for along in op.base_dims]
        return transfer_in_order(op, rw, inverse(places))
    if unrolled:
        return _unrolled(op, rw, rank)
    scope = next((each for each in op.ancestors() if each.traits & ALLOCATION_SCOPE), None)
    if scope is None:
        return Declined("nothing around it has a stack")
    return _through_buffer(op, rw, rank, scope)

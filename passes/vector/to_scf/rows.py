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
from typing import NamedTuple

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import memref, scf, vector
from pyopt.dialects.scf.building import Values, repeat
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.vector import Transfer, TransferRead, dims_of, vector_of
from pyopt.ir import Builder, Index, Op, Value, constant_of
from pyopt.ir.folding import constant_scalar
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.traits import ALLOCATION_SCOPE
from pyopt.ir.types import MemRefType, VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Rewriter

from ..building import MASKED, SCALABLE, broadcast, extract, insert
from ..permutations import transfer_in_order
from .steps import ON_TENSOR, REINTERPRETS, Row, bounds_along, guard, written_tensor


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


def _loop_over_rows(op: Transfer, b: Builder, data: _Slot, mask: _Slot | None) -> Values:
    rows, is_repeated = data.split(b), op.base_dims[0] is None
    masks = mask if is_repeated else mask.split(b) if mask and mask.type.rank > 1 else None

    def body(b: Builder, step: Value, tensor: Values) -> Values:
        def lanes(b: Builder) -> Value | None:
            return (masks if is_repeated else masks.at(step)).load(b) if masks else None

        def transfer(b: Builder) -> Values:
            row = Row.at(b, op, step)
            if isinstance(op, TransferRead):
                return rows.at(step).store(b, row.read(b, lanes(b)))
            return row.write(b, rows.at(step).load(b), lanes(b), tensor)

        def skip(b: Builder) -> Values:
            if isinstance(op, TransferRead):
                rows.at(step).store(b, broadcast(b, op.padding, rows.type))
            return tensor

        return guard(b, op, step, tensor, transfer, skip)

    tensor = () if isinstance(op, TransferRead) else written_tensor(op)
    return repeat(b, bounds_along(b, dims_of(op.vector.type)[0]), tensor, body)


def _slot_of(access: Op | None) -> _Slot | None:
    """Where it loads or stores, if that is in a buffer such as this lowering makes."""
    if not isinstance(access, memref.Load | memref.Store):
        return None
    whole: Value = access.memref
    while isinstance(whole.owner, vector.TypeCast):
        whole = whole.owner.source
    is_scratch = isinstance(whole.owner, memref.Alloca) and ranked_type(whole).rank == 0
    return _Slot(access.memref, access.indices) if is_scratch else None


def _slots_in_use(op: Transfer) -> tuple[_Slot, _Slot | None] | None:
    """Those of its vector and its mask, if it is a row of a transfer that was lowered before."""
    earlier, mask = op.prev, None
    if op.mask is not None:
        if earlier is not op.mask.owner or (mask := _slot_of(earlier)) is None:
            return None
        earlier = earlier.prev
    if isinstance(op, TransferRead):
        data = _slot_of(op.next) if op.users == [op.next] else None
    else:
        data = _slot_of(earlier) if earlier is op.vector.owner else None
    return (data, mask) if data is not None and data.indices else None


def _through_buffer(op: Transfer, rw: Rewriter) -> Outcome:
    if slots := _slots_in_use(op):
        results = _loop_over_rows(op, rw, *slots)
        if not isinstance(op, TransferRead):
            return rw.replace(op, results)
        rw.erase(op.users[0])
        return rw.erase(op)
    scope = next((each for each in op.ancestors() if each.traits & ALLOCATION_SCOPE), None)
    if scope is None:
        return Declined("nothing around it has a stack")
    top = rw.at(start=scope.regions[0].entry)
    data, mask = _Slot(top.value(memref.Alloca(MemRefType((), op.vector.type)))), None
    if op.mask is not None:
        mask = _Slot(top.value(memref.Alloca(MemRefType((), op.mask.type))))
        mask.store(rw, op.mask)
        rw.update(op, mask=mask.load(rw))
    if isinstance(op, TransferRead):
        _loop_over_rows(op, rw, data, mask)
        return rw.replace(op, data.load(rw))
    data.store(rw, op.vector)
    return rw.replace(op, _loop_over_rows(op, rw, data, mask))


def _unroll_rows(op: Transfer, b: Builder, state: Values, position: Sequence[Index] = ()) -> Values:
    """`state` has the vector that a read fills at `position`, or the tensor of a write."""
    type = op.vector.type

    def lanes(b: Builder, at: int) -> Value | None:
        if op.mask is None or op.base_dims[0] is None:
            return op.mask
        return extract(b, op.mask, at) if op.mask.type.rank > 1 else None

    def transfer(at: int, step: Value, state: Values, b: Builder) -> Values:
        row = Row.at(b, op, step)
        if isinstance(op, TransferRead):
            value = row.read(b, lanes(b, at))
            value = value if type.rank > 1 else extract(b, value)
            return [insert(b, value, state[0], *position, at)]
        value = extract(b, op.vector, at)
        value = value if type.rank > 1 else broadcast(b, value, VectorType((), type.element))
        return row.write(b, value, lanes(b, at), state)

    for at in range(type.shape[0]):
        step = b.index(at)
        state = guard(b, op, step, state, partial(transfer, at, step, state))
    return state


def _overwrites_padding(insertion: vector.Insert, padding: Value) -> bool:
    """Whether all that it replaces is known to be the padding."""
    position, constant = insertion.static_position or (), constant_of(padding)
    pending: list[Value] = [insertion.dest]
    seen = set[Value]()
    while pending:
        if (value := pending.pop()) in seen:
            continue
        seen.add(value)
        source = value.owner
        if isinstance(source, scf.If):
            pending += [each.entry.terminator.operands[value.index] for each in source.regions]
        elif isinstance(source, vector.Insert):
            if all(m == n for m, n in zip(source.static_position or (), position)):
                return False
            pending.append(source.dest)
        elif isinstance(source, vector.Broadcast):
            if source.source is not padding:
                return False
        elif constant is None or constant_scalar(value) is not constant:
            return False
    return True


def _insertion_of(op: TransferRead, rank: int) -> vector.Insert | None:
    """The only use of what it reads, if the rows can go straight into that op's destination."""
    user = op.users[0] if op.vector.has_one_use else None
    if not isinstance(user, vector.Insert) or user.value is not op.vector:
        return None
    if not all(Dominance().is_available(value, op) for value in user.operands[1:]):
        return None
    reads_every_row = op.mask is None and all(op.in_bounds[: op.transfer_rank - rank])
    return user if reads_every_row or _overwrites_padding(user, op.padding) else None


def _unrolled(op: Transfer, rw: Rewriter, rank: int) -> Outcome:
    if not isinstance(op, TransferRead):
        return rw.replace(op, _unroll_rows(op, rw, written_tensor(op)))
    if insertion := _insertion_of(op, rank):
        rw.replace(insertion, _unroll_rows(op, rw, [insertion.dest], insertion.position))
        return rw.erase(op)
    return rw.replace(op, _unroll_rows(op, rw, [broadcast(rw, op.padding, op.vector.type)]))


def transfer_rows(
    op: Transfer, rw: Rewriter, *, rank: int, unrolled: bool, tensors: bool
) -> Outcome:
    """A transfer above the given rank -> one for each row, guarded by its bounds and mask"""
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
        return transfer_in_order(op, rw, inverse_permutation(places))
    return _unrolled(op, rw, rank) if unrolled else _through_buffer(op, rw)

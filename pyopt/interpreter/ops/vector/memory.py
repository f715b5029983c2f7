"""Loads and stores. Like the hardware's, they follow addresses, from one row into the next."""

from __future__ import annotations

from operator import itemgetter
from typing import Any

import numpy as np

from ....dialects import vector
from ....ir.types import VectorType
from ...elements import Array
from ...errors import Trap, UndefinedUse
from ...kernels import select
from ...lanes import shape_of
from ...machine import Machine, semantics
from ...values import UNDEFINED, Buffer, Draft, Tensor, check_range, check_shape, packed
from ..tensor import reshaped
from .masks import lanes_on


def _steps(m: Machine, op: vector.Access, on: Array | None) -> list[Array]:
    """How far each lane lies along each of the base's last dimensions."""
    if isinstance(op, vector.Scattered):
        offsets = m.tensor(op.index_vector)
        if (offsets.mask & on).any():
            raise UndefinedUse
        return [offsets.data]
    steps = list(np.indices(m.allocate(shape_of(op.vector.type)), sparse=True))
    if on is not None and isinstance(op, vector.ExpandLoad | vector.CompressStore):
        steps[-1] = np.cumsum(on, -1) - 1
    return steps


def _addresses(m: Machine, op: vector.Access, size: int, on: Array | None) -> Array:
    """The position of each lane that is on, among the `size` elements of the base's memory."""
    base, shape, steps = m[op.base], m.shape(op.base), _steps(m, op, on)
    offset, strides = (
        (base.offset, base.strides) if isinstance(base, Buffer) else (0, packed(shape))
    )
    lacking = max(len(steps) - len(shape), 0)
    shape, strides = (1,) * lacking + shape, [1] * lacking + [*strides]
    places: list[Any] = [*np.array([0] * lacking + m.integers(op.indices), np.int64)]
    for dim, step in enumerate(steps, len(places) - len(steps)):
        places[dim] = places[dim] + step

    def of_lanes(numbers: Any) -> Array:
        lanes = np.broadcast_to(numbers, shape_of(op.vector.type))
        return lanes if on is None else np.asarray(lanes[on])

    addresses = of_lanes(sum((at * stride for at, stride in zip(places, strides)), offset))
    if not addresses.size:
        return addresses
    is_outside = addresses.min() < 0 or addresses.max() >= size
    if is_outside or not isinstance(op, vector.Scattered):
        try:
            for dim, (at, length) in enumerate(zip(map(of_lanes, places), shape)):
                check_range(int(at.min()), int(at.max()), length, dim)
        except Trap:
            # Only some targets allow a load to overrun, so no rewrite may bring that about.
            may_overrun = isinstance(op, vector.Load) and not m.is_compared
            if is_outside and not (may_overrun and 0 <= addresses.min() < size):
                raise
            m.doubt = "loads or stores a vector beyond the end of a dimension"
    return addresses


def _whole_row(m: Machine, op: vector.Access) -> Any:
    """The index of the lanes in the base, in the usual case that they are part of one row."""
    if not isinstance(op, vector.Load | vector.Store) or op.vector.type.rank != 1:
        return None
    (length,), (*outer, start) = shape_of(op.vector.type), m.integers(op.indices)
    last = zip([*outer, start + length - 1], m.shape(op.base))
    fits = start >= 0 and all(0 <= index < size for index, size in last)
    return (*outer, slice(start, start + length)) if fits else None


def _lanes_on(m: Machine, op: vector.Access) -> Array | None:
    own = op.mask if isinstance(op, vector.MaskedAccess) else None
    for position, operand in enumerate(op.operands):
        if isinstance(operand.type, VectorType):  # The verifier lets some differences pass.
            check_shape(shape_of(operand.type), shape_of(op.vector.type), f"operand #{position}")
    return lanes_on(m, own, op.outer_mask if isinstance(op, vector.Maskable) else None)


def _cells(m: Machine, op: vector.Access) -> Tensor:
    """All the memory that the base lies in."""
    if not isinstance(base := m[op.base], Buffer):
        return m.tensor(op.base).rearranged(np.ravel)
    base.window(writing=op.is_write)
    return base.allocation.cells


def _is_one_element(op: vector.Access) -> bool:
    return isinstance(op.base.type.element, VectorType)


@semantics(vector.Load, vector.MaskedLoad, vector.ExpandLoad, vector.Gather)
def load(m: Machine, op: vector.Access) -> Any:
    if _is_one_element(op):
        return m.buffer(op.base).window().element(m.integers(op.indices))
    if row := _whole_row(m, op):
        return Draft.copying(m.tensor(op.base).rearranged(itemgetter(row))).finished()
    cells, on = _cells(m, op), _lanes_on(m, op)
    addresses = _addresses(m, op, len(cells.data), on)
    inside = np.minimum(addresses, len(cells.data) - 1)
    loaded = Draft(cells.data[inside], cells.mask[inside] | (inside != addresses)).finished()
    if on is None:
        return loaded
    draft = Draft.copying(m.tensor(op.operands[-1]))
    draft.write(on, loaded)
    if isinstance(op, vector.Gather) and op.outer_mask:
        nothing = Tensor.full((), UNDEFINED, op.vector.type.element)
        return select(m.tensor(op.outer_mask), draft, nothing)
    return draft.finished()


@semantics(vector.Store, vector.MaskedStore, vector.CompressStore, vector.Scatter)
def store(m: Machine, op: vector.Access) -> Tensor | None:
    """Of the lanes that share an address, the last wins."""
    value = m.tensor(op.vector)
    if _is_one_element(op):
        m.buffer(op.base).window(writing=True).put(m.integers(op.indices), value)
        return None
    if row := _whole_row(m, op):
        m.buffer(op.base).window(writing=True).write(row, value)
        return None
    cells, on = _cells(m, op), _lanes_on(m, op)
    draft = cells if isinstance(cells, Draft) else Draft.copying(cells)
    addresses = _addresses(m, op, len(cells.data), on)
    draft.write(addresses, value if on is None else value.rearranged(lambda array: array[on]))
    return reshaped(draft.finished(), m.shape(op.base)) if op.results else None


@semantics(vector.TypeCast)
def type_cast(m: Machine, op: vector.TypeCast) -> Buffer:
    source, type = m.buffer(op.source), op.result.type
    return Buffer(source.allocation.regrouped(type.element), 0, type.shape, packed(type.shape))

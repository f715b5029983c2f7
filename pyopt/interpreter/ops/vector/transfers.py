"""Transfers, which move a box of the base whose axes are in the base's order, as the mask's are."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ....dialects import vector
from ....ir.affine import AffineMap, DimExpr
from ....ir.positions import inverse_permutation
from ...elements import Array
from ...errors import Trap, Unsupported
from ...kernels import select
from ...lanes import scalar_of, shape_of
from ...machine import Machine, semantics
from ...values import Buffer, Draft, Tensor, check_range
from .masks import lanes_on


class _Layout(NamedTuple):
    """How the box and the vector correspond."""

    box: tuple[int, ...]  # A size for each dimension of the base.
    lanes: tuple[int, ...]  # Of each element of the base.
    sorted_shape: list[int]  # The vector's, in the base's order, after a 1 for each repeating axis.
    order: list[int]  # The vector's axes, in that order.

    def to_vector(self, array: Array) -> Array:
        return array.reshape(self.sorted_shape).transpose(inverse_permutation(self.order))

    def to_box(self, array: Array) -> Array:
        return array.transpose(self.order).reshape(self.box + self.lanes)


@lru_cache(256)
def _layout_of(map: AffineMap, shape: tuple[int, ...]) -> _Layout:
    along = [expr.position if isinstance(expr, DimExpr) else -1 for expr in map.results]
    sizes, lanes = dict(zip(along, shape)), shape[len(along) :]
    along += range(map.num_dims, map.num_dims + len(lanes))
    order = sorted(range(len(shape)), key=along.__getitem__)
    box = tuple([sizes.get(dim, 1) for dim in range(map.num_dims)])
    return _Layout(box, lanes, [1 if along[axis] < 0 else shape[axis] for axis in order], order)


def _layout(m: Machine, op: vector.Transfer) -> _Layout:
    type, element = op.vector.type, op.base.type.element
    lanes = vector.dims_of(type)[op.transfer_rank :]
    if type.element is not scalar_of(element) or lanes != vector.dims_of(element):
        raise Unsupported("cannot transfer the elements of one type as those of another")
    return _layout_of(op.permutation_map, tuple(m.allocate(shape_of(type))))


def _places(m: Machine, op: vector.Transfer, box: Sequence[int]) -> tuple[Any, Array | None]:
    """The index in the base of what is moved, and which of the box that is, unless it is all."""
    shape, start, on = m.shape(op.base), m.integers(op.indices), lanes_on(m, op.mask, op.outer_mask)
    fits = all(0 <= at <= length - size for at, size, length in zip(start, box, shape))
    if fits and (on is None or on.all()):
        return (*[slice(at, at + size) for at, size in zip(start, box)], ...), None
    if any(at + size > 2**63 for at, size in zip(start, box)):
        raise Trap("the index of its last lane overflows")
    on = np.ones(box, bool) if on is None else on.reshape(box).copy()
    for axis, (at, step) in enumerate(zip(start, on.nonzero())):
        if step.size and (first := at + int(step.min())) < 0:  # Only the far end is padded.
            check_range(first, first, shape[axis], axis)
    for dim, is_in_bounds in zip(op.base_dims, op.in_bounds):
        if dim is not None and not is_in_bounds:
            on[(*[slice(None)] * dim, slice(max(shape[dim] - start[dim], 0), None))] = False
    if not on.any():
        return None, on
    steps = on.nonzero()
    for dim, (at, step) in enumerate(zip(start, steps)):
        check_range(at + int(step.min()), at + int(step.max()), shape[dim], dim)
    return tuple([at + step for at, step in zip(start, steps)]), on


@semantics(vector.TransferRead)
def transfer_read(m: Machine, op: vector.TransferRead) -> Tensor:
    """The lanes that a `vector.mask` turns off get its passthru, or else the padding."""
    layout, base, shape = _layout(m, op), m[op.base], shape_of(op.vector.type)
    source = base.window() if isinstance(base, Buffer) else m.tensor(op.base)
    places, on = _places(m, op, layout.box)
    if on is None:
        box = Draft.copying(source.rearranged(lambda array: array[places]))
    else:
        whole = layout.box + layout.lanes
        box = Draft.copying(m.tensor(op.padding).rearranged(lambda a: np.broadcast_to(a, whole)))
        if places is not None:
            box.write(on, source.rearranged(lambda array: array[places]))
    read = box.finished().rearranged(lambda array: np.broadcast_to(layout.to_vector(array), shape))
    if op.masking is None or op.masking.passthru is None:
        return read
    mask = m.tensor(op.masking.mask).rearranged(layout.to_vector)
    return select(mask, read, m.tensor(op.masking.passthru))


@semantics(vector.TransferWrite)
def transfer_write(m: Machine, op: vector.TransferWrite) -> Tensor | None:
    layout = _layout(m, op)
    if op.is_on_tensor:
        target = Draft.copying(m.tensor(op.base))
        m.spend(target.data.size // 8)
    else:
        target = m.buffer(op.base).window(writing=True)
    box, (places, on) = m.tensor(op.vector).rearranged(layout.to_box), _places(m, op, layout.box)
    if places is not None:
        target.write(places, box if on is None else box.rearranged(lambda array: array[on]))
    return target.finished() if op.is_on_tensor else None

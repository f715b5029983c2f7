"""Making vectors, and moving their elements about."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

import numpy as np

from ....dialects import vector
from ....dialects.vector.types import element_width
from ....ir import Index, Value
from ....ir.types import IntegerType, VectorType
from ...elements import Array, converted, reinterpreted
from ...errors import Trap, Unsupported
from ...kernels import note_bits_read
from ...lanes import VSCALE, shape_of
from ...machine import Machine, semantics
from ...values import UNDEFINED, Draft, Scalar, Tensor, box
from ..tensor import reshaped


@semantics(vector.VScale)
def vscale(m: Machine, op: vector.VScale) -> int:
    return VSCALE.get()


@semantics(vector.Step)
def step(m: Machine, op: vector.Step) -> Tensor:
    return Tensor(np.arange(*m.allocate(shape_of(op.result.type))))


@semantics(vector.FromElements)
def from_elements(m: Machine, op: vector.FromElements) -> Tensor:
    return Tensor.of(m.all(op.elements), op.dest.type.shape, op.dest.type.element)


@semantics(vector.ToElements)
def to_elements(m: Machine, op: vector.ToElements) -> list[Scalar]:
    return m.tensor(op.source).scalars()


@semantics(vector.Broadcast)
def broadcast(m: Machine, op: vector.Broadcast) -> Tensor:
    shape = m.allocate(shape_of(op.result.type))
    return m.tensor(op.source).rearranged(lambda array: np.broadcast_to(array, shape))


@semantics(vector.ShapeCast)
def shape_cast(m: Machine, op: vector.ShapeCast) -> Tensor:
    return reshaped(m.tensor(op.source), shape_of(op.result.type))


@semantics(vector.Transpose)
def transpose(m: Machine, op: vector.Transpose) -> Tensor:
    return m.tensor(op.source).rearranged(lambda array: array.transpose(op.permutation))


@semantics(vector.BitCast)
def bitcast(m: Machine, op: vector.BitCast) -> Tensor:
    """The first lane has the lowest bits."""
    source, old, new = m.tensor(op.source), op.source.type.element, op.result.type.element
    old_width, new_width = element_width(old), element_width(new)
    if not (0 < old_width <= 64 and 0 < new_width <= 64):
        raise Unsupported("cannot regroup the bits of elements that are wider than 64")
    if op.source.type.scalable != op.result.type.scalable:
        raise Trap("changes which dimensions are scalable")
    note_bits_read(m, source.data)
    words = reinterpreted(source.data, old, IntegerType(old_width))[..., None]
    shape = m.allocate([*shape_of(op.result.type), new_width])
    bits = (words >> np.arange(old_width) & 1).reshape(shape)
    regrouped = converted((bits << np.arange(new_width)).sum(-1), IntegerType(new_width))
    missing = np.asarray(np.repeat(source.mask, old_width).reshape(shape).any(-1))
    return Draft(reinterpreted(regrouped, IntegerType(new_width), new), missing).finished()


def _position(m: Machine, position: Sequence[Index], shape: Sequence[int]) -> list[int] | None:
    """None if it is undefined or out of bounds, which makes the result poison."""
    indices = [index if isinstance(index, int) else m[index] for index in position]
    fits = all(index is not UNDEFINED and 0 <= index < n for index, n in zip(indices, shape))
    return indices if fits else None


@semantics(vector.Extract)
def extract(m: Machine, op: vector.Extract) -> Any:
    source, type = m.tensor(op.source), op.result.type
    if (position := _position(m, op.position, source.shape)) is None:
        return m.undefined(type)
    if not isinstance(type, VectorType):
        return source.at(position + [0] * (len(source.shape) - len(position)))
    return reshaped(source.rearranged(itemgetter((*position, ...))), shape_of(type))


def _written(m: Machine, dest: Value, index: Any, value: Tensor) -> Tensor:
    draft = Draft.copying(m.tensor(dest))
    m.spend(draft.data.size // 8)
    draft.write(index, value)
    return draft.finished()


@semantics(vector.Insert)
def insert(m: Machine, op: vector.Insert) -> Any:
    if not op.fits:
        raise Trap("inserts a vector that has another shape than its place")
    if (position := _position(m, op.position, m.shape(op.dest))) is None:
        return m.undefined(op.result.type)
    return _written(m, op.dest, (*position, ...), m.tensor(op.value))


def _box(shape: Sequence[int], offsets: Sequence[int], part: VectorType) -> Any:
    sizes = [1] * (len(shape) - part.rank) + list(shape_of(part))
    return box(shape, offsets, sizes, [1] * len(shape))


@semantics(vector.ExtractStridedSlice)
def extract_strided_slice(m: Machine, op: vector.ExtractStridedSlice) -> Tensor:
    index = _box(m.shape(op.source), op.origin, op.result.type)
    return m.tensor(op.source).rearranged(lambda array: array[index])


@semantics(vector.InsertStridedSlice)
def insert_strided_slice(m: Machine, op: vector.InsertStridedSlice) -> Tensor:
    index = _box(m.shape(op.dest), op.offsets, op.value.type)
    return _written(m, op.dest, index, m.tensor(op.value))


def _run(shape: Sequence[int], position: int, part: VectorType) -> Any:
    return _box(shape, [position * VSCALE.get() if part.is_scalable else position], part)


@semantics(vector.ScalableExtract)
def scalable_extract(m: Machine, op: vector.ScalableExtract) -> Tensor:
    index = _run(m.shape(op.source), op.pos, op.result.type)
    return m.tensor(op.source).rearranged(lambda array: array[index])


@semantics(vector.ScalableInsert)
def scalable_insert(m: Machine, op: vector.ScalableInsert) -> Tensor:
    return _written(m, op.dest, _run(m.shape(op.dest), op.pos, op.value.type), m.tensor(op.value))


def _joined(m: Machine, a: Value, b: Value, join: Callable[[Array, Array], Array]) -> Draft:
    first, second = m.tensor(a), m.tensor(b)
    m.spend(first.data.size + second.data.size)
    return Draft(join(first.data, second.data), join(first.mask, second.mask))


@semantics(vector.Shuffle)
def shuffle(m: Machine, op: vector.Shuffle) -> Tensor:
    rows = np.array(op.mask)
    picked = _joined(m, op.v1, op.v2, lambda *parts: np.concatenate(np.atleast_1d(*parts))[rows])
    picked.undefined[rows == vector.POISON_INDEX] = True
    return picked.finished()


@semantics(vector.Interleave)
def interleave(m: Machine, op: vector.Interleave) -> Tensor:
    shape = shape_of(op.result.type)
    return _joined(m, op.lhs, op.rhs, lambda *parts: np.stack(parts, -1).reshape(shape)).finished()


@semantics(vector.Deinterleave)
def deinterleave(m: Machine, op: vector.Deinterleave) -> list[Tensor]:
    source = m.tensor(op.source)
    return [source.rearranged(itemgetter((..., slice(first, None, 2)))) for first in (0, 1)]

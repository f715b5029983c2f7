"""Tensors, which are never changed once made."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from operator import itemgetter
from typing import Any

import numpy as np

from ...dialects import tensor
from ...ir import Value
from ...ir.types import element_type
from ..bodies import open_grid, tabulate
from ..elements import reinterpreted
from ..errors import SizeTrap, Trap, UndefinedUse
from ..kernels import note_bits_read
from ..machine import Machine, semantics
from ..values import UNDEFINED, Draft, Scalar, Tensor, box, check_index, check_shape
from .common import check_regrouping, sized, slice_of


@semantics(tensor.Empty)
def empty(m: Machine, op: tensor.Empty) -> Tensor:
    type = op.result.type
    return Tensor.full(sized(m, type, op.dynamic_sizes), UNDEFINED, type.element)


@semantics(tensor.Splat)
def splat(m: Machine, op: tensor.Splat) -> Tensor:
    type = op.result.type
    return Tensor.full(sized(m, type, op.dynamic_sizes), m[op.input], type.element)


@semantics(tensor.Generate)
def generate(m: Machine, op: tensor.Generate) -> Tensor:
    type = op.result.type
    return tabulate(m, op.body, open_grid(sized(m, type, op.dynamic_sizes)), type.element)


@semantics(tensor.FromElements)
def from_elements(m: Machine, op: tensor.FromElements) -> Tensor:
    return Tensor.of(m.all(op.elements), op.result.type.shape, op.result.type.element)


@semantics(tensor.Cast)
def cast(m: Machine, op: tensor.Cast) -> Any:
    """The machine checks every result against its type."""
    return m[op.source]


@semantics(tensor.Bitcast)
def bitcast(m: Machine, op: tensor.Bitcast) -> Tensor:
    source, old, new = m.tensor(op.source), *map(element_type, (op.source.type, op.result.type))
    note_bits_read(m, source.data)
    return Tensor(reinterpreted(source.data, old, new), source.undefined)


@semantics(tensor.Extract)
def extract(m: Machine, op: tensor.Extract) -> Scalar:
    return m.tensor(op.tensor).at(m.integers(op.indices))


def _draft(m: Machine, value: Value) -> Draft:
    original = m.tensor(value)
    m.spend(original.data.size // 8)  # Copying is much cheaper than computing.
    return Draft.copying(original)


@semantics(tensor.Insert)
def insert(m: Machine, op: tensor.Insert) -> Tensor:
    draft = _draft(m, op.dest)
    draft.put(m.integers(op.indices), m[op.scalar])
    return draft.finished()


@semantics(tensor.ExtractSlice)
def extract_slice(m: Machine, op: tensor.ExtractSlice) -> Tensor:
    source, (offsets, sizes, strides) = m.tensor(op.source), slice_of(m, op)
    if 0 in strides or 0 in sizes:
        m.allocate(sizes)  # The source does not bound such a slice.
    index, dropped = box(source.shape, offsets, sizes, strides), op.dropped_dims
    shape = [size for dim, size in enumerate(sizes) if dim not in dropped]
    return source.rearranged(lambda array: array[index].reshape(shape))


def write_slice(
    m: Machine, op: tensor.InsertSlice | tensor.ParallelInsertSlice, draft: Draft
) -> None:
    source, (offsets, sizes, strides) = m.tensor(op.source), slice_of(m, op)
    index, dropped = box(draft.shape, offsets, sizes, strides), op.dropped_dims
    kept = [size for dim, size in enumerate(sizes) if dim not in dropped]
    check_shape(source.shape, kept, "the source")
    draft.write(index, source.rearranged(lambda array: array.reshape(sizes)))


@semantics(tensor.InsertSlice)
def insert_slice(m: Machine, op: tensor.InsertSlice) -> Tensor:
    draft = _draft(m, op.dest)
    write_slice(m, op, draft)
    return draft.finished()


def padded(source: Tensor, low: Sequence[int], filler: Tensor) -> Tensor:
    draft = Draft.copying(filler)
    draft.write(box(draft.shape, low, source.shape, [1] * len(low)), source)
    return draft.finished()


@semantics(tensor.Pad)
def pad(m: Machine, op: tensor.Pad) -> Tensor:
    source, low, high = m.tensor(op.source), m.integers(op.low), m.integers(op.high)
    for size, before, after in zip(source.shape, low, high):
        if before < 0 or after < 0:
            message = f"pads by the negative amount {min(before, after)}"
            raise SizeTrap(message, size, max(size + min(before, after), 1))
    shape = m.allocate([sum(sizes) for sizes in zip(low, source.shape, high)])
    element = op.result.type.element
    if (value := op.padding_value) is not None and not op.defines(value):
        return padded(source, low, Tensor.full(shape, m[value], element))
    # The body runs only for the padding: inside, it may well be out of bounds.
    outside = np.ones(shape, bool)
    outside[box(shape, low, source.shape, [1] * len(low))] = False
    filler = Draft.copying(Tensor.full(shape, UNDEFINED, element))
    if outside.any():
        filler.write(outside, tabulate(m, op.region, outside.nonzero(), element))
    return padded(source, low, filler)


@semantics(tensor.Concat)
def concat(m: Machine, op: tensor.Concat) -> Tensor:
    parts = [m.tensor(value) for value in op.inputs]
    others = [-1 if dim == op.dim else size for dim, size in enumerate(parts[0].shape)]
    for position, part in enumerate(parts):
        check_shape(part.shape, others, f"operand #{position}")
    m.spend(sum(part.data.size for part in parts))
    data = np.concatenate([part.data for part in parts], op.dim)
    return Draft(data, np.concatenate([part.mask for part in parts], op.dim)).finished()


@semantics(tensor.CollapseShape)
def collapse_shape(m: Machine, op: tensor.CollapseShape) -> Tensor:
    source = m.tensor(op.src)
    shape = [prod(source.shape[dim] for dim in group) for group in op.reassociation]
    return reshaped(source, shape)


@semantics(tensor.ExpandShape)
def expand_shape(m: Machine, op: tensor.ExpandShape) -> Tensor:
    source, shape = m.tensor(op.src), m.integers(op.output_shape)
    check_regrouping(source.shape, shape, op.reassociation)
    return reshaped(source, shape)


@semantics(tensor.Reshape)
def reshape(m: Machine, op: tensor.Reshape) -> Tensor:
    return reshaped(m.tensor(op.source), integers_in(m.tensor(op.shape)))


def integers_in(indices: Tensor) -> list[int]:
    if indices.mask.any():
        raise UndefinedUse
    numbers: list[int] = indices.data.ravel().tolist()
    return numbers


def reshaped(source: Tensor, shape: Sequence[int]) -> Tensor:
    if prod(shape) != source.data.size or any(size < 0 for size in shape):
        raise Trap(f"cannot give {source.data.size} elements the shape {list(shape)}")
    return source.rearranged(lambda array: array.reshape(shape))


def _places(indices: Tensor, dims: Sequence[int], shape: Sequence[int]) -> list[tuple[Any, ...]]:
    """A NumPy index for each row of coordinates."""
    places = []
    for row in np.reshape(integers_in(indices), (-1, len(dims))).tolist():
        check_index(row, [shape[dim] for dim in dims])
        fixed = dict(zip(dims, row))
        places.append((*(fixed.get(dim, slice(None)) for dim in range(len(shape))), ...))
    return places


@semantics(tensor.Gather)
def gather(m: Machine, op: tensor.Gather) -> Tensor:
    source, indices, dims = m.tensor(op.source), m.tensor(op.indices), op.gather_dims
    places = _places(indices, dims, source.shape)
    inner = [1 if dim in dims else size for dim, size in enumerate(source.shape)]
    if op.result.type.rank < len(indices.shape) - 1 + len(inner):
        inner = [size for dim, size in enumerate(inner) if dim not in dims]
    shape = m.allocate([*indices.shape[:-1], *inner])
    return source.rearranged(lambda a: np.array([a[p] for p in places], a.dtype).reshape(shape))


@semantics(tensor.Scatter)
def scatter(m: Machine, op: tensor.Scatter) -> Tensor:
    draft, dims = _draft(m, op.dest), op.scatter_dims
    places = _places(m.tensor(op.indices), dims, draft.shape)
    if len(set(map(str, places))) < len(places):
        raise Trap("writes twice to one place")
    inner = [size for dim, size in enumerate(draft.shape) if dim not in dims]
    rows = reshaped(m.tensor(op.source), [len(places), *inner])
    for position, place in enumerate(places):
        draft.write(place, rows.rearranged(itemgetter((position, ...))))
    return draft.finished()

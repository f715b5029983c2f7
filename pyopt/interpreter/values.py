"""What SSA values hold at run time.

A scalar is a Python number, read as `IntegerAttr.value` reads it, or `UNDEFINED`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from enum import Enum
from math import prod
from typing import Any

import numpy as np

from ..ir import Type
from .elements import Array, array_of, converted, dtype_of, numbers_of, widened
from .errors import SizeTrap, Trap
from .lanes import lanes_of, scalar_of


class Undefined(Enum):
    UNDEFINED = "undefined"


UNDEFINED = Undefined.UNDEFINED  # Poison, or an element that was never written.
Scalar = int | float | complex | Undefined


class Tensor:
    """A tensor or a vector. `undefined` marks elements without a value; None means none are."""

    __slots__ = ("data", "undefined")

    def __init__(self, data: Array, undefined: Array | None = None) -> None:
        self.data = np.asarray(data)
        self.undefined = None if undefined is None else np.broadcast_to(undefined, self.data.shape)

    @classmethod
    def full(cls, shape: Sequence[int], scalar: Scalar, element: Type) -> Tensor:
        if scalar is UNDEFINED:
            return cls(np.broadcast_to(np.zeros((), dtype_of(element)), shape), np.array(True))
        return cls(np.broadcast_to(array_of([scalar], dtype_of(element)).reshape(()), shape))

    @classmethod
    def of(cls, scalars: Sequence[Scalar], shape: Sequence[int], element: Type) -> Tensor:
        missing = [scalar is UNDEFINED for scalar in scalars]
        numbers = [0 if absent else scalar for scalar, absent in zip(scalars, missing)]
        data = array_of(numbers, dtype_of(element)).reshape(shape)
        return cls(data, np.reshape(missing, shape) if any(missing) else None)

    @classmethod
    def from_array(cls, array: Array, element: Type) -> Tensor:
        return cls(converted(array, element))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.data.shape

    @property
    def mask(self) -> Array:
        """`undefined`, as an array even if nothing is."""
        return np.broadcast_to(False, self.shape) if self.undefined is None else self.undefined

    @property
    def is_undefined(self) -> bool:
        """Whether it has elements, and none has a value."""
        return bool(self.data.size and self.mask.all())

    def undefined_along(self, axes: Sequence[int]) -> Array | None:
        """Where any element along the axes is undefined; those axes get size 1."""
        mask = self.undefined
        return None if mask is None else np.asarray(mask.any(tuple(axes), keepdims=True))

    def rearranged(self, move: Callable[[Array], Array]) -> Tensor:
        """Applies a function that only moves elements about."""
        return Tensor(move(self.data), None if self.undefined is None else move(self.undefined))

    def scalars(self) -> list[Scalar]:
        numbers: list[Scalar] = numbers_of(self.data)
        if self.undefined is None:
            return numbers
        return [UNDEFINED if absent else n for n, absent in zip(numbers, self.undefined.flat)]

    def element(self, index: Sequence[int]) -> Scalar | Tensor:
        """Of a buffer's window, whose elements may be vectors."""
        if len(index) == self.data.ndim:
            return self.at(index)
        check_index(index, self.shape)
        position: Any = (*index, ...)
        return self.rearranged(lambda array: array[position].copy())

    def at(self, index: Sequence[int]) -> Scalar:
        check_index(index, self.shape)
        position: Any = (*index, ...)
        if self.undefined is not None and self.undefined[position]:
            return UNDEFINED
        element = self.data[position]
        scalar: Scalar = widened(element).item()
        return scalar if scalar == scalar else numbers_of(element).pop()


class Draft(Tensor):
    """A tensor that is still being written."""

    __slots__ = ()
    undefined: Array

    def __init__(self, data: Array, undefined: Array) -> None:
        self.data, self.undefined = data, undefined

    @classmethod
    def copying(cls, tensor: Tensor) -> Draft:
        return cls(tensor.data.copy(), tensor.mask.copy())

    def write(self, index: Any, source: Tensor) -> None:
        self.data[index] = source.data[()] if source.data.dtype == object else source.data
        self.undefined[index] = False if source.undefined is None else source.undefined

    def put(self, index: Sequence[int], scalar: Scalar | Tensor) -> None:
        check_index(index, self.shape)
        if isinstance(scalar, Tensor):
            self.write((*index, ...), scalar)
            return
        self.undefined[tuple(index)] = scalar is UNDEFINED
        if scalar != scalar:
            self.data[tuple(index)] = array_of([scalar], self.data.dtype)[0]
        elif scalar is not UNDEFINED:
            self.data[tuple(index)] = scalar

    def finished(self) -> Tensor:
        return Tensor(self.data, self.undefined if self.undefined.any() else None)


class Allocation:
    """Flat memory, undefined until it is written."""

    __slots__ = ("element", "cells", "is_freed", "is_constant", "_bytes", "_retyped", "_groupings")

    def __init__(self, size: int, element: Type) -> None:
        shape = (size, *lanes_of(element))
        self.cells = Draft(np.zeros(shape, dtype_of(scalar_of(element))), np.ones(shape, bool))
        self.element = element
        self.is_freed = self.is_constant = False
        self._bytes: Allocation | None = None  # What these elements are a view of.
        self._retyped: Allocation | None = None
        self._groupings: dict[Type, Allocation] = {}

    @property
    def whole(self) -> Allocation:
        return self._bytes or self

    def release(self) -> None:
        self.is_freed = True

    def regrouped(self, element: Type) -> Allocation:
        """The same numbers, as vectors of another shape or as scalars."""
        self._groupings.setdefault(self.element, self)
        if element not in self._groupings:
            view, lanes = copy(self), lanes_of(element)
            end = self.cells.data.size // prod(lanes) * prod(lanes)
            arrays = self.cells.data, self.cells.undefined
            view.cells = Draft(*[array.ravel()[:end].reshape(-1, *lanes) for array in arrays])
            view.element, view._bytes, self._groupings[element] = element, self.whole, view
        return self._groupings[element]

    def seen_as(self, element: Type, size: int) -> Allocation | None:
        """These bytes as elements of that size, unless they already hold something else."""
        if element is self.element:
            return self
        if self._retyped is None and self.cells.undefined.all():
            self._retyped = Allocation(self.cells.data.size // size, element)
            self._retyped._bytes = self.whole
        return self._retyped if self._retyped and self._retyped.element is element else None


class Buffer:
    """A memref: a strided view of an allocation."""

    __slots__ = ("allocation", "offset", "shape", "strides", "_window")

    def __init__(
        self, allocation: Allocation, offset: int, shape: Sequence[int], strides: Sequence[int]
    ) -> None:
        self.allocation, self.offset = allocation, offset
        self.shape, self.strides = tuple(shape), tuple(strides)
        self._window: Draft | None = None

    def window(self, *, writing: bool = False) -> Draft:
        """The elements, in place."""
        if self.allocation.whole.is_freed:
            raise Trap("uses a buffer that has been freed")
        if writing and self.allocation.is_constant:
            raise Trap("writes to a constant")
        if self._window is None:
            cells = self.allocation.cells
            first, last = extent(self.offset, self.shape, self.strides)
            if prod(self.shape) and (first < 0 or last >= len(cells.data)):
                raise Trap("uses a view that reaches outside its allocation")
            self._window = Draft(self._view(cells.data), self._view(cells.undefined))
        return self._window

    def snapshot(self) -> Tensor:
        return Draft.copying(self.window()).finished()

    def _view(self, flat: Array) -> Array:
        shape, (step, *lane_steps) = self.shape + flat.shape[1:], flat.strides
        strides = [stride * step for stride in self.strides] + lane_steps
        if not prod(shape):
            return np.zeros(shape, flat.dtype)
        if flat.dtype == object:
            return np.lib.stride_tricks.as_strided(flat[self.offset :], shape, strides)
        # Through bytes, since `as_strided` does not know ml_dtypes' floats.
        return np.ndarray(shape, flat.dtype, flat.view(np.uint8), self.offset * step, strides)


def packed(shape: Sequence[int]) -> list[int]:
    """Row-major strides."""
    return [prod(shape[dim + 1 :]) for dim in range(len(shape))]


def extent(offset: int, shape: Sequence[int], strides: Sequence[int]) -> tuple[int, int]:
    """The lowest and the highest position that a strided view touches."""
    reaches = [max(size - 1, 0) * stride for size, stride in zip(shape, strides)]
    return offset + sum(r for r in reaches if r < 0), offset + sum(r for r in reaches if r > 0)


def check_range(first: int, last: int, size: int, dim: int) -> None:
    if first < 0:
        raise Trap(f"index {first} is out of bounds for dimension {dim} of size {size}")
    if last >= size:
        message = f"index {last} is out of bounds for dimension {dim} of size {size}"
        raise SizeTrap(message, size, last + 1, is_bound=True)


def check_index(index: Sequence[int], shape: Sequence[int]) -> None:
    for dim, (position, size) in enumerate(zip(index, shape)):
        if not 0 <= position < size:
            check_range(position, position, size, dim)


def check_shape(found: Sequence[int], wanted: Sequence[int], what: str) -> None:
    """Negative sizes in `wanted` are dynamic."""
    if len(found) != len(wanted):
        raise Trap(f"{what} has rank {len(found)}, not {len(wanted)}")
    for dim, (size, expected) in enumerate(zip(found, wanted)):
        if size != expected and expected >= 0:
            message = f"dimension {dim} of {what} has size {size}, not {expected}"
            raise SizeTrap(message, size, expected)


def box(
    shape: Sequence[int], offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> Any:
    """The NumPy index of a slice, which must lie inside the shape."""
    if any(size < 0 for size in sizes):
        raise Trap(f"a slice has the negative size {min(sizes)}")
    for dim, (offset, size, stride) in enumerate(zip(offsets, sizes, strides)):
        if size:
            check_range(*extent(offset, [size], [stride]), shape[dim], dim)
    if all(stride > 0 for stride in strides):
        return (*(slice(o, o + n * step, step) for o, n, step in zip(offsets, sizes, strides)), ...)
    return np.ix_(*[o + np.arange(n) * step for o, n, step in zip(offsets, sizes, strides)])


def any_undefined(tensors: Sequence[Tensor]) -> Array | None:
    """Where any of the tensors, which broadcast together, is undefined."""
    found = None
    for tensor in tensors:
        if tensor.undefined is not None:
            found = tensor.undefined if found is None else found | tensor.undefined
    return found

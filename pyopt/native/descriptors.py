"""NumPy arrays as the descriptors that lowered code takes for memrefs, and back.

A descriptor is 64-bit words: the allocation, the data, an offset, the sizes and the strides. That
of an unranked memref is its rank and the address of such a descriptor.
"""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import ArrayLike

from ..interpreter.elements import (
    Array,
    converted,
    is_integer,
    signedness_of,
    storage_dtype,
    width_of,
)
from ..interpreter.functions import from_array, layout_of
from ..interpreter.values import check_shape, extent
from ..ir import Diagnostic, Type, Value
from ..ir.constraints import ANY_MEMREF
from ..ir.types import DYNAMIC, I1, MemRefType, RankedType, ShapedType

Word = ctypes.c_int64


def words_at(address: int, count: int) -> list[int]:
    return list((Word * count).from_address(address))


def words_in(type: ShapedType) -> int:
    return 3 + 2 * type.rank if isinstance(type, RankedType) else 2


class Descriptor(NamedTuple):
    allocation: int
    data: int
    offset: int
    sizes: Sequence[int]
    strides: Sequence[int]

    @classmethod
    def at(cls, address: int, rank: int) -> Descriptor:
        allocation, data, offset, *rest = words_at(address, 3 + 2 * rank)
        return cls(allocation, data, offset, rest[:rank], rest[rank:])

    def view(self, dtype: np.dtype[Any], owner: object = None) -> Array:
        """The memory itself. The array keeps `owner` alive."""
        if 0 in self.sizes:
            return np.empty(self.sizes, dtype)
        return np.asarray(_Memory(self, dtype.itemsize, owner)).view(dtype)


class _Memory:
    def __init__(self, descriptor: Descriptor, width: int, owner: object) -> None:
        self.owner = owner
        self.__array_interface__ = {
            "version": 3,
            "typestr": f"|V{width}",
            "data": (descriptor.data + descriptor.offset * width, False),
            "shape": tuple(descriptor.sizes),
            "strides": tuple(stride * width for stride in descriptor.strides),
        }


def has_spare_bits(element: Type) -> bool:
    """Native code keeps zeros in them, where NumPy has the sign."""
    return is_integer(element) and element is not I1 and width_of(element) not in (8, 16, 32, 64)


def with_signs(array: Array, element: Type) -> Array:
    return converted(array, element).astype(array.dtype) if has_spare_bits(element) else array


def checked(given: ArrayLike, argument: Value, type: ShapedType) -> Array:
    """An array must have the element type already, but a number or a list is converted."""
    dtype, what = storage_dtype(type.element), f"argument #{argument.index}"
    if isinstance(given, np.ndarray) and (given.ndim or given.dtype == dtype):
        array = np.asarray(given)
    else:
        array = from_array(given, argument).data.astype(dtype)
    is_signless = dtype.kind == "i" and not signedness_of(type.element)
    if array.dtype != dtype and not (is_signless and array.dtype == f"u{dtype.itemsize}"):
        message = f"{what} is of type '{argument.type}', but got {array.dtype}"
        raise Diagnostic(message, argument.location)
    try:
        check_shape(array.shape, type.shape if isinstance(type, RankedType) else array.shape, what)
    except Diagnostic as mismatch:
        mismatch.location = argument.location
        raise
    return array


class Loan:
    """An array that native code has for one call: the array itself, if its layout suits."""

    def __init__(self, array: Array, type: ShapedType) -> None:
        self.original, self.element = array, type.element
        self.is_buffer = ANY_MEMREF.accepts(type)
        strides, offset = layout_of(type, array.shape)
        own = [stride // array.itemsize for stride in array.strides]
        if isinstance(type, MemRefType) and type.layout and (layout := type.strides_and_offset()):
            wanted = [mine if stated == DYNAMIC else stated for mine, stated in zip(own, layout[0])]
        else:
            wanted = strides
        if self._can_lend(wanted):
            self.lent, strides = array, wanted
        else:
            self.lent = _laid_out(array, strides)
            if has_spare_bits(type.element):
                self.lent &= 2 ** width_of(type.element) - 1
        offset = 0 if offset == DYNAMIC else offset
        data = self.lent.ctypes.data - offset * array.itemsize
        self._ranked = (Word * (3 + 2 * array.ndim))(0, data, offset, *array.shape, *strides)
        self._unranked = (Word * 2)(array.ndim, ctypes.addressof(self._ranked))
        is_ranked = isinstance(type, RankedType)
        self.address = ctypes.addressof(self._ranked if is_ranked else self._unranked)

    def _can_lend(self, strides: Sequence[int]) -> bool:
        array = self.original
        steps = zip(array.shape, array.strides, strides)
        return (
            all(size < 2 or step == stride * array.itemsize for size, step, stride in steps)
            and array.flags.aligned
            and (array.flags.writeable or not self.is_buffer)
            and not has_spare_bits(self.element)
        )

    def give_back(self) -> None:
        if self.is_buffer and self.lent is not self.original and self.original.flags.writeable:
            self.original[...] = with_signs(self.lent, self.element)


def _laid_out(array: Array, strides: Sequence[int]) -> Array:
    low, high = extent(0, array.shape, strides)
    memory = np.empty(high - low + 1, f"V{array.itemsize}")[-low:]
    copy: Array = as_strided(memory, array.shape, [each * array.itemsize for each in strides])
    copy = copy.view(array.dtype)
    copy[...] = array
    return copy

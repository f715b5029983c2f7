"""How elements of each type are held in NumPy arrays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..ir import Type
from ..ir.types import I1, ComplexType, FloatType, IndexType, IntegerType
from .errors import Unsupported

Array = NDArray[Any]

_NUMPY_FLOATS = {"f16": np.float16, "f32": np.float32, "f64": np.float64}
_FLOAT_TYPES: dict[np.dtype[Any], FloatType] = {}  # What `dtype_of` has been asked, inverted.


def width_of(type: Type) -> int:
    return type.width if isinstance(type, IntegerType | FloatType) else 64


def is_integer(type: Type) -> bool:
    return isinstance(type, IntegerType | IndexType)


def signedness_of(type: Type) -> str:
    return type.signedness if isinstance(type, IntegerType) else ""


def is_within(start: int, numbers: Array | int, end: Array | int) -> bool:
    """Whether all of the integers are in that half-open range."""
    if isinstance(end, np.ndarray):
        return bool(np.all((start <= numbers) & (numbers < end)))
    if isinstance(numbers, np.ndarray):
        return not numbers.size or (start <= int(numbers.min()) and int(numbers.max()) < int(end))
    return start <= int(numbers) < int(end)


@cache
def dtype_of(type: Type) -> np.dtype[Any]:
    """Integers of every width are held in 64 bits, or as Python's own if wider."""
    if is_integer(type):
        return np.dtype(np.int64 if width_of(type) <= 64 else object)
    if isinstance(type, ComplexType) and str(type.element) in ("f32", "f64"):
        return np.result_type(dtype_of(type.element), np.complex64)
    if isinstance(type, FloatType) and (kind := _NUMPY_FLOATS.get(str(type)) or _ml_float(type)):
        _FLOAT_TYPES[np.dtype(kind)] = type
        return np.dtype(kind)
    raise Unsupported(f"cannot compute with elements of type '{type}'")


def _ml_float(type: FloatType) -> Any:
    import ml_dtypes

    name = str(type)
    name = "bfloat16" if name == "bf16" else f"float{name[1]}_{name[2:].lower()}"
    return getattr(ml_dtypes, name, None)


@cache
def storage_dtype(type: Type) -> np.dtype[Any]:
    """The narrowest that holds the type: the one of constants' bytes and of users' arrays."""
    if type is I1:
        return np.dtype(bool)
    if not is_integer(type) or width_of(type) > 64:
        return dtype_of(type)
    size = next(size for size in (1, 2, 4, 8) if size * 8 >= width_of(type))
    return np.dtype(f"u{size}" if signedness_of(type) == "u" else f"i{size}")


def converted(data: Array, type: Type) -> Array:
    """The numbers as elements of the type: wrapped to its width, or rounded."""
    data = np.asarray(data)
    if isinstance(type, FloatType) and data.dtype != dtype_of(type):
        return _rounded(data, type)
    data, width = data.astype(dtype_of(type), copy=False), width_of(type)
    if not is_integer(type) or width == 64:
        return data
    if type is I1 or signedness_of(type) == "u":
        return np.asarray(data & (2**width - 1), data.dtype)
    half = 2 ** (width - 1)
    return np.asarray(((data + half) & (2**width - 1)) - half, data.dtype)


def _rounded(data: Array, type: FloatType) -> Array:
    """ml_dtypes rounds twice, by way of `f32`, and overflows in its own way."""
    dtype, format = dtype_of(type), type.format
    if str(type) in _NUMPY_FLOATS:
        return data.astype(dtype)
    exact = data.astype(np.float64).ravel()
    unit = np.maximum(np.frexp(exact)[1] - 1, format.min_exponent) - format.fraction_bits
    near = np.ldexp(np.rint(np.ldexp(exact, -unit)), unit)
    size = np.abs(near) if format.sign_bit else near
    is_ordinary = (size > 0) & (size <= format.to_float(format.largest()))
    others, places = np.unique(exact[~is_ordinary].view(np.int64), return_inverse=True)
    result = near.astype(dtype)
    result[~is_ordinary] = _encoded(others.view(np.float64).tolist(), type)[places]
    return np.reshape(result, data.shape)


def _encoded(numbers: Sequence[float], type: FloatType) -> Array:
    dtype = dtype_of(type)
    return np.array(list(map(type.format.from_float, numbers)), f"u{dtype.itemsize}").view(dtype)


def array_of(numbers: Sequence[Any], dtype: np.dtype[Any]) -> Array:
    """Of numbers that the dtype holds exactly. NaNs keep their bits."""
    array = np.array(numbers, dtype)
    if (type := _FLOAT_TYPES.get(dtype)) and (nans := np.flatnonzero(array != array)).size:
        array[nans] = _encoded([numbers[position] for position in nans.tolist()], type)
    return array


def numbers_of(data: Array) -> list[Any]:
    """The elements as Python's numbers, in row-major order. NaNs keep their bits."""
    flat = data.ravel()
    numbers: list[Any] = widened(flat).tolist()
    if type := _FLOAT_TYPES.get(flat.dtype):
        for position in np.flatnonzero(flat != flat):
            numbers[position] = type.format.to_float(int(flat.view(f"u{flat.itemsize}")[position]))
    return numbers


def integers_of(data: Array, type: Type, unsigned: bool) -> Array:
    """Signless elements, read as signed or as unsigned."""
    if not unsigned:
        return np.asarray(-data) if type is I1 else data
    return np.asarray(data.astype(np.uint64) & (2 ** width_of(type) - 1))


def reinterpreted(data: Array, source: Type, target: Type) -> Array:
    """The same bits as elements of another type of that width."""
    words = f"u{storage_dtype(source).itemsize}"
    bits = data.astype(storage_dtype(source)).view(words) & (2 ** width_of(source) - 1)
    return converted(np.asarray(bits).view(storage_dtype(target)), target)


def widened(data: Array) -> Array:
    """The same numbers in a dtype that NumPy computes with and `tolist` understands."""
    is_narrow = (
        data.dtype.kind in "fV" and data.dtype.itemsize < 4 and data.dtype.type is not np.void
    )
    if not is_narrow:
        return data
    wide = data.astype(np.float64)
    if (type := _FLOAT_TYPES.get(data.dtype)) and type.format.specials == "negative_zero":
        wide[wide != wide] = np.nan  # Its one NaN has no sign.
    return wide


@cache
def epsilon(dtype: np.dtype[Any]) -> float:
    """The gap above 1 among floats, or among the parts of complex numbers."""
    one = np.ones((), dtype).real
    return float(np.nextafter(one, one + one)) - 1

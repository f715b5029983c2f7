"""How elements of each type are held in NumPy arrays."""

from __future__ import annotations

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..ir import Type
from ..ir.types import I1, ComplexType, FloatType, IndexType, IntegerType
from .errors import Unsupported

Array = NDArray[Any]

_NUMPY_FLOATS = {"f16": np.float16, "f32": np.float32, "f64": np.float64}


def width_of(type: Type) -> int:
    return type.width if isinstance(type, IntegerType | FloatType) else 64


def is_integer(type: Type) -> bool:
    return isinstance(type, IntegerType | IndexType)


@cache
def dtype_of(type: Type) -> np.dtype[Any]:
    """Integers of every width are held in 64 bits, or as Python's own if wider."""
    if is_integer(type):
        return np.dtype(np.int64 if width_of(type) <= 64 else object)
    if isinstance(type, ComplexType) and str(type.element) in ("f32", "f64"):
        return np.result_type(dtype_of(type.element), np.complex64)
    if isinstance(type, FloatType):
        name = str(type)
        if name in _NUMPY_FLOATS:
            return np.dtype(_NUMPY_FLOATS[name])
        import ml_dtypes

        name = "bfloat16" if name == "bf16" else f"float{name[1]}_{name[2:].lower()}"
        if hasattr(ml_dtypes, name):
            dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, name))
            return dtype
    raise Unsupported(f"cannot compute with elements of type '{type}'")


@cache
def storage_dtype(type: Type) -> np.dtype[Any]:
    """The narrowest that holds the type: the one of constants' bytes and of users' arrays."""
    if type is I1:
        return np.dtype(bool)
    if not is_integer(type) or width_of(type) > 64:
        return dtype_of(type)
    size = next(size for size in (1, 2, 4, 8) if size * 8 >= width_of(type))
    return np.dtype(f"{'u' if str(type)[0] == 'u' else 'i'}{size}")


def converted(data: Array, type: Type) -> Array:
    """The numbers as elements of the type: wrapped to its width, or rounded."""
    data = np.asarray(data).astype(dtype_of(type), copy=False)
    width = width_of(type)
    if not is_integer(type) or width == 64:
        return data
    if type is I1 or str(type)[0] == "u":
        return np.asarray(data & (2**width - 1), data.dtype)
    half = 2 ** (width - 1)
    return np.asarray(((data + half) & (2**width - 1)) - half, data.dtype)


def widened(data: Array) -> Array:
    """The same numbers in a dtype that NumPy computes with and `tolist` understands."""
    is_narrow = (
        data.dtype.kind in "fV" and data.dtype.itemsize < 4 and data.dtype.type is not np.void
    )
    return data.astype(np.float64) if is_narrow else data


@cache
def epsilon(dtype: np.dtype[Any]) -> float:
    """The gap above 1 among floats, or among the parts of complex numbers."""
    one = np.ones((), dtype).real
    return float(np.nextafter(one, one + one)) - 1

"""Slices that start at the origin and have unit strides, which many rewrites build."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import tensor
from pyopt.ir import Index, Type, Value


def corner_of(
    source: Value, sizes: Sequence[Index], type: Type | None = None
) -> tensor.ExtractSlice:
    return tensor.ExtractSlice(source, [0] * len(sizes), sizes, [1] * len(sizes), type)


def into_corner(source: Value, dest: Value, sizes: Sequence[Index]) -> tensor.InsertSlice:
    return tensor.InsertSlice(source, dest, [0] * len(sizes), sizes, [1] * len(sizes))

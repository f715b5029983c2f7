"""What many rewrites build: slices at the origin, and indices that go through a slice."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped import Slice
from pyopt.ir import Builder, Index, Type, Value
from pyopt.ir.affine import symbol


def corner_of(
    source: Value, sizes: Sequence[Index], type: Type | None = None
) -> tensor.ExtractSlice:
    return tensor.ExtractSlice(source, [0] * len(sizes), sizes, [1] * len(sizes), type)


def into_corner(source: Value, dest: Value, sizes: Sequence[Index]) -> tensor.InsertSlice:
    return tensor.InsertSlice(source, dest, [0] * len(sizes), sizes, [1] * len(sizes))


def indices_in_whole(b: Builder, slice: Slice, indices: Sequence[Index]) -> list[Value]:
    """Where an element of a slice is in what that is a slice of."""
    given, dropped = iter(indices), slice.dropped_dims
    position = symbol(0) + symbol(1) * symbol(2)
    return [
        b.index(composed_apply(b, position, [offset, 0 if dim in dropped else next(given), stride]))
        for dim, (offset, stride) in enumerate(zip(slice.offsets, slice.strides))
    ]

"""Computing just the part of a producer's result that some slices pick."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import Self

from pyopt.dialects import tensor
from pyopt.dialects.affine.compose import composed_apply, composed_max
from pyopt.dialects.shaped import cast_to
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.slices import Extraction, without
from pyopt.ir import Builder, Index, Op, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, symbol
from pyopt.ir.effects import is_effect_free
from pyopt.ir.types import TensorType
from pyopt.rewrite import Declined

from ..tiling.tiler import Box, Tiler, alignment_of, tiler_of


class Window:
    """A slice, or a slice of a slice and so on, seen as one strided box of the `whole`."""

    def __init__(self, *slices: Extraction) -> None:
        self.slices = slices  # Outermost first.
        self.whole, self.part = slices[0].whole, slices[-1].part
        self.sizes = list(slices[0].sizes)
        self.kept = list(range(len(self.sizes)))  # The dimensions that the part still has.
        self._dims: list[list[int]] = []  # Those that each slice sees.
        for each in slices:
            self._dims.append(self.kept)
            for position, size in zip(self.kept, each.sizes):
                self.sizes[position] = size
            self.kept = without(self.kept, each.dropped_dims)

    @classmethod
    def behind(cls, value: Value) -> Self | None:
        """All the slices that lead up to a value."""
        slices: list[Extraction] = []
        while isinstance(owner := value.owner, Extraction) and owner not in slices:
            slices.insert(0, owner)
            value = owner.whole
        return cls(*slices) if slices else None

    @property
    def has_unit_strides(self) -> bool:
        return all(each.has_unit_strides for each in self.slices)

    @property
    def alignments(self) -> list[int]:
        alignments = [0] * len(self.sizes)
        for each, dims in zip(self.slices, self._dims):
            for position, offset in zip(dims, each.offsets):
                alignments[position] = gcd(alignments[position], alignment_of(offset))
        return alignments

    def placement(self, b: Builder) -> tuple[list[Index], list[Index]]:
        """The offsets and strides within the whole."""
        offsets, strides = list(self.slices[0].offsets), list(self.slices[0].strides)
        scaled = symbol(0) * symbol(1)
        for each, dims in zip(self.slices[1:], self._dims[1:]):
            for d, offset, stride in zip(dims, each.offsets, each.strides):
                offsets[d] = composed_apply(b, scaled + symbol(2), [offset, strides[d], offsets[d]])
                strides[d] = composed_apply(b, scaled, [stride, strides[d]])
        return offsets, strides

    def check(self, tiler: Tiler[Op], result: int) -> Declined | None:
        """Whether the tiler can compute this window of a result."""
        strides = [constant_int(stride) for each in self.slices for stride in each.strides]
        if any(stride is None or stride < 1 for stride in strides):
            return Declined("a stride of the slice is not a positive constant")
        if 0 in map(constant_int, self.sizes):
            return Declined("the slice is empty")
        return tiler.check_result(result, self.sizes, self.alignments)

    def bounding_box(self, b: Builder) -> tuple[Box, list[Index]]:
        """The least box without gaps that holds the window, and the window's strides in it."""
        offsets, strides = self.placement(b)
        sizes = list(self.sizes)
        for d, stride in enumerate(strides):
            if constant_int(stride) != 1:
                span = AffineMap.of((dim(0) - 1) * symbol(0) + 1, 0)
                sizes[d] = composed_max(b, span, [sizes[d], stride])
        return Box(offsets, sizes), strides

    def pick(self, b: Builder, tile: Value, strides: Sequence[Index]) -> Value:
        """What stands for the part, given a tensor that holds the bounding box."""
        rank = len(self.sizes)
        if self.has_unit_strides and len(self.kept) == rank:
            return cast_to(b, tile, self.part.type)
        type = ranked_type(self.part)
        assert isinstance(type, TensorType)
        return b.value(tensor.ExtractSlice(tile, [0] * rank, self.sizes, strides, type))


def producer_tiler(value: Value, window: Window) -> Tiler[Op] | Declined:
    """A tiler that can compute the window of a tensor elsewhere, any number of times."""
    producer = value.producer
    if producer is None:
        return Declined("the sliced value has no producer")
    tiler = tiler_of(producer)
    if isinstance(tiler, Declined):
        return tiler
    if not is_effect_free(producer):
        return Declined("the producer may have side effects, which would be repeated")
    refusal = window.check(tiler, value.index)
    return tiler if refusal is None else refusal

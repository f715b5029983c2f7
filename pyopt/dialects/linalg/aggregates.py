"""Ops that stand for several loop nests: softmax, and the steps of Winograd's convolution."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ...ir import Builder, Folded, Index
from ...ir.constraints import (
    ANY_SHAPED,
    I64_ATTR,
    RANKED_TENSOR,
    Constraint,
    numbered_kind,
)
from ...ir.effects import Effect
from ...ir.fields import Operand, Property, Result, Results
from ...ir.interfaces import DestinationStyle, ShapedResults
from ...ir.types import DYNAMIC, I32, MemRefType, RankedType, TensorType, compatible_shapes
from ...ir.types import element_type as element
from ..common import check_that, verify_destinations
from ..shaped import dim_of
from ..shaped.base import ranked_type
from .structured import take_operands, uncast_buffer


class Aggregate(DestinationStyle):
    @property
    def init_positions(self) -> range:
        return range(1, 2)

    def check_elements(self, claim: str) -> None:
        input, output = self.operand_types
        check_that(self, element(input) is element(output), claim)


class Softmax(Aggregate, ShapedResults, name="linalg.softmax"):
    input, output = Operand(ANY_SHAPED), Operand(ANY_SHAPED)
    dimension = Property(I64_ATTR)
    result_tensors = Results(RANKED_TENSOR)
    format = (
        "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` "
        "`outs` `(` $output `:` type($output) `)` (`->` type($result_tensors)^)?"
    )

    def verify(self) -> None:
        self.check_elements("input and output have same element type")
        input, output = self.operand_types
        ranked = isinstance(input, RankedType) and isinstance(output, RankedType)
        if not ranked or not compatible_shapes(input, output):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < ranked_type(self.input).rank:
            raise self.error("incorrect dimension specified")
        verify_destinations(self)

    def effects(self) -> Sequence[Effect]:
        effects = [Effect("read", self.input), Effect("read", self.output)]
        effects.append(Effect("write", self.output))
        return [e for e in effects if e.value and isinstance(e.value.type, MemRefType)]

    def fold(self) -> Folded:
        input, output = map(uncast_buffer, self.operands)
        agree = compatible_shapes(input.type, output.type)
        return take_operands(self, [input, output]) if agree else None

    def result_sizes(self, b: Builder) -> Sequence[Sequence[Index]]:
        shape = enumerate(ranked_type(self.output).shape)
        return [[dim_of(b, self.input, dim) if size == DYNAMIC else size for dim, size in shape]]


def _tensor_of_rank(rank: int) -> Constraint[TensorType]:
    return Constraint(f"{rank}D tensor of any type values", TensorType, lambda t: t.rank == rank)


_VARIANTS = ("F_2_3", "F_4_3", "F_2_5")


def _winograd_format(input: str) -> str:
    return (
        f"attr-dict `fmr` `(` $fmr `)` `ins` `(` ${input} `:` type(${input}) `)` "
        "`outs` `(` $output `:` type($output) `)` `->` type($result)"
    )


class WinogradStep(Aggregate):
    """A step of F(m, r), which computes tiles of m outputs under a filter of r taps."""

    fmr = Property(numbered_kind("allowed 32-bit signless integer cases: 0, 1, 2", _VARIANTS, I32))
    input_name: ClassVar[str]

    @property
    def m_and_r(self) -> tuple[int, int]:
        _, m, r = self.fmr.split("_")
        return int(m), int(r)

    def output_shape(self, shape: Sequence[int]) -> Sequence[int]:
        """What follows from the input's shape. Raises if that does not suit the step."""
        raise NotImplementedError

    def verify(self) -> None:
        self.check_elements(f"all of {{{self.input_name}, output}} have same element type")
        input, output = map(ranked_type, self.operands)
        if not compatible_shapes(self.output_shape(input.shape), output):
            raise self.error("the output shape is not expected")
        verify_destinations(self)


class WinogradFilterTransform(WinogradStep, name="linalg.winograd_filter_transform"):
    input_name = "filter"
    format = _winograd_format(input_name)
    filter, output = Operand(_tensor_of_rank(4)), Operand(_tensor_of_rank(4))
    result = Result(_tensor_of_rank(4))

    def output_shape(self, shape: Sequence[int]) -> Sequence[int]:
        (m, r), (filters, height, width, channels) = self.m_and_r, shape
        for noun, size in ("height", height), ("width", width):
            if size not in (r, 1):
                raise self.error(f"expect filter {noun} either equals to r or 1")
        if height == width == 1:
            raise self.error("expect either filter height or width equals to r")
        return *[m + r - 1 if size == r else 1 for size in (height, width)], channels, filters


class WinogradInputTransform(WinogradStep, name="linalg.winograd_input_transform"):
    input_name = "input"
    format = _winograd_format(input_name)
    input, output = Operand(_tensor_of_rank(4)), Operand(_tensor_of_rank(6))
    result = Result(_tensor_of_rank(6))

    def output_shape(self, shape: Sequence[int]) -> Sequence[int]:
        (m, r), (batch, *image, channels) = self.m_and_r, shape
        tiles, counts = [], []
        for size, tile in zip(image, self.output.type.shape):
            is_transformed = tile != 1 or size == DYNAMIC
            tiles.append(m + r - 1 if is_transformed else 1)
            counts.append((size - r + 1) // m if is_transformed and size != DYNAMIC else size)
        return *tiles, *counts, batch, channels


class WinogradOutputTransform(WinogradStep, name="linalg.winograd_output_transform"):
    input_name = "value"
    format = _winograd_format(input_name)
    value, output = Operand(_tensor_of_rank(6)), Operand(_tensor_of_rank(4))
    result = Result(_tensor_of_rank(4))

    def output_shape(self, shape: Sequence[int]) -> Sequence[int]:
        (m, r), image = self.m_and_r, []
        for noun, tile, count in zip(("height", "width"), shape[:2], shape[2:4]):
            if DYNAMIC in (tile, count):
                image.append(DYNAMIC)
            elif tile in (1, m + r - 1):
                image.append(count if tile == 1 else count * m)
            else:
                raise self.error(f"expect input {noun} equals to input tile size")
        return shape[4], *image, shape[5]

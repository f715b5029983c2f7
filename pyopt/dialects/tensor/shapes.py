"""Casts, and questions about a tensor's shape."""

from __future__ import annotations

from ...ir import Folded, Type
from ...ir.constraints import ANY_TENSOR, Constraint
from ...ir.fields import Operand, Result
from ...ir.types import (
    TENSORS,
    FloatType,
    IntegerType,
    TensorType,
    UnrankedTensorType,
    compatible_shapes,
    element_type,
)
from ..shaped.casts import CastLike, Conversion, fold_operand_casts
from ..shaped.dims import DimLike, RankLike
from .making import Generate
from .slices import ExtractSlice

_OF_BITS: Constraint[TensorType | UnrankedTensorType] = Constraint(
    "tensor of signless integer or unsigned integer or signed integer or floating-point values",
    TENSORS,
    lambda t: isinstance(t.element, IntegerType | FloatType),
)
_WITH_DIMS: Constraint[Type] = Constraint(
    "non-0-ranked or unranked tensor", TENSORS, lambda t: not isinstance(t, TensorType) or t.shape
)


class Cast(CastLike, name="tensor.cast"):
    source, result = Operand(ANY_TENSOR), Result(ANY_TENSOR)

    @staticmethod
    def converts(source: Type, target: Type) -> bool:
        return element_type(source) is element_type(target) and compatible_shapes(source, target)


class Bitcast(Conversion, name="tensor.bitcast"):
    source, result = Operand(_OF_BITS), Result(_OF_BITS)

    @staticmethod
    def converts(source: Type, target: Type) -> bool:
        elements = map(element_type, (source, target))
        widths = {each.width for each in elements if isinstance(each, IntegerType | FloatType)}
        return len(widths) == 1 and compatible_shapes(source, target)


class Dim(DimLike, name="tensor.dim"):
    source = Operand(_WITH_DIMS)

    def fold_dynamic(self, dim: int) -> Folded:
        producer = self.source.owner
        if isinstance(producer, Generate) or (
            isinstance(producer, ExtractSlice) and not producer.is_rank_reducing
        ):
            size = producer.sizes[dim]
            assert not isinstance(size, int)
            return size
        return fold_operand_casts(self)


class Rank(RankLike, name="tensor.rank"):
    result_name = "rank"
    tensor = Operand(ANY_TENSOR)
    format = "$tensor attr-dict `:` type($tensor)"

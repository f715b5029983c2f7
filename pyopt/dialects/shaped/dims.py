"""Asking a tensor or a memref for its rank and sizes."""

from __future__ import annotations

from ...ir import Builder, Folded, Index, Value, constant_int
from ...ir.attributes import IntegerAttr
from ...ir.constraints import INDEX_TYPE
from ...ir.fields import Operand, Result
from ...ir.traits import NO_EFFECTS, PURE
from ...ir.types import DYNAMIC, INDEX, RankedType
from ..roles import SizeQuery
from .base import Named, ranked_type, shaped_op


class DimLike(Named, SizeQuery, traits=NO_EFFECTS):
    """`tensor.dim` or `memref.dim`."""

    result_name = "dim"
    source, index, result = Operand(), Operand(INDEX_TYPE), Result(INDEX_TYPE)
    format = "attr-dict $source `,` $index `:` type($source)"

    def __init__(self, source: Value, index: Value) -> None:
        super().__init__([source, index], [INDEX])

    @property
    def dimension(self) -> int | None:
        """The index, if it is a constant within the source's known rank."""
        index, type = constant_int(self.index), self.source.type
        in_range = index is not None and isinstance(type, RankedType) and 0 <= index < type.rank
        return index if in_range else None

    def is_speculatable(self) -> bool:
        return self.dimension is not None

    def fold(self) -> Folded:
        dim = self.dimension
        if dim is None:
            return None
        size = ranked_type(self.source).shape[dim]
        return self.fold_dynamic(dim) if size == DYNAMIC else IntegerAttr(size, INDEX)

    def fold_dynamic(self, dim: int) -> Folded:
        """The folder for a size that the source's type does not have."""
        raise NotImplementedError


class RankLike(Named, traits=PURE):
    """`tensor.rank` or `memref.rank`."""

    result = Result(INDEX_TYPE)

    def __init__(self, source: Value) -> None:
        super().__init__([source], [INDEX])

    def fold(self) -> Folded:
        type = self.operands[0].type
        return IntegerAttr(type.rank, INDEX) if isinstance(type, RankedType) else None


def dim_of(b: Builder, value: Value, dim: int) -> Value:
    """A size as a value: a `dim` op, or what that folds to."""
    return b.fold(shaped_op("dim", value.type)(value, b.index(dim)))


def size_of(b: Builder, value: Value, dim: int) -> Index:
    """The static size, or else `dim_of`."""
    size = value.type.shape[dim] if isinstance(value.type, RankedType) else DYNAMIC
    return dim_of(b, value, dim) if size == DYNAMIC else size


def sizes_of(b: Builder, value: Value) -> list[Index]:
    return [size_of(b, value, dim) for dim in range(ranked_type(value).rank)]

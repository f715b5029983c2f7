"""The sizes of an op's results, stated once. Its type, its `dim`s and their bounds follow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ...ir import Builder, Index, Value
from ...ir.interfaces import ShapedResults
from ...ir.types import DYNAMIC, RankedType
from .base import ranked_type
from .dims import dim_of


class Size(NamedTuple):
    """The extent of a ranked tensor or buffer along a dimension."""

    shaped: Value
    dim: int


class Computed(NamedTuple):
    """`function(terms)`, which uses only `+ - * // %`, and so takes numbers or affine symbols."""

    function: Callable[[Sequence[Any]], Any]
    terms: Sequence[Index | Size]


Extent = Index | Size | Computed


def static_size(extent: Extent) -> int:
    """The number that types alone give, or else `DYNAMIC`."""
    if isinstance(extent, Computed):
        terms = [static_size(term) for term in extent.terms]
        return DYNAMIC if DYNAMIC in terms else int(extent.function(terms))
    if isinstance(extent, Size):
        return ranked_type(extent.shaped).shape[extent.dim]
    return extent if isinstance(extent, int) else DYNAMIC


def build_size(b: Builder, extent: Extent) -> Index:
    if isinstance(extent, Computed):
        # Most programs on tensors need no affine op.
        from ...ir.affine import constant, dims
        from ..affine.compose import composed_apply

        terms = [build_size(b, term) for term in extent.terms]
        return composed_apply(b, constant(0) + extent.function(dims(len(terms))), terms)
    return dim_of(b, *extent) if isinstance(extent, Size) else extent


class SizedResults(ShapedResults):
    """States each size of its results in terms of its operands."""

    def result_size(self, result: Value, dim: int) -> Extent:
        raise NotImplementedError

    def result_sizes(self, b: Builder) -> Sequence[Sequence[Index]] | None:
        if not all(isinstance(type, RankedType) for type in self.result_types):
            return None
        return [self.build_sizes(b, result) for result in self.results]

    def build_sizes(self, b: Builder, result: Value) -> list[Index]:
        return [
            build_size(b, self.result_size(result, dim)) if size == DYNAMIC else size
            for dim, size in enumerate(ranked_type(result).shape)
        ]

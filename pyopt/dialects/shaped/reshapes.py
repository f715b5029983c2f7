"""Giving the same elements, in the same order, another shape."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod

from ...ir import Builder, Folded, Index, Type, Value, constant_of
from ...ir.constraints import I64_ARRAY, I64_LIST, Constraint, array_kind
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Indices, Operand, Property, Result
from ...ir.folding import static_shape
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, RankedType
from .base import Named, ranked_type
from .dims import dim_of
from .sizes import Extent, SizedResults

Groups = Sequence[Sequence[int]]  # For each collapsed dimension, the expanded ones that form it.

GROUPS = array_kind("Array of 64-bit integer array attributes", I64_LIST)
_RANKED = Constraint("ranked type", RankedType)


def product(sizes: Iterable[int]) -> int:
    sizes = list(sizes)
    return DYNAMIC if DYNAMIC in sizes else prod(sizes)


def collapsed_shape(shape: Sequence[int], groups: Groups) -> tuple[int, ...]:
    return tuple([product(shape[dim] for dim in group) for group in groups])


def is_determined(sizes: Sequence[int]) -> bool:
    """Whether knowing the product of the sizes is enough to know each."""
    unknown = sizes.count(DYNAMIC)
    return unknown == 0 or (unknown == 1 and 0 not in sizes)


class Regrouping(Named, traits=PURE):
    """An `expand_shape` or a `collapse_shape`."""

    src, reassociation, result = Operand(_RANKED), Property(GROUPS), Result(_RANKED)

    @property
    def expanded(self) -> RankedType:
        raise NotImplementedError

    @property
    def collapsed(self) -> RankedType:
        raise NotImplementedError

    def fold(self) -> Folded:
        type, inner = self.result.type, self.src.owner
        if self.src.type is type:
            return self.src
        if isinstance(constant := constant_of(self.src), DenseElementsAttr) and type.is_static:
            return constant.reshaped(type)
        if isinstance(inner, Regrouping) and inner.src.type is type and self._undoes(inner):
            return inner.src
        return None

    def _undoes(self, inner: Regrouping) -> bool:
        """Whether the result has the sizes of `inner`'s source, given that it has its type."""
        shape, groups = self.result.type.shape, self.reassociation
        if is_determined(shape):
            return True
        return groups == inner.reassociation and (
            isinstance(self, CollapseLike)
            or all(is_determined([shape[dim] for dim in group]) for group in groups)
        )


class ExpandLike(Regrouping, SizedResults):
    output_shape = Indices()
    format = (
        "$src $reassociation `output_shape` $output_shape attr-dict "
        "`:` type($src) `into` type($result)"
    )

    def __init__(
        self,
        src: Value,
        reassociation: Groups,
        output_shape: Sequence[Index],
        type: Type | None = None,
    ) -> None:
        type = type or self.infer_type(src.type, reassociation, static_shape(output_shape))
        super().__init__(
            src=src, reassociation=reassociation, output_shape=output_shape, result=type
        )

    @staticmethod
    def infer_type(source: Type, groups: Groups, shape: Sequence[int]) -> RankedType | None:
        raise NotImplementedError

    @property
    def expanded(self) -> RankedType:
        return self.result.type

    @property
    def collapsed(self) -> RankedType:
        return self.src.type

    @property
    def static_output_shape(self) -> tuple[int, ...]:
        return I64_ARRAY.decode(self.properties["static_output_shape"])

    def check_output_shape(self, noun: str) -> None:
        static, rank = self.static_output_shape, self.result.type.rank
        if len(static) != rank:
            raise self.error(
                f"expected number of static shape {noun} to be equal to the output rank ({rank}) "
                f"but found {len(static)} inputs instead"
            )
        if static.count(DYNAMIC) != len(self.operands) - 1:
            raise self.error(
                "mismatch in dynamic dims in output_shape and static_output_shape: "
                f"static_output_shape has {static.count(DYNAMIC)} dynamic dims while "
                f"output_shape has {len(self.operands) - 1} values"
            )

    def result_size(self, result: Value, dim: int) -> Extent:
        return self.output_shape[dim]


class CollapseLike(Regrouping):
    format = "$src $reassociation attr-dict `:` type($src) `into` type($result)"

    def __init__(self, src: Value, reassociation: Groups, type: Type | None = None) -> None:
        type = type or self.infer_type(src.type, reassociation)
        super().__init__(src=src, reassociation=reassociation, result=type)

    @staticmethod
    def infer_type(source: Type, groups: Groups) -> RankedType | None:
        raise NotImplementedError

    @property
    def expanded(self) -> RankedType:
        return self.src.type

    @property
    def collapsed(self) -> RankedType:
        return self.result.type

    def group_size(self, b: Builder, dim: int) -> Index:
        """A size of the result, computed from those of the source."""
        from ...ir.affine import constant, symbol
        from ..affine.compose import build_apply

        if (size := self.result.type.shape[dim]) != DYNAMIC:
            return size
        factors = [dim_of(b, self.src, each) for each in self.reassociation[dim]]
        return build_apply(b, prod(map(symbol, range(len(factors))), start=constant(1)), factors)


class ReshapeLike(Named, traits=PURE):
    """Takes the new sizes from a one-dimensional operand."""

    result_name = "reshape"
    format = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"

    def __init__(self, source: Value, shape: Value, type: Type) -> None:
        super().__init__([source, shape], [type])

    def check_rank(self, result: RankedType) -> None:
        length, noun = ranked_type(self.operands[1]).shape[0], self.dialect
        if length == DYNAMIC:
            raise self.error(
                "cannot use shape operand with dynamic length to reshape to statically-ranked "
                f"{noun} type"
            )
        if length != result.rank:
            raise self.error(f"length of shape operand differs from the result's {noun} rank")

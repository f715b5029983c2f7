"""Reshaping tensors."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from ...ir import IN_PLACE, Builder, Folded, Index, Type, Value, constant_int
from ...ir.constraints import ANY_TENSOR, INTEGER_OR_INDEX, RANKED_TENSOR, Constraint
from ...ir.fields import Operand, Result
from ...ir.types import DYNAMIC, RankedType, TensorType
from ..shaped.base import ranked_type, resized_splat
from ..shaped.reshapes import (
    CollapseLike,
    ExpandLike,
    Groups,
    Regrouping,
    ReshapeLike,
    collapsed_shape,
)
from ..shaped.sizes import Computed, Extent, Size, SizedResults
from .making import FromElements
from .shapes import Dim

# The reader takes any tensor, and the verifier asks for a rank.
_RANKED: Constraint[TensorType] = Constraint(
    ANY_TENSOR.summary, ANY_TENSOR.classes, RANKED_TENSOR.accepts
)
_SHAPE = Constraint(
    "1D tensor of signless integer or index values",
    TensorType,
    lambda t: t.rank == 1 and INTEGER_OR_INDEX.accepts(t.element),
)


class ExpandShape(ExpandLike, name="tensor.expand_shape"):
    result_name = "expanded"
    src, result = Operand(_RANKED), Result(_RANKED)

    @staticmethod
    def infer_type(source: Type, groups: Groups, shape: Sequence[int]) -> TensorType:
        assert isinstance(source, TensorType)
        return TensorType(shape, source.element)

    def verify_signature(self) -> None:
        self.check_output_shape("dims")
        _verify_groups(self)


class CollapseShape(CollapseLike, SizedResults, name="tensor.collapse_shape"):
    result_name = "collapsed"
    src, result = Operand(_RANKED), Result(_RANKED)

    @staticmethod
    def infer_type(source: Type, groups: Groups) -> TensorType:
        assert isinstance(source, TensorType)
        return TensorType(collapsed_shape(source.shape, groups), source.element)

    def verify_signature(self) -> None:
        _verify_groups(self)

    def result_size(self, result: Value, dim: int) -> Extent:
        return Computed(prod, [Size(self.src, each) for each in self.reassociation[dim]])

    def build_sizes(self, b: Builder, result: Value) -> list[Index]:
        """mlir-opt does not compose these products."""
        return [self.group_size(b, dim) for dim in range(self.result.type.rank)]


def _verify_groups(op: Regrouping) -> None:
    expanded, collapsed, groups = op.expanded, op.collapsed, op.reassociation
    if not all(groups):
        raise op.error("reassociation indices must not be empty")
    if expanded.rank < collapsed.rank:
        raise op.error(
            f"expected the expanded type, '{expanded}' to have a higher (or same) rank than the "
            f"collapsed type, '{collapsed}'."
        )
    if collapsed.rank != len(groups):
        raise op.error(
            f"expected collapsed rank ({collapsed.rank}) to equal the number of reassociation "
            f"maps ({len(groups)})."
        )
    dims = [dim for group in groups for dim in group]
    count = 0 if -1 in dims else 1 + max(dims, default=0)  # mlir-opt counts in unsigned numbers.
    if groups and count != expanded.rank:
        raise op.error(
            "expected reassociation map #0 to have size equal to the expanded rank "
            f"({expanded.rank}), but it is  {count}."
        )
    start = 0
    for position, group in enumerate(groups):
        if group != tuple(range(start, start + len(group))):
            raise op.error(f"expected reassociation map #{position} to be valid and contiguous.")
        start += len(group)
    inferred = TensorType(collapsed_shape(expanded.shape, groups), expanded.element)
    for dim, (wanted, found) in enumerate(zip(inferred.shape, collapsed.shape)):
        if wanted != found:
            size = _DYNAMIC_GROUP if wanted == DYNAMIC else f"static value of {wanted}"
            raise op.error(f"expected dimension {dim} of collapsed type to be {size}")
    if inferred.element is not collapsed.element:
        raise op.error(f"expected collapsed type to be '{inferred}', but got '{collapsed}'")


_DYNAMIC_GROUP = (
    "dynamic since one or more of the corresponding dimensions in the expanded type is dynamic"
)


class Reshape(ReshapeLike, name="tensor.reshape"):
    source, shape, result = Operand(ANY_TENSOR), Operand(_SHAPE), Result(ANY_TENSOR)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if source.element is not result.element:
            raise self.error(
                "element types of source and destination tensor types should be the same"
            )
        if not isinstance(result, TensorType):
            return
        both_static = isinstance(source, TensorType) and source.is_static and result.is_static
        if both_static and ranked_type(self.source).num_elements != result.num_elements:
            raise self.error(
                "source and destination tensor should have the same number of elements"
            )
        self.check_rank(result)

    def fold(self) -> Folded:
        type, inner, shape = self.result.type, self.source.owner, self.shape.owner
        if splat := resized_splat(self.source, type):
            return splat
        if isinstance(inner, Reshape) and inner is not self:
            self.update(source=inner.source)
            return IN_PLACE
        if type is not self.source.type or not isinstance(type, RankedType):
            return None
        is_same = type.rank <= 1 or (
            isinstance(shape, FromElements)
            and all(_is_size_of(size, self.source, dim) for dim, size in enumerate(shape.elements))
        )
        return self.source if is_same else None


def _is_size_of(size: Value, tensor: Value, dim: int) -> bool:
    if isinstance(op := size.owner, Dim):
        return op.source is tensor and op.dimension == dim
    return constant_int(size) == ranked_type(tensor).shape[dim]

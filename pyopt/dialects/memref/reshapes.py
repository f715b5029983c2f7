"""Viewing a buffer's elements, in the same order, in another shape."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir import Type
from ...ir.constraints import ANY_MEMREF, INTEGER_OR_INDEX, Constraint
from ...ir.fields import Operand, Result
from ...ir.types import DYNAMIC, MemRefType
from ..shaped.base import has_layout
from ..shaped.reshapes import (
    CollapseLike,
    ExpandLike,
    Groups,
    Regrouping,
    ReshapeLike,
    collapsed_shape,
    product,
)
from .casts import ViewLike
from .layouts import STRIDED, layout_of, may_equal, strided, times

_SHAPE = Constraint(
    "1D memref of signless integer or index values",
    MemRefType,
    lambda t: t.rank == 1 and INTEGER_OR_INDEX.accepts(t.element),
)


class ExpandShape(ExpandLike, ViewLike, name="memref.expand_shape"):
    result_name = "expand_shape"
    src, result = Operand(STRIDED), Result(STRIDED)

    @staticmethod
    def infer_type(source: Type, groups: Groups, shape: Sequence[int]) -> MemRefType:
        assert isinstance(source, MemRefType)
        if not has_layout(source):
            return source.with_layout(None).with_shape(shape)
        outer, offset = layout_of(source)
        strides = [1] * len(shape)
        for group, stride in zip(groups, outer):
            for dim in reversed(group):
                strides[dim], stride = stride, times(stride, shape[dim])
        return strided(source, shape, strides, offset)

    def verify(self) -> None:
        source, result = self.src.type, self.result.type
        if source.rank > result.rank:
            raise self.error(
                f"has source rank {source.rank} and result rank {result.rank}. "
                f"This is not an expansion ({source.rank} > {result.rank})."
            )
        _verify_groups(self)
        wanted = self.infer_type(source, self.reassociation, result.shape)
        if wanted is not result:
            raise self.error(f"expected expanded type to be '{wanted}' but found '{result}'")
        self.check_output_shape("bounds")
        for dim, (size, given) in enumerate(zip(result.shape, self.static_output_shape)):
            if size not in (DYNAMIC, given):
                raise self.error(f"invalid output shape provided at pos {dim}")


class CollapseShape(CollapseLike, ViewLike, name="memref.collapse_shape"):
    result_name = "collapse_shape"
    src, result = Operand(STRIDED), Result(STRIDED)

    @staticmethod
    def infer_type(source: Type, groups: Groups) -> MemRefType | None:
        """None if some group is known not to be contiguous."""
        assert isinstance(source, MemRefType)
        shape = collapsed_shape(source.shape, groups)
        if not has_layout(source):
            return source.with_layout(None).with_shape(shape)
        strides, offset = layout_of(source)
        merged = [
            _merged_stride([source.shape[dim] for dim in group], [strides[dim] for dim in group])
            for group in groups
        ]
        known = [stride for stride in merged if stride is not None]
        return strided(source, shape, known, offset) if len(known) == len(groups) else None

    def verify(self) -> None:
        source, result = self.src.type, self.result.type
        if source.rank < result.rank:
            raise self.error(
                f"has source rank {source.rank} and result rank {result.rank}. "
                f"This is not a collapse ({source.rank} < {result.rank})."
            )
        _verify_groups(self)
        wanted = self.infer_type(source, self.reassociation)
        if wanted is None:
            raise self.error("invalid source layout map or collapsing non-contiguous dims")
        if wanted is not result:
            raise self.error(f"expected collapsed type to be '{wanted}' but found '{result}'")


def _merged_stride(sizes: Sequence[int], strides: Sequence[int]) -> int | None:
    """The stride of several dimensions seen as one; None if they are known to have gaps."""
    if not sizes:
        return None
    inner = max([dim for dim, size in enumerate(sizes) if size != 1], default=0)
    # A dynamic size may be 1, and then its stride means nothing.
    merged = expected = DYNAMIC if inner and sizes[inner] == DYNAMIC else strides[inner]
    for dim in reversed(range(len(sizes) - 1)):
        expected = times(expected, sizes[dim + 1])
        if sizes[dim] != 1 and not may_equal(expected, strides[dim]):
            return None
    return merged


def _verify_groups(op: Regrouping) -> None:
    expanded, collapsed, groups = op.expanded.shape, op.collapsed.shape, op.reassociation
    if len(groups) != len(collapsed):
        raise op.error(
            f"invalid number of reassociation groups: found {len(groups)}, "
            f"expected {len(collapsed)}"
        )
    count = 0
    for position, (group, size) in enumerate(zip(groups, collapsed)):
        for dim in group:
            if dim != count:
                raise op.error("reassociation indices must be contiguous")
            if dim >= len(expanded):
                raise op.error(f"reassociation index {dim} is out of bounds")
            count += 1
        wanted = product(expanded[dim] for dim in group)
        if (wanted == DYNAMIC) != (size == DYNAMIC):
            raise op.error(
                f"collapsed dim ({position}) must be dynamic if and only if reassociation group "
                "is dynamic"
            )
        if wanted != size:
            raise op.error(
                f"collapsed dim size ({size}) must equal reassociation group size ({wanted})"
            )
    if not collapsed and any(size != 1 for size in expanded):
        raise op.error("rank 0 memrefs can only be extended/collapsed with/from ones")
    if collapsed and count != len(expanded):
        raise op.error(
            f"expanded rank ({len(expanded)}) inconsistent with number of reassociation indices "
            f"({count})"
        )


class Reshape(ReshapeLike, ViewLike, name="memref.reshape"):
    source, shape, result = Operand(ANY_MEMREF), Operand(_SHAPE), Result(ANY_MEMREF)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        if source.element is not result.element:
            raise self.error(
                "element types of source and destination memref types should be the same"
            )
        for role, type in (("source", source), ("result", result)):
            if has_layout(type):
                raise self.error(f"{role} memref type should have identity affine map")
        if isinstance(result, MemRefType):
            self.check_rank(result)

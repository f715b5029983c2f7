"""`-expand-strided-metadata`: every view becomes arithmetic on an offset, sizes and strides."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import reduce
from math import prod
from operator import mul
from typing import Any, NamedTuple

from pyopt.dialects import memref
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.memref.layouts import STRIDED, descriptor, layout_of
from pyopt.dialects.shaped.base import has_layout, mixed_sizes
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Builder, Index, Op, Value
from pyopt.ir.affine import symbol
from pyopt.ir.types import DYNAMIC
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    Canonicalizations,
    Declined,
    Outcome,
    Pattern,
    Rewriter,
    apply_patterns,
    pattern,
)

Metadata = memref.ExtractStridedMetadata


class Descriptor(NamedTuple):
    base: Value
    offset: Index
    sizes: Sequence[Index]
    strides: Sequence[Index]


def descriptor_of(b: Builder, buffer: Value) -> Descriptor:
    """With a number for whatever the type tells."""
    base, *parts = b.insert(Metadata(buffer)).results
    offset, *rest = [part if n == DYNAMIC else n for part, n in zip(parts, descriptor(buffer.type))]
    return Descriptor(base, offset, rest[: len(rest) // 2], rest[len(rest) // 2 :])


def _product(b: Builder, factors: Sequence[Index]) -> Index:
    return composed_apply(b, reduce(mul, map(symbol, range(len(factors)))), factors)


def _subview(b: Builder, op: memref.SubView) -> Descriptor:
    whole = descriptor_of(b, op.source)
    strides = [_product(b, pair) for pair in zip(op.strides, whole.strides)]
    steps = [symbol(2 * dim + 1) * symbol(2 * dim + 2) for dim in range(len(strides))]
    terms = [term for pair in zip(op.offsets, whole.strides) for term in pair]
    offset = composed_apply(b, sum(steps, symbol(0)), [whole.offset, *terms])
    dropped = op.dropped_dims
    return Descriptor(whole.base, offset, without(op.sizes, dropped), without(strides, dropped))


def _expansion(b: Builder, op: memref.ExpandShape) -> Descriptor:
    whole, shape = descriptor_of(b, op.src), op.result.type.shape
    sizes: list[Index] = list(shape)
    strides: list[Index] = [1] * len(shape)
    for group, size, stride in zip(op.reassociation, whole.sizes, whole.strides):
        dynamic = [dim for dim in group if shape[dim] == DYNAMIC]
        if len(dynamic) > 1:
            for dim in reversed(group):
                sizes[dim] = op.output_shape[dim]
                strides[dim] = _product(b, [stride, *sizes[dim + 1 : group[-1] + 1]])
            continue
        known = prod(shape[dim] for dim in group if dim not in dynamic) or 1
        for dim in dynamic:
            sizes[dim] = composed_apply(b, symbol(0) // known, [size])
        for dim in group:
            inner = prod(shape[d] for d in group if d > dim and d not in dynamic)
            if dynamic and dim < dynamic[0]:
                strides[dim] = composed_apply(
                    b, symbol(0) * inner // known * symbol(1), [size, stride]
                )
            else:
                strides[dim] = composed_apply(b, symbol(0) * inner, [stride])
    return Descriptor(whole.base, whole.offset, sizes, strides)


def _collapse(b: Builder, op: memref.CollapseShape) -> Descriptor:
    whole, shape, type = descriptor_of(b, op.src), op.src.type.shape, op.result.type
    sizes: list[Index] = []
    strides: list[Index] = []
    for group, size, stride in zip(op.reassociation, type.shape, layout_of(type)[0]):
        sizes.append(_product(b, [whole.sizes[dim] for dim in group]) if size == DYNAMIC else size)
        # The stride of a dimension of size 1 means nothing, but must still fit the result's type.
        moving = [whole.strides[dim] for dim in group if shape[dim] != 1]
        unknown = (whole.strides[dim] for dim in group if isinstance(whole.strides[dim], Value))
        strides.append(moving[-1] if moving else next(unknown) if stride == DYNAMIC else stride)
    return Descriptor(whole.base, whole.offset, sizes, strides)


_VIEWS: dict[type[Op], Callable[[Builder, Any], Descriptor]] = {
    memref.SubView: _subview,
    memref.ExpandShape: _expansion,
    memref.CollapseShape: _collapse,
}


@pattern(*_VIEWS)
def view_as_reinterpretation(op: Op, rw: Rewriter) -> Outcome:
    """view(m) -> reinterpret_cast(base(m), offset, sizes, strides)"""
    return rw.replace(op, memref.ReinterpretCast(*_VIEWS[type(op)](rw, op), op.results[0].type))


def _replace(op: Metadata, rw: Rewriter, base: Value | None, *parts: Index) -> Outcome:
    return rw.replace(op, [base, *rw.indices(parts)])


@pattern(Metadata)
def metadata_of_view(op: Metadata, rw: Rewriter) -> Outcome:
    """metadata(view(m)) -> arithmetic on metadata(m)"""
    view = op.source.producer
    if view is None or type(view) not in _VIEWS:
        return Declined("the source is no subview, expansion or collapse")
    base, offset, sizes, strides = _VIEWS[type(view)](rw, view)
    return _replace(op, rw, base, offset, *sizes, *strides)


@pattern(Metadata)
def metadata_of_allocation(op: Metadata, rw: Rewriter) -> Outcome:
    """A new buffer or a global is its own base, and its strides follow from its sizes."""
    buffer, origin = op.source, op.source.owner
    if not isinstance(origin, memref.AllocLike | memref.GetGlobal) or has_layout(buffer.type):
        return Declined("the source is no allocation or global with the identity layout")
    sizes = mixed_sizes(buffer, origin.operands)
    outer = [_product(rw, sizes[dim:]) for dim in range(len(sizes) - 1, 0, -1)]
    strides = [*reversed(outer), 1][: len(sizes)]
    base: Value | None = buffer if op.base_buffer.is_used else None
    if base and base.type is not op.base_buffer.type:
        base = rw.value(memref.ReinterpretCast(base, 0, (), (), op.base_buffer.type))
    return _replace(op, rw, base, 0, *sizes, *strides)


@pattern(Metadata)
def metadata_of_reinterpretation(op: Metadata, rw: Rewriter) -> Outcome:
    """metadata(reinterpret_cast(m, layout)) -> base(m), layout"""
    cast = op.source.owner
    if not isinstance(cast, memref.ReinterpretCast) or not STRIDED.accepts(cast.source.type):
        return Declined("the source is no reinterpretation of a strided buffer")
    base = rw.insert(Metadata(cast.source)).base_buffer
    return _replace(op, rw, base, *cast.offsets, *cast.sizes, *cast.strides)


@pattern(Metadata)
def metadata_of_same_layout(op: Metadata, rw: Rewriter) -> Outcome:
    """metadata(m in another memory space, or known to be aligned) -> metadata(m)"""
    cast = op.source.owner
    if not isinstance(cast, memref.MemorySpaceCast | memref.AssumeAlignment):
        return Declined("the source is no memory_space_cast or assume_alignment")
    base, *parts = rw.insert(Metadata(cast.operands[0])).results
    if op.base_buffer.is_used and base.type is not op.base_buffer.type:
        base = rw.value(memref.MemorySpaceCast(base, op.base_buffer.type))
    return _replace(op, rw, base, *parts)


@pattern(Metadata)
def metadata_of_base(op: Metadata, rw: Rewriter) -> Outcome:
    """metadata(base(m)) -> base(m), 0"""
    if not isinstance(op.source.owner, Metadata):
        return Declined("the source is no base buffer")
    return _replace(op, rw, op.source, 0)


@pattern(memref.ExtractAlignedPointerAsIndex)
def pointer_of_view(op: memref.ExtractAlignedPointerAsIndex, rw: Rewriter) -> Outcome:
    """pointer(subview(m)) -> pointer(m). Other views, such as `memref.view`, may move it."""
    view = op.source.owner
    if not isinstance(view, memref.SubView | memref.ReinterpretCast):
        return Declined("the source is neither a subview nor a reinterpretation")
    return rw.update(op, source=view.source)


EXPAND_METADATA: list[Pattern | Canonicalizations] = [
    Canonicalizations([Metadata]),
    view_as_reinterpretation,
    metadata_of_view,
    metadata_of_allocation,
    metadata_of_reinterpretation,
    metadata_of_same_layout,
    metadata_of_base,
    pointer_of_view,
]


@register_pass("expand-strided-metadata", title="ExpandStridedMetadataPass")
def expand_strided_metadata(root: Op) -> bool:
    """Spell out the offset, sizes and strides of subviews, expansions and collapses.

    Each becomes a `memref.reinterpret_cast` of its base buffer, with `affine.apply` for the rest.
    """
    return apply_patterns(root, EXPAND_METADATA).changed

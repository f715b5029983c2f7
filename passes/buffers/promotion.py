"""Copying the tiles that a Linalg op works on into small, contiguous buffers."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

from pyopt.analysis.bounds import compare, nearest_upper_bound
from pyopt.dialects import arith, complex, linalg, memref
from pyopt.dialects.shaped.dims import dim_of
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Attribute, Op, Type, Value, constant_int
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.types import DYNAMIC, I8, ComplexType, FloatType, IntegerType, MemRefType, VectorType
from pyopt.rewrite import Declined, Rewriter

from .stack import bytes_in


class Promotion(NamedTuple):
    operands: Collection[int]
    full_tiles: Collection[int] = ()  # Where the op gets the whole buffer, padded with zeros.
    exact_sizes: bool = False  # Allocates what this tile needs, rather than what any tile may.
    on_stack: bool = False
    memory_space: Attribute | None = None
    alignment: int | None = None


class _Copy(NamedTuple):
    original: Value
    storage: Value
    full: Value
    part: Value  # As much of `full` as the original fills.


def promote(op: linalg.StructuredOp, rw: Rewriter, how: Promotion) -> Op | Declined:
    """op(subview) -> copy in; op(buffer); copy out"""
    views = {
        position: value.owner
        for position, value in enumerate(op.operands)
        if position in how.operands and isinstance(value.owner, memref.SubView)
    }
    if not op.has_buffer_semantics:
        return Declined("it is not on buffers")
    if not views:
        return Declined("no operand to promote is a subview")
    for position, view in views.items():
        element = view.result.type.element
        if not bytes_in(element) or (isinstance(element, VectorType) and element.is_scalable):
            return Declined("the size of an element is not known")
        if position in how.full_tiles and not _has_zero(element):
            return Declined("no constant can fill the rest of a tile")
    full = {position: view for position, view in views.items() if position in how.full_tiles}
    if not how.exact_sizes and _outgrows_others(op, full):
        return Declined("a full tile would be larger than an operand that stays partial")
    copies = {}
    for position, view in views.items():
        copy = copies[position] = _allocate(view, rw, how)
        if position in how.full_tiles:
            rw.insert(linalg.Fill(_zero(rw, view.result.type.element), copy.full))
    for position, copy in copies.items():
        if not isinstance(op, linalg.Generic) or op.reads(position):
            rw.insert(linalg.Copy(copy.original, copy.part))
    after = rw.at(after=op)
    for position, copy in copies.items():
        rw.set_operand(op, position, copy.full if position in how.full_tiles else copy.part)
        if position in op.init_positions:
            after.insert(linalg.Copy(copy.part, copy.original))
    for copy in () if how.on_stack else copies.values():
        after.insert(memref.Dealloc(copy.storage))
    return op


def _outgrows_others(op: linalg.StructuredOp, full: Mapping[int, memref.SubView]) -> bool:
    """Whether these full tiles lengthen a loop along which another operand keeps its size."""
    others = [map for position, map in enumerate(op.indexing_maps) if position not in full]
    shared = [loop for loop in range(op.num_loops) if any(map.uses_dim(loop) for map in others)]
    for position, view in full.items():
        dims = without(list(zip(view.sizes, view.source.type.shape)), view.dropped_dims)
        for (size, whole), expr in zip(dims, op.indexing_maps[position].results):
            # Only the script's author can know whether the tiles divide a dynamic size.
            if whole != DYNAMIC and any(map(expr.uses_dim, shared)):
                bound = nearest_upper_bound(size)
                if bound is not None and not compare(size, ">=", bound):
                    return True
    return False


def _allocate(view: memref.SubView, rw: Rewriter, how: Promotion) -> _Copy:
    # Only the sizes are needed, but mlir-opt's output has a constant for all three.
    given = [rw.indices(triple)[1] for triple in zip(*view.box)]
    bounds, sizes = [], []
    for dim, size in enumerate(without(given, view.dropped_dims)):
        bound = None if how.exact_sizes else nearest_upper_bound(size)
        bounds.append(size if bound is None else rw.index(bound))
        sizes.append(dim_of(rw, view.result, dim))
    element, rank = view.result.type.element, len(sizes)
    zero, count = rw.indices([0, 1])
    for size in bounds:
        count = rw.fold(arith.MulI(count, size))
    width = bytes_in(element) or 0
    if (known := constant_int(count)) is not None:
        length, lengths = known * width, []
    else:
        length, lengths = DYNAMIC, [rw.fold(arith.MulI(rw.index(width), count))]
    kind = memref.Alloca if how.on_stack else memref.Alloc
    raw = MemRefType([length], I8, None, how.memory_space)
    storage = rw.value(kind(raw, lengths, alignment=how.alignment))
    shaped = MemRefType([DYNAMIC] * rank, element, None, how.memory_space)
    full = rw.fold(memref.View(storage, zero, bounds, shaped))
    part = rw.fold(memref.SubView(full, [0] * rank, sizes, [1] * rank))
    return _Copy(view.result, storage, full, part)


def _has_zero(type: Type) -> bool:
    if isinstance(type, ComplexType):
        return isinstance(type.element, FloatType)
    return (
        not type.signedness if isinstance(type, IntegerType) else not isinstance(type, VectorType)
    )


def _zero(rw: Rewriter, type: Type) -> Value:
    if isinstance(type, ComplexType):
        part = _zero(rw, type.element)
        return rw.value(complex.Create.create([part, part], [type]))
    return rw.constant(
        FloatAttr(0.0, type) if isinstance(type, FloatType) else IntegerAttr(0, type)
    )

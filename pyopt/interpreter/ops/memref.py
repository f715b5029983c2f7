"""Buffers, and the views of them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any

import numpy as np

from ...analysis.reductions import combiner_of
from ...dialects import memref
from ...dialects.elementwise import Elementwise
from ...ir import Op, Type, Value, affine
from ...ir.affine import AffineMap
from ...ir.attributes import UNIT, StridedLayoutAttr
from ...ir.elements import storage_size
from ...ir.positions import flat_position
from ...ir.strides import strided_map
from ...ir.types import DYNAMIC, MemRefType
from ..elements import dtype_of
from ..errors import Trap, Unsupported
from ..functions import new_buffer
from ..kernels import apply_to_scalars
from ..machine import Machine, semantics
from ..values import Buffer, Scalar, Tensor, box, check_index, check_shape, packed
from .common import check_regrouping, constant_value, sized, slice_of
from .tensor import integers_in


@semantics(memref.Alloc, memref.Alloca)
def alloc(m: Machine, op: memref.Alloc | memref.Alloca) -> Buffer:
    type = op.results[0].type
    assert isinstance(type, MemRefType)
    shape = sized(m, type, op.dynamic_sizes)
    buffer = new_buffer(m, _with_symbols(type, m.integers(op.symbol_operands)), shape)
    if isinstance(op, memref.Alloca):
        m.stack.append(buffer.allocation)
    else:
        m.heap[buffer.allocation] = op
    return buffer


def _with_symbols(type: MemRefType, symbols: Sequence[int]) -> MemRefType:
    """The type with these numbers for the unknowns of its layout."""
    layout = type.layout
    if isinstance(layout, StridedLayoutAttr):
        layout = strided_map(layout.strides, layout.offset)
    if not symbols or not isinstance(layout, AffineMap):
        return type
    numbers = [affine.constant(symbol) for symbol in symbols]
    results = layout.replace(affine.dims(layout.num_dims), numbers).results
    return type.with_layout(AffineMap(layout.num_dims, 0, results))


def free(m: Machine, buffer: Buffer) -> None:
    allocation = buffer.allocation.whole
    if allocation.is_freed:
        raise Trap("frees a buffer twice")
    if m.heap.pop(allocation, None) is None:
        if allocation in m.stack:
            raise Trap("frees a buffer that is on the stack")
        if any(allocation is each.allocation for each in m.globals.values()):
            raise Trap("frees a global")
    allocation.release()


@semantics(memref.Dealloc)
def dealloc(m: Machine, op: memref.Dealloc) -> None:
    free(m, m.buffer(op.operands[0]))


@semantics(memref.Realloc)
def realloc(m: Machine, op: memref.Realloc) -> Buffer:
    old, type = m.buffer(op.operands[0]), op.results[0].type
    assert isinstance(type, MemRefType)
    new = new_buffer(m, type, sized(m, type, op.operands[1:]))
    kept = slice(min(old.shape[0], new.shape[0]))
    new.window().write(kept, old.window().rearranged(lambda array: array[kept]))
    free(m, old)
    m.heap[new.allocation] = op
    return new


@semantics(memref.AllocaScope)
def alloca_scope(m: Machine, op: memref.AllocaScope) -> list[Any]:
    with m.stack_frame():
        return m.run_region(op.regions[0])


@semantics(memref.GetGlobal)
def get_global(m: Machine, op: memref.GetGlobal) -> Buffer:
    declaration, type = m.lookup(op, op.properties["name"]), op.results[0].type
    assert declaration is not None and isinstance(type, MemRefType)
    if declaration not in m.globals:
        initial = declaration.properties.get("initial_value")
        if initial is None:
            raise Unsupported("cannot read a global that is defined elsewhere")
        buffer = m.globals[declaration] = new_buffer(m, type, type.shape)
        if initial is not UNIT:
            buffer.window().write(..., constant_value(m, initial, type))
        buffer.allocation.is_constant = "constant" in declaration.properties
    return m.globals[declaration]


@semantics(memref.Load)
def load(m: Machine, op: memref.Load) -> Scalar | Tensor:
    return m.buffer(op.memref).window().element(m.integers(op.indices))


@semantics(memref.Store)
def store(m: Machine, op: memref.Store) -> None:
    m.buffer(op.memref).window(writing=True).put(m.integers(op.indices), m[op.operands[0]])


def copy_into(m: Machine, source: Tensor, target: Buffer) -> None:
    check_shape(source.shape, target.window(writing=True).shape, "the source")
    m.spend(source.data.size)
    target.window().write(..., source)


@semantics(memref.Copy)
def copy(m: Machine, op: memref.Copy) -> None:
    copy_into(m, m.buffer(op.operands[0]).snapshot(), m.buffer(op.operands[1]))


def transfer(
    m: Machine, ends: Sequence[tuple[Value, Sequence[int]]], counts: Sequence[Value]
) -> None:
    """A DMA, done at once: a run of elements in row-major order, from one place to another."""
    if len(counts) > 1:
        raise Unsupported("cannot run a strided DMA")
    count, runs = m.integer(counts[0]), []
    for value, index in ends:
        shape = m.shape(value)
        check_index(index, shape)
        start = flat_position(shape, index)
        assert start is not None
        run, _ = box([prod(shape)], [start], [count], [1])
        runs.append(np.unravel_index(np.arange(run.start, run.stop), shape or (1,))[: len(shape)])
    (source, _), (target, _) = ends
    moved = m.buffer(source).window().rearranged(lambda array: array[runs[0]])
    m.buffer(target).window(writing=True).write(runs[1], moved)


@semantics(memref.DmaStart)
def dma_start(m: Machine, op: memref.DmaStart) -> None:
    places, count, striding = op.places()
    transfer(m, [(place[0], m.integers(place[1:])) for place in places[:2]], [count, *striding])


@cache
def _combiner(kind: str, type: Type) -> Elementwise:
    op = combiner_of(kind, type)
    assert isinstance(op, Elementwise)
    return op


def combine(m: Machine, kind: str, type: Type, old: Scalar, term: Scalar) -> Scalar:
    """One step of an atomic update or of a reduction of that kind."""
    return term if kind == "assign" else apply_to_scalars(m, _combiner(kind, type), [old, term])[0]


@semantics(memref.AtomicRMW)
def atomic_rmw(m: Machine, op: memref.AtomicRMW) -> Scalar:
    window, index = m.buffer(op.memref).window(writing=True), m.integers(op.indices)
    old, term = window.at(index), op.operands[0]
    window.put(index, combine(m, op.kind, term.type, old, m[term]))
    return old


@semantics(memref.GenericAtomicRMW)
def generic_atomic_rmw(m: Machine, op: memref.GenericAtomicRMW) -> Scalar:
    window, index = m.buffer(op.memref).window(writing=True), m.integers(op.indices)
    old = window.at(index)
    window.put(index, m.run_region(op.regions[0], [old])[0])
    return old


@semantics(memref.Cast, memref.MemorySpaceCast, memref.AssumeAlignment)
def cast(m: Machine, op: Op) -> Buffer:
    buffer, type = m.buffer(op.operands[0]), op.results[0].type
    if isinstance(type, MemRefType) and (layout := type.strides_and_offset()):
        check_shape(buffer.shape, type.shape, "the source")
        found, wanted = [buffer.offset, *buffer.strides], [layout[1], *layout[0]]
        for actual, claimed, size in zip(found, wanted, [2, *buffer.shape]):
            if claimed not in (actual, DYNAMIC) and size > 1 and 0 not in buffer.shape:
                raise Trap(
                    f"casts offset {buffer.offset} and strides {list(buffer.strides)} to '{type}'"
                )
    return buffer


@semantics(memref.DistinctObjects)
def distinct_objects(m: Machine, op: Op) -> list[Any]:
    return m.all(op.operands)


@semantics(memref.Prefetch, memref.DmaWait)
def wait(m: Machine, op: Op) -> None:
    """Timing has no effect on results."""


@semantics(memref.SubView)
def subview(m: Machine, op: memref.SubView) -> Buffer:
    source, (offsets, sizes, steps) = m.buffer(op.source), slice_of(m, op)
    box(source.shape, offsets, sizes, steps)
    start = source.offset + sum(offset * s for offset, s in zip(offsets, source.strides))
    kept = [dim for dim in range(len(sizes)) if dim not in op.dropped_dims]
    strides = [source.strides[dim] * steps[dim] for dim in kept]
    return Buffer(source.allocation, start, [sizes[dim] for dim in kept], strides)


@semantics(memref.ReinterpretCast)
def reinterpret_cast(m: Machine, op: memref.ReinterpretCast) -> Buffer:
    (offset,), sizes, strides = slice_of(m, op)
    return Buffer(m.buffer(op.operands[0]).allocation, offset, m.allocate(sizes), strides)


@semantics(memref.ExtractStridedMetadata)
def extract_strided_metadata(m: Machine, op: Op) -> list[Any]:
    buffer = m.buffer(op.operands[0])
    return [Buffer(buffer.allocation, 0, (), ()), buffer.offset, *buffer.shape, *buffer.strides]


@semantics(memref.ExtractAlignedPointerAsIndex)
def extract_aligned_pointer(m: Machine, op: Op) -> int:
    return m.address_of(m.buffer(op.operands[0]).allocation)


@semantics(memref.Transpose)
def transpose(m: Machine, op: memref.Transpose) -> Buffer:
    source, order = m.buffer(op.operands[0]), op.permutation
    shape, strides = order.select(source.shape), order.select(source.strides)
    return Buffer(source.allocation, source.offset, shape, strides)


def _run_stride(shape: Sequence[int], strides: Sequence[int]) -> int:
    """The stride of the one dimension that these, which must be contiguous, amount to."""
    moving = [(size, stride) for size, stride in zip(shape, strides) if size != 1]
    if not moving:
        return strides[-1] if strides else 1
    unit = moving[-1][1]
    wanted = [unit * stride for stride in packed([size for size, _ in moving])]
    if prod(shape) and wanted != [stride for _, stride in moving]:
        raise Trap("joins dimensions that are not contiguous")
    return unit


@semantics(memref.CollapseShape)
def collapse_shape(m: Machine, op: memref.CollapseShape) -> Buffer:
    source = m.buffer(op.src)
    spans = [slice(group[0], group[-1] + 1) for group in op.reassociation]
    strides = [_run_stride(source.shape[span], source.strides[span]) for span in spans]
    shape = [prod(source.shape[span]) for span in spans]
    return Buffer(source.allocation, source.offset, shape, strides)


@semantics(memref.ExpandShape)
def expand_shape(m: Machine, op: memref.ExpandShape) -> Buffer:
    source, shape = m.buffer(op.src), m.integers(op.output_shape)
    check_regrouping(source.shape, shape, op.reassociation)
    strides = [
        unit * stride
        for unit, group in zip(source.strides, op.reassociation)
        for stride in packed([shape[dim] for dim in group])
    ]
    return Buffer(source.allocation, source.offset, shape, strides or [1] * len(shape))


@semantics(memref.Reshape)
def reshape(m: Machine, op: Op) -> Buffer:
    source, shape = m.buffer(op.operands[0]), integers_in(m.tensor(op.operands[1]))
    check_regrouping([prod(source.shape)], [1, *shape], [range(len(shape) + 1)])
    unit = _run_stride(source.shape, source.strides)
    return Buffer(source.allocation, source.offset, shape, [unit * s for s in packed(shape)])


@semantics(memref.View)
def view(m: Machine, op: Op) -> Buffer:
    """Views of one type share their elements; bytes are never read as another type."""
    source, type = m.buffer(op.operands[0]), op.results[0].type
    assert isinstance(type, MemRefType)
    shape, shift = sized(m, type, op.operands[2:]), m.integer(op.operands[1])
    dtype_of(type.element)  # Raises unless it is a number.
    size = 1 << (storage_size(type.element) - 1).bit_length()  # An i24 takes four bytes.
    box(source.shape, [shift], [prod(shape) * size], [1])
    start, misalignment = divmod(source.offset + shift, size)
    typed = source.allocation.seen_as(type.element, size)
    if typed is None or misalignment:
        raise Unsupported("cannot read the same bytes as two types")
    return Buffer(typed, start, shape, packed(shape))

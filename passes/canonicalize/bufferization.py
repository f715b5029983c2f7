"""Canonicalization patterns of the bufferization dialect."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.analysis.aliases import storage_of
from pyopt.dialects import arith, bufferization, memref, tensor
from pyopt.dialects.memref.allocation import symbol_count
from pyopt.dialects.memref.casts import always_casts
from pyopt.dialects.shaped.base import dynamic_only, mixed_sizes
from pyopt.dialects.shaped.casts import cast_to
from pyopt.ir import Op, Value, constant_int
from pyopt.ir.attributes import FALSE
from pyopt.ir.folding import static_shape
from pyopt.ir.traits import UNREGISTERED
from pyopt.ir.types import MemRefType, TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


def _has_effect(op: Op, kind: str, buffer: Value | None = None) -> bool:
    """Whether the op is known to do that: to this buffer, if one is given."""
    return any(e.kind == kind and buffer in (None, e.value) for e in op.effects() or ())


@canonicalization(tensor.Dim, name="FoldDimOfAllocTensorOp")
def dim_of_alloc_tensor(op: tensor.Dim, rw: Rewriter) -> Outcome:
    """A dynamic size of a new tensor is the one that it was made with."""
    alloc, dim = op.source.owner, op.dimension
    if not isinstance(alloc, bufferization.AllocTensor) or dim is None:
        return Declined("it is not a known dimension of an alloc_tensor")
    if alloc.copy:
        return rw.replace(op, tensor.Dim(alloc.copy, rw.index(dim)))
    return rw.replace(op, rw.index(mixed_sizes(alloc.result, alloc.dynamic_sizes)[dim]))


@canonicalization(bufferization.AllocTensor, name="ReplaceStaticShapeDims")
def make_allocated_sizes_static(op: bufferization.AllocTensor, rw: Rewriter) -> Outcome:
    """alloc_tensor(%c4) : tensor<?xf32> -> cast(alloc_tensor() : tensor<4xf32>)"""
    type = op.result.type
    known: dict[Value, int] = {
        v: n for v in op.dynamic_sizes if (n := constant_int(v)) is not None and n >= 0
    }
    if not known or not isinstance(type, TensorType):
        return Declined("no size is a valid constant")
    mixed = mixed_sizes(op.result, op.dynamic_sizes)
    sizes = [size if isinstance(size, int) else known.get(size, size) for size in mixed]
    static = bufferization.AllocTensor(type.with_shape(static_shape(sizes)), dynamic_only(sizes))
    return rw.replace(op, tensor.Cast(rw.value(static), type))


@canonicalization(tensor.Dim, name="DimOfToTensorFolder")
def dim_of_to_tensor(op: tensor.Dim, rw: Rewriter) -> Outcome:
    """tensor.dim(to_tensor(m)) -> memref.dim(m)"""
    source = op.source.owner
    if not isinstance(source, bufferization.ToTensor):
        return Declined("the source is not a to_tensor")
    return rw.replace(op, memref.Dim(source.buffer, op.index))


@canonicalization(memref.Dim, name="DimOfCastOp")
def dim_of_to_buffer(op: memref.Dim, rw: Rewriter) -> Outcome:
    """memref.dim(to_buffer(t)) -> tensor.dim(t)"""
    source = op.source.owner
    if not isinstance(source, bufferization.ToBuffer):
        return Declined("the source is not a to_buffer")
    return rw.replace(op, tensor.Dim(source.tensor, op.index))


def _is_written(buffer: Value) -> bool:
    """Whether a known op may write to the buffer, or to a view of it."""
    return any(
        _is_written(user.results[0])
        if isinstance(user, memref.ViewLike)
        else _has_effect(user, "write", buffer)
        or (user.effects() is None and not user.traits & UNREGISTERED)
        for user in buffer.users
    )


@canonicalization(memref.Load, name="LoadOfToBuffer")
def load_of_to_buffer(op: memref.Load, rw: Rewriter) -> Outcome:
    """load(to_buffer(t)) -> extract(t)"""
    source = op.memref.owner
    if not isinstance(source, bufferization.ToBuffer):
        return Declined("the buffer is not a to_buffer")
    if not source.read_only and _is_written(op.memref):
        return Declined("the buffer may no longer hold the tensor's elements")
    return rw.replace(op, tensor.Extract(source.tensor, op.indices))


@canonicalization(bufferization.ToBuffer, name="ToBufferOfCast")
def to_buffer_of_cast(op: bufferization.ToBuffer, rw: Rewriter) -> Outcome:
    """to_buffer(tensor.cast(t)) -> memref.cast(to_buffer(t))"""
    cast, type = op.tensor.owner, op.buffer.type
    if not isinstance(cast, tensor.Cast) or not isinstance(cast.source.type, TensorType):
        return Declined("the tensor is not a cast of a ranked one")
    layout = type.layout if isinstance(type, MemRefType) else None
    uncast = MemRefType(cast.source.type.shape, type.element, layout, type.memory_space)
    if not memref.Cast.converts(uncast, type):
        return Declined("the buffers' layouts are incompatible")
    buffer = rw.value(bufferization.ToBuffer(cast.source, uncast, read_only=op.read_only))
    return rw.replace(op, memref.Cast(buffer, type))


@canonicalization(bufferization.ToBuffer, name="ToBufferToTensorFolding")
def to_buffer_of_to_tensor(op: bufferization.ToBuffer, rw: Rewriter) -> Outcome:
    """to_buffer(to_tensor(m)) is a cast of m or, where no cast will do, a copy."""
    inner, type = op.tensor.owner, op.buffer.type
    if not isinstance(inner, bufferization.ToTensor):
        return Declined("the tensor is not a to_tensor")
    source = inner.buffer
    if not isinstance(source.type, MemRefType) or not isinstance(type, MemRefType):
        return Declined("the buffers are unranked")
    if always_casts(source.type, type):
        return rw.replace(op, cast_to(rw, source, type))
    if symbol_count(type):
        return Declined("a buffer with that layout cannot be allocated")
    sizes = [rw.value(memref.Dim(source, rw.index(dim))) for dim in type.dynamic_dims]
    copy = rw.value(memref.Alloc(type, sizes))
    rw.insert(memref.Copy(source, copy))
    return rw.replace(op, copy)


def _freeing_users(buffer: Value) -> list[Op]:
    return [user for user in buffer.users if _has_effect(user, "free", buffer)]


@canonicalization(bufferization.Clone, name="SimplifyClones")
def drop_clone_with_dealloc(op: bufferization.Clone, rw: Rewriter) -> Outcome:
    """If a clone or its source is freed in the clone's block, one buffer can serve as both."""
    if (
        not memref.Cast.converts(op.input.type, op.output.type)
        and op.input.type is not op.output.type
    ):
        return Declined("the types are incompatible")
    of_clone, of_source = _freeing_users(op.output), _freeing_users(storage_of(op.input))
    if len(of_clone) > 1 or len(of_source) > 1:
        return Declined("a buffer is freed in several places")
    local = [free for free in of_clone + of_source if free.parent is op.parent]
    if len(local) != 1:
        return Declined("not exactly one of the buffers is freed in this block")
    following = op.next
    while following is not local[0]:
        if following is None or _has_effect(following, "free"):
            return Declined("another buffer, which may be an alias, is freed first")
        following = following.next
    rw.replace(op, cast_to(rw, op.input, op.output.type))
    return rw.erase(local[0])


def _release(
    op: bufferization.Dealloc, rw: Rewriter, pairs: Iterable[tuple[Value, Value]]
) -> Outcome:
    """Has the op free these buffers, under these conditions."""
    pairs = list(pairs)
    if pairs == list(zip(op.memrefs, op.conditions)):
        return Declined("the buffers to free stay as they are")
    return rw.update(op, memrefs=[m for m, _ in pairs], conditions=[c for _, c in pairs])


@canonicalization(bufferization.Dealloc, name="DeallocRemoveDuplicateDeallocMemrefs")
def free_each_buffer_once(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    """dealloc (m, m) if (a, b) -> dealloc (m) if (a | b)"""
    conditions: dict[Value, Value] = {}
    for buffer, condition in zip(op.memrefs, op.conditions):
        if (earlier := conditions.setdefault(buffer, condition)) is not condition:
            conditions[buffer] = rw.value(arith.OrI(earlier, condition))
    return _release(op, rw, conditions.items())


@canonicalization(bufferization.Dealloc, name="DeallocRemoveDuplicateRetainedMemrefs")
def retain_each_buffer_once(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    """dealloc retain (m, m) -> dealloc retain (m)"""
    retained = list(dict.fromkeys(op.retained))
    if len(retained) == len(op.retained):
        return Declined("no buffer is retained twice")
    shorter = rw.insert(bufferization.Dealloc(op.memrefs, op.conditions, retained))
    results = dict(zip(retained, shorter.results))
    return rw.replace(op, [results[buffer] for buffer in op.retained])


@canonicalization(bufferization.Dealloc, name="EraseEmptyDealloc")
def erase_empty_dealloc(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    """With nothing to free, no retained buffer gains an owner."""
    if op.memrefs:
        return Declined("there are buffers to free")
    return rw.replace(op, [rw.constant(FALSE)] * len(op.results))


@canonicalization(bufferization.Dealloc, name="EraseAlwaysFalseDealloc")
def drop_never_freed(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    """dealloc (m) if (false) does nothing to m."""
    pairs = zip(op.memrefs, op.conditions)
    return _release(op, rw, [pair for pair in pairs if constant_int(pair[1]) != 0])


def _allocation_of(buffer: Value) -> Value:
    """The allocation whose base buffer this is; any other buffer is itself."""
    if isinstance(buffer.owner, memref.ExtractStridedMetadata):
        source = buffer.owner.source
        if source.producer and _has_effect(source.producer, "allocate", source):
            return source
    return buffer


@canonicalization(bufferization.Dealloc, name="SkipExtractMetadataOfAlloc")
def free_allocation_itself(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    """dealloc (base buffer of alloc) -> dealloc (alloc)"""
    return _release(op, rw, zip(map(_allocation_of, op.memrefs), op.conditions))


@canonicalization(bufferization.Dealloc, name="RemoveAllocDeallocPairWhenNoOtherUsers")
def drop_unused_allocations(op: bufferization.Dealloc, rw: Rewriter) -> Outcome:
    """A buffer that is only allocated and freed is not needed."""
    unused = {
        buffer: alloc
        for buffer in op.memrefs
        if buffer.has_one_use
        and (alloc := buffer.producer)
        and alloc.effects() == [("allocate", buffer)]
    }
    outcome = _release(op, rw, [p for p in zip(op.memrefs, op.conditions) if p[0] not in unused])
    for alloc in unused.values():
        rw.erase(alloc)
    return outcome

"""Giving ops an explicit destination: a `tensor.empty`, a slice, or a new buffer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import bufferization, linalg, memref, tensor
from pyopt.dialects.shaped.base import is_tensor, ranked_type
from pyopt.dialects.shaped.dims import sizes_of
from pyopt.dialects.tensor.slices import Insertion, place_for_operands
from pyopt.ir import Attribute, Index, Op, Region, Value, constant_of
from pyopt.ir.affine import AffineMap
from pyopt.ir.folding import as_index
from pyopt.ir.types import TensorType
from pyopt.rewrite import Declined, Rewriter

from .models.tensor import indexed_elements, starts_beyond
from .one_shot.buffers import Buffers
from .one_shot.copies import sizes_like
from .one_shot.flow import Flow
from .one_shot.options import Options
from .one_shot.types import any_layout, contiguous

# In destination-passing style.


def _generated(rw: Rewriter, element: Region, init: Value) -> Op:
    """Fills `init` with what a region makes of each element's indices."""
    rank, end = ranked_type(init).rank, element.entry.terminator
    generic = rw.insert(linalg.Generic([], [init], [AffineMap.identity(rank)], ["parallel"] * rank))
    inside = rw.at(end=generic.body.entry)
    inside.inline_block(element.entry, [inside.value(linalg.Index(dim)) for dim in range(rank)])
    inside.at(before=end).replace(end, linalg.Yield(end.operands))
    return generic


def _border(rw: Rewriter, op: tensor.Pad, init: Value) -> Op:
    value = op.padding_value
    if value is None:
        return _generated(rw, op.region, init)
    constant = constant_of(value)
    return rw.insert(linalg.Fill(rw.constant(constant, value.type) if constant else value, init))


def _has_border(op: tensor.Pad) -> bool:
    return any(as_index(side) != 0 for side in (*op.low, *op.high))


def _interior(rw: Rewriter, op: tensor.Pad) -> tuple[list[Index], list[Index], list[Index]]:
    return list(map(as_index, op.low)), sizes_of(rw, op.source), [1] * len(op.low)


def _empty(rw: Rewriter, type: TensorType, sizes: Sequence[Value]) -> Value:
    return rw.value(tensor.Empty.create(sizes, [type]))


def in_destination_style(op: Op, rw: Rewriter) -> Op | Declined:
    """from_elements, generate or pad -> writes into a `tensor.empty`"""
    if isinstance(op, tensor.FromElements):
        made = _empty(rw, op.result.type, ())
        for element, indices in indexed_elements(rw, op):
            made = rw.value(tensor.Insert(element, made, indices))
    elif isinstance(op, tensor.Generate):
        made = _generated(rw, op.body, _empty(rw, op.result.type, op.dynamic_sizes)).results[0]
    elif isinstance(op, tensor.Pad):
        type, sizes = op.result.type, sizes_like(rw, op.result)
        if op.nofold and not _has_border(op):
            new = rw.value(bufferization.AllocTensor(type, sizes))
            made = rw.value(linalg.Copy(op.source, new))
        else:
            made = _border(rw, op, _empty(rw, type, sizes)).results[0]
            if not starts_beyond(op.low, type):
                made = rw.value(tensor.InsertSlice(op.source, made, *_interior(rw, op)))
    else:
        return Declined("it is no tensor.from_elements, tensor.generate or tensor.pad")
    rw.replace(op, made)
    assert made.producer is not None
    return made.producer


def insertion_as_copy(op: Insertion, rw: Rewriter) -> Op:
    """x into t[box] -> copy(x, t[box]) into t[box]"""
    if isinstance(op.source.owner, linalg.Copy):
        return op.source.owner
    b = rw.at(before=place_for_operands(op))
    part = b.value(tensor.ExtractSlice(op.dest, *op.box, op.source.type))
    copy = b.insert(linalg.Copy(op.source, part))
    rw.replace(op, type(op)(copy.results[0], op.dest, *op.box))
    return copy


# In a buffer of its own.


class Allocator(NamedTuple):
    """How to make a buffer for one tensor, and to fill it."""

    memory_space: Attribute | None = None
    on_stack: bool = False
    frees: bool = False
    copy_op: str = bufferization.MaterializeInDestination.name

    def allocate(self, rw: Rewriter, like: Value) -> Value:
        type = contiguous(like.type, self.memory_space)
        sizes = [] if ranked_type(like).is_static else sizes_like(rw, like)
        buffer = rw.value((memref.Alloca if self.on_stack else memref.Alloc)(type, sizes))
        if self.frees and not self.on_stack:
            end = rw.block.last if rw.block.has_terminator else None
            rw.at(before=end, end=rw.block).insert(memref.Dealloc(buffer))
        return buffer

    def copy(self, rw: Rewriter, source: Value, buffer: Value) -> None:
        if self.copy_op == bufferization.MaterializeInDestination.name:
            rw.insert(bufferization.MaterializeInDestination(source, buffer))
            return
        read = bufferization.ToBuffer(source, any_layout(source.type, None), read_only=True)
        kind = memref.Copy if self.copy_op == memref.Copy.name else linalg.Copy
        rw.insert(kind(rw.value(read), buffer))


def _sole_tensor(buffer: Value, like: Value) -> bufferization.ToTensor:
    return bufferization.ToTensor(buffer, like.type, restrict=True, writable=True)


def bufferize_to_allocation(
    op: Op, rw: Rewriter, allocator: Allocator, destination_only: bool = False
) -> Value | Declined:
    """Has the op compute its result in a new buffer, which is returned."""
    if isinstance(op, tensor.Pad):
        buffer = allocator.allocate(rw, op.result)
        if _has_border(op):
            _border(rw, op, buffer)
        if not starts_beyond(op.low, op.result.type):
            allocator.copy(rw, op.source, rw.value(memref.SubView(buffer, *_interior(rw, op))))
    elif isinstance(op, bufferization.AllocTensor):
        buffer = allocator.allocate(rw, op.result)
        if op.copy:
            allocator.copy(rw, op.copy, buffer)
    else:
        return _move_destination(op, rw, allocator, destination_only)
    rw.replace(op, _sole_tensor(buffer, op.result))
    return buffer


def _move_destination(
    op: Op, rw: Rewriter, allocator: Allocator, destination_only: bool
) -> Value | Declined:
    flow = Flow(Options())
    inner = flow.model(op).delegate
    results = list(filter(is_tensor, inner.results))
    uses = list(dict.fromkeys(source.use for result in results for source in flow.sources(result)))
    if len(uses) != 1 or not all(isinstance(result.type, TensorType) for result in results):
        return Declined("it does not have exactly one ranked destination")
    if not destination_only and any(flow.model(each).has_tensors() for each in inner.walk()[1:]):
        return Declined("ops inside it are on tensors too")
    user, position = uses[0]
    if user is not inner:
        return Declined("its destination is inside it")
    old = user.operands[position]
    buffer = allocator.allocate(rw, old)
    if flow.definitions(old):
        allocator.copy(rw, old, buffer)
    view = (
        _sole_tensor(buffer, old) if destination_only else bufferization.ToTensor(buffer, old.type)
    )
    rw.set_operand(user, position, rw.value(view))
    if destination_only:
        return buffer
    readers = [use for result in op.results for use in result.use_set if is_tensor(result)]
    buffers = Buffers(flow, rw.listener)
    for each in dict.fromkeys([inner, op]):
        flow.model(each).bufferize(Rewriter(before=each, listener=buffers), buffers)
    for reader, position in readers:
        if isinstance(made := reader.operands[position].owner, bufferization.ToTensor):
            rw.update(made, restrict=True, writable=True)
    return buffer

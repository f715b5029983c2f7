"""Conversions between tensors and buffers, each of which copies."""

from __future__ import annotations

from typing import Any

from ...dialects import bufferization
from ...ir import Op
from ...ir.types import ShapedType, TensorType
from ..functions import new_buffer
from ..machine import Machine, semantics
from ..values import UNDEFINED, Buffer, Draft, Tensor, check_shape
from .common import sized
from .memref import copy_into, free


@semantics(bufferization.AllocTensor)
def alloc_tensor(m: Machine, op: bufferization.AllocTensor) -> Tensor:
    if op.copy is not None:
        return m.tensor(op.copy)
    type = op.result.type
    assert isinstance(type, TensorType)
    return Tensor.full(sized(m, type, op.dynamic_sizes), UNDEFINED, type.element)


@semantics(bufferization.DeallocTensor)
def dealloc_tensor(m: Machine, op: Op) -> None:
    """A tensor is a value, which has no storage to free."""


@semantics(bufferization.MaterializeInDestination)
def materialize_in_destination(m: Machine, op: bufferization.MaterializeInDestination) -> Any:
    source = m.tensor(op.source)
    if op.result is None:
        return copy_into(m, source, m.buffer(op.dest))
    check_shape(source.shape, m.shape(op.dest), "the source")
    return source


@semantics(bufferization.ToTensor)
def to_tensor(m: Machine, op: bufferization.ToTensor) -> Tensor:
    return Draft.copying(m.tensor(op.buffer)).finished()


@semantics(bufferization.ToBuffer, bufferization.Clone)
def to_buffer(m: Machine, op: Op) -> Buffer:
    source, type = m.tensor(op.operands[0]), op.results[0].type
    assert isinstance(type, ShapedType)
    buffer = new_buffer(m, type, source.shape)
    copy_into(m, source, buffer)
    if isinstance(op, bufferization.Clone):
        m.heap[buffer.allocation] = op
    return buffer


@semantics(bufferization.Dealloc)
def dealloc(m: Machine, op: bufferization.Dealloc) -> list[int]:
    buffers = zip(map(m.buffer, op.memrefs), m.integers(op.conditions))
    owned = {buffer.allocation.whole: buffer for buffer, is_owned in buffers if is_owned}
    retained = [m.buffer(value).allocation.whole for value in op.retained]
    for allocation, buffer in owned.items():
        if allocation not in retained:
            free(m, buffer)
    return [int(allocation in owned) for allocation in retained]

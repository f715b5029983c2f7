"""The `vp` intrinsics, which work on the lanes that are in a mask and before a length."""

from __future__ import annotations

from typing import Any

from ....dialects import llvm
from ....ir import Op
from ....ir.registry import OPS
from ....ir.types import element_type
from ...errors import Trap
from ...machine import Machine, semantics
from ...values import UNDEFINED
from .computing import STANDARD, intrinsics, run_as
from .memory import memory_of
from .representation import lane_count, vector_of
from .vectors import lanes_of, lanes_on, reduced

_STANDARD = {
    predicated: name
    for kind, name in STANDARD.items()
    if name != "math.trunc"  # `vp.trunc` narrows integers.
    and (predicated := OPS.get(f"llvm.intr.vp.{kind.name.rpartition('.')[2]}"))
}


def _active(m: Machine, op: Any) -> list[int]:
    length = m.integer(op.length)
    if not 0 <= length <= lane_count(op.mask.type):
        raise Trap(f"has the length {length}, for {lane_count(op.mask.type)} lanes")
    return lanes_on(m, op.mask, length)


def _only(lanes: dict[int, Any], op: Op) -> Any:
    """The result, whose other lanes are poison."""
    type = op.results[0].type
    return vector_of([lanes.get(lane, UNDEFINED) for lane in range(lane_count(type))], type)


@semantics(*_STANDARD)
def elementwise(m: Machine, op: Op) -> Any:
    vectors, name = op.operands[:-2], _STANDARD[type(op)]
    types = [element_type(value.type) for value in (*vectors, *op.results)]
    rows = list(zip(*[lanes_of(m, vector) for vector in vectors]))
    return _only({n: run_as(m, op, name, list(rows[n]), types) for n in _active(m, op)}, op)


@intrinsics(*[name for name in llvm.INTRINSICS if name.startswith("vp.reduce.")])
def reduction(m: Machine, op: Any) -> Any:
    lanes = lanes_of(m, op.vector)
    return reduced(m, op, [m[op.start], *[lanes[lane] for lane in _active(m, op)]])


@intrinsics("vp.select", "vp.merge")
def choice(m: Machine, op: Any) -> Any:
    """Beyond the length, a merge takes from `b`."""
    chosen, others = lanes_of(m, op.a), lanes_of(m, op.b)
    defined = others if op.name.endswith("merge") else others[: m.integer(op.length)]
    return _only(dict(enumerate(defined)) | {lane: chosen[lane] for lane in _active(m, op)}, op)


def _addresses(m: Machine, op: Any, size: int) -> list[tuple[int, int]]:
    stride = m.integer(op.stride) if "strided" in op.name else size
    return [(lane, m.integer(op.address) + lane * stride) for lane in _active(m, op)]


@intrinsics("vp.load", "experimental.vp.strided.load")
def load(m: Machine, op: Op) -> Any:
    element = element_type(op.results[0].type)
    places = _addresses(m, op, llvm.size_in_bytes(element))
    return _only({lane: memory_of(m).read(address, element) for lane, address in places}, op)


@intrinsics("vp.store", "experimental.vp.strided.store")
def store(m: Machine, op: Any) -> None:
    lanes, element = lanes_of(m, op.value), element_type(op.value.type)
    for lane, address in _addresses(m, op, llvm.size_in_bytes(element)):
        memory_of(m).write(address, lanes[lane], element)

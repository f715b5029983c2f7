"""Vectors, a lane at a time."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from itertools import count, product
from typing import Any

from ....dialects import arith, llvm
from ....dialects.elementwise import as_unsigned, integer_type
from ....ir import Op, Type, Value
from ....ir.types import FloatType, element_type
from ...errors import Trap, UndefinedUse
from ...lanes import VSCALE
from ...machine import Machine, semantics
from ...values import UNDEFINED
from .computing import intrinsics, run_as
from .memory import memory_of
from .representation import from_bits, lane_count, vector_of

_COMBINERS = {word: name for name, word in llvm.REDUCTIONS.items()}


def lanes_of(m: Machine, vector: Value) -> list[Any]:
    return m.tensor(vector).scalars()


def lanes_on(m: Machine, mask: Value, length: int | None = None) -> list[int]:
    flags = lanes_of(m, mask)[:length]
    if UNDEFINED in flags:
        raise UndefinedUse
    return [lane for lane, is_on in enumerate(flags) if is_on]


@semantics(llvm.ExtractElement)
def extract_element(m: Machine, op: llvm.ExtractElement) -> Any:
    lanes, position = lanes_of(m, op.vector), m[op.position]
    return lanes[position] if position in range(len(lanes)) else UNDEFINED


@semantics(llvm.InsertElement)
def insert_element(m: Machine, op: llvm.InsertElement) -> Any:
    lanes, position = lanes_of(m, op.vector), m[op.position]
    if position not in range(len(lanes)):
        return vector_of([UNDEFINED] * len(lanes), op.result.type)
    lanes[position] = m[op.value]
    return vector_of(lanes, op.result.type)


@semantics(llvm.ShuffleVector)
def shuffle(m: Machine, op: llvm.ShuffleVector) -> Any:
    lanes = dict(enumerate(lanes_of(m, op.v1) + lanes_of(m, op.v2)))
    picked = [lanes.get(position, UNDEFINED) for position in op.mask]
    return vector_of(picked * _scale(op.result), op.result.type)


def _scale(vector: Value[Any]) -> int:
    return VSCALE.get() if vector.type.is_scalable else 1


@intrinsics("vscale")
def vscale(m: Machine, op: Op) -> Any:
    return from_bits(VSCALE.get(), 0, op.results[0].type)


def _run_within(lanes: list[Any], part: Value, position: int) -> slice:
    start, count = position * _scale(part), lane_count(part.type)
    if not 0 <= start <= len(lanes) - count:
        raise Trap(f"reaches {count} lanes at {start} in a vector of {len(lanes)}")
    return slice(start, start + count)


@intrinsics("vector.extract")
def extract_run(m: Machine, op: Any) -> Any:
    lanes = lanes_of(m, op.source)
    return vector_of(lanes[_run_within(lanes, op.result, op.pos)], op.result.type)


@intrinsics("vector.insert")
def insert_run(m: Machine, op: Any) -> Any:
    lanes = lanes_of(m, op.dest)
    lanes[_run_within(lanes, op.source, op.pos)] = lanes_of(m, op.source)
    return vector_of(lanes, op.result.type)


@intrinsics("vector.interleave2")
def interleave(m: Machine, op: Any) -> Any:
    pairs = zip(lanes_of(m, op.a), lanes_of(m, op.b))
    return vector_of([lane for pair in pairs for lane in pair], op.result.type)


@intrinsics("vector.deinterleave2")
def deinterleave(m: Machine, op: Any) -> Any:
    return tuple([vector_of(lanes_of(m, op.vector)[n::2], op.vector.type) for n in (0, 1)])


@intrinsics("matrix.transpose")
def transpose_matrix(m: Machine, op: Any) -> Any:
    lanes = lanes_of(m, op.matrix)
    return vector_of([x for row in range(op.rows) for x in lanes[row :: op.rows]], op.result.type)


def _matrix_addresses(m: Machine, op: Any, element: Type) -> list[int]:
    start, stride, size = m.integer(op.address), m.integer(op.stride), llvm.size_in_bytes(element)
    places = product(range(op.columns), range(op.rows))
    return [start + (column * stride + row) * size for column, row in places]


@intrinsics("matrix.column.major.load")
def load_matrix(m: Machine, op: Any) -> Any:
    element = op.result.type.element
    lanes = [memory_of(m).read(address, element) for address in _matrix_addresses(m, op, element)]
    return vector_of(lanes, op.result.type)


@intrinsics("matrix.column.major.store")
def store_matrix(m: Machine, op: Any) -> None:
    element = op.matrix.type.element
    for address, lane in zip(_matrix_addresses(m, op, element), lanes_of(m, op.matrix)):
        memory_of(m).write(address, lane, element)


@intrinsics("get.active.lane.mask")
def active_lanes(m: Machine, op: Any) -> Any:
    base, end = [as_unsigned(m.integer(each), integer_type(each).width) for each in op.operands]
    flags = [int(base + lane < end) for lane in range(lane_count(op.result.type))]
    return vector_of(flags, op.result.type)


@intrinsics("stepvector")
def step(m: Machine, op: Op) -> Any:
    type = op.results[0].type
    return vector_of([from_bits(n, 0, element_type(type)) for n in range(lane_count(type))], type)


@intrinsics(*[f"vector.reduce.{name}" for name in _COMBINERS])
def reduction(m: Machine, op: Op) -> Any:
    *start, vector = op.operands
    return reduced(m, op, m.all(start) + lanes_of(m, vector))


def reduced(m: Machine, op: Op, terms: list[Any]) -> Any:
    """Combines the terms in order, as the last word of the op's name says."""
    name, type = _COMBINERS[op.name.rpartition(".")[2]], op.results[0].type
    # As for `vector.reduction`, breaking a fast-math promise does not make the result undefined.
    flags = {"fastmath": arith.STRICT} if isinstance(type, FloatType) else {}
    return reduce(lambda a, b: run_as(m, op, name, [a, b], [type] * 3, **flags), terms)


def _active(m: Machine, op: Any, element_size: int) -> list[tuple[int, Any]]:
    """Each lane that the mask turns on, with its address."""
    lanes = lanes_on(m, op.mask)
    if op.address.type is not element_type(op.address.type):
        addresses = lanes_of(m, op.address)
        return [(lane, addresses[lane]) for lane in lanes]
    is_packed = op.name.endswith(("expandload", "compressstore"))
    slots: Iterable[int] = count() if is_packed else lanes
    return [(lane, m.integer(op.address) + n * element_size) for lane, n in zip(lanes, slots)]


@intrinsics("masked.load", "masked.gather", "masked.expandload")
def masked_load(m: Machine, op: Op) -> Any:
    type = op.results[0].type
    element = element_type(type)
    lanes = lanes_of(m, op.operands[2]) if op.operands[2:] else [UNDEFINED] * lane_count(type)
    for lane, address in _active(m, op, llvm.size_in_bytes(element)):
        lanes[lane] = memory_of(m).read(address, element)
    return vector_of(lanes, type)


@intrinsics("masked.store", "masked.scatter", "masked.compressstore")
def masked_store(m: Machine, op: Op) -> None:
    lanes, element = lanes_of(m, op.operands[0]), element_type(op.operands[0].type)
    for lane, address in _active(m, op, llvm.size_in_bytes(element)):
        memory_of(m).write(address, lanes[lane], element)

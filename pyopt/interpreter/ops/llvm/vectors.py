"""Vectors, a lane at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import count
from typing import Any

from ....dialects import llvm
from ....ir import Op, Value
from ....ir.types import element_type
from ...errors import UndefinedUse
from ...machine import Machine, semantics
from ...values import UNDEFINED
from .computing import run_as
from .memory import memory_of
from .representation import from_bits, lane_count, vector_of

_COMBINERS = {word: name for name, word in llvm.REDUCTIONS.items()}


def _intrinsics(*names: str) -> Callable[[Callable[..., Any]], object]:
    return semantics(*[llvm.INTRINSICS[name] for name in names])


def _lanes(m: Machine, vector: Value) -> list[Any]:
    return m.tensor(vector).scalars()


@semantics(llvm.ExtractElement)
def extract_element(m: Machine, op: llvm.ExtractElement) -> Any:
    lanes, position = _lanes(m, op.vector), m[op.position]
    return lanes[position] if position in range(len(lanes)) else UNDEFINED


@semantics(llvm.InsertElement)
def insert_element(m: Machine, op: llvm.InsertElement) -> Any:
    lanes, position = _lanes(m, op.vector), m[op.position]
    if position not in range(len(lanes)):
        return vector_of([UNDEFINED] * len(lanes), op.result.type)
    lanes[position] = m[op.value]
    return vector_of(lanes, op.result.type)


@semantics(llvm.ShuffleVector)
def shuffle(m: Machine, op: llvm.ShuffleVector) -> Any:
    lanes = dict(enumerate(_lanes(m, op.v1) + _lanes(m, op.v2)))
    return vector_of([lanes.get(position, UNDEFINED) for position in op.mask], op.result.type)


@_intrinsics("stepvector")
def step(m: Machine, op: Op) -> Any:
    type = op.results[0].type
    return vector_of([from_bits(n, 0, element_type(type)) for n in range(lane_count(type))], type)


@_intrinsics(*[f"vector.reduce.{name}" for name in _COMBINERS])
def reduction(m: Machine, op: Op) -> Any:
    *start, vector = op.operands
    name, type = _COMBINERS[op.name.rpartition(".")[2]], op.results[0].type
    terms = m.all(start) + _lanes(m, vector)
    return reduce(lambda a, b: run_as(m, op, name, [a, b], [type] * 3), terms)


def _active(m: Machine, op: Any, element_size: int) -> list[tuple[int, Any]]:
    """Each lane that the mask turns on, with its address."""
    mask = _lanes(m, op.mask)
    if UNDEFINED in mask:
        raise UndefinedUse
    lanes = [lane for lane, is_on in enumerate(mask) if is_on]
    if op.address.type is not element_type(op.address.type):
        addresses = _lanes(m, op.address)
        return [(lane, addresses[lane]) for lane in lanes]
    is_packed = op.name.endswith(("expandload", "compressstore"))
    slots: Iterable[int] = count() if is_packed else lanes
    return [(lane, m.integer(op.address) + n * element_size) for lane, n in zip(lanes, slots)]


@_intrinsics("masked.load", "masked.gather", "masked.expandload")
def masked_load(m: Machine, op: Op) -> Any:
    type = op.results[0].type
    element = element_type(type)
    lanes = _lanes(m, op.operands[2]) if op.operands[2:] else [UNDEFINED] * lane_count(type)
    for lane, address in _active(m, op, llvm.size_in_bytes(element)):
        lanes[lane] = memory_of(m).read(address, element)
    return vector_of(lanes, type)


@_intrinsics("masked.store", "masked.scatter", "masked.compressstore")
def masked_store(m: Machine, op: Op) -> None:
    lanes, element = _lanes(m, op.operands[0]), element_type(op.operands[0].type)
    for lane, address in _active(m, op, llvm.size_in_bytes(element)):
        memory_of(m).write(address, lanes[lane], element)

"""Calling a lowered function with the values that the original takes and gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ....dialects import llvm
from ....dialects.elementwise import like
from ....ir import Type
from ....ir.types import I64, INDEX, FloatType, FunctionType, IntegerType, MemRefType, element_type
from ...errors import Trap
from ...machine import Machine
from ...values import UNDEFINED, Allocation, Buffer, Tensor, packed
from .memory import Segment, memory_of
from .printing import positions
from .seams import are_alike, recast

_WORK_PER_ELEMENT = 64  # Each is copied on its own.


def _held(type: Type) -> Type:
    return like(type, I64) if element_type(type) is INDEX else type


def _fields(type: MemRefType) -> list[Type]:
    return [llvm.PTR, llvm.PTR, *[I64] * (1 + 2 * type.rank)]


def _results_of(lowered: Any, count: int) -> Sequence[Type]:
    return getattr(lowered.result, "elements", ()) if count > 1 else lowered.results


def _stands_for(new: Type, old: Type) -> bool:
    if not isinstance(old, MemRefType):
        return new is _held(old) or are_alike(_held(old), new)
    lists = [llvm.ArrayType(old.rank, I64)] * 2 if old.rank else []
    return new is llvm.StructType([*_fields(old)[:3], *lists])


def is_lowering_of(new: Any, old: FunctionType) -> bool:
    """By the default conventions. Buffers must be ranked, and hold plain numbers."""
    elements = [_held(t.element) for t in (*old.inputs, *old.results) if isinstance(t, MemRefType)]
    inputs = [p for t in old.inputs for p in (_fields(t) if isinstance(t, MemRefType) else [t])]
    results = _results_of(new, len(old.results))
    return (
        all(isinstance(each, IntegerType | FloatType) for each in elements)
        and (len(new.inputs), len(results)) == (len(inputs), len(old.results))
        and all(map(_stands_for, [*new.inputs, *results], [*inputs, *old.results]))
    )


def call_lowered(
    m: Machine, function: Any, old: FunctionType, arguments: Sequence[Any]
) -> list[Any]:
    """Buffers are copied in before the call, and back after it."""
    new, passed, copies = function.function_type, list[Any](), []
    for value, type in zip(arguments, old.inputs):
        if isinstance(value, Buffer):
            copies.append((value.allocation, segment := _copied_in(m, value.allocation)))
            passed += [segment.start, segment.start, value.offset, *value.shape, *value.strides]
        else:
            passed.append(_converted(value, _held(type), new.inputs[len(passed)]))
    returned = m.call(function, passed)
    for allocation, segment in copies:
        if segment.state.is_freed:
            allocation.release()
        else:
            _fill(m, allocation, segment.start, range(len(allocation.cells.data)))
    values = returned[0] if len(old.results) > 1 else returned
    return [
        _copied_out(m, value, type)
        if isinstance(type, MemRefType)
        else _converted(value, lowered, _held(type))
        for value, lowered, type in zip(values, _results_of(new, len(old.results)), old.results)
    ]


def _converted(value: Any, old: Type, new: Type) -> Any:
    return value if old is new else recast(value, old, new)


def _copied_in(m: Machine, allocation: Allocation) -> Segment:
    element, numbers = _held(allocation.element), allocation.cells.scalars()
    memory, size = memory_of(m), llvm.size_in_bytes(element)
    m.spend(len(numbers) * _WORK_PER_ELEMENT)
    segment = memory.allocate(m, size * len(numbers))
    segment.is_on_heap = True
    for place, number in enumerate(numbers):
        memory.write(segment.start + place * size, number, element)
    return segment


def _fill(m: Machine, allocation: Allocation, start: int, places: Sequence[int]) -> None:
    element = _held(allocation.element)
    memory, size = memory_of(m), llvm.size_in_bytes(element)
    m.spend(len(places) * _WORK_PER_ELEMENT)
    numbers = [memory.read(start + place * size, element) for place in places]
    allocation.cells.write(..., Tensor.of(numbers, [len(numbers)], allocation.element))


def _copied_out(m: Machine, descriptor: tuple[Any, ...], type: MemRefType) -> Buffer:
    _, aligned, offset, *lists = descriptor
    sizes, strides = lists or ((), ())
    if UNDEFINED in (aligned, offset, *sizes, *strides):
        raise Trap("returns a buffer whose descriptor is undefined")
    places = positions(offset, m.allocate(sizes), strides)
    _fill(m, allocation := Allocation(len(places), type.element), aligned, places)
    return Buffer(allocation, 0, sizes, packed(sizes))

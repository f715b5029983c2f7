"""Calling a function from outside: finding it, passing arrays in, and getting arrays out."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..analysis.interfaces import Function
from ..dialects.func import FunctionLike
from ..ir import Diagnostic, Op, Type, Value
from ..ir.symbols import SymbolTables, symbol_name_of, symbol_references
from ..ir.traits import SYMBOL_TABLE
from ..ir.types import (
    DYNAMIC,
    MemRefType,
    RankedType,
    ShapedType,
    UnrankedMemRefType,
    VectorType,
    element_type,
)
from ..recursion import deep_recursion
from .batching import BatchingMachine
from .elements import Array, dtype_of, is_integer, storage_dtype, widened
from .errors import Stopped, Unsupported
from .lanes import lanes_of, scalar_of, scaled_by, shape_of
from .machine import UNLIMITED, Budget, Machine
from .values import Allocation, Buffer, Tensor, check_shape, extent

_DYNAMIC_OFFSET = 3  # Not 0, so that code which forgets the offset is caught.


def functions_in(root: Op) -> dict[str, FunctionLike]:
    """The functions that have bodies, by name; `inner::f` in a nested module that has a name."""
    if isinstance(root, FunctionLike) and Function.of(root):
        return {} if root.is_external else {root.sym_name: root}
    found: dict[str, FunctionLike] = {}
    for op in root.regions[0].entry if root.traits & SYMBOL_TABLE else ():
        scope = symbol_name_of(op) if op.traits & SYMBOL_TABLE else None
        for name, function in functions_in(op).items():
            found.setdefault(f"{scope}::{name}" if scope else name, function)
    return found


def find_entry(root: Op, name: str | None = None) -> FunctionLike:
    """The function of that name, or else `main`, or else the only one."""
    functions = functions_in(root)
    if name is None and len(functions) == 1:
        return next(iter(functions.values()))
    if function := functions.get("main" if name is None else name.removeprefix("@")):
        return function
    known = ", ".join(f"@{each}" for each in functions)
    problem = f"there is no function @{(name or 'main').removeprefix('@')} to run"
    raise Diagnostic(f"{problem}; choose one of {known}" if known else problem, root.location)


def needed_by(function: Op, home: Op | None = None) -> list[Op]:
    """The function, and the functions and globals that it names, directly or not."""
    symbols, found = SymbolTables(), [function]
    seen = {function}
    for user in found:  # The list is its own queue.
        for op in user.walk():
            for name in symbol_references(op):
                symbol = symbols.lookup(op, name) or (home and symbols.lookup(home, name))
                if symbol and symbol not in seen:
                    seen.add(symbol)
                    found.append(symbol)
    return found


class Outcome(NamedTuple):
    results: list[Tensor]  # A scalar is a tensor of rank 0.
    buffers: dict[int, Tensor]  # What the buffer arguments hold afterwards, by position.
    machine: Machine
    freed: Sequence[int] = ()  # The positions of the buffer arguments that it freed.
    leaks: Sequence[Op] = ()  # The ops whose allocations it neither freed nor returned.

    @property
    def is_undefined(self) -> bool:
        """Whether it has results, but nothing to show of them."""
        shown = [*self.results, *self.buffers.values()]
        has_effects = self.machine.globals or self.machine.printed
        return bool(shown) and all(t.is_undefined for t in shown) and not has_effects


def execute(
    function: FunctionLike,
    inputs: Sequence[Tensor],
    budget: Budget = UNLIMITED,
    home: Op | None = None,
) -> Outcome:
    return execute_on(BatchingMachine(budget, home), function, inputs)


def execute_on(
    machine: Machine, function: FunctionLike, inputs: Sequence[Tensor], lowered: Op | None = None
) -> Outcome:
    """With `lowered`, that function of the LLVM dialect runs in the other's place."""
    try:
        arguments = [_passed(machine, t, a) for t, a in zip(inputs, function.arguments)]
        if lowered is None:
            returned = machine.call(function, arguments)
        else:
            from .ops.llvm.boundary import call_lowered

            returned = call_lowered(machine, lowered, function.function_type, arguments)
        results = [_frozen(r, type) for r, type in zip(returned, function.function_type.results)]
    except Stopped as stop:
        stop.printed = "".join(machine.printed)
        if stop.location.file_location() is None:
            stop.location = function.location
        raise
    passed = {i: argument for i, argument in enumerate(arguments) if isinstance(argument, Buffer)}
    freed = [i for i, buffer in passed.items() if buffer.allocation.is_freed]
    buffers = {i: buffer.snapshot() for i, buffer in passed.items() if i not in freed}
    kept = {result.allocation.whole for result in returned if isinstance(result, Buffer)}
    leaks = [op for allocation, op in machine.heap.items() if allocation not in kept]
    return Outcome(results, buffers, machine, freed, leaks)


def _passed(machine: Machine, tensor: Tensor, argument: Value) -> Any:
    type, what = argument.type, f"argument #{argument.index}"
    if not isinstance(type, ShapedType):
        check_shape(tensor.shape, (), what)
        return tensor.at(())
    lanes = lanes_of(type.element)
    rank = len(tensor.shape) - len(lanes)
    outer = shape_of(type) if isinstance(type, RankedType) else (DYNAMIC,) * rank
    check_shape(tensor.shape, outer + lanes, what)
    if not isinstance(type, MemRefType | UnrankedMemRefType):
        if isinstance(type.element, VectorType):
            raise Unsupported("cannot compute with a tensor of vectors")
        return tensor
    buffer = new_buffer(machine, type, tensor.shape[:rank], _DYNAMIC_OFFSET)
    buffer.window().write(..., tensor)
    return buffer


def new_buffer(machine: Machine, type: ShapedType, shape: Sequence[int], offset: int = 0) -> Buffer:
    """Undefined memory with the type's layout; `offset` stands for a dynamic one."""
    machine.allocate([*shape, *lanes_of(type.element)])
    strides, start = layout_of(type, shape)
    if start == DYNAMIC:
        start = offset - extent(0, shape, strides)[0]
    (size,) = machine.allocate([max(extent(start, shape, strides)[1] + 1, 0)])
    return Buffer(Allocation(size, type.element), start, shape, strides)


def layout_of(type: ShapedType, shape: Sequence[int]) -> tuple[list[int], int]:
    """Strides that suit the type and keep elements apart, and its offset, which may be dynamic."""
    layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
    given, start = layout or ([DYNAMIC] * len(shape), 0)
    strides: list[int] = []
    # A dynamic stride steps over everything that the static and the later ones reach.
    reach = 1 + sum(abs(s) * max(n - 1, 0) for s, n in zip(given, shape) if s != DYNAMIC)
    for size, stride in zip(reversed(shape), reversed(given)):
        strides.insert(0, reach if stride == DYNAMIC else stride)
        reach *= max(size, 1) if stride == DYNAMIC else 1
    return strides, start


def _frozen(result: Any, type: Type) -> Tensor:
    if isinstance(result, Buffer):
        return result.snapshot()
    if isinstance(result, Tensor):
        return result
    return Tensor.full((), result, element_type(type))


def to_array(tensor: Tensor, type: Type) -> Array:
    """In the element type's own dtype, and masked where it is undefined."""
    array = tensor.data.astype(storage_dtype(scalar_of(type)))
    return np.ma.MaskedArray(array, tensor.mask.copy()) if tensor.mask.any() else array


def check_count(function: FunctionLike, given: int) -> None:
    if given != len(function.arguments):
        message = f"takes {len(function.arguments)} arguments, but got {given}"
        raise Diagnostic(f"@{function.sym_name} {message}", function.location)


def from_array(given: ArrayLike, argument: Value) -> Tensor:
    array, element = widened(np.asarray(given)), scalar_of(argument.type)
    kinds = "biuO" if is_integer(element) else "biufc" if dtype_of(element).kind == "c" else "biuf"
    if array.dtype.kind not in kinds:
        message = f"argument #{argument.index} is of type '{argument.type}', but got {array.dtype}"
        raise Diagnostic(message, argument.location)
    with np.errstate(all="ignore"):
        return Tensor.from_array(array, element)


@deep_recursion()
def run(module: Op, *inputs: ArrayLike, entry: str | None = None, vscale: int = 1) -> list[Array]:
    """The results of a function: `entry`, or else `main`, or else the only one.

    A result is a masked array if some of it is undefined. An array that is passed for a buffer is
    updated in place. What the function prints goes to `sys.stdout`.
    """
    function = find_entry(module, entry)
    check_count(function, len(inputs))
    with scaled_by(vscale):
        outcome = execute(function, [*map(from_array, inputs, function.arguments)])
    sys.stdout.writelines(outcome.machine.printed)
    for position, contents in outcome.buffers.items():
        if isinstance(array := inputs[position], np.ndarray) and array.flags.writeable:
            array[...] = contents.data
    return [to_array(*pair) for pair in zip(outcome.results, function.function_type.results)]

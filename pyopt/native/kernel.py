"""Compiling a function, and calling it on arrays."""

from __future__ import annotations

import ctypes
import threading
import weakref
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from ..dialects import llvm
from ..interpreter import Trap
from ..interpreter.elements import Array, storage_dtype
from ..interpreter.functions import check_count, find_entry
from ..ir import Op
from ..ir.types import RankedType, ShapedType
from .descriptors import Descriptor, Loan, Word, checked, with_signs, words_at, words_in
from .host import LIBC, Host
from .jit import Library
from .program import Program
from .wrapper import carrier_of, is_boxed

_ENTER, _RING = "pyopt.enter", "pyopt.ring"  # See runtime.ll.
_HEADER = 16  # The bytes before an allocation.


def compile(module: Op, entry: str | None = None) -> Kernel:
    """Native code for a function: `entry`, or else `main`, or else the only one.

    Whatever is left to lower is lowered, in a copy of the module.
    """
    return Kernel(Program(find_entry(module, entry)), partial(print, end="", flush=True))


class OutOfMemory(Trap):
    """An allocation failed, which is not the fault of the program."""


class Kernel:
    """Takes arrays and gives a list of arrays, as `run` does. Globals last from call to call."""

    def __init__(self, program: Program, write: Callable[[str], object]) -> None:
        self._function, self._assertions = program.function, program.assertions
        self._boxes, self._returned = program.boxes, program.returned
        self._host = Host(program.module, write)
        try:
            self._library = Library(program.texts, [_ENTER, _RING], self._host.address_of)
        except RuntimeError as problem:
            reason = " ".join(str(problem).split())
            message = f"LLVM cannot compile this function: {reason}"
            raise self._function.plain_error(message) from None
        self._enter = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p)(
            self._library.symbols[_ENTER]
        )
        self._ring = (Word * 2).from_address(self._library.symbols[_RING])
        self._lock = threading.Lock()  # Calls share the ring and the globals.

    def __call__(self, *inputs: ArrayLike) -> list[Array]:
        check_count(self._function, len(inputs))
        loans = []
        for given, argument in zip(inputs, self._function.arguments):
            type = carrier_of(argument.type)
            if argument.type is llvm.PTR:
                given = np.array(given.ctypes.data if isinstance(given, np.ndarray) else given)
            loans.append(Loan(checked(given, argument, type), type))
        boxes = [Loan(np.zeros(box.shape, storage_dtype(box.element)), box) for box in self._boxes]
        returned = (Word * sum(map(words_in, self._returned)))()
        addresses = [ctypes.addressof(returned)] * bool(self._returned)
        addresses += [loan.address for loan in loans + boxes]
        with self._lock:
            status = self._enter((Word * len(addresses))(*addresses))
            allocations = self._take_allocations()
            self._host.finish_call()
        if status:
            raise self._trap(status)
        for loan in loans + boxes:
            loan.give_back()
        arrays = iter(_arrays_at(ctypes.addressof(returned), self._returned, allocations))
        boxed = (box.original for box in boxes)
        return [
            next(boxed if is_boxed(t) else arrays) for t in self._function.function_type.results
        ]

    def _take_allocations(self) -> dict[int, _Allocation]:
        """All that the call has left, by address. Each is freed when nothing refers to it."""
        allocations, end = {}, ctypes.addressof(self._ring)
        header = self._ring[0]
        while header != end:
            allocations[header + _HEADER] = _Allocation(header)
            (header,) = words_at(header, 1)
        self._ring[0] = self._ring[1] = end
        return allocations

    def _trap(self, status: int) -> Trap:
        if status < 0:
            return OutOfMemory("the program ran out of memory", self._function.location)
        assertion = self._assertions[status - 1]
        return Trap(f"'cf.assert' op failed: {assertion.properties['msg']}", assertion.location)


class _Allocation:
    def __init__(self, address: int) -> None:
        weakref.finalize(self, LIBC.free, ctypes.c_void_p(address)).atexit = False


def _arrays_at(
    address: int, types: Sequence[ShapedType], allocations: dict[int, _Allocation]
) -> list[Array]:
    """A result takes over its allocation. One that views an argument or a global is copied."""
    arrays = []
    for type in types:
        if isinstance(type, RankedType):
            descriptor = Descriptor.at(address, type.rank)
        else:
            rank, ranked = words_at(address, 2)
            descriptor = Descriptor.at(ranked, rank)
            LIBC.free(ctypes.c_void_p(ranked))
        owner = allocations.pop(descriptor.allocation, None)
        view = descriptor.view(storage_dtype(type.element), owner)
        arrays.append(with_signs(view if owner else view.copy(), type.element))
        address += ctypes.sizeof(Word) * words_in(type)
    return arrays

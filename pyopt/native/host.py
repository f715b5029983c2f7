"""What a kernel finds outside itself: the C library, and the runner's print and clock functions."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ..dialects import llvm
from ..interpreter import runner
from ..interpreter.elements import storage_dtype
from ..ir import Op, Type
from ..ir.attributes import FloatAttr, from_bytes
from ..ir.symbols import SymbolTables
from ..ir.types import F32, F64, I1, I8, I16, I32, I64, FloatType
from .descriptors import Descriptor, words_at

LIBC = ctypes.CDLL(None)

_C_TYPES: dict[Type, Any] = {
    F32: ctypes.c_float,
    F64: ctypes.c_double,
    I1: ctypes.c_bool,
    I8: ctypes.c_int8,
    I16: ctypes.c_int16,
    I32: ctypes.c_int32,
    I64: ctypes.c_int64,
    llvm.PTR: ctypes.c_void_p,
    llvm.VOID: None,
}


class Host:
    def __init__(self, program: Op, write: Callable[[str], object]) -> None:
        self._output = write
        self._program, self._symbols = program, SymbolTables().symbols_of(program)
        self._callbacks: list[Any] = []  # The kernel holds only their addresses.
        self._failure: BaseException | None = None

    def address_of(self, name: str) -> int:
        symbol = self._symbols.get(name, self._program)
        function: Any
        if isinstance(symbol, llvm.Func) and (body := _runner_function(name, self._write)):
            type = symbol.function_type
            if not _C_TYPES.keys() >= {type.result, *type.inputs}:
                raise symbol.plain_error(f"the runner's @{name} is not of type '{type}'")
            signature = ctypes.CFUNCTYPE(*[_C_TYPES[each] for each in (type.result, *type.inputs)])
            self._callbacks.append(function := signature(self._guarded(body)))
        elif (function := getattr(LIBC, name, None)) is None:
            raise symbol.plain_error(f"@{name} is declared, but nothing defines it")
        return ctypes.cast(function, ctypes.c_void_p).value or 0

    def _guarded(self, body: Callable[..., Any]) -> Callable[..., Any]:
        """An exception cannot pass through native code, so it waits for the end of the call."""

        def callback(*arguments: Any) -> Any:
            try:
                return 0 if self._failure else body(*arguments)
            except BaseException as failure:
                self._failure = failure
                return 0

        return callback

    def _write(self, text: str) -> None:
        LIBC.fflush(None)  # What the program gave to `printf` comes first.
        self._output(text)

    def finish_call(self) -> None:
        LIBC.fflush(None)
        failure, self._failure = self._failure, None
        if failure:
            raise failure


def _runner_function(name: str, write: Callable[[str], None]) -> Callable[..., Any] | None:
    plain = name.removeprefix(runner.C_INTERFACE)
    if printer := runner.memref_printer(name):
        return lambda *words: write(
            printer.text(*_buffers(name, printer.element, words, printer.rank))
        )
    if element := runner.verified_element(name):
        return lambda *words: _count_mismatches(element, *_buffers(name, element, words))
    if plain == "printFlops":
        return lambda flops: sys.stderr.write(runner.flops_text(flops))
    if plain == "printString":
        return lambda address: write(from_bytes(ctypes.string_at(address)))
    if type := runner.NUMBER_PRINTERS.get(plain):
        return lambda number: write(runner.number_text(_number(number, type), type))
    if plain in runner.MARK_PRINTERS:
        return lambda: write(runner.MARK_PRINTERS[plain])
    return runner.CLOCKS.get(plain)


def _number(passed: float, type: Type) -> float:
    """C has no floats of 16 bits, so their bits are passed."""
    is_bits = isinstance(type, FloatType) and isinstance(passed, int)
    return FloatAttr.from_bits(int(passed) % 2**16, type).value if is_bits else passed


def _buffers(
    name: str, element: Type, words: Sequence[int], rank: int | None = None
) -> Iterator[runner.Elements]:
    """The words are a rank and descriptors' addresses, or else the addresses of arguments."""
    if not name.startswith(runner.C_INTERFACE):
        rank, *words = words
    for word in words:
        own_rank, address = words_at(word, 2) if rank is None else (rank, word)
        found = Descriptor.at(address, own_rank)
        array = found.view(storage_dtype(element))
        yield runner.Elements(array, found.data, found.offset, found.strides)


def _count_mismatches(element: Type, *pair: runner.Elements) -> int:
    count, report = runner.verify_elements(element, *pair)
    sys.stderr.write(report)
    return count

"""`pyopt-run --native`: compiling, calling and timing, in a process that may crash."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter

from ..interpreter.elements import Array
from ..interpreter.functions import to_array
from ..interpreter.inputs import InputSearch
from ..interpreter.machine import UNLIMITED
from ..interpreter.runner import printout, shows_result
from ..ir import Op
from ..ir.constraints import ANY_MEMREF
from ..native.kernel import Kernel
from ..native.program import Program
from .process import write_output

_SECONDS, _FEWEST_CALLS, _MOST_CALLS = 1.0, 5, 10_000  # How long a benchmark lasts.


class NativeRun:
    def __init__(self, search: InputSearch) -> None:
        self.type = search.function.function_type
        self.inputs = list(map(to_array, search.plausible(UNLIMITED), self.type.inputs))
        self.buffers = [i for i, type in enumerate(self.type.inputs) if ANY_MEMREF.accepts(type)]
        self.held_back: list[str] = []
        _continue_in_child(search.function)
        write = self.held_back.append if shows_result(self.type) else write_output
        self.kernel = Kernel(Program(search.function), write)

    def call(self) -> tuple[list[Array], dict[int, Array]]:
        """The results, and the buffer arguments by position."""
        arrays = self._fresh_inputs()
        results = self.kernel(*arrays)
        write_output(printout(self.type, self.held_back, results))
        return results, {i: arrays[i] for i in self.buffers}

    def timing(self) -> str:
        seconds: list[float] = []
        end = perf_counter() + _SECONDS
        with _output_dropped():
            while len(seconds) < (_MOST_CALLS if perf_counter() < end else _FEWEST_CALLS):
                arrays, start = self._fresh_inputs(), perf_counter()
                self.kernel(*arrays)
                seconds.append(perf_counter() - start)
                self.held_back.clear()
        best, middle = min(seconds) * 1000, median(seconds) * 1000
        return f"best {best:.3f} ms, median {middle:.3f} ms, of {len(seconds)} calls\n"

    def _fresh_inputs(self) -> list[Array]:
        return [array.copy() if i in self.buffers else array for i, array in enumerate(self.inputs)]


def _continue_in_child(function: Op) -> None:
    """Only the child returns. The parent exits as the child does, or reports that it crashed."""
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status >= 0:
            os._exit(status)
        raise function.plain_error(
            f"the compiled program crashed ({signal.strsignal(-status)}); "
            "run it without --native, and the interpreter will locate the fault"
        )
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for the call's end.


@contextmanager
def _output_dropped() -> Iterator[None]:
    """That of the C library too."""
    with open(os.dup(1), "wb") as shown, open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            os.dup2(shown.fileno(), 1)

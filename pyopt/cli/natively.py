"""`pyopt-run --native`: compiling, calling and timing, in a process that may crash."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Sequence
from statistics import median
from time import perf_counter

from ..dialects.func import FunctionLike
from ..interpreter.elements import Array
from ..native.kernel import Kernel

_SECONDS, _CALLS = 1.0, range(5, 10_000)  # How long a benchmark lasts, within a count of calls.


def continue_in_child(function: FunctionLike) -> None:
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


def timing(kernel: Kernel, inputs: Sequence[Array]) -> str:
    """Each call gets the same inputs, and what it prints is dropped."""
    seconds: list[float] = []
    arrays = [array.copy() for array in inputs]
    sys.stdout.flush()
    shown, end = os.dup(1), perf_counter() + _SECONDS
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    try:
        while len(seconds) < (_CALLS.stop if perf_counter() < end else _CALLS.start):
            start = perf_counter()
            kernel(*arrays)
            seconds.append(perf_counter() - start)
            for position in kernel.buffer_positions:
                arrays[position][...] = inputs[position]
    finally:
        os.dup2(shown, 1)
    best, middle = min(seconds) * 1000, median(seconds) * 1000
    return f"best {best:.3f} ms, median {middle:.3f} ms, of {len(seconds)} calls\n"

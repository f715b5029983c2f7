"""Calling a compiled function in a child process, where a crash or a hang ends only that."""

from __future__ import annotations

import os
import pickle
import resource
import signal
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

from ..interpreter.elements import Array
from ..interpreter.errors import OverBudget, Stopped, Trap, Unsupported, explained
from ..ir import Diagnostic
from ..ir.constraints import ANY_MEMREF
from .kernel import Kernel, OutOfMemory
from .program import Program

_PATIENCE = 20  # How much longer than its processor time a child may live. A crash can deadlock it.
_TIMERS = (signal.SIGPROF, signal.SIGALRM)


class Crash(Trap):
    """A signal ended the process."""


class Call(NamedTuple):
    results: list[Array]
    buffers: dict[int, Array]  # What the buffer arguments hold afterwards, by position.
    printed: list[str]


def call_in_child(program: Program, arrays: Sequence[Array], seconds: float) -> Call:
    """Raises `Stopped`. The processor's `seconds` are for compiling and calling together."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        _answer(writing, program, arrays, seconds)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            is_compiled, answer = pipe.read(1), pipe.read()
    except BaseException:
        os.kill(child, signal.SIGKILL)
        raise
    finally:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if -status in _TIMERS:
        raise OverBudget("takes longer than its budget")
    if -status == signal.SIGKILL:  # As the system does to one that takes too much.
        raise OverBudget("needs more memory than there is")
    if status:
        how = signal.strsignal(-status) if status < 0 else f"status {status}"
        raise Crash(f"crashes ({how})") if is_compiled else Unsupported(f"LLVM crashes ({how})")
    outcome: Call | tuple[type[Stopped], str] = pickle.loads(answer)
    if isinstance(outcome, Call):
        return outcome
    kind, message = outcome
    raise kind(message)


def _answer(pipe: int, program: Program, arrays: Sequence[Array], seconds: float) -> NoReturn:
    """Writes a byte once LLVM is done, and then the call or what stopped it."""
    status = 1
    try:
        _confine(seconds)
        printed: list[str] = []
        outcome: object
        with open(pipe, "wb") as parent:
            try:
                try:
                    kernel = Kernel(program, printed.append)
                finally:
                    os.write(pipe, b".")
                results, types = kernel(*arrays), program.function.function_type.inputs
                buffers = {i: arrays[i] for i, type in enumerate(types) if ANY_MEMREF.accepts(type)}
                outcome = Call(results, buffers, printed)
            except (OutOfMemory, MemoryError):
                outcome = OverBudget, "needs more memory than there is"
            except Diagnostic as stop:
                outcome = Trap if isinstance(stop, Trap) else Unsupported, explained(stop)
            pickle.dump(outcome, parent)
        status = 0
    finally:
        os._exit(status)


def _confine(seconds: float) -> None:
    """Python's handlers would wait for the call's end, or write a traceback."""
    for number in (*_TIMERS, signal.SIGINT):
        signal.signal(number, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.setitimer(signal.ITIMER_REAL, _PATIENCE * seconds)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, memory)):
        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(kind, (most, most))

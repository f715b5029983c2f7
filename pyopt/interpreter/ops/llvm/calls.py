"""Branches and calls, with the few library functions that lowered code relies on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ....dialects import func, llvm
from ....ir.types import I64
from ...errors import Trap, Unsupported
from ...library import call_function
from ...machine import Machine, semantics, unreachable
from .. import cf
from .memory import memory_of
from .printing import call_printer, descriptor_at, positions

semantics(llvm.Br)(cf.br)
semantics(llvm.CondBr)(cf.cond_br)
semantics(llvm.Unreachable, llvm.INTRINSICS["trap"])(unreachable)


@semantics(llvm.Return)
def check_return(m: Machine, op: llvm.Return) -> None:
    function = op.parent_op
    if isinstance(function, func.Func) and op.operand_types != function.function_type.results:
        raise Unsupported("cannot return lowered values from a function that is not lowered")


@semantics(llvm.Switch)
def switch(m: Machine, op: llvm.Switch) -> int:
    value, cases = m.integer(op.value), op.case_values.integers() if op.case_values else []
    return cases.index(value) + 1 if value in cases else 0


@semantics(llvm.Assume)
def assume(m: Machine, op: llvm.Assume) -> None:
    if not m.integer(op.condition):
        raise Trap("assumes what is false")


@semantics(llvm.Call)
def call(m: Machine, op: llvm.Call) -> list[Any]:
    if op.callee is not None:
        function = m.lookup(op, op.callee)
    else:
        function = memory_of(m).segment_at(m[op.operands[0]]).symbol
    if isinstance(function, llvm.Func) and function.is_external and function.sym_name in _LIBRARY:
        arity, run = _LIBRARY[function.sym_name]
        if len(op.arguments) == arity:
            return [run(m, *m.integers(op.arguments))][: len(op.results)]
    if isinstance(function, llvm.Func) and function.is_external:
        count = call_printer(m, function.sym_name, m.all(op.arguments))
        if count is not None:
            return [count][: len(op.results)]
    return call_function(m, function, m.all(op.arguments))


def _aligned_alloc(m: Machine, alignment: int, size: int) -> int:
    segment = memory_of(m).allocate(m, size, alignment)
    segment.is_on_heap = True
    return segment.start


def _free(m: Machine, address: int) -> None:
    if address:
        segment = memory_of(m).segment_at(address)
        if segment.start != address or not segment.is_on_heap or segment.state.is_freed:
            raise Trap("frees what is not a live allocation on the heap")
        segment.state.is_freed = True


def _abort(m: Machine) -> None:
    raise Trap("aborts")


def _copy_memref(m: Machine, element_size: int, source: int, target: int) -> None:
    """Each argument is the address of an unranked descriptor."""
    memory = memory_of(m)

    def addresses(unranked: int) -> list[int]:
        aligned, offset, sizes, strides = descriptor_at(
            m, *memory.read(unranked, llvm.ArrayType(2, I64))
        )
        return [aligned + at * element_size for at in positions(offset, sizes, strides)]

    for old, new in zip(addresses(source), addresses(target)):
        memory.copy(new, old, element_size)


_LIBRARY: dict[str, tuple[int, Callable[..., Any]]] = {
    "malloc": (1, lambda m, size: _aligned_alloc(m, 1, size)),
    "aligned_alloc": (2, _aligned_alloc),
    "free": (1, _free),
    "abort": (0, _abort),
    "memrefCopy": (3, _copy_memref),
}

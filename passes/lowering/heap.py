"""Lowered code that takes memory from the C library, or from its generic stand-ins."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.ir import Op, Value

from .emitter import Emitter

_GENERIC = {"malloc": "alloc", "aligned_alloc": "aligned_alloc", "free": "free"}


def _name(e: Emitter, function: str) -> str:
    return f"_mlir_memref_to_llvm_{_GENERIC[function]}" if e.options.generic_functions else function


def allocate(e: Emitter, user: Op, size: Value, alignment: Value | None = None) -> Value:
    arguments = [alignment, size] if alignment else [size]
    name = _name(e, "aligned_alloc" if alignment else "malloc")
    e.declare(user, name, llvm.PTR, *[e.types.index] * len(arguments))
    return e(llvm.Call(name, arguments, llvm.PTR))


def free(e: Emitter, user: Op, pointer: Value) -> None:
    if pointer.type is not llvm.PTR:
        pointer = e(llvm.AddrSpaceCast(pointer, llvm.PTR))
    e.rw.insert(llvm.Call(e.declare(user, _name(e, "free"), llvm.VOID, llvm.PTR), [pointer]))

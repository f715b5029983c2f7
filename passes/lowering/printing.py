"""Lowered code that prints."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.ir import Op
from pyopt.ir.attributes import to_bytes
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import I8, TensorType

from .emitter import Emitter


def print_string(e: Emitter, user: Op, text: str, stem: str, function: str) -> None:
    """Calls `function` on a new global that holds the text, and whose name starts with `stem`."""
    data = to_bytes(text) + b"\0"
    type = llvm.ArrayType(len(data), I8)
    value = DenseElementsAttr.of_integers(TensorType([len(data)], I8), data)
    name = e.declarations.unused_name(user, stem)
    string = llvm.Global(name, type, value, linkage="private", is_constant=True)
    e.declarations.ensure(e.rw, user, name, lambda: string)
    start = e.offset(e(llvm.AddressOf(name)), type, 0)
    e.rw.insert(llvm.Call(e.declare(user, function, llvm.VOID, llvm.PTR), [start]))

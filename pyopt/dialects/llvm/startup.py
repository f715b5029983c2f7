"""The functions that run before a program starts, and after it ends."""

from __future__ import annotations

from collections.abc import Callable

from ...ir import Attribute, Op
from ...ir.attributes import SymbolRefAttr
from ...ir.constraints import ARRAY_ATTR, FLAT_SYMBOL_REF, I32_ATTR, array_kind
from ...ir.fields import Property
from .attributes import ZeroAttr
from .constants import LLVMOp
from .symbols import Func

_FUNCTIONS = array_kind("flat symbol ref array attribute", FLAT_SYMBOL_REF)
_REST = "`,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"


class Structors(LLVMOp):
    """A function whose `data` names a global is dropped if the linker drops that."""

    functions: Property[tuple[str, ...]]
    priorities = Property(array_kind("32-bit integer array attribute", I32_ATTR))
    data = Property(ARRAY_ATTR)

    def verify(self) -> None:
        if not len(self.functions) == len(self.priorities) == len(self.data.elements):
            role = self.name.rpartition("_")[2]
            raise self.plain_error(
                f"{role}, priorities, and data must have the same number of elements"
            )
        if not all(isinstance(each, SymbolRefAttr | ZeroAttr) for each in self.data.elements):
            raise self.plain_error("data element must be symbol or #llvm.zero")

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        for name in self.functions:
            function = lookup(SymbolRefAttr(name))
            if not isinstance(function, Func):
                raise self.error(f"'{name}' does not reference a valid LLVM function")
            if function.is_external:
                raise self.error(f"'{name}' does not have a definition")


class GlobalCtors(Structors, name="llvm.mlir.global_ctors"):
    functions, format = Property(_FUNCTIONS, key="ctors"), f"`ctors` `=` $functions {_REST}"


class GlobalDtors(Structors, name="llvm.mlir.global_dtors"):
    functions, format = Property(_FUNCTIONS, key="dtors"), f"`dtors` `=` $functions {_REST}"


def first_structors(module: Op | None) -> Structors | None:
    """The first op in the module that asks for a function to be run."""
    ops = module.children() if module else ()
    return next((op for op in ops if isinstance(op, Structors) and op.functions), None)

"""A function on its way to native code: lowered and translated, but not yet compiled."""

from __future__ import annotations

from ..dialects import llvm
from ..dialects.func import FunctionLike
from ..ir import Op
from ..ir.types import VectorType
from ..pipeline import run_pass
from ..recursion import deep_recursion
from .llvm_ir import to_llvm_ir
from .wrapper import WRAPPER, box_of, carrier_of, is_boxed, module_for, stop_at_assertions


class Program:
    """Its `texts` are modules of LLVM IR. Results come back in `boxes`, or are `returned`."""

    @deep_recursion()
    def __init__(self, function: FunctionLike) -> None:
        self.function, type = function.clone(), function.function_type
        self.boxes = [box_of(result) for result in type.results if is_boxed(result)]
        self.returned = [carrier_of(result) for result in type.results if not is_boxed(result)]
        if structors := llvm.first_structors(function.parent_op):
            raise structors.plain_error("native code runs no global constructors or destructors")
        self.module = module_for(function)
        _refuse_what_llvm_dies_of(self.module)
        self.assertions = stop_at_assertions(self.module)
        run_pass(self.module, "symbol-privatize", exclude=[WRAPPER])
        run_pass(self.module, "lower-all-to-llvm", use_generic_functions=True)
        count = bool(self.returned) + len(type.inputs) + len(self.boxes)
        self.texts = [to_llvm_ir(self.module), _caller(count)]


def _refuse_what_llvm_dies_of(module: Op) -> None:
    """It would end the process, on a processor or in a pipeline that lacks these."""
    for op in module.walk():
        if any(isinstance(type, VectorType) and type.is_scalable for type in op.result_types):
            raise op.plain_error("native code has no scalable vectors, but the interpreter has")
        if op.name.startswith("llvm.intr.matrix."):
            raise op.plain_error("native code has no matrix intrinsics")


def _caller(count: int) -> str:
    """Passes the wrapper its arguments, from an array of their addresses."""
    loads = [
        f"  %slot{i} = getelementptr ptr, ptr %all, i64 {i}\n  %a{i} = load ptr, ptr %slot{i}\n"
        for i in range(count)
    ]
    call = f"void @_mlir_ciface_{WRAPPER}({', '.join([f'ptr %a{i}' for i in range(count)])})"
    body = f"{''.join(loads)}  call {call}\n  ret void\n"
    return f"declare {call}\ndefine void @pyopt.call(ptr %all) {{\n{body}}}\n"

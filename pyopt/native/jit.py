"""From the text of LLVM IR to machine code in this process, by way of llvmlite."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Callable, Iterable
from importlib.resources import files
from typing import Any

from ..ir import Diagnostic

try:
    from llvmlite import binding
except ImportError:
    raise Diagnostic('native code needs llvmlite: pip install "llvmlite>=0.50"') from None

_CALLED_BY_LLVM = ("__truncsfbf2", "__truncdfbf2")  # See runtime.ll.
if sys.platform == "linux":  # The other helpers that LLVM calls, such as 128-bit division.
    ctypes.CDLL("libgcc_s.so.1", ctypes.RTLD_GLOBAL)


class Library:
    """The modules and the runtime, optimized together for this machine's processor."""

    def __init__(
        self, modules: Iterable[str], exports: Iterable[str], address_of: Callable[[str], int]
    ) -> None:
        """Raises a `RuntimeError` if LLVM refuses the code."""
        machine, exports = _host(), list(exports)
        runtime = files(__package__).joinpath("runtime.ll").read_text(encoding="utf-8")
        program = _linked([*modules, runtime], machine)
        builder = binding.JITLibraryBuilder()
        for symbol in (*program.functions, *program.global_variables):
            if symbol.name in (*exports, *_CALLED_BY_LLVM):
                builder.export_symbol(symbol.name)
            elif not symbol.is_declaration:
                # LLVM may then specialize it, and does not take it for the C library's own.
                symbol.linkage = "private"
            elif not symbol.name.startswith("llvm."):
                builder.import_symbol(symbol.name, address_of(symbol.name))
        _optimize(program, machine)
        builder.add_object_img(machine.emit_object(program))
        self._engine = binding.create_lljit_compiler(use_jit_link=True, suppress_errors=True)
        self.symbols = builder.add_current_process().link(self._engine, "kernel")


def _host() -> Any:
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    binding.initialize_native_asmparser()
    return binding.Target.from_triple(binding.get_process_triple()).create_target_machine(
        cpu=binding.get_host_cpu_name(),
        features=binding.get_host_cpu_features().flatten(),
        opt=3,
        reloc="pic",
        codemodel="small",
    )


def _linked(texts: Iterable[str], machine: Any) -> Any:
    context = binding.create_context()
    target = f'target datalayout = "{machine.target_data}"\ntarget triple = "{machine.triple}"\n'
    program, *others = [binding.parse_assembly(target + text, context) for text in texts]
    for other in others:
        program.link_in(other)
    program.verify()
    return program


def _optimize(program: Any, machine: Any) -> None:
    options = binding.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = True
    passes = binding.create_pass_builder(machine, options)
    passes.getModulePassManager().run(program, passes)

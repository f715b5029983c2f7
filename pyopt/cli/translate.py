"""The `pyopt-translate` command: write LLVM IR."""

from __future__ import annotations

from typing import NoReturn

import click

from ..native.llvm_ir import to_llvm_ir
from .process import CommandError, write_file, write_output
from .programs import read_program, run_click


def main() -> NoReturn:
    run_click(command, "pyopt-translate", error_status=1)


@click.command
@click.argument("file", default="-")
@click.option("--mlir-to-llvmir", "-mlir-to-llvmir", is_flag=True, help="Translate to LLVM IR.")
@click.option("-o", "output", default="-", metavar="FILE", help="Default: standard output.")
def command(file: str, mlir_to_llvmir: bool, output: str) -> int:
    """Translate FILE, or standard input, from the LLVM dialect to the text of LLVM IR."""
    if not mlir_to_llvmir:
        raise CommandError("name the translation: --mlir-to-llvmir")
    text = to_llvm_ir(read_program(file))
    if output == "-":
        write_output(text)
    else:
        write_file(output, text)
    return 0

"""The functions of the public API that take or give whole programs."""

from __future__ import annotations

import os
from collections.abc import Iterable

from . import pipeline
from .documents import Document, read_document, source_of, write_document
from .ir import Op, verifier
from .ir.locations import Source
from .recursion import deep_recursion
from .syntax.printer import PrintOptions


@deep_recursion()
def parse(text: str | bytes, *, name: str = "<string>", allow_unregistered: bool = False) -> Op:
    """The verified module that text or bytecode holds. `name` is its name in diagnostics."""
    source = Source(name, text) if isinstance(text, str) else source_of(text, name)
    return read_document(source, allow_unregistered=allow_unregistered).op


def parse_file(path: str | os.PathLike[str], *, allow_unregistered: bool = False) -> Op:
    with open(path, "rb") as file:
        return parse(file.read(), name=os.fspath(path), allow_unregistered=allow_unregistered)


@deep_recursion()
def to_text(
    op: Op,
    *,
    syntax: str = "22",
    generic: bool = False,
    debug_info: bool = False,
    keep_names: bool = False,
) -> str:
    """A whole file, as the command prints it. `str(op)` gives one op, without aliases."""
    options = PrintOptions(generic=generic, debug_info=debug_info, keep_names=keep_names)
    return write_document(Document(op, syntax), options)


@deep_recursion()
def to_bytecode(op: Op, *, version: int | None = None, elide_resources: bool = False) -> bytes:
    """A whole file, as `--emit-bytecode` writes it; by default in the format's newest version."""
    from .bytecode.writer import write_bytecode

    return b"".join(write_bytecode(op, version=version, elide_resources=elide_resources))


@deep_recursion()
def verify(op: Op) -> None:
    """Raises a `Diagnostic` unless the op and all inside it are valid."""
    verifier.verify(op)


@deep_recursion()
def run_pipeline(op: Op, text: str, instruments: Iterable[pipeline.Instrumentation] = ()) -> None:
    """Runs passes such as `canonicalize{top-down=false},func.func(cse)` on the op, in place."""
    pipeline.run_pipeline(op, text, instruments)


@deep_recursion()
def run_pass(op: Op, name: str, /, **options: object) -> None:
    """Runs one pass, with its options as Python values."""
    pipeline.run_pass(op, name, **options)

"""The one way from text to verified IR, and the one way back, for the commands and the API."""

from __future__ import annotations

from typing import NamedTuple

from .context import SYNTAXES
from .ir import Diagnostic, Op
from .ir.locations import FileLocation, Source
from .ir.verifier import verify
from .syntax.printer import DEFAULT_OPTIONS, PrintOptions, print_file
from .syntax.reader import parse

_BYTECODE_MAGIC = b"ML\xefR"


class Document(NamedTuple):
    op: Op
    syntax: str  # The newest one in which the text was valid.


def decode(data: bytes, name: str) -> str:
    """A file's text. Bytes that are not UTF-8 survive, to be written back by `encode`."""
    if data.startswith(_BYTECODE_MAGIC):
        file = "" if name == "<stdin>" else f" {name}"
        raise Diagnostic(
            "this is MLIR bytecode, which pyopt does not read; "
            f"convert it with `mlir-opt{file} -o text.mlir`",
            FileLocation(name, 0, 0),
        )
    return data.decode("utf-8", "surrogateescape").removeprefix("\ufeff")


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def read_document(
    source: Source, *, allow_unregistered: bool = False, implicit_module: bool = True
) -> Document:
    """Parses and verifies. Raises a `Diagnostic`."""
    op = parse(source, allow_unregistered=allow_unregistered, implicit_module=implicit_module)
    verify(op)
    return Document(op, SYNTAXES[-1])


def write_document(document: Document, options: PrintOptions = DEFAULT_OPTIONS) -> str:
    return print_file(document.op, options)

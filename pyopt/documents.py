"""The one way from a file to verified IR, and the one way back, for the commands and the API."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .context import SYNTAXES
from .ir import Diagnostic, Op
from .ir.locations import Source
from .ir.verifier import verify
from .syntax.printer import DEFAULT_OPTIONS, PrintOptions, print_file
from .syntax.reader import parse

if TYPE_CHECKING:
    from mmap import mmap

_BYTECODE_MAGIC = b"ML\xefR"


class Document(NamedTuple):
    op: Op
    syntax: str  # To print in: by default, the newest in which the text was valid.


class Bytecode(Source):
    """A file that has no text to quote or to split."""

    __slots__ = ("data",)

    def __init__(self, name: str, data: bytes | mmap) -> None:
        super().__init__(name, "")
        self.data = data

    def line_text(self, line: int) -> None:
        return None


def source_of(data: bytes | mmap, name: str) -> Source:
    """In text, bytes that are not UTF-8 survive, to be written back by `encode`."""
    if data[: len(_BYTECODE_MAGIC)] == _BYTECODE_MAGIC:
        return Bytecode(name, data)
    return Source(name, str(data, "utf-8", "surrogateescape").removeprefix("\ufeff"))


def encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def read_document(
    source: Source,
    *,
    allow_unregistered: bool = False,
    implicit_module: bool = True,
    syntax: str | None = None,
) -> Document:
    """Reads and verifies bytecode, or text in any syntax. Raises a `Diagnostic`.

    Naming the `syntax` to print in asks for a conversion, which also repairs what only the
    verifiers of older releases accepted.
    """
    if isinstance(source, Bytecode):
        from .bytecode.reader import read_bytecode

        op = read_bytecode(source.name, source.data, allow_unregistered, implicit_module)
        return Document(op, syntax or SYNTAXES[-1])
    current: Op | Diagnostic
    try:
        current = parse(
            source, allow_unregistered=allow_unregistered, implicit_module=implicit_module
        )
        verify(current)
        if not _may_be_old(source.text, allow_unregistered):
            return Document(current, syntax or SYNTAXES[-1])
    except Diagnostic as error:
        current = error
    from .history import read_old_file

    op, found = read_old_file(
        source,
        current,
        allow_unregistered=allow_unregistered,
        implicit_module=implicit_module,
        tolerant=syntax is not None,
    )
    return Document(op, syntax or found)


def _may_be_old(text: str, allow_unregistered: bool) -> bool:
    """Whether a file that is valid today may have ops or attributes that once meant more."""
    if allow_unregistered and ('"std.' in text or '"func"(' in text or '"module"(' in text):
        return True
    if "bufferization.escape" in text or ("#dlti.dl_entry" in text and "xi32>" in text):
        return True
    return ('atomic_rmw"(' in text or '"affine.parallel"(' in text) and "<{" not in text


def write_document(document: Document, options: PrintOptions = DEFAULT_OPTIONS) -> str:
    """Raises a `Diagnostic` at an op that the document's syntax cannot express."""
    if document.syntax == SYNTAXES[-1]:
        return print_file(document.op, options)
    if document.syntax not in SYNTAXES:
        raise ValueError(f"unknown syntax '{document.syntax}': choose from {', '.join(SYNTAXES)}")
    from .history import print_old_file

    return print_old_file(document.op, document.syntax, options)

"""What every command does around its work: set-up, files, and a quick, quiet exit."""

from __future__ import annotations

import gc
import os
import stat
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, BinaryIO, NoReturn

from ..documents import encode, source_of
from ..ir.locations import Source
from ..recursion import RECURSION_LIMIT

if TYPE_CHECKING:
    from mmap import mmap

STDIN = "<stdin>"
_LARGE_FILE = 1 << 24

Piece = str | bytes | bytearray | memoryview  # Of output. Pieces are not joined: some are weights.


class CommandError(Exception):
    """A mistake that has no place in the input, such as an unknown flag or a missing file."""


def run_command(command: Callable[[list[str]], int], name: str, error_status: int = 1) -> NoReturn:
    """Calls `command` with the arguments, and exits with the status that it returns."""
    # The IR is one big cycle that lives to the end: collecting it, now or then, only takes time.
    gc.disable()
    sys.setrecursionlimit(RECURSION_LIMIT)
    try:
        try:
            status = command(sys.argv[1:])
        except CommandError as error:
            write_error(f"{name}: error: {error}\n")
            status = error_status
        _flush()
    except BrokenPipeError:
        status = 128 + 13  # As if by SIGPIPE.
    except KeyboardInterrupt:
        status = 128 + 2  # As if by SIGINT.
    if sys.gettrace() or sys.getprofile():
        sys.exit(status)  # Coverage and profilers report during teardown.
    os._exit(status)


def read_input(path: str) -> Source:
    """A file, or standard input for `-`."""
    name = STDIN if path == "-" else path
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as file:
            return source_of(_contents(file), name)
    except OSError as error:
        raise CommandError(f"cannot open input file '{name}': {error.strerror}") from None


def _contents(file: BinaryIO) -> bytes | mmap:
    """A large file is mapped, so that its weights go to the output without a copy on the way."""
    if os.fstat(file.fileno()).st_size < _LARGE_FILE or file.tell():
        return file.read()
    from mmap import ACCESS_READ, mmap

    return mmap(file.fileno(), 0, access=ACCESS_READ)


def write_error(text: str) -> None:
    if sys.stderr is not None:
        _write_all(2, encode(text))


def show_progress(text: str) -> None:
    """Replaces the last such line, on a terminal; an empty text clears it."""
    if os.isatty(2):
        write_error(f"\r\x1b[K{text[: os.get_terminal_size(2).columns - 1]}")


def write_output(*pieces: Piece) -> None:
    try:
        for piece in pieces:
            _write_all(1, _encoded(piece))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot write the output: {error.strerror}") from None


def _flush() -> None:
    """Sends on what plug-ins have printed. A stream that was closed at the start is None."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.flush()


def _encoded(piece: Piece) -> bytes | bytearray | memoryview:
    return encode(piece) if isinstance(piece, str) else piece


def _write_all(descriptor: int, data: bytes | bytearray | memoryview) -> None:
    _flush()
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]


def make_folder(path: str) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot create the folder '{path}': {error.strerror}") from None


def write_file(path: str, *pieces: Piece) -> None:
    """Writes the file whole, or leaves it as it was."""
    try:
        mode = os.stat(path).st_mode if os.path.exists(path) else None
        if mode is None or stat.S_ISREG(mode):
            _replace_file(os.path.realpath(path), pieces, mode)
        else:  # A device or a pipe, such as /dev/null, must not be replaced.
            with open(path, "wb") as file:
                file.writelines(map(_encoded, pieces))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot open output file '{path}': {error.strerror}") from None


def _replace_file(path: str, pieces: Iterable[Piece], mode: int | None) -> None:
    # Not made from the file's name, which may be as long as a name can be.
    temporary = os.path.join(os.path.dirname(path), f".pyopt-{os.urandom(6).hex()}")
    try:
        with open(temporary, "xb") as file:
            file.writelines(map(_encoded, pieces))
        if mode is not None:
            os.chmod(temporary, stat.S_IMODE(mode))
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(temporary)

"""What `pyopt-run`, `pyopt-equiv` and `pyopt-translate` share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

import click
import numpy as np

from ..documents import read_document
from ..interpreter.elements import Array
from ..interpreter.lanes import scaled_by
from ..ir import Diagnostic, Op
from ..ir.locations import Source
from ..pipeline import OptionError
from ..pipeline.crashes import crash_diagnostic
from ..plugins import load_plugin
from .diagnostics import DiagnosticPrinter
from .process import CommandError, read_input, run_command

Command = Callable[..., int]
_SETTINGS: dict[str, Any] = {"standalone_mode": False, "help_option_names": ["-h", "--help"]}
_sources: dict[str, Source] = {}  # The files that have been read, for quoting in diagnostics.


def read_program(path: str) -> Op:
    source = read_input(path)
    _sources[source.name] = source
    return read_document(source, allow_unregistered=True).op


def portable(array: Array) -> Array:
    """The same numbers in a dtype that a .npy file can name."""
    array = np.asarray(array)
    if array.dtype == object:
        raise CommandError("integers wider than 64 bits cannot be saved")
    return array if array.dtype.isbuiltin == 1 else array.astype(np.float32)


def vscale_option(default: int) -> Callable[[Command], Command]:
    """Holds for as long as the command runs."""
    return click.option(
        "--vscale",
        default=default,
        type=click.IntRange(1),
        metavar="N",
        help=f"Make scalable vectors N times as long. Default: {default}.",
        expose_value=False,
        callback=lambda context, _, vscale: context.with_resource(scaled_by(vscale)),
    )


def run_click(command: click.Command, name: str, error_status: int) -> NoReturn:
    plugins = click.Option(
        ["--load-dialect-plugin"],
        multiple=True,
        metavar="FILE.py",
        help="Load a dialect from a Python file.",
        expose_value=False,
        callback=lambda _, __, paths: [load_plugin(path) for path in paths],
    )
    command.params.append(plugins)

    def attempt(arguments: list[str]) -> int:
        try:
            status: int = command.main(arguments, name, **_SETTINGS)
            return status
        except click.Abort:
            raise KeyboardInterrupt from None
        except click.ClickException as error:
            raise CommandError(error.format_message()) from None
        except OptionError as error:
            raise CommandError(error) from None
        except (BrokenPipeError, CommandError):
            raise
        except Diagnostic as error:
            _show(error)
        except Exception as error:
            _show(crash_diagnostic(error, name))
        return error_status

    run_command(attempt, name, error_status)


def _show(error: Diagnostic) -> None:
    place = error.location.file_location()
    DiagnosticPrinter(_sources.get(place.file) if place else None, show_ops=False)(error)

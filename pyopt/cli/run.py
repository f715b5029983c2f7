"""The `pyopt-run` command: run a function."""

from __future__ import annotations

import ast
import io
from collections.abc import Sequence
from typing import NoReturn

import click
import numpy as np

from ..interpreter.elements import Array
from ..interpreter.functions import find_entry, from_array, to_array
from ..interpreter.inputs import InputSearch, Style
from ..interpreter.machine import UNLIMITED
from ..ir import Diagnostic
from .process import CommandError, write_bytes, write_error, write_output
from .programs import portable, read_program, run_click


def main() -> NoReturn:
    run_click(command, "pyopt-run", error_status=1)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("file")
@click.option("--entry", metavar="NAME", help="The function. Default: main, or the only one.")
@click.option(
    "--input",
    "inputs",
    multiple=True,
    metavar="A.npy|NUMBER",
    help="The next argument. Those left out are random.",
)
@click.option("--output", metavar="R.npz", help="Save the results as out0, out1, ...")
@click.option("--seed", default=0, type=click.IntRange(0), help="Of the random arguments.")
def command(
    file: str, entry: str | None, inputs: Sequence[str], output: str | None, seed: int
) -> int:
    """Run a function of FILE on NumPy, and print or save its results.

    Buffer arguments are shown after the results, as arg0, arg1, ...
    """
    function = find_entry(read_program(file), entry)
    if len(inputs) > len(function.arguments):
        message = f"takes {len(function.arguments)} arguments, but got {len(inputs)}"
        raise Diagnostic(f"@{function.sym_name} {message}", function.location)
    given = {a.index: from_array(_load(text), a) for text, a in zip(inputs, function.arguments)}
    search = InputSearch(function, Style("uneven", "ordinary"), seed, given=given)
    _, outcome = search.run(UNLIMITED)
    type = function.function_type
    named = [(f"out{i}", result, type.results[i]) for i, result in enumerate(outcome.results)]
    # A file holds just the results, unless the function has only its buffers to show.
    if output is None or not named:
        named += [(f"arg{i}", buffer, type.inputs[i]) for i, buffer in outcome.buffers.items()]
    arrays = {name: to_array(tensor, type) for name, tensor, type in named}
    if output is None:
        for name, _, each in named:
            text = str(arrays[name])
            write_output(f"{name}: {each} ={chr(10) if chr(10) in text else ' '}{text}\n")
        return 0
    for name, array in arrays.items():
        if count := np.count_nonzero(np.ma.getmask(array)):
            write_error(f"pyopt-run: warning: {count} elements of {name} are undefined\n")
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **{name: portable(a) for name, a in arrays.items()})
    write_bytes(output, archive.getvalue())
    return 0


def _load(text: str) -> Array:
    """The array in a .npy file, or one that is typed out, such as `3`, `true` or `[1.5, 2]`."""
    words = {"true": True, "false": False, "inf": np.inf, "-inf": -np.inf, "nan": np.nan}
    try:
        return np.array(words[text] if text in words else ast.literal_eval(text))
    except (ValueError, SyntaxError, TypeError):
        pass
    try:
        with open(text, "rb") as file:
            return np.lib.format.read_array(file)
    except OSError as error:
        raise CommandError(f"cannot open input file '{text}': {error.strerror}") from None
    except (ValueError, EOFError) as error:
        raise CommandError(f"'{text}' is not a .npy file of numbers: {error}") from None

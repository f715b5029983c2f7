"""The `pyopt-run` command: run a function."""

from __future__ import annotations

import ast
import io
from collections.abc import Sequence
from typing import Any, NoReturn

import click
import numpy as np

from ..dialects.func import FunctionLike
from ..interpreter.elements import Array, is_integer, signedness_of, width_of
from ..interpreter.errors import Stopped
from ..interpreter.functions import check_count, find_entry, from_array, to_array
from ..interpreter.inputs import InputSearch, Style
from ..interpreter.lanes import scalar_of
from ..interpreter.machine import UNLIMITED
from ..interpreter.runner import printout
from ..interpreter.values import Tensor
from ..ir import Diagnostic, Value
from .process import CommandError, write_error, write_file, write_output
from .programs import portable, read_program, run_click, vscale_option


def main() -> NoReturn:
    run_click(command, "pyopt-run", error_status=1)


@click.command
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
@click.option("--check-leaks", is_flag=True, help="Fail if a buffer is neither freed nor returned.")
@click.option("--native", is_flag=True, help="Compile the function, instead of interpreting it.")
@click.option("--benchmark", is_flag=True, help="Compile it, and report how long a call takes.")
@vscale_option(1)
def command(
    file: str,
    entry: str | None,
    inputs: Sequence[str],
    output: str | None,
    seed: int,
    check_leaks: bool,
    native: bool,
    benchmark: bool,
) -> int:
    """Run a function of FILE, and print or save its results.

    Buffer arguments are shown after the results, as arg0, arg1, ...
    """
    function = find_entry(read_program(file), entry)
    if len(inputs) > len(function.arguments):
        check_count(function, len(inputs))
    given = {a.index: _argument(text, a) for text, a in zip(inputs, function.arguments)}
    search = InputSearch(function, Style("uneven", "ordinary"), seed, given=given)
    if not native and not benchmark:
        _show(function, *_interpret(search, check_leaks), output)
        return 0
    if check_leaks:
        raise CommandError("only the interpreter can --check-leaks")
    from .natively import NativeRun

    run = NativeRun(search)
    _show(function, *run.call(), output)
    write_output(run.timing() if benchmark else "")
    return 0


def _interpret(search: InputSearch, check_leaks: bool) -> tuple[list[Array], dict[int, Array]]:
    """The results, and the buffer arguments by position."""
    try:
        _, outcome = search.run(UNLIMITED)
    except Stopped as stop:
        write_output(stop.printed)
        raise
    type = search.function.function_type
    results = list(map(to_array, outcome.results, type.results))
    write_output(printout(type, outcome.machine.printed, results))
    if check_leaks and outcome.leaks:
        raise outcome.leaks[0].error("allocates a buffer that is never freed")
    return results, {i: to_array(buffer, type.inputs[i]) for i, buffer in outcome.buffers.items()}


def _show(
    function: FunctionLike, results: list[Array], buffers: dict[int, Array], output: str | None
) -> None:
    type = function.function_type
    named = [(f"out{i}", result, type.results[i]) for i, result in enumerate(results)]
    # A file holds just the results, unless the function has only its buffers to show.
    if output is None or not named:
        named += [(f"arg{i}", buffer, type.inputs[i]) for i, buffer in buffers.items()]
    if output is None:
        for name, array, each in named:
            text = str(array)
            gap = "\n" if "\n" in text else " "
            write_output(f"{name}: {each} ={gap}{text}\n")
        return
    for name, array, _ in named:
        if count := np.count_nonzero(np.ma.getmask(array)):
            write_error(f"pyopt-run: warning: {count} elements of {name} are undefined\n")
    archive = io.BytesIO()
    np.savez(archive, allow_pickle=False, **{name: portable(array) for name, array, _ in named})
    write_file(output, archive.getvalue())


def _argument(text: str, argument: Value) -> Tensor:
    """From a .npy file, or typed out, as `3`, `true` or `[1.5, inf]`."""
    element = scalar_of(argument.type)
    try:
        array = np.array(_literal(ast.parse(text.strip(), mode="eval").body), object)
    except (ValueError, SyntaxError):
        array = _load(text)
    if array.dtype == object:
        kinds = set(map(type, array.flat))
        if list in kinds:
            raise CommandError(f"the rows of '{text}' differ in length")
        if not is_integer(element) or kinds & {float, complex}:
            array = np.array([_inexact(x) for x in array.flat]).reshape(array.shape)
    if is_integer(element) and array.dtype.kind in "iuO" and array.size:
        # A signless integer may be written as signed or as unsigned.
        count, sign = 2 ** width_of(element), signedness_of(element)
        fitting = range(0 if sign == "u" else -(count // 2), count // 2 if sign == "s" else count)
        for number in int(array.min()), int(array.max()):
            if number not in fitting:
                message = f"argument #{argument.index} is of type '{argument.type}'"
                raise Diagnostic(f"{message}, which cannot hold {number}", argument.location)
        if array.dtype == object:
            array = np.asarray((array + count // 2) % count - count // 2, object)
    return from_array(array, argument)


def _literal(node: ast.expr) -> Any:
    match node:
        case ast.List(items) | ast.Tuple(items):
            return [_literal(item) for item in items]
        case ast.Name("true" | "false"):
            return node.id == "true"
        case ast.Name("inf" | "nan") | ast.UnaryOp(operand=ast.Name("inf" | "nan")):
            return float(ast.unparse(node))
    number = ast.literal_eval(node)
    if not isinstance(number, int | float | complex):
        raise CommandError(f"{number!r} is not a number")
    return number


def _inexact(number: complex) -> complex:
    """By way of text, which makes an infinity of an integer that is too large."""
    return float(str(int(number))) if isinstance(number, int) else number


def _load(path: str) -> Array:
    try:
        with open(path, "rb") as file:
            return np.lib.format.read_array(file)
    except OSError as error:
        raise CommandError(f"cannot open input file '{path}': {error.strerror}") from None
    except (ValueError, EOFError) as error:
        raise CommandError(f"'{path}' is not a .npy file of numbers: {error}") from None

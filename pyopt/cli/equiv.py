"""The `pyopt-equiv` command: do two files compute the same?"""

from __future__ import annotations

import io
import os
import re
import shlex
from math import isnan
from typing import NoReturn

import click
import numpy as np

from ..interpreter.compare import Verdict, is_unchanged, verdicts
from ..interpreter.compare.trials import DEFAULT_SECONDS, Limits
from ..interpreter.functions import functions_in
from ..interpreter.lanes import CHECKED_VSCALE
from ..ir import Op
from ..native.checks import fallback
from ..recursion import deep_recursion
from .process import CommandError, make_folder, show_progress, write_file, write_output
from .programs import portable, read_program, run_click, vscale_option

SAME, DIFFERENT, BAD_INPUT, UNCHECKED = range(4)


def main() -> NoReturn:
    run_click(command, "pyopt-equiv", error_status=BAD_INPUT)


@click.command
@click.argument("before")
@click.argument("after")
@click.option("--entry", metavar="NAME", help="Compare only this function.")
@click.option("--save-inputs", metavar="DIR", help="Save inputs that show a difference, as .npy.")
@click.option("--seed", default=0, type=click.IntRange(0), help="Of the generated inputs.")
@click.option("--strict", is_flag=True, help="Fail if a changed function cannot be checked.")
@click.option("--check-leaks", is_flag=True, help="Require AFTER to free what it does not return.")
@click.option(
    "--budget",
    default=DEFAULT_SECONDS,
    type=click.FloatRange(0, 1e6, min_open=True),
    metavar="SECONDS",
    help=f"The most time to spend on one function. Default: {DEFAULT_SECONDS:g}.",
)
@vscale_option(CHECKED_VSCALE)
@deep_recursion()
def command(
    before: str,
    after: str,
    entry: str | None,
    save_inputs: str | None,
    seed: int,
    strict: bool,
    check_leaks: bool,
    budget: float,
) -> int:
    """Run the functions of BEFORE and of AFTER on the same generated inputs.

    Exit status 0: the same results; 1: they differ; 2: bad input; 3: nothing could be checked or,
    with --strict, some changed function could not.
    """
    if isnan(budget):
        raise CommandError("--budget must be a number of seconds")
    old, new = read_program(before), read_program(after)
    statuses, is_incomplete = set(), False
    limits = Limits(budget, forbids_leaks=check_leaks, fallback=fallback())
    for verdict in verdicts(old, new, entry, seed, limits, show_progress):
        write_output(f"{verdict}\n")
        statuses.add(verdict.status)
        if strict and verdict.status == "unchecked":
            is_incomplete |= not is_unchanged(verdict.function, old, new)
        if save_inputs is not None and verdict.status == "different":
            _show_how_to_repeat(verdict, after, new, save_inputs)
    if not statuses:
        write_output("not checked: the files define no function in common\n")
    if "different" in statuses:
        return DIFFERENT
    return SAME if "same" in statuses and not is_incomplete else UNCHECKED


def _show_how_to_repeat(verdict: Verdict, path: str, module: Op, folder: str) -> None:
    if verdict.inputs or verdict.function in functions_in(module):
        flags = [f"--input={each}" for each in _save(verdict, folder)]
        again = shlex.join(["pyopt-run", path, f"--entry={verdict.function}", *flags])
        write_output(f"  to see it: {again}\n")


def _save(verdict: Verdict, folder: str) -> list[str]:
    make_folder(folder)
    stem = os.path.join(folder, re.sub(r"[^\w-]", "_", verdict.function))
    paths = [f"{stem}.arg{position}.npy" for position in range(len(verdict.inputs))]
    for path, array in zip(paths, verdict.inputs):
        file = io.BytesIO()
        np.save(file, portable(array), allow_pickle=False)
        write_file(path, file.getvalue())
    return paths

"""The `pyopt-equiv` command: do two files compute the same?"""

from __future__ import annotations

import io
import os
import re
import shlex
from typing import NoReturn

import click
import numpy as np

from ..interpreter import Verdict, compare
from .process import CommandError, write_file, write_output
from .programs import portable, read_program, run_click

SAME, DIFFERENT, BAD_INPUT, UNCHECKED = range(4)


def main() -> NoReturn:
    run_click(command, "pyopt-equiv", error_status=BAD_INPUT)


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("before")
@click.argument("after")
@click.option("--entry", metavar="NAME", help="Compare only this function.")
@click.option("--save-inputs", metavar="DIR", help="Save inputs that show a difference, as .npy.")
@click.option("--seed", default=0, type=click.IntRange(0), help="Of the generated inputs.")
def command(before: str, after: str, entry: str | None, save_inputs: str | None, seed: int) -> int:
    """Run every function that BEFORE and AFTER both define, on the same generated inputs.

    Exit status 0: the same results; 1: they differ; 2: bad input; 3: nothing could be checked.
    """
    verdicts = compare(read_program(before), read_program(after), entry=entry, seed=seed)
    for verdict in verdicts:
        write_output(f"{verdict}\n")
        if save_inputs is not None and verdict.status == "different":
            flags = [f"--input={path}" for path in _save(verdict, save_inputs)]
            again = shlex.join(["pyopt-run", after, f"--entry={verdict.function}", *flags])
            write_output(f"  to see it: {again}\n")
    if not verdicts:
        write_output("not checked: the files define no function in common\n")
    statuses = {verdict.status for verdict in verdicts}
    return DIFFERENT if "different" in statuses else SAME if "same" in statuses else UNCHECKED


def _save(verdict: Verdict, folder: str) -> list[str]:
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise CommandError(f"cannot create '{folder}': {error.strerror}") from None
    stem = os.path.join(folder, re.sub(r"[^\w-]", "_", verdict.function))
    paths = [f"{stem}.arg{position}.npy" for position in range(len(verdict.inputs))]
    for path, array in zip(paths, verdict.inputs):
        file = io.BytesIO()
        np.save(file, portable(array), allow_pickle=False)
        write_file(path, file.getvalue())
    return paths

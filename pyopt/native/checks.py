"""Hands native code to the checks of the interpreter, which is the layer below."""

from __future__ import annotations

from functools import cache
from importlib.util import find_spec

from .. import interpreter
from ..interpreter.compare.trials import DEFAULT_SECONDS, Fallback
from ..interpreter.lanes import CHECKED_VSCALE
from ..ir import Op


def compare(
    before: Op,
    after: Op,
    *,
    entry: str | None = None,
    seed: int = 0,
    budget: float = DEFAULT_SECONDS,
    vscale: int = CHECKED_VSCALE,
) -> list[interpreter.Verdict]:
    """A verdict for each function of `before`, or for `entry` alone.

    `budget` limits the seconds that each may take, and `vscale` scales scalable vectors.
    """
    return interpreter.compare(
        before, after, entry=entry, seed=seed, budget=budget, vscale=vscale, fallback=fallback()
    )


def fallback() -> Fallback | None:
    """For the checks of one pipeline or pair of files. It loads LLVM only once it is needed."""

    @cache
    def trials() -> Fallback:
        from .comparison import NativeTrials

        return NativeTrials()

    return (lambda *arguments: trials()(*arguments)) if find_spec("llvmlite") else None

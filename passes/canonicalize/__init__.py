"""`-canonicalize`. Each dialect's patterns are in the module of its name, loaded on first use."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.rewrite import Canonicalizations, apply_patterns
from pyopt.rewrite.greedy import RegionSimplify


@register_pass("canonicalize", title="Canonicalizer")
def canonicalize(
    root: Op,
    *,
    top_down: bool = True,
    region_simplify: RegionSimplify = "normal",
    max_iterations: int = 10,
    max_num_rewrites: int = -1,
    test_convergence: bool = False,
    disable_patterns: Sequence[str] = (),
    enable_patterns: Sequence[str] = (),
) -> bool:
    """Fold ops, apply each dialect's simplifications and erase dead code.

    Sweeps until nothing changes, at most `max-iterations` times and with at most
    `max-num-rewrites` rewrites a sweep (-1: no limit); with `test-convergence`, reaching the limit
    is an error. `region-simplify=aggressive` also merges identical blocks. `disable-patterns` and
    `enable-patterns` take the names that `--explain` shows, or mlir-opt's.
    """
    changed, converged = apply_patterns(
        root,
        [Canonicalizations(enable=enable_patterns, disable=disable_patterns)],
        top_down=top_down,
        region_simplify=region_simplify,
        max_iterations=None if max_iterations < 0 else max_iterations,
        max_rewrites=None if max_num_rewrites < 0 else max_num_rewrites,
    )
    if test_convergence and not converged:
        raise root.plain_error(f"canonicalization did not converge in {max_iterations} iterations")
    return changed

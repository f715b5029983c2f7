"""`-test-linalg-transform-patterns`: mlir-opt's spelling of rewrites that have no pass."""

from __future__ import annotations

from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.rewrite import apply_patterns

from .hoist_padding import hoist_padding
from .unused import UNUSED_PATTERNS


@register_pass("test-linalg-transform-patterns")
def linalg_transform_patterns(
    root: Op,
    *,
    test_erase_unused_operands_and_results: bool = False,
    test_hoist_padding: int = 0,
    test_hoist_padding_2_level: bool = False,
) -> None:
    """Run the rewrites that the options name.

    `test-erase-unused-operands-and-results` prunes each `linalg.generic`. `test-hoist-padding=N`
    is -hoist-padding=num-loops=N, and `test-hoist-padding-2-level` is that with 2.
    """
    if test_erase_unused_operands_and_results:
        apply_patterns(root, UNUSED_PATTERNS)
    if test_hoist_padding or test_hoist_padding_2_level:
        hoist_padding(root, num_loops=test_hoist_padding or 2)

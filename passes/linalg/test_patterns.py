"""`-test-linalg-transform-patterns`: mlir-opt's spelling of rewrites that have no pass."""

from __future__ import annotations

from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.rewrite import apply_patterns

from .unused import UNUSED_PATTERNS


@register_pass("test-linalg-transform-patterns")
def linalg_transform_patterns(
    root: Op, *, test_erase_unused_operands_and_results: bool = False
) -> None:
    """Run the rewrites that the options name.

    `test-erase-unused-operands-and-results` prunes each `linalg.generic`.
    """
    if test_erase_unused_operands_and_results:
        apply_patterns(root, UNUSED_PATTERNS)

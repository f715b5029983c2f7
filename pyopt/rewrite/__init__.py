"""Changing IR: the rewriter, patterns, and the greedy driver that applies them."""

from .greedy import Convergence, apply_patterns, apply_patterns_to
from .patterns import Canonicalizations, Pattern, canonicalization, pattern
from .rewriter import REWRITTEN, Declined, Outcome, Rewriter, Rewritten, outcome_of

__all__ = [
    "REWRITTEN",
    "Canonicalizations",
    "Convergence",
    "Declined",
    "Outcome",
    "Pattern",
    "Rewriter",
    "Rewritten",
    "apply_patterns",
    "apply_patterns_to",
    "canonicalization",
    "outcome_of",
    "pattern",
]

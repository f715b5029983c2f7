"""Canonical forms of the arith dialect. Folding has moved commuting constants to the right."""

from . import arithmetic, casts, comparisons

__all__ = ["arithmetic", "casts", "comparisons"]

"""Canonicalization patterns of the scf dialect."""

# isort: off
from . import branches, loops, parallel
from . import forwarding  # Last, so that an op's own patterns are tried first.

__all__ = ["branches", "forwarding", "loops", "parallel"]

"""Canonicalization patterns of the affine dialect."""

from . import conditions, indexing, maps

__all__ = ["conditions", "indexing", "maps"]

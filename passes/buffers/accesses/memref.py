"""Loads and stores of one element, to which any view is as good as another."""

from pyopt.dialects import memref

from ..alias_folding import Access

Access.model(memref.Load, memref.Store)(Access)

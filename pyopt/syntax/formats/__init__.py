"""Formats: one line that gives an op, a type or an attribute its rule, its action and its printer.

docs/formats.md describes the notation.
"""

from .elements import Directive, Writer

__all__ = ["Directive", "Writer"]

"""The in-memory IR: values, ops, types, attributes and the verifier."""

from .builder import Builder
from .core import Attributes, Block, Op, Region, Value
from .diagnostics import Diagnostic
from .folding import IN_PLACE, Folded, Index, constant_int, constant_of
from .interned import Attribute, Type

__all__ = [
    "IN_PLACE",
    "Attribute",
    "Attributes",
    "Block",
    "Builder",
    "Diagnostic",
    "Folded",
    "Index",
    "Op",
    "Region",
    "Type",
    "Value",
    "constant_int",
    "constant_of",
]

"""The actions and phrases of grammar/attributes.lark. Importing a module registers its own."""

from . import dialect_symbols, elements, locations, metadata, simple, types
from .state import AttributeState

__all__ = [
    "AttributeState",
    "dialect_symbols",
    "elements",
    "locations",
    "metadata",
    "simple",
    "types",
]

"""The canonicalizations of the memref dialect. Importing a module registers its own."""

from . import allocation, views

__all__ = ["allocation", "views"]

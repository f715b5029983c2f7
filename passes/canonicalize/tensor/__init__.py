"""The canonicalizations of the tensor dialect. Importing a module registers its own."""

from . import casts, elements, making, pad, reshapes, slices

__all__ = ["casts", "elements", "making", "pad", "reshapes", "slices"]

"""The canonicalizations of the vector dialect. Importing a module registers its own."""

from . import arithmetic, elements, masks, memory, shapes, slices, transfers

__all__ = ["arithmetic", "elements", "masks", "memory", "shapes", "slices", "transfers"]

"""The vector dialect. A vector is held as a tensor is."""

from . import arithmetic, masks, memory, printing, shapes, transfers

__all__ = ["arithmetic", "masks", "memory", "printing", "shapes", "transfers"]

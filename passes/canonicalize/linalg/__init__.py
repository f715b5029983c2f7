"""The linalg dialect's patterns. Where several match one op, they are tried in this order."""

from . import sizes, copies, fills, layouts, packing  # isort: skip

__all__ = ["copies", "fills", "layouts", "packing", "sizes"]

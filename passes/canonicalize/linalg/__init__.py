"""The linalg dialect's patterns. Where several match one op, they are tried in this order."""

from . import sizes, packing, transposes, fills, copies  # isort: skip

__all__ = ["copies", "fills", "packing", "sizes", "transposes"]

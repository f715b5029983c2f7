"""The vector dialect, once `-convert-vector-to-llvm` has rewritten it to work on single rows."""

from . import lanes, memory, printing, reductions

__all__ = ["lanes", "memory", "printing", "reductions"]

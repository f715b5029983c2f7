"""The LLVM dialect. A pointer is a number, and a struct or an array is a tuple."""

from . import calls, computing, memory, vectors

__all__ = ["calls", "computing", "memory", "vectors"]

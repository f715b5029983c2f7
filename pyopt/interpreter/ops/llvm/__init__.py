"""The LLVM dialect. A pointer is a number, and a struct or an array is a tuple."""

from . import calls, computing, integers, memory, predicated, vectors

__all__ = ["calls", "computing", "integers", "memory", "predicated", "vectors"]

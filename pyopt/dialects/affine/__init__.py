"""The affine dialect: index arithmetic, and loops and memory accesses that are written in it."""

from .apply import Apply, Max, Min, MinMax
from .indexing import DelinearizeIndex, LinearizeIndex
from .loops import AffineLoop, For, If, Limit, Parallel, Yield
from .memory import DmaStart, DmaWait, Load, MemoryAccess, Prefetch, Store, VectorLoad, VectorStore

__all__ = [
    "AffineLoop",
    "Apply",
    "DelinearizeIndex",
    "DmaStart",
    "DmaWait",
    "For",
    "If",
    "Limit",
    "LinearizeIndex",
    "Load",
    "Max",
    "MemoryAccess",
    "Min",
    "MinMax",
    "Parallel",
    "Prefetch",
    "Store",
    "VectorLoad",
    "VectorStore",
    "Yield",
]

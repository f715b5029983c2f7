"""The affine dialect: index arithmetic, and loops and memory accesses that are written in it."""

from .apply import Apply, Max, Min, MinMax
from .indexing import DelinearizeIndex, LinearizeIndex

__all__ = ["Apply", "DelinearizeIndex", "LinearizeIndex", "Max", "Min", "MinMax"]

"""The scf dialect: loops and conditionals whose bodies are regions."""

from .branches import ExecuteRegion, If, IndexSwitch, Yield
from .loops import Condition, For, While
from .parallel import Forall, InParallel, Parallel, Reduce, ReduceReturn
from .trips import trip_count

__all__ = [
    "Condition",
    "ExecuteRegion",
    "For",
    "Forall",
    "If",
    "InParallel",
    "IndexSwitch",
    "Parallel",
    "Reduce",
    "ReduceReturn",
    "While",
    "Yield",
    "trip_count",
]

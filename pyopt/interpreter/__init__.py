"""Running IR on NumPy, and comparing what two programs compute. See docs/semantics.md."""

from .compare import Verdict, compare
from .errors import OverBudget, Trap, Unsupported
from .functions import run
from .machine import Machine, semantics
from .values import UNDEFINED, Buffer, Tensor

__all__ = [
    "UNDEFINED",
    "Buffer",
    "Machine",
    "OverBudget",
    "Tensor",
    "Trap",
    "Unsupported",
    "Verdict",
    "compare",
    "run",
    "semantics",
]

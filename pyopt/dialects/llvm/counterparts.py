"""The op of this dialect that computes what an arith or a math op does, by that op's name.

Lowering reads the table one way, and the interpreter the other.
"""

from __future__ import annotations

from ...ir import Op
from ...ir.registry import OPS
from . import intrinsics  # noqa: F401 (it defines ops that are named here)

_NAMES = {
    "arith": {
        **{name + "i": name for name in ("add", "sub", "mul", "and", "or", "xor", "shl", "trunc")},
        **{name + "f": "f" + name for name in ("add", "sub", "mul", "div", "rem", "neg")},
        **{name: name for name in ("sitofp", "uitofp", "fptosi", "fptoui")},
        "divsi": "sdiv",
        "divui": "udiv",
        "remsi": "srem",
        "remui": "urem",
        "shrsi": "ashr",
        "shrui": "lshr",
        "cmpi": "icmp",
        "cmpf": "fcmp",
        "extsi": "sext",
        "extui": "zext",
        "extf": "fpext",
        "truncf": "fptrunc",
        "maxsi": "intr.smax",
        "maxui": "intr.umax",
        "minsi": "intr.smin",
        "minui": "intr.umin",
        **{name + "f": "intr." + name for name in ("maximum", "minimum", "maxnum", "minnum")},
    },
    "math": {
        **{name: "intr." + name for name in ("exp", "exp2", "log", "log2", "log10", "sqrt", "fma")},
        **{name: "intr." + name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
        **{name: "intr." + name for name in ("asin", "acos", "atan", "atan2", "copysign")},
        **{name: "intr." + name for name in ("ceil", "floor", "trunc", "round", "roundeven")},
        **{name: "intr." + name for name in ("ctlz", "cttz", "ctpop")},
        "absf": "intr.fabs",
        "absi": "intr.abs",
        "powf": "intr.pow",
        "fpowi": "intr.powi",
    },
}
COUNTERPARTS: dict[str, type[Op]] = {
    f"{dialect}.{name}": OPS[f"llvm.{counterpart}"]
    for dialect, names in _NAMES.items()
    for name, counterpart in names.items()
}

# LLVM's word for each of arith's rounding modes.
ROUNDING_MODES = {
    "to_nearest_even": "tonearest",
    "downward": "downward",
    "upward": "upward",
    "toward_zero": "towardzero",
    "to_nearest_away": "tonearestaway",
}

# The last word in the names of the intrinsics that repeat an arith op over a vector.
REDUCTIONS = {
    f"arith.{name}": word
    for name, word in {
        **{name + "i": name for name in ("add", "mul", "and", "or", "xor")},
        **{name + sign + "i": sign + name for name in ("max", "min") for sign in "su"},
        **{name + "f": "f" + name for name in ("add", "mul", "maximum", "minimum")},
        **{name + "numf": "f" + name for name in ("max", "min")},
    }.items()
}

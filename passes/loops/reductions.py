"""The kinds of reduction that an `affine.parallel` names, as arith ops and their identities."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, nan
from typing import NamedTuple

from pyopt.dialects import arith
from pyopt.dialects.elementwise import scalar_attr
from pyopt.ir import Attribute, Op, Type, Value
from pyopt.ir.types import IntegerType


class Reduction(NamedTuple):
    combiner: Callable[[Value, Value], Op]
    neutral: Callable[[int], float]  # Of the width of an integer type.

    def identity(self, type: Type) -> Attribute:
        return scalar_attr(self.neutral(type.width if isinstance(type, IntegerType) else 64), type)


REDUCTIONS = {
    "addf": Reduction(arith.AddF, lambda width: 0.0),
    "mulf": Reduction(arith.MulF, lambda width: 1.0),
    "maximumf": Reduction(arith.MaximumF, lambda width: -inf),
    "minimumf": Reduction(arith.MinimumF, lambda width: inf),
    "maxnumf": Reduction(arith.MaxNumF, lambda width: nan),
    "minnumf": Reduction(arith.MinNumF, lambda width: nan),
    "addi": Reduction(arith.AddI, lambda width: 0),
    "muli": Reduction(arith.MulI, lambda width: 1),
    "andi": Reduction(arith.AndI, lambda width: -1),
    "ori": Reduction(arith.OrI, lambda width: 0),
    "xori": Reduction(arith.XOrI, lambda width: 0),
    "maxs": Reduction(arith.MaxSI, lambda width: -(1 << width - 1)),
    "mins": Reduction(arith.MinSI, lambda width: (1 << width - 1) - 1),
    "maxu": Reduction(arith.MaxUI, lambda width: 0),
    "minu": Reduction(arith.MinUI, lambda width: -1),
}

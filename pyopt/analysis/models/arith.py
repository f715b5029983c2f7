"""The arith dialect."""

from __future__ import annotations

import operator
from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from ...dialects import arith
from ...dialects.elementwise import scalar_attr
from ...ir import Attribute, Op, Type, Value
from ...ir.types import IntegerType, element_type
from ..interfaces import Bounded, Combiner

if TYPE_CHECKING:
    from ...ir.affine import AffineExpr
    from ..bounds import Facts, Term

_AFFINE: dict[type[Op], Callable[[AffineExpr, AffineExpr], AffineExpr]] = {
    arith.AddI: operator.add,
    arith.SubI: operator.sub,
    arith.MulI: operator.mul,
    arith.FloorDivSI: operator.floordiv,
    arith.CeilDivSI: lambda a, b: a.ceildiv(b),
}


@Bounded.model(*_AFFINE, arith.MinSI, arith.MaxSI)
class BinaryBounds(Bounded):
    @property
    def kind(self) -> type[Op]:
        return type(self.op)

    def index(self, value: Value, facts: Facts) -> Term | None:
        operands = self.op.operands
        if self.kind in _AFFINE:
            return _AFFINE[self.kind](*map(facts.expr, operands))
        (facts.at_most if self.kind is arith.MinSI else facts.at_least)(value, *operands)
        facts.one_of(value, *operands)
        return None


@Bounded.model(arith.Select)
class SelectBounds(Bounded):
    def index(self, value: Value, facts: Facts) -> None:
        facts.one_of(value, *self.op.operands[1:])


_IDENTITIES: dict[type[Op], float] = {
    **dict.fromkeys([arith.AddF, arith.SubF, arith.AddI, arith.SubI], 0),
    **dict.fromkeys([arith.OrI, arith.XOrI, arith.MaxUI], 0),
    **dict.fromkeys([arith.MulF, arith.DivF, arith.MulI], 1),
    **dict.fromkeys([arith.AndI, arith.MinUI], -1),
    **dict.fromkeys([arith.MaximumF, arith.MaxNumF], -inf),
    **dict.fromkeys([arith.MinimumF, arith.MinNumF], inf),
}


def sign_bit(type: Type) -> int:
    return 1 << max((type.width if isinstance(type, IntegerType) else 64) - 1, 0)


@Combiner.model(*_IDENTITIES)
class ScalarCombiner(Combiner):
    @property
    def _element(self) -> Type:
        return element_type(self.op.results[0].type)

    @property
    def identity(self) -> Attribute:
        return scalar_attr(_IDENTITIES[type(self.op)], self._element)

    @property
    def absorbing(self) -> Attribute | None:
        """Not for `mulf`: 0 * inf is NaN."""
        absorbs = isinstance(self.op, arith.MulI | arith.AndI)
        return scalar_attr(0, self._element) if absorbs else None


@Combiner.model(arith.MinSI, arith.MaxSI)
class SignedExtremum(ScalarCombiner):
    @property
    def identity(self) -> Attribute:
        top = sign_bit(self._element)
        return scalar_attr(top - 1 if isinstance(self.op, arith.MinSI) else -top, self._element)

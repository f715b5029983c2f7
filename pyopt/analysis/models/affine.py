"""The affine dialect."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

from ...dialects import affine
from ...ir import Block, Value
from ...ir.affine import ModExpr, constant
from ...ir.types import VectorType
from ..interfaces import Addressed, Bounded
from . import LoopBounds

if TYPE_CHECKING:
    from ..bounds import Facts, Term


@Bounded.model(affine.Apply)
class ApplyBounds(Bounded):
    op: affine.Apply

    def index(self, value: Value, facts: Facts) -> Term:
        result = facts.results(self.op.map, self.op.operands)[0]
        for part in result.walk():
            if isinstance(part, ModExpr) and part.rhs.symbol_mask:  # The solver sees an unknown.
                facts.at_least(part, 0)
        return result


@Bounded.model(affine.MinMax)
class MinMaxBounds(Bounded):
    op: affine.MinMax

    def index(self, value: Value, facts: Facts) -> None:
        options = facts.results(self.op.map, self.op.operands)
        (facts.at_most if isinstance(self.op, affine.Min) else facts.at_least)(value, *options)
        facts.one_of(value, *options)


@Bounded.model(affine.LinearizeIndex)
class LinearizeBounds(Bounded):
    op: affine.LinearizeIndex

    def index(self, value: Value, facts: Facts) -> Term:
        total = constant(0)
        for digit, size in zip(self.op.multi_index, self.op.bounds):
            total = total * facts.expr(size or 1) + facts.expr(digit)
        return total


@Bounded.model(affine.DelinearizeIndex)
class DelinearizeBounds(Bounded):
    op: affine.DelinearizeIndex

    def index(self, value: Value, facts: Facts) -> Term:
        sizes = [facts.expr(size or 1) for size in self.op.bounds[value.index :]]
        digits = facts.expr(self.op.linear_index) // prod(sizes[1:], start=constant(1))
        return digits % sizes[0] if value.index else digits


@Bounded.model(affine.AffineLoop)
class AffineLoopBounds(LoopBounds):
    op: affine.AffineLoop

    def index(self, value: Value, facts: Facts) -> None:
        for variable, (lower, upper, step) in zip(self.op.induction_vars, self.op.ranges):
            if variable is value:
                facts.counts(value, facts.results(*lower), facts.results(*upper), step)


@Bounded.model(affine.If)
class ConditionBounds(Bounded):
    op: affine.If

    def enter(self, block: Block, facts: Facts) -> None:
        condition = self.op.condition
        exprs = facts.results(condition, self.op.operands)
        for expr, is_equality in zip(exprs, condition.is_equality):
            if block.parent is self.op.then_region:
                (facts.equal if is_equality else facts.at_least)(expr, 0)
            elif len(exprs) == 1 and not is_equality:
                facts.at_most(expr, -1)


@Addressed.model(affine.MemoryAccess)
class AffineAddress(Addressed):
    op: affine.MemoryAccess

    def corner(self, facts: Facts) -> Sequence[Term]:
        return facts.results(self.op.map, self.op.map_operands)


@Addressed.model(affine.VectorLoad, affine.VectorStore)
class AffineLanes(AffineAddress):
    @property
    def extents(self) -> Sequence[int] | None:
        type = self.op.moved_type
        assert isinstance(type, VectorType)
        return None if type.is_scalable else type.shape

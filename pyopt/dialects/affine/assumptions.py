"""Deciding an `affine.min` or `affine.max` under assumptions about its operands."""

from __future__ import annotations

from ...ir import Index, Value, constant_int
from ...ir.affine import AffineExpr, AffineMap, constant, dim, symbol
from ...ir.affine.system import System
from .apply import Apply, Min, MinMax
from .compose import canonicalize


def last_iteration(start: AffineExpr, end: AffineExpr, step: int) -> AffineExpr:
    """The last value of the induction variable of a loop that runs at all."""
    return start + (end - start - 1).simplified() // step * step


class Assumptions(System):
    """A system whose variables stand for values. It knows only what it is told."""

    def __init__(self) -> None:
        super().__init__()
        self._dims: list[Value] = []
        self._symbols: list[Value] = []
        self._exprs: dict[Value, AffineExpr] = {}
        self._has_quotients = False

    def dim(self, value: Value) -> AffineExpr:
        if value not in self._exprs:
            self._exprs[value] = dim(len(self._dims))
            self._dims.append(value)
        return self._exprs[value]

    def symbol(self, index: Index) -> AffineExpr:
        """The number that the index is known to be, or else a variable for it."""
        if isinstance(index, int):
            return constant(index)
        if (number := constant_int(index)) is not None:
            return self._exprs.setdefault(index, constant(number))
        return self._variable(index)

    def _variable(self, value: Value) -> AffineExpr:
        if value not in self._exprs:
            self._exprs[value] = symbol(len(self._symbols))
            self._symbols.append(value)
        return self._exprs[value]

    def assume_in_loop(self, induction_var: Value, lower: Index, upper: Index, step: int) -> None:
        variable, start, end = self.dim(induction_var), self.symbol(lower), self.symbol(upper)
        first, limit = constant_int(lower), constant_int(upper)
        runs_once = first is not None and limit is not None and first + step >= limit
        self._has_quotients |= step > 1 and None in (first, limit)
        self.assume_at_least(variable, start)
        self.assume_at_most(variable, start if runs_once else last_iteration(start, end, step))

    def decide(self, op: MinMax) -> Apply | None:
        """A detached op that computes the same, if one result is always the least or greatest."""
        inputs, split = [self._variable(value) for value in op.operands], op.map.num_dims
        results = op.map.replace(inputs[:split], inputs[split:]).results
        if self.is_contradictory or not all(expr.is_pure_affine for expr in op.map.results):
            return None
        sign = 1 if isinstance(op, Min) else -1
        options = [expr * sign for expr in results]
        ceilings = [bound for bound in map(self.maximum, options) if bound is not None]
        candidates = [constant(min(ceilings))] if ceilings else []
        # Among quotients mlir-opt looks only for a constant.
        if not self._has_quotients and all(expr.linear_form() for expr in op.map.results):
            candidates[:0] = reversed(options)
        for candidate in candidates:
            if all(self.proves_at_most(candidate, option) for option in options):
                return self._application(candidate * sign)
        return None

    def _application(self, expr: AffineExpr) -> Apply:
        map = AffineMap(len(self._dims), len(self._symbols), [expr.simplified()])
        fixed = {
            variable: constant(most)
            for variable in map.inputs
            if (most := self.maximum(variable)) is not None and most == self.minimum(variable)
        }
        return Apply(*canonicalize(map.substitute(fixed), self._dims + self._symbols))

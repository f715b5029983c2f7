"""How the boxes that a slice names, over all iterations of some loops, lie in the whole."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.bounds import Size, compare
from pyopt.dialects import affine
from pyopt.dialects.shaped import Slice
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Index, Op, Value, constant_int
from pyopt.ir.affine import AffineExpr, ConstantExpr, constant, symbol
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import DYNAMIC

Sizes = frozenset[AffineExpr]  # The least of these.


class Partition(NamedTuple):
    is_disjoint: bool = False  # No element is in the boxes of two iterations.
    covers: bool = False  # Each element is in some box.

    @property
    def is_exact(self) -> bool:
        return self.is_disjoint and self.covers


def same_box(a: Slice, b: Slice) -> bool:
    algebra = _Algebra()
    is_plain = a.has_unit_strides and b.has_unit_strides and len(a.sizes) == len(b.sizes)
    return is_plain and algebra.ranges(a) == algebra.ranges(b)


def partition(slice: Slice, loops: Sequence[Op]) -> Partition:
    """Over nested loops, given from the inside out. What cannot be shown is reported false.

    Tensors that the loops slice alike along a dimension are taken to be equally long in it,
    unless their types differ there: that is how a loop of tiles bounds all its operands by one.
    """
    return _Tiling(slice, loops).judge() if slice.has_unit_strides else Partition()


class _Algebra:
    """Index values as expressions over shared symbols, so that equal ones are identical."""

    def __init__(self) -> None:
        self.leaves: dict[Value | Size, AffineExpr] = {}
        self._applied: dict[Op, AffineExpr] = {}

    def expr(self, index: Index) -> AffineExpr:
        known = constant_int(index)
        if known is not None:
            return constant(known)
        assert isinstance(index, Value)
        if isinstance(op := index.owner, affine.Apply):
            if op not in self._applied:
                self._applied[op] = self._results(op)[0]
            return self._applied[op]
        return self._leaf(index)

    def extent(self, shaped: Value, dim: int) -> AffineExpr:
        static = ranked_type(shaped).shape[dim]
        return self._leaf(Size(shaped, dim)) if static == DYNAMIC else constant(static)

    def _leaf(self, quantity: Value | Size) -> AffineExpr:
        if quantity not in self.leaves:
            equal = (x for other, x in self.leaves.items() if compare(quantity, "==", other))
            self.leaves[quantity] = next(equal, symbol(len(self.leaves)))
        return self.leaves[quantity]

    def _results(self, op: affine.Apply | affine.MinMax) -> list[AffineExpr]:
        operands, split = [self.expr(value) for value in op.operands], op.map.num_dims
        return [x.replace(operands[:split], operands[split:]).simplified() for x in op.map.results]

    def sizes(self, size: Index) -> Sizes:
        """The terms of a minimum. A size that is kept from being negative counts as itself."""
        op = None if isinstance(size, int) else size.owner
        if not isinstance(op, affine.MinMax):
            return frozenset([self.expr(size)])
        terms = set(self._results(op))
        if isinstance(op, affine.Max):
            terms.discard(constant(0))
            if len(terms) != 1:
                return frozenset([self.expr(size)])
        for operand in op.operands:
            if (leaf := self.expr(operand)) in terms:
                terms = terms - {leaf} | self.sizes(operand)
        return frozenset(terms)

    def ranges(self, slice: Slice) -> list[tuple[AffineExpr, Sizes]]:
        return [(self.expr(o), self.sizes(size)) for o, size in zip(slice.offsets, slice.sizes)]


class _Counter(NamedTuple):
    start: AffineExpr
    end: AffineExpr
    step: AffineExpr

    @property
    def trips(self) -> int | None:
        count = (self.end - self.start).ceildiv(self.step).simplified()
        return count.value if isinstance(count, ConstantExpr) else None


class _Tiling:
    def __init__(self, slice: Slice, loops: Sequence[Op]) -> None:
        self.slice, self.loops, self.algebra = slice, loops, _Algebra()
        self.counters: dict[AffineExpr, _Counter] = {}

    def judge(self) -> Partition:
        algebra = self.algebra
        for loop in reversed(self.loops):
            if not isinstance(loop, LoopLike) or not loop.bounds:
                return Partition()
            for counted, bounds in zip(loop.induction_vars, loop.bounds):
                counter = _Counter(*map(algebra.expr, bounds))
                if counter.trips == 1:
                    algebra.leaves[counted] = counter.start
                else:
                    name = algebra.leaves[counted] = symbol(len(algebra.leaves))
                    self.counters[name] = counter
        idle, covers = dict(self.counters), True
        for dim, (offset, sizes) in enumerate(algebra.ranges(self.slice)):
            extents = self._extents(dim, offset, sizes)
            variable = next((v for v in idle if v.symbol_mask & offset.symbol_mask), None)
            if variable is None:
                is_whole = all(any(_at_least(size, x) for x in extents) for size in sizes)
                covers &= offset is constant(0) and is_whole
                continue
            counter, scale = idle[variable], offset.substitute({variable: constant(1)}).simplified()
            pitch = (scale * counter.step).simplified()
            if (variable * scale).simplified() is not offset or not self._is_fixed(scale, *counter):
                return Partition()
            if not any(_at_least(pitch, size) for size in sizes):
                return Partition()
            del idle[variable]
            ends = [(size + offset).simplified() for size in sizes - {pitch}]
            covers &= counter.start is constant(0) and any(
                _reaches(counter, scale, extent) and all(_at_least(end, extent) for end in ends)
                for extent in extents
            )
        all_run = all((counter.trips or 0) > 0 for counter in idle.values())
        return Partition(not idle, covers and all_run)

    def _is_fixed(self, *exprs: AffineExpr) -> bool:
        """Whether they are the same in all iterations."""
        fixed = 0
        for leaf, name in self.algebra.leaves.items():
            if not self.loops[-1].defines(leaf.shaped if isinstance(leaf, Size) else leaf):
                fixed |= name.symbol_mask
        return not any(expr.symbol_mask & ~fixed for expr in exprs)

    def _extents(self, dim: int, offset: AffineExpr, sizes: Sizes) -> list[AffineExpr]:
        """The whole's extent, and those that are taken to equal it."""
        own = self.algebra.extent(self.slice.whole, dim)
        extents = [own]
        for other in self.loops[-1].walk(Slice):
            for position, span in enumerate(self.algebra.ranges(other)):
                if span == (offset, sizes):
                    extent = self.algebra.extent(other.whole, position)
                    if not isinstance((extent - own).simplified(), ConstantExpr):
                        extents.append(extent)
        return extents


def _at_least(a: AffineExpr, b: AffineExpr) -> bool:
    excess = (a - b).simplified()
    return isinstance(excess, ConstantExpr) and excess.value >= 0


def _reaches(counter: _Counter, scale: AffineExpr, extent: AffineExpr) -> bool:
    """Whether the last of the tiles that start at `scale` times the counter gets to the extent."""
    trips = counter.trips
    end = counter.end if trips is None else counter.step * trips
    return (
        _at_least(end * scale, extent)
        or end is extent.ceildiv(scale).simplified()
        or scale is extent.ceildiv(end).simplified()
    )

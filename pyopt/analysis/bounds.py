"""Bounds on index values and on the sizes of tensors and buffers, from the ops that define them.

Bounds are inclusive, and hold wherever the quantity is defined, over all iterations of any loops.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import Literal, NamedTuple

from ..dialects.affine.apply import Apply, Min, MinMax, as_map
from ..dialects.affine.assumptions import last_iteration
from ..dialects.affine.compose import composed_apply, composed_max, composed_min
from ..dialects.affine.indexing import DelinearizeIndex, LinearizeIndex
from ..dialects.affine.loops import AffineLoop
from ..dialects.shaped import CastLike, DimLike, size_of
from ..ir import Block, Builder, Index, Op, Value, constant_int
from ..ir.affine import AffineExpr, AffineMap, constant, symbol
from ..ir.affine.system import System
from ..ir.interfaces import DestinationStyle, LoopLike, SliceLike
from ..ir.types import DYNAMIC, INDEX, MemRefType, TensorType


class Size(NamedTuple):
    """The extent of a ranked tensor or buffer along a dimension."""

    shaped: Value
    dim: int


class Formula(NamedTuple):
    """An expression, or a map with one result, of other quantities: dimensions, then symbols."""

    function: AffineExpr | AffineMap
    operands: Sequence[int | Value | Size]


Unknown = Value | Size
Quantity = int | Value | Size | Formula
Relation = Literal["<", "<=", "==", ">=", ">"]


class Bound(NamedTuple):
    """The least of the map's results if it is an upper bound, and else the greatest."""

    map: AffineMap
    operands: list[Unknown]
    is_upper: bool

    def build(self, b: Builder) -> Index:
        """Computes the bound where `b` is, which its operands must dominate."""
        operands = [size_of(b, *x) if isinstance(x, Size) else x for x in self.operands]
        if self.map.num_results == 1:
            return composed_apply(b, self.map, operands)
        return (composed_min if self.is_upper else composed_max)(b, self.map, operands)


def upper_bound(quantity: Quantity) -> int | None:
    facts = _Facts()
    return facts.maximum(facts.expr(quantity))


def lower_bound(quantity: Quantity) -> int | None:
    facts = _Facts()
    negated = facts.maximum(-facts.expr(quantity))
    return None if negated is None else -negated


def compare(lhs: Quantity, relation: Relation, rhs: Quantity) -> bool:
    """Whether the relation can be proved."""
    facts = _Facts()
    excess = facts.expr(lhs) - facts.expr(rhs)
    never_positive = {
        "<": [excess + 1],
        "<=": [excess],
        "==": [excess, -excess],
        ">=": [-excess],
        ">": [1 - excess],
    }
    maxima = map(facts.maximum, never_positive[relation])
    return all(maximum is not None and maximum <= 0 for maximum in maxima)


def symbolic_bound(
    quantity: Quantity, available: Callable[[Value], bool], *, upper: bool = True
) -> Bound | None:
    """A bound in terms of `available` values and their sizes, which are not looked into.

    `lambda value: not loop.defines(value)` gives the extreme over all of a loop's iterations.
    """
    facts = _Facts(available)
    expr = facts.expr(quantity)
    system = facts.solved()
    hidden = sum(x.symbol_mask for q, x in facts.variables.items() if not available(_value_of(q)))
    bounds = system.upper_bounds(expr if upper else -expr, lambda x: not x.symbol_mask & hidden)
    if not bounds:
        number = upper_bound(quantity) if upper else lower_bound(quantity)
        return None if number is None else Bound(AffineMap.of(number), [], upper)
    unknowns = list(facts.variables)
    map = AffineMap(0, len(unknowns), bounds if upper else [-each for each in bounds]).simplified()
    return Bound(map.without_unused_symbols(), [unknowns[i] for i in map.used_symbols], upper)


def keeps_shape(
    loop: LoopLike, position: int, through: Callable[[Op], bool] = lambda op: True
) -> bool:
    """Whether what the loop carries at `position` has the same shape in every iteration.

    It looks `through` those loops and destination-style ops for which that says so.
    """
    value, start = loop.yielded[position], loop.iter_args[position]
    while value is not start:
        op = value.producer
        if op is None or not through(op) or not loop.contains(op):
            return False
        if isinstance(op, DestinationStyle):
            value = op.tied_init(value)
        elif isinstance(op, LoopLike) and _carries_simply(op, value.index, through):
            value = op.loop_inits[value.index]
        else:
            return False
    return True


def _carries_simply(
    loop: LoopLike, position: int, through: Callable[[Op], bool] = lambda op: True
) -> bool:
    is_plain = len(loop.regions) == 1 and position < len(loop.yielded)
    return is_plain and keeps_shape(loop, position, through)


def _value_of(unknown: Unknown) -> Value:
    return unknown.shaped if isinstance(unknown, Size) else unknown


_ARITHMETIC: dict[str, Callable[[AffineExpr, AffineExpr], AffineExpr]] = {
    "arith.addi": AffineExpr.__add__,
    "arith.subi": AffineExpr.__sub__,
    "arith.muli": AffineExpr.__mul__,
    "arith.floordivsi": AffineExpr.__floordiv__,
    "arith.ceildivsi": AffineExpr.ceildiv,
}
_SIZED_BY_OPERANDS = ("tensor.empty", "tensor.generate", "memref.alloc", "memref.alloca")


class _Facts:
    """Gives each unknown a symbol, and gathers what the IR says about it."""

    MAX_UNKNOWNS = 200  # Further ones stay opaque, so that a query takes bounded time.
    MAX_CASES = 16

    def __init__(self, is_opaque: Callable[[Value], bool] = lambda value: False) -> None:
        self.variables: dict[Unknown, AffineExpr] = {}
        self._is_opaque = is_opaque
        self._system = System()
        self._pending: list[Unknown] = []
        self._choices: list[tuple[AffineExpr, Sequence[AffineExpr]]] = []  # Equal to one of them.

    def expr(self, quantity: Quantity) -> AffineExpr:
        if isinstance(quantity, Formula):
            return self._results(as_map(quantity.function), quantity.operands)[0]
        if isinstance(quantity, Size):
            type = quantity.shaped.type
            shape = type.shape if isinstance(type, TensorType | MemRefType) else ()
            if 0 <= quantity.dim < len(shape) and shape[quantity.dim] != DYNAMIC:
                return constant(shape[quantity.dim])
        elif isinstance(quantity, int):
            return constant(quantity)
        elif (number := constant_int(quantity)) is not None:
            return constant(number)
        if quantity not in self.variables:
            self.variables[quantity] = symbol(len(self.variables))
            self._pending.append(quantity)
        return self.variables[quantity]

    def solved(self) -> System:
        while self._pending and len(self.variables) < self.MAX_UNKNOWNS:
            unknown = self._pending.pop(0)
            variable = self.variables[unknown]
            if isinstance(unknown, Size):
                self._system.assume_at_least(variable, 0)
            if self._is_opaque(_value_of(unknown)):
                continue
            if isinstance(unknown, Size):
                definition = self._size(*unknown)
            else:
                definition = self._index(unknown, variable) if unknown.type is INDEX else None
            if definition is not None:
                self._system.assume_equal(variable, definition)
        return self._system

    def maximum(self, expr: AffineExpr) -> int | None:
        bound = self.solved().maximum(expr)
        if bound is not None or not self._choices:
            return bound
        maxima = []
        for case in self._cases():
            if (bound := case.maximum(expr)) is not None:
                maxima.append(bound)
            elif not case.is_contradictory:
                return None
        return max(maxima, default=None)

    def _cases(self) -> Iterator[System]:
        """The facts, with each way in which the nearest minima and maxima may turn out."""
        choices = self._choices.copy()
        while prod(len(options) for _, options in choices) > self.MAX_CASES:
            choices.pop()
        for picks in product(*[options for _, options in choices]):
            case = self._system.copy()
            for (variable, _), pick in zip(choices, picks):
                case.assume_equal(variable, pick)
            yield case

    def _results(self, map: AffineMap, operands: Sequence[Quantity]) -> Sequence[AffineExpr]:
        inputs = [self.expr(operand) for operand in operands]
        return map.replace(inputs[: map.num_dims], inputs[map.num_dims :]).results

    def _index(self, value: Value, variable: AffineExpr) -> AffineExpr | None:
        """What the value equals, if that is known; other facts go into the system."""
        op = value.owner
        if isinstance(op, Block):
            self._bound_induction_var(value, variable)
        elif isinstance(op, Apply):
            return self._results(op.map, op.operands)[0]
        elif op.name in _ARITHMETIC:
            return _ARITHMETIC[op.name](*map(self.expr, op.operands))
        elif isinstance(op, MinMax):
            self._choose(variable, self._results(op.map, op.operands), isinstance(op, Min))
        elif op.name in ("arith.minsi", "arith.maxsi"):
            self._choose(variable, [self.expr(x) for x in op.operands], op.name == "arith.minsi")
        elif op.name == "arith.select":
            self._choices.append((variable, [self.expr(x) for x in op.operands[1:]]))
        elif isinstance(op, DimLike):
            self._system.assume_at_least(variable, 0)
            if (position := op.dimension) is not None:
                return self.expr(Size(op.source, position))
        elif isinstance(op, LinearizeIndex):
            total = constant(0)
            for digit, size in zip(op.multi_index, op.bounds):
                total = total * self.expr(size or 1) + self.expr(digit)
            return total
        elif isinstance(op, DelinearizeIndex):
            sizes = [self.expr(size or 1) for size in op.bounds[value.index :]]
            digits = self.expr(op.linear_index) // prod(sizes[1:], start=constant(1))
            return digits % sizes[0] if value.index else digits
        return None

    def _choose(self, variable: AffineExpr, options: Sequence[AffineExpr], least: bool) -> None:
        assume = self._system.assume_at_most if least else self._system.assume_at_least
        for option in options:
            assume(variable, option)
        self._choices.append((variable, options))

    def _bound_induction_var(self, value: Value, variable: AffineExpr) -> None:
        loop = value.block.parent_op
        if not isinstance(loop, LoopLike) or value not in loop.induction_vars:
            return
        position = list(loop.induction_vars).index(value)
        if isinstance(loop, AffineLoop):
            lower, upper, static_step = loop.ranges[position]
            starts, ends, step = self._results(*lower), self._results(*upper), static_step
        elif loop.bounds and not loop.is_unsigned:
            start, end, stride = loop.bounds[position]
            starts, ends, step = [self.expr(start)], [self.expr(end)], constant_int(stride) or 1
        else:
            return
        for first in starts:
            self._system.assume_at_least(variable, first)
        for limit in ends:
            self._system.assume_at_most(variable, limit - 1)
            if step > 1 and len(starts) == 1 and not (limit - starts[0]).simplified().symbol_mask:
                self._system.assume_at_most(variable, last_iteration(starts[0], limit, step))

    def _size(self, shaped: Value, dim: int) -> AffineExpr | None:
        """What a dynamic size equals, if that is known."""
        type, op = shaped.type, shaped.producer
        if not isinstance(type, TensorType | MemRefType) or not 0 <= dim < type.rank:
            return None
        if source := _same_shape(shaped):
            return self.expr(Size(source, dim))
        if op is None:
            return None
        nth_dynamic = type.shape[:dim].count(DYNAMIC)
        if op.name in _SIZED_BY_OPERANDS:
            return self.expr(op.operands[nth_dynamic])
        if op.name in ("tensor.extract_slice", "memref.subview") and isinstance(op, SliceLike):
            return self.expr([size for size in op.sizes if isinstance(size, Value)][nth_dynamic])
        if op.name == "tensor.pad":
            from ..dialects.tensor import Pad

            assert isinstance(op, Pad)
            inner = self.expr(Size(op.source, dim))
            return inner + self.expr(op.low[dim]) + self.expr(op.high[dim])
        return None


def _same_shape(shaped: Value) -> Value | None:
    """An earlier value of the same shape: a destination, a cast's source or a loop's init."""
    op = shaped.producer
    if isinstance(op, DestinationStyle):
        return op.tied_init(shaped)
    if isinstance(op, CastLike):
        return op.operands[0]
    loop = op or shaped.block.parent_op
    if not isinstance(loop, LoopLike):
        return None
    carried = list(loop.results if op else loop.iter_args)
    if shaped not in carried:
        return None
    position = carried.index(shaped)
    if isinstance(loop, DestinationStyle):
        return loop.inits[position]
    return loop.loop_inits[position] if _carries_simply(loop, position) else None

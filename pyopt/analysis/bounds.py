"""Bounds on index values and on the sizes of tensors and buffers, from the ops that define them.

Bounds are inclusive, and hold wherever the quantity is defined, over all iterations of any loops.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from math import prod
from typing import Literal, NamedTuple

from ..dialects.affine.apply import as_map
from ..dialects.affine.assumptions import last_iteration
from ..dialects.affine.compose import composed_apply, composed_max, composed_min
from ..dialects.roles import SizedBuffer
from ..dialects.shaped import size_of
from ..dialects.shaped.sizes import Computed
from ..dialects.shaped.sizes import Size as Size
from ..ir import Builder, Index, Op, Value, constant_int
from ..ir.affine import AffineExpr, AffineFunction, AffineMap, constant, symbol
from ..ir.affine.system import System
from ..ir.types import DYNAMIC, INDEX, MemRefType, TensorType
from .carried import keeps_shape as keeps_shape
from .dominance import Dominance
from .interfaces import Bounded


class Formula(NamedTuple):
    """An expression, or a map with one result, of other quantities: dimensions, then symbols."""

    function: AffineExpr | AffineMap
    operands: Sequence[Quantity]


Unknown = Value | Size
Quantity = int | Value | Size | Formula | Computed
Term = Quantity | AffineExpr  # The latter as `Facts.expr` gives it.
# For each unknown, an earlier one that it equals. Queries that share these retrace no chain.
Origins = dict[Unknown, Unknown]
Relation = Literal["<", "<=", "==", ">=", ">"]
_MAX_USES = 32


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


def upper_bound(quantity: Quantity, origins: Origins | None = None) -> int | None:
    facts = Facts(origins=origins)
    return facts.maximum(facts.expr(quantity))


def nearest_upper_bound(quantity: Quantity, origins: Origins | None = None) -> int | None:
    """The first that turns up as definitions are followed, which mlir-opt sizes new storage by.

    So a tile of 8 is bounded by 8, even if its loop is shorter; and a maximum has no bound.
    """
    facts = Facts(origins=origins)
    expr = facts.expr(quantity)
    bounds = (system.maximum(expr) for system in facts.stages())
    return next((bound for bound in bounds if bound is not None), None)


def lower_bound(quantity: Quantity) -> int | None:
    facts = Facts()
    negated = facts.maximum(-facts.expr(quantity))
    return None if negated is None else -negated


def compare(lhs: Quantity, relation: Relation, rhs: Quantity, *, at: Op | None = None) -> bool:
    """Whether the relation can be proved, or proved to hold whenever the op `at` runs."""
    facts = Facts()
    excess = facts.expr(lhs) - facts.expr(rhs)
    never_positive = {
        "<": [excess + 1],
        "<=": [excess],
        "==": [excess, -excess],
        ">=": [-excess],
        ">": [1 - excess],
    }

    def is_proved() -> bool:
        maxima = map(facts.maximum, never_positive[relation])
        return all(maximum is not None and maximum <= 0 for maximum in maxima)

    if is_proved():
        return True
    if at is None:
        return False
    facts.reach(at)
    for value in [each for each in facts.variables if _has_sized_a_buffer(each, at)]:
        facts.at_least(value, 0)
    return is_proved()


def _has_sized_a_buffer(unknown: Unknown, at: Op) -> bool:
    """Only the oldest uses are looked at, so that a query takes bounded time."""
    if not isinstance(unknown, Value):
        return False
    users = [user for user, _ in islice(unknown.use_set, _MAX_USES)]
    makers = [user for user in users if isinstance(user, SizedBuffer) and unknown in user.sizes]
    return any(Dominance().is_available(maker.results[0], at) for maker in makers)


def symbolic_bound(
    quantity: Quantity, available: Callable[[Value], bool], *, upper: bool = True
) -> Bound | None:
    """A bound in terms of `available` values and their sizes, which are not looked into.

    `lambda value: not loop.defines(value)` gives the extreme over all of a loop's iterations.
    """
    facts = Facts(available)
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


def _value_of(unknown: Unknown) -> Value:
    return unknown.shaped if isinstance(unknown, Size) else unknown


def _exists(unknown: Unknown) -> bool:
    return _value_of(unknown).owner.parent is not None


def _static(unknown: Unknown) -> int | None:
    if not isinstance(unknown, Size):
        return constant_int(unknown)
    type = unknown.shaped.type
    shape = type.shape if isinstance(type, TensorType | MemRefType) else ()
    size = shape[unknown.dim] if 0 <= unknown.dim < len(shape) else DYNAMIC
    return None if size == DYNAMIC else size


class Facts:
    """Gives each unknown a symbol, and gathers what the IR says about it."""

    MAX_UNKNOWNS = 200  # Further ones stay opaque, so that a query takes bounded time.
    MAX_CASES = 16

    def __init__(
        self,
        is_opaque: Callable[[Value], bool] = lambda value: False,
        origins: Origins | None = None,
    ) -> None:
        self.variables: dict[Unknown, AffineExpr] = {}
        self._is_opaque = is_opaque
        self._origins = {} if origins is None else origins
        self._system = System()
        self._pending: list[Unknown] = []
        self._synonyms: dict[Unknown, AffineExpr] = {}  # Each has the symbol of its equal.
        self._choices: list[tuple[AffineExpr, Sequence[AffineExpr]]] = []  # Equal to one of them.

    def expr(self, quantity: Term) -> AffineExpr:
        if isinstance(quantity, AffineExpr):
            return quantity
        if isinstance(quantity, Computed):
            return self.expr(quantity.function([self.expr(term) for term in quantity.terms]))
        if isinstance(quantity, Formula):
            return self.results(as_map(quantity.function), quantity.operands)[0]
        if isinstance(quantity, int):
            return constant(quantity)
        number = _static(quantity)
        return self.variable(quantity) if number is None else constant(number)

    def variable(self, unknown: Unknown) -> AffineExpr:
        if unknown in self._synonyms:
            return self._synonyms[unknown]
        if unknown not in self.variables:
            self.variables[unknown] = self.fresh()
            self._pending.append(unknown)
        return self.variables[unknown]

    def fresh(self) -> AffineExpr:
        """A symbol that stands for nothing yet."""
        return symbol(len(self.variables))

    def results(self, map: AffineFunction, operands: Sequence[Quantity]) -> Sequence[AffineExpr]:
        inputs = [self.expr(operand) for operand in operands]
        return map.replace(inputs[: map.num_dims], inputs[map.num_dims :]).results

    def at_least(self, term: Term, *bounds: Term) -> None:
        for bound in bounds:
            self._system.assume_at_least(self.expr(term), self.expr(bound))

    def at_most(self, term: Term, *bounds: Term) -> None:
        for bound in bounds:
            self._system.assume_at_most(self.expr(term), self.expr(bound))

    def equal(self, term: Term, other: Term) -> None:
        self._system.assume_equal(self.expr(term), self.expr(other))

    def one_of(self, term: Term, *options: Term) -> None:
        self._choices.append((self.expr(term), [self.expr(option) for option in options]))

    def counts(self, term: Term, starts: Sequence[Term], ends: Sequence[Term], step: int) -> None:
        """It runs from the greatest of `starts` to below the least of `ends`."""
        firsts = [self.expr(start) for start in starts]
        self.at_least(term, *firsts)
        for limit in map(self.expr, ends):
            self.at_most(term, limit - 1)
            if step > 1 and len(firsts) == 1 and not (limit - firsts[0]).simplified().symbol_mask:
                self.at_most(term, last_iteration(firsts[0], limit, step))

    def reach(self, op: Op) -> None:
        """Assumes that the loops and the conditions around the op let it run."""
        for outer in op.ancestors():
            if model := Bounded.of(outer):
                model.enter(op.block, self)
            op = outer

    def solved(self) -> System:
        for _ in self.stages():
            pass
        return self._system

    def stages(self) -> Iterator[System]:
        """The facts so far, and again after each definition that is followed."""
        yield self._system
        while self._pending and len(self.variables) < self.MAX_UNKNOWNS:
            unknown = self._pending.pop(0)
            variable = self.variables[unknown]
            if isinstance(unknown, Size):
                self._system.assume_at_least(variable, 0)
            if self._is_opaque(_value_of(unknown)):
                continue
            if (definition := self._trace(unknown, variable)) is not None:
                self.equal(variable, definition)
            yield self._system

    def _trace(self, unknown: Unknown, variable: AffineExpr) -> Term | None:
        """A size is often handed down a long chain of ops, for which no equations are needed."""
        chain, definition = [unknown], self._define(unknown)
        while isinstance(definition, Value | Size) and self._is_new(definition):
            if len(self._synonyms) == self.MAX_UNKNOWNS:
                definition = None
                break
            self._synonyms[definition] = variable
            chain.append(definition)
            origin = self._origins.get(definition)
            definition = origin if origin and _exists(origin) else self._define(definition)
        if any(isinstance(each, Size) for each in chain):
            self._system.assume_at_least(variable, 0)
        self._origins.update(dict.fromkeys(chain[:-1], chain[-1]))
        return definition

    def _is_new(self, unknown: Unknown) -> bool:
        is_known = unknown in self.variables or unknown in self._synonyms
        return not is_known and _static(unknown) is None and not self._is_opaque(_value_of(unknown))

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

    def _define(self, unknown: Unknown) -> Term | None:
        """What the op that makes it says it equals."""
        value = _value_of(unknown)
        op = value.producer or value.block.parent_op
        model = Bounded.of(op) if op else None
        if model is None:
            return None
        if not isinstance(unknown, Size):
            return model.index(value, self) if value.type is INDEX else None
        type = value.type
        is_dimension = isinstance(type, TensorType | MemRefType) and 0 <= unknown.dim < type.rank
        return model.size(unknown, self) if is_dimension else None

"""Composing maps with the `affine.apply` ops that feed them, and building ops in that form.

The `composed_*` builders take `int | Value` operands, dimensions first, and return an `int` or an
existing value where they can. `build_apply` always inserts an op.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Generic, TypeVar

from ...ir import Builder, Index, Value, constant_int
from ...ir.affine import (
    AddExpr,
    AffineExpr,
    AffineFunction,
    AffineMap,
    BinaryExpr,
    DimExpr,
    constant,
    dim,
    symbol,
)
from ...ir.attributes import IntegerAttr
from ...syntax.driver import MAX_NESTING
from .apply import Apply, MapApplication, Max, Min, as_map
from .indexing import DelinearizeIndex
from .scope import is_valid_dim, is_valid_symbol

T = TypeVar("T")
F = TypeVar("F", bound=AffineFunction)
Function = AffineMap | AffineExpr
_MAX_DEPTH = MAX_NESTING // 2  # So that what is composed can be read back.
_INLINED = (Apply, DelinearizeIndex)


def composed_apply(b: Builder, function: Function, operands: Sequence[Index]) -> Index:
    """The function of the operands, composed with the ops that define them, and folded."""
    return _folded(b, _apply(function, operands))


def composed_results(b: Builder, map: AffineMap, operands: Sequence[Index]) -> list[Index]:
    """`composed_apply` for each result of the map."""
    return [composed_apply(b, map.with_results([expr]), operands) for expr in map.results]


def composed_min(b: Builder, map: AffineMap, operands: Sequence[Index]) -> Index:
    return _folded(b, Min(*_compose_each(*absorb_static(map, operands))))


def composed_max(b: Builder, map: AffineMap, operands: Sequence[Index]) -> Index:
    return _folded(b, Max(*_compose_each(*absorb_static(map, operands))))


def build_apply(b: Builder, function: Function, operands: Sequence[Index]) -> Value:
    return b.value(_apply(function, operands))


def _apply(function: Function, operands: Sequence[Index]) -> Apply:
    return Apply(*compose(*absorb_static(as_map(function), operands)))


def _folded(b: Builder, op: MapApplication) -> Index:
    folded = op.fold()
    if not isinstance(folded, IntegerAttr | Value):
        return b.value(op)
    op.erase()
    return folded.value if isinstance(folded, IntegerAttr) else folded


def _compose_each(map: AffineMap, operands: Sequence[Value]) -> tuple[AffineMap, list[Value]]:
    """Composes the results one by one, which numbers the operands in order of use."""
    parts = [fully_compose(map.with_results([expr]), operands) for expr in map.results]
    return canonicalize(*concatenate(canonicalize(*part) for part in parts))


def concatenate(
    parts: Iterable[tuple[AffineMap, Sequence[Value]]],
) -> tuple[AffineMap, list[Value]]:
    """One map with all the results, each part keeping its own dimensions and symbols."""
    results: list[AffineExpr] = []
    dims: list[Value] = []
    symbols: list[Value] = []
    for map, operands in parts:
        results += map.shift_dims(len(dims)).shift_symbols(len(symbols)).results
        dims += operands[: map.num_dims]
        symbols += operands[map.num_dims :]
    return AffineMap(len(dims), len(symbols), results), dims + symbols


# Renumbering inputs.


class _Inputs(Generic[T]):
    """The new operands of a map, collected while each old input is given its replacement."""

    def __init__(self) -> None:
        self.dims: list[T] = []
        self.symbols: list[T] = []

    def add(self, value: T, is_dim: bool, *, share: bool = False) -> AffineExpr:
        values = self.dims if is_dim else self.symbols
        if share and value in values:
            position = values.index(value)
        else:
            position = len(values)
            values.append(value)
        return dim(position) if is_dim else symbol(position)

    def apply(self, function: F, replacements: Sequence[AffineExpr]) -> tuple[F, list[T]]:
        rebound: Callable[..., F] = _rebound
        counts = len(self.dims), len(self.symbols)
        return rebound(function, tuple(replacements), *counts), self.dims + self.symbols


@cache
def _rebound(function: F, new: tuple[AffineExpr, ...], num_dims: int, num_symbols: int) -> F:
    split = function.num_dims
    return function.replace(new[:split], new[split:], num_dims, num_symbols)


def absorb_static(function: F, operands: Sequence[Index]) -> tuple[F, list[Value]]:
    """Moves the `int` operands into the expressions. Surplus operands are ignored."""
    inputs: _Inputs[Value] = _Inputs()
    replacements = [
        constant(value) if isinstance(value, int) else inputs.add(value, i < function.num_dims)
        for i, value in enumerate(operands[: function.num_inputs])
    ]
    return inputs.apply(function, replacements)


# All that the canonical form depends on: the position at which the same value first occurs,
# whether it should be a dimension, and its value if it is a constant.
_Operand = tuple[int, bool, int | None]


def canonicalize(function: F, operands: Sequence[Value]) -> tuple[F, list[Value]]:
    """Makes each operand a symbol if it can be; drops the unused, repeated and constant ones."""
    if not operands:
        return function, []
    described: list[_Operand] = []
    for i, value in enumerate(operands):
        is_dim = not is_valid_symbol(value) and (i < function.num_dims or is_valid_dim(value))
        described.append((operands.index(value), is_dim, constant_int(value)))
    canonical_form: Callable[..., tuple[F, list[_Operand]]] = _canonical_form
    function, kept = canonical_form(function, tuple(described))
    return function, [operands[position] for position, _, _ in kept]


@cache
def _canonical_form(function: F, operands: Sequence[_Operand]) -> tuple[F, list[_Operand]]:
    promoted = [i for i in range(function.num_dims) if not operands[i][1]]
    function, operands = _switch_kind(function, operands, promoted)
    demoted = [i for i in range(function.num_dims, len(operands)) if operands[i][1]]
    function, operands = _switch_kind(function, operands, demoted)

    inputs, replacements = _Inputs[_Operand](), []
    used = function.dim_mask | function.symbol_mask << function.num_dims
    for i, operand in enumerate(operands):
        _, is_dim, number = operand
        if not used >> i & 1:
            number = 0
        replacements.append(
            inputs.add(operand, is_dim, share=True) if number is None else constant(number)
        )
    return inputs.apply(function, replacements)


def _switch_kind(function: F, operands: Sequence[T], switched: list[int]) -> tuple[F, Sequence[T]]:
    """Turns those dimensions into the last symbols, or those symbols into the last dimensions."""
    if not switched:
        return function, operands
    inputs, replacements = _Inputs[T](), list(function.inputs)
    for i in sorted(range(len(operands)), key=switched.__contains__):
        replacements[i] = inputs.add(operands[i], (i < function.num_dims) != (i in switched))
    return inputs.apply(function, replacements)


# Composing.


def fully_compose(function: F, operands: Sequence[Value]) -> tuple[F, list[Value]]:
    """Like `compose`, but changes nothing unless there is an op to compose with."""
    if any(isinstance(value.owner, Apply) for value in operands):
        return compose(function, operands)
    return function, list(operands)


def compose(function: F, operands: Sequence[Value]) -> tuple[F, list[Value]]:
    """Inlines every `affine.apply` among the operands, then canonicalizes and simplifies."""
    if any(isinstance(value.owner, _INLINED) for value in operands):
        function, operands = _Composition(function, operands).run(function)
    function, operands = canonicalize(function, operands)
    return function.simplified(), operands


class _Composition:
    """Expressions over operands, of which those that have been inlined are None."""

    def __init__(self, function: AffineFunction, operands: Sequence[Value]) -> None:
        self.results = function.results
        self.dims: list[Value | None] = list(operands[: function.num_dims])
        self.symbols: list[Value | None] = list(operands[function.num_dims :])

    def run(self, function: F) -> tuple[F, list[Value]]:
        while any(self._inline(x, value) for x, value in self._bindings()):
            pass
        inputs: _Inputs[Value] = _Inputs()
        replacements = [
            constant(0) if value is None else inputs.add(value, i < len(self.dims))
            for i, value in enumerate(self.dims + self.symbols)
        ]
        composed = function.with_results(self.results, len(self.dims), len(self.symbols))
        return inputs.apply(composed, replacements)

    def _bindings(self) -> list[tuple[AffineExpr, Value]]:
        dims = [(dim(i), value) for i, value in enumerate(self.dims) if value]
        return dims + [(symbol(i), value) for i, value in enumerate(self.symbols) if value]

    def _release(self, variable: AffineExpr) -> None:
        if variable.is_symbolic:
            self.symbols[variable.used_symbols[0]] = None
        else:
            self.dims[variable.used_dims[0]] = None

    def _substitute(self, replacements: dict[AffineExpr, AffineExpr]) -> bool:
        before = self.results
        self.results = tuple([expr.substitute(replacements) for expr in before])
        return self.results != before

    def _inline(self, variable: AffineExpr, value: Value) -> bool:
        op = value.owner
        if isinstance(op, Apply):
            return self._inline_apply(variable, op)
        if isinstance(op, DelinearizeIndex):
            return value is op.results[-1] and self._undo_delinearization(op)
        return False

    def _inline_apply(self, variable: AffineExpr, op: Apply) -> bool:
        if op.expr.depth + max([expr.depth for expr in self.results], default=0) > _MAX_DEPTH:
            return False
        map, operands = canonicalize(op.map, op.operands)
        expr = map.shift_dims(len(self.dims)).shift_symbols(len(self.symbols)).results[0]
        self._release(variable)
        self.dims += operands[: map.num_dims]
        self.symbols += operands[map.num_dims :]
        self._substitute({variable: expr})
        return True

    def _undo_delinearization(self, op: DelinearizeIndex) -> bool:
        """A sum of all the results, each times its stride, is the linear index."""
        bound = {value: variable for variable, value in self._bindings() if value.owner is op}
        strides = op.static_strides
        if strides is None or len(bound) != len(op.results):
            return False
        terms = [bound[result] * stride for result, stride in zip(op.results, strides)]
        is_dim = all(isinstance(variable, DimExpr) for variable in bound.values())
        whole = dim(len(self.dims)) if is_dim else symbol(len(self.symbols))
        replacements: dict[AffineExpr, AffineExpr] = {}
        for expr in self.results:
            _find_sums(expr, terms, whole, replacements)
        if not self._substitute(replacements):
            return False
        (self.dims if is_dim else self.symbols).append(op.linear_index)
        remaining = AffineMap(0, 0, self.results)
        for variable in bound.values():
            mask = remaining.symbol_mask if variable.is_symbolic else remaining.dim_mask
            if not mask & (variable.dim_mask | variable.symbol_mask):
                self._release(variable)
        return True


def _find_sums(
    expr: AffineExpr,
    terms: list[AffineExpr],
    whole: AffineExpr,
    replacements: dict[AffineExpr, AffineExpr],
) -> None:
    """Notes, for each sum in `expr` that has all the `terms`, the sum with `whole` for them."""
    if not isinstance(expr, BinaryExpr):
        return
    others = expr.summands() if isinstance(expr, AddExpr) else [expr.lhs, expr.rhs]
    if isinstance(expr, AddExpr) and all(term in others for term in terms):
        for term in terms:
            others.remove(term)
        replacements[expr] = sum(others, whole)
    for other in others:
        _find_sums(other, terms, whole, replacements)

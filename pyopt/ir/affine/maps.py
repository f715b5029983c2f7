"""The attributes that hold affine expressions: maps and integer sets."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Self

from ..interned import Attribute, Show
from .expr import (
    AffineExpr,
    ConstantExpr,
    DimExpr,
    N,
    as_expr,
    constant,
    dim,
    dims,
    set_bits,
    symbols,
)


class AffineFunction(Attribute):
    """What maps and sets share: expressions over so many dimensions and symbols."""

    __slots__ = ("num_dims", "num_symbols", "results", "_simplified")
    num_dims: int
    num_symbols: int
    results: tuple[AffineExpr, ...]
    _simplified: Self

    def with_results(
        self,
        results: Iterable[AffineExpr | int],
        num_dims: int | None = None,
        num_symbols: int | None = None,
    ) -> Self:
        """One like this with other expressions, and perhaps other numbers of inputs."""
        return self._rebuilt(
            self.num_dims if num_dims is None else num_dims,
            self.num_symbols if num_symbols is None else num_symbols,
            tuple(map(as_expr, results)),
        )

    def _rebuilt(self, num_dims: int, num_symbols: int, results: tuple[AffineExpr, ...]) -> Self:
        return self._intern(num_dims, num_symbols, results)

    def _inputs_text(self) -> str:
        text = f"({', '.join(map(str, dims(self.num_dims)))})"
        if self.num_symbols:
            text += f"[{', '.join(map(str, symbols(self.num_symbols)))}]"
        return text

    @property
    def num_inputs(self) -> int:
        return self.num_dims + self.num_symbols

    @property
    def num_results(self) -> int:
        return len(self.results)

    @property
    def inputs(self) -> tuple[AffineExpr, ...]:
        """The dimensions, then the symbols: the order of an op's operands."""
        return dims(self.num_dims) + symbols(self.num_symbols)

    @property
    def dim_mask(self) -> int:
        mask = 0
        for result in self.results:
            mask |= result.dim_mask
        return mask

    @property
    def symbol_mask(self) -> int:
        mask = 0
        for result in self.results:
            mask |= result.symbol_mask
        return mask

    @property
    def used_dims(self) -> list[int]:
        return set_bits(self.dim_mask)

    @property
    def used_symbols(self) -> list[int]:
        return set_bits(self.symbol_mask)

    def uses_dim(self, position: int) -> bool:
        return bool(self.dim_mask >> position & 1)

    def evaluate(self, inputs: Sequence[N]) -> list[N | int]:
        """The expressions' values, given those of the dimensions and then of the symbols."""
        symbol_values = inputs[self.num_dims :]
        return [result.evaluate(inputs, symbol_values) for result in self.results]

    def replace(
        self,
        dims: Sequence[AffineExpr] = (),
        symbols: Sequence[AffineExpr] = (),
        num_dims: int | None = None,
        num_symbols: int | None = None,
    ) -> Self:
        """Replaces dimensions and symbols by position. Those past the end of a list stay."""
        results = [result.replace(dims, symbols) for result in self.results]
        return self.with_results(results, num_dims, num_symbols)

    def substitute(
        self,
        replacements: Mapping[AffineExpr, AffineExpr],
        num_dims: int | None = None,
        num_symbols: int | None = None,
    ) -> Self:
        results = [result.substitute(replacements) for result in self.results]
        return self.with_results(results, num_dims, num_symbols)

    def shift_dims(self, shift: int, start: int = 0) -> Self:
        """Makes room for `shift` more dimensions at `start`."""
        results = [result.shift_dims(shift, start) for result in self.results]
        return self.with_results(results, num_dims=self.num_dims + shift)

    def shift_symbols(self, shift: int, start: int = 0) -> Self:
        results = [result.shift_symbols(shift, start) for result in self.results]
        return self.with_results(results, num_symbols=self.num_symbols + shift)

    def without_dims(self, dropped: Iterable[int]) -> Self:
        """Sets those dimensions to 0 and renumbers the others."""
        replacements, count = _renumbering(dims(self.num_dims), dropped)
        return self.replace(dims=replacements, num_dims=count)

    def without_symbols(self, dropped: Iterable[int]) -> Self:
        replacements, count = _renumbering(symbols(self.num_symbols), dropped)
        return self.replace(symbols=replacements, num_symbols=count)

    def without_unused_symbols(self) -> Self:
        return self.without_symbols(set_bits(~self.symbol_mask & (1 << self.num_symbols) - 1))

    def simplified(self) -> Self:
        """With like terms collected in each expression."""
        if not hasattr(self, "_simplified"):
            counts = self.num_dims, self.num_symbols
            self._simplified = self.with_results(r.simplified(*counts) for r in self.results)
        return self._simplified


def _renumbering(
    variables: Sequence[AffineExpr], dropped: Iterable[int]
) -> tuple[list[AffineExpr], int]:
    gone, fresh = set(dropped), iter(variables)
    replacements = [constant(0) if i in gone else next(fresh) for i in range(len(variables))]
    return replacements, len(variables) - len(gone)


class AffineMap(AffineFunction):
    __slots__ = ()

    def __new__(cls, num_dims: int, num_symbols: int, results: Iterable[AffineExpr | int]) -> Self:
        return cls._intern(num_dims, num_symbols, tuple(map(as_expr, results)))

    @classmethod
    def of(cls, *results: AffineExpr | int) -> Self:
        """The map with just enough dimensions and symbols for these results."""
        loose = cls(0, 0, results)
        return cls(loose.dim_mask.bit_length(), loose.symbol_mask.bit_length(), results)

    @classmethod
    def identity(cls, rank: int) -> Self:
        return cls._intern(rank, 0, dims(rank))

    @classmethod
    def projection(cls, num_dims: int, positions: Iterable[int]) -> Self:
        """The map that picks those dimensions, in that order."""
        return cls._intern(num_dims, 0, tuple(map(dim, positions)))

    @classmethod
    def permutation(cls, positions: Sequence[int]) -> Self:
        return cls.projection(len(positions), positions)

    @classmethod
    def concat(cls, maps: Iterable[AffineMap]) -> Self:
        """All the maps' results, over shared dimensions and each map's own symbols."""
        num_dims = num_symbols = 0
        results: list[AffineExpr] = []
        for part in maps:
            results += part.shift_symbols(num_symbols).results if num_symbols else part.results
            num_dims = max(num_dims, part.num_dims)
            num_symbols += part.num_symbols
        return cls(num_dims, num_symbols, results)

    @property
    def bare(self) -> str:
        """The text inside `affine_map<...>`."""
        return f"{self._inputs_text()} -> ({', '.join(map(str, self.results))})"

    def spell(self, show: Show) -> str:
        return f"affine_map<{self.bare}>"

    @property
    def is_identity(self) -> bool:
        """Whether it returns its dimensions, whatever symbols it has."""
        return self.results == dims(self.num_dims)

    @property
    def is_permutation(self) -> bool:
        return self.num_dims == len(self.results) and self.is_projected_permutation

    @property
    def is_projected_permutation(self) -> bool:
        """Whether its results are distinct dimensions."""
        return self._picks_distinct_dims(self.results)

    @property
    def is_projected_permutation_with_zeros(self) -> bool:
        """Whether its results are distinct dimensions and zeros, no more than its dimensions."""
        picked = [result for result in self.results if result is not constant(0)]
        return len(self.results) <= self.num_dims and self._picks_distinct_dims(picked)

    def _picks_distinct_dims(self, results: Sequence[AffineExpr]) -> bool:
        distinct = {result for result in results if isinstance(result, DimExpr)}
        return not self.num_symbols and len(distinct) == len(results)

    @property
    def dim_positions(self) -> tuple[int, ...]:
        """The position of each result that is a bare dimension."""
        return tuple([result.position for result in self.results if isinstance(result, DimExpr)])

    @property
    def constants(self) -> tuple[int, ...] | None:
        """The results, if all are constant."""
        values = tuple([r.value for r in self.results if isinstance(r, ConstantExpr)])
        return values if len(values) == len(self.results) else None

    def result_position(self, expr: AffineExpr) -> int | None:
        return self.results.index(expr) if expr in self.results else None

    def submap(self, positions: Iterable[int]) -> Self:
        """The map with only those results."""
        return self.with_results([self.results[i] for i in positions])

    def without_results(self, dropped: Iterable[int]) -> Self:
        gone = set(dropped)
        return self.with_results([r for i, r in enumerate(self.results) if i not in gone])

    def compose(self, inner: AffineMap) -> Self:
        """`self(inner(...))`, whose symbols are this map's and then `inner`'s."""
        if self.num_symbols:
            inner = inner.shift_symbols(self.num_symbols)
        return self.replace(inner.results, (), inner.num_dims, inner.num_symbols)

    def inverse_permutation(self) -> Self | None:
        """Finds each dimension at the first result that is just it. None if one is missing."""
        found = [self.result_position(variable) for variable in dims(self.num_dims)]
        positions = [position for position in found if position is not None]
        is_complete = len(positions) == self.num_inputs
        return self.projection(len(self.results), positions) if is_complete else None

    def select(self, items: Sequence[N]) -> list[N]:
        """Applies a projected permutation to any items, one for each dimension."""
        return [items[position] for position in self.dim_positions]


class IntegerSet(AffineFunction):
    """The points where each of `results` is at least 0, or is 0 if `is_equality` says so."""

    __slots__ = ("is_equality",)
    is_equality: tuple[bool, ...]

    def __new__(
        cls,
        num_dims: int,
        num_symbols: int,
        results: Iterable[AffineExpr | int],
        is_equality: Iterable[bool],
    ) -> Self:
        return cls._intern(num_dims, num_symbols, tuple(map(as_expr, results)), tuple(is_equality))

    def _rebuilt(self, num_dims: int, num_symbols: int, results: tuple[AffineExpr, ...]) -> Self:
        return self._intern(num_dims, num_symbols, results, self.is_equality)

    @property
    def bare(self) -> str:
        """The text inside `affine_set<...>`."""
        constraints = (
            f"{expr} {'==' if is_equality else '>='} 0"
            for expr, is_equality in zip(self.results, self.is_equality)
        )
        return f"{self._inputs_text()} : ({', '.join(constraints)})"

    def spell(self, show: Show) -> str:
        return f"affine_set<{self.bare}>"

    def contains(self, point: Sequence[int]) -> bool:
        values = zip(self.evaluate(point), self.is_equality)
        return all(value == 0 if is_equality else value >= 0 for value, is_equality in values)

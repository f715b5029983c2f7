"""Memref layouts as strides and an offset."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from typing import TYPE_CHECKING

from .attributes import StridedLayoutAttr
from .interned import Attribute
from .types import DYNAMIC

if TYPE_CHECKING:
    from .affine import AffineMap


def strides_and_offset(layout: Attribute) -> tuple[tuple[int, ...], int] | None:
    if isinstance(layout, StridedLayoutAttr):
        return layout.strides, layout.offset
    from .affine import AddExpr, AffineExpr, AffineMap, ConstantExpr, DimExpr, MulExpr, constant

    if not isinstance(layout, AffineMap) or layout.num_results != 1:
        return None
    # What multiplies each dimension, and last the offset.
    factors = [constant(0)] * (layout.num_dims + 1)
    pending: list[tuple[AffineExpr, AffineExpr]] = [(layout.simplified().results[0], constant(1))]
    while pending:
        term, factor = pending.pop()
        if isinstance(term, DimExpr):
            factors[term.position] += factor
        elif isinstance(term, AddExpr):
            pending += [(term.lhs, factor), (term.rhs, factor)]
        elif isinstance(term, MulExpr):
            lhs, rhs = term.lhs, term.rhs
            pending.append((rhs, factor * lhs) if lhs.is_symbolic else (lhs, factor * rhs))
        elif term.is_symbolic:
            factors[-1] += term * factor
        else:
            return None
    simplified = [factor.simplified(layout.num_dims, layout.num_symbols) for factor in factors]
    *strides, offset = [f.value if isinstance(f, ConstantExpr) else DYNAMIC for f in simplified]
    return tuple(strides), offset


def strided_map(strides: Sequence[int], offset: int) -> AffineMap:
    """The layout as a map, with a symbol for each dynamic number."""
    from .affine import AffineMap, constant, dim, symbol

    numbers, symbols = (offset, *strides), map(symbol, count())
    start, *factors = [next(symbols) if n == DYNAMIC else constant(n) for n in numbers]
    expr = sum([dim(i) * factor for i, factor in enumerate(factors)], start)
    return AffineMap(len(strides), numbers.count(DYNAMIC), [expr])

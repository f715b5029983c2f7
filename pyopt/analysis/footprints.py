"""The boxes of elements that accesses touch, in terms of values from outside some loops."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import product
from math import prod
from typing import NamedTuple

from ..dialects import affine
from ..dialects.affine.memory import Read, Write
from ..dialects.affine.scope import is_valid_dim
from ..ir import Op, Type, Value, constant_int
from ..ir.affine import AffineExpr, AffineMap, ConstantExpr, constant, symbol
from ..ir.affine.system import System
from ..ir.types import DYNAMIC, FloatType, IntegerType, MemRefType, VectorType
from .dependences import Access, Execution, accesses_in


class Parameters:
    """Gives values from outside the same symbols in every query, so that answers compare."""

    def __init__(self, values: Iterable[Value] = ()) -> None:
        self.symbols = {value: symbol(i) for i, value in enumerate(values)}

    def bounds(
        self, system: System, expr: AffineExpr, known: dict[Value, AffineExpr]
    ) -> tuple[list[AffineExpr], list[AffineExpr]]:
        """The lower and the upper bounds of the expression, in terms of `known` variables."""
        if expr.linear_form() is None:  # Elimination would not see that a quotient is a variable.
            for value, variable in known.items():
                if system.proves_equal(expr, variable):
                    return [self.symbol(value)], [self.symbol(value)]
        allowed = sum(variable.symbol_mask for variable in known.values())
        lower, upper = [
            system.upper_bounds(side, lambda x: not x.symbol_mask & ~allowed)
            for side in (-expr, expr)
        ]
        used = reduce(int.__or__, [bound.symbol_mask for bound in lower + upper], 0)
        renamed = {x: self.symbol(value) for value, x in known.items() if x.symbol_mask & used}
        lower = [(-bound).substitute(renamed).simplified() for bound in lower]
        return lower, [bound.substitute(renamed).simplified() for bound in upper]

    def symbol(self, value: Value) -> AffineExpr:
        return self.symbols.setdefault(value, symbol(len(self.symbols)))

    def limit(self, *exprs: AffineExpr) -> affine.Limit:
        return affine.Limit(AffineMap(0, len(self.symbols), exprs), list(self.symbols))


def plain_variables(execution: Execution) -> dict[Value, AffineExpr]:
    """Those that an affine map may take, but for the ones that other maps compute."""
    return {
        value: variable
        for value, variable in execution.variables.items()
        if isinstance(value, Value) and not isinstance(value.owner, affine.Apply)
        if constant_int(value) is None and is_valid_dim(value)
    }


def constant_difference(a: AffineExpr, b: AffineExpr) -> int | None:
    difference = (a - b).simplified()
    return difference.value if isinstance(difference, ConstantExpr) else None


class Span(NamedTuple):
    """An inclusive range, which lies between the numbers `least` and `most` if those are known."""

    first: AffineExpr | None
    last: AffineExpr | None
    least: int | None
    most: int | None

    @classmethod
    def between(
        cls, lower: list[AffineExpr], upper: list[AffineExpr], least: int | None, most: int | None
    ) -> Span:
        """With the two bounds that are the least constant apart."""
        lower = lower + ([] if least is None else [constant(least)])
        upper = upper + ([] if most is None else [constant(most)])
        spans = [cls(first, last, least, most) for first, last in product(lower, upper)]
        sized = [span for span in spans if span.size is not None]
        fallback = spans[0] if spans else cls(None, None, least, most)
        return min(sized, key=lambda span: span.size or 0, default=fallback)

    @property
    def size(self) -> int | None:
        extent = constant_difference(self.last, self.first) if self.first and self.last else None
        return None if extent is None else max(0, extent + 1)

    def __or__(self, other: Span) -> Span:
        least = None if self.least is None or other.least is None else min(self.least, other.least)
        most = None if self.most is None or other.most is None else max(self.most, other.most)
        lower, upper = _outer(self.first, other.first, -1), _outer(self.last, other.last, 1)
        return Span.between(lower, upper, least, most)


def _outer(a: AffineExpr | None, b: AffineExpr | None, sign: int) -> list[AffineExpr]:
    if a is None or b is None or (excess := constant_difference(a, b)) is None:
        return []
    return [a if excess * sign >= 0 else b]


Box = list[Span]


def box_of(access: Access, scope: Sequence[Op], parameters: Parameters) -> Box:
    """What it touches in its own buffer while the `scope` ops run once."""
    shared = Execution()
    execution = Execution(shared, scope)
    execution.reach(access.op)
    buffer, subscripts = next(execution.places(access))
    return box_in(execution.solved(), subscripts, buffer, plain_variables(shared), parameters)


def box_in(
    system: System,
    subscripts: Sequence[AffineExpr],
    buffer: Value,
    known: dict[Value, AffineExpr],
    parameters: Parameters,
) -> Box:
    assert isinstance(buffer.type, MemRefType)
    box = []
    for subscript, size in zip(subscripts, buffer.type.shape):
        most = system.maximum(subscript)
        if size != DYNAMIC:
            most = size - 1 if most is None else min(most, size - 1)
        least = max(0, system.minimum(subscript) or 0)
        box.append(Span.between(*parameters.bounds(system, subscript, known), least, most))
    return box


def union(boxes: Iterable[Box]) -> Box:
    return [reduce(Span.__or__, spans) for spans in zip(*boxes)]


def bytes_in(box: Box, buffer: Value) -> int | None:
    assert isinstance(buffer.type, MemRefType)
    sizes = [*(span.size for span in box), _bytes_of(buffer.type.element)]
    return None if None in sizes else prod(size or 0 for size in sizes)


def _bytes_of(element: Type) -> int | None:
    lanes = 1
    if isinstance(element, VectorType):
        lanes, element = prod(element.shape), element.element
    return -(-lanes * element.width // 8) if isinstance(element, IntegerType | FloatType) else None


def affine_accesses(ops: Iterable[Op]) -> list[Access]:
    return [access for access in accesses_in(ops) if isinstance(access.op, Read | Write)]


def footprint(loop: Op) -> int | None:
    """The bytes in the boxes that the loop's affine loads and stores touch, if that is constant."""
    boxes: dict[Value, list[Box]] = {}
    parameters = Parameters()
    for access in affine_accesses([loop]):
        assert access.buffer is not None
        boxes.setdefault(access.buffer, []).append(box_of(access, [loop], parameters))
    sizes = [bytes_in(union(each), buffer) for buffer, each in boxes.items()]
    return None if None in sizes else sum(filter(None, sizes))


def has_footprint(loop: Op) -> bool:
    """Whether that is constant, as it must be if its buffers' sizes are."""
    types = [op.memref.type for op in loop.walk(affine.MemoryAccess)]
    is_bounded = all(DYNAMIC not in type.shape and _bytes_of(type.element) for type in types)
    return is_bounded or footprint(loop) is not None

"""`affine.apply`, `affine.min` and `affine.max`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Self

from ...ir import IN_PLACE, Attribute, Attributes, Folded, Op, Value, constant_int
from ...ir.affine import (
    MAP_ATTR,
    AffineExpr,
    AffineMap,
    BinaryExpr,
    ConstantExpr,
    DimExpr,
    SymbolExpr,
)
from ...ir.affine.expr import DivisionExpr, ModExpr, wrapped
from ...ir.attributes import IntegerAttr
from ...ir.constraints import INDEX_TYPE
from ...ir.fields import Operands, Property, Result
from ...ir.traits import NO_EFFECTS
from ...ir.types import INDEX
from .forms import Inputs, print_applied
from .scope import IndexArithmetic, affine_scope, is_valid_dim, is_valid_symbol

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader


def operand_of(expr: AffineExpr, num_dims: int, operands: Sequence[Value]) -> Value | None:
    """The operand that a bare dimension or symbol stands for."""
    if isinstance(expr, DimExpr):
        return operands[expr.position]
    return operands[num_dims + expr.position] if isinstance(expr, SymbolExpr) else None


def constant_value(expr: AffineExpr, num_dims: int, operands: Sequence[Value]) -> int | None:
    """Its 64-bit value if it uses only constants. Raises `ZeroDivisionError` if undefined."""
    if isinstance(expr, ConstantExpr):
        return expr.value
    if not isinstance(expr, BinaryExpr):
        operand = operand_of(expr, num_dims, operands)
        return None if operand is None else constant_int(operand)
    lhs = constant_value(expr.lhs, num_dims, operands)
    if lhs is None or (rhs := constant_value(expr.rhs, num_dims, operands)) is None:
        return None
    if isinstance(expr, ModExpr) and rhs < 0:
        raise ZeroDivisionError
    return wrapped(expr.compute(lhs, rhs))


def with_constant_results(map: AffineMap, operands: Sequence[Value]) -> AffineMap:
    """The map with a number for each result that is defined and uses only constants."""
    results: list[AffineExpr | int] = []
    for expr in map.results:
        try:
            value = constant_value(expr, map.num_dims, operands)
        except ZeroDivisionError:
            value = None
        results.append(expr if value is None else value)
    return map.with_results(results)


@cache
def _divisors(map: AffineMap) -> tuple[AffineExpr, ...]:
    parts = [part for expr in map.results for part in expr.walk()]
    return tuple([part.rhs for part in parts if isinstance(part, DivisionExpr | ModExpr)])


class MapApplication(Op, traits=NO_EFFECTS):
    """Computes one index from the results of a map."""

    syntax = "application"
    map, map_operands = Property(MAP_ATTR), Operands(INDEX_TYPE)
    result = Result(INDEX_TYPE)

    def __init__(self, map: AffineMap | AffineExpr, operands: Iterable[Value] = ()) -> None:
        super().__init__(operands, (INDEX,), {"map": as_map(map)})

    def with_map(self, map: AffineMap, operands: Iterable[Value]) -> Self:
        """A new op like this one."""
        return type(self)(map, operands)

    def is_speculatable(self) -> bool:
        """Unless it may divide by zero."""
        try:
            return all(
                constant_value(divisor, self.map.num_dims, self.operands)
                for divisor in _divisors(self.map)
            )
        except ZeroDivisionError:
            return False

    @classmethod
    def parse(
        cls, r: Reader, offset: int, map: Attribute, inputs: Inputs, attributes: Attributes
    ) -> Self:
        map = r.checked_attribute(map, AffineMap, offset)
        dims, symbols = inputs
        if cls is Apply and (len(dims), len(symbols)) != (map.num_dims, map.num_symbols):
            raise r.op_error("dimension or symbol index mismatch", r.op_offset)
        types = [INDEX] * (map.num_results if cls is Apply else 1)
        return cls.create(dims + symbols, types, {"map": map}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ")
        print_applied(p, self.map, self.operands)
        p.attr_dict(self)

    def verify_signature(self) -> None:
        if len(self.operands) != self.map.num_inputs:
            raise self.error("operand count and affine map dimension and symbol count must match")


def as_map(function: AffineMap | AffineExpr) -> AffineMap:
    return function if isinstance(function, AffineMap) else AffineMap.of(function)


class Apply(MapApplication, IndexArithmetic, name="affine.apply"):
    @property
    def expr(self) -> AffineExpr:
        return self.map.results[0]

    def verify_signature(self) -> None:
        super().verify_signature()
        if self.map.num_results != 1:
            raise self.error("mapping must produce one value")

    def verify(self) -> None:
        if symbols := self.operands[self.map.num_dims :]:
            scope = affine_scope(self.parent)
            if any(not is_valid_symbol(v, scope) and is_valid_dim(v, scope) for v in symbols):
                raise self.plain_error("dimensional operand cannot be used as a symbol")

    def fold(self) -> Folded:
        map = self.map
        if operand := operand_of(map.results[0], map.num_dims, self.operands):
            return operand
        try:
            value = constant_value(map.results[0], map.num_dims, self.operands)
        except ZeroDivisionError:
            poison: Attribute = import_module("pyopt.dialects.ub").POISON
            return poison
        return None if value is None else IntegerAttr(value, INDEX)


class MinMax(MapApplication):
    def verify_signature(self) -> None:
        super().verify_signature()
        if not self.map.results:
            raise self.error("affine map expect at least one result")

    def fold(self) -> Folded:
        map = with_constant_results(self.map, self.operands)
        # mlir-opt folds just this form of a lone operand, and leaves the others to patterns.
        if map.num_symbols == 1 and map.results == (DimExpr(0),):
            return self.operands[0]
        if values := map.constants:
            return IntegerAttr(min(values) if isinstance(self, Min) else max(values), INDEX)
        if map is self.map:
            return None
        self.set_property("map", map)
        return IN_PLACE


class Min(MinMax, name="affine.min"):
    pass


class Max(MinMax, name="affine.max"):
    pass

"""Ops that compute each element of their results from the same element of their operands.

`evaluate` says what such an op means. The interpreter calls it, and so do the folders.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from itertools import product
from typing import Any, ClassVar, TypeVar

from ..ir import Attribute, Op, Type, Value
from ..ir.attributes import FloatAttr, IntegerAttr, TypedAttr
from ..ir.elements import DenseElementsAttr, ElementsAttr, SparseElementsAttr
from ..ir.floats import DOUBLE
from ..ir.inference import Inferred
from ..ir.models import Models
from ..ir.types import I1, FloatType, IndexType, IntegerType, RankedType, ShapedType, element_type
from .ub import POISON

T = TypeVar("T")
# An integer reads as `IntegerAttr.value` does: signed, but for `i1`, which is 0 or 1.
Scalar = int | float | complex

BULK_SIZE = 20_000  # For so many elements, importing NumPy takes less time than it saves.
BULK_FOLDERS: Models[Callable[..., Any]] = Models("pyopt.interpreter.folding")


class UndefinedBehaviour(Exception):
    """The op has no meaning for these operands."""


class Elementwise(Op):
    spreads_poison: ClassVar[bool] = True  # Whether mlir-opt folds it if an operand is poison.

    def evaluate(self, *scalars: Any) -> Scalar | tuple[Scalar, ...] | None:
        """One element of each result, wrapped or rounded to its type. None is poison.

        Raises `UndefinedBehaviour`, and nothing else.
        """
        raise NotImplementedError

    def fold_element(self, *elements: Any) -> Attribute | None:
        """Like `evaluate`, on exact attributes. None leaves the op unfolded."""
        value = self.evaluate(*[element.value for element in elements])
        if isinstance(value, int | float):
            return scalar_attr(value, element_type(self.results[0].type))
        return None

    def fold_constants(self) -> Attribute | None:
        """The result, if every operand is constant or any is poison."""
        constants = [operand.owner.constant for operand in self.operands]
        if POISON in constants:
            return POISON if self.spreads_poison else None
        if None in constants or not all(isinstance(each, TypedAttr) for each in constants):
            return None
        tables = [each for each in constants if isinstance(each, DenseElementsAttr)]
        if len(tables) == len(constants) and any(map(_is_large, tables)):
            fold_in_bulk = BULK_FOLDERS.find(type(self))
            if fold_in_bulk and (folded := fold_in_bulk(self, tables)) is not True:
                return folded or None
        return map_elements(self.fold_element, constants, self.results[0].type)


def _is_large(table: DenseElementsAttr) -> bool:
    return not table.is_splat and table.type.num_elements >= BULK_SIZE


def choose(condition: Any, if_true: T, if_false: T) -> T:
    """A conditional expression, for a formula that takes NumPy arrays as well as numbers."""
    if isinstance(condition, int):
        return if_true if condition else if_false
    chosen: T = import_module("numpy").where(condition, if_true, if_false)
    return chosen


def like(type: Type, element: Type) -> Type:
    """The type of this shape with another element, or that element if it has no shape."""
    return type.with_element(element) if isinstance(type, ShapedType) else element


def booleans_like(operand: str) -> Inferred:
    claim = "result type has i1 element type and same shape as operands"
    return Inferred(lambda type: like(type, I1), operand, claim=claim)


def integer_type(value: Value) -> IntegerType | IndexType:
    """The element type of a value that is known to hold integers."""
    element = element_type(value.type)
    assert isinstance(element, IntegerType | IndexType), element
    return element


def float_type(value: Value) -> FloatType:
    """The element type of a value that is known to hold floats."""
    element = element_type(value.type)
    assert isinstance(element, FloatType), element
    return element


def as_unsigned(value: int, width: int) -> int:
    return value & (1 << width) - 1


def as_signed(value: int, width: int) -> int:
    value &= (1 << width) - 1
    return value - (1 << width) if value and value >> width - 1 else value


def rounded(value: float, type: FloatType) -> float:
    format = type.format
    return value if format is DOUBLE else format.to_float(format.from_float(value))


def scalar_attr(value: float, type: Type) -> Attribute:
    return FloatAttr(value, type) if isinstance(type, FloatType) else IntegerAttr(int(value), type)


def splat_attr(value: float, type: Type) -> Attribute | None:
    """A constant whose every element is `value`. None if the type's shape is not static."""
    if not isinstance(type, ShapedType):
        return scalar_attr(value, type)
    if not isinstance(type, RankedType) or not type.is_static:
        return None
    return DenseElementsAttr.splat_of(type, scalar_attr(value, type.element))


def map_elements(
    function: Callable[..., Attribute | None], constants: Sequence[Attribute | None], type: Type
) -> Attribute | None:
    """A constant of `type`, made element by element. None if any element gives None."""
    if not isinstance(type, ShapedType):
        return function(*constants)
    tables = [each for each in constants if isinstance(each, ElementsAttr)]
    if len(tables) < len(constants) or not isinstance(type, RankedType) or not type.is_static:
        return None
    columns: list[list[Attribute]] = []
    all_splats = all(table.is_splat for table in tables)
    for table in tables:
        if isinstance(table, DenseElementsAttr):
            columns.append([table.splat] if all_splats else table.elements())
        elif isinstance(table, SparseElementsAttr):
            columns.append([table.at(place) for place in product(*map(range, table.type.shape))])
        else:
            return None
    elements = []
    for element in map(cache(function), *columns):
        if element is None:
            return None
        elements.append(element)
    return DenseElementsAttr.of(type, elements)

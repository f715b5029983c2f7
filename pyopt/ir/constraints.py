"""What a field may hold. Summaries are worded as MLIR's diagnostics word them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Generic, TypeVar

from .attributes import (
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    EnumAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from .interned import Attribute, Type
from .types import (
    I1,
    I32,
    I64,
    INDEX,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)

T_co = TypeVar("T_co", bound=Type, covariant=True)
A = TypeVar("A", bound=Attribute)
V = TypeVar("V")


class Constraint(Generic[T_co]):
    """The types that are instances of `classes` and pass `test`."""

    def __init__(
        self,
        summary: str,
        classes: type[T_co] | tuple[type[T_co], ...],
        test: Callable[[T_co], object] | None = None,
    ) -> None:
        self.summary = summary
        self.classes: Any = classes
        self.only: Type | None = None  # The one type that it accepts, which a format may omit.
        self._test: Callable[[Any], object] | None = test

    def accepts(self, type: Type) -> bool:
        return isinstance(type, self.classes) and (self._test is None or bool(self._test(type)))


def exactly(summary: str, only: T_co) -> Constraint[T_co]:  # type: ignore[misc]
    constraint = Constraint(summary, type(only), lambda t: t is only)
    constraint.only = only
    return constraint


def is_signless_integer(type: Type) -> bool:
    return isinstance(type, IntegerType) and not type.signedness


def scalar_or_container(summary: str, test: Callable[[Type], object]) -> Constraint[Type]:
    """Scalars that pass `test`, and vectors and tensors of them."""
    containers = (VectorType, TensorType, UnrankedTensorType)
    return Constraint(summary, Type, lambda t: test(t.element if isinstance(t, containers) else t))


ANY_TYPE = Constraint("any type", Type)
INDEX_TYPE = exactly("index", INDEX)
BOOL_TYPE = exactly("1-bit signless integer", I1)
ANY_INTEGER = Constraint("integer", IntegerType)
SIGNLESS_INTEGER = Constraint("signless integer", IntegerType, is_signless_integer)
INTEGER_OR_INDEX = Constraint(
    "signless integer or index", Type, lambda t: t is INDEX or is_signless_integer(t)
)
ANY_FLOAT = Constraint("floating-point", FloatType)
ANY_SHAPED = Constraint("shaped of any type values", ShapedType)
RANKED_TENSOR = Constraint("ranked tensor of any type values", TensorType)
ANY_TENSOR: Constraint[TensorType | UnrankedTensorType] = Constraint(
    "tensor of any type values", (TensorType, UnrankedTensorType)
)
RANKED_MEMREF = Constraint("memref of any type values", MemRefType)
ANY_MEMREF: Constraint[MemRefType | UnrankedMemRefType] = Constraint(
    "ranked or unranked memref of any type values", (MemRefType, UnrankedMemRefType)
)

BOOL_LIKE = scalar_or_container("bool-like", lambda t: t is I1)
INT_LIKE = scalar_or_container("signless-integer-like", INTEGER_OR_INDEX.accepts)
FLOAT_LIKE = scalar_or_container("floating-point-like", ANY_FLOAT.accepts)


class Kind(Generic[V]):
    """The attributes that a property may hold, and the Python value that stands for each.

    What fails `is_stored_as` is refused already when it is read between `<{` and `}>`. A
    format writes the attribute, or else the value, as one of the `cases` or by its `spelling`:
    "integer", "integers", "boolean", "string", "symbol", "type" or "flag".
    """

    def __init__(
        self,
        summary: str,
        accepts: Callable[[Attribute], object],
        decode: Callable[[Any], V],
        encode: Callable[[V], Attribute],
        storage: type[Attribute] | None = None,
        *,
        spelling: str = "",
        cases: Sequence[str] = (),
    ) -> None:
        self.spelling, self.cases = spelling, cases
        self.spelled_as: type[Any] = storage or Attribute  # What a format insists on reading.
        self._storage = storage
        self.summary, self.accepts, self._encode = summary, accepts, encode
        self.decode: Callable[[Attribute], V] = cache(decode)

    def encode(self, value: V | Attribute) -> Attribute:
        return value if isinstance(value, Attribute) else self._encode(value)

    def is_stored_as(self, attribute: Attribute) -> bool:
        if self._storage is None:
            return bool(self.accepts(attribute))
        return isinstance(attribute, self._storage)

    def where(self, summary: str, test: Callable[[V], object]) -> Kind[V]:
        """This kind, narrowed; `summary` continues its own."""
        return self.but(
            summary=f"{self.summary} {summary}",
            accepts=lambda attribute: self.accepts(attribute) and test(self.decode(attribute)),
        )

    def but(self, **changes: object) -> Kind[V]:
        """A copy with some members changed."""
        kind: Kind[V] = object.__new__(type(self))
        vars(kind).update(vars(self), **changes)
        return kind


def attribute_kind(
    summary: str, cls: type[A], test: Callable[[A], object] | None = None
) -> Kind[A]:
    """Attributes of one class, which stand for themselves."""
    return Kind(
        summary,
        lambda a: isinstance(a, cls) and (not test or test(a)),
        lambda a: a,
        lambda a: a,
        cls,
    )


def integer_kind(summary: str, type: IntegerType | IndexType) -> Kind[int]:
    return Kind(
        summary,
        lambda a: isinstance(a, IntegerAttr) and a.type is type,
        lambda a: a.value,
        lambda value: IntegerAttr(value, type),
        IntegerAttr,
        spelling="integer",
    )


def numbered_kind(summary: str, cases: Sequence[str], type: IntegerType = I64) -> Kind[str]:
    """An enumeration that is stored as the position of the case."""
    return Kind(
        summary,
        lambda a: isinstance(a, IntegerAttr) and a.type is type and 0 <= a.value < len(cases),
        lambda a: cases[a.value],
        lambda case: IntegerAttr(cases.index(case), type),
        IntegerAttr,
        cases=cases,
    )


def enum_kind(summary: str, cls: type[EnumAttr]) -> Kind[str]:
    """An enumeration that is stored as an attribute of its own."""
    return Kind(summary, lambda a: isinstance(a, cls), lambda a: a.value, cls, cls)


def dense_array_kind(element: IntegerType) -> Kind[tuple[int, ...]]:
    return Kind(
        f"{element} dense array attribute",
        lambda a: isinstance(a, DenseArrayAttr) and a.element is element,
        lambda a: a.values,
        lambda values: DenseArrayAttr(element, values),
        spelling="integers",
    )


def array_kind(summary: str, element: Kind[V]) -> Kind[tuple[V, ...]]:
    return Kind(
        summary,
        cache(lambda a: isinstance(a, ArrayAttr) and all(map(element.accepts, a.elements))),
        lambda a: tuple(map(element.decode, a.elements)),
        lambda values: ArrayAttr([element.encode(value) for value in values]),
        ArrayAttr,
    )


def type_kind(summary: str, cls: type[T_co]) -> Kind[T_co]:
    return Kind(
        summary,
        lambda a: isinstance(a, TypeAttr) and isinstance(a.value, cls),
        lambda a: a.value,
        TypeAttr,
        TypeAttr,
    ).but(spelling="type", spelled_as=cls)


ANY_ATTR = attribute_kind("any attribute", Attribute)
UNIT_ATTR = attribute_kind("unit attribute", Attribute, lambda a: a is UNIT).but(spelling="flag")
ARRAY_ATTR = attribute_kind("array attribute", ArrayAttr)
DICTIONARY_ATTR = attribute_kind("dictionary of named attribute values", DictionaryAttr)
SYMBOL_REF = attribute_kind("symbol reference attribute", SymbolRefAttr)
BOOL_ATTR: Kind[bool] = Kind(
    "bool attribute",
    lambda a: isinstance(a, IntegerAttr) and a.type is I1,
    lambda a: bool(a.value),
    lambda value: IntegerAttr(int(value), I1),
    spelling="boolean",
)
I32_ATTR = integer_kind("32-bit signless integer attribute", I32)
I64_ATTR = integer_kind("64-bit signless integer attribute", I64)
INDEX_ATTR = integer_kind("index attribute", INDEX)
STRING_ATTR: Kind[str] = Kind(
    "string attribute",
    lambda a: isinstance(a, StringAttr),
    lambda a: a.value,
    StringAttr,
    spelling="string",
)
SYMBOL_NAME = STRING_ATTR.but(spelling="symbol")
FLAT_SYMBOL_REF: Kind[str] = Kind(
    "flat symbol reference attribute",
    lambda a: isinstance(a, SymbolRefAttr) and not a.nested,
    lambda a: a.root,
    SymbolRefAttr,
).but(spelled_as=SymbolRefAttr)
BOOL_ARRAY = dense_array_kind(I1)
I32_ARRAY = dense_array_kind(I32)
I64_ARRAY = dense_array_kind(I64)
I64_LIST = array_kind("64-bit integer array attribute", I64_ATTR)
STRING_LIST = array_kind("string array attribute", STRING_ATTR)
DICTIONARY_LIST = array_kind("Array of dictionary attributes", DICTIONARY_ATTR)
TYPE_ATTR = type_kind("any type attribute", Type)
FUNCTION_TYPE_ATTR = type_kind("type attribute of function type", FunctionType)

"""The fields that an op class declares, in the order of MLIR's definition of the op.

    class Load(Op, name="memref.load"):
        memref, indices = Operand(ANY_MEMREF), Operands(INDEX_TYPE)
        alignment = OptionalProperty(I64_ATTR)
        result = Result()

From these follow typed accessors, construction by name, segment sizes and most of the verifier.
A field only describes: `Layout` puts a plain accessor in its place when the class is first used.
"""

from __future__ import annotations

from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, overload

from .constraints import ANY_TYPE, INDEX_TYPE, UNIT_ATTR, Constraint, Kind
from .interned import Attribute, Type

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from .core import Block, Region, Value  # noqa: F401 (named in quoted base classes)

    T = TypeVar("T", bound=Type, default=Type)
else:
    from typing import TypeVar

    T = TypeVar("T")

V = TypeVar("V")


class Field(Generic[V]):
    """A named part of an op, which reads as a `V`."""

    name: str
    optional = False  # It may be absent.
    variadic = False  # It may hold any number of items.

    def __set_name__(self, owner: type[Any], name: str) -> None:
        self.name = name
        if "_declared" not in owner.__dict__:
            owner._declared = {}
        owner._declared[name] = self

    if TYPE_CHECKING:

        def __get__(self, op: object, owner: object = None) -> V: ...
    else:
        __class_getitem__ = classmethod(GenericAlias)  # `typing`'s would compile quoted types.


class ValueField(Field[V]):
    constraint: Constraint[Type]


class OperandField(ValueField[V]):
    pass


class ResultField(ValueField[V]):
    pass


class _Constrained(Generic[T]):
    @overload
    def __init__(self: _Constrained[Type]) -> None: ...
    @overload
    def __init__(self, constraint: Constraint[T]) -> None: ...
    def __init__(self, constraint: Constraint[Any] = ANY_TYPE) -> None:
        self.constraint: Constraint[Type] = constraint


class Operand(_Constrained[T], OperandField["Value[T]"]):
    pass


class OptionalOperand(_Constrained[T], OperandField["Value[T] | None"]):
    optional = True


class Operands(_Constrained[T], OperandField["tuple[Value[T], ...]"]):
    variadic = True


class Indices(OperandField["tuple[int | Value, ...]"]):
    """Index operands joined with the array that holds the static ones, by default `static_NAME`."""

    variadic = True
    constraint = INDEX_TYPE

    def __init__(self, static: str | None = None) -> None:
        self._static = static

    @property
    def static(self) -> str:
        return self._static or f"static_{self.name}"


class Result(_Constrained[T], ResultField["Value[T]"]):
    pass


class OptionalResult(_Constrained[T], ResultField["Value[T] | None"]):
    optional = True


class Results(_Constrained[T], ResultField["tuple[Value[T], ...]"]):
    variadic = True


class PropertyField(Field[V]):
    kind: Kind[Any]
    default: Attribute | None = None
    stores_default = False
    _key: str | None = None

    @property
    def key(self) -> str:
        """Its name in MLIR text."""
        return self._key or self.name


class Property(PropertyField[V]):
    """An inherent attribute, read and given as a Python value (or given as an attribute).

    One with a `default` may be omitted. Generic form then shows the default, unless `stored` is
    false. `key` is its name in MLIR text, where that is not the field's.
    """

    def __init__(
        self,
        kind: Kind[V],
        *,
        default: V | None = None,
        stored: bool = True,
        key: str | None = None,
    ) -> None:
        self.kind, self._key = kind, key
        if default is not None:
            self.default, self.optional, self.stores_default = kind.encode(default), True, stored


class OptionalProperty(PropertyField[V | None]):
    optional = True

    def __init__(self, kind: Kind[V], *, key: str | None = None) -> None:
        self.kind, self._key = kind, key


class Flag(PropertyField[bool]):
    """A unit attribute, read and given as whether it is there."""

    optional = True
    kind = UNIT_ATTR

    def __init__(self, *, key: str | None = None) -> None:
        self._key = key


class RegionField(Field[V]):
    def __init__(
        self, *, blocks: int | None = None, max_blocks: int | None = None, key: str | None = None
    ) -> None:
        self.blocks, self.max_blocks, self.key = blocks, max_blocks, key


class Body(RegionField["Region"]):
    """A region; `key` is what MLIR's diagnostics call it."""


class Bodies(RegionField["tuple[Region, ...]"]):
    variadic = True


class Successor(Field["Block"]):
    pass


class Successors(Field["tuple[Block, ...]"]):
    variadic = True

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

from .constraints import (
    ANY_TYPE,
    BOOL_ARRAY,
    I32_ARRAY,
    I64_ARRAY,
    INDEX_TYPE,
    UNIT_ATTR,
    Constraint,
    Kind,
)
from .inference import Inferred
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
    inferred: Inferred | None = None


class OperandField(ValueField[V]):
    @property
    def companions(self) -> dict[str, Property[Any]]:
        """The properties that complete it, by key."""
        return {}


class ResultField(ValueField[V]):
    pass


class _Constrained(Generic[T]):
    @overload
    def __init__(self: _Constrained[Type], *, type: Inferred | None = None) -> None: ...
    @overload
    def __init__(self, constraint: Constraint[T], *, type: Inferred | None = None) -> None: ...
    def __init__(
        self, constraint: Constraint[Any] = ANY_TYPE, *, type: Inferred | None = None
    ) -> None:
        self.constraint: Constraint[Type] = constraint
        self.inferred = type


class Operand(_Constrained[T], OperandField["Value[T]"]):
    pass


class OptionalOperand(_Constrained[T], OperandField["Value[T] | None"]):
    optional = True


class Operands(_Constrained[T], OperandField["tuple[Value[T], ...]"]):
    variadic = True


class Indices(OperandField["tuple[int | Value, ...]"]):
    """Operands joined with the array that holds the static ones, by default `static_NAME`.

    An `optional` array may be absent. `scalable` is the key of one that marks some entries, and
    with `dynamic`, the operands and the arrays are also fields of their own.
    """

    variadic = True

    def __init__(
        self,
        static: str | None = None,
        *,
        of: Constraint[Any] = INDEX_TYPE,
        optional: bool = False,
        scalable: str = "",
        dynamic: str = "",
        brackets: str = "[]",
    ) -> None:
        self._static, self._may_be_absent, self.constraint = static, optional, of
        self.scalable, self.dynamic, self.brackets = scalable, dynamic, brackets

    @property
    def static(self) -> str:
        return self._static or f"static_{self.name}"

    @property
    def companions(self) -> dict[str, Property[Any]]:
        default = () if self._may_be_absent else None
        kinds = {self.static: I64_ARRAY, self.scalable: BOOL_ARRAY}
        return {k: Property(kind, default=default, stored=False) for k, kind in kinds.items() if k}


class OperandLists(OperandField["tuple[tuple[Value, ...], ...]"]):
    """Several lists of operands, whose lengths are in the property with the key `sizes`."""

    variadic = True

    def __init__(self, sizes: str, constraint: Constraint[Any] = ANY_TYPE) -> None:
        self.sizes, self.constraint = sizes, constraint

    @property
    def companions(self) -> dict[str, Property[Any]]:
        return {self.sizes: Property(I32_ARRAY)}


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

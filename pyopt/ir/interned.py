"""Immutable objects of which equal ones are one object, so `is` compares and hashing is free."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Self


class Interned:
    """A subclass lists its fields in `__slots__`, and its `__new__` passes them to `_intern`.

    Slots whose names start with an underscore are caches, not fields.
    """

    __slots__ = ()
    _instances: ClassVar[dict[tuple[Any, ...], Self]]
    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._instances = {}
        cls._fields += tuple(n for n in cls.__dict__.get("__slots__", ()) if n[0] != "_")

    @classmethod
    def _intern(cls, *fields: Any) -> Self:
        instances = cls._instances
        instance: Self | None = instances.get(fields)
        if instance is None:
            instance = object.__new__(cls)
            for name, value in zip(cls._fields, fields, strict=True):
                setattr(instance, name, value)
            instance._check_fields()
            instance = instances.setdefault(fields, instance)
        return instance

    def _check_fields(self) -> None:
        """Runs once, on a new instance. Raises `TypeError` for a mistake that users make."""

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Spelled(Interned):
    """A type or an attribute: an interned object with a spelling in MLIR text."""

    __slots__ = ("_text",)
    _text: str

    def spell(self, show: Show) -> str:
        """The text, with `show` spelling nested types and attributes, which may have aliases."""
        raise NotImplementedError

    def __str__(self) -> str:
        try:
            return self._text
        except AttributeError:
            self._text = self.spell(str)
            return self._text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


Show = Callable[[Spelled], str]


class Type(Spelled):
    __slots__ = ()


class Attribute(Spelled):
    __slots__ = ()

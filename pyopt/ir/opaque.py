"""What the types and attributes of dialects other than the builtin one have in common."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar, Self

from .interned import Attribute, Spelled, Type

# By sigil and mnemonic: `#arith.fastmath`, `!transform.any_op`.
DIALECT_SYMBOLS: dict[str, type[DialectSymbol]] = {}

# Parses text from a start rule of the attribute grammar, such as "type" or "attribute".
Read = Callable[[str, str], Spelled]

_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"


class DialectSymbol(Spelled):
    """A dialect's own type or attribute. Giving a subclass a `mnemonic` lets the parser find it."""

    __slots__ = ()
    mnemonic: ClassVar[str]  # With the dialect: "arith.fastmath".

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "mnemonic" in cls.__dict__:
            DIALECT_SYMBOLS[cls.sigil() + cls.mnemonic] = cls

    def __new__(cls) -> Self:
        """The one instance of a class without parameters."""
        return cls._intern()

    @classmethod
    def sigil(cls) -> str:
        return "!" if issubclass(cls, Type) else "#"

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        """Makes one from the text between its angle brackets and the `: type` after them.

        Raises `ValueError` with the message for the user. By default there are no parameters.
        """
        if body:
            raise ValueError(f"'{cls.mnemonic}' takes no parameters")
        return cls._intern()


class DialectType(DialectSymbol, Type):
    __slots__ = ()

    def spell(self, show: Callable[[Spelled], str]) -> str:
        return f"!{self.mnemonic}"


class DialectAttr(DialectSymbol, Attribute):
    __slots__ = ()
    alias_prefix: ClassVar[str | None] = None  # With "#name", it is printed as `#name`, `#name1`...

    def spell(self, show: Callable[[Spelled], str]) -> str:
        return f"#{self.mnemonic}"


def qualified(dialect: str, body: str) -> str:
    """`dialect.name<...>` if the body looks like that, or else `dialect<body>`."""
    rest = body.lstrip(_NAME_CHARACTERS)
    if body[:1].isalpha() and (not rest or (rest[0] == "<" and rest[-1] == ">")):
        return f"{dialect}.{body}"
    return f"{dialect}<{body}>"

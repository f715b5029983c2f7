"""The globals of the ml_program dialect: values that live as long as the module."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Self

from ..ir import Attribute, Op, Type, Value
from ..ir.attributes import TypedAttr
from ..ir.constraints import ANY_ATTR, STRING_ATTR, SYMBOL_NAME, SYMBOL_REF, TYPE_ATTR, exactly
from ..ir.effects import Effect
from ..ir.fields import Flag, Operand, Operands, OptionalProperty, Property, Result
from ..ir.opaque import DialectAttr, DialectType, Read
from ..ir.traits import PURE, SYMBOL
from ..ir.types import NONE
from ..syntax.formats.elements import Directive, Writer

if TYPE_CHECKING:
    from ..syntax.reader import Reader
    from ..syntax.tokens import Token as Use


class ExternAttr(TypedAttr, DialectAttr):
    """A value that comes from outside the program."""

    __slots__ = ("type",)
    mnemonic, alias_prefix = "ml_program.extern", "#extern"

    def __new__(cls, type: Type) -> Self:
        return cls._intern(type)

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        written = read("type", body) if body else type
        return cls(written if isinstance(written, Type) else NONE)

    def literal(self) -> str:
        return f"#{self.mnemonic}"


class TokenType(DialectType):
    """Orders the loads and stores in a graph."""

    __slots__ = ()
    mnemonic = "ml_program.token"

    def __new__(cls) -> Self:
        return cls._intern()


_TOKEN = exactly("Token for establishing execution ordering in a graph", TokenType())


class Global(Op, name="ml_program.global", traits=SYMBOL):
    sym_name, type, is_mutable = Property(SYMBOL_NAME), Property(TYPE_ATTR), Flag()
    value = OptionalProperty(ANY_ATTR)
    sym_visibility = OptionalProperty(STRING_ATTR.but(cases=("public", "private", "nested")))
    format = (
        "$sym_visibility (`mutable` $is_mutable^)? $sym_name `` (`(` $value^ `)`)? ` ` `:` $type "
        "attr-dict"
    )

    def verify(self) -> None:
        if not self.is_mutable and self.value is None:
            raise self.error("immutable global must have an initial value")


class GlobalUser(Op):
    symbol = Property(SYMBOL_REF, key="global")

    def _target(self, lookup: Callable[[Attribute], Op | None]) -> Global:
        if not isinstance(target := lookup(self.symbol), Global):
            raise self.error(f"undefined global: {self.symbol}")
        return target


class AnyLoad(GlobalUser):
    result = Result()
    format = "$symbol `:` type($result) attr-dict"

    def result_names(self) -> str | Sequence[str]:
        return (self.symbol.root, *self.symbol.nested)[-1]

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        if (type := self._target(lookup).type) is not self.result.type:
            raise self.error(f"cannot load from global typed '{type}' as '{self.result.type}'")


class GlobalLoad(AnyLoad, name="ml_program.global_load"):
    def effects(self) -> Sequence[Effect]:
        return [Effect("read")]


class GlobalLoadConst(AnyLoad, name="ml_program.global_load_const", traits=PURE):
    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        if self._target(lookup).is_mutable:
            raise self.error(f"cannot load as const from mutable global {self.symbol}")
        super().verify_symbol_uses(lookup)


class AnyStore(GlobalUser):
    value = Operand()

    def effects(self) -> Sequence[Effect]:
        return [Effect("write")]

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        target = self._target(lookup)
        if not target.is_mutable:
            raise self.error(f"cannot store to an immutable global {self.symbol}")
        if target.type is not self.value.type:
            raise self.error(
                f"cannot store to a global typed '{target.type}' from '{self.value.type}'"
            )


class GlobalStore(AnyStore, name="ml_program.global_store"):
    format = "$symbol `=` $value `:` type($value) attr-dict"


class Token(Op, name="ml_program.token", traits=PURE):
    token = Result(_TOKEN)
    format = "attr-dict"


class Tokens(Directive):
    """`%a, %b`, or `()` for none."""

    rule = 'comma{VALUE} | "(" ")" -> none'

    @staticmethod
    def parse(r: Reader, uses: list[Use]) -> list[Use]:
        return uses

    @staticmethod
    def none(r: Reader) -> list[Use]:
        return []

    @staticmethod
    def print(p: Writer, tokens: Sequence[Value]) -> None:
        p.write(tokens or "()")


_ORDERING = "`ordering` `(` custom<Tokens>($after) `->` type($token) `)`"


class GlobalLoadGraph(AnyLoad, name="ml_program.global_load_graph"):
    after, token = Operands(_TOKEN), Result(_TOKEN)
    format = f"$symbol {_ORDERING} `:` type($result) attr-dict"

    def effects(self) -> Sequence[Effect]:
        return [Effect("read")]

    def result_names(self) -> Sequence[str]:
        return "result", "produceToken"


class GlobalStoreGraph(AnyStore, name="ml_program.global_store_graph"):
    after, token = Operands(_TOKEN), Result(_TOKEN)
    format = f"$symbol `=` $value {_ORDERING} `:` type($value) attr-dict"

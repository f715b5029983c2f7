"""The actions of grammar/common.lark."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from ..ir.core import NO_ATTRIBUTES, Attributes, Block, Value
from ..ir.interned import Type
from ..ir.types import FunctionType
from .driver import Driver, rule
from .tokens import Token, unquote

if TYPE_CHECKING:
    from .reader import Reader

Item = TypeVar("Item")
action = rule("common")


@action
def nothing(r: Reader) -> list[object]:
    return []


@action
def first(r: Reader, item: Item) -> list[Item]:
    return [item]


@action
def append(r: Reader, items: list[Item], item: Item) -> list[Item]:
    items.append(item)
    return items


@action
def present(r: Reader) -> bool:
    return True


@action
def absent(r: Reader) -> bool:
    return False


@action
def here(r: Reader) -> int:
    return r.peek()[2]


@action
def integer(r: Driver, token: Token, sign: int = 1) -> int:
    digits = token[0].lstrip("0")
    if len(digits) < 20:
        value = sign * (int(token[0], 16) if digits[:1] == "x" else int(digits or 0))
        if -(2**63) <= value < 2**63:
            return value
    raise r.op_error("integer value too large", token[1])


@action
def negative_integer(r: Reader, token: Token) -> int:
    return integer(r, token, -1)


@action
def string(r: Reader, token: Token) -> str:
    return unquote(token[0])


@action
def symbol(r: Reader, token: Token) -> str:
    name = token[0][1:]
    return unquote(name) if name[0] == '"' else name


@action
def no_attributes(r: Reader) -> Attributes:
    return NO_ATTRIBUTES


@action
def function_type(r: Reader, offset: int, type: Type) -> FunctionType:
    if not r.custom_op and not isinstance(type, FunctionType):
        raise r.error("expected function type", offset)
    return r.checked_type(type, FunctionType, "function", offset)


@action
def typed_values(r: Reader, offset: int, uses: list[Token], types: list[Type]) -> list[Value]:
    return r.values(uses, types, offset)


@action
def successor(r: Reader, label: Token) -> Block:
    return r.block_named(label)


@action
def successor_with_operands(
    r: Reader, block: Block, operands: list[Value] | None
) -> tuple[Block, list[Value]]:
    return block, operands or []

"""What the names of values and blocks mean while a file is being read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..ir.core import Block, Region, Value
from ..ir.interned import Type
from ..ir.locations import Location, Source
from ..ir.types import INDEX
from .driver import Driver
from .tokens import STRING, VALUE, WORD, Token

OP_STARTS = {VALUE, WORD, STRING}


class Argument(NamedTuple):
    """An entry block's argument that an op's custom form names before the region."""

    name: Token
    type: Type
    location: Location | None = None


class Scope:
    """A region that is being read."""

    __slots__ = ("region", "block", "names", "labels", "undefined_labels", "has_named_arguments")

    def __init__(self) -> None:
        self.region = Region()
        self.block: Block | None = None
        self.names: list[str] = []  # Of the values that it defines.
        self.labels: dict[str, Block] = {}
        self.undefined_labels: dict[str, int] = {}  # With the offset of the first use.
        self.has_named_arguments = False


class ScopedDriver(Driver):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.scope = Scope()
        self.visible: dict[str, Value] = {}  # By `%x`, and by `%x#1` and on.
        self._offsets: dict[str, int] = {}  # Where each was defined, or else first used.
        self._forward = Block()  # Owns the stand-ins for values that are not yet defined.

    def is_at_op(self) -> bool:
        return self.peek()[0] in OP_STARTS

    def value(self, use: Token, type: Type) -> Value:
        """The value that a VALUE token names, which must have the given type."""
        value = self.visible.get(use[0])
        if value is not None and value.type is type:
            return value
        return self._unusual_value(use, type)

    def values(
        self, uses: Sequence[Token], types: Type | Sequence[Type], offset: int | None = None
    ) -> list[Value]:
        """Values of one type, or of a type each. A wrong count is reported at `offset`."""
        if isinstance(types, Type):
            return [self.value(use, types) for use in uses]
        if len(uses) != len(types):
            raise self.op_error(
                "number of operands and types do not match: "
                f"got {len(uses)} operands and {len(types)} types",
                uses[0][1] if offset is None and uses else offset,
            )
        return [*map(self.value, uses, types)]

    def indices(self, items: Iterable[int | Token]) -> list[int | Value]:
        """What the `indices` rule read, with its names resolved."""
        return [item if isinstance(item, int) else self.value(item, INDEX) for item in items]

    def _unusual_value(self, use: Token, type: Type) -> Value:
        name, _, digits = use[0].replace(" ", "").partition("#")
        if len(digits) > 9:
            raise self.error("invalid SSA value result number", use[1] + len(name))
        number = int(digits or 0)
        key = f"{name}#{number}" if number else name
        value = self.visible.get(key)
        if value is None:
            if name in self.visible and self.visible[name].owner is not self._forward:
                raise self.error("reference to invalid result number", use[1])
            value = self.visible[key] = self._forward.add_argument(type)
            self._offsets[key] = use[1]
        elif value.type is not type:
            raise self.error(
                f"use of value '{name}' expects different type than prior uses: "
                f"'{type}' vs '{value.type}'",
                use[1],
            ).note("prior use here", self.location(self._offsets[key]))
        return value

    def define(self, name: str, offset: int, value: Value) -> None:
        if name in self.visible:
            self._resolve_forward(name, offset, value)
        self.visible[name] = value
        self._offsets[name] = offset
        self.scope.names.append(name)
        value.name = name

    def _resolve_forward(self, key: str, offset: int, value: Value) -> None:
        earlier, place = self.visible[key], self.location(self._offsets[key])
        name, _, number = key.partition("#")
        if earlier.owner is not self._forward:
            raise self.error(f"redefinition of SSA value '{name}'", offset).note(
                "previously defined here", place
            )
        if earlier.type is not value.type:
            raise self.error(
                f"definition of SSA value '{name}#{number or 0}' has type '{value.type}'", offset
            ).note(f"previously used here with type '{earlier.type}'", place)
        earlier.replace_uses(value)

    def define_argument(self, argument: Argument) -> None:
        name, offset = argument.name
        if "#" in name:
            raise self.error("result number not allowed in argument list", offset + name.index("#"))
        block = self.scope.block or self.start_block(Block())
        location = argument.location or self.location(offset)
        self.define(name, offset, block.add_argument(argument.type, location))

    def start_block(self, block: Block) -> Block:
        self.scope.block = self.scope.region.append(block)
        return block

    def open_scope(self, arguments: Iterable[Argument]) -> Scope:
        """Starts a region, and returns the scope to go back to."""
        outer, self.scope = self.scope, Scope()
        for argument in arguments:
            name, offset = argument.name
            if name in self.visible:
                raise self.error(f"region entry argument '{name}' is already in use", offset).note(
                    "previously referenced here", self.location(self._offsets[name])
                )
            self.define_argument(argument)
            self.scope.has_named_arguments = True
        return outer

    def close_scope(self, outer: Scope) -> Region:
        scope, self.scope = self.scope, outer
        if scope.undefined_labels:
            first = min(scope.undefined_labels.values())
            raise self.error("reference to an undefined block", first)
        for name in scope.names:
            del self.visible[name]
        return scope.region

    def check_all_defined(self) -> None:
        offsets = [self._offsets[k] for k, v in self.visible.items() if v.owner is self._forward]
        if offsets:
            raise self.error("use of undeclared SSA value name", min(offsets))

    def block_named(self, label: Token) -> Block:
        name, offset = label
        if name not in self.scope.labels:
            self.scope.labels[name] = Block()
            self.scope.undefined_labels[name] = offset
        return self.scope.labels[name]

    def define_block(self, label: Token) -> None:
        scope, (name, offset) = self.scope, label
        if scope.has_named_arguments and scope.region.entry.first is None:
            raise self.error("invalid block name in region with named arguments", offset)
        block = self.block_named(label)
        if scope.undefined_labels.pop(name, None) is None:
            raise self.error(f"redefinition of block '{name}'", offset)
        self.start_block(block)

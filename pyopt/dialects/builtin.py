"""The builtin dialect's ops."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from ..ir import Attributes, Block, Folded, Op, Region, Type, Value
from ..ir.attributes import symbol_name
from ..ir.constraints import STRING_ATTR
from ..ir.fields import Body, Operands, OptionalProperty, Results
from ..ir.traits import (
    AFFINE_SCOPE,
    GRAPH_REGIONS,
    ISOLATED,
    NO_TERMINATOR,
    PURE,
    SINGLE_BLOCK,
    SYMBOL,
    SYMBOL_TABLE,
)

if TYPE_CHECKING:
    from ..syntax.aliases import ResourceGroups
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader

_CONTAINER = ISOLATED | GRAPH_REGIONS | NO_TERMINATOR | SINGLE_BLOCK | AFFINE_SCOPE


class Module(Op, name="builtin.module", traits=_CONTAINER | SYMBOL | SYMBOL_TABLE):
    syntax, default_dialect = "module", "builtin"
    sym_name, sym_visibility = OptionalProperty(STRING_ATTR), OptionalProperty(STRING_ATTR)
    body = Body(blocks=1, key="bodyRegion")
    external_resources: ResourceGroups | None = None  # Other tools' data in the file, to pass on.

    def __init__(self, sym_name: str | None = None) -> None:
        super().__init__(sym_name=sym_name, body=Region(Block()))

    @classmethod
    def parse(cls, r: Reader, name: str | None, attributes: Attributes, body: Region) -> Self:
        if not body.blocks:
            body.append(Block())
        return cls.create((), (), {}, attributes, sym_name=name, body=body)

    def print(self, p: Printer) -> None:
        if self.sym_name is not None:
            p.write(" ", symbol_name(self.sym_name))
        p.attr_dict(self, "sym_visibility", keyword=True)
        p.write(" ")
        p.region(self.body)

    def verify(self) -> None:
        if self.body.entry.arguments:
            raise self.error("region should have no arguments")
        for key in sorted(self.attributes):
            if "." not in key:
                raise self.error(
                    f"can only contain attributes with dialect-prefixed names, found: '{key}'"
                )


class UnrealizedConversionCast(Op, name="builtin.unrealized_conversion_cast", traits=PURE):
    syntax = "unrealized_conversion_cast"
    inputs, outputs = Operands(), Results()

    def __init__(self, inputs: Iterable[Value], types: Iterable[Type]) -> None:
        super().__init__(inputs, types)

    @classmethod
    def parse(
        cls, r: Reader, inputs: list[Value], types: list[Type], attributes: Attributes
    ) -> Self:
        return cls.create(inputs, types, {}, attributes)

    def print(self, p: Printer) -> None:
        if self.inputs:
            p.write(" ")
            p.typed_values(self.inputs)
        p.write(" to ", self.result_types)
        p.attr_dict(self)

    def verify(self) -> None:
        if not self.outputs:
            raise self.error("expected at least one result for cast operation")

    def fold(self) -> Folded:
        """A cast to the same types, or back to where another cast started, is its source."""
        if self.operand_types == self.result_types:
            return self.inputs
        inner = self.inputs[0].owner if self.inputs else None
        if isinstance(inner, UnrealizedConversionCast) and inner.outputs == self.inputs:
            return inner.inputs if inner.operand_types == self.result_types else None
        return None

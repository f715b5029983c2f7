"""The builtin dialect's ops."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..ir import Block, Folded, Op, Region, Type, Value
from ..ir.constraints import STRING_ATTR, SYMBOL_NAME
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

_CONTAINER = ISOLATED | GRAPH_REGIONS | NO_TERMINATOR | SINGLE_BLOCK | AFFINE_SCOPE


class Module(Op, name="builtin.module", traits=_CONTAINER | SYMBOL | SYMBOL_TABLE):
    default_dialect = "builtin"
    sym_name, sym_visibility = OptionalProperty(SYMBOL_NAME), OptionalProperty(STRING_ATTR)
    body = Body(blocks=1, key="bodyRegion")
    external_resources: ResourceGroups | None = None  # Other tools' data in the file, to pass on.
    format = "($sym_name^)? attr-dict-with-keyword $body"

    def __init__(self, sym_name: str | None = None) -> None:
        super().__init__(sym_name=sym_name, body=Region(Block()))

    def verify(self) -> None:
        if self.body.entry.arguments:
            raise self.error("region should have no arguments")
        for key in sorted(self.attributes):
            if "." not in key:
                raise self.error(
                    f"can only contain attributes with dialect-prefixed names, found: '{key}'"
                )


class UnrealizedConversionCast(Op, name="builtin.unrealized_conversion_cast", traits=PURE):
    inputs, outputs = Operands(), Results()
    format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"

    def __init__(self, inputs: Iterable[Value], types: Iterable[Type]) -> None:
        super().__init__(inputs, types)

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

"""Allocating and freeing buffers, on the heap and on the stack."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from ...ir import Attributes, Folded, Index, Op, Region, Type, Value
from ...ir.affine import AffineMap
from ...ir.attributes import StridedLayoutAttr
from ...ir.constraints import ANY_MEMREF, INDEX_TYPE, RANKED_MEMREF, Constraint
from ...ir.effects import Effect
from ...ir.fields import (
    Body,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
)
from ...ir.interfaces import ensure_terminator
from ...ir.traits import ALLOCATION_SCOPE, RECURSIVE_EFFECTS
from ...ir.types import DYNAMIC, MemRefType
from ..common import YieldLike
from ..flow import Edge, RegionBranch
from ..roles import SizedBuffer
from ..shaped.base import Named, check_dynamic_sizes, has_layout, mixed_sizes
from ..shaped.sizes import Extent, SizedResults
from .casts import fold_casts
from .layouts import ALIGNMENT

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

_ONE_DIMENSIONAL = Constraint("1D memref of any type values", MemRefType, lambda t: t.rank == 1)


class AllocLike(Named, SizedResults):
    dynamic_sizes, symbol_operands = Operands(INDEX_TYPE), Operands(INDEX_TYPE)
    alignment, result = OptionalProperty(ALIGNMENT), Result(RANKED_MEMREF)
    format = "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($result)"

    def __init__(
        self,
        type: Type,
        dynamic_sizes: Sequence[Value] = (),
        symbol_operands: Sequence[Value] = (),
        alignment: int | None = None,
    ) -> None:
        super().__init__(
            dynamic_sizes=dynamic_sizes,
            symbol_operands=symbol_operands,
            alignment=alignment,
            result=type,
        )

    @property
    def sizes(self) -> tuple[Index, ...]:
        return mixed_sizes(self.result, self.dynamic_sizes)

    def result_size(self, result: Value, dim: int) -> Extent:
        return self.sizes[dim]

    def verify(self) -> None:
        type = self.result.type
        check_dynamic_sizes(self, type, self.dynamic_sizes)
        wanted, found = symbol_count(type), len(self.symbol_operands)
        if wanted != found:
            raise self.error(
                "symbol operand count does not equal memref symbol count: "
                f"expected {wanted}, got {found}"
            )

    def effects(self) -> list[Effect]:
        return [Effect("allocate", self.result)]


def symbol_count(type: MemRefType) -> int:
    """The symbols of the layout as a map, which has one for each dynamic stride or offset."""
    if isinstance(type.layout, StridedLayoutAttr):
        return (*type.layout.strides, type.layout.offset).count(DYNAMIC)
    return type.layout.num_symbols if isinstance(type.layout, AffineMap) else 0


class Alloc(AllocLike, SizedBuffer, name="memref.alloc"):
    result_name = "alloc"


class Alloca(AllocLike, name="memref.alloca"):
    result_name = "alloca"

    def verify(self) -> None:
        if not any(op.traits & ALLOCATION_SCOPE for op in self.ancestors()):
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")
        super().verify()


class Realloc(Op, name="memref.realloc"):
    source, dynamic_result_size = Operand(_ONE_DIMENSIONAL), OptionalOperand(INDEX_TYPE)
    alignment, result = OptionalProperty(ALIGNMENT), Result(_ONE_DIMENSIONAL)
    format = (
        "$source (`(` $dynamic_result_size^ `)`)? attr-dict `:` type($source) `to` type($result)"
    )

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        for role, type in (("source", source), ("result", result)):
            if has_layout(type):
                raise self.plain_error(f"unsupported layout for {role} memref type '{type}'")
        pair = f"specified for source memref type '{source}' and result memref type '{result}'"
        if source.memory_space is not result.memory_space:
            raise self.plain_error(f"different memory spaces {pair}")
        if source.element is not result.element:
            raise self.plain_error(f"different element types {pair}")
        if result.is_static != (self.dynamic_result_size is None):
            problem = "unnecessary" if result.is_static else "missing"
            raise self.plain_error(f"{problem} dimension operand for result type '{result}'")

    def effects(self) -> list[Effect]:
        return [Effect("free", self.source), Effect("allocate", self.result)]


class Dealloc(Op, name="memref.dealloc"):
    memref = Operand(ANY_MEMREF)
    format = "$memref attr-dict `:` type($memref)"

    def __init__(self, memref: Value) -> None:
        super().__init__([memref])

    def effects(self) -> list[Effect]:
        return [Effect("free", self.memref)]

    def fold(self) -> Folded:
        return fold_casts(self)


class AllocaScope(
    RegionBranch, name="memref.alloca_scope", traits=ALLOCATION_SCOPE | RECURSIVE_EFFECTS
):
    """Runs its body once, and then releases what that allocated on the stack."""

    syntax, implicit_terminator = "alloca_scope", "memref.alloca_scope.return"
    outputs, body_region = Results(), Body(blocks=1, key="bodyRegion")

    @classmethod
    def parse(
        cls, r: Reader, types: list[Type] | None, body: Region, attributes: Attributes
    ) -> Self:
        regions = [ensure_terminator(body, AllocaScopeReturn)]
        return cls.create((), types or (), {}, attributes, regions)

    def print(self, p: Printer) -> None:
        p.write(" ")
        if self.results:
            p.write(" -> (", self.result_types, ")")
        p.write(" ")
        p.region(self.body_region, arguments=False, terminator=bool(self.results))
        p.attr_dict(self)

    def verify(self) -> None:
        if self.body_region.entry.arguments:
            raise self.error("region should have no arguments")

    def edges(self) -> list[Edge]:
        body = self.body_region
        return [Edge.bare(self, body), Edge(body.entry.terminator, 0, self.results)]


class AllocaScopeReturn(YieldLike, name="memref.alloca_scope.return"):
    parents = ("memref.alloca_scope",)

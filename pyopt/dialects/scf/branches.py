"""Ops that run one of their regions once, and the terminator that most of scf shares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from ...ir import IN_PLACE, Attributes, Block, Folded, Region, Type, Value
from ...ir.constraints import BOOL_TYPE, I64_ARRAY, INDEX_TYPE
from ...ir.fields import Bodies, Body, Flag, Operand, Property, Results
from ...ir.interfaces import ensure_terminator
from ...ir.traits import RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE
from ...ir.types import I1, INDEX
from ...syntax.driver import rule
from ...syntax.tokens import Token
from ..arith.integers import complement_of
from ..common import YieldLike
from ..flow import Edge, Known, RegionBranch, choice_edges

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("scf")


class Yield(YieldLike, name="scf.yield"):
    parents = ("scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while")


def new_body(argument_types: Iterable[Type], *, yields_values: bool) -> Region:
    """A region of one block, which has its terminator already if it has nothing to yield."""
    region = Region(Block(argument_types))
    return region if yields_values else ensure_terminator(region, Yield)


class _RunsOnce(RegionBranch, traits=RECURSIVE_EFFECTS):
    def edges(self) -> Sequence[Edge]:
        return choice_edges(self, Yield)


@action
def if_header(r: Reader, condition: Token, types: list[Type] | None) -> tuple[Value, list[Type]]:
    return r.value(condition, I1), types or []


class If(_RunsOnce, name="scf.if", traits=RECURSIVELY_SPECULATABLE):
    syntax, implicit_terminator = "if", "scf.yield"
    condition, outputs = Operand(BOOL_TYPE), Results()
    then_region = Body(blocks=1, key="thenRegion")
    else_region = Body(max_blocks=1, key="elseRegion")

    def __init__(
        self, condition: Value, types: Sequence[Type] = (), *, with_else: bool = False
    ) -> None:
        """With result types it has both blocks, and the caller ends each with a `Yield`."""
        then = new_body((), yields_values=bool(types))
        otherwise = new_body((), yields_values=bool(types)) if types or with_else else Region()
        super().__init__([condition], types, then_region=then, else_region=otherwise)

    @property
    def then_block(self) -> Block:
        return self.then_region.entry

    @property
    def else_block(self) -> Block | None:
        return self.else_region.entry if self.else_region.blocks else None

    def may_take(self, edge: Edge, known: Known) -> bool:
        holds = known(self.condition) if edge.source is self else None
        return holds is None or bool(holds) == (edge.target is self.then_region)

    @classmethod
    def parse(
        cls,
        r: Reader,
        header: tuple[Value, list[Type]],
        then: Region,
        otherwise: Region | None,
        attributes: Attributes,
    ) -> Self:
        condition, types = header
        otherwise = ensure_terminator(otherwise, Yield) if otherwise else Region()
        regions = ensure_terminator(then, Yield), otherwise
        return cls.create([condition], types, {}, attributes, regions)

    def print(self, p: Printer) -> None:
        p.write(" ", self.condition)
        if self.results:
            p.write(" -> (", self.result_types, ")")
        p.write(" ")
        p.region(self.then_region, terminator=bool(self.results))
        if self.else_block:
            p.write(" else ")
            p.region(self.else_region, terminator=bool(self.results))
        p.attr_dict(self)

    def verify(self) -> None:
        self.verify_no_arguments()
        if self.results and not self.else_block:
            raise self.error("must have an else block if defining values")

    def fold(self) -> Folded:
        """if (c ^ true) A else B -> if (c) B else A"""
        opposite = complement_of(self.condition)
        if not self.else_block or not opposite:
            return None
        self.set_operand(0, opposite)
        self.regions = self.regions[::-1]
        return IN_PLACE


class IndexSwitch(_RunsOnce, name="scf.index_switch"):
    syntax, implicit_terminator = "index_switch", "scf.yield"
    arg, cases, outputs = Operand(INDEX_TYPE), Property(I64_ARRAY), Results()
    default_region = Body(blocks=1, key="defaultRegion")
    case_regions = Bodies(blocks=1, key="caseRegions")

    def region_for(self, value: int) -> Region:
        cases = self.cases
        return self.case_regions[cases.index(value)] if value in cases else self.default_region

    def may_take(self, edge: Edge, known: Known) -> bool:
        value = known(self.arg) if edge.source is self else None
        return value is None or edge.target is self.region_for(value)

    @classmethod
    def parse(
        cls,
        r: Reader,
        arg: Token,
        attributes: Attributes,
        types: list[Type] | None,
        cases: list[tuple[int, Region]],
        default: Region,
    ) -> Self:
        regions = [ensure_terminator(default, Yield), *[region for _, region in cases]]
        values = [value for value, _ in cases]
        return cls.create([r.value(arg, INDEX)], types or (), {}, attributes, regions, cases=values)

    def print(self, p: Printer) -> None:
        p.write(" ", self.arg)
        p.attr_dict(self)
        if self.results:
            p.write(" -> ", self.result_types)
        p.write(" ")
        for value, region in zip(self.cases, self.case_regions):
            p.write(p.indent, "case ", value, " ")
            p.region(region, arguments=False)
        p.write(p.indent, "default ")
        end = self.default_region.entry.terminator
        p.region(self.default_region, terminator=bool(end.operands or end.attributes))

    def verify(self) -> None:
        cases, regions = self.cases, self.case_regions
        if len(cases) != len(regions):
            raise self.error(f"has {len(regions)} case regions but {len(cases)} case values")
        seen: set[int] = set()
        for value in cases:
            if value in seen:
                raise self.error(f"has duplicate case value: {value}")
            seen.add(value)
        self._verify_yield(self.default_region, "default region")
        for position, region in enumerate(regions):
            self._verify_yield(region, f"case region #{position}")

    def _verify_yield(self, region: Region, role: str) -> None:
        end = region.entry.terminator
        if not isinstance(end, Yield):
            raise self.error(f"expected region to end with scf.yield, but got {end.name}")
        if len(end.operands) != len(self.results):
            raise self.error(
                f"expected each region to return {len(self.results)} values, "
                f"but {role} returns {len(end.operands)}"
            ).note("see yield operation here", end.location)
        for result, value in zip(self.results, end.operands):
            if result.type is not value.type:
                raise self.error(
                    f"expected result #{result.index} of each region to be '{result.type}'"
                ).note(f"{role} returns '{value.type}' here", end.location)


class ExecuteRegion(_RunsOnce, name="scf.execute_region"):
    syntax = "execute_region"
    no_inline, outputs, body = Flag(), Results(), Body(key="region")

    def __init__(self, types: Iterable[Type], body: Region) -> None:
        super().__init__((), types, body=body)

    @classmethod
    def parse(
        cls,
        r: Reader,
        types: list[Type] | None,
        no_inline: Token | None,
        body: Region,
        attributes: Attributes,
    ) -> Self:
        return cls.create((), types or (), {}, attributes, [body], no_inline=no_inline)

    def print(self, p: Printer) -> None:
        p.arrow_types(self.result_types)
        p.write(" no_inline " if self.no_inline else " ")
        p.region(self.body, arguments=False)
        p.attr_dict(self)

    def verify(self) -> None:
        if not self.body.blocks:
            raise self.error("region needs to have at least one block")
        if self.body.entry.arguments:
            raise self.error("region cannot have any arguments")

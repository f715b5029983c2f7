"""Loops whose iterations may run in any order, and the terminators that combine their results."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from ...ir import Attribute, Attributes, Block, Index, Op, Region, Type, Value, constant_int
from ...ir.attributes import OpaqueAttr
from ...ir.constraints import I64_ARRAY, INDEX_TYPE, RANKED_TENSOR, array_kind, attribute_kind
from ...ir.fields import Bodies, Body, Indices, Operands, OptionalProperty, Results
from ...ir.interfaces import DestinationStyle, LoopLike, ensure_terminator
from ...ir.locations import Location
from ...ir.traits import (
    ALLOCATION_SCOPE,
    GRAPH_REGIONS,
    NO_TERMINATOR,
    PURE,
    RECURSIVE_EFFECTS,
    SINGLE_BLOCK,
    TERMINATOR,
)
from ...ir.types import DYNAMIC, INDEX
from ...syntax.driver import rule
from ...syntax.expectations import expect
from ...syntax.scopes import Argument
from ...syntax.tokens import Token
from ..common import SingleYield, verify_destinations
from ..flow import Edge, RegionBranch, parallel_edges
from .loops import Assignments

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("scf")
WrittenIndices = list[int | Token]

expect("scf", "induction_vars", "item", "expected SSA operand")
expect("scf", "induction_vars", "')'", "expected ')' in argument list")
expect("scf", "forall_header", "space", "expected '='")
expect("scf", "tuple", "paren_values", "expected '(' in operand list")

_PROCESSORS = ("block", "lane", "mask", "memory_space", "thread", "warp", "warpgroup")


def _processor(attribute: Attribute) -> str | None:
    """The `thread` of `#gpu.thread<x>`."""
    if isinstance(attribute, OpaqueAttr) and attribute.dialect == "gpu":
        return attribute.body.partition("<")[0]
    return None


DEVICE_MAPPING = array_kind(
    "Device Mapping array attribute",
    attribute_kind("device mapping", Attribute, lambda a: _processor(a) in _PROCESSORS),
)


@action
def induction_var(r: Reader, name: Token, location: Location | None) -> Argument:
    return Argument(name, INDEX, location)


@action
def normalized_space(r: Reader, sizes: WrittenIndices) -> tuple[None, WrittenIndices, None]:
    return None, sizes, None


class ForallHeader(NamedTuple):
    lower_bounds: Sequence[Index]
    upper_bounds: Sequence[Index]
    steps: Sequence[Index]
    outputs: Sequence[Value]


@action
def forall_header(
    r: Reader,
    variables: list[Argument],
    space: tuple[WrittenIndices | None, WrittenIndices, WrittenIndices | None],
    shared: tuple[Token, Assignments, list[Type] | None] | None,
) -> ForallHeader:
    lower, upper, steps = space
    (_, offset), assignments, types = shared or (("", 0), [], None)
    outputs = r.values([output for _, output in assignments], types or [], offset)
    arguments = [Argument(name, output.type) for (name, _), output in zip(assignments, outputs)]
    r.name_arguments(variables + arguments)
    return ForallHeader(
        [0] * len(variables) if lower is None else r.indices(lower),
        r.indices(upper),
        [1] * len(variables) if steps is None else r.indices(steps),
        outputs,
    )


class Forall(
    LoopLike,
    RegionBranch,
    DestinationStyle,
    name="scf.forall",
    traits=RECURSIVE_EFFECTS | ALLOCATION_SCOPE,
):
    """Each iteration writes its part of the shared outputs, from inside the terminator."""

    syntax, implicit_terminator = "forall", "scf.forall.in_parallel"
    lower_bounds, upper_bounds = Indices("staticLowerBound"), Indices("staticUpperBound")
    steps, outputs = Indices("staticStep"), Operands(RANKED_TENSOR)
    mapping = OptionalProperty(DEVICE_MAPPING)
    updated, body = Results(), Body(blocks=1, key="region")
    is_parallel = True

    def __init__(
        self,
        lower_bounds: Sequence[Index],
        upper_bounds: Sequence[Index],
        steps: Sequence[Index],
        outputs: Sequence[Value] = (),
        mapping: Sequence[Attribute] | Attribute | None = None,
    ) -> None:
        """The body starts out with only its `in_parallel` terminator."""
        types = [output.type for output in outputs]
        body = Region(Block([*[INDEX] * len(steps), *types]))
        body.entry.append(InParallel())
        super().__init__(
            lower_bounds=lower_bounds,
            upper_bounds=upper_bounds,
            steps=steps,
            outputs=outputs,
            mapping=mapping,
            updated=types,
            body=body,
        )

    @property
    def rank(self) -> int:
        return len(self.lower_bounds)

    @property
    def is_normalized(self) -> bool:
        """Whether every dimension counts from zero by one."""
        return all(constant_int(lb) == 0 and constant_int(s) == 1 for lb, _, s in self.bounds)

    @property
    def in_parallel(self) -> InParallel:
        end = self.body.entry.terminator
        assert isinstance(end, InParallel)
        return end

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.entry.arguments[: self.rank]

    @property
    def bounds(self) -> Sequence[tuple[Index, Index, Index]]:
        return list(zip(self.lower_bounds, self.upper_bounds, self.steps))

    @property
    def loop_inits(self) -> Sequence[Value]:
        return self.outputs

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.body.entry.arguments[self.rank :]

    @property
    def init_positions(self) -> range:
        return range(len(self.operands) - len(self.outputs), len(self.operands))

    def edges(self) -> Sequence[Edge]:
        return parallel_edges(self)

    def writes_to(self, argument: Value) -> list[Op]:
        """The ops of the terminator that insert into a shared output's argument."""
        return [op for op in self.in_parallel.body.entry if op.operands[1] is argument]

    def carry(self, output: Value) -> tuple[Value, Value]:
        """Shares one more output, in place, and gives its argument and its result."""
        self.update(outputs=[*self.outputs, output])
        self.results += (Value(output.type, self, len(self.results)),)
        return self.body.entry.add_argument(output.type, output.location), self.results[-1]

    @classmethod
    def parse(cls, r: Reader, header: ForallHeader, body: Region, attributes: Attributes) -> Self:
        block = body.blocks[-1] if body.blocks else body.append(Block())
        if not block.has_terminator:
            block.append(InParallel())
        types = [output.type for output in header.outputs]
        return cls.create((), types, {}, attributes, [body], **header._asdict())

    def print(self, p: Printer) -> None:
        p.write(" (", self.induction_vars, ")")
        if self.is_normalized:
            p.write(" in (", self.upper_bounds, ") ")
        else:
            p.write(" = (", self.lower_bounds, ") to (", self.upper_bounds, ")")
            p.write(" step (", self.steps, ") ")
        if self.results:
            p.write("shared_outs")
            p.assignments(self.iter_args, self.outputs)
            p.write(" -> (", self.result_types, ") ")
        p.region(self.body, arguments=False, terminator=bool(self.results))
        p.attr_dict(self, "mapping")

    def verify(self) -> None:
        rank, outputs, arguments = self.rank, self.outputs, self.body.entry.arguments
        if len(self.results) != len(outputs):
            raise self.error(
                f"produces {len(self.results)} results, but has only {len(outputs)} outputs"
            )
        if len(arguments) != rank + len(outputs):
            raise self.error(f"region expects {rank} arguments")
        for variable in self.induction_vars:
            if variable.type is not INDEX:
                raise self.error(f"expects {variable.index}-th block argument to be an index")
        for position, (argument, output) in enumerate(zip(self.iter_args, outputs)):
            if argument.type is not output.type:
                raise self.error(
                    f"type mismatch between {position}-th output and corresponding block argument"
                )
        if self.mapping:
            masks = [_processor(entry) for entry in self.mapping].count("mask")
            if len(self.mapping) - masks != rank:
                raise self.error("mapping attribute size must match op rank")
            if masks > 1:
                raise self.error("supports at most one device masking attribute")
        self._verify_bounds()

    def _verify_bounds(self) -> None:
        keys = {"lower bound": "LowerBound", "upper bound": "UpperBound", "step": "Step"}
        for (role, key), values in zip(keys.items(), self.layout().operand_groups(self)):
            static = I64_ARRAY.decode(self.properties[f"static{key}"])
            if len(static) != self.rank:
                raise self.plain_error(f"expected {self.rank} {role} values, got {len(static)}")
            if len(values) != static.count(DYNAMIC):
                raise self.plain_error(f"expected {static.count(DYNAMIC)} dynamic {role} values")

    def verify_regions(self) -> None:
        verify_destinations(self)


class InParallel(
    Op,
    name="scf.forall.in_parallel",
    traits=PURE | TERMINATOR | GRAPH_REGIONS | NO_TERMINATOR | SINGLE_BLOCK,
):
    parents = ("scf.forall",)
    body = Body(blocks=1, key="region")
    format = "$body attr-dict"

    def __init__(self) -> None:
        super().__init__(body=Region(Block()))

    def verify(self) -> None:
        loop = self.parent_op
        assert isinstance(loop, Forall)
        for op in self.body.entry:
            if op.name != "tensor.parallel_insert_slice":
                raise self.error("expected only ParallelCombiningOpInterface ops")
            if len(op.operands) > 1 and op.operands[1] not in loop.iter_args:
                raise op.error("may only insert into an output block argument")


@action
def parallel_header(
    r: Reader,
    variables: list[Argument],
    lower: tuple[int, list[Token]],
    upper: tuple[int, list[Token]],
    steps: tuple[int, list[Token]],
    inits: list[Token] | None,
    types: list[Type] | None,
) -> tuple[list[list[Value]], list[Token], list[Type]]:
    space = []
    for offset, uses in lower, upper, steps:
        if len(uses) != len(variables):
            raise r.op_error(f"expected {len(variables)} operands", offset)
        space.append(r.values(uses, INDEX))
    r.name_arguments(variables)
    return space, inits or [], types or []


class Parallel(
    LoopLike, RegionBranch, name="scf.parallel", traits=RECURSIVE_EFFECTS | ALLOCATION_SCOPE
):
    """Each iteration gives values to its `Reduce` terminator, which folds them into the inits."""

    syntax, implicit_terminator = "parallel", "scf.reduce"
    lower_bounds, upper_bounds = Operands(INDEX_TYPE), Operands(INDEX_TYPE)
    steps, init_vals = Operands(INDEX_TYPE), Operands()
    outputs, body = Results(), Body(blocks=1, key="region")
    is_parallel = True

    def __init__(
        self,
        lower_bounds: Sequence[Value],
        upper_bounds: Sequence[Value],
        steps: Sequence[Value],
        inits: Sequence[Value] = (),
    ) -> None:
        """With inits, the caller ends the body with a `Reduce`; without, it has one already."""
        body = Region(Block([INDEX] * len(steps)))
        super().__init__(
            lower_bounds=lower_bounds,
            upper_bounds=upper_bounds,
            steps=steps,
            init_vals=inits,
            outputs=[init.type for init in inits],
            body=body if inits else ensure_terminator(body, Reduce),
        )

    def edges(self) -> Sequence[Edge]:
        return parallel_edges(self)

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.entry.arguments

    @property
    def bounds(self) -> Sequence[tuple[Value, Value, Value]]:
        return list(zip(self.lower_bounds, self.upper_bounds, self.steps))

    @classmethod
    def parse(
        cls,
        r: Reader,
        header: tuple[list[list[Value]], list[Token], list[Type]],
        body: Region,
        attributes: Attributes,
    ) -> Self:
        (lower, upper, steps), inits, types = header
        return cls.create(
            (),
            types,
            {},
            attributes,
            [ensure_terminator(body, Reduce)],
            lower_bounds=lower,
            upper_bounds=upper,
            steps=steps,
            init_vals=r.values(inits, types, r.op_offset),
        )

    def print(self, p: Printer) -> None:
        p.write(" (", self.induction_vars, ") = (", self.lower_bounds, ")")
        p.write(" to (", self.upper_bounds, ") step (", self.steps, ")")
        if self.init_vals:
            p.write(" init (", self.init_vals, ")")
        p.arrow_types(self.result_types)
        p.write(" ")
        p.region(self.body, arguments=False)
        p.attr_dict(self)

    def verify(self) -> None:
        steps, variables = self.steps, self.induction_vars
        if not steps:
            raise self.error("needs at least one tuple element for lowerBound, upperBound and step")
        if not len(self.lower_bounds) == len(self.upper_bounds) == len(steps):
            raise self.error("expects as many lower and upper bounds as steps")
        if any(step is not None and step <= 0 for step in map(constant_int, steps)):
            raise self.error("constant step operand must be positive")
        if len(variables) != len(steps):
            raise self.error(
                f"expects the same number of induction variables: {len(variables)} "
                f"as bound and step values: {len(steps)}"
            )
        if any(variable.type is not INDEX for variable in variables):
            raise self.error("expects arguments for the induction variable to be of index type")
        self._verify_reductions()

    def _verify_reductions(self) -> None:
        end = self.body.entry.terminator
        if not isinstance(end, Reduce):
            error = self.error("expects body to terminate with 'scf.reduce'")
            raise error.note("terminator here", end.location)
        for role, items in ("reductions", end.regions), ("initial values", self.init_vals):
            if len(items) != len(self.results):
                raise self.error(
                    f"expects number of results: {len(self.results)} to be the same as "
                    f"number of {role}: {len(items)}"
                )
        for result, value in zip(self.results, end.operands):
            if result.type is not value.type:
                raise end.error(
                    f"expects type of {result.index}-th reduction operand: '{value.type}' to be "
                    f"the same as the {result.index}-th result type: '{result.type}'"
                )


class Reduce(Op, name="scf.reduce", traits=TERMINATOR | RECURSIVE_EFFECTS):
    parents = ("scf.parallel",)
    values, reductions = Operands(), Bodies(blocks=1)
    format = "(`(` $values^ `:` type($values) `)`)? $reductions attr-dict"

    def __init__(self, values: Iterable[Value] = ()) -> None:
        """The caller fills each value's region and ends it with a `ReduceReturn`."""
        values = list(values)
        super().__init__(values, reductions=[Region(Block([v.type, v.type])) for v in values])

    def verify_regions(self) -> None:
        if len(self.regions) != len(self.operands):
            raise self.error(
                f"expects number of reduction regions: {len(self.regions)} to be the same as "
                f"number of reduction operands: {len(self.operands)}"
            )
        for position, (type, region) in enumerate(zip(self.operand_types, self.regions)):
            if region.entry.argument_types != (type, type):
                raise self.error(
                    f"expected two block arguments with type '{type}' "
                    f"in the {position}-th reduction region"
                )
            if not isinstance(region.entry.last, ReduceReturn):
                raise self.error(
                    "reduction bodies must be terminated with an 'scf.reduce.return' op"
                )


class ReduceReturn(SingleYield, name="scf.reduce.return"):
    parents = ("scf.reduce",)

    def verify(self) -> None:
        for type in self.block.argument_types[:1]:
            if self.value.type is not type:
                raise self.error(f"must have type '{type}' (the type of the reduction inputs)")

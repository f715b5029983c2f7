"""The sequential loops."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from ...ir import Attributes, Block, Op, Region, Type, Value, constant_int
from ...ir.constraints import BOOL_TYPE, INTEGER_OR_INDEX
from ...ir.effects import is_speculatable
from ...ir.fields import Body, Flag, Operand, Operands, Results
from ...ir.interfaces import LoopLike, ensure_terminator
from ...ir.traits import ALLOCATION_SCOPE, PURE, RECURSIVE_EFFECTS, SINGLE_BLOCK, TERMINATOR
from ...ir.types import INDEX, FunctionType
from ...syntax.driver import rule
from ...syntax.expectations import expect
from ...syntax.scopes import Argument
from ...syntax.tokens import Token
from ..flow import Edge, Known, RegionBranch, loop_edges, verify_carried
from .branches import Yield, new_body

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("scf")
Assignments = list[tuple[Token, Token]]  # Each argument's name, and that of its first value.

expect("scf", "assignments", "item", "expected SSA operand")
expect("scf", "assignments", "')'", "expected ',' or ')'")


@action
def for_header(
    r: Reader,
    unsigned: Token | None,
    variable: Token,
    lower: Token,
    upper: Token,
    step: Token,
    carried: tuple[Assignments, list[Type]] | None,
    type: Type | None,
) -> tuple[bool, list[Token], list[Type]]:
    assignments, types = carried or ([], [])
    if len(assignments) != len(types):
        raise r.op_error(
            "mismatch in number of loop-carried values and defined values", r.op_offset
        )
    type = type or INDEX
    names = [variable, *[name for name, _ in assignments]]
    r.name_arguments(map(Argument, names, [type, *types]))
    uses = [lower, upper, step, *[init for _, init in assignments]]
    return bool(unsigned), uses, [type, type, type, *types]


class For(LoopLike, RegionBranch, name="scf.for", traits=RECURSIVE_EFFECTS | ALLOCATION_SCOPE):
    syntax, implicit_terminator = "for", "scf.yield"
    lower_bound, upper_bound = Operand(INTEGER_OR_INDEX), Operand(INTEGER_OR_INDEX)
    step, init_args = Operand(INTEGER_OR_INDEX), Operands()
    unsigned_cmp = Flag(key="unsignedCmp")
    outputs, body = Results(), Body(blocks=1, key="region")

    def __init__(
        self,
        lower_bound: Value,
        upper_bound: Value,
        step: Value,
        inits: Sequence[Value] = (),
        *,
        unsigned: bool = False,
    ) -> None:
        """With inits, the caller ends the body with a `Yield`; without, it has one already."""
        types = [init.type for init in inits]
        body = new_body([lower_bound.type, *types], yields_values=bool(inits))
        operands = [lower_bound, upper_bound, step, *inits]
        super().__init__(operands, types, body=body, unsigned_cmp=unsigned)

    @property
    def induction_var(self) -> Value:
        return self.body.entry.arguments[0]

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.entry.arguments[:1]

    @property
    def bounds(self) -> Sequence[tuple[Value, Value, Value]]:
        return [(self.lower_bound, self.upper_bound, self.step)]

    @property
    def is_unsigned(self) -> bool:
        return self.unsigned_cmp

    @property
    def loop_inits(self) -> Sequence[Value]:
        return self.init_args

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.body.entry.arguments[1:]

    @property
    def yielded(self) -> Sequence[Value]:
        return self.body.entry.terminator.operands

    def edges(self) -> Sequence[Edge]:
        return loop_edges(self)

    def carry(self, init: Value) -> tuple[Value, Value]:
        """Carries one more value, in place, and gives its argument and its result.

        The body yields it unchanged, until the caller sets the terminator's last operand.
        """
        block = self.body.entry
        argument = block.add_argument(init.type, init.location)
        block.terminator.set_operands([*self.yielded, argument])
        self.set_operands([*self.operands, init])
        self.results += (Value(init.type, self, len(self.results)),)
        return argument, self.results[-1]

    def is_speculatable(self) -> bool:
        """Only a step of one is sure to reach the upper bound without overflowing."""
        return constant_int(self.step) == 1 and all(map(is_speculatable, self.body.entry))

    @classmethod
    def parse(
        cls,
        r: Reader,
        header: tuple[bool, list[Token], list[Type]],
        body: Region,
        attributes: Attributes,
    ) -> Self:
        unsigned, uses, types = header
        regions = [ensure_terminator(body, Yield)]
        operands = r.values(uses, types)
        return cls.create(operands, types[3:], {}, attributes, regions, unsigned_cmp=unsigned)

    def print(self, p: Printer) -> None:
        variable = self.induction_var
        p.write(" unsigned " if self.unsigned_cmp else " ", variable, " = ", self.lower_bound)
        p.write(" to ", self.upper_bound, " step ", self.step, " ")
        if self.results:
            p.write("iter_args")
            p.assignments(self.iter_args, self.init_args)
            p.write(" -> (", self.result_types, ") ")
        if variable.type is not INDEX:
            p.write(" : ", variable.type, " ")
        p.region(self.body, arguments=False, terminator=bool(self.results))
        p.attr_dict(self)

    def verify(self) -> None:
        if not self.lower_bound.type is self.upper_bound.type is self.step.type:
            raise self.error(
                "failed to verify that all of {lowerBound, upperBound, step} have same type"
            )
        if len(self.init_args) != len(self.results):
            raise self.error("mismatch in number of loop-carried values and defined values")
        if not self.body.entry.arguments:
            raise self.error("expected body to have an argument for the induction variable")

    def verify_region_signature(self) -> None:
        verify_carried(self)
        super().verify_region_signature()
        if self.induction_var.type is not self.lower_bound.type:
            raise self.error("expected induction variable to be same type as bounds and step")


class Condition(Op, name="scf.condition", traits=PURE | TERMINATOR):
    parents = ("scf.while",)
    condition, args = Operand(BOOL_TYPE), Operands()
    format = "`(` $condition `)` attr-dict ($args^ `:` type($args))?"

    def __init__(self, condition: Value, args: Iterable[Value] = ()) -> None:
        super().__init__([condition, *args])


@action
def while_header(
    r: Reader, assignments: Assignments | None, offset: int, type: FunctionType
) -> tuple[list[Value], Sequence[Type]]:
    assignments = assignments or []
    if len(assignments) != len(type.inputs):
        raise r.op_error(
            "expected as many input types as operands "
            f"(expected {len(assignments)} got {len(type.inputs)})",
            offset,
        )
    r.name_arguments(map(Argument, [name for name, _ in assignments], type.inputs))
    return r.values([init for _, init in assignments], type.inputs), type.results


class While(LoopLike, RegionBranch, name="scf.while", traits=RECURSIVE_EFFECTS | SINGLE_BLOCK):
    """Runs `before`, whose `Condition` passes values either to `after` or to the results."""

    syntax = "while"
    inits, outputs = Operands(), Results()
    before, after = Body(blocks=1), Body(blocks=1)

    def __init__(self, inits: Sequence[Value], types: Sequence[Type]) -> None:
        """The caller fills both blocks, terminators included."""
        before = Region(Block([init.type for init in inits]))
        super().__init__(inits, types, before=before, after=Region(Block(types)))

    @property
    def condition(self) -> Condition:
        end = self.before.entry.terminator
        assert isinstance(end, Condition)
        return end

    @property
    def loop_inits(self) -> Sequence[Value]:
        return self.inits

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.before.entry.arguments

    @property
    def yielded(self) -> Sequence[Value]:
        return self.after.entry.terminator.operands

    def edges(self) -> Sequence[Edge]:
        return [
            Edge(self, 0, self.iter_args, self.before),
            Edge(self.condition, 1, self.results),
            Edge(self.condition, 1, self.after.entry.arguments, self.after),
            Edge(self.after.entry.terminator, 0, self.iter_args, self.before),
        ]

    def may_take(self, edge: Edge, known: Known) -> bool:
        goes_on = known(edge.source.operands[0]) if edge.source is self.condition else None
        return goes_on is None or bool(goes_on) == (edge.target is self.after)

    @classmethod
    def parse(
        cls,
        r: Reader,
        header: tuple[list[Value], Sequence[Type]],
        before: Region,
        after: Region,
        attributes: Attributes,
    ) -> Self:
        return cls.create(*header, {}, attributes, [before, after])

    def print(self, p: Printer) -> None:
        if self.inits:
            p.write(" ")
            p.assignments(self.iter_args, self.inits)
        p.write(" : ")
        p.function_type(self.operand_types, self.result_types)
        p.write(" ")
        p.region(self.before, arguments=False)
        p.write(" do ")
        p.region(self.after)
        p.attr_dict(self, keyword=True)

    def verify(self) -> None:
        for role, region, kind in ("before", self.before, Condition), ("after", self.after, Yield):
            end = region.entry.terminator
            if not isinstance(end, kind):
                error = self.error(f"expects the '{role}' region to terminate with '{kind.name}'")
                raise error.note("terminator here", end.location)

"""Sequences of steps, and the ops that run them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...ir import Attribute, Block, Op, Type, Value
from ...ir.attributes import IntegerAttr
from ...ir.constraints import DICTIONARY_LIST, SYMBOL_REF, Kind
from ...ir.fields import Body, Flag, Operands, OptionalOperand, OptionalProperty, Property, Results
from ...ir.symbols import SymbolTables, nearest_symbol_table
from ...ir.traits import NO_EFFECTS, RECURSIVE_EFFECTS, TERMINATOR
from ...ir.types import I32
from ...syntax.formats import Directive, Writer
from ...syntax.tokens import Token
from ..func import FunctionLike, verify_arguments
from .base import SIGNATURE, Step
from .types import ANY_HANDLE, OPS, same_kind

if TYPE_CHECKING:
    from ...syntax.reader import Reader

CONSUMED, READONLY = "transform.consumed", "transform.readonly"
WITH_NAMED_SEQUENCE = "transform.with_named_sequence"

_MODES = ("propagate", "suppress")
FAILURE_MODE: Kind[str] = Kind(
    "Silenceable error propagation policy",
    lambda a: isinstance(a, IntegerAttr) and a.type is I32 and a.value in (1, 2),
    lambda a: _MODES[a.value - 1],
    lambda mode: IntegerAttr(_MODES.index(mode) + 1, I32),
    IntegerAttr,
    cases=_MODES,
)


def consumers(handle: Value) -> list[tuple[Op, int]]:
    return [(op, i) for op, i in handle.uses if isinstance(op, Step) and i in op.consumed]


class Yield(Op, name="transform.yield", traits=TERMINATOR | NO_EFFECTS):
    values = Operands(ANY_HANDLE)
    format = "$values attr-dict (`:` type($values)^)?"


class NamedSequence(FunctionLike, name="transform.named_sequence"):
    def consumes(self, position: int) -> bool:
        marked = self.arg_attrs is not None and position < len(self.arg_attrs)
        return marked and CONSUMED in self.argument_attributes(position)

    def verify(self) -> None:
        super().verify()
        table = nearest_symbol_table(self)
        if table and WITH_NAMED_SEQUENCE not in table.attributes:
            raise self.plain_error(
                f"expects the parent symbol table to have the '{WITH_NAMED_SEQUENCE}' attribute"
            ).note("symbol table operation", table.location)
        if len(self.body.blocks) > 1:
            raise self.error(
                "region #0 ('body') failed to verify constraint: region with at most 1 blocks"
            )
        if not self.is_external:
            self._verify_terminator()
        self.verify_annotations(required=self.is_external)

    def _verify_terminator(self) -> None:
        last, results = self.body.entry.last, self.function_type.results
        if last is None:
            raise self.plain_error("expected a non-empty body block")
        if not isinstance(last, Yield):
            error = self.plain_error("expected 'transform.yield' as terminator")
            raise error.note("terminator", last.location)
        if len(last.operands) != len(results):
            raise last.plain_error(
                "expected terminator to have as many operands as the parent op has results"
            )
        for position, (found, wanted) in enumerate(zip(last.operand_types, results)):
            if found is not wanted:
                raise last.plain_error(
                    f"the type of the terminator operand #{position} must match the type of the "
                    f"corresponding parent op result ('{found}' vs '{wanted}')"
                )

    def verify_annotations(self, *, required: bool) -> None:
        for position in range(len(self.function_type.inputs)):
            marks = self.argument_attributes(position)
            if CONSUMED in marks and READONLY in marks:
                raise self.plain_error(f"argument #{position} cannot be both readonly and consumed")
            if required and CONSUMED not in marks and READONLY not in marks:
                raise self.plain_error(
                    "must provide consumed/readonly status for arguments of external or called ops"
                )

    def verify_regions(self) -> None:
        for argument in () if self.is_external else self.arguments:
            if READONLY in self.argument_attributes(argument.index) and consumers(argument):
                raise self.plain_error(
                    f"argument #{argument.index} is consumed in the body but is not marked as such"
                )


class Include(Step, name="transform.include"):
    always_runs = True
    target, failure_propagation_mode = Property(SYMBOL_REF), Property(FAILURE_MODE)
    arguments, outputs = Operands(ANY_HANDLE), Results(ANY_HANDLE)
    arg_attrs, res_attrs = OptionalProperty(DICTIONARY_LIST), OptionalProperty(DICTIONARY_LIST)
    format = (
        f"$target `failures` `(` $failure_propagation_mode `)` ` ` `(` $arguments `)` {SIGNATURE}"
    )

    @property
    def callee(self) -> NamedSequence | None:
        found = SymbolTables().lookup(self, self.target)
        return found if isinstance(found, NamedSequence) else None

    @property
    def consumed(self) -> Sequence[int]:
        callee = self.callee
        return [i for i in range(len(self.operands)) if callee and callee.consumes(i)]

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        callee = lookup(self.target)
        if not isinstance(callee, NamedSequence):
            raise self.error("does not reference a named transform sequence")
        type = callee.function_type
        if len(type.inputs) != len(self.operands):
            raise self.plain_error("incorrect number of operands for callee")
        verify_arguments(self, type.inputs)
        if len(type.results) != len(self.results):
            raise self.plain_error("incorrect number of results for callee")
        for result, wanted in zip(self.results, type.results):
            if not same_kind(result.type, wanted):
                raise self.error(
                    f"type of result #{result.index} must implement the same transform dialect "
                    "interface as the corresponding callee result"
                )
        callee.verify_annotations(required=True)
        self._verify_no_recursion()

    def _verify_no_recursion(self) -> None:
        caller = self.enclosing(NamedSequence)
        reached, pending = set[Op](), [self.callee]
        while pending:
            sequence = pending.pop()
            if sequence is None or sequence in reached:
                continue
            if sequence is caller:
                raise sequence.error("recursion not allowed in named sequences")
            reached.add(sequence)
            pending += [include.callee for include in sequence.walk(Include)]


class Compound(Step, traits=RECURSIVE_EFFECTS):
    """Runs a block whose arguments stand for its operands."""

    implicit_terminator = "transform.yield"
    body = Body(blocks=1)

    @property
    def steps(self) -> Block:
        return self.body.entry

    @property
    def consumed(self) -> Sequence[int]:
        arguments = self.steps.arguments[: len(self.operands)]
        return [argument.index for argument in arguments if consumers(argument)]


class Roots(Directive):
    """Nothing, `%root : type` or `%root, %more : (type, type)`."""

    rule = """
        [roots]
        roots: comma{VALUE} ":" types | comma{VALUE} ":" paren_types
    """

    @staticmethod
    def parse(r: Reader, roots: tuple[list[Token], list[Type]] | None) -> tuple[object, ...]:
        return (roots[0][0], roots[0][1:], roots[1]) if roots else (None, None, None)

    @staticmethod
    def print(p: Writer, root: Value | None, more: Sequence[Value], types: list[Type]) -> None:
        if more:
            p.write([*filter(None, [root]), *more], " : (", types, ")")
        elif root:
            p.write(root, " : ", types)


class InlineSequence(Compound, name="transform.sequence"):
    default_dialect = "transform"
    failure_propagation_mode = Property(FAILURE_MODE)
    root, extra_bindings, outputs = OptionalOperand(OPS), Operands(ANY_HANDLE), Results(OPS)
    format = (
        "custom<Roots>($root, $extra_bindings, type(operands)) (`->` type($outputs)^)? "
        "`failures` `(` $failure_propagation_mode `)` attr-dict-with-keyword $body"
    )

    def verify(self) -> None:
        types = self.steps.argument_types
        if not types:
            raise self.error("expects the entry block to have at least one argument")
        if not OPS.accepts(types[0]):
            raise self.error(
                "expects the first entry block argument to be of type implementing "
                "TransformHandleTypeInterface"
            )
        if self.root and self.root.type is not types[0]:
            raise self.error(
                "expects the type of the block argument to match the type of the operand"
            )
        if not all(map(ANY_HANDLE.accepts, types)):
            raise self.error(
                "expects trailing entry block arguments to be of type implementing "
                "TransformHandleTypeInterface, TransformValueHandleTypeInterface or "
                "TransformParamTypeInterface"
            )
        outer = self.enclosing(InlineSequence)
        if (outer or self.operands) and len(self.operands) != len(types):
            error = self.error("expects operands to be provided for a nested op")
            if outer:
                error.note("nested in another possible top-level op", outer.location)
            raise error
        if not all(map(same_kind, self.operand_types, types)):
            raise self.error("expects the types of the block arguments to match the operands")

    def verify_regions(self) -> None:
        for argument in self.steps.arguments:
            _verify_one_consumer(self, argument, "block argument")
        for step in self.steps.statements:
            if step.dialect != "transform":
                error = self.error("expected children ops to implement TransformOpInterface")
                raise error.note("op without interface", step.location)
            for result in step.results:
                _verify_one_consumer(step, result, "result")
        last = self.steps.terminator
        if last.operand_types != self.result_types:
            raise self.error(
                "expects the types of the terminator operands to match the types of the result"
            ).note("terminator", last.location)


def _verify_one_consumer(owner: Op, handle: Value, noun: str) -> None:
    uses = consumers(handle)
    if len(uses) > 1:
        error = owner.error(f"{noun} #{handle.index} has more than one potential consumer")
        for op, position in uses[:2]:
            error.note(f"used here as operand #{position}", op.location)
        raise error


class Foreach(Compound, name="transform.foreach"):
    targets, outputs, with_zip_shortest = Operands(ANY_HANDLE), Results(ANY_HANDLE), Flag()
    format = (
        "$targets (`with_zip_shortest` $with_zip_shortest^)? `:` type($targets) "
        "(`->` type($outputs)^)? $body attr-dict"
    )

    def verify(self) -> None:
        if not self.operands or len(self.operands) != len(self.steps.arguments):
            raise self.error("expects the same number of targets as the body has block arguments")
        if self.operand_types != self.steps.argument_types:
            raise self.error(
                "expects co-indexed targets and the body's block arguments to have the same "
                "op/value/param type"
            )

    def verify_regions(self) -> None:
        yielded = self.steps.terminator.operand_types
        if len(yielded) != len(self.results):
            raise self.error(
                "expects the same number of results as the yield terminator has operands"
            )
        if yielded != self.result_types:
            raise self.error(
                "expects co-indexed results and yield operands to have the same op/value/param type"
            )

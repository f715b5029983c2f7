"""Steps that test the payload, and those that choose what to do by the outcome."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from ...ir import Attribute, Diagnostic, Op, Type
from ...ir.attributes import SymbolRefAttr
from ...ir.constraints import STRING_ATTR, STRING_LIST, SYMBOL_REF, array_kind, numbered_kind
from ...ir.diagnostics import report
from ...ir.fields import Bodies, Flag, Operand, Operands, OptionalOperand, Property, Result, Results
from ...ir.inference import SameAs
from ...ir.traits import ISOLATED, SAME_OPERAND_TYPES
from ...ir.types import I32
from ...syntax.formats import Directive
from .base import SIGNATURE, Step
from .control import READONLY, NamedSequence
from .types import ANY_HANDLE, OPS, PARAMETERS, VALUES, same_kind

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

_SYMBOLS = array_kind("symbol ref array attribute", SYMBOL_REF)
Lookup = Callable[[Attribute], Op | None]


class Check(Step):
    """Fails, silenceably, unless the payload is as it says."""

    always_runs = True


class MatchName(Check, name="transform.match.operation_name"):
    target, op_names = Operand(OPS), Property(STRING_LIST)
    format = "$target $op_names attr-dict `:` type($target)"


class MatchEmpty(Check, name="transform.match.operation_empty"):
    target = Operand(OPS)
    format = "$target attr-dict `:` type($target)"


class CompareParams(Check, name="transform.match.param.cmpi", traits=SAME_OPERAND_TYPES):
    param, reference = Operand(PARAMETERS), Operand(PARAMETERS)
    predicate = Property(numbered_kind("", ("eq", "ne", "lt", "le", "gt", "ge"), I32))
    format = "$predicate $param `,` $reference attr-dict `:` type($param)"


class Verify(Check, name="transform.verify"):
    target = Operand(OPS)
    format = "$target attr-dict `:` type($target)"


class GetType(Step, name="transform.get_type"):
    value, elemental, result = Operand(VALUES), Flag(), Result(PARAMETERS)
    format = "(`elemental` $elemental^)? $value " + SIGNATURE


class Select(Step, name="transform.select"):
    target, op_name, result = Operand(OPS), Property(STRING_ATTR), Result(OPS)
    format = "$op_name `in` $target " + SIGNATURE


class Replicate(Step, name="transform.replicate"):
    pattern, handles = Operand(OPS), Operands(ANY_HANDLE)
    replicated = Results(
        ANY_HANDLE, type=SameAs("handles", "all of {handles, replicated} have same type")
    )
    format = "`num` `(` $pattern `)` $handles attr-dict `:` type($pattern) `,` type($handles)"


class Alternatives(Step, name="transform.alternatives", traits=ISOLATED):
    changes_payload, implicit_terminator = True, "transform.yield"
    scope, outputs, alternatives = OptionalOperand(OPS), Results(OPS), Bodies(blocks=1)
    format = (
        "($scope^ `:` type($scope))? (`->` type($outputs)^)? attr-dict-with-keyword $alternatives"
    )

    @property
    def consumed(self) -> Sequence[int]:
        return range(len(self.operands))

    def verify(self) -> None:
        if not self.regions:
            raise self.error("expects at least one region")
        for region in self.regions:
            types, last = region.entry.argument_types, region.entry.terminator
            if len(types) != 1 or not OPS.accepts(types[0]):
                raise self.error(
                    "expects the first entry block argument to be of type implementing "
                    "TransformHandleTypeInterface"
                    if types
                    else "expects the entry block to have at least one argument"
                )
            if last.operand_types != self.result_types:
                raise self.error(
                    "expects terminator operands to have the same type as results of the operation"
                ).note("terminator", last.location)


def _sequence(op: Op, lookup: Lookup, name: SymbolRefAttr, role: str) -> NamedSequence:
    found = lookup(name)
    if not isinstance(found, NamedSequence):
        raise op.plain_error(f"unresolved {role} symbol {name}")
    return found


def _first_of_other_kind(ours: Sequence[Type], theirs: Sequence[Type]) -> int | None:
    return next((i for i, pair in enumerate(zip(ours, theirs)) if not same_kind(*pair)), None)


class CollectMatching(Step, name="transform.collect_matching"):
    always_runs = True
    root, matcher, outputs = Operand(OPS), Property(SYMBOL_REF), Results(ANY_HANDLE)
    format = "$matcher `in` $root " + SIGNATURE

    def verify_symbol_uses(self, lookup: Lookup) -> None:
        matcher = _sequence(self, lookup, self.matcher, "matcher")
        taken, given = matcher.function_type.inputs, matcher.function_type.results
        if len(taken) != 1 or not OPS.accepts(taken[0]):
            raise self.plain_error("expected the matcher to take one operation handle argument")
        if READONLY not in matcher.argument_attributes(0):
            raise self.plain_error("expected the matcher argument to be marked readonly")
        if len(given) != len(self.results):
            raise self.plain_error(
                "expected the matcher to yield as many values as op has results "
                f"({len(self.results)}), got {len(given)}"
            )
        if (i := _first_of_other_kind(given, self.result_types)) is not None:
            raise self.plain_error(
                f"mismatching type interfaces for matcher result and op result #{i}"
            )


class MatchersAndActions(Directive):
    rule = 'comma{pair}\npair: symbol "->" symbol'

    @staticmethod
    def parse(r: Reader, pairs: list[tuple[str, str]]) -> tuple[list[SymbolRefAttr], ...]:
        return tuple([[SymbolRefAttr(name) for name in names] for names in zip(*pairs)])

    @staticmethod
    def print(p: Printer, matchers: Sequence[Attribute], actions: Sequence[Attribute]) -> None:
        lines = [
            f"{p.indent}    {matcher} -> {action}" for matcher, action in zip(matchers, actions)
        ]
        p.write(", ".join(lines))


class ForeachMatch(Step, name="transform.foreach_match"):
    always_runs = consumes_first = True
    root, forwarded = Operand(OPS), Operands(ANY_HANDLE)
    restrict_root, flatten_results = Flag(), Flag()
    matchers, actions = Property(_SYMBOLS), Property(_SYMBOLS)
    updated, outputs = Result(OPS), Results(ANY_HANDLE)
    format = (
        "oilist(`restrict_root` $restrict_root | `flatten_results` $flatten_results)"
        "`in` $root (`,` $forwarded^)? custom<MatchersAndActions>($matchers, $actions) " + SIGNATURE
    )

    def result_names(self) -> list[str]:
        return ["updated_root", *["yielded"] * len(self.outputs)]

    def verify(self) -> None:
        if len(self.matchers) != len(self.actions):
            raise self.error("expected the same number of matchers and actions")
        if not self.matchers:
            raise self.error("expected at least one match/action pair")
        for position, name in enumerate(self.matchers):
            if name in self.matchers[:position]:
                message = f"matcher {name} is used more than once, only the first match will apply"
                report(Diagnostic(message, self.location, "warning", self))

    def verify_symbol_uses(self, lookup: Lookup) -> None:
        for matcher_name, action_name in zip(self.matchers, self.actions):
            matcher = _sequence(self, lookup, matcher_name, "matcher")
            action = _sequence(self, lookup, action_name, "action")
            for sequence in matcher, action:
                sequence.verify_annotations(required=True)
            self._verify_matcher(matcher, matcher_name)
            found, wanted = matcher.function_type.results, action.function_type.inputs
            if len(found) != len(wanted):
                raise self.plain_error(
                    "mismatching number of matcher results and action arguments between "
                    f"{matcher_name} ({len(found)}) and {action_name} ({len(wanted)})"
                )
            if (i := _first_of_other_kind(found, wanted)) is not None:
                raise self.plain_error(
                    f"mismatching type interfaces for matcher result and action argument #{i}of "
                    f"matcher {matcher_name} and action {action_name}"
                )
            self._verify_action(action, action_name)

    def _verify_matcher(self, matcher: NamedSequence, name: Attribute) -> None:
        taken, problem = matcher.function_type.inputs, None
        if len(taken) != len(self.operands):
            problem = (
                f"the number of operands ({len(self.operands)}) doesn't match the number of "
                f"matcher arguments ({len(taken)}) for {name}"
            )
        elif consumed := [i for i in range(len(taken)) if matcher.consumes(i)]:
            problem = (
                f"'{self.name}' op does not expect matcher symbol to consume its operand "
                f"#{consumed[0]}"
            )
        elif (i := _first_of_other_kind(self.operand_types, taken)) is not None:
            problem = (
                f"mismatching type interfaces for operand and matcher argument #{i} of matcher "
                f"{name}"
            )
        if problem:
            raise self.plain_error(problem).note("symbol declaration", matcher.location)

    def _verify_action(self, action: NamedSequence, name: Attribute) -> None:
        given, problem = action.function_type.results, None
        if len(given) != len(self.outputs):
            problem = (
                f"the number of action results ({len(given)}) for {name} doesn't match the number "
                f"of extra op results ({len(self.outputs)})"
            )
        elif (i := _first_of_other_kind(given, self.result_types[1:])) is not None:
            problem = (
                f"mismatching type interfaces for action result #{i} of action {name} and op result"
            )
        if problem:
            raise self.plain_error(problem).note("symbol declaration", action.location)

"""The steps that test the payload, and those that choose what to do by the outcome."""

from __future__ import annotations

import operator
from collections.abc import Iterable

from pyopt.dialects.transform import NamedSequence, Step
from pyopt.dialects.transform import matching as steps
from pyopt.ir import Attribute, Diagnostic, Op
from pyopt.ir.attributes import IntegerAttr, TypeAttr
from pyopt.ir.diagnostics import report
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.traits import ISOLATED
from pyopt.ir.types import element_type
from pyopt.ir.verifier import verify
from pyopt.pipeline import explain
from pyopt.rewrite import REWRITTEN, Declined, Rewriter

from .failures import Silenceable
from .handles import Entity, Payload
from .interpreter import Interpreter, applier


def only_op(step: Op, state: Interpreter) -> Op:
    ops = state.ops(step.operands[0])
    if len(ops) != 1:
        raise step.plain_error(
            "SingleOpMatchOpTrait requires the operand handle to point to a single payload op"
        )
    return ops[0]


@applier(steps.MatchName)
def match_name(step: steps.MatchName, state: Interpreter) -> None:
    if only_op(step, state).name not in step.op_names:
        raise Silenceable(step, "wrong operation name")


@applier(steps.MatchEmpty)
def match_empty(step: steps.MatchEmpty, state: Interpreter) -> None:
    ops = state.ops(step.target)
    if len(ops) > 1:
        raise step.plain_error(
            "AtMostOneOpMatcherOpTrait requires the operand handle to point to at most one "
            "payload op"
        )
    if ops:
        raise Silenceable(step, "operation is not empty")


_RELATIONS = {
    "eq": "equal to",
    "ne": "not equal to",
    "lt": "less than",
    "le": "less than or equal to",
    "gt": "greater than",
    "ge": "greater than or equal to",
}


@applier(steps.CompareParams)
def compare_params(step: steps.CompareParams, state: Interpreter) -> None:
    found, wanted = state.params(step.param), state.params(step.reference)
    if len(found) != len(wanted):
        message = f"parameters have different payload lengths ({len(found)} vs {len(wanted)})"
        raise Silenceable(step, message)
    for position, (a, b) in enumerate(zip(found, wanted)):
        if not isinstance(a, IntegerAttr) or not isinstance(b, IntegerAttr):
            raise step.plain_error("non-integer parameter value not expected")
        if a.type is not b.type:
            raise step.plain_error(f"mismatching integer attribute types in parameter #{position}")
        if not getattr(operator, step.predicate)(a.value, b.value):
            raise Silenceable(
                step,
                f"expected parameter to be {_RELATIONS[step.predicate]} {b.value}, got {a.value}",
            ).note(
                f"value # {position} associated with the parameter defined here",
                step.param.location,
            )


@applier(steps.Verify)
def verify_payload(step: steps.Verify, state: Interpreter) -> None:
    for op in state.ops(step.target):
        try:
            verify(op)
        except Diagnostic as problem:
            report(problem)
            error = step.plain_error("failed to verify payload op")
            raise error.note("payload op", op.location) from None


@applier(steps.GetType)
def get_type(step: steps.GetType, state: Interpreter) -> list[Payload]:
    types = [value.type for value in state.values(step.value)]
    return [[TypeAttr(element_type(type) if step.elemental else type) for type in types]]


@applier(steps.Select)
def select(step: steps.Select, state: Interpreter) -> list[Payload]:
    return [[op for op in state.ops(step.target) if op.name == step.op_name]]


@applier(steps.Replicate)
def replicate(step: steps.Replicate, state: Interpreter) -> list[Payload]:
    return [state.handles[handle] * len(state.ops(step.pattern)) for handle in step.handles]


@applier(steps.Alternatives)
def alternatives(step: steps.Alternatives, state: Interpreter) -> list[Payload]:
    """Runs each region until one succeeds, and undoes what the others did."""
    scopes = state.ops(step.scope) if step.scope else [state.root]
    for scope in scopes:
        if scope.contains(step):
            error = step.plain_error("scope must not contain the transforms being applied")
            raise error.note("scope", scope.location)
        if not scope.traits & ISOLATED:
            error = step.plain_error("only isolated-from-above ops can be alternative scopes")
            raise error.note("scope", scope.location)
    for region in step.alternatives:
        backups = [scope.clone() for scope in scopes]
        try:
            return state.run_block(region.entry, [scopes])
        except Silenceable as failure:
            for scope, backup in zip(scopes, backups):
                explain(step.name, scope, Declined(failure.message))
                _restore(scope, backup, state)
        finally:
            for backup in backups:
                backup.erase()
    raise Silenceable(step, "all alternatives failed")


def _restore(op: Op, backup: Op, state: Interpreter) -> None:
    op.properties, op.attributes = backup.properties, backup.attributes
    for region, saved in zip(op.regions, backup.regions):
        for block in region.take().blocks:
            Rewriter(end=block, listener=state.handles).erase_block(block)
        for block in saved.take().blocks:
            region.append(block)


def _sequences(step: Op, names: Iterable[Attribute]) -> list[NamedSequence]:
    tables, found = SymbolTables(), []
    for name in names:
        sequence = tables.lookup(step, name)
        if not isinstance(sequence, NamedSequence) or sequence.is_external:
            raise step.plain_error(f"unresolved external symbol {name}")
        found.append(sequence)
    return found


def _matchers(step: Op, names: Iterable[Attribute]) -> list[NamedSequence]:
    matchers = _sequences(step, names)
    for op in [op for matcher in matchers for op in matcher.body.entry]:
        if isinstance(op, Step) and op.changes_payload:
            raise op.plain_error(
                "expected operations in the match part to implement MatchOpInterface"
            )
    return matchers


def _match(
    matcher: NamedSequence, op: Op, extra: Iterable[Payload], state: Interpreter
) -> list[Payload] | None:
    try:
        matched = state.run_block(matcher.body.entry, [[op], *extra])
    except Silenceable as failure:
        explain(f"@{matcher.sym_name}", op, Declined(failure.message))
        return None
    explain(f"@{matcher.sym_name}", op, REWRITTEN)
    return matched


@applier(steps.CollectMatching)
def collect_matching(step: steps.CollectMatching, state: Interpreter) -> list[Payload]:
    (matcher,) = _matchers(step, [step.matcher])
    joined: list[list[Entity]] = [[] for _ in step.results]
    for op in [op for root in state.ops(step.root) for op in root.walk_post_order()]:
        for position, payload in enumerate(_match(matcher, op, (), state) or ()):
            if len(payload) != 1:
                raise Silenceable(
                    step,
                    f"result #{position}, associated with {len(payload)} payload objects, "
                    "expected 1",
                )
            joined[position] += payload
    return [*joined]


@applier(steps.ForeachMatch)
def foreach_match(step: steps.ForeachMatch, state: Interpreter) -> list[Payload]:
    """An action that fails does not stop the others. Ops that an action erases are skipped."""
    pairs = list(zip(_matchers(step, step.matchers), _sequences(step, step.actions)))
    extra = [state.handles[handle] for handle in step.forwarded]
    joined: list[list[Entity]] = [[] for _ in step.outputs]
    failure: Silenceable | None = None
    for root in state.ops(step.root):
        for op in root.walk_post_order()[: None if step.restrict_root else -1]:
            for matcher, action in pairs if root.contains(op) else ():
                if (matched := _match(matcher, op, extra, state)) is None:
                    continue
                failures: list[Silenceable] = []
                yielded = state.run_block(action.body.entry, matched, silenced=failures)
                for each in failures:
                    failure = failure or Silenceable(step, "actions failed")
                    failure.note(f"failed action: {each.message}", action.location)
                    failure.note("when applied to this matching payload", op.location)
                for whole, part in zip(joined, yielded):
                    if len(part) != 1 and not step.flatten_results:
                        raise step.plain_error(
                            f"action @{action.sym_name} has results associated with multiple "
                            "payload entities, but flattening was not requested"
                        )
                    whole += part
                break
    if failure:
        raise failure
    return [state.ops(step.root), *joined]

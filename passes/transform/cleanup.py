"""The steps that run patterns and passes."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import Any

from pyopt.dialects import transform
from pyopt.ir import Attribute, Diagnostic, Op
from pyopt.ir.attributes import UNIT, ArrayAttr, IntegerAttr, StringAttr
from pyopt.ir.diagnostics import report
from pyopt.ir.effects import is_dead
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import ISOLATED
from pyopt.ir.types import I1
from pyopt.ir.unsupported import why_unsupported
from pyopt.pipeline import OptionError, Pass, PassManager, Pipeline, find_pass
from pyopt.pipeline.manager import require_isolated
from pyopt.pipeline.text import ANY
from pyopt.rewrite import Canonicalizations, Pattern, Rewriter, apply_patterns, apply_patterns_to

from ..cse import eliminate_common_subexpressions
from ..licm import hoist_invariant_ops
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier

CANONICALIZATIONS = Canonicalizations()
_MAX_CSE_ROUNDS = 50


def _targets(step: Op, state: Interpreter) -> list[Op]:
    """The ops of the first operand, none of which may hold the script that is running."""
    targets = state.ops(step.operands[0])
    for target in targets:
        if target.contains(step):
            error = step.plain_error("cannot apply transform to itself (or one of its ancestors)")
            raise error.note("target payload op", target.location)
    return targets


@applier(transform.ApplyCse)
def apply_cse(step: transform.ApplyCse, state: Interpreter) -> None:
    for target in _targets(step, state):
        eliminate_common_subexpressions(target, state.handles)


@applier(transform.ApplyDce)
def apply_dce(step: transform.ApplyDce, state: Interpreter) -> None:
    for target in _targets(step, state):
        pending = target.walk_post_order()[:-1]
        while pending:
            op = pending.pop()
            if op.parent is not None and target.contains(op.parent_op) and is_dead(op):
                used = [value.producer for inner in op.walk() for value in inner.operands]
                pending += [producer for producer in used if producer is not None]
                state.rewriter(op).erase(op)


@applier(transform.ApplyLicm)
def apply_licm(step: transform.ApplyLicm, state: Interpreter) -> None:
    def hoist(loop: LoopLike, rw: Rewriter) -> list[Payload]:
        hoist_invariant_ops(loop, rw.listener)
        return []

    state.apply_each(step, LoopLike, hoist)


def patterns_of(op: Op) -> list[Pattern | Canonicalizations]:
    if not isinstance(op, transform.PatternSet):
        problem = f"the interpreter does not know the patterns '{op.name}'"
        raise op.plain_error(why_unsupported(op.name) or problem)
    provided: Any = type(op).provider
    if isinstance(provided, str):
        provided = resolve_name(f"pyopt.passes.{provided}")
    if isinstance(provided, Pattern | Canonicalizations):
        return [provided]
    if callable(provided):
        names = [field.name for field in op.layout().properties.values()]
        provided = provided(**{name: getattr(op, name) for name in names})
    return list(provided)


@applier(transform.ApplyPatterns)
def apply_pattern_sets(step: transform.ApplyPatterns, state: Interpreter) -> None:
    patterns = [each for op in step.patterns.walk() for each in patterns_of(op)]
    for target in _targets(step, state):
        for _ in range(_MAX_CSE_ROUNDS):
            if not _converges(step, target, patterns, state):
                raise Silenceable(target, "greedy pattern application failed")
            if not step.apply_cse or not eliminate_common_subexpressions(target, state.handles):
                break
        else:
            raise step.plain_error("fixpoint iteration did not converge")


def _converges(
    step: transform.ApplyPatterns,
    target: Op,
    patterns: list[Pattern | Canonicalizations],
    state: Interpreter,
) -> bool:
    rewrites = None if step.max_num_rewrites < 0 else step.max_num_rewrites
    if not target.traits & ISOLATED:  # Merging constants would reach outside it.
        inside = target.walk_post_order()[:-1]
        outcome = apply_patterns_to(inside, patterns, max_rewrites=rewrites, listener=state.handles)
        return outcome.converged
    return apply_patterns(
        target,
        patterns,
        max_iterations=None if step.max_iterations < 0 else step.max_iterations,
        max_rewrites=rewrites,
        listener=state.handles,
    ).converged


@applier(transform.ApplyRegisteredPass)
def apply_registered_pass(step: transform.ApplyRegisteredPass, state: Interpreter) -> list[Payload]:
    def text(value: Attribute) -> str:
        if isinstance(value, transform.ParamOperandAttr):
            return ",".join(map(text, state.params(step.dynamic_options[value.index])))
        if isinstance(value, ArrayAttr):
            return ",".join(map(text, value.elements))
        if isinstance(value, IntegerAttr) and value.type is not I1:
            return str(value.value)
        return value.value if isinstance(value, StringAttr) else "" if value is UNIT else str(value)

    name = step.pass_name
    if find_pass(name) is None:
        raise step.plain_error(f"unknown pass or pass pipeline: {name}")
    options = " ".join(f"{key}={text(value)}" for key, value in step.options.entries.items())
    try:
        pipeline = Pipeline(ANY, [Pass.named(name, options)])
    except OptionError as error:
        message = f"failed to add pass or pass pipeline to pipeline: {name}: {error}"
        raise step.plain_error(message) from None
    targets = _targets(step, state)
    for target in targets:
        try:
            require_isolated(target)
            PassManager().run(pipeline, target)
        except Diagnostic as error:
            report(error)
            failure = Silenceable(step, "pass pipeline failed")
            raise failure.note("target op", target.location) from None
    return [targets]

"""The steps that transform loops."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects import scf
from pyopt.dialects.transform import loops as steps
from pyopt.dialects.transform.base import Transformation
from pyopt.ir import Op
from pyopt.ir.interfaces import LoopLike
from pyopt.rewrite import Declined, Outcome, Rewriter

from ..loops.coalesce import coalesce
from ..loops.jam import unroll_and_jam
from ..loops.nests import Loop, promote_single_iteration
from ..loops.outline import outline
from ..loops.peel import peel
from ..loops.sequential import forall_to_for, forall_to_parallel, promote_forall
from ..loops.siblings import fuse_siblings, misplaced_use
from ..loops.unroll import unroll
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier


def _failed(to: str, declined: Declined) -> Declined:
    return Declined(f"failed to {to}: {declined.reason}")


@applier(steps.LoopPeel)
def apply_peel(step: steps.LoopPeel, state: Interpreter) -> list[Payload]:
    def peel_one(loop: scf.For, rw: Rewriter) -> list[Payload] | Declined:
        made = peel(loop, rw, front=step.peel_front)
        if isinstance(made, Declined):
            return _failed(f"peel the {'first' if step.peel_front else 'last'} iteration", made)
        return [[made.main], [made.peeled]]

    return state.apply_each(step, scf.For, peel_one)


def _change_each(
    step: Transformation,
    state: Interpreter,
    verb: str,
    change: Callable[[Loop, Rewriter], Outcome],
) -> list[Payload]:
    """If the step has a result, that is the loop itself."""

    def change_one(loop: Op, rw: Rewriter) -> list[Payload] | Declined:
        if not isinstance(loop, Loop):
            return Declined(f"failed to {verb}, incorrect type of payload")
        outcome = change(loop, rw)
        return _failed(verb, outcome) if isinstance(outcome, Declined) else [[loop]]

    return state.apply_each(step, Op, change_one)


@applier(steps.LoopUnroll)
def apply_unroll(step: steps.LoopUnroll, state: Interpreter) -> None:
    _change_each(step, state, "unroll", lambda loop, rw: unroll(loop, rw, step.factor))


@applier(steps.LoopUnrollAndJam)
def apply_unroll_and_jam(step: steps.LoopUnrollAndJam, state: Interpreter) -> None:
    verb = "unroll and jam"
    _change_each(step, state, verb, lambda loop, rw: unroll_and_jam(loop, rw, step.factor))


@applier(steps.LoopCoalesce)
def apply_coalesce(step: steps.LoopCoalesce, state: Interpreter) -> list[Payload]:
    return _change_each(step, state, "coalesce", coalesce)


@applier(steps.PromoteIfOneIteration)
def apply_promotion(step: steps.PromoteIfOneIteration, state: Interpreter) -> None:
    def promote(loop: LoopLike, rw: Rewriter) -> list[Payload]:
        if isinstance(loop, scf.For):
            promote_single_iteration(loop, rw)
        elif isinstance(loop, scf.Forall):
            promote_forall(loop, rw)
        return []

    state.apply_each(step, LoopLike, promote)


@applier(steps.LoopOutline)
def apply_outline(step: steps.LoopOutline, state: Interpreter) -> list[Payload]:
    def outline_one(op: Op, rw: Rewriter) -> list[Payload] | Declined:
        made = outline(op, rw, step.func_name)
        return _failed("outline", made) if isinstance(made, Declined) else [[each] for each in made]

    return state.apply_each(step, Op, outline_one)


def _only_forall(step: Transformation, state: Interpreter) -> scf.Forall:
    targets = state.ops(step.target)
    if len(targets) != 1:
        raise Silenceable(step, "expected a single payload op")
    (loop,) = targets
    if not isinstance(loop, scf.Forall):
        failure = Silenceable(step, "expected the payload to be scf.forall")
        raise failure.note("payload op", loop.location)
    if loop.outputs:
        raise Silenceable(step, "unsupported shared outputs (didn't bufferize?)")
    return loop


@applier(steps.ForallToFor)
def apply_forall_to_for(step: steps.ForallToFor, state: Interpreter) -> list[Payload]:
    loop = _only_forall(step, state)
    if len(step.results) != loop.rank:
        counts = f"({len(step.results)}) as payload has induction variables ({loop.rank})"
        failure = Silenceable(step, f"op expects as many results {counts}")
        raise failure.note("payload op", loop.location)

    def lower(loop: scf.Forall, rw: Rewriter) -> list[Payload] | Declined:
        made = forall_to_for(loop, rw)
        return made if isinstance(made, Declined) else [[each] for each in made]

    return state.apply_each(step, scf.Forall, lower)


@applier(steps.ForallToParallel)
def apply_forall_to_parallel(step: steps.ForallToParallel, state: Interpreter) -> list[Payload]:
    loop = _only_forall(step, state)
    if len(step.results) != 1:
        failure = Silenceable(step, f"op expects one result, given {len(step.results)}")
        raise failure.note("payload op", loop.location)

    def lower(loop: scf.Forall, rw: Rewriter) -> list[Payload] | Declined:
        made = forall_to_parallel(loop, rw)
        return made if isinstance(made, Declined) else [[made]]

    return state.apply_each(step, scf.Forall, lower)


@applier(steps.LoopFuseSibling)
def apply_fuse_sibling(step: steps.LoopFuseSibling, state: Interpreter) -> list[Payload]:
    targets, sources = state.ops(step.target), state.ops(step.source)
    if len(targets) != 1 or len(sources) != 1:
        counts = f"(got {len(targets)}) and exactly one source handle (got {len(sources)})"
        raise step.plain_error(f"requires exactly one target handle {counts}")
    (target,), (source,) = targets, sources
    if problem := misplaced_use(target, source):
        raise Silenceable(*problem)
    fused = fuse_siblings(target, state.rewriter(source), source)
    state.explain(step, target, fused)
    if isinstance(fused, Declined):
        raise Silenceable(target, f"operations cannot be fused: {fused.reason}")
    return [[fused]]

"""Runs the steps of a script. What each kind of step does is registered with `@applier`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from pyopt.dialects import transform
from pyopt.dialects.transform import Step
from pyopt.dialects.transform.types import ParameterType
from pyopt.ir import Attribute, Block, Op, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.models import Models
from pyopt.ir.types import INDEX
from pyopt.ir.unsupported import why_unsupported
from pyopt.pipeline import after_step, explain
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, outcome_of

from .failures import Silenceable, refusal
from .handles import Entity, Handles, Payload

OpT = TypeVar("OpT")
# Takes a step and the interpreter, and gives a payload for each of the step's results.
Applier = Callable[[Any, "Interpreter"], Sequence[Payload] | None]

# The appliers of `dialects/transform/X.py` are in `passes/transform/X.py`, and load on first use.
_APPLIERS: Models[Applier] = Models("pyopt.passes")
applier = _APPLIERS.register  # Makes `f(step, state)` what steps do. It may raise a `Silenceable`.


class Interpreter:
    def __init__(self, root: Op) -> None:
        self.root = root  # Of the payload.
        self.handles = Handles()
        self._running: set[Block] = set()
        self._explained: set[Op] = set()  # The steps that have told `--explain` of their last run.

    # What appliers ask.

    def ops(self, handle: Value) -> list[Op]:
        return [entity for entity in self.handles[handle] if isinstance(entity, Op)]

    def values(self, handle: Value) -> list[Value]:
        return [entity for entity in self.handles[handle] if isinstance(entity, Value)]

    def params(self, handle: Value) -> list[Attribute]:
        return [entity for entity in self.handles[handle] if isinstance(entity, Attribute)]

    def rewriter(self, before: Op) -> Rewriter:
        """Changes that go through it keep the handles up to date."""
        return Rewriter(before=before, listener=self.handles)

    def explain(self, step: Op, target: Op, made: object) -> None:
        """Tells `--explain` what became of one target: `made` is a `Declined`, or anything else."""
        self._explained.add(step)
        explain(step.name, target, outcome_of(made))

    def sizes(self, step: Op, sizes: Iterable[int | Value]) -> list[int | Value]:
        """A list of numbers and handles, with each handle's one number or index value."""
        resolved: list[int | Value] = []
        for size in sizes:
            if isinstance(size, int):
                resolved.append(size)
                continue
            payload = self.handles[size]
            if len(payload) == 1:
                resolved.append(size_from(step, payload[0]))
            elif isinstance(size.type, ParameterType):
                raise step.plain_error("requires exactly one parameter associated")
            else:
                failure = Silenceable(step, "handle must be mapped to exactly one payload op")
                raise failure.note(f"mapped to {len(payload)} payload ops", size.location)
        return resolved

    def apply_each(
        self,
        step: Step,
        kind: type[OpT],
        transformation: Callable[[OpT, Rewriter], Sequence[Payload] | Declined],
    ) -> list[Payload]:
        """Transforms each op of the step's first operand, and joins what that gives.

        A target that is refused does not stop the others, whose results are kept.
        """
        joined: list[list[Entity]] = [[] for _ in step.results]
        failures: list[Silenceable] = []
        for target in self.ops(step.operands[0]):
            made: Sequence[Payload] | Declined
            try:
                if not isinstance(target, kind):
                    failure = Silenceable(step, "transform applied to the wrong op kind")
                    raise failure.note("when applied to this op", target.location)
                if target.parent is None:
                    raise refusal(step, target, Declined("the op is in no block"))
                made = transformation(target, self.rewriter(target))
                if isinstance(made, Declined):
                    failures.append(refusal(step, target, made))
            except Silenceable as failure:
                failures.append(failure)
                made = Declined(failure.message)
            self.explain(step, target, made)
            for payload, part in zip(joined, () if isinstance(made, Declined) else made):
                payload += part
        if failures:
            self._bind_results(step, joined)
            failures[-1].earlier = failures[:-1]
            raise failures[-1]
        return [*joined]

    def replace_each(
        self,
        step: Step,
        kind: type[OpT],
        transformation: Callable[[OpT, Rewriter], Op | Sequence[Op | None] | Declined],
    ) -> list[Payload]:
        """Like `apply_each`, where each of the step's results gets one op, or none."""

        def apply(target: OpT, rw: Rewriter) -> list[Payload] | Declined:
            made = transformation(target, rw)
            if isinstance(made, Declined):
                return made
            return handles_to(made) if isinstance(made, Op) else handles_to(*made)

        return self.apply_each(step, kind, apply)

    # Running.

    def run_block(
        self,
        block: Block,
        arguments: Iterable[Payload],
        *,
        silenced: list[Silenceable] | None = None,
        stop: bool = False,
    ) -> list[Payload]:
        """Runs the steps, and gives what the block yields.

        Silenceable failures are raised, or else added to `silenced`. With `stop`, one is the last.
        """
        if block in self._running:
            assert block.parent_op is not None
            raise block.parent_op.error("recursion not allowed in named sequences")
        for argument, payload in zip(block.arguments, arguments, strict=True):
            self.handles[argument] = payload
        self._running.add(block)
        try:
            for step in block.statements:
                try:
                    self._run_step(step)
                except Silenceable as failure:
                    if silenced is None:
                        raise
                    silenced.append(failure)
                    if stop:
                        break
            self.handles.check_operands(block.terminator)
            return [self.handles[handle] for handle in block.terminator.operands]
        finally:
            self._running.remove(block)
            for handle in (*block.arguments, *[r for step in block for r in step.results]):
                self.handles.forget(handle)

    def _run_step(self, step: Op) -> None:
        apply = _APPLIERS.find(type(step))
        if apply is None or not isinstance(step, Step):
            problem = f"the interpreter cannot apply '{step.name}'"
            raise step.plain_error(why_unsupported(step.name) or problem)
        self.handles.check_operands(step)
        for position in step.consumed:
            if not isinstance(step, transform.FuseIntoContainingOp):
                self._check_consumable(step, position)
        for position in step.consumed:
            self.handles.invalidate(step, position)
        self.handles.lost.clear()
        self._bind_results(step, [()] * len(step.results))  # What a suppressed failure leaves.
        if not step.changes_payload:
            self._bind_results(step, apply(step, self) or ())
            return
        targets = self.ops(step.operands[0]) if step.operands else [self.root]
        self._explained.discard(step)
        try:
            self._bind_results(step, apply(step, self) or ())
        except Silenceable as failure:
            self._conclude(step, targets, Declined(failure.message))
            raise
        self._conclude(step, targets, REWRITTEN)
        self._check_tracking(step)

    def _bind_results(self, step: Op, payloads: Iterable[Payload]) -> None:
        for result, payload in zip(step.results, payloads):
            self.handles[result] = payload

    def _conclude(self, step: Op, targets: Iterable[Op], outcome: Outcome) -> None:
        """Has the payload reported and checked, since even a step that fails may change some."""
        for target in () if step in self._explained else targets:
            explain(step.name, target, outcome)
        place = step.location.file_location()
        after_step(f"{step.name} at line {place.line}" if place else step.name)

    def _check_consumable(self, step: Step, position: int) -> None:
        seen: set[Entity] = set()
        for op in self.ops(step.operands[position]):
            if op in seen:
                raise Silenceable(
                    step,
                    f"a handle passed as operand #{position} and consumed by this operation "
                    "points to a payload entity more than once",
                ).note("repeated target op", op.location)
            outer = next((outer for outer in op.ancestors() if outer in seen), None)
            if outer is not None and step.changes_payload:
                error = step.plain_error(
                    "transform operation consumes a handle pointing to an ancestor payload "
                    "operation before its descendant"
                )
                error.note("ancestor payload op", outer.location)
                raise error.note("descendant payload op", op.location)
            seen.add(op)

    def _check_tracking(self, step: Step) -> None:
        if "transform.silence_tracking_failures" in step.attributes:
            return
        for handle, op in self.handles.lost:
            if any(_may_follow(user, step) for user in handle.users):
                failure = Silenceable(
                    step,
                    "tracking listener failed to find replacement op during application of this "
                    "transform op",
                )
                failure.note(
                    "replacement is required because this handle must be updated", handle.location
                )
                raise failure.note("[0] replaced op", op.location)


def handles_to(*ops: Op | None) -> list[Payload]:
    """A payload for each op, which is empty for None."""
    return [[op] if op else [] for op in ops]


def _may_follow(user: Op, step: Op) -> bool:
    """Whether `user` may still run once `step` has."""
    for outer in (step, *step.ancestors()):
        peer = outer.parent and outer.parent.ancestor_of(user)
        if peer:
            return outer.is_before(peer)
    return False


def size_from(step: Op, entity: Entity) -> int | Value:
    """The size that a parameter holds, or that a payload op computes."""
    if isinstance(entity, IntegerAttr):
        return entity.value
    if not isinstance(entity, Op):
        raise step.plain_error("expected the parameter to be associated with an integer attribute")
    if entity.result_types != (INDEX,):
        failure = Silenceable(step, "payload op must have exactly 1 index result")
        raise failure.note(f"has {len(entity.results)} results", entity.location)
    return entity.results[0]

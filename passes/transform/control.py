"""The steps that run other steps."""

from __future__ import annotations

from pyopt.dialects import transform

from .failures import Silenceable
from .handles import Entity, Payload
from .interpreter import Interpreter, applier


@applier(transform.InlineSequence)
def sequence(step: transform.InlineSequence, state: Interpreter) -> list[Payload]:
    arguments = [state.handles[handle] for handle in step.operands] or [[state.root]]
    if len(arguments) != len(step.steps.arguments):
        raise step.plain_error(missing_bindings(len(step.steps.arguments) - 1, 0))
    silenced: list[Silenceable] | None = [] if step.failure_propagation_mode == "suppress" else None
    return state.run_block(step.steps, arguments, silenced=silenced)


def missing_bindings(expected: int, provided: int) -> str:
    return (
        f"operation expects {expected} extra value bindings, "
        f"but {provided} were provided to the interpreter"
    )


@applier(transform.Include)
def include(step: transform.Include, state: Interpreter) -> list[Payload]:
    callee = step.callee
    if callee is None or callee.is_external:
        raise step.plain_error("unresolved external named sequence")
    arguments = [state.handles[handle] for handle in step.operands]
    silenced: list[Silenceable] | None = [] if step.failure_propagation_mode == "suppress" else None
    return state.run_block(callee.body.entry, arguments, silenced=silenced)


@applier(transform.Foreach)
def foreach(step: transform.Foreach, state: Interpreter) -> list[Payload]:
    payloads = [state.handles[handle] for handle in step.targets]
    for handle, payload in zip(step.targets, payloads):
        if len(payload) != len(payloads[0]) and not step.with_zip_shortest:
            raise Silenceable(
                step,
                f"prior targets' payload size ({len(payloads[0])}) differs from payload size "
                f"({len(payload)}) of target {handle.name}",
            )
    joined: list[list[Entity]] = [[] for _ in step.results]
    for entities in zip(*payloads):
        yielded = state.run_block(step.steps, [[entity] for entity in entities])
        for whole, part in zip(joined, yielded):
            whole += part
    return [*joined]

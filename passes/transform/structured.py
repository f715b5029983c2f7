"""The steps that tile, fuse and restate structured ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import linalg, transform
from pyopt.dialects.transform.types import ParameterType
from pyopt.ir import Index, Op, Value, constant_int
from pyopt.rewrite import Declined, Rewriter

from ..linalg.fusion import Fused, fuse_into, tile_and_fuse
from ..linalg.fusion.containing import uses_within
from ..linalg.generalize import generalize
from ..linalg.interchange import interchange
from ..linalg.tiling import Tiled, is_tileable, tile, tile_in_parallel, tiler_of
from . import padding  # noqa: F401 (its appliers)
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier, size_from


def _tile_each(
    step: transform.Step,
    state: Interpreter,
    transformation: Callable[[Op, Rewriter], Tiled | Fused | Declined],
    unsupported: str = "only TilingInterface ops are supported",
) -> list[Payload]:
    """Gives the tiled ops, and then the loops of each depth."""
    for target in state.ops(step.operands[0]):
        if not is_tileable(target):
            raise Silenceable(step, unsupported).note("target op", target.location)

    def apply(target: Op, rw: Rewriter) -> Sequence[Payload] | Declined:
        made = transformation(target, rw)
        return made if isinstance(made, Declined) else [[op] for op in (made.op, *made.loops)]

    return state.apply_each(step, Op, apply)


@applier(transform.TileUsingFor)
def tile_using_for(step: transform.TileUsingFor, state: Interpreter) -> list[Payload]:
    targets = state.ops(step.target)
    columns = [_size_per_target(step, state, size, len(targets)) for size in step.sizes]
    sizes = {target: [column[i] for column in columns] for i, target in enumerate(targets)}
    for target in targets:
        tiler = tiler_of(target)
        if not isinstance(tiler, Declined) and len(columns) > len(tiler.static_extents):
            raise Silenceable(
                step,
                f"too many tiles provided, expected at most {len(tiler.static_extents)} "
                f"found {len(columns)}",
            ).note("target op", target.location)

    def apply(target: Op, rw: Rewriter) -> Tiled | Declined:
        scalable = [position for position, flag in enumerate(step.scalable_sizes) if flag]
        return tile(target, rw, sizes[target], interchange=step.interchange, scalable=scalable)

    return _tile_each(step, state, apply, "only ops implementing TilingInterface are supported")


def _size_per_target(step: Op, state: Interpreter, size: int | Value, count: int) -> list[Index]:
    if isinstance(size, int):
        return [size] * count
    payload = state.handles[size]
    if len(payload) != count:
        is_param = isinstance(size.type, ParameterType)
        what = "parameter values" if is_param else "dynamic size-producing operations"
        failure = Silenceable(
            step, f"expected as many {what} ({len(payload)}) as target ops ({count})"
        )
        raise failure.note("for this parameter" if is_param else "for this handle", size.location)
    return [size_from(step, entity) for entity in payload]


@applier(transform.TileUsingForall)
def tile_using_forall(step: transform.TileUsingForall, state: Interpreter) -> list[Payload]:
    def resolve(listed: Sequence[int | Value], packed: Value | None) -> list[Index]:
        if packed is None:
            return state.sizes(step, listed)
        return [size_from(step, entity) for entity in state.handles[packed]]

    threads = resolve(step.num_threads, step.packed_num_threads)
    sizes = [] if threads else resolve(step.tile_sizes, step.packed_tile_sizes)
    return _tile_each(
        step,
        state,
        lambda op, rw: tile_in_parallel(op, rw, sizes, threads=threads, mapping=step.mapping),
    )


@applier(transform.Fuse)
def fuse(step: transform.Fuse, state: Interpreter) -> list[Payload]:
    sizes = state.sizes(step, step.tile_sizes)
    order = [constant_int(loop) for loop in state.sizes(step, step.interchange)]
    if None in order:
        raise Silenceable(step, "requires param or handle to be the result of a constant like op")

    def apply(target: Op, rw: Rewriter) -> Fused | Declined:
        return tile_and_fuse(
            target,
            rw,
            sizes,
            interchange=[loop for loop in order if loop is not None],
            parallel=step.use_forall,
            cleanup=step.apply_cleanup,
        )

    return _tile_each(step, state, apply)


@applier(transform.FuseIntoContainingOp)
def fuse_into_containing_op(
    step: transform.FuseIntoContainingOp, state: Interpreter
) -> list[Payload]:
    containers = state.ops(step.containing_op)
    if len(containers) != 1:
        raise step.plain_error(f"requires exactly one containing_op handle (got {len(containers)})")
    container, fused = containers[0], []
    remaining = dict.fromkeys(state.ops(step.producer_op))
    while remaining:
        # A producer's own producers only come to be used inside once it has been fused.
        producer = next((op for op in remaining if uses_within(op, container)), None)
        if producer is None:
            failure = Silenceable(step, "could not find next producer to fuse into container")
            raise failure.note("containing op", container.location)
        made = fuse_into(producer, container, state.rewriter(producer))
        state.explain(step, producer, made)
        if isinstance(made, Declined):
            message = f"could not fuse '{producer.name}' into '{container.name}': {made.reason}"
            raise Silenceable(step, message).note("producer op", producer.location)
        fused += made
        del remaining[producer]
    return [fused, containers]


@applier(transform.Generalize)
def generalize_each(step: transform.Generalize, state: Interpreter) -> list[Payload]:
    def apply(op: linalg.StructuredOp, rw: Rewriter) -> list[Payload] | Declined:
        generic = op if isinstance(op, linalg.Generic) else generalize(op, rw)
        return generic if isinstance(generic, Declined) else [[generic]]

    return state.apply_each(step, linalg.StructuredOp, apply)


@applier(transform.Interchange)
def interchange_each(step: transform.Interchange, state: Interpreter) -> list[Payload]:
    order = step.iterator_interchange

    def apply(op: linalg.Generic, rw: Rewriter) -> list[Payload] | Declined:
        if order and len(order) != op.num_loops:
            raise Silenceable(
                step,
                f'"iterator_interchange" has length ({len(order)}) different from the number of '
                f"loops in the target operation ({op.num_loops})",
            )
        made = interchange(op, rw, order) if order else op
        return made if isinstance(made, Declined) else [[made]]

    return state.apply_each(step, linalg.Generic, apply)

"""The steps that split, lengthen and spell out the loops of structured ops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg import StructuredOp
from pyopt.dialects.transform import splitting as steps
from pyopt.ir import Attribute, Index, Op
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.diagnostics import report
from pyopt.ir.types import I64, INDEX, RankedType
from pyopt.rewrite import Declined, Rewriter

from ..linalg.split_reduction import combiners_of, split_reduction
from ..linalg.tiling.padding import pad_loops
from ..linalg.tiling.reductions import PARALLEL_LOOP, tile_reduction
from ..linalg.tiling.scalars import scalarize, to_loops
from ..linalg.tiling.split import Split, split, static_tile_sizes, tile_sizes
from .failures import Silenceable, refusal
from .handles import Payload
from .interpreter import Interpreter, applier, handles_to, size_from
from .padding import padding_values_for


@applier(steps.Split)
def split_each(step: steps.Split, state: Interpreter) -> list[Payload]:
    """Gives the first parts and then the second ones, or with `multiway` one op's parts."""
    targets = state.ops(step.target)
    if step.multiway and len(targets) != 1:
        message = f"requires exactly one target when multiway split is enabled (got {len(targets)})"
        raise Silenceable(step, message)
    points = _split_points(step, state, len(targets))
    if step.multiway:
        parts = targets
        for point in points:
            parts[-1], rest = _split(step, state, parts[-1], point)
            if rest is None:
                break
            parts.append(rest)
        return [parts]
    made = [_split(step, state, target, point) for target, point in zip(targets, points)]
    seconds = [each.second for each in made if each.second]
    if 0 < len(seconds) < len(made):
        whole = next(each.first for each in made if each.second is None)
        failure = Silenceable(
            step, "splitting does not produce the second part for a subset of targets"
        )
        failure.note("expected splitting to produce the second part of all or none of the targets")
        raise failure.note("first target with no second part", whole.location)
    return [[*[each.first for each in made], *seconds]]


def _split_points(step: steps.Split, state: Interpreter, count: int) -> list[Index]:
    if step.dynamic_chunk_sizes is None:
        return [step.static_chunk_sizes] * count
    for op in state.ops(step.dynamic_chunk_sizes):
        if op.result_types != (INDEX,):
            raise Silenceable(
                step,
                "expected dynamic split point handle to point to a single-result index-typed op",
            ).note("dynamic split point", op.location)
    points = [size_from(step, entity) for entity in state.handles[step.dynamic_chunk_sizes]]
    if not step.multiway and len(points) != count:
        raise step.plain_error(
            "expected the dynamic split point handle to point to as many operations "
            f"({len(points)}) as the target handle ({count})"
        )
    return points


def _split(step: steps.Split, state: Interpreter, op: Op, point: Index) -> Split:
    if not isinstance(op, StructuredOp):
        raise Silenceable(step, "only applies to structured ops").note("target op", op.location)
    if not 0 <= step.dimension < op.num_loops:
        failure = Silenceable(step, f"dimension {step.dimension} does not exist in target op")
        raise failure.note("target op", op.location)
    made = split(op, state.rewriter(op), step.dimension, point)
    state.explain(step, op, made)
    if isinstance(made, Declined):
        raise refusal(step, op, made)
    return made


@applier(steps.MultiTileSizes)
def multitile_sizes(step: steps.MultiTileSizes, state: Interpreter) -> list[Payload]:
    def computed(op: StructuredOp, rw: Rewriter) -> list[Payload] | Declined:
        sizes = tile_sizes(op, rw, step.dimension, step.target_size, step.divisor)
        return sizes if isinstance(sizes, Declined) else handles_to(*[v.producer for v in sizes])

    def known(op: StructuredOp, rw: Rewriter) -> list[Payload]:
        if any(isinstance(type, RankedType) and not type.is_static for type in op.operand_types):
            raise Silenceable(
                step, "cannot compute parametric tile sizes for dynamically shaped payload op"
            ).note("payload op", op.location)
        extent = op.static_loop_sizes[step.dimension] if 0 <= step.dimension < op.num_loops else 0
        sizes = static_tile_sizes(extent, step.target_size, step.divisor)
        if isinstance(sizes, Declined):
            raise Silenceable(step, f"failed to compute multi-size tiling sizes: {sizes.reason}")
        return [[IntegerAttr(size, I64)] for size in sizes]

    return state.apply_each(step, StructuredOp, computed if step.changes_payload else known)


@applier(steps.SplitReduction)
def split_reductions(step: steps.SplitReduction, state: Interpreter) -> list[Payload]:
    return state.replace_each(
        step,
        StructuredOp,
        lambda op, rw: split_reduction(
            op,
            rw,
            step.split_factor,
            position=step.insert_split_dimension,
            inner_parallel=step.inner_parallel and not step.use_scaling_algorithm,
            scale=step.use_scaling_algorithm,
            allocate=step.use_alloc,
        ),
    )


@applier(steps.TileReductionUsingFor, steps.TileReductionUsingForall)
def tile_reductions(
    step: steps.TileReductionUsingFor | steps.TileReductionUsingForall, state: Interpreter
) -> list[Payload]:
    forall = isinstance(step, steps.TileReductionUsingForall)
    threads: Sequence[int] = ()
    mapping: Attribute | None = None
    if isinstance(step, steps.TileReductionUsingForall):
        threads, mapping = step.num_threads, step.mapping

    def apply(op: StructuredOp, rw: Rewriter) -> list[Payload]:
        if len(step.fills) != len(op.inits):
            raise step.plain_error(
                f"application of {step.name} expected to produce {len(step.results)} results "
                f"(actually produced {len(op.inits) + 3})."
            )
        sizes, loops = () if threads else step.tile_sizes, step.reduction_dims
        made = tile_reduction(
            op, rw, sizes, loops=loops, forall=forall, threads=threads, mapping=mapping
        )
        if not isinstance(made, Declined):
            return [*handles_to(*made.fills, made.op), made.merges, made.loops[:1]]
        if made.reason == PARALLEL_LOOP:
            report(op.error(_NO_PARALLEL_LOOPS))
        elif isinstance(combiners_of(op), Declined):
            report(op.error("Failed to get an identity value for the reduction operation."))
        problem = "could not tile reduction" if forall else "failed to tile using partial reduction"
        raise Silenceable(step, f"{problem}: {made.reason}")

    return state.apply_each(step, StructuredOp, apply)


_NO_PARALLEL_LOOPS = (
    "tiling parallel dimensions is not supported with partial reduction tiling strategies"
)


@applier(steps.PadTilingInterface)
def pad_each(step: steps.PadTilingInterface, state: Interpreter) -> list[Payload]:
    sizes = state.sizes(step, step.padding_sizes)

    def apply(op: StructuredOp, rw: Rewriter) -> list[Payload]:
        values = padding_values_for(step, step.padding_values, op)
        padded = pad_loops(op, rw, sizes, multiples=step.pad_to_multiple_of, values=values)
        if isinstance(padded, Declined):
            failure = Silenceable(step, f"failed to pad op: {padded.reason}")
            raise failure.note("target op", op.location)
        return [[padded.op], padded.pads]

    return state.apply_each(step, StructuredOp, apply)


@applier(steps.Scalarize)
def scalarize_each(step: steps.Scalarize, state: Interpreter) -> list[Payload]:
    def apply(op: StructuredOp, rw: Rewriter) -> Op | Declined:
        tiled = scalarize(op, rw)
        return tiled if isinstance(tiled, Declined) else tiled.op

    return state.replace_each(step, StructuredOp, apply)


@applier(steps.ConvertToLoops)
def convert_to_loops(step: steps.ConvertToLoops, state: Interpreter) -> list[Payload]:
    def apply(op: StructuredOp, rw: Rewriter) -> list[Payload] | Declined:
        loops = to_loops(op, rw)
        return loops if isinstance(loops, Declined) else [loops]

    return state.apply_each(step, StructuredOp, apply)

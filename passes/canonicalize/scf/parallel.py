"""Patterns of `scf.forall` and `scf.parallel`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import scf
from pyopt.dialects.shaped.base import ranked_type, shaped_op
from pyopt.dialects.shaped.casts import cast_to, uncast
from pyopt.dialects.shaped.dims import DimLike
from pyopt.dialects.shaped.slices import Slice, out_of_bounds
from pyopt.ir import Block, Index, Op, Value
from pyopt.ir.folding import as_index
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from .editing import keep_results, only_statement

Bounds = Sequence[tuple[Index, Index, Index]]


def _fields(bounds: Bounds) -> dict[str, Sequence[Index]]:
    return dict(zip(("lower_bounds", "upper_bounds", "steps"), zip(*bounds)))


def _trip_counts(loop: LoopLike) -> list[int | None]:
    return [scf.trip_count(*dimension) for dimension in loop.bounds]


def _pin_single_iterations(rw: Rewriter, loop: LoopLike) -> dict[Value, Value]:
    """The value of each induction variable that takes only one."""
    dimensions = zip(loop.induction_vars, loop.bounds, _trip_counts(loop))
    return {
        variable: rw.index(lower) for variable, (lower, _, _), trips in dimensions if trips == 1
    }


def _without_dimensions(rw: Rewriter, loop: LoopLike, pinned: dict[Value, Value]) -> Op:
    """Inserts a copy of the loop in which the pinned induction variables are those values."""
    bounds = [each for v, each in zip(loop.induction_vars, loop.bounds) if v not in pinned]
    smaller = loop.clone(regions=False)
    smaller.update(**_fields(bounds))
    rw.insert(smaller)
    loop.regions[0].clone_into(smaller.regions[0], pinned)
    for op in smaller.regions[0].walk():
        rw.modified(op)
    return smaller


def _clone_statements(rw: Rewriter, block: Block, mapping: dict[Value, Value]) -> list[Value]:
    """Inserts copies of a block's statements, and gives what its terminator would be passed."""
    for op in block.statements:
        rw.clone(op, mapping)
    return [mapping.get(value, value) for value in block.terminator.operands]


def _writes(loop: scf.Forall) -> list[Slice]:
    return [op for op in loop.in_parallel.body.entry if isinstance(op, Slice)]


@canonicalization(DimLike, name="DimOfForallOp")
def dim_of_forall(op: DimLike, rw: Rewriter) -> Outcome:
    """A result of `scf.forall` has the sizes of its shared output."""
    loop = op.source.owner
    if not isinstance(loop, scf.Forall):
        return Declined("the source is not a result of scf.forall")
    return rw.set_operand(op, 0, loop.tied_init(op.source))


@canonicalization(scf.Forall, name="FoldTensorCastOfOutputIntoForallOp")
def share_uncast_outputs(op: scf.Forall, rw: Rewriter) -> Outcome:
    """forall shared_outs(cast(x)) -> cast(forall shared_outs(x))"""
    outputs = [uncast(output) for output in op.outputs]
    if tuple(outputs) == op.outputs:
        return Declined("no output is a cast that forgets sizes")
    writes = [(write, write.whole.index - op.rank) for write in _writes(op)]
    if any(out_of_bounds(ranked_type(outputs[i]).shape, write.box) for write, i in writes):
        return Declined("a slice would leave the static shape")
    loop = rw.insert(scf.Forall(op.lower_bounds, op.upper_bounds, op.steps, outputs, op.mapping))
    body = loop.body.entry
    rw.erase(body.terminator)
    inside = rw.at(end=body)
    arguments = [cast_to(inside, *pair) for pair in zip(loop.iter_args, op.result_types)]
    rw.merge_blocks(op.body.entry, body, [*loop.induction_vars, *arguments])
    for write, position in writes:
        rw.set_operand(write, 1, loop.iter_args[position])
    return rw.replace(op, [cast_to(rw, *pair) for pair in zip(loop.results, op.result_types)])


@canonicalization(scf.Forall, name="ForallOpControlOperandsFolder")
def make_bounds_static(op: scf.Forall, rw: Rewriter) -> Outcome:
    """Bounds and steps that are constants move into the op."""
    for field, indices in _fields(op.bounds).items():
        static = tuple(map(as_index, indices))
        if static != indices and DYNAMIC not in static:
            return rw.update(op, **{field: static})
    return Declined("no bound or step is a constant operand")


@canonicalization(scf.Forall, name="ForallOpIterArgsFolder")
def drop_idle_outputs(op: scf.Forall, rw: Rewriter) -> Outcome:
    """An output that is never written, or whose result is unused, need not be shared."""
    mentioned = {value for write in _writes(op) for value in write.operands}
    idle = {
        result: argument
        for result, argument in zip(op.results, op.iter_args)
        if not result.is_used or argument not in mentioned
    }
    if not idle:
        return Declined("every output is written and used")
    for argument in idle.values():
        for write in op.writes_to(argument):
            rw.erase(write)
    for result, argument in idle.items():
        rw.replace_uses(argument, op.tied_init(result))
    for result in idle:
        rw.replace_uses(result, op.tied_init(result))
    kept = [result for result in op.results if result not in idle]
    rw.update(op, outputs=[op.tied_init(result) for result in kept])
    op.body.entry.erase_arguments([argument.index for argument in idle.values()])
    return keep_results(rw, op, kept)


def inline_forall(op: scf.Forall, rw: Rewriter) -> Outcome:
    """Replaces the loop by its first iteration, whose writes become `tensor.insert_slice`."""
    end = op.in_parallel
    writes = [(write, write.whole.index - op.rank) for write in _writes(op)]
    rw.inline_block(op.body.entry, [*rw.indices(op.lower_bounds), *op.outputs], before=op)
    results: list[Value] = list(op.outputs)
    for write, position in writes:
        insert = shaped_op("insert_slice", write.whole.type)
        results[position] = rw.value(insert(write.part, results[position], *write.box))
    rw.replace_results(op, results)
    rw.erase(end)
    return rw.erase(op)


@canonicalization(scf.Forall, name="ForallOpSingleOrZeroIterationDimsFolder")
def drop_trivial_forall_dimensions(op: scf.Forall, rw: Rewriter) -> Outcome:
    """A dimension without iterations removes the loop; one with a single iteration is dropped."""
    if op.mapping:
        return Declined("the dimensions are mapped to processors")
    trips = _trip_counts(op)
    if 0 in trips:
        return rw.replace(op, op.outputs)
    if trips and 1 not in trips:
        return Declined("no dimension has at most one iteration")
    pinned = _pin_single_iterations(rw, op)
    if len(pinned) == op.rank:
        return inline_forall(op, rw)
    return rw.replace(op, _without_dimensions(rw, op, pinned))


@canonicalization(scf.Forall, name="ForallOpReplaceConstantInductionVar")
def pin_induction_variables(op: scf.Forall, rw: Rewriter) -> Outcome:
    """The induction variable of a dimension with one iteration is its lower bound."""
    outcome: Outcome = Declined("no induction variable in use has a single value")
    for variable, lower, trips in zip(op.induction_vars, op.lower_bounds, _trip_counts(op)):
        if trips == 1 and variable.is_used:
            outcome = rw.replace_uses(variable, rw.index(lower))
    return outcome


@canonicalization(scf.Parallel, name="ParallelOpSingleOrZeroIterationDimsFolder")
def drop_trivial_parallel_dimensions(op: scf.Parallel, rw: Rewriter) -> Outcome:
    """A dimension without iterations removes the loop; one with a single iteration is dropped."""
    trips = _trip_counts(op)
    if 0 in trips:
        return rw.replace(op, op.init_vals)
    if 1 not in trips:
        return Declined("no dimension has at most one iteration")
    pinned = _pin_single_iterations(rw, op)
    if len(pinned) < len(trips):
        smaller = _without_dimensions(rw, op, pinned)
        smaller.attributes = {}
        return rw.replace(op, smaller)
    values = _clone_statements(rw, op.body.entry, pinned)
    results = []
    for init, value, reduction in zip(op.init_vals, values, op.body.entry.terminator.regions):
        pinned.update(zip(reduction.entry.arguments, (init, value)))
        results += _clone_statements(rw, reduction.entry, pinned)
    return rw.replace(op, results)


@canonicalization(scf.Parallel, name="MergeNestedParallelLoops")
def merge_nested_parallel_loops(op: scf.Parallel, rw: Rewriter) -> Outcome:
    """parallel (i) { parallel (j) A } -> parallel (i, j) A"""
    inner = only_statement(op.body.entry)
    if not isinstance(inner, scf.Parallel):
        return Declined("the body is not a single scf.parallel")
    if op.init_vals or inner.init_vals:
        return Declined("a loop has reductions")
    if any(value.owner is op.body.entry for value in inner.operands):
        return Declined("the inner bounds depend on the outer loop")
    lower, upper, steps = zip(*op.bounds, *inner.bounds)
    merged = rw.insert(scf.Parallel(lower, upper, steps))
    mapping = dict(zip([*op.induction_vars, *inner.induction_vars], merged.induction_vars))
    _clone_statements(rw.at(before=merged.body.entry.terminator), inner.body.entry, mapping)
    return rw.erase(op)

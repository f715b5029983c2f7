"""Turning one kind of scf loop into a plainer kind: forall, parallel, for, while."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import scf, tensor
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.scf.trips import trip_count
from pyopt.ir import Op, Value, constant_int
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern

from .driving import transform_each


@register_pass("scf-forall-to-for", title="SCFForallToForLoop")
def scf_forall_to_for(root: Op) -> bool:
    """Turn each `scf.forall` into a nest of `scf.for` loops."""
    return transform_each(root, scf.Forall, forall_to_for)


@register_pass("scf-forall-to-parallel", title="SCFForallToParallelLoop")
def scf_forall_to_parallel(root: Op) -> bool:
    """Turn each `scf.forall` on buffers into an `scf.parallel`."""
    return transform_each(root, scf.Forall, forall_to_parallel)


@register_pass("scf-for-to-while", title="SCFForToWhileLoop")
def scf_for_to_while(root: Op) -> bool:
    """Turn each `scf.for` into an `scf.while`."""
    return apply_patterns(root, [for_to_while]).changed


def _bounds(rw: Rewriter, loop: scf.Forall) -> list[list[Value]]:
    return [rw.indices(group) for group in (loop.lower_bounds, loop.upper_bounds, loop.steps)]


def _nest(rw: Rewriter, bounds: Sequence[Sequence[Value]], inits: Sequence[Value]) -> list[scf.For]:
    """Loops that pass on what they carry. With inits, the innermost has yet to yield."""
    loops: list[scf.For] = []
    for lower, upper, step in zip(*bounds):
        loop = rw.insert(scf.For(lower, upper, step, inits))
        if loops and inits:
            rw.insert(scf.Yield(loop.results))
        loops.append(loop)
        rw, inits = rw.at(start=loop.body.entry), loop.iter_args
    return loops


def forall_to_for(loop: scf.Forall, rw: Rewriter) -> list[scf.For] | Declined:
    """forall (i, j) { S } -> for i { for j { S } }, which carry the shared outputs"""
    if not _only_inserts(loop):
        return Declined("its terminator holds an op that is no insertion of a slice")
    is_read = any(len(shared.uses) > len(loop.writes_to(shared)) for shared in loop.iter_args)
    if not loop.rank:
        rw.replace(loop, _inline(loop, rw, [], loop.outputs))
        return []
    loops = _nest(rw, _bounds(rw, loop), loop.outputs if is_read or loop.is_used else ())
    variables, inside = [each.induction_var for each in loops], rw.at(start=loops[-1].body.entry)
    if loops[0].results:
        inside.insert(scf.Yield(_inline(loop, inside, variables, loops[-1].iter_args)))
    else:
        for insertion in loop.in_parallel.children():
            rw.erase(insertion)
        _inline(loop, inside, variables, loop.outputs)
    rw.replace(loop, loops[0].results or loop.outputs)
    return loops


def promote_forall(loop: scf.Forall, rw: Rewriter) -> Outcome:
    """forall (i, j) in (1, 1) { S(i, j) } -> S(0, 0)"""
    if any(trip_count(*bounds) != 1 for bounds in loop.bounds) or not _only_inserts(loop):
        return Declined("it is not known to run exactly once")
    return rw.replace(loop, _inline(loop, rw, rw.indices(loop.lower_bounds), loop.outputs))


def _only_inserts(loop: scf.Forall) -> bool:
    return all(isinstance(op, tensor.ParallelInsertSlice) for op in loop.in_parallel.children())


def _inline(
    loop: scf.Forall, rw: Rewriter, variables: Sequence[Value], outputs: Sequence[Value]
) -> list[Value]:
    """Moves the body to `rw` as one iteration, and gives the outputs with its slices inserted."""
    terminator, updated = loop.in_parallel, list(outputs)
    insertions = [(loop.iter_args.index(op.operands[1]), op) for op in terminator.children()]
    rw.inline_block(loop.body.entry, [*variables, *outputs])
    for i, op in insertions:
        operands = [op.operands[0], updated[i], *op.operands[2:]]
        updated[i] = rw.value(tensor.InsertSlice.create(operands, [updated[i].type], op.properties))
    rw.erase(terminator)
    return updated


def forall_to_parallel(loop: scf.Forall, rw: Rewriter) -> scf.Parallel | Declined:
    """forall (i, j) { S } -> parallel (i, j) { S }"""
    if loop.outputs:
        return Declined("only fully bufferized scf.forall ops can be lowered to scf.parallel")
    if not loop.rank:
        return Declined("an scf.parallel needs at least one induction variable")
    if any(step is not None and step <= 0 for step in map(constant_int, loop.steps)):
        return Declined("an scf.parallel needs positive steps")
    lower, upper, steps = _bounds(rw, loop)
    parallel = rw.insert(scf.Parallel(lower, upper, steps))
    parallel.set_attribute("mapping", loop.properties.get("mapping"))
    rw.erase(loop.in_parallel)
    rw.inline_block(loop.body.entry, parallel.induction_vars, before=parallel.body.entry.first)
    rw.erase(loop)
    return parallel


def parallel_to_for(loop: scf.Parallel, rw: Rewriter) -> list[scf.For]:
    """parallel (i, j) { reduce(x) { f } } -> for i { for j { yield f(carried, x) } }"""
    loops = _nest(rw, [loop.lower_bounds, loop.upper_bounds, loop.steps], loop.init_vals)
    inside, reduction = rw.at(start=loops[-1].body.entry), loop.body.entry.terminator
    inside.inline_block(loop.body.entry, [each.induction_var for each in loops])
    totals: list[Value] = []
    for region, carried, term in zip(reduction.regions, loops[-1].iter_args, reduction.operands):
        end = region.entry.terminator
        inside.inline_block(region.entry, [carried, term])
        totals += end.operands
        rw.erase(end)
    rw.erase(reduction)
    if totals:
        inside.insert(scf.Yield(totals))
    rw.replace(loop, loops[0].results)
    return loops


def continues(loop: scf.For, counter: Term) -> Value:
    """Whether the loop runs an iteration with this value of its induction variable."""
    return counter.compare("ult" if loop.is_unsigned else "slt", loop.upper_bound).value


@pattern(scf.For)
def for_to_while(loop: scf.For, rw: Rewriter) -> Outcome:
    """for i = a to b step s { S } -> i = a; while (i < b) { S; i += s }"""
    inits, end = [loop.lower_bound, *loop.init_args], loop.body.entry.terminator
    new = rw.insert(scf.While(inits, [value.type for value in inits]))
    new.attributes = {**loop.properties, **loop.attributes}
    before, after = new.before.entry, new.after.entry
    head, body = rw.at(end=before), rw.at(end=after)
    head.insert(
        scf.Condition(continues(loop, Arithmetic(head)(before.arguments[0])), before.arguments)
    )
    following = Arithmetic(body)(after.arguments[0]) + loop.step
    body.inline_block(loop.body.entry, after.arguments)
    rw.set_operands(end, [following.value, *end.operands])
    return rw.replace(loop, new.results[1:])

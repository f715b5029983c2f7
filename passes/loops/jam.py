"""Unroll-and-jam: unrolling an outer loop, with one copy of each loop inside it.

for i { A(i); for j { B(i, j) } }  ->  for i step 2 { A(i) A(i + 1); for j { B(i, j) B(i + 1, j) } }
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, product

from pyopt.analysis.dependences import Dependences
from pyopt.analysis.reductions import COMBINERS, Reduction, reduction_of
from pyopt.dialects import affine, arith, func, scf
from pyopt.ir import Builder, Op, Value, constant_int
from pyopt.pipeline import OptionError, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from .driving import attempt
from .nests import Loop, body_of, bound_operands, constant_like, promote_single_iteration
from .trips import constant_trips, step_fits
from .unroll import Advance, lengthen_step

Run = list[Op]  # Neighbouring ops that are no loops. Their copies go just after them.
Mapping = dict[Value, Value]
Split = dict[int, Reduction]  # By position, those of which each copy gets its own accumulator.


@register_pass("affine-loop-unroll-jam", anchor=func.Func)
def affine_loop_unroll_jam(function: func.Func, *, unroll_jam_factor: int = 4) -> None:
    """Unroll the affine loop that a function starts with, and jam the copies of its inner loops."""
    if unroll_jam_factor < 1:
        raise OptionError("unroll-jam-factor must be positive")
    if function.body.blocks and isinstance(loop := function.body.entry.first, affine.For):
        attempt(unroll_and_jam, loop, unroll_jam_factor)


def unroll_and_jam(loop: Loop, rw: Rewriter, factor: int) -> Outcome:
    if isinstance(loop, scf.For) and factor > 1:
        trips = constant_trips(loop)
        if not trips or trips % (factor := min(factor, trips)):
            return Declined("its number of iterations is no constant multiple of the factor")
    if factor == 1:
        promote_single_iteration(loop, rw)
    if factor == 1 or not body_of(loop).statements:
        return REWRITTEN
    if any(loop.defines(value) for each in _inner_loops(loop) for value in bound_operands(each)):
        return Declined("the bounds of an inner loop are computed inside it")
    found = {i: reduction_of(loop, i) for i in range(len(loop.results))}
    split = {i: reduction for i, reduction in found.items() if reduction and reduction.may_regroup}
    if reason := _carried_obstacle(loop, split) or _reordered_accesses(loop, factor):
        return Declined(reason)
    if isinstance(loop, affine.For):
        advance = lengthen_step(loop, rw, factor)
    else:
        advance = _lengthen_constant_step(loop, rw, factor)
    if isinstance(advance, Declined):
        return advance
    _jam(loop, rw, factor, advance, split)
    promote_single_iteration(loop, rw)
    return REWRITTEN


def _lengthen_constant_step(loop: scf.For, rw: Rewriter, factor: int) -> Advance | Declined:
    step, before = constant_int(loop.step), rw.at(before=loop)
    if step is None or not step_fits(loop, step * factor):
        return Declined(f"the longer step may not fit in {loop.step.type}")
    rw.update(
        loop, step=before.fold(arith.MulI(loop.step, constant_like(before, factor, loop.step)))
    )

    def advance(b: Builder, n: int) -> Value:
        return b.fold(arith.AddI(loop.induction_var, constant_like(b, n * step, loop.step)))

    return advance


def _inner_loops(loop: Loop) -> Iterator[Loop]:
    """Those that get jammed, each after those inside it. One under another op is copied whole."""
    for op in body_of(loop):
        if isinstance(op, type(loop)):
            yield from _inner_loops(op)
            yield op


def _runs(loop: Loop) -> Iterator[Run]:
    kind = type(loop)
    for is_loop, ops in groupby(body_of(loop).statements, lambda op: isinstance(op, kind)):
        if not is_loop:
            yield list(ops)
            continue
        for op in ops:
            assert isinstance(op, kind)
            yield from _runs(op)


def _carried_obstacle(loop: Loop, split: Split) -> str | None:
    """A carried value that is not split passes from copy to copy, so one run of the body must
    both read and compute it."""
    body, involved = body_of(loop), []
    for i, (argument, value) in enumerate(zip(loop.iter_args, loop.yielded)):
        if i not in split:
            if loop.defines(value) and not value.producer:
                return "it carries a block argument on as it is"
            involved += [*argument.users, value.producer]
    tops = {body.ancestor_of(op) for op in involved} - {body.terminator, None}
    if tops and not any(tops <= set(run) for run in _runs(loop)):
        return "what it carries passes through an inner loop, and is no exact reduction"
    return None


def _reordered_accesses(loop: Loop, factor: int) -> str | None:
    """An access of a later copy comes first if its inner iteration, or else its run, is earlier."""
    runs = list(_runs(loop))
    order = {inner: i for i, run in enumerate(runs) for op in run for inner in op.walk()}
    jammed = list(_inner_loops(loop))
    step = loop.step if isinstance(loop, affine.For) else constant_int(loop.step)
    for conflict in Dependences().within(loop) if jammed else ():
        first, second = conflict.first.op, conflict.second.op
        ahead = conflict.distance(loop.induction_var)
        in_one_group = [ahead, factor * step - ahead] if step else [ahead]
        common = [each for each in jammed[::-1] if each.contains(first) and each.contains(second)]
        behind = [-conflict.distance(each.induction_var) for each in common]
        for depth, distance in enumerate(behind):
            if conflict.is_possible(behind[:depth], [*in_one_group, distance]):
                return conflict.describe(["<", *"=" * depth, ">"])
        if order[second] < order[first] and conflict.is_possible(behind, in_one_group):
            return conflict.describe(["<", *"=" * len(behind)])
    return None


def _jam(loop: Loop, rw: Rewriter, factor: int, advance: Advance, split: Split) -> None:
    copies: list[Mapping] = [{} for _ in range(factor - 1)]
    passed = {x: y for i, (x, y) in enumerate(zip(loop.iter_args, loop.yielded)) if i not in split}
    # What each loop must carry once more for each copy.
    positions = {inner: list(range(len(inner.results))) for inner in _inner_loops(loop)}
    positions[loop] = list(split)
    extras = [(each, *extra) for each in positions for extra in product(copies, positions[each])]
    for each, mapping, i in extras:
        mapping[each.iter_args[i]], mapping[each.results[i]] = each.carry(each.loop_inits[i])

    _copy_runs(loop, rw, copies, advance, passed)

    for each, mapping, i in extras:
        position, init = mapping[each.results[i]].index, each.loop_inits[i]
        if each is loop:
            start = split[i].restart(rw.at(before=loop), init)
        else:
            start = mapping.get(init, init)
        rw.set_operand(each, len(bound_operands(each)) + position, start)
        yielded = each.yielded[i]
        rw.set_operand(body_of(each).terminator, position, mapping.get(yielded, yielded))

    after = rw.at(after=loop)
    for i, reduction in split.items():
        total, uses = loop.results[i], loop.results[i].uses
        for mapping in reversed(copies):
            total = after.value(COMBINERS[reduction.kind](total, mapping[loop.results[i]]))
        for user, position in uses:
            rw.set_operand(user, position, total)


def _copy_runs(
    loop: Loop, rw: Rewriter, copies: list[Mapping], advance: Advance, passed: Mapping
) -> None:
    """`passed` has, for each argument that goes from copy to copy, what the body yields for it."""
    runs = [(run, run[-1].next) for run in _runs(loop)]
    latest = passed
    for number, mapping in enumerate(copies, 1):
        mapping |= latest
        for run, end in runs:
            b = rw.at(before=end)
            if loop.induction_var.is_used:
                mapping[loop.induction_var] = advance(b, number)
            for op in run:
                b.clone(op, mapping)
        latest = {argument: mapping.get(value, value) for argument, value in passed.items()}
    for argument, value in latest.items():
        rw.set_operand(body_of(loop).terminator, argument.index - 1, value)

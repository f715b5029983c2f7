"""Peeling the first or the last, partial iteration off an `scf.for`."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.assumptions import Assumptions
from pyopt.dialects.affine.compose import fully_compose
from pyopt.ir import Op, Value, constant_int
from pyopt.ir.affine import AffineMap, symbol, symbols
from pyopt.ir.attributes import UNIT
from pyopt.ir.types import INDEX
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, outcome_of, pattern

from .nests import continue_after
from .trips import always_runs, constant_trips, is_forward, is_idle

# Marks, which copies of a loop inherit.
_PEELED, _PARTIAL = "pyopt.peeled", "pyopt.partial"


class Peeled(NamedTuple):
    main: scf.For
    peeled: scf.For  # Runs at most once.


@register_pass("scf-for-loop-peeling", title="SCFForLoopPeeling")
def scf_for_loop_peeling(root: Op, *, peel_front: bool = False, skip_partial: bool = True) -> None:
    """Split the last, partial iteration off each `scf.for`, or with `peel-front` the first.

    `skip-partial` leaves the loops inside a partial iteration as they are.
    """

    @pattern(scf.For)
    def peel_loop(loop: scf.For, rw: Rewriter) -> Outcome:
        if _PEELED in loop.attributes:
            return Declined("it has been peeled")
        is_in_partial = any(_PARTIAL in outer.attributes for outer in loop.ancestors())
        if skip_partial and is_in_partial and not peel_front:
            return Declined("it is inside a partial iteration")
        made = peel(loop, rw, front=peel_front)
        if not isinstance(made, Declined):
            for each, mark in (made.peeled, _PEELED), (made.peeled, _PARTIAL), (loop, _PEELED):
                with rw.modify(each):
                    each.set_attribute(mark, UNIT)
        return outcome_of(made)

    apply_patterns(root, [peel_loop])
    for loop in root.walk(scf.For):
        loop.set_attribute(_PEELED, None)
        loop.set_attribute(_PARTIAL, None)


def peel(loop: scf.For, rw: Rewriter, *, front: bool = False) -> Peeled | Declined:
    """Splits off the last iteration if that is partial, or with `front` the first."""
    if loop.is_unsigned:
        return Declined("its bounds are unsigned")
    return (_peel_first if front else _peel_last)(loop, rw)


def _peel_last(loop: scf.For, rw: Rewriter) -> Peeled | Declined:
    """for i = 0 to 10 step 4 -> for i = 0 to 8 step 4; for i = 8 to 10 step 4

    Minima and maxima that tell a full iteration from a partial one are decided in both.
    """
    bounds, (start, end, step) = loop.bounds[0], symbols(3)
    if (stride := constant_int(loop.step)) is not None and stride <= 1:
        return Declined("its step is not above 1")
    numbers = [number for number in map(constant_int, bounds) if number is not None]
    excess = AffineMap(0, 3, [(end - start) % step])
    composed = fully_compose(excess, bounds)[0] if loop.step.type is INDEX else excess
    if composed.constants == (0,) or (len(numbers) == 3 and excess.evaluate(numbers) == [0]):
        return Declined("its step divides its range")
    rw, upper = rw.at(before=loop), loop.upper_bound
    if len(numbers) == 3 and not is_forward(loop):
        return Declined("it never runs")
    # If the loop ends before it starts, the split may come before its end all the same.
    needs_clamp = not (is_idle(loop) or is_forward(loop))
    whole = end - (end - start) % step
    if loop.step.type is not INDEX:
        split = _narrow_split(loop, rw, needs_clamp)
    elif needs_clamp:
        split = rw.fold(affine.Max(AffineMap(0, 3, [whole, start]), bounds))
    else:
        split = rw.fold(affine.Apply(AffineMap(0, 3, [whole]), bounds))
    partial = continue_after(loop, rw)
    rw.update(partial, lower_bound=split)
    rw.update(loop, upper_bound=split)
    if upper.type is INDEX:
        _decide_extrema(loop, rw, upper, is_full=True)
        _decide_extrema(partial, rw, upper, is_full=False)
    return Peeled(loop, partial)


def _narrow_split(loop: scf.For, rw: Rewriter, needs_clamp: bool) -> Value:
    start, end, step = loop.bounds[0]
    end = rw.fold(arith.MaxSI(end, start)) if needs_clamp else end
    return rw.fold(arith.SubI(end, rw.fold(arith.RemUI(rw.fold(arith.SubI(end, start)), step))))


def _decide_extrema(loop: scf.For, rw: Rewriter, upper: Value, *, is_full: bool) -> None:
    for op in loop.walk(affine.MinMax):
        facts = Assumptions()
        counter = facts.dim(loop.induction_var)
        end, step = facts.symbol(upper), facts.symbol(loop.step)
        if is_full:
            facts.assume_at_least(end - counter, step)
        else:
            facts.assume_at_most(end - counter, step - 1)
        if decided := facts.decide(op):
            rw.at(before=op, location=op.location).replace(op, decided)


def _peel_first(loop: scf.For, rw: Rewriter) -> Peeled | Declined:
    """for i = a to b step s -> for i = a to a + s step s; for i = a + s to b step s"""
    if constant_trips(loop) in (0, 1):
        return Declined("it has no second iteration")
    rw, (start, end, step) = rw.at(before=loop), loop.bounds[0]
    if step.type is INDEX:
        split = first_end = rw.fold(affine.Apply(symbol(0) + symbol(1), [start, step]))
        if not (is_idle(loop) or always_runs(loop)):
            first_end = rw.value(arith.MinSI(split, end))
    else:  # A whole step from the start may wrap around.
        span = rw.fold(arith.SubI(rw.fold(arith.MaxSI(end, start)), start))
        split = first_end = rw.fold(arith.AddI(start, rw.fold(arith.MinUI(span, step))))
    first = rw.clone(loop)
    rw.update(first, upper_bound=first_end)
    rw.update(loop, lower_bound=split, init_args=first.results)
    return Peeled(loop, first)

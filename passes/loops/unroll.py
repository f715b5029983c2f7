"""Unrolling `affine.for` and `scf.for` loops, and `-affine-loop-unroll`.

for i = 0 to 10 { S(i) }  ->  for i = 0 to 8 step 4 { S(i) S(i + 1) S(i + 2) S(i + 3) }
                              for i = 8 to 10 { S(i) }
"""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects import affine, arith, func, scf
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import canonicalize, concatenate
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.elementwise import as_signed, as_unsigned, integer_type
from pyopt.ir import Builder, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, dims
from pyopt.pipeline import OptionError, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from .driving import attempt, inside_out
from .limits import set_lower, set_upper, tidied
from .nests import Loop, body_of, constant_like, continue_after, promote_single_iteration
from .trips import (
    constant_trips,
    is_forward,
    is_idle,
    spans_at_least,
    step_fits,
    trips_divisible,
    trips_of,
)

MAX_OPS = 2_000_000  # In an unrolled body; more would exhaust the memory.
_HUGE = 1 << 56  # Beyond any size in memory.
Advance = Callable[[Builder, int], Value]  # Builds the induction variable so many iterations on.


@register_pass("affine-loop-unroll", anchor=func.Func)
def affine_loop_unroll(
    function: func.Func,
    *,
    unroll_factor: int = 4,
    unroll_up_to_factor: bool = False,
    unroll_num_reps: int = 1,
    unroll_full_threshold: int | None = None,
    cleanup_unroll: bool = False,
) -> None:
    """Unroll innermost affine loops by `unroll-factor`, or fully if that is -1.

    A loop with fewer iterations stays, unless `unroll-up-to-factor` is set. `cleanup-unroll`
    unrolls a loop fully rather than leave one for the remainder. `unroll-num-reps` repeats the
    whole. With a factor of -1, `unroll-full-threshold` picks every loop that is at most so long.
    """
    if unroll_factor < -1 or unroll_factor == 0:
        raise OptionError("'unroll-factor' should be greater than 0 or equal to -1")
    if unroll_factor == -1 and unroll_full_threshold is not None:
        counts = [(loop, constant_trips(loop)) for loop in inside_out(function, affine.For)]
        for loop, trips in counts:
            if trips is not None and trips <= unroll_full_threshold:
                attempt(unroll_fully, loop)
        return

    def unroll_one(loop: affine.For) -> bool:
        trips = constant_trips(loop)
        is_short = trips is not None and trips < unroll_factor
        if unroll_factor == -1 or (is_short and (unroll_up_to_factor or cleanup_unroll)):
            return attempt(unroll_fully, loop)
        is_ragged = not trips_divisible(loop, unroll_factor) and bool(loop.body.statements)
        if cleanup_unroll and is_ragged and not unroll_up_to_factor:
            return attempt(unroll_fully, loop)
        return attempt(unroll, loop, unroll_factor)

    for _ in range(unroll_num_reps):
        innermost = [loop for loop in function.walk(affine.For) if len(loop.walk(affine.For)) == 1]
        if not sum(map(unroll_one, innermost)):
            break


def unroll_fully(loop: Loop, rw: Rewriter) -> Outcome:
    trips = constant_trips(loop)
    if trips is None:
        return Declined("its number of iterations is not constant")
    return unroll(loop, rw, trips) if trips else Declined("it never runs")


def unroll(loop: Loop, rw: Rewriter, factor: int) -> Outcome:
    """Repeats the body `factor` times, and leaves any remaining iterations to a second loop."""
    is_constant = constant_trips(loop) is not None
    if factor == 1 and (is_constant or isinstance(loop, affine.For)):
        promote_single_iteration(loop, rw)
        return REWRITTEN
    body = body_of(loop)
    statements = body.statements
    if not statements:
        return REWRITTEN
    # Where it cannot show, the loop yields its first copy's counter, as in mlir-opt.
    unread = [not (x.is_used or y.is_used) for x, y in zip(loop.iter_args, loop.results)]
    advance = lengthen_step(loop, rw, factor)
    if isinstance(advance, Declined):
        return advance
    inside, yielded = rw.at(before=body.terminator), loop.yielded
    carried = list(yielded)
    for copy in range(1, factor):
        mapping = dict(zip(loop.iter_args, carried))
        if loop.induction_var.is_used:
            mapping[loop.induction_var] = advance(inside, copy)
        for op in statements:
            inside.clone(op, mapping)
        carried = [
            value if is_unread and not value.producer else mapping.get(value, value)
            for value, is_unread in zip(yielded, unread)
        ]
    rw.set_operands(body.terminator, carried)
    promote_single_iteration(loop, rw)
    return REWRITTEN


def lengthen_step(loop: Loop, rw: Rewriter, factor: int) -> Advance | Declined:
    """Makes each iteration stand for `factor`, with a copy of the loop for those left over."""
    if factor * len(loop.walk()) > MAX_OPS:
        return Declined(f"the unrolled body would have more than {MAX_OPS} ops")
    rw = rw.at(before=loop)
    if isinstance(loop, affine.For):
        return _lengthen_affine(loop, rw, factor)
    step = loop.step
    bounds = _static_bounds(loop, rw, factor) or _dynamic_bounds(loop, rw, factor)
    if bounds is None:
        return Declined(f"the longer step may not fit in {step.type}")
    end, long_step = bounds
    if end is not loop.upper_bound:
        rest = continue_after(loop, rw)
        rw.update(rest, lower_bound=end)
        promote_single_iteration(rest, rw)
    rw.update(loop, upper_bound=end, step=long_step)
    return lambda b, n: (Arithmetic(b)(loop.induction_var) + Arithmetic(b)(step) * n).value


def _static_bounds(loop: scf.For, rw: Rewriter, factor: int) -> tuple[Value, Value] | None:
    numbers, trips = [constant_int(each) for each in loop.bounds[0]], constant_trips(loop)
    read, width = as_unsigned if loop.is_unsigned else as_signed, integer_type(loop.step).width
    known = [read(number, width) for number in numbers if number is not None]
    if trips is None or len(known) != 3 or not step_fits(loop, known[2] * factor):
        return None
    start, end, step = known
    split = start + (trips - trips % factor) * step
    upper = constant_like(rw, split, loop.step) if split < end else loop.upper_bound
    return upper, constant_like(rw, step * factor, loop.step)


def _dynamic_bounds(loop: scf.For, rw: Rewriter, factor: int) -> tuple[Value, Value] | None:
    start, end, step = [Arithmetic(rw)(each) for each in loop.bounds[0]]
    has_room = _has_room(loop)
    stride = constant_int(loop.step)
    if not (has_room if stride is None else step_fits(loop, stride * factor)):
        return None
    if not is_forward(loop):
        end = end.maker((arith.MaxUI if loop.is_unsigned else arith.MaxSI)(end.value, start.value))
    span = end - start
    if has_room:
        trips = (span + (step - 1)).unsigned / step
    else:  # The span may need every bit.
        trips = span.maker(arith.CeilDivUI(span.value, step.value))
    times = step.constant(factor)
    whole = trips - (trips if has_room else trips.unsigned) % times
    split = start + whole * step
    if not has_room:  # A step beyond the last iteration may wrap.
        is_all = whole.compare("eq", trips)
        split = split.maker(arith.Select(is_all.value, end.value, split.value))
    return split.value, (step * times).value


def _has_room(loop: scf.For) -> bool:
    """Whether its numbers can be taken to stay far from the limits of their type."""
    is_huge = any(abs(constant_int(each) or 0) >= _HUGE for each in loop.bounds[0])
    return integer_type(loop.step).width >= 64 and not is_huge


def _lengthen_affine(loop: affine.For, rw: Rewriter, factor: int) -> Advance | Declined:
    trips, step = constant_trips(loop), loop.step
    if trips is not None and trips < factor:
        return Declined(f"it has fewer than {factor} iterations")
    if not 0 < step * factor < 1 << 63:
        return Declined("the longer step would be no positive 64-bit number")
    if not trips_divisible(loop, factor):
        if loop.lower.map.num_results != 1 or loop.upper.map.num_results != 1:
            return Declined("a bound is a minimum or a maximum, so the remainder's is not affine")
        split = _end_of_whole_groups(loop, rw, factor)
        start = split
        if not (is_idle(loop) or spans_at_least(loop, 1 - step, at=loop)):
            # If the loop ends before it starts, the split may come before its end all the same.
            start = Limit(*canonicalize(*concatenate([split, loop.lower])))
        rest = continue_after(loop, rw)
        set_lower(rw, rest, start)
        promote_single_iteration(rest, rw)
        set_upper(rw, loop, split)
    rw.update(loop, step=step * factor)
    return lambda b, n: b.value(affine.Apply(dim(0) + n * step, [loop.induction_var]))


def _end_of_whole_groups(loop: affine.For, rw: Rewriter, factor: int) -> Limit:
    trips = trips_of(loop)
    assert trips is not None
    count = trips.map.results[0]
    span = trips.map.with_results([(count - count % factor) * loop.step])
    parts = [rw.insert(affine.Apply(*loop.lower)), rw.insert(affine.Apply(span, trips.operands))]
    start, length = dims(2)
    end = tidied(AffineMap.of(start + length), [part.result for part in parts])
    for part in parts:
        if part.result not in end.operands:
            rw.erase(part)
    return end

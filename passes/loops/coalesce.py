"""Coalescing: one loop over the product of a perfect nest's ranges.

for i = 0 to m { for j = 0 to n { S(i, j) } }  ->  for k = 0 to m * n { S(k / n, k % n) }
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import pairwise, takewhile
from math import prod

from pyopt.dialects import affine, arith, func, scf
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.affine.scope import affine_scope, is_valid_symbol
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.ir import Index, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, symbol, symbols
from pyopt.ir.core import Use
from pyopt.ir.folding import as_index
from pyopt.ir.types import INDEX
from pyopt.pipeline import register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from .driving import attempt
from .limits import set_upper
from .nests import Loop, LoopT, body_of, bound_operands, constant_like, perfect_nest
from .trips import constant_trips, is_forward, step_fits


@register_pass("affine-loop-coalescing", anchor=func.Func, title="LoopCoalescing")
def affine_loop_coalescing(function: func.Func) -> None:
    """Merge perfectly nested `affine.for` or `scf.for` loops with independent bounds into one."""
    for loop in function.walk():
        if isinstance(loop, Loop) and loop.parent is not None:
            attempt(coalesce, loop)


def coalesce(loop: Loop, rw: Rewriter) -> Outcome:
    """Merges the longest bands of the nest that starts here, innermost first."""
    if isinstance(loop, scf.For):
        return _merge_bands(perfect_nest(loop), rw, _merge_scf)
    return _merge_bands(perfect_nest(loop), rw, _merge_affine)


def _merge_bands(
    nest: Sequence[LoopT], rw: Rewriter, merge: Callable[[Sequence[LoopT], Rewriter], None]
) -> Outcome:
    outcome: Outcome = Declined(_misfit(nest) or "no loop is alone inside it")
    for band in _bands(nest):
        if (reason := _obstacle(band)) is None:
            merge(band, rw.at(before=band[0]))
            outcome = REWRITTEN
        elif isinstance(outcome, Declined):
            outcome = Declined(reason)
    return outcome


def _bands(nest: Sequence[LoopT]) -> Iterator[Sequence[LoopT]]:
    """The longest runs of loops that fit together, innermost first."""
    end = len(nest)
    while end > 1:
        start = next(start for start in range(end) if not _misfit(nest[start:end]))
        if start < end - 1:
            yield nest[start:end]
        end = start


def _misfit(band: Sequence[Loop]) -> str | None:
    for outer, inner in pairwise(band):
        if any(map(band[0].defines, bound_operands(inner))):
            return "an inner loop's bounds depend on an outer loop"
        if reason := _carried_misfit(outer, inner, band[0]):
            return reason
    return None


def _carried_misfit(outer: Loop, inner: Loop, root: Loop) -> str | None:
    def changes_nothing(loop: Loop) -> bool:
        return list(loop.iter_args) == list(loop.yielded)

    is_outer_inert = changes_nothing(outer) if isinstance(outer, affine.For) else not outer.results
    if is_outer_inert and changes_nothing(inner) and not any(map(root.defines, inner.loop_inits)):
        return None
    if isinstance(outer, affine.For):
        return "an affine loop changes what it carries, or hands it to another"
    if [*inner.loop_inits, *inner.results] != [*outer.iter_args, *outer.yielded]:
        return "an inner loop does not carry just what the outer one does"
    return None


def _obstacle(band: Sequence[Loop]) -> str | None:
    reasons = (
        _affine_obstacle(x) if isinstance(x, affine.For) else _scf_obstacle(x, band) for x in band
    )
    return next(filter(None, reasons), None)


def _affine_obstacle(loop: affine.For) -> str | None:
    if loop.step != 1 or loop.lower.constant != 0:
        return "an affine loop does not count from 0 by 1"
    if not all(is_valid_symbol(value, affine_scope(loop.block)) for value in loop.upper.operands):
        return "a bound varies with a loop around the nest, so the product would not be affine"
    return None


def _scf_obstacle(loop: scf.For, band: Sequence[Loop]) -> str | None:
    if loop.is_unsigned or loop.step.type is not band[0].induction_var.type:
        return "the loops are unsigned, or count in different types"
    if (step := constant_int(loop.step)) is not None and step <= 0:
        return "a step is not positive"
    trips, is_narrow = [constant_trips(each) for each in band], not step_fits(loop, 1 << 62)
    if is_narrow and (None in trips or not step_fits(loop, prod(filter(None, trips)))):
        return f"the number of iterations may not fit in {loop.step.type}"
    return None


def _clamped(band: Sequence[Loop]) -> list[Loop]:
    """The loops whose counts are raised to zero, lest two negative ones make a positive product."""
    return [loop for loop in band if not is_forward(loop, at=band[0])][1:]


def _inline_inner_loops(band: Sequence[Loop], rw: Rewriter, variables: Sequence[Value]) -> None:
    for loop, variable in reversed(list(zip(band[1:], variables[1:]))):
        rw.replace_with_block(loop, body_of(loop), [variable, *loop.loop_inits])


def _hold_outer_values(band: Sequence[scf.For], rw: Rewriter, variables: Sequence[Value]) -> None:
    """The body may read what an outer loop carries. The merged loop then carries that as well,
    and renews it whenever the loops inside that one start afresh."""
    merged, body = band[0], body_of(band[-1])
    for depth, (outer, inner) in enumerate(pairwise(band), 1):
        inside = zip(band[depth:], variables[depth:])
        counters = [variable for loop, variable in inside if constant_trips(loop) != 1]
        for old, current, init in zip(outer.iter_args, band[-1].iter_args, merged.loop_inits):
            reads = {(user, position) for user, position in old.uses if user is not inner}
            if not reads or not counters:
                continue
            first = next(op for op in body if any(op.contains(user) for user, _ in reads))
            term = Arithmetic(rw.at(before=first))
            is_fresh_start = reduce(Term.__and__, [term(counter).eq(0) for counter in counters])
            with rw.modify(merged):
                held, result = merged.carry(init)
            value = is_fresh_start.select(current, held).value
            rw.set_operand(body_of(merged).terminator, result.index, value)
            _take_over(rw, old, value, reads)


def _take_over(rw: Rewriter, variable: Value, computed: Value, users: set[Use]) -> None:
    """Gives the uses that the variable had before `computed` was made from it to that."""
    rw.replace_uses(variable, computed, lambda user, position: (user, position) in users)


def _merge_affine(band: Sequence[affine.For], rw: Rewriter) -> None:
    outer, clamped = band[0], _clamped(band)
    sizes: list[Value] = []
    total = None
    for loop in band:
        size = rw.value(
            (affine.Min if loop.upper.map.num_results > 1 else affine.Apply)(*loop.upper)
        )
        if loop in clamped:
            size = rw.value(affine.Max(AffineMap.of(symbol(0), 0), [size]))
        total = rw.value(affine.Apply(dim(0) * symbol(0), [total, size])) if total else size
        sizes.append(size)
    assert total is not None
    set_upper(rw, outer, Limit.of(total))
    inside, rest, uses = rw.at(start=outer.body), outer.induction_var, set(outer.induction_var.uses)
    digits = []
    for size in reversed(sizes[1:]):
        digits.append(inside.value(affine.Apply(dim(0) % symbol(0), [rest, size])))
        rest = inside.value(affine.Apply(dim(0) // symbol(0), [rest, size]))
    _take_over(rw, outer.induction_var, rest, uses)
    _inline_inner_loops(band, rw, [rest, *reversed(digits)])


def _merge_scf(band: Sequence[scf.For], rw: Rewriter) -> None:
    outer, innermost, clamped = band[0], body_of(band[-1]), _clamped(band)
    is_index = outer.step.type is INDEX
    for loop in band:
        (_normalize_index if is_index else _normalize_integer)(loop, rw, rw.at(start=innermost))
        if loop in clamped:
            rw.update(loop, upper_bound=rw.fold(arith.MaxSI(loop.upper_bound, loop.lower_bound)))
    sizes = [loop.upper_bound for loop in band]
    rw.update(outer, upper_bound=_product(rw, sizes))
    inside, uses = rw.at(start=innermost), set(outer.induction_var.uses)
    if is_index:
        digits = inside.insert(affine.DelinearizeIndex(outer.induction_var, _basis(sizes))).results
    else:
        digits = _digits(Arithmetic(inside)(outer.induction_var), sizes)
    _take_over(rw, outer.induction_var, digits[0], uses)
    _hold_outer_values(band, rw, digits)
    _inline_inner_loops(band, rw, digits)


def _basis(sizes: Sequence[Value]) -> list[Index]:
    """A static size must be positive."""
    return [as_index(size) if (constant_int(size) or 0) > 0 else size for size in sizes]


def _normalize_index(loop: scf.For, rw: Rewriter, inside: Rewriter) -> None:
    bounds, variable = [as_index(each) for each in loop.bounds[0]], loop.induction_var
    start, end, step = symbols(3)
    count = composed_apply(rw, (end - start).ceildiv(step), bounds)
    rw.update(loop, lower_bound=rw.index(0), upper_bound=rw.index(count), step=rw.index(1))
    if bounds[::2] != [0, 1]:
        uses = set(variable.uses)
        old = composed_apply(inside, dim(0) * symbol(1) + symbol(0), [variable, *bounds[::2]])
        _take_over(rw, variable, inside.index(old), uses)


def _normalize_integer(loop: scf.For, rw: Rewriter, inside: Rewriter) -> None:
    (start, _, step), uses = loop.bounds[0], set(loop.induction_var.uses)
    is_shifted, is_scaled = constant_int(start) != 0, constant_int(step) != 1
    if not (is_shifted or is_scaled):
        return
    count, old = loop.upper_bound, Arithmetic(inside)(loop.induction_var)
    if (trips := constant_trips(loop)) is not None and not _has_small_distance(loop):
        count = constant_like(rw, trips, step)
    else:
        count = rw.fold(arith.CeilDivSI(rw.fold(arith.SubI(count, start)), step))
    zero, one = constant_like(rw, 0, step), constant_like(rw, 1, step)
    rw.update(loop, lower_bound=zero, upper_bound=count, step=one)
    old = old * step if is_scaled else old
    _take_over(rw, loop.induction_var, (old + start if is_shifted else old).value, uses)


def _has_small_distance(loop: scf.For) -> bool:
    """Whether the bounds are constants whose difference fits in their type."""
    start, end = constant_int(loop.lower_bound), constant_int(loop.upper_bound)
    return start is not None and end is not None and step_fits(loop, abs(end - start))


def _product(rw: Rewriter, sizes: Sequence[Value]) -> Value:
    if sizes[0].type is INDEX:
        total: Index = 1
        for size in sizes:
            total = composed_apply(rw, symbol(0) * symbol(1), [total, size])
        return rw.index(total)
    factors = [size for size in sizes if constant_int(size) != 1]
    first, *others = factors or [constant_like(rw, 1, sizes[0])]
    return reduce(Term.__mul__, others, Arithmetic(rw)(first)).value


def _digits(whole: Term, sizes: Sequence[Value]) -> tuple[Value, ...]:
    zeros = [whole.constant(0) for _ in takewhile(lambda size: constant_int(size) == 1, sizes)]
    digits = []
    for size in reversed(sizes[len(zeros) + 1 :]):
        is_unit = constant_int(size) == 1
        digits.append(whole.constant(0) if is_unit else whole % size)
        whole = whole if is_unit else whole / size
    return tuple(digit.value for digit in (*zeros, whole, *reversed(digits)))[: len(sizes)]

"""Patterns on `affine.linearize_index` and `affine.delinearize_index`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, takewhile
from math import prod
from operator import mul
from typing import NamedTuple

from pyopt.analysis.dominance import Dominance
from pyopt.dialects.affine import Apply, DelinearizeIndex, LinearizeIndex
from pyopt.ir import Index, Value, constant_int
from pyopt.ir.affine import ConstantExpr, constant, symbols
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, canonicalization

Bounds = Sequence[Index | None]


def _is_one(bound: Index | None) -> bool:
    return bound is not None and constant_int(bound) == 1


def _disjoint_source(op: DelinearizeIndex) -> LinearizeIndex | None:
    source = op.linear_index.owner
    return source if isinstance(source, LinearizeIndex) and source.disjoint else None


def _redo_leading_digits(
    op: DelinearizeIndex, source: LinearizeIndex, rw: Rewriter, consumed: int, produced: int
) -> Sequence[Value]:
    """All results but the last `produced`, from the source's digits but the last `consumed`."""
    leading = LinearizeIndex(source.multi_index[:-consumed], source.bounds[:-consumed], True)
    leading.location = source.location
    return rw.insert(DelinearizeIndex(rw.value(leading), op.bounds[:-produced])).results


@canonicalization(DelinearizeIndex, name="CancelDelinearizeOfLinearizeDisjointExactTail")
def cancel_shared_trailing_digits(op: DelinearizeIndex, rw: Rewriter) -> Outcome:
    """delinearize(linearize disjoint [x.., y] by (a.., n)) into (b.., n) -> (..., y)"""
    source = _disjoint_source(op)
    if source is None:
        return Declined("the index is not from a disjoint linearization")
    pairs = zip(reversed(op.basis), reversed(source.basis))
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if not shared:
        return Declined("the bases end differently")
    if op.bounds == source.bounds:
        return rw.replace(op, source.multi_index)
    leading = _redo_leading_digits(op, source, rw, shared, shared)
    return rw.replace(op, [*leading, *source.multi_index[-shared:]])


@canonicalization(DelinearizeIndex, name="DropUnitExtentBasis")
def zero_unit_digits(op: DelinearizeIndex, rw: Rewriter) -> Outcome:
    """delinearize x into (a, 1, b) -> the digits for (a, b), with 0 between"""
    kept = [bound for bound in op.bounds if not _is_one(bound)]
    if len(kept) == len(op.results):
        return Declined("no bound is 1")
    zero = rw.index(0)
    digits = iter(rw.insert(DelinearizeIndex(op.linear_index, kept)).results if kept else ())
    return rw.replace(op, [zero if _is_one(bound) else next(digits) for bound in op.bounds])


@canonicalization(DelinearizeIndex, name="SplitDelinearizeSpanningLastLinearizeArg")
def split_last_digit(op: DelinearizeIndex, rw: Rewriter) -> Outcome:
    """delinearize(linearize disjoint [x.., y] by (a.., m * n)) into (b.., m, n)
    -> (..., delinearize y into (m, n))
    """
    source = _disjoint_source(op)
    if source is None or not source.basis:
        return Declined("the index is not from a disjoint linearization")
    static = takewhile(lambda size: isinstance(size, int), reversed(op.basis))
    spans: list[Index] = list(accumulate(static, mul))
    count = spans.index(source.basis[-1]) + 1 if source.basis[-1] in spans else 0
    if count < 2:
        return Declined("the last digit does not span several of the results exactly")
    leading = _redo_leading_digits(op, source, rw, 1, count)
    trailing = rw.insert(DelinearizeIndex(source.multi_index[-1], op.basis[-count:]))
    return rw.replace(op, [*leading, *trailing.results])


class _Run(NamedTuple):
    """Neighbouring results of a delinearization that are neighbouring digits again."""

    source: DelinearizeIndex
    digits: slice  # Among the linearization's.
    results: slice


def _runs(op: LinearizeIndex) -> list[_Run]:
    """At most one for each source, since rewriting a run replaces its source."""
    if any(size is not None and size <= 0 for size in map(constant_int, op.basis)):
        return []  # No delinearization may have such a bound.
    runs: list[_Run] = []
    position = 0
    while position < len(op.multi_index):
        run = _run_at(op, position)
        if run is None or any(earlier.source is run.source for earlier in runs):
            position += 1
        else:
            runs.append(run)
            position = run.digits.stop
    return runs


def _run_at(op: LinearizeIndex, position: int) -> _Run | None:
    source, first = op.multi_index[position].owner, op.multi_index[position].index
    if not isinstance(source, DelinearizeIndex):
        return None
    ours, theirs = op.bounds[position:], source.bounds[first:]
    if ours[0] != theirs[0]:
        # An outermost bound is only a promise, which `disjoint` makes too.
        if first or (position and not (op.disjoint and theirs[0] is None)):
            return None
        if isinstance(ours[0], Value) and not Dominance().is_available(ours[0], source):
            return None
    digits = zip(op.multi_index[position + 1 :], ours[1:])
    pairs = zip(digits, zip(source.results[first + 1 :], theirs[1:]))
    length = 1 + len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if length == 1:
        return None
    return _Run(source, slice(position, position + length), slice(first, first + length))


def _product(rw: Rewriter, bounds: Bounds) -> Index | None:
    if None in bounds:
        return None
    numbers = [constant_int(bound) for bound in bounds if bound is not None]
    dynamic = [x for x, number in zip(bounds, numbers) if isinstance(x, Value) and number is None]
    static = prod(number for number in numbers if number is not None)
    size = prod(symbols(len(dynamic)), start=constant(static))
    return size.value if isinstance(size, ConstantExpr) else rw.value(Apply(size, dynamic))


def _promises_for_all(op: LinearizeIndex, source: DelinearizeIndex) -> bool:
    """Whether every use of the source already relies on the op's outer bound."""
    return all(user is op for user in source.users)


@canonicalization(LinearizeIndex, name="CancelLinearizeOfDelinearizePortion")
def merge_delinearized_digits(op: LinearizeIndex, rw: Rewriter) -> Outcome:
    """Digits (i, j) with bounds (m, n), on both sides, become one digit with the bound m * n."""
    runs = _runs(op)
    if not runs:
        return Declined("no neighbouring digits come from one delinearization")
    merged: list[tuple[Value, Index | None]] = []
    replacements: list[tuple[DelinearizeIndex, list[Value]]] = []
    for source, span, results in runs:
        size = _product(rw.at(before=source), op.bounds[span])
        if results == slice(0, len(source.results)):
            merged.append((source.linear_index, size))
            continue
        b, coarse_bounds = rw.at(before=source, location=source.location), source.bounds
        fine_bounds = op.bounds[span]
        if fine_bounds[0] in (None, coarse_bounds[results.start]) or _promises_for_all(op, source):
            coarse_bounds[results] = [size]
        else:  # The source's other users were promised only its own outer bound.
            fine_bounds = coarse_bounds[results]
            coarse_bounds[results] = [_product(rw.at(before=source), fine_bounds)]
        coarse = list(b.insert(DelinearizeIndex(source.linear_index, coarse_bounds)).results)
        merged.append((digit := coarse[results.start], size))
        fine = b.insert(DelinearizeIndex(digit, fine_bounds))
        coarse[results.start : results.start + 1] = fine.results
        replacements.append((source, coarse))
    digits: list[Value] = list(op.multi_index)
    bounds = op.bounds
    for run, (digit, size) in zip(reversed(runs), reversed(merged)):
        digits[run.digits], bounds[run.digits] = [digit], [size]
    rw.replace(op, LinearizeIndex(digits, bounds, op.disjoint))
    for source, values in replacements:
        rw.replace(source, values)
    return REWRITTEN


@canonicalization(LinearizeIndex, name="DropLinearizeLeadingZero")
def drop_leading_zero(op: LinearizeIndex, rw: Rewriter) -> Outcome:
    """linearize [0, x..] by (a, b..) -> linearize [x..] by (b..)"""
    if not op.multi_index or constant_int(op.multi_index[0]) != 0:
        return Declined("the first digit is not 0")
    return rw.replace(op, LinearizeIndex(op.multi_index[1:], op.bounds[1:], op.disjoint))


@canonicalization(LinearizeIndex, name="DropLinearizeUnitComponentsIfDisjointOrZero")
def drop_unit_digits(op: LinearizeIndex, rw: Rewriter) -> Outcome:
    """linearize [x, 0, y] by (a, 1, b) -> linearize [x, y] by (a, b); if disjoint, for any digit"""
    kept = [
        (digit, bound)
        for digit, bound in zip(op.multi_index, op.bounds)
        if not (_is_one(bound) and (op.disjoint or constant_int(digit) == 0))
    ]
    if len(kept) == len(op.multi_index):
        return Declined("no digit with the bound 1 is known to be 0")
    if not kept:
        return rw.replace(op, rw.index(0))
    digits, bounds = zip(*kept)
    return rw.replace(op, LinearizeIndex(digits, bounds, op.disjoint))

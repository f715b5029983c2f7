"""Merging an `expand_shape` or a `collapse_shape` with what it reshapes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from math import prod

from pyopt.dialects.shaped import CollapseLike, ExpandLike, Groups, Regrouping, uncast
from pyopt.dialects.shaped.base import dynamic_only, has_layout, shaped_op
from pyopt.dialects.shaped.reshapes import is_determined, product
from pyopt.ir import Index, Value
from pyopt.ir.folding import as_index
from pyopt.ir.positions import consecutive_groups
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Outcome, Rewriter

from .static import replace_with_cast

Shape = Sequence[int]
_LAID_OUT = Declined("a buffer has a layout")


def merge_expansions(op: ExpandLike, rw: Rewriter) -> Outcome:
    """expand(expand(x)) -> expand(x)"""
    inner = op.src.owner
    if not isinstance(inner, ExpandLike):
        return Declined("the source is not an expansion")
    if _any_layout(op, inner):
        return _LAID_OUT
    groups = _nested(inner.reassociation, op.reassociation)
    return rw.replace(op, type(op)(inner.src, groups, op.output_shape, op.result.type))


def merge_collapses(op: CollapseLike, rw: Rewriter) -> Outcome:
    """collapse(collapse(x)) -> collapse(x)"""
    inner = op.src.owner
    if not isinstance(inner, CollapseLike):
        return Declined("the source is not a collapse")
    if _any_layout(op, inner):
        return _LAID_OUT
    groups = _nested(op.reassociation, inner.reassociation)
    return rw.replace(op, type(op)(inner.src, groups, op.result.type))


def collapse_of_expansion(op: CollapseLike, rw: Rewriter) -> Outcome:
    """collapse(expand(x)) -> collapse(x) or expand(x), if one's groups refine the other's"""
    inner, type = op.src.owner, op.result.type
    if not isinstance(inner, ExpandLike) or inner.src.type is type:
        return Declined("the source is not an expansion from another type")
    if _any_layout(op, inner):
        return _LAID_OUT
    source, shrinks = inner.src, inner.src.type.rank > type.rank
    coarse, fine = (op, inner) if shrinks else (inner, op)
    groups = _refinement(coarse.reassociation, fine.reassociation)
    if groups is None:
        return Declined("the groups overlap")
    if shrinks:
        return rw.replace(op, shaped_op("collapse_shape", type)(source, groups, type))
    if source.type.rank == type.rank:
        return replace_with_cast(op, source, rw)
    sizes = [_product([inner.output_shape[dim] for dim in group], rw) for group in op.reassociation]
    return rw.replace(op, shaped_op("expand_shape", type)(source, groups, sizes, type))


def expansion_of_collapse(op: ExpandLike, rw: Rewriter) -> Outcome:
    """expand(collapse(x)) -> collapse(x) or expand(x), if the shapes leave no choice of groups"""
    inner, type = op.src.owner, op.result.type
    if not isinstance(inner, CollapseLike) or inner.src.type.rank == type.rank:
        return Declined("the source is not a collapse from another rank")
    if _any_layout(op, inner):
        return _LAID_OUT
    shrinks = inner.src.type.rank > type.rank
    lengths = _group_lengths_between(inner, op) if shrinks else _group_lengths_between(op, inner)
    if lengths is None:
        return Declined("the shapes do not tell how the dimensions correspond")
    groups = consecutive_groups(lengths)
    if shrinks:
        return rw.replace(op, shaped_op("collapse_shape", type)(inner.src, groups, type))
    return rw.replace(op, shaped_op("expand_shape", type)(inner.src, groups, op.output_shape, type))


def collapse_of_cast(op: CollapseLike, rw: Rewriter) -> Outcome:
    """collapse(cast(x)) -> cast(collapse(x)), if the cast forgets"""
    source = uncast(op.src)
    if source is op.src:
        return Declined("the source is not a cast that forgets")
    result = op.infer_type(source.type, op.reassociation)
    if result is None:
        return Declined("the cast's source is not contiguous")
    if result is op.result.type:
        return rw.update(op, src=source)
    return replace_with_cast(op, type(op)(source, op.reassociation, result), rw)


def _any_layout(op: Regrouping, inner: Regrouping) -> bool:
    return any(has_layout(value.type) for value in (inner.src, op.src, op.result))


def _nested(coarse: Groups, fine: Groups) -> Groups:
    """Each coarse group, with the fine groups that it lists spelt out."""
    return [[dim for position in group for dim in fine[position]] for group in coarse]


def _refinement(coarse: Groups, fine: Groups) -> Groups | None:
    """The fine groups that make up each coarse one, where both group the same dimensions."""
    ends = {group[-1]: position + 1 for position, group in enumerate(fine) if group}
    cuts = [ends.get(group[-1], 0) if group else 0 for group in coarse]
    return [range(*span) for span in pairwise([0, *cuts])] if all(cuts) else None


def _product(sizes: Sequence[Index], rw: Rewriter) -> Index:
    from pyopt.dialects.arith import MulI

    sizes = list(map(as_index, sizes))
    static = prod(size for size in sizes if isinstance(size, int))
    factors: list[Index] = [*dynamic_only(sizes), *[static] * (static != 1)]
    if not factors or not isinstance(total := factors[0], Value):
        return static
    for factor in factors[1:]:
        total = rw.value(MulI(total, rw.index(factor)))
    return total


def _group_lengths_between(long: Regrouping, short: Regrouping) -> list[int] | None:
    """How many dimensions of one expanded shape form each of another, of the same collapsed one."""
    if not long.reassociation:
        return _group_lengths(long.expanded.shape, short.expanded.shape)
    lengths: list[int] = []
    for many, few in zip(long.reassociation, short.reassociation):
        sizes = [long.expanded.shape[dim] for dim in many]
        targets = [short.expanded.shape[dim] for dim in few]
        if not is_determined(sizes) and not is_determined(targets):
            return None
        found = [1] * len(sizes) if sizes == targets else _group_lengths(sizes, targets)
        if found is None:
            return None
        lengths += found
    return lengths


def _group_lengths(sizes: Shape, targets: Shape) -> list[int] | None:
    """The way to collapse `sizes` to `targets`, if there is only one but for unit dimensions."""
    if len(sizes) <= len(targets):
        return None
    if not targets:
        return []
    early, mirrored = _earliest_cuts(sizes, targets), _earliest_cuts(sizes[::-1], targets[::-1])
    if early is None or mirrored is None:
        return None
    late = [len(sizes) - cut for cut in reversed(mirrored)]
    if any(size != 1 for pair in zip(early, late) for size in sizes[min(pair) : max(pair)]):
        return None
    return [end - start for start, end in pairwise(early)]


def _earliest_cuts(sizes: Shape, targets: Shape) -> list[int] | None:
    """Where each group starts, and the last ends, if each static one comes as early as it can."""
    cuts, previous = [0], 1
    for target in targets:
        first = cuts[-1]
        spans = (
            (start, end)
            for end in range(first + 1, len(sizes) + 1)
            for start in (range(first, end) if previous == DYNAMIC else [first])
            if product(sizes[start:end]) == target
        )
        if (span := next(spans, None)) is None:
            return None
        cuts[-1:], previous = span, target
    cuts[-1] = len(sizes)
    return cuts if product(sizes[cuts[-2] :]) == previous else None

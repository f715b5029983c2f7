"""Lowers `vector.multi_reduction` by way of a matrix, and `vector.scan`.

transpose the reduced dimensions to one end, and merge them and the others
reduced first ("inner-parallel"):  combine the rows, lane by lane
reduced last ("inner-reduction"):  one `vector.reduction` a row
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from pyopt.dialects import func, vector
from pyopt.dialects.elementwise import like
from pyopt.dialects.vector import UNIT_DIM, MultiReduction, dims_of
from pyopt.ir import Op, Value
from pyopt.ir.types import I1
from pyopt.pipeline import register_pass
from pyopt.rewrite import Outcome, Pattern, Rewriter, apply_patterns, pattern

from .building import (
    NO_ARITHMETIC,
    SCALABLE,
    broadcast,
    can_combine,
    configured,
    extract,
    extract_optional,
    merged,
    reshape,
    stack,
    transpose,
    zeros,
)


def _reduce(
    rw: Rewriter,
    op: MultiReduction,
    source: Value,
    acc: Value,
    dims: Sequence[int],
    mask: Value | None,
) -> Value:
    return vector.insert_masked(rw, MultiReduction(op.kind, source, acc, dims), mask)[0]


def _transposed(rw: Rewriter, op: MultiReduction, order: list[int]) -> Value:
    mask = op.outer_mask and transpose(rw, op.outer_mask, order)
    dims = [at for at, dim in enumerate(order) if dim in op.reduction_dims]
    return _reduce(rw, op, transpose(rw, op.source, order), op.acc, dims, mask)


def _flattened(rw: Rewriter, op: MultiReduction, reduces_last: bool) -> Value:
    dims = dims_of(op.source.type)
    reduced = [merged(dims[dim] for dim in op.reduction_dims)]
    kept = [merged(dims[dim] for dim in op.kept_dims)] if op.kept_dims else []
    matrix = kept + reduced if reduces_last else reduced + kept
    mask = op.outer_mask and reshape(rw, op.outer_mask, matrix)
    source = reshape(rw, op.source, matrix)
    acc = reshape(rw, op.acc, kept) if kept else op.acc
    result = _reduce(rw, op, source, acc, [len(kept) if reduces_last else 0], mask)
    return reshape(rw, result, dims_of(op.result.type)) if kept else result


def _as_one_row(rw: Rewriter, op: MultiReduction) -> Value:
    source = reshape(rw, op.source, [UNIT_DIM, *dims_of(op.source.type)])
    acc = broadcast(rw, op.acc, vector.vector_of([UNIT_DIM], op.acc.type))
    mask: Value | None = op.outer_mask
    if mask is not None:
        mask = broadcast(rw, mask, like(source.type, I1))
    return extract(rw, _reduce(rw, op, source, acc, [1], mask), 0)


def _combined_rows(rw: Rewriter, op: MultiReduction) -> Value:
    acc = op.acc
    for at in range(op.source.type.shape[0]):
        row, mask = extract(rw, op.source, at), extract_optional(rw, op.outer_mask, at)
        acc = vector.combine(rw, op.kind, row, acc, mask=mask)
    return acc


def _reduced_rows(rw: Rewriter, op: MultiReduction) -> Value:
    def reduced(at: int) -> Value:
        row, acc = extract(rw, op.source, at), extract(rw, op.acc, at)
        mask = extract_optional(rw, op.outer_mask, at)
        return vector.insert_masked(rw, vector.Reduction(op.kind, row, acc), mask)[0]

    return stack(rw, zeros(rw, op.result.type), map(reduced, range(op.source.type.shape[0])))


def lower_multi_reduction(op: MultiReduction, rw: Rewriter, *, reduces_last: bool) -> Outcome:
    """One step towards a matrix, or from there to its rows."""
    if not can_combine(op.kind, op.source.type):
        return NO_ARITHMETIC
    rw, scalable = rw.at(before=op.root), op.source.type.scalable
    kept, reduced = op.kept_dims, list(op.reduction_dims)
    if not reduced:
        combined = vector.combine(rw, op.kind, op.source, op.acc, mask=op.outer_mask)
        return rw.replace(op.root, combined)
    if sum(scalable) == 1:  # The rows are unrolled, so that dimension must lie along them.
        reduces_last = scalable.index(True) in reduced
    order = kept + reduced if reduces_last else reduced + kept
    if [dim in kept for dim in order] != [dim in kept for dim in sorted(order)]:
        result = _transposed(rw, op, order)
    elif sum(scalable) > 1:
        return SCALABLE
    elif len(kept) > 1 or len(reduced) > 1:
        result = _flattened(rw, op, reduces_last)
    elif not kept:
        result = _as_one_row(rw, op)
    else:
        result = _reduced_rows(rw, op) if reduces_last else _combined_rows(rw, op)
    return rw.replace(op.root, result)


def multi_reduction_patterns(lowering_strategy: str) -> list[Pattern]:
    reduces_last = lowering_strategy.endswith("reduction")
    return [configured(lower_multi_reduction, MultiReduction, reduces_last=reduces_last)]


@register_pass("lower-vector-multi-reduction", anchor=func.Func)
def lower_vector_multi_reduction(
    root: Op, *, lowering_strategy: Literal["inner-parallel", "inner-reduction"] = "inner-parallel"
) -> None:
    """Lower `vector.multi_reduction` to ops on rows.

    `inner-parallel` combines rows lane by lane, and `inner-reduction` gives each row a
    `vector.reduction`. With a scalable dimension, it takes the one that need not unroll that.
    """
    apply_patterns(root, multi_reduction_patterns(lowering_strategy))


@pattern(vector.Scan)
def unroll_scan(op: vector.Scan, rw: Rewriter) -> Outcome:
    """scan(v) -> its slices along the dimension, each combined with the last result"""
    type, along = op.source.type, op.reduction_dim
    if not can_combine(op.kind, type):
        return NO_ARITHMETIC
    if type.scalable[along]:
        return SCALABLE
    sizes = [1 if dim == along else size for dim, size in enumerate(type.shape)]
    result = zeros(rw, type)
    running = previous = result
    for step in range(type.shape[along]):
        offsets = [step if dim == along else 0 for dim in range(type.rank)]
        layer = rw.value(vector.ExtractStridedSlice(op.source, offsets, sizes))
        if step:
            running = vector.combine(rw, op.kind, running, layer if op.inclusive else previous)
        elif op.inclusive:
            running = layer
        else:
            widen = vector.ShapeCast if type.rank > 1 else vector.Broadcast
            running = rw.value(widen(op.initial_value, layer.type))
        result, previous = rw.value(vector.InsertStridedSlice(running, result, offsets)), layer
    if type.rank > 1:
        last = reshape(rw, running, dims_of(op.initial_value.type))
    else:
        last = broadcast(rw, extract(rw, running, 0), op.initial_value.type)
    return rw.replace(op, [result, last])

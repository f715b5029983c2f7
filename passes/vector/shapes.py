"""Lowers broadcasts and shape casts to extractions and insertions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import gcd

from pyopt.dialects import vector
from pyopt.dialects.vector import Dim, vector_of
from pyopt.ir import Builder, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import SCALABLE, broadcast, extract, insert, poison, positions, stack


@pattern(vector.Broadcast)
def unroll_broadcast(op: vector.Broadcast, rw: Rewriter) -> Outcome:
    """broadcast(v) -> a stack of broadcasts of one dimension fewer, down to those of scalars"""
    source, old, new = op.source, op.source.type, op.result.type
    if not isinstance(old, VectorType):
        return Declined("it broadcasts a scalar")
    if old is new:
        return rw.replace(op, source)
    if new.rank == 1:
        return rw.replace(op, vector.Broadcast(extract(rw, source, *[0] * old.rank), new))
    if new.scalable[0]:
        return SCALABLE
    row_type, height = vector.part_type(new, 1), new.shape[0]
    if op.added_rank:
        row = broadcast(rw, source, row_type)
        return rw.replace(op, stack(rw, poison(rw, new), [row] * height))
    start = poison(rw, new)
    rows = (broadcast(rw, extract(rw, source, at), row_type) for at in range(old.shape[0]))
    is_stretched = old.shape[0] != height
    return rw.replace(op, stack(rw, start, [*rows] * height if is_stretched else rows))


def _shared_rank(old: Sequence[int], new: Sequence[int]) -> int:
    """How many of the last dimensions are the same."""
    pairs = list(zip(reversed(old), reversed(new)))
    return next((count for count, (m, n) in enumerate(pairs) if m != n), len(pairs))


def _runs(b: Builder, source: Value, dim: int, length: int) -> Iterator[Value]:
    """Cuts a vector into slices of that length along a dimension, in order."""
    shape = vector.vector_type(source).shape
    for position in positions(shape[:dim]):
        part = b.fold(vector.Extract(source, position))
        for offset in range(0, shape[dim], length):
            offsets, sizes = [offset, *[0] * len(shape[dim + 1 :])], [length, *shape[dim + 1 :]]
            yield b.value(vector.ExtractStridedSlice(part, offsets, sizes))


@pattern(vector.ShapeCast)
def unroll_shape_cast(op: vector.ShapeCast, rw: Rewriter) -> Outcome:
    """shape_cast(v) -> moves of the largest pieces that are contiguous in both shapes"""
    old, new = op.source.type, op.result.type
    if old.is_scalable:
        return Declined("it is scalable")
    shared = _shared_rank(old.shape, new.shape)
    old_outer, new_outer = old.shape[: old.rank - shared], new.shape[: new.rank - shared]
    length = gcd(old_outer[-1], new_outer[-1]) if old_outer and new_outer else 1
    result = poison(rw, new)
    if length == 1:
        for source, target in zip(positions(old_outer), positions(new_outer)):
            result = insert(rw, extract(rw, op.source, *source), result, *target)
        return rw.replace(op, result)
    runs = _runs(rw, op.source, len(old_outer) - 1, length)
    blank = poison(rw, vector.part_type(new, len(new_outer) - 1))
    for target in positions(new_outer[:-1]):
        part = blank
        for offset in range(0, new_outer[-1], length):
            part = rw.value(vector.InsertStridedSlice(next(runs), part, [offset, *[0] * shared]))
        result = insert(rw, part, result, *target)
    return rw.replace(op, result)


def _scalable_runs(b: Builder, source: Value, length: int) -> Iterator[Value]:
    type = vector.vector_type(source)
    run = vector_of([Dim(length, True)], type.element)
    for position in positions(type.shape[:-1]):
        row = extract(b, source, *position) if position else source
        for offset in range(0, type.shape[-1], length):
            yield row if row.type is run else b.value(vector.ScalableExtract(row, offset, run))


@pattern(vector.ShapeCast)
def unroll_scalable_shape_cast(op: vector.ShapeCast, rw: Rewriter) -> Outcome:
    """shape_cast(v) -> moves of scalable runs from row to row"""
    old, new = op.source.type, op.result.type
    if any(sum(type.scalable) != 1 or not type.scalable[-1] for type in (old, new)):
        return Declined("the last dimension is not the one that is scalable")
    width = new.shape[-1]
    length = gcd(old.shape[-1], width)
    result, runs = poison(rw, new), _scalable_runs(rw, op.source, length)
    for target in positions(new.shape[:-1]):
        row = run = next(runs)
        if length < width:
            row = extract(rw, result, *target) if target else result
            for offset in range(0, width, length):
                row = rw.value(vector.ScalableInsert(next(runs) if offset else run, row, offset))
        result = insert(rw, row, result, *target)
    return rw.replace(op, result)


SHAPE_CAST_PATTERNS = (unroll_shape_cast, unroll_scalable_shape_cast)

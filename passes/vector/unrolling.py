"""Lowers ops on vectors of several dimensions to the same ops on their rows."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import arith, vector
from pyopt.dialects.vector import ExtractStridedSlice, InsertStridedSlice, part_type, vector_type
from pyopt.ir import Builder, Op, Value
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import (
    MASKED,
    SCALABLE,
    extract,
    insert,
    poison,
    positions,
    restated,
    shuffle,
    stack,
    zeros,
)

_ONE_ROW = Declined("it is one row")


def _why_not_unrollable(type: VectorType) -> Declined | None:
    return _ONE_ROW if type.rank < 2 else SCALABLE if type.scalable[0] else None


def _unroll(op: Op, rw: Rewriter, depth: int, blank: Value) -> Outcome:
    """Repeats the op at each position of so many indices, and puts its results into `blank`."""
    type = vector_type(blank)
    results: Sequence[Value] = [blank] * len(op.results)
    for position in positions(type.shape[:depth]):
        operands = [
            extract(rw, value, *position) if isinstance(value.type, VectorType) else value
            for value in op.operands
        ]
        parts = rw.insert(restated(op, operands, *[part_type(type, depth)] * len(results))).results
        results = [insert(rw, part, whole, *position) for part, whole in zip(parts, results)]
    return rw.replace(op, results)


def unroll_to_rows(op: Op, rw: Rewriter) -> Outcome:
    """f(v) -> f of each row of v, or of each part that starts with a scalable dimension"""
    type = vector_type(op.results[0])
    if (problem := _why_not_unrollable(type)) is not None:
        return problem
    blank = poison if isinstance(op, vector.BitCast) else zeros
    return _unroll(op, rw, (*type.scalable[:-1], True).index(True), blank(rw, type))


unroll_bitcast = pattern(vector.BitCast)(unroll_to_rows)
unroll_interleaving = pattern(vector.Interleave, vector.Deinterleave)(unroll_to_rows)


@pattern(vector.Gather, vector.FMA)
def unroll_first_dim(op: vector.Gather | vector.FMA, rw: Rewriter) -> Outcome:
    """f(v) -> the stack of each f(v[i])"""
    type = vector_type(op.results[0])
    if (problem := _why_not_unrollable(type)) is not None:
        return problem
    if isinstance(op.parent_op, vector.Mask):
        return MASKED
    blank = zeros if isinstance(op, vector.FMA) else poison
    return _unroll(op, rw, 1, blank(rw, type))


unroll_gather = pattern(vector.Gather)(unroll_first_dim)


@pattern(vector.FromElements)
def unroll_from_elements(op: vector.FromElements, rw: Rewriter) -> Outcome:
    """from_elements(a, b, c, d): 2x2 -> the stack of from_elements(a, b) and from_elements(c, d)"""
    type, elements = op.dest.type, op.elements
    if type.rank < 2:
        return _ONE_ROW
    row, length = part_type(type, 1), len(elements) // type.shape[0]
    groups = (elements[at : at + length] for at in range(0, len(elements), length))
    rows = (rw.value(vector.FromElements(group, row)) for group in groups)
    return rw.replace(op, stack(rw, poison(rw, type), rows))


@pattern(vector.ToElements)
def unroll_to_elements(op: vector.ToElements, rw: Rewriter) -> Outcome:
    """to_elements(v) -> to_elements(v[0]), to_elements(v[1]), ..."""
    if (problem := _why_not_unrollable(op.source.type)) is not None:
        return problem
    rows = [extract(rw, op.source, at) for at in range(op.source.type.shape[0])]
    return rw.replace(op, [x for row in rows for x in rw.insert(vector.ToElements(row)).results])


@pattern(vector.Step, name="StepToArithConstantOpRewrite")
def spell_out_step(op: vector.Step, rw: Rewriter) -> Outcome:
    """step -> [0, 1, 2, ...]"""
    type = op.result.type
    if type.is_scalable:
        return SCALABLE
    return rw.replace(op, arith.Constant(DenseElementsAttr.of_integers(type, range(type.shape[0]))))


@pattern(vector.Interleave)
def shuffle_interleave(op: vector.Interleave, rw: Rewriter) -> Outcome:
    """interleave(a, b) -> shuffle(a, b) [0, n, 1, n + 1, ...]"""
    type = op.lhs.type
    if type.rank != 1 or type.is_scalable:
        return Declined("it is not of rows of a fixed length")
    picks = [at + side * type.shape[0] for at, side in positions((type.shape[0], 2))]
    return rw.replace(op, vector.Shuffle(op.lhs, op.rhs, picks))


def _insert_run(b: Builder, run: Value, row: Value, offset: int) -> Value:
    length, width = vector_type(run).shape[0], vector_type(row).shape[0]
    widened = shuffle(b, run, run, [at if at < length else 0 for at in range(width)])
    picks = [at - offset if 0 <= at - offset < length else width + at for at in range(width)]
    return shuffle(b, widened, row, picks)


@pattern(InsertStridedSlice)
def unroll_insert_slice(op: InsertStridedSlice, rw: Rewriter) -> Outcome:
    """insert_strided_slice -> one for each row, and for a row two shuffles"""
    type, offsets = op.value.type, op.offsets
    if lacking := op.dest.type.rank - type.rank:
        part = extract(rw, op.dest, *offsets[:lacking])
        changed = rw.value(InsertStridedSlice(op.value, part, offsets[lacking:]))
        return rw.replace(op, vector.Insert(changed, op.dest, offsets[:lacking]))
    if type is op.dest.type:
        return rw.replace(op, op.value)
    if type.scalable[0]:
        return SCALABLE
    if type.rank == 1:
        return rw.replace(op, _insert_run(rw, op.value, op.dest, offsets[0]))
    result: Value = op.dest
    for at in range(type.shape[0]):
        run, row = extract(rw, op.value, at), extract(rw, op.dest, offsets[0] + at)
        changed = rw.value(InsertStridedSlice(run, row, offsets[1:]))
        result = insert(rw, changed, result, offsets[0] + at)
    return rw.replace(op, result)


@pattern(ExtractStridedSlice)
def unroll_extract_slice(op: ExtractStridedSlice, rw: Rewriter) -> Outcome:
    """extract_strided_slice -> one for each row, and along one dimension a shuffle"""
    type = op.result.type
    if not op.offsets:
        return rw.replace(op, op.source)
    (offset, *offsets), (size, *sizes) = op.offsets, op.sizes
    if type.scalable[0]:
        return SCALABLE
    picked = range(offset, offset + size)
    if not offsets and type.is_scalable:  # Which no shuffle takes.
        parts = [extract(rw, op.source, at) for at in picked]
        return rw.replace(op, stack(rw, zeros(rw, type), parts))
    if not offsets:
        return rw.replace(op, vector.Shuffle(op.source, op.source, picked))
    rows = (extract(rw, op.source, at) for at in picked)
    runs = (rw.value(ExtractStridedSlice(row, offsets, sizes)) for row in rows)
    return rw.replace(op, stack(rw, zeros(rw, type), runs))

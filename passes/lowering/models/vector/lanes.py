"""Making vectors, taking them apart and rearranging them.

A *row* is a vector of LLVM: the last dimension, or the one element of a vector without dimensions.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from pyopt.dialects import arith, llvm, vector
from pyopt.ir import Index, Op, Value
from pyopt.ir.types import I32, I64, VectorType
from pyopt.rewrite import Declined, Outcome

from ...emitter import NO_COUNTERPART, NOT_A_ROW, UNUSABLE_FLOATS, Emitter, lowering

_NO_SUCH_ROW = Declined("LLVM picks a row only by a number that is written in the op")


def _split(position: Sequence[Index], type: VectorType) -> tuple[list[int], Index | None] | None:
    """The place of a row, or of an array of rows, and the lane if there is one."""
    outer, lane = position, None
    if len(position) == type.rank:
        *outer, lane = position or (0,)
    numbers = [index for index in outer if isinstance(index, int) and index >= 0]
    return (numbers, lane) if len(numbers) == len(outer) else None


def _lane(e: Emitter, lane: Index) -> Value:
    return e.number(lane, I64) if isinstance(lane, int) else e[lane]


@lowering(vector.Extract)
def lower_extract(op: vector.Extract, e: Emitter) -> Outcome:
    if not (place := _split(op.position, op.source.type)):
        return _NO_SUCH_ROW
    outer, lane = place
    part = e.extract(e[op.source], *outer) if outer else e[op.source]
    if lane is not None:
        part = e(llvm.ExtractElement(part, _lane(e, lane)))
    return e.replace(op, part)


@lowering(vector.Insert)
def lower_insert(op: vector.Insert, e: Emitter) -> Outcome:
    if not (place := _split(op.position, op.dest.type)):
        return _NO_SUCH_ROW
    (outer, lane), part, dest = place, e[op.value], e[op.dest]
    if lane is not None:
        row = e.extract(dest, *outer) if outer else dest
        part = e(llvm.InsertElement(row, part, _lane(e, lane)))
    return e.replace(op, e.insert(dest, part, *outer) if outer else part)


@lowering(vector.Broadcast)
def lower_broadcast(op: vector.Broadcast, e: Emitter) -> Outcome:
    """Puts a scalar in the first lane, shuffles it over the row, and repeats the row."""
    type = op.result.type
    if isinstance(op.source.type, VectorType):
        return Declined("the source is not a scalar")
    if e.types[type] is None:
        return NO_COUNTERPART
    *outer, last = vector.dims_of(type) or [vector.UNIT_DIM]
    whole = empty = e(llvm.Poison(e.types.of(type)))
    if outer:
        empty = e(llvm.Poison(e.types.of(vector.vector_of([last], type.element))))
    row = e(llvm.InsertElement(empty, e[op.source], e.number(0, I32)))
    if not outer:
        is_full = last == vector.UNIT_DIM
        return e.replace(op, row if is_full else llvm.ShuffleVector(row, empty, [0] * last.size))
    row = e(llvm.ShuffleVector(row, row, [0] * last.size))
    for position in product(*map(range, type.shape[:-1])):
        whole = e.insert(whole, row, *position)
    return e.replace(op, whole)


@lowering(vector.Shuffle)
def lower_shuffle(op: vector.Shuffle, e: Emitter) -> Outcome:
    """One shuffle for two rows of one type, and otherwise a move for each entry of the mask."""
    (v1, v2), is_flat = e.rw.operands, op.v1.type.rank <= 1
    if is_flat and v1.type is v2.type:
        return e.replace(op, llvm.ShuffleVector(v1, v2, op.mask))
    result, count = e(llvm.Poison(e.types.of(op.result.type))), op.row_counts[0]
    for position, entry in enumerate(op.mask):
        source, index = (v1, entry) if entry < count else (v2, entry - count)
        if is_flat:
            element = e(llvm.ExtractElement(source, e.index(index)))
            result = e(llvm.InsertElement(result, element, e.index(position)))
        elif entry != vector.POISON_INDEX:
            result = e.insert(result, e.extract(source, index), position)
    return e.replace(op, result)


@lowering(vector.Interleave)
def lower_interleave(op: vector.Interleave, e: Emitter) -> Outcome:
    (lhs, rhs), type = e.rw.operands, op.result.type
    if type.rank > 1:
        return NOT_A_ROW
    if type.is_scalable:
        return e.replace(op, llvm.intrinsic("vector.interleave2", lhs, rhs, result=e.types[type]))
    half = type.shape[0] // 2
    mask = [lane + start for lane in range(half) for start in (0, half)]
    return e.replace(op, llvm.ShuffleVector(lhs, rhs, mask))


@lowering(vector.Deinterleave)
def lower_deinterleave(op: vector.Deinterleave, e: Emitter) -> Outcome:
    source, type = e[op.source], op.source.type
    if type.rank > 1:
        return NOT_A_ROW
    if type.is_scalable:
        halves = llvm.StructType([e.types.of(op.res1.type)] * 2)
        pair = e(llvm.intrinsic("vector.deinterleave2", source, result=halves))
        return e.replace(op, [e.extract(pair, 0), e.extract(pair, 1)])
    unused, lanes = e(llvm.Poison(source.type)), range(type.shape[0])
    return e.replace(op, [e(llvm.ShuffleVector(source, unused, lanes[n::2])) for n in (0, 1)])


@lowering(vector.FromElements)
def lower_from_elements(op: vector.FromElements, e: Emitter) -> Outcome:
    if op.dest.type.rank > 1:
        return NOT_A_ROW
    row = e(llvm.Poison(e.types.of(op.dest.type)))
    for lane, element in enumerate(e.rw.operands):
        row = e(llvm.InsertElement(row, element, e.number(lane, e.types.index)))
    return e.replace(op, row)


@lowering(vector.ToElements)
def lower_to_elements(op: vector.ToElements, e: Emitter) -> Outcome:
    if op.source.type.rank > 1:
        return NOT_A_ROW
    row = e[op.source]
    elements = [
        e(llvm.ExtractElement(row, e.number(lane, e.types.index))) if result.use_set else None
        for lane, result in enumerate(op.results)
    ]
    return e.rw.replace(op, elements)


@lowering(vector.BitCast)
def lower_bitcast(op: vector.BitCast, e: Emitter) -> Outcome:
    if op.result.type.rank > 1:
        return NOT_A_ROW
    return e.replace(op, llvm.Bitcast(e[op.source], e.types.of(op.result.type)))


@lowering(vector.FMA)
def lower_fma(op: vector.FMA, e: Emitter) -> Outcome:
    if op.result.type.rank > 1:
        return NOT_A_ROW
    if e.types.is_stored_as_bits(op.result.type):
        return UNUSABLE_FLOATS
    return e.replace(op, llvm.intrinsic("fmuladd", *e.rw.operands))


# Scalable vectors. The same ops on fixed ones have become constants by now.

_NOT_SCALABLE = Declined("the vector is not one scalable row")


def _is_scalable_row(op: Op) -> bool:
    return vector.vector_type(op.results[0]).scalable == (True,)


@lowering(vector.VScale)
def lower_vscale(op: vector.VScale, e: Emitter) -> Outcome:
    return e.replace(op, llvm.INTRINSICS["vscale"].create((), [e.types.index], {}, op.attributes))


@lowering(vector.Step)
def lower_step(op: vector.Step, e: Emitter) -> Outcome:
    if not _is_scalable_row(op):
        return _NOT_SCALABLE
    return e.replace(op, llvm.intrinsic("stepvector", result=e.types[op.result.type]))


@lowering(vector.CreateMask)
def lower_create_mask(op: vector.CreateMask, e: Emitter) -> Outcome:
    """create_mask(n) -> step < broadcast(n)"""
    if not _is_scalable_row(op):
        return _NOT_SCALABLE
    type = op.result.type.with_element(I32 if e.options.narrow_indices else I64)
    lanes = e(llvm.intrinsic("stepvector", result=type))
    bound = e(arith.IndexCast(op.sizes[0], type.element))
    return e.replace(op, arith.CmpI("slt", lanes, e(vector.Broadcast(bound, type))))


@lowering(vector.ScalableExtract)
def lower_scalable_extract(op: vector.ScalableExtract, e: Emitter) -> Outcome:
    type = e.types[op.result.type]
    return e.replace(op, llvm.intrinsic("vector.extract", e[op.source], result=type, pos=op.pos))


@lowering(vector.ScalableInsert)
def lower_scalable_insert(op: vector.ScalableInsert, e: Emitter) -> Outcome:
    return e.replace(op, llvm.intrinsic("vector.insert", e[op.dest], e[op.value], pos=op.pos))

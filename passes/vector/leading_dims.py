"""Takes the leading dimensions of one element off ops: `f(v)` becomes `broadcast(f(v[0]))`."""

from __future__ import annotations

from math import prod

from pyopt.dialects import vector
from pyopt.dialects.elementwise import Elementwise
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.vector import UNIT_DIM, Transfer, TransferRead, TransferWrite, dims_of
from pyopt.ir import Builder, Op, Type, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import MASKED, NOT_LANEWISE, extract, is_lanewise, reshape, restated
from .permutations import read_dims, write_dims
from .to_contract import contraction_like

_NONE_TO_DROP = Declined("no leading dimension has one element")


def _droppable(type: Type) -> int:
    """How many leading dimensions can go. The last dimension always stays."""
    outer = dims_of(type)[:-1]
    return next((at for at, dim in enumerate(outer) if dim != UNIT_DIM), len(outer))


def _peeled(b: Builder, value: Value, count: int) -> Value:
    return extract(b, value, *[0] * count) if isinstance(value.type, VectorType) else value


def _replace_with_broadcast(rw: Rewriter, op: Op, new: Op) -> Outcome:
    return rw.replace(op, vector.Broadcast(rw.value(new), op.results[0].type))


@pattern(vector.ExtractStridedSlice)
def trim_extract_slice(op: vector.ExtractStridedSlice, rw: Rewriter) -> Outcome:
    """v[0:1, i:j] -> broadcast(v[0][i:j])"""
    if not (count := _droppable(op.source.type)):
        return _NONE_TO_DROP
    source = _peeled(rw, op.source, count)
    new = vector.ExtractStridedSlice(source, op.offsets[count:], op.sizes[count:])
    return _replace_with_broadcast(rw, op, new)


@pattern(vector.InsertStridedSlice, vector.Insert)
def trim_insertion(op: vector.InsertStridedSlice | vector.Insert, rw: Rewriter) -> Outcome:
    """insert(x, v) -> broadcast(insert(x[0], v[0]))"""
    of_value, of_dest = _droppable(op.value.type), _droppable(op.dest.type)
    if not of_value and not of_dest:
        return _NONE_TO_DROP
    value, dest = _peeled(rw, op.value, of_value), _peeled(rw, op.dest, of_dest)
    if isinstance(op, vector.InsertStridedSlice):
        new = vector.InsertStridedSlice(value, dest, op.offsets[of_dest:])
        return _replace_with_broadcast(rw, op, new)
    position = [*op.position, *[0] * of_value][of_dest:]
    return _replace_with_broadcast(rw, op, vector.Insert(value, dest, position))


@pattern(vector.ConstantMask)
def trim_constant_mask(op: vector.ConstantMask, rw: Rewriter) -> Outcome:
    """constant_mask [1, n] -> broadcast(constant_mask [n])"""
    type = op.result.type
    if not (count := _droppable(type)):
        return _NONE_TO_DROP
    sizes = [prod(op.sizes[: count + 1]), *op.sizes[count + 1 :]]
    new = vector.ConstantMask(sizes, vector.vector_of(dims_of(type)[count:], type.element))
    return _replace_with_broadcast(rw, op, new)


def _trimmed_mask(b: Builder, op: Transfer, count: int) -> Value | None:
    if op.mask is None:
        return None
    kept = vector.vector_of(dims_of(op.vector.type)[count:], op.vector.type.element)
    type = vector.transfer_mask_type(kept, op.permutation_map.without_results(range(count)))
    if vector.is_broadcastable(type, op.mask.type):
        return _peeled(b, op.mask, op.mask.type.rank - type.rank)
    return reshape(b, op.mask, dims_of(type))


@pattern(TransferRead, TransferWrite)
def trim_transfer(op: Transfer, rw: Rewriter) -> Outcome:
    """read: 1xN -> broadcast(read: N), and write(v) -> write(v[0])"""
    if op.masking:
        return MASKED
    if op.base_type.element is not op.vector.type.element:
        return Declined("the base has another element type")
    if not (count := _droppable(op.vector.type)):
        return _NONE_TO_DROP
    if any(dim is not None and not safe for dim, safe in zip(op.base_dims, op.in_bounds[:count])):
        return Declined("a leading dimension may be out of bounds")
    kept = range(count, op.transfer_rank)
    if isinstance(op, TransferRead):
        return _replace_with_broadcast(rw, op, read_dims(op, kept, _trimmed_mask(rw, op, count)))
    value = _peeled(rw, op.vector, count)
    return rw.replace(op, write_dims(op, value, kept, _trimmed_mask(rw, op, count)))


@pattern(Elementwise, vector.FMA)
def trim_elementwise(op: Op, rw: Rewriter) -> Outcome:
    """f(a, b) -> broadcast(f(a[0], b[0]))"""
    if not is_lanewise(op):
        return NOT_LANEWISE
    type = vector.vector_type(op.results[0])
    if not (count := _droppable(type)):
        return _NONE_TO_DROP
    operands = [_peeled(rw, value, count) for value in op.operands]
    return _replace_with_broadcast(rw, op, restated(op, operands, vector.part_type(type, count)))


@pattern(vector.Contract)
def trim_contraction(op: vector.Contract, rw: Rewriter) -> Outcome:
    """Drops the parallel loop of the result's first dimension."""
    if not _droppable(op.acc.type):
        return _NONE_TO_DROP
    loop, rw = op.loops[2][0], rw.at(before=op.root)
    if op.iterator_types[loop] != "parallel":
        return Declined("the result's first dimension is not parallel")
    operands = []
    for value, loops in zip(op.operands, op.loops):
        if loop in loops:
            at = loops.index(loop)
            if any(dim != UNIT_DIM for dim in dims_of(value.type)[:at]):
                value = rw.fold(vector.Transpose(value, [at, *without(range(len(loops)), [at])]))
            value = extract(rw, value, 0)
        operands.append(value)
    mask: Value | None = op.outer_mask
    if mask is not None:
        mask = reshape(rw, mask, without(op.loop_dims, [loop])) if loop else extract(rw, mask, 0)
    (result,) = vector.insert_masked(rw, contraction_like(op, operands, op.loops, [loop]), mask)
    return rw.replace(op.root, vector.Broadcast(result, op.result.type))


LEADING_DIM_PATTERNS = (
    trim_extract_slice,
    trim_insertion,
    trim_constant_mask,
    trim_transfer,
    trim_elementwise,
    trim_contraction,
)

"""Lowers masks: `vector.mask` to mask operands, and the ops that make masks to arithmetic."""

from __future__ import annotations

from pyopt.dialects import arith, func, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.shaped import dim_of
from pyopt.ir import Op, Value, constant_int
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.types import I1, I32, I64, INDEX, VectorType
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    Canonicalizations,
    Declined,
    Outcome,
    Pattern,
    Rewriter,
    apply_patterns,
    pattern,
)

from .building import MASKED, SCALABLE, both, broadcast, configured, stack, zeros


@pattern(vector.Mask)
def pass_mask_as_operand(op: vector.Mask, rw: Rewriter) -> Outcome:
    """mask m { access } -> access with m as its mask operand"""
    access = op.masked
    if not isinstance(access, vector.Transfer | vector.Gather):
        return Declined("it holds no transfer or gather")
    if op.passthru is not None:
        return Declined("a transfer has no operand for the passthru")
    if isinstance(access, vector.Transfer) and access.transfer_rank != access.vector.type.rank:
        return Declined("a transfer of a base whose elements are vectors takes no mask")
    own = access.mask
    if own is not None and vector.uniform_mask(own):
        own = None
    fields: dict[str, Value] = {"mask": both(rw, op.mask, own)}
    if isinstance(access, vector.Gather) and own is None:
        fields["pass_thru"] = zeros(rw, access.vector.type)
    lowered = access.clone()
    lowered.update(**fields)
    return rw.replace(op, lowered)


@register_pass("lower-vector-mask", anchor=func.Func)
def lower_vector_mask(root: Op) -> None:
    """Give each transfer or gather inside a `vector.mask` that mask as an operand instead."""
    apply_patterns(root, [pass_mask_as_operand, Canonicalizations([vector.Mask])])


def _row_type(mask: VectorType) -> VectorType:
    return vector.vector_of(vector.dims_of(mask)[1:], I1)


@pattern(vector.CreateMask)
def unroll_create_mask(op: vector.CreateMask, rw: Rewriter) -> Outcome:
    """create_mask(m, n) -> the rows `create_mask(n) if i < m else false`"""
    type = op.result.type
    if type.rank <= 1:
        return Declined("it is one row")
    if type.scalable[0]:
        return SCALABLE
    f, (height, *rest) = Arithmetic(rw), op.sizes
    on, off = f(vector.CreateMask(rest, _row_type(type))), zeros(rw, _row_type(type))
    rows = ((f.constant(at, INDEX) < height).select(on, off).value for at in range(type.shape[0]))
    return rw.replace(op, stack(rw, zeros(rw, type), rows))


@pattern(vector.ConstantMask)
def spell_out_constant_mask(op: vector.ConstantMask, rw: Rewriter) -> Outcome:
    """constant_mask [2] -> [true, true, false, ...], a row at a time"""
    type, (height, *rest) = op.result.type, op.sizes
    if type.rank <= 1:
        lanes = [int(at < height) for at in range(type.num_elements)]
        return rw.replace(op, arith.Constant(DenseElementsAttr.of_integers(type, lanes)))
    if type.scalable[0]:
        return SCALABLE
    row = rw.value(vector.ConstantMask(rest, _row_type(type)))
    return rw.replace(op, stack(rw, zeros(rw, type), [row] * height))


UNROLL_MASKS = (unroll_create_mask, spell_out_constant_mask)


def compare_with_lanes(op: vector.CreateMask, rw: Rewriter, *, narrow_indices: bool) -> Outcome:
    """create_mask(n) -> [0, 1, 2, ...] < broadcast(n)"""
    type = op.result.type
    if type.rank > 1 or type.is_scalable:
        return Declined("it is not one row of a fixed length")
    f, lanes = Arithmetic(rw), type.with_element(I32 if narrow_indices else I64)
    numbers = f(arith.Constant(DenseElementsAttr.of_integers(lanes, range(type.num_elements))))
    length = f(op.sizes[0]).cast(arith.IndexCast, lanes.element)
    return rw.replace(op, (numbers < broadcast(rw, length.value, lanes)).value)


@pattern(vector.TransferRead, vector.TransferWrite)
def mask_out_of_bounds(op: vector.Transfer, rw: Rewriter) -> Outcome:
    """A row that may pass the end of its base -> one in bounds, under create_mask(size - index)"""
    if op.is_in_bounds:
        return Declined("it is in bounds")
    if op.vector.type.rank != 1 or (along := op.base_dims[0]) is None:
        return Declined("it is not one row of its base")
    if op.masking:
        return MASKED
    room = Arithmetic(rw)(dim_of(rw, op.base, along)) - op.indices[along]
    within = rw.value(vector.CreateMask([room.value], op.mask_type))
    return rw.update(op, mask=both(rw, within, op.mask), in_bounds=[True])


@pattern(arith.Select)
def broadcast_condition(op: arith.Select, rw: Rewriter) -> Outcome:
    """select(c, [true], [false]) -> broadcast(c)"""
    condition, *choices = op.operands
    type = op.results[0].type
    if type is not VectorType([1], I1) or condition.type is not I1:
        return Declined("it does not choose between masks of one lane")
    if list(map(constant_int, choices)) != [1, 0]:
        return Declined("the choices are not true and false")
    return rw.replace(op, vector.Broadcast(condition, type))


def materialization_patterns(narrow_indices: bool = False) -> list[Pattern]:
    """`narrow_indices` promises that the lengths of masks fit in 32 bits."""
    compare = configured(compare_with_lanes, vector.CreateMask, narrow_indices=narrow_indices)
    return [compare, mask_out_of_bounds, broadcast_condition]

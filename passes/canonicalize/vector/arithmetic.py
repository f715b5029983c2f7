"""Reductions of one element, sums that a contraction can take in, and comparisons of steps."""

from __future__ import annotations

from pyopt.dialects.arith import AddF, AddI, CmpI, Select
from pyopt.dialects.vector import (
    UNIT_DIM,
    Contract,
    Extract,
    MultiReduction,
    Reduction,
    ShapeCast,
    Step,
    combine,
    dims_of,
    rank_of,
)
from pyopt.dialects.vector.constants import booleans, dense_of, number_of
from pyopt.ir import Type, Value, constant_int
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.types import VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_TOO_LONG = Declined("a reduced dimension has more than one element")


def _shaped_like(value: Value, type: Type, rw: Rewriter) -> Value:
    """The same elements, without some unit dimensions."""
    if isinstance(type, VectorType):
        return rw.value(ShapeCast(value, type.with_element(element_type(value.type))))
    return rw.value(Extract(value, [0] * rank_of(value.type)))


@canonicalization(Reduction, name="ElideSingleElementReduction")
def reduce_one_element(op: Reduction, rw: Rewriter) -> Outcome:
    """reduction(kind, [x], acc) -> kind(x, acc)"""
    if dims_of(op.source.type) not in ([], [UNIT_DIM]):
        return _TOO_LONG
    if op.masking and op.acc is None:
        return Declined("the mask may leave nothing to reduce")
    rw, type = rw.at(before=op.root), op.result.type
    mask = op.outer_mask and _shaped_like(op.outer_mask, type, rw)
    result = _shaped_like(op.source, type, rw)
    if op.acc is not None:
        result = combine(rw, op.kind, result, op.acc, fastmath=op.fastmath, mask=mask)
    return rw.replace(op.root, result)


@canonicalization(MultiReduction, name="ElideUnitDimsInMultiDimReduction")
def reduce_unit_dims(op: MultiReduction, rw: Rewriter) -> Outcome:
    """multi_reduction(kind, x : 4x1, acc) [1] -> kind(acc, x as 4)"""
    dims = dims_of(op.source.type)
    if any(dims[dim] != UNIT_DIM for dim in op.reduction_dims):
        return _TOO_LONG
    rw, type = rw.at(before=op.root), op.result.type
    mask = op.outer_mask and _shaped_like(op.outer_mask, type, rw)
    result = combine(rw, op.kind, op.acc, _shaped_like(op.source, type, rw))
    return rw.replace(op.root, result if mask is None else Select(mask, result, op.acc))


@canonicalization(AddI, AddF, name="CanonicalizeContractAdd")
def add_to_contraction(op: AddI | AddF, rw: Rewriter) -> Outcome:
    """contract(a, b, 0) + c -> contract(a, b, c)"""
    for product, addend in op.operands, op.operands[::-1]:
        contract = product.owner
        if isinstance(contract, Contract) and contract.kind == "add" and _is_zero(contract.acc):
            return rw.replace(op, rw.clone(contract, {contract.acc: addend}))
    return Declined("neither operand is a sum of products that starts from zero")


def _is_zero(value: Value) -> bool:
    number = number_of(value)
    return number.bits == 0 if isinstance(number, FloatAttr) else constant_int(value) == 0


@canonicalization(Step, name="StepCompareFolder")
def compare_step(op: Step, rw: Rewriter) -> Outcome:
    """[0, 1, ..., n - 1] < c -> true, if n <= c"""
    if op.result.type.is_scalable:
        return Declined("the length is not known")
    last = op.result.type.shape[0] - 1
    for user, position in op.result.uses:
        if not isinstance(user, CmpI) or position or not dense_of(user.rhs):
            continue
        if (bound := constant_int(user.rhs)) is None or user.predicate[0] == "s":
            continue
        if bound >= last + (user.predicate not in ("ule", "ugt")):
            answer = booleans(user.compute(last, bound), user.result.type)
            return rw.replace(user, rw.at(after=user).constant(answer))
    return Declined("no comparison with it has the same answer in every lane")

"""Giving new tensors the most static types that their operands and users allow."""

from __future__ import annotations

from pyopt.dialects.shaped import can_fold_into_producer, is_as_static
from pyopt.dialects.shaped.base import dynamic_only, ranked_type
from pyopt.dialects.tensor import Cast, Concat, Empty, Generate
from pyopt.ir.folding import static_shape
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, canonicalization

from ..shaped.static import made_static, replace_with_cast


@canonicalization(Cast, name="FoldEmptyTensorWithCastOp")
def cast_of_empty(op: Cast, rw: Rewriter) -> Outcome:
    """cast(empty(n) : ?) : 4 -> empty() : 4"""
    empty = op.source.owner
    if not isinstance(empty, Empty) or not can_fold_into_producer(op):
        return Declined("it does not refine an empty tensor")
    known = ranked_type(op.result).shape
    sizes = [size if n == DYNAMIC else n for size, n in zip(empty.sizes, known)]
    return rw.replace(op, Empty.create(dynamic_only(sizes), op.result_types))


@canonicalization(Empty, name="ReplaceEmptyTensorStaticShapeDims")
def static_empty(op: Empty, rw: Rewriter) -> Outcome:
    """empty(%c4) : ? -> cast(empty() : 4)"""
    sizes, type = made_static(op.sizes), op.result.type
    if sizes == op.sizes:
        return Declined("no size is a constant")
    return replace_with_cast(op, Empty(sizes, type.element, type.encoding), rw)


@canonicalization(Generate, name="StaticTensorGenerate")
def static_generate(op: Generate, rw: Rewriter) -> Outcome:
    """generate %c4 : ? -> cast(generate : 4)"""
    sizes = made_static(op.sizes)
    if sizes == op.sizes:
        return Declined("no size is a constant")
    type = op.result.type.with_shape(static_shape(sizes))
    return replace_with_cast(op, Generate(type, dynamic_only(sizes), op.body.take()), rw)


@canonicalization(Concat, name="SingleInputConcatOp")
def concat_of_one(op: Concat, rw: Rewriter) -> Outcome:
    """concat(x) -> cast(x)"""
    if len(op.inputs) != 1:
        return Declined("there are several inputs")
    return replace_with_cast(op, op.inputs[0], rw)


@canonicalization(Concat, name="InferConcatOperandTypes")
def static_concat_inputs(op: Concat, rw: Rewriter) -> Outcome:
    """Casts each input to the sizes that the others have across the concatenation."""
    joint = Concat.infer_type(op.dim, op.inputs)
    outcome: Outcome = Declined("the inputs are equally static")
    for position, value in enumerate(op.inputs):
        shape = list(joint.shape)
        shape[op.dim] = value.type.shape[op.dim]
        if (type := joint.with_shape(shape)) is not value.type:
            rw.set_operand(op, position, rw.value(Cast(value, type)))
            outcome = REWRITTEN
    return outcome


@canonicalization(Concat, name="InferConcatResultType")
def static_concat(op: Concat, rw: Rewriter) -> Outcome:
    """concat(2, 3) : ? -> cast(concat(2, 3) : 5)"""
    type = Concat.infer_type(op.dim, op.inputs)
    if is_as_static(op.result.type, type):
        return Declined("the inputs add nothing to the result's type")
    return replace_with_cast(op, Concat(op.dim, op.inputs, type), rw)

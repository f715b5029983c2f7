"""Ridding a generic of operands whose contents are known, or do not matter."""

from __future__ import annotations

from itertools import product

from pyopt.dialects import arith, linalg, tensor
from pyopt.dialects.linalg.shapes import determine_loops
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.base import dynamic_only
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap, DimExpr
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.elements import DenseElementsAttr, storage_size
from pyopt.ir.folding import constant_scalar
from pyopt.ir.types import ComplexType, TensorType, contiguous_strides
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, pattern

from .producers import has_one_use


@pattern(linalg.Generic, name="FoldFillWithGenericOp")
def inline_fill(op: linalg.Generic, rw: Rewriter) -> Outcome:
    """generic{f(.)}(fill(c)) -> generic{f(c)}(fill(c))"""
    if not op.has_tensor_semantics:
        return Declined("it is not on tensors")
    outcome: Outcome = Declined("no input that it reads is a fill")
    for operand, argument in zip(op.inputs, op.body.entry.arguments):
        if argument.is_used and isinstance(operand.owner, linalg.Fill):
            scalar = arith.cast_scalar(rw, operand.owner.inputs[0], argument.type)
            outcome = outcome if scalar is None else rw.replace_uses(argument, scalar)
    return outcome


def without_inputs(op: linalg.Generic, scalars: dict[int, Value], rw: Rewriter) -> Outcome:
    """Replaces the op by one whose body uses `scalars` for the inputs at those positions."""
    body = op.body.clone({op.argument_for(i): scalar for i, scalar in scalars.items()})
    inputs = [value for i, value in enumerate(op.inputs) if i not in scalars]
    maps = [map for i, map in enumerate(op.indexing_maps) if i not in scalars]
    return rw.replace(op, linalg.Generic(inputs, op.inits, maps, op.iterator_types, body))


@pattern(linalg.Generic, name="FoldScalarOrSplatConstant")
def inline_splat(op: linalg.Generic, rw: Rewriter) -> Outcome:
    """generic{f(., .)}(x, splat(c)) -> generic{f(., c)}(x)"""
    if not op.has_tensor_semantics:
        return Declined("it is not on tensors")
    for position, operand in enumerate(op.inputs):
        scalar = constant_scalar(operand)
        if isinstance(scalar, IntegerAttr | FloatAttr):
            if scalar.type is not op.argument_for(position).type:
                continue
            others = [map for i, map in enumerate(op.indexing_maps) if i != position]
            if not determine_loops(others, op.num_loops):
                return Declined("a loop would lose its size")
            return without_inputs(op, {position: rw.constant(scalar)}, rw)
    return Declined("no input is a splat constant")


def _covers(op: linalg.Generic, map: AffineMap, type: TensorType) -> bool:
    """Whether an output with this map has every element written."""
    others = [n for loop, n in enumerate(op.static_loop_sizes) if not map.uses_dim(loop)]
    return (
        all(size > 0 for size in others)  # A dynamic loop may never run.
        and map.is_projected_permutation_with_zeros
        and all(isinstance(e, DimExpr) or size == 1 for e, size in zip(map.results, type.shape))
    )


@pattern(linalg.Generic, name="RemoveOutsDependency")
def forget_unread_init(op: linalg.Generic, rw: Rewriter) -> Outcome:
    """An init that is overwritten whole, unread, only gives a shape: outs(x) -> outs(empty)"""
    outcome: Outcome = Declined("each init is read, or is empty already")
    for position, init in zip(op.init_positions, op.inits):
        type = init.type
        if not isinstance(type, TensorType) or "sparse" in str(type.encoding):
            continue
        is_needed = op.argument_for(position).is_used or isinstance(init.owner, tensor.Empty)
        if not is_needed and _covers(op, op.indexing_maps[position], type):
            sizes = dynamic_only(sizes_of(rw, init))
            op.set_operand(position, rw.value(tensor.Empty.create(sizes, [type])))
            outcome = REWRITTEN
    return outcome if isinstance(outcome, Declined) else rw.modified(op)


@pattern(linalg.StructuredOp, name="FoldConstantTranspose")
def transpose_constant(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """transpose(constant) -> constant"""
    block = op.body.entry
    if len(op.results) != 1 or len(op.inputs) != 1 or block.first is not block.last:
        return Declined("it is not a plain copy")
    source, type = op.inputs[0].owner, op.results[0].type
    if block.terminator.operands != (block.arguments[0],):
        return Declined("it is not a plain copy")
    if not isinstance(source, arith.Constant) or not isinstance(source.constant, DenseElementsAttr):
        return Declined("its input is not a dense constant")
    if not isinstance(type, TensorType) or not type.is_static:
        return Declined("its result is not static")
    if isinstance(type.element, ComplexType) or not has_one_use(source):
        return Declined("the constant is complex, or has other uses")
    if not all(map.is_permutation for map in op.indexing_maps):
        return Declined("a map is not a permutation")
    read, written = (map.dim_positions for map in op.indexing_maps)
    constant, size = source.constant, storage_size(type.element)
    data = constant.data
    if not constant.is_splat:
        strides = dict(zip(read, contiguous_strides(constant.type.shape)))
        steps = [range(0, n * strides[loop], strides[loop]) for loop, n in zip(written, type.shape)]
        starts = [sum(parts) * size for parts in product(*steps)] if 0 not in type.shape else []
        data = b"".join([data[start : start + size] for start in starts])
    return rw.replace(op, arith.Constant(DenseElementsAttr(type, data)))

"""Small rewrites of contractions."""

from __future__ import annotations

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg import BatchMatmul, Matmul, StructuredOp
from pyopt.dialects.linalg.elementwise import Add
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Value
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.folding import constant_scalar
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .classify import combiner_of, is_contraction
from .layout.packing import unfolded_size


def transpose_matmul(op: StructuredOp, rw: Rewriter, input: int = 0) -> StructuredOp | Declined:
    """matmul(A, B) -> matmul(transpose(A), B), with maps that read that input by columns"""
    if not isinstance(op, Matmul | BatchMatmul) or op.indexing_maps != op.default_maps:
        return Declined("it is not a matmul with the usual maps")
    if not op.has_tensor_semantics:
        return Declined("the op is not on tensors")
    inputs, maps = list(op.inputs), list(op.indexing_maps)
    source, type = inputs[input], ranked_type(inputs[input])
    order = [*range(type.rank - 2), type.rank - 1, type.rank - 2]
    sizes = [unfolded_size(rw, source, axis) for axis in order]
    empty = rw.value(tensor.Empty(sizes, type.element))
    inputs[input] = rw.value(linalg.Transpose(source, empty, order))
    maps[input] = maps[input].submap(order)
    new = op.__class__(inputs, op.inits[0], given_maps=maps, cast=op.cast)
    rw.replace(op, new)
    return new


def _is_zero(value: Value) -> bool:
    while isinstance(value.owner, linalg.Fill | linalg.Copy):
        value = value.owner.inputs[0]
    constant = constant_scalar(value)
    return isinstance(constant, IntegerAttr | FloatAttr) and constant.value == 0


@pattern(Add, name="FoldAddIntoDest")
def add_into_destination(op: Add, rw: Rewriter) -> Outcome:
    """x + matmul(A, B, 0) -> matmul(A, B, x)"""
    if not op.has_tensor_semantics:
        return Declined("it is not on tensors")
    for product, other in op.inputs, op.inputs[::-1]:
        later = product.owner
        if isinstance(later, StructuredOp) and Dominance().is_available(other, later):
            break
    else:
        return Declined("neither term is a structured op that the other comes before")
    if not is_contraction(later) or combiner_of(later) is None or not product.has_one_use:
        return Declined("the later term is not a contraction that only it uses")
    if not _is_zero(later.inits[0]):
        return Declined("the contraction does not start from zero")
    loops = later.indexing_maps[-1].dim_positions
    if list(loops) != sorted(loops):
        return Declined("the contraction transposes its result")
    if not product.type is other.type is op.results[0].type:
        return Declined("the terms are of different types")
    rw.set_operand(later, later.init_positions[0], other)
    return rw.replace(op, product)

"""Running an elementwise op as a single loop."""

from __future__ import annotations

from itertools import pairwise

from pyopt.dialects import arith, linalg, memref, tensor
from pyopt.dialects.linalg import Generic, StructuredOp
from pyopt.dialects.shaped import Groups
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.reshapes import collapsed_shape
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.types import DYNAMIC, MemRefType
from pyopt.rewrite import Declined, Rewriter

from .classify import is_elementwise


def flatten(op: StructuredOp, rw: Rewriter) -> StructuredOp | Declined:
    """f(x, init) -> expand(f(collapse(x), collapse(init)))"""
    if not is_elementwise(op):
        return Declined("the op is not elementwise")
    if op.num_loops <= 1:
        return op
    if not all(map.is_identity or not map.results for map in op.indexing_maps):
        return Declined("an operand is transposed or broadcast")
    groups = [list(range(op.num_loops))]
    if any(not _is_contiguous(type) for type in op.operand_types if isinstance(type, MemRefType)):
        return Declined("a buffer may not be contiguous")
    extents = op.loop_sizes(rw)
    operands = [
        _flattened(value, groups, rw) if map.results else value
        for value, map in zip(op.operands, op.indexing_maps)
    ]
    count = len(op.inputs)
    new: StructuredOp
    if isinstance(op, linalg.Pointwise | linalg.Map):
        new = rw.insert(op.clone_onto(operands))
    else:
        maps = [AffineMap.projection(1, [0] if map.results else []) for map in op.indexing_maps]
        new = rw.insert(
            Generic(operands[:count], operands[count:], maps, ["parallel"], op.body.take())
        )
    if indices := new.index_ops:
        inside = rw.at(start=new.body.entry)
        counters: list[Value] = [inside.value(linalg.Index(0))]
        for extent in reversed(extents[1:]):
            rest, size = counters[0], inside.index(extent)
            digit = inside.fold(arith.RemSI(rest, size))
            counters[:1] = inside.fold(arith.DivSI(rest, size)), digit
        for index in indices:
            rw.replace(index, counters[index.dim])
    results = []
    for result, init in zip(new.results, op.inits):
        type = ranked_type(init)
        sizes = [extent if n == DYNAMIC else n for n, extent in zip(type.shape, extents)]
        results.append(rw.value(tensor.ExpandShape(result, groups, sizes, type)))
    rw.replace(op, results)
    return new


def _flattened(value: Value, groups: Groups, rw: Rewriter) -> Value:
    type = ranked_type(value)
    if isinstance(type, MemRefType):
        return rw.value(memref.CollapseShape(value, groups))
    flat = type.with_shape(collapsed_shape(type.shape, groups))  # It keeps the encoding.
    return rw.value(tensor.CollapseShape(value, groups, flat))


def _is_contiguous(type: MemRefType) -> bool:
    """Whether that is certain."""
    layout = type.strides_and_offset()
    if type.layout is None or layout is None:
        return type.layout is None
    spans = [(size, stride) for size, stride in zip(type.shape, layout[0]) if size != 1]
    return all(
        min(size, stride) >= 0 and outer == size * stride
        for (_, outer), (size, stride) in pairwise(spans)
    )

"""Lowers transfers whose lanes are not neighbours to loops over their elements."""

from __future__ import annotations

from pyopt.dialects import arith, memref, vector
from pyopt.dialects.scf.building import Values, repeat
from pyopt.dialects.vector import Transfer, TransferRead, TransferWrite
from pyopt.ir import Builder, Index, Value
from pyopt.ir.types import I1, MemRefType, VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ..building import MASKED, broadcast, extract, insert
from .steps import ON_TENSOR, REINTERPRETS, Row, bounds_along, guard, written_tensor


@pattern(TransferRead, TransferWrite)
def transfer_elements(op: Transfer, rw: Rewriter) -> Outcome:
    """A transfer of one strided row -> a loop of loads or stores"""
    base, dims = op.base.type, vector.dims_of(op.vector.type)
    if len(dims) != 1:
        return Declined("it is not one row")
    if not isinstance(base, MemRefType):
        return ON_TENSOR
    if op.is_minor_identity and vector.has_unit_stride(base):
        return Declined("its lanes are neighbours")
    if base.element is not op.vector.type.element:
        return REINTERPRETS
    if op.masking:
        return MASKED

    def lane(b: Builder, step: Value, filled: Values) -> Values:
        indices = Row.at(b, op, step).indices

        def access(b: Builder) -> Values:
            if filled:
                return [insert(b, b.value(memref.Load(op.base, indices)), filled[0], step)]
            return b.insert(memref.Store(extract(b, op.vector, step), op.base, indices)).results

        return guard(b, op, step, filled, access)

    bounds = bounds_along(rw, dims[0])
    padded = [broadcast(rw, op.padding, op.vector.type)] if isinstance(op, TransferRead) else []
    return rw.replace(op, repeat(rw, bounds, padded, lane))


def _height(b: Builder, type: VectorType, size: Index) -> Value:
    """How many of the scalable rows a mask of that size has on. A static size scales."""
    scale = b.value(vector.VScale())
    scaled = b.value(arith.MulI(scale, b.index(size if isinstance(size, int) else type.shape[0])))
    return scaled if isinstance(size, int) else b.value(arith.MinSI(size, scaled))


def write_scalable_transpose(op: TransferWrite, rw: Rewriter, *, tensors: bool) -> Outcome:
    """write(transpose(v): [N]xM) -> a loop that writes each column of v"""
    type, transpose, mask = op.vector.type, op.vector.owner, op.mask and op.mask.owner
    if op.is_on_tensor and not tensors:
        return ON_TENSOR
    if type.scalable != (True, False) or not isinstance(transpose, vector.Transpose):
        return Declined("it does not write the transpose of some scalable rows")
    if not op.permutation_map.is_identity or not op.is_in_bounds or transpose.permutation != (1, 0):
        return Declined("it does not write a matrix in bounds")
    if mask is not None and not isinstance(mask, vector.CreateMask | vector.ConstantMask):
        return Declined("the mask is not a box")
    if op.masking:
        return MASKED
    row_type, lanes = VectorType(type.shape[1:], type.element), None
    height = _height(rw, type, mask.sizes[0]) if mask else None
    rows = [extract(rw, transpose.source, at) for at in range(type.shape[1])]
    bounds = rw.index(0), height or _height(rw, type, type.shape[0]), rw.index(1)
    if mask is not None:
        lanes = rw.value(vector.CreateMask([rw.index(mask.sizes[1])], row_type.with_element(I1)))

    def column(b: Builder, step: Value, tensor: Values) -> Values:
        target = Row.at(b, op, step)
        elements = [extract(b, row, step) for row in rows]
        return target.write(b, b.value(vector.FromElements(elements, row_type)), lanes, tensor)

    return rw.replace(op, repeat(rw, bounds, written_tensor(op), column))

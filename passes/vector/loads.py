"""Lowers transfers that are in bounds and contiguous to loads and stores."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.dialects.vector import UNIT_DIM, Transfer, TransferRead, TransferWrite
from pyopt.ir import Op
from pyopt.ir.types import MemRefType, VectorType
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter

from .building import MASKED, broadcast, configured
from .permutations import is_minor_with_broadcasts


def _accessed_type(op: Transfer) -> VectorType:
    """That of its vector, before any broadcast."""
    dims = vector.dims_of(op.vector.type)
    for at, along in enumerate(op.base_dims):
        if along is None:
            dims[at] = UNIT_DIM
    return vector.vector_of(dims, op.vector.type.element)


def _why_no_plain_access(op: Transfer, max_rank: int) -> Declined | None:
    base, type = op.base.type, op.vector.type
    if type.rank > max_rank:
        return Declined("the vector's rank is too high")
    if op.masking:
        return MASKED
    if not is_minor_with_broadcasts(op.base_dims, op.base_type.rank):
        return Declined("it does not run along the base's last dimensions, in order")
    if not isinstance(base, MemRefType) or not vector.has_unit_stride(base):
        return Declined("the base is not a buffer whose last stride is 1")
    if base.element not in (type.element, _accessed_type(op)) or base.rank < type.rank:
        return Declined("the base has another element type")
    if not op.is_in_bounds:
        return Declined("it may be out of bounds")
    if op.mask is not None and type.rank != 1:
        return Declined("only one row can have a mask")
    return None


def lower_transfer(op: Transfer, rw: Rewriter, *, max_rank: int) -> Outcome:
    """transfer_read -> load or maskedload; transfer_write -> store or maskedstore"""
    if (problem := _why_no_plain_access(op, max_rank)) is not None:
        return problem
    access: Op
    if isinstance(op, TransferRead):
        type = _accessed_type(op)
        if op.mask is None:
            access = vector.Load(type, op.base, op.indices)
        else:
            padding = broadcast(rw, op.padding, type)
            access = vector.MaskedLoad(op.base, op.indices, op.mask, padding)
        if op.has_broadcast:
            access = vector.Broadcast(rw.value(access), op.vector.type)
    elif op.mask is None:
        access = vector.Store(op.vector, op.base, op.indices)
    else:
        access = vector.MaskedStore(op.vector, op.base, op.indices, op.mask)
    return rw.replace(op, access)


def transfer_patterns(max_transfer_rank: int = 1) -> list[Pattern]:
    return [configured(lower_transfer, TransferRead, TransferWrite, max_rank=max_transfer_rank)]

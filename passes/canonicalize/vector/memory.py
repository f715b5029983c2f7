"""Masked loads and stores whose masks or offsets are known."""

from __future__ import annotations

from pyopt.dialects.vector import (
    Gather,
    Load,
    MaskedAccess,
    MaskedLoad,
    MaskedStore,
    Scattered,
    Step,
    Store,
    has_unit_stride,
    uniform_mask,
)
from pyopt.dialects.vector.constants import dense_of
from pyopt.ir import Value
from pyopt.ir.types import MemRefType, VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_STRIDED = Declined("the elements along the base's last dimension are not neighbours in memory")


def _has_rows(op: MaskedAccess) -> bool:
    return isinstance(op.base.type, MemRefType) and has_unit_stride(op.base.type)


@canonicalization(MaskedAccess)
def access_no_lane(op: MaskedAccess, rw: Rewriter) -> Outcome:
    """load(x, false, pass_thru) -> pass_thru, and store(v, x, false) -> x"""
    if uniform_mask(op.mask) is not False:
        return Declined("the mask is not known to be all false")
    return rw.replace(op, [op.base] * len(op.results) if op.is_write else op.pass_thru)


@canonicalization(MaskedAccess)
def access_every_lane(op: MaskedAccess, rw: Rewriter) -> Outcome:
    """maskedload(x, true) -> load(x), and likewise for stores"""
    if isinstance(op, Scattered) or not uniform_mask(op.mask):
        return Declined("it is not known to touch a whole run of neighbours")
    if not _has_rows(op) or op.vector.type.rank > len(op.indices):
        return _STRIDED
    if op.is_write:
        return rw.replace(op, Store(op.vector, op.base, op.indices))
    return rw.replace(op, Load(op.vector.type, op.base, op.indices))


@canonicalization(Scattered, name="FoldContiguousGather")
def access_neighbours(op: Scattered, rw: Rewriter) -> Outcome:
    """gather(x, [0, 1, 2, ...]) -> maskedload(x), and likewise for scatters"""
    if not _counts_up(op.index_vector):
        return Declined("the offsets are not 0, 1, 2 and so on")
    if not _has_rows(op):
        return _STRIDED
    if not isinstance(op, Gather):
        return rw.replace(op, MaskedStore(op.vector, op.base, op.indices, op.mask))
    if op.masking:
        return Declined("a masked load cannot stand in a `vector.mask`")
    return rw.replace(op, MaskedLoad(op.base, op.indices, op.mask, op.pass_thru))


def _counts_up(offsets: Value[VectorType]) -> bool:
    if offsets.type.rank != 1 or offsets.type.is_scalable:
        return False
    if (table := dense_of(offsets)) is None:
        return isinstance(offsets.owner, Step)
    if table.is_splat and offsets.type.num_elements > 1:
        return False
    return all(offset == lane for lane, offset in enumerate(table.integers()))

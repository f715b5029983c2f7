"""Takes the transposes and broadcasts out of transfers, which leaves them minor identities."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import vector
from pyopt.dialects.vector import UNIT_DIM, Transfer, TransferRead, TransferWrite, dims_of
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.positions import inverse_permutation
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import MASKED, broadcast, transpose

_NESTED = Declined("the base's elements are vectors")


def is_minor_with_broadcasts(base_dims: Sequence[int | None], base_rank: int) -> bool:
    """Whether each dimension either repeats an element or is where the minor identity has it."""
    first = base_rank - len(base_dims)
    return first >= 0 and all(dim in (None, at) for at, dim in enumerate(base_dims, first))


def read_dims(op: TransferRead, picked: Sequence[int], mask: Value | None) -> TransferRead:
    """A detached read of only these dimensions of the op's vector, in this order."""
    dims = dims_of(op.vector.type)
    return TransferRead(
        vector.vector_of([dims[at] for at in picked], op.vector.type.element),
        op.base,
        op.indices,
        op.padding,
        permutation_map=op.permutation_map.submap(picked),
        in_bounds=[op.in_bounds[at] for at in picked],
        mask=mask,
    )


def write_dims(
    op: Transfer, value: Value, picked: Sequence[int], mask: Value | None
) -> TransferWrite:
    """A detached write of a value that has only these dimensions of the op's, in this order."""
    return TransferWrite(
        value,
        op.base,
        op.indices,
        permutation_map=op.permutation_map.submap(picked),
        in_bounds=[op.in_bounds[at] for at in picked],
        mask=mask,
    )


def transfer_in_order(op: Transfer, rw: Rewriter, order: Sequence[int]) -> Outcome:
    """Transfers the vector's dimensions in another order, and transposes to make up for it."""
    if isinstance(op, TransferWrite):
        return rw.replace(op, write_dims(op, transpose(rw, op.vector, order), order, op.mask))
    assert isinstance(op, TransferRead)
    read = rw.value(read_dims(op, order, op.mask))
    return rw.replace(op, transpose(rw, read, inverse_permutation(order)))


def _minor_order(op: Transfer) -> list[int] | None:
    """The order of the vector's dimensions that lines them up with the base's last ones."""
    first = op.base_type.rank - op.transfer_rank
    moving = {dim - first: at for at, dim in enumerate(op.base_dims) if dim is not None}
    if any(place < 0 for place in moving):
        return None
    repeating = (at for at, dim in enumerate(op.base_dims) if dim is None)
    return [moving[at] if at in moving else next(repeating) for at in range(op.transfer_rank)]


@pattern(TransferRead, TransferWrite)
def transpose_apart(op: Transfer, rw: Rewriter) -> Outcome:
    """read(m) by (d1, d0) -> transpose(read(m)); write(v) by (d1, d0) -> write(transpose(v))"""
    if op.masking:
        return MASKED
    if op.transfer_rank != op.vector.type.rank:
        return _NESTED
    order = _minor_order(op)
    if order is None:
        return Declined("it skips one of the base's last dimensions")
    if order == sorted(order):
        return Declined("the dimensions are in order")
    return transfer_in_order(op, rw, order)


@pattern(TransferRead)
def broadcast_apart(op: TransferRead, rw: Rewriter) -> Outcome:
    """read(m) by (0, d1) -> broadcast(read(m) by (d1))"""
    if op.masking:
        return MASKED
    rank, base_dims = op.transfer_rank, op.base_dims
    if rank != op.vector.type.rank:
        return _NESTED
    repeating = next((at for at, dim in enumerate(base_dims) if dim is not None), rank)
    if not repeating:
        return Declined("it does not start with a broadcast")
    if not is_minor_with_broadcasts(base_dims[repeating:], op.base_type.rank):
        return Declined("the other dimensions are not the base's last, in order")
    read = rw.value(read_dims(op, range(repeating, rank), op.mask))
    return rw.replace(op, vector.Broadcast(read, op.vector.type))


@pattern(TransferWrite)
def write_skipped_dims(op: TransferWrite, rw: Rewriter) -> Outcome:
    """write(v: 4) by (d0) of (d0, d1) -> write(broadcast(v): 1x4) by (d1, d0)"""
    if op.masking:
        return MASKED
    if op.transfer_rank != op.vector.type.rank:
        return _NESTED
    if _minor_order(op) is not None:
        return Declined("it skips none of the base's last dimensions")
    written, rank = op.permutation_map.dim_positions, op.base_type.rank
    skipped = [dim for dim in range(min(written), rank) if dim not in written]

    def widen(value: Value) -> Value:
        type = vector.vector_type(value)
        dims = [UNIT_DIM] * len(skipped) + dims_of(type)
        return broadcast(rw, value, vector.vector_of(dims, type.element))

    value, mask = widen(op.vector), None
    if op.mask is not None:
        mask = transpose(rw, widen(op.mask), inverse_permutation([*skipped, *sorted(written)]))
    write = TransferWrite(
        value,
        op.base,
        op.indices,
        permutation_map=AffineMap.projection(rank, [*skipped, *written]),
        in_bounds=[True] * len(skipped) + list(op.in_bounds),
        mask=mask,
    )
    return rw.replace(op, write)


PERMUTATION_PATTERNS = (transpose_apart, broadcast_apart, write_skipped_dims)

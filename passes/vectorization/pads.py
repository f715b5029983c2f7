"""Leaving a pad's border to the transfers around it, whose lanes may be out of bounds."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pyopt.analysis.bounds import Size, compare
from pyopt.dialects import tensor, vector
from pyopt.ir import Op, Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Pattern, Rewriter, pattern

from ..tensor.decompose import padding_outside
from .transfers import origin
from .vectorizer import fit_in_lanes

User = TypeVar("User", bound=Op)
UserRewrite = Callable[[tensor.Pad, User, Rewriter], Outcome]


def _for_users(kind: type[User], name: str) -> Callable[[UserRewrite[User]], Pattern]:
    """Makes a pattern that tries a rewrite on each such user of a pad with a plain high border."""

    def make(rewrite: UserRewrite[User]) -> Pattern:
        def on_pad(pad: tensor.Pad, rw: Rewriter) -> Outcome:
            if not pad.has_zero_low or pad.padding_value is None:
                return Declined("the border is not of one value, at the high ends only")
            users = [user for user in dict.fromkeys(pad.users) if isinstance(user, kind)]
            outcomes = [rewrite(pad, user, rw.at(before=user)) for user in users]
            if any(outcomes):
                return REWRITTEN
            return outcomes[0] if outcomes else Declined(f"no {kind.name} uses it")

        on_pad.__name__ = rewrite.__name__
        return pattern(tensor.Pad, benefit=2, name=name)(on_pad)

    return make


def _padding(pad: tensor.Pad, rw: Rewriter) -> Value:
    padding = padding_outside(pad, rw)
    assert padding is not None
    return padding


def _checks_border(pad: tensor.Pad, op: vector.Transfer) -> bool:
    """Whether each padded dimension is one along which the transfer can run out of bounds."""
    return set(pad.padded_dims) <= set(op.base_dims)


@_for_users(vector.TransferRead, "PadOpVectorizationWithTransferReadPattern")
def read_of_pad(pad: tensor.Pad, op: vector.TransferRead, rw: Rewriter) -> Outcome:
    """read(pad(x, p)) -> read(x, padding=p)"""
    if not op.is_in_bounds or op.is_masked:
        return Declined("the read needs its own padding")
    if not _checks_border(pad, op):
        return Declined("the read may start in the border")
    in_bounds = [False] * op.transfer_rank
    return rw.update(op, base=pad.source, padding=_padding(pad, rw), in_bounds=in_bounds)


@_for_users(vector.TransferWrite, "PadOpVectorizationWithTransferWritePattern")
def write_to_pad(pad: tensor.Pad, op: vector.TransferWrite, rw: Rewriter) -> Outcome:
    """write(v, pad(x))[size of x] -> write(v, x)"""
    trim = op.users[0] if len(op.users) == 1 else None
    if not op.transfer_rank or not isinstance(trim, tensor.ExtractSlice):
        return Declined("the write's only user is not a slice")
    if not _checks_border(pad, op):
        return Declined("the write may start in the border")
    is_corner = trim.has_zero_offsets and trim.has_unit_strides
    if not is_corner or trim.result.type is not pad.source.type:
        return Declined("the slice is not where the pad's source is")
    if not all(compare(Size(pad.source, dim), "==", size) for dim, size in enumerate(trim.sizes)):
        return Declined("the slice is not known to be as large as the pad's source")
    map = op.permutation_map
    write = vector.TransferWrite(
        op.vector, pad.source, op.indices, permutation_map=map, mask=op.mask
    )
    rw.replace(trim, rw.insert(write))
    return rw.erase(op)


@_for_users(tensor.InsertSlice, "PadOpVectorizationWithInsertSlicePattern")
def insertion_of_pad(pad: tensor.Pad, op: tensor.InsertSlice, rw: Rewriter) -> Outcome:
    """pad(x, p) into y -> write(read(x, padding=p), y)"""
    type = pad.result.type
    if op.dest is pad.result or not op.has_unit_strides:
        return Declined("the pad is the destination, or the slice is strided")
    if not type.is_static or 0 in type.shape or not fit_in_lanes([type.element]):
        return Declined("no vector has the shape and the elements of the pad")
    if op.dropped_dims != tuple(range(op.dest.type.rank - type.rank)):
        return Declined("the pad does not fill the last dimensions")
    indices, whole = origin(rw, pad.source), VectorType(type.shape, type.element)
    read = rw.value(vector.TransferRead(whole, pad.source, indices, _padding(pad, rw)))
    offsets, in_bounds = rw.indices(op.offsets), [True] * type.rank
    return rw.replace(op, vector.TransferWrite(read, op.dest, offsets, in_bounds=in_bounds))


PAD_PATTERNS = (read_of_pad, write_to_pad, insertion_of_pad)

"""Keeping vectors out of memory: a read takes what was written, and an unread write goes.

vector.transfer_write %a, %m[%i]
%b = vector.transfer_read %m[%i]      ->     vector.transfer_write %c, %m[%i], with %a for %b
vector.transfer_write %c, %m[%i]
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeGuard

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import vector
from pyopt.ir import Op
from pyopt.ir.builder import Listener
from pyopt.ir.traits import RECURSIVE_EFFECTS
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Outcome, Rewriter

from .origins import uncast_buffer


def forward_transfers(root: Op, listener: Listener | None = None) -> None:
    aliases = Aliases()
    # Reads go first, since each that is gone may leave a write unread.
    for read in root.walk(vector.TransferRead):
        if not read.is_on_tensor:
            rw = Rewriter(before=read, listener=listener)
            explain("forward_written_vector", read, _forward(read, rw, aliases))
    for write in root.walk(vector.TransferWrite):
        if not write.is_on_tensor:
            rw = Rewriter(before=write, listener=listener)
            explain("erase_overwritten_vector", write, _erase_overwritten(write, rw, aliases))


def _forward(read: vector.TransferRead, rw: Rewriter, aliases: Aliases) -> Outcome:
    if read.is_masked or not read.is_in_bounds:
        return Declined("it may leave out some lanes")
    for op in _outwards(read, "prev"):
        if _is_twin(op, read) and not op.is_masked:
            return rw.replace(read, op.vector)
        if _may_touch(op, read, "write", aliases):
            return Declined(f"a {op.name} may change what it reads")
    return Declined("nothing before it writes the same lanes")


def _erase_overwritten(write: vector.TransferWrite, rw: Rewriter, aliases: Aliases) -> Outcome:
    for op in _outwards(write, "next"):
        if _is_twin(op, write) and op.mask is write.mask:
            return rw.erase(write.root)
        if _may_touch(op, write, "read", aliases):
            return Declined(f"a {op.name} may read what it writes")
    return Declined("nothing after it writes the same lanes")


def _outwards(op: Op, direction: Literal["prev", "next"]) -> Iterator[Op]:
    """The ops that are sure to run before or after it, nearest first, with those around it."""
    while True:
        neighbour = getattr(op, direction)
        if neighbour is None:
            neighbour = op.parent_op
            is_plain = neighbour and neighbour.traits & RECURSIVE_EFFECTS
            if not is_plain or len(op.block.region.blocks) > 1:
                return
        yield (op := neighbour)


def _has_same_base(a: vector.Transfer, b: vector.Transfer) -> bool:
    return uncast_buffer(a.base) is uncast_buffer(b.base)


def _is_twin(op: Op, transfer: vector.Transfer) -> TypeGuard[vector.TransferWrite]:
    """Whether the op writes where the transfer's lanes are."""
    return (
        isinstance(op, vector.TransferWrite)
        and _has_same_base(op, transfer)
        and op.has_same_place(transfer)
    )


def _may_touch(op: Op, transfer: vector.Transfer, kind: str, aliases: Aliases) -> bool:
    def is_apart(other: Op) -> bool:
        return (
            isinstance(other, vector.Transfer)
            and _has_same_base(other, transfer)
            and other.is_disjoint(transfer)
        )

    return any(
        aliases.may_access(each, transfer.base, kind) and not is_apart(each) for each in op.walk()
    )

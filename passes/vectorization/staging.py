"""Skipping a local buffer that only stages a partial tile for one transfer.

fill(tile, p); copy(x, tile[0:n]); v = read(tile)   ->   v = read(x, padding=p)
write(v, tile); copy(tile[0:n], x)                  ->   write(v, x)
"""

from __future__ import annotations

from typing import NamedTuple

from pyopt.analysis.aliases import Aliases, local_readers
from pyopt.dialects import linalg, memref, vector
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Op, Value, constant_int
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ..fold_subsets import writes_everything


class _Stage(NamedTuple):
    view: memref.SubView
    copy: memref.Copy
    others: list[Op]  # The tile's remaining users.


def _stage_of(op: vector.Transfer) -> _Stage | Declined:
    origin = op.base.owner
    if isinstance(origin, memref.View) and _users(origin.operands[0]) == [origin]:
        origin = origin.operands[0].owner
    if op.is_masked or not isinstance(origin, memref.Alloc) or origin.parent is not op.parent:
        return Declined("it is masked, or not on a buffer that its block allocates")
    views = [user for user in op.base.users if isinstance(user, memref.SubView)]
    if len(views) != 1 or len(views[0].users) != 1:
        return Declined("the buffer does not have one subview, with one use")
    view, copy = views[0], views[0].users[0]
    if not isinstance(copy, memref.Copy) or not view.parent is copy.parent is op.parent:
        return Declined("the subview is not copied in the same block")
    if view.is_rank_reducing or not view.has_zero_offsets or not view.has_unit_strides:
        return Declined("the subview is not a corner of the buffer")
    moving = op.permutation_map.dim_positions
    if any(constant_int(index) != 0 for index in without(op.indices, moving)):
        return Declined("the transfer may start beyond the subview")
    return _Stage(view, copy, [user for user in _users(op.base) if user not in (op, view)])


def _users(buffer: Value) -> list[Op]:
    return [user for user in buffer.users if not isinstance(user, memref.Dealloc)]


def _is_touched_between(first: Op, last: Op, buffer: Value, *kinds: str) -> bool:
    aliases, op = Aliases(), first.next
    while op is not None and op is not last:
        if any(aliases.may_access(inner, buffer, *kinds) for inner in op.walk()):
            return True
        op = op.next
    return False


@pattern(vector.TransferRead, benefit=2, name="LinalgCopyVTRForwardingPattern")
def read_of_staged_copy(op: vector.TransferRead, rw: Rewriter) -> Outcome:
    stage = _stage_of(op)
    if isinstance(stage, Declined):
        return stage
    view, copy, fills = stage
    if not copy.is_before(op) or local_readers(op.base) != [op]:
        return Declined("the read is not the only one of what is copied")
    for fill in fills:
        is_earlier = fill.parent is op.parent and fill.is_before(copy)
        if not isinstance(fill, linalg.Fill) or not is_earlier or fill.inputs[0] is not op.padding:
            return Declined("the rest of the buffer may hold other than the padding")
    if any(_is_touched_between(copy, op, each, "write", "free") for each in copy.operands):
        return Declined("a buffer may change between the copy and the read")
    rw.update(op, base=copy.source, in_bounds=[False] * op.transfer_rank)
    for fill in fills:
        if view.is_before(fill):  # mlir-opt keeps an earlier one, which nothing reads.
            rw.erase(fill)
    return rw.erase(copy)


@pattern(vector.TransferWrite, benefit=2, name="LinalgCopyVTWForwardingPattern")
def copy_of_staged_write(op: vector.TransferWrite, rw: Rewriter) -> Outcome:
    stage = _stage_of(op)
    if isinstance(stage, Declined):
        return stage
    copy = stage.copy
    if not op.is_before(copy) or local_readers(op.base) != [copy]:
        return Declined("the copy is not the only reader of what is written")
    if stage.others and not writes_everything(op):
        return Declined("the copy may take more than is written")
    if _is_touched_between(op, copy, op.base, "write"):
        return Declined("the buffer may change between the write and the copy")
    map = op.permutation_map
    rw.at(before=copy).replace(
        copy, vector.TransferWrite(op.vector, copy.target, op.indices, permutation_map=map)
    )
    return rw.erase(op)

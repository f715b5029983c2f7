"""Keeping vectors out of memory: a read takes what was written, and an unread write goes.

vector.transfer_write %a, %m[%i]
%b = vector.transfer_read %m[%i]      ->     vector.transfer_write %c, %m[%i], with %a for %b
vector.transfer_write %c, %m[%i]
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import cache

from pyopt.analysis.aliases import Aliases, local_readers
from pyopt.dialects import vector
from pyopt.dialects.shaped.casts import behind_casts
from pyopt.ir import Op
from pyopt.ir.builder import Listener
from pyopt.ir.traits import RECURSIVE_EFFECTS
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Outcome, Rewriter


def forward_transfers(root: Op, listener: Listener | None = None) -> None:
    *_, scope = _outwards(root)
    # Reads go first, since each that is gone may leave a write unread.
    earlier = _Twins(scope.walk_post_order(), spoiled_by="write")
    for read in root.walk(vector.TransferRead):
        if not read.is_on_tensor:
            rw = Rewriter(before=read, listener=listener)
            explain("forward_written_vector", read, _forward(read, rw, earlier))
    later = _Twins(scope.walk()[::-1], spoiled_by="read")
    for write in root.walk(vector.TransferWrite):
        if not write.is_on_tensor:
            rw = Rewriter(before=write, listener=listener)
            explain("erase_overwritten_vector", write, _erase_overwritten(write, rw, later))


def _forward(read: vector.TransferRead, rw: Rewriter, earlier: _Twins) -> Outcome:
    if read.is_masked or not read.is_in_bounds:
        return Declined("it may leave out some lanes")
    twin = earlier.twin_of(read)
    if twin is None:
        return Declined("nothing before it writes the same lanes")
    if op := earlier.spoiler_of(read):
        return Declined(f"a {op.name} may change what it reads")
    return rw.replace(read, twin.vector)


def _erase_overwritten(write: vector.TransferWrite, rw: Rewriter, later: _Twins) -> Outcome:
    if later.twin_of(write) is None:
        return Declined("nothing after it writes the same lanes")
    if op := later.spoiler_of(write):
        return Declined(f"a {op.name} may read what it writes")
    return rw.erase(write.root)


class _Twins:
    """For each transfer, the last write to the same lanes that is sure to precede it in `order`.

    There each op follows its contents. Only the ops between the two can spoil the pair.
    """

    def __init__(self, order: list[Op], spoiled_by: str) -> None:
        self._aliases, self._effect = Aliases(), spoiled_by
        self._never_escapes = cache(lambda buffer: local_readers(buffer) is not None)
        self._suspects: list[Op] = []
        self._suspects_through: dict[Op, int] = {}
        # Each twin comes with the op of its block that is or holds the transfer.
        self._twins: dict[Op, tuple[vector.TransferWrite, Op]] = {}
        latest: dict[Hashable, vector.TransferWrite] = {}
        for op in order:
            effects = op.effects()
            if effects is None or any(kind == spoiled_by for kind, _ in effects):
                self._suspects.append(op)
            self._suspects_through[op] = len(self._suspects)
            if not isinstance(op, vector.Transfer):
                continue
            lanes = behind_casts(op.base), op.indices, op.vector.type, op.permutation_map, op.mask
            for outer in _outwards(op):
                if twin := latest.get((outer.parent, lanes)):
                    self._twins[op] = twin, outer
                    break
            if isinstance(op, vector.TransferWrite):
                latest[op.parent, lanes] = op

    def twin_of(self, transfer: vector.Transfer) -> vector.TransferWrite | None:
        return self._twins[transfer][0] if transfer in self._twins else None

    def spoiler_of(self, transfer: vector.Transfer) -> Op | None:
        start, end = [self._suspects_through[op] for op in self._twins[transfer]]
        between = (self._suspects[i] for i in reversed(range(start, end)))
        return next((op for op in between if self._may_touch(op, transfer)), None)

    def _may_touch(self, op: Op, transfer: vector.Transfer) -> bool:
        if isinstance(op, vector.Transfer) and behind_casts(op.base) is behind_casts(transfer.base):
            return not op.is_disjoint(transfer)
        # A print or a call does not say what it touches, but cannot reach such a buffer.
        is_vague = all(value is None for _, value in op.effects() or ())
        if is_vague and self._never_escapes(transfer.base):
            return False
        return self._aliases.may_access(op, transfer.base, self._effect)


def _outwards(op: Op) -> Iterator[Op]:
    """The op, and those around it that do no more than run one block."""
    yield op
    for outer in op.ancestors():
        if not outer.traits & RECURSIVE_EFFECTS or len(op.block.region.blocks) > 1:
            return
        yield (op := outer)

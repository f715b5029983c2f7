"""Hoisting transfers on buffers.

for:                                 r = for (v = read(m[i])):
  write(f(read(m[i])), m[i])    ->     v = f(v)
                                     write(r, m[i])
"""

from __future__ import annotations

from collections import deque
from functools import cache, cached_property, partial

from pyopt.analysis.aliases import Aliases, is_fresh, storage_of
from pyopt.analysis.interfaces import Call
from pyopt.analysis.speculation import is_entered
from pyopt.dialects import memref
from pyopt.dialects.shaped.base import is_buffer
from pyopt.dialects.vector import Transfer, TransferRead, TransferWrite
from pyopt.ir import Op, Value
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Outcome, Rewriter

from ..loops.nests import Loop
from .nests import Moved, hoist_each
from .places import are_disjoint, can_carry, neighbours_among


def hoist_transfers(root: Op, rw: Rewriter, *, only_if_entered: bool = False) -> None:
    """Unless `only_if_entered`, a loop that never runs is trusted to have its places in bounds."""
    traffic_of = cache(partial(_Traffic, Aliases()))

    def hoist(read: TransferRead) -> Moved | None:
        loop = read.parent_op
        if read.is_on_tensor or not isinstance(loop, Loop):
            return None
        outcome: Outcome
        moved = Moved.CARRIED
        if only_if_entered and not is_entered(read.block, loop):
            outcome = Declined("the loop may never run")
        elif any(map(loop.defines, read.operands)):
            outcome = Declined("its place changes in the loop")
        elif (traffic := traffic_of(loop, read.base)).writers:
            outcome = _hoist_pair(read, loop, traffic, rw)
        else:
            outcome, moved = rw.move(read, before=loop), Moved.ALONE
        explain("hoist_transfer", read, outcome)
        return moved if outcome else None

    hoist_each(root, rw, TransferRead, hoist)


class _Traffic:
    """What a loop does to a buffer. It is found once, for all the reads of that buffer."""

    def __init__(self, aliases: Aliases, loop: Op, buffer: Value) -> None:
        self._aliases, self._buffer = aliases, buffer
        self._users = [op for op in loop.walk() if buffer in op.operands or self._may_access(op)]
        others = [op for op in self._users if not isinstance(op, TransferRead)]
        self.writers = set(filter(self._may_access, others))
        self._transfers = [op for op in self._users if isinstance(op, Transfer)]

    def _may_access(self, op: Op) -> bool:
        if Call.of(op) and not is_fresh(storage_of(self._buffer)):
            return True  # Through a global.
        buffers = filter(is_buffer, op.operands)
        has_effects = op.effects() is None or bool(op.effects())
        return has_effects and any(self._aliases.may_overlap(b, self._buffer) for b in buffers)

    @cached_property
    def stranger(self) -> Op | None:
        """A user that is not a transfer of the buffer itself, with the same vector as the rest."""
        like = self._buffer, self._transfers[0].vector.type
        for op in self._users:
            if not isinstance(op, Transfer) or (op.base, op.vector.type) != like:
                return op
        return None

    @cached_property
    def neighbours(self) -> dict[Transfer, list[Transfer]]:
        return neighbours_among(self._transfers)


def _write_back(read: TransferRead) -> TransferWrite | None:
    """The first write to the same buffer that depends on what is read."""
    first, limit = None, read.block.terminator
    pending, seen = deque(read.users), set[Op]()
    while pending:
        op = pending.popleft()
        if op in seen or not (place := read.block.ancestor_of(op)) or not place.is_before(limit):
            continue
        seen.add(op)
        if isinstance(op, TransferWrite) and op.base is read.base:
            first, limit = op, place
        pending += op.users
    return first


def _is_view(buffer: Value) -> bool:
    if isinstance(buffer.owner, memref.AssumeAlignment) and buffer.owner.operands[0].has_one_use:
        buffer = buffer.owner.operands[0]
    return storage_of(buffer) is not buffer


def _hoist_pair(read: TransferRead, loop: Loop, traffic: _Traffic, rw: Rewriter) -> Outcome:
    if traffic.stranger is not None:
        return Declined(f"{traffic.stranger.name} in the loop may touch the same elements")
    near = traffic.neighbours[read]
    write = None if traffic.writers.isdisjoint(near) else _write_back(read)
    if write is None or write.parent is not read.parent or not read.has_same_place(write):
        return Declined("it is not written back to the same place in each iteration")
    if not can_carry(read, write, loop):
        return Declined("what is written may not be what is read back")
    if _is_view(read.base):  # This is safe, but mlir-opt cannot tell.
        return Declined("the buffer is a view")
    for op in near:
        if op not in (read, write) and not are_disjoint(op, write):
            return Declined(f"{op.name} in the loop may touch the same elements")
    traffic.writers.remove(write)
    rw.move(read, before=loop)
    rw.move(write, after=loop)
    argument, result = loop.carry(read.vector)
    end = loop.regions[0].entry.terminator
    rw.set_operand(end, len(end.operands) - 1, write.vector)
    rw.update(write, vector=result)
    rw.replace_uses(read.vector, argument, lambda user, _: user is not loop)
    return rw.modified(loop)

"""Hoisting transfers on buffers, and broadcasts that the next iteration undoes.

for:                                 r = for (v = read(m[i])):
  write(f(read(m[i])), m[i])    ->     v = f(v)
                                     write(r, m[i])
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pyopt.analysis.aliases import Aliases, is_fresh, storage_of
from pyopt.analysis.interfaces import Call
from pyopt.analysis.speculation import is_entered
from pyopt.dialects import arith, memref, scf, vector
from pyopt.dialects.shaped.base import is_buffer
from pyopt.ir import Op, Value
from pyopt.ir.interfaces import LoopLike
from pyopt.pipeline import explain
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from ..licm import hoist_invariant_ops
from ..loops.nests import Loop
from .places import are_disjoint, can_carry

OpT = TypeVar("OpT", bound=Op)


def _repeat(root: Op, rw: Rewriter, kind: type[OpT], hoist: Callable[[OpT], bool]) -> None:
    """In each nest of loops, hoists what is invariant and tries each op, while `hoist` is true."""
    for child in root.children():
        if not isinstance(child, LoopLike):
            _repeat(child, rw, kind, hoist)
            continue
        is_changed = True
        while is_changed:
            for loop in child.walk_post_order():
                if isinstance(loop, LoopLike):
                    hoist_invariant_ops(loop, rw.listener)
            is_changed = any(map(hoist, child.walk(kind)))


def hoist_transfers(root: Op, rw: Rewriter, *, only_if_entered: bool = False) -> None:
    """Unless `only_if_entered`, a loop that never runs is trusted to have its places in bounds."""
    aliases = Aliases()

    def hoist(read: vector.TransferRead) -> bool:
        loop = read.parent_op
        if read.is_on_tensor or not isinstance(loop, Loop):
            return False
        write = _write_back(read, loop)
        if only_if_entered and not is_entered(read.block, loop):
            outcome: Outcome = Declined("the loop may never run")
        elif any(map(loop.defines, read.operands)):
            outcome = Declined("its place changes in the loop")
        elif write is not None:
            outcome = _hoist_pair(read, write, loop, _accesses(loop, read.base, aliases), rw)
        elif all(isinstance(op, vector.TransferRead) for op in _accesses(loop, read.base, aliases)):
            outcome = rw.move(read, before=loop)
        else:
            outcome = Declined("something else in the loop may change the buffer")
        explain("hoist_transfer", read, outcome)
        return write is not None and bool(outcome)

    _repeat(root, rw, vector.TransferRead, hoist)


def _write_back(read: vector.TransferRead, loop: Op) -> vector.TransferWrite | None:
    """The first write to the same buffer that depends on what is read."""
    reached: set[Value] = {read.vector}
    for op in loop.walk():
        if not reached.isdisjoint(op.operands):
            if isinstance(op, vector.TransferWrite) and op.base is read.base:
                return op
            reached.update(op.results)
    return None


def _accesses(loop: Op, buffer: Value, aliases: Aliases) -> list[Op]:
    """The ops in the loop that may read or write the buffer."""

    def may_access(op: Op) -> bool:
        if Call.of(op) and not is_fresh(storage_of(buffer)):
            return True  # Through a global.
        buffers = list(filter(is_buffer, op.operands))
        has_effects = op.effects() is None or bool(op.effects())
        return has_effects and any(aliases.may_overlap(value, buffer) for value in buffers)

    return [op for op in loop.walk() if may_access(op)]


def _hoist_pair(
    read: vector.TransferRead,
    write: vector.TransferWrite,
    loop: Loop,
    accesses: list[Op],
    rw: Rewriter,
) -> Outcome:
    if write.parent is not read.parent or not read.has_same_place(write):
        return Declined("it is not written back to the same place in each iteration")
    if not can_carry(read, write, loop):
        return Declined("what is written may not be what is read back")
    base: Value = read.base
    if isinstance(base.owner, memref.AssumeAlignment) and base.owner.operands[0].has_one_use:
        base = base.owner.operands[0]
    if storage_of(base) is not base:  # This is safe, but mlir-opt cannot tell.
        return Declined("the buffer is a view")
    for op in [*accesses, *filter(loop.contains, read.base.users)]:
        if op not in (read, write) and not (
            isinstance(op, vector.Transfer)
            and (op.base, op.vector.type) == (read.base, read.vector.type)
            and are_disjoint(op, write)
        ):
            return Declined(f"{op.name} in the loop may touch the same elements")
    rw.move(read, before=loop)
    rw.move(write, after=loop)
    argument, result = loop.carry(read.vector)
    end = loop.regions[0].entry.terminator
    rw.set_operand(end, len(end.operands) - 1, write.vector)
    rw.update(write, vector=result)
    rw.replace_uses(read.vector, argument, lambda user, _: user is not loop)
    return rw.modified(loop)


def hoist_broadcasts(root: Op, rw: Rewriter) -> None:
    def hoist(extract: vector.Extract) -> bool:
        loop = extract.parent_op
        if not isinstance(loop, scf.For) or extract.source not in loop.iter_args:
            return False
        outcome = _hoist_broadcast(extract, loop, rw)
        explain("hoist_broadcast", extract, outcome)
        return bool(outcome)

    _repeat(root, rw, vector.Extract, hoist)


def _hoist_broadcast(extract: vector.Extract, loop: scf.For, rw: Rewriter) -> Outcome:
    """for (v = x): v = broadcast(f(v[i]))  ->  broadcast(for (p = x[i]): p = f(p))"""
    argument, number = extract.source, loop.iter_args.index(extract.source)
    broadcast, init, result = (
        loop.yielded[number].owner,
        loop.init_args[number],
        loop.results[number],
    )
    if not argument.has_one_use or any(map(loop.defines, extract.operands[1:])):
        return Declined("the loop needs more of the vector than one part")
    if not isinstance(broadcast, vector.Broadcast) or not broadcast.result.has_one_use:
        return Declined("what is yielded is not a broadcast that only the next iteration uses")
    if broadcast.source.type is not extract.result.type or not loop.contains(broadcast):
        return Declined("the loop does not broadcast a part like the one that it extracts")
    rw.move(extract, before=loop)
    rw.update(extract, source=init)
    rw.move(broadcast, after=loop)
    rw.set_operand(loop.body.entry.terminator, number, broadcast.source)
    rw.replace_uses(result, broadcast.result)
    rw.replace_uses(extract.result, argument)
    rw.update(broadcast, source=result)
    rw.set_operand(loop, len(loop.operands) - len(loop.results) + number, extract.result)
    for value in argument, result:
        rw.retype(value, extract.result.type)
    if not is_entered(loop.body.entry, loop):  # Then the result is the whole initial vector.
        after = rw.at(after=broadcast)
        predicate = "ult" if loop.unsigned_cmp else "slt"
        ran = after.value(arith.CmpI(predicate, loop.lower_bound, loop.upper_bound))
        chosen = after.insert(arith.Select(ran, broadcast.result, init))
        rw.replace_uses(broadcast.result, chosen.result, lambda user, _: user is not chosen)
    return REWRITTEN

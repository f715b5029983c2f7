"""Hoisting the pad of an accumulator: the loop carries the padded tile, and not the whole tensor.

    for k, carrying C:                      t = pad(C[box])
      t = op(..., outs pad(C[box]))   ->    for k, carrying t:  t = op(..., outs t)
      C[box] = corner(t)                    C[box] = corner(t)

From the second iteration on, the padding holds junk. That is harmless, as an element of an output
depends on no other.
"""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects import bufferization, linalg, scf, tensor
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Op, Value
from pyopt.ir.folding import same_index
from pyopt.rewrite import Rewriter

from ..edits.movement import ops_to_move_before
from ..tensor.boxes import corner_of
from .padding import is_corner


class Accumulator(NamedTuple):
    loop: scf.For
    read: tensor.ExtractSlice
    pad: tensor.Pad
    corner: tensor.ExtractSlice
    write: tensor.InsertSlice
    invariants: list[Op]  # What computes the box and the padding, in order.

    def carry_slice(self, rw: Rewriter) -> tensor.Pad:
        """Makes the loop carry the unpadded tile, and gives a copy of the pad before the loop."""
        outside = self._pad_outside(rw)
        argument, result = self.loop.carry(outside.source)
        rw.replace(self.read, argument)
        self._write_after(self.write.source, result, rw.at(after=self.loop), rw)
        return outside

    def carry_padded(self, rw: Rewriter) -> tensor.Pad:
        """Makes the loop carry the padded tile, and gives the pad, now before the loop."""
        outside = self._pad_outside(rw)
        argument, result = self.loop.carry(outside.result)
        rw.replace(self.pad, argument)
        after, tile = rw.at(after=self.loop), outside.source
        assert isinstance(tile.owner, tensor.ExtractSlice)
        sizes = without(tile.owner.sizes, tile.owner.dropped_dims)
        unpadded = after.value(corner_of(result, sizes, tile.type))
        self._write_after(self.corner.source, unpadded, after, rw)
        return outside

    def _pad_outside(self, rw: Rewriter) -> tensor.Pad:
        for op in self.invariants:
            rw.move(op, before=self.loop)
        rw, carried = rw.at(before=self.loop), self.read.source
        mapping: dict[Value, Value] = {carried: self.loop.init_args[carried.index - 1]}
        rw.clone(self.read, mapping)
        return rw.clone(self.pad, mapping)

    def _write_after(self, yielded: Value, tile: Value, after: Rewriter, rw: Rewriter) -> None:
        """The loop now yields `yielded` last, and `tile` is written back once, after it."""
        terminator, write = self.loop.body.entry.terminator, self.write
        rw.set_operand(terminator, len(terminator.operands) - 1, yielded)
        whole = self.loop.results[write.dest.index - 1]
        written = after.value(tensor.InsertSlice(tile, whole, *write.box))
        rw.replace_uses(whole, written, lambda user, _: user is not written.owner)
        rw.replace(write, write.dest)


def find_accumulator(pad: tensor.Pad, loop: scf.For) -> Accumulator | None:
    read = pad.source.owner
    if not isinstance(read, tensor.ExtractSlice) or read.source not in loop.iter_args:
        return None
    if not pad.has_zero_low or not pad.result.has_one_use:
        return None
    ((op, position),) = pad.result.uses
    if not isinstance(op, linalg.StructuredOp) or (result := op.tied_result(position)) is None:
        return None
    if len(op.results) > 1:
        return None  # Another result might be computed from the junk.
    corner = result.users[0] if result.has_one_use else None
    if not isinstance(corner, tensor.ExtractSlice) or not is_corner(corner):
        return None
    write = loop.yielded[read.source.index - 1].owner
    if not isinstance(write, tensor.InsertSlice) or write.dest is not read.source:
        return None
    copy = write.source.owner
    if isinstance(copy, bufferization.MaterializeInDestination | linalg.Copy):
        if copy.operands != (corner.result, read.result):
            return None
    elif copy is not corner:
        return None
    boxes = zip(read.box, write.box)
    if not all(all(map(same_index, *pair)) for pair in boxes) or not write.result.has_one_use:
        return None
    if not _only_used_by(read.source, read, write) or not _only_used_by(read.result, pad, copy):
        return None
    if any(each.parent is not pad.parent for each in (read, op, corner, write)):
        return None
    if write.source.type is not read.result.type:
        return None
    needed = [*read.operands[1:], *write.operands[2:], *pad.operands[1:]]
    invariants = ops_to_move_before(loop, [*needed, *pad.regions[0].captured_values()])
    return None if invariants is None else Accumulator(loop, read, pad, corner, write, invariants)


def _only_used_by(value: Value, *users: object) -> bool:
    """Asking for its sizes does not count."""
    return all(user in users or isinstance(user, tensor.Dim) for user in value.users)

"""Fusing a producer into a loop, or any other op, that uses it inside."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.bounds import Size, compare
from pyopt.analysis.dominance import Dominance
from pyopt.dialects import linalg, scf, tensor
from pyopt.dialects.shaped import cast_to
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.tensor.slices import place_for_operands
from pyopt.ir import Op, Value
from pyopt.ir.effects import is_effect_free
from pyopt.ir.interfaces import DestinationStyle
from pyopt.rewrite import Declined, Rewriter

from ..tiling.loops import Loop
from ..tiling.models.linalg.structured import reads_init
from ..tiling.tiler import Box, Tile, Tiler
from .partition import partition, same_box
from .windows import Window, producer_tiler


def uses_within(producer: Op, container: Op) -> list[tuple[Op, int]]:
    """The container's own uses count too."""
    uses = [use for result in producer.results for use in result.uses]
    return [use for use in uses if container.contains(use[0])]


def fuse_into(producer: Op, container: Op, rw: Rewriter) -> list[Op] | Declined:
    """Computes inside the container what each use there needs of the producer. Gives those ops.

    A slice gets a tile, and so does a loop that starts from the result and updates it tile by
    tile. Any other use gets a copy of the whole producer. The original stays.
    """
    uses = uses_within(producer, container)
    if not uses or producer.contains(container) or container.contains(producer):
        return Declined("the container does not use the producer from outside")
    if not is_effect_free(producer):
        return Declined("the producer may have side effects, which would be repeated")
    starts = []
    for user, position in uses:
        if user is container:
            start = _Start.of(container, position)
            if isinstance(start, Declined):
                return start
            starts.append(start)
    fused = [start.fuse(rw) for start in starts]
    for slice, _ in uses:
        if isinstance(slice, tensor.ExtractSlice) and slice is not container:
            tiler = producer_tiler(slice.source, Window(slice))
            if not isinstance(tiler, Declined):
                fused.append(_fuse_slice(tiler, slice, container, rw))
    for user, position in uses_within(producer, container):
        if user is not container:
            fused.append(rw.at(before=place_for_operands(user)).clone(producer))
            rw.set_operand(user, position, fused[-1].results[user.operands[position].index])
    return fused


def _compute(
    tiler: Tiler[Op], result: int, slice: tensor.ExtractSlice, rw: Rewriter
) -> tuple[Tile, Value]:
    """The tile, built just before the slice, and the value that may replace the slice."""
    window, b = Window(slice), rw.at(before=slice, location=tiler.op.location)
    box, strides = window.bounding_box(b)
    tile = tiler.tile_result(b, result, box)
    return tile, window.pick(b, tile.values[result], strides)


def _fuse_slice(tiler: Tiler[Op], slice: tensor.ExtractSlice, container: Op, rw: Rewriter) -> Op:
    whole, loop = slice.source, slice.parent_op
    if isinstance(loop, Loop) and isinstance(tiler.op, DestinationStyle):
        for result in tiler.op.results:
            if carried := _carried_init(loop, result, slice):
                tiler.write_into(result.index, carried)
    tile, part = _compute(tiler, whole.index, slice, rw)
    if loop is container and isinstance(loop, scf.Forall) and isinstance(tiler.op, linalg.Generic):
        _yield_from_loop(loop, slice, tile.values[whole.index], rw)
    rw.replace(slice, part)
    return tile.op


def _carried_init(loop: Loop, result: Value, slice: tensor.ExtractSlice) -> Value | None:
    """What the loop carries in place of a result's init, if the tile may as well start from that.

    The two then share a buffer.
    """
    producer = result.owner
    assert isinstance(producer, DestinationStyle)
    init = producer.tied_init(result)
    for carried, first in reversed(list(zip(loop.iter_args, loop.loop_inits))):
        if not reads_init(producer, result.index):
            if init in _earlier_values(first) and _has_shape_of(carried, init):
                return carried
        elif first is init and result is slice.source:
            update = _only_update(loop, carried)
            if update and same_box(update, slice) and partition(slice, [loop]).is_disjoint:
                return carried
    return None


def _earlier_values(value: Value) -> list[Value]:
    """The value, and what it starts as in each loop that carries it."""
    values = [value]
    while isinstance(loop := value.block.parent_op, Loop) and value in loop.iter_args:
        value = loop.loop_inits[loop.iter_args.index(value)]
        values.append(value)
    return values


def _has_shape_of(a: Value, b: Value) -> bool:
    return all(compare(Size(a, d), "==", Size(b, d)) for d in ranked_type(a).dynamic_dims)


def _only_update(loop: Loop, carried: Value) -> tensor.Insertion | None:
    """The one insertion by which an iteration changes what the loop carries."""
    updates: Sequence[object]
    if isinstance(loop, scf.Forall):
        updates = loop.writes_to(carried)
    else:
        updates = [loop.yielded[loop.iter_args.index(carried)].owner]
    update = updates[0] if len(updates) == 1 else None
    return update if isinstance(update, tensor.Insertion) and update.dest is carried else None


def _yield_from_loop(
    loop: scf.Forall, slice: tensor.ExtractSlice, tile: Value, rw: Rewriter
) -> None:
    """If the tiles make up the whole result, gives the uses after the loop a new result of it."""
    whole, dominance = slice.source, Dominance()
    later = [
        user
        for user in whole.users
        if not loop.contains(user) and dominance.properly_dominates(loop, user)
    ]
    if not later or not partition(slice, [loop]).is_exact:
        return
    assert isinstance(whole.owner, DestinationStyle)
    init = whole.owner.tied_init(whole)
    carried, result = loop.carry(init)

    def sees_no_difference(user: Op, _: int) -> bool:
        if user is loop or not loop.contains(user):
            return False
        is_own_tile = isinstance(user, tensor.ExtractSlice) and same_box(user, slice)
        return is_own_tile or isinstance(user, tensor.Dim)

    rw.replace_uses(init, carried, sees_no_difference)
    box = Box(slice.offsets, slice.sizes)
    type = ranked_type(whole).with_shape(slice.static_sizes)
    tile = cast_to(rw.at(before=loop.in_parallel), tile, type)
    rw.at(start=loop.in_parallel.body.entry).insert(
        tensor.ParallelInsertSlice(tile, carried, *box, box.strides)
    )
    rw.replace_uses(whole, result, lambda user, _: user in later)


class _Start(NamedTuple):
    """A result that a loop starts from, and of which each iteration updates a tile of its own."""

    loop: Loop
    position: int  # Among the loop's operands.
    slices: list[tensor.ExtractSlice]  # They all read that tile.
    tiler: Tiler[Op]
    is_covered: bool

    @classmethod
    def of(cls, loop: Op, position: int) -> _Start | Declined:
        first = len(loop.operands) - len(loop.results)
        if not isinstance(loop, Loop) or position < first:
            return Declined("producer op use by containing op cannot be fused by cloning")
        carried = loop.iter_args[position - first]
        update = _only_update(loop, carried)
        readers = [u for u in carried.users if u is not update and not isinstance(u, tensor.Dim)]
        slices = [u for u in loop.body.entry if u in readers and isinstance(u, tensor.ExtractSlice)]
        if not update or not slices or len(slices) < len(readers):
            return Declined("the loop does not read and write the result just one tile at a time")
        if not all(same_box(update, s) and s.part.type is slices[0].part.type for s in slices):
            return Declined("the loop reads other tiles of the result than it writes")
        tiles = partition(slices[0], [loop])
        if not tiles.is_disjoint:
            return Declined("the loop may come back to a tile, and would start it afresh")
        tiler = producer_tiler(loop.operands[position], Window(slices[0]))
        if isinstance(tiler, Declined):
            return tiler
        return cls(loop, position, slices, tiler, tiles.covers)

    def fuse(self, rw: Rewriter) -> Op:
        """Where the tiles may leave gaps, the loop still starts from the whole result."""
        tiler, result = self.tiler, self.loop.operands[self.position].index
        if self.is_covered:
            rw.set_operand(self.loop, self.position, tiler.destinations(rw)[result])
        if self.is_covered or not reads_init(tiler.op, result):
            tiler.write_into(result, self.slices[0].source)
        tile, part = _compute(tiler, result, self.slices[0], rw)
        for slice in self.slices:
            rw.replace(slice, part)
        return tile.op

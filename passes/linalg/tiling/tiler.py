"""What tiling and fusion ask of an op: its loops, and how to compute one tile of them."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import Generic, NamedTuple, TypeVar

from pyopt.dialects import affine, arith
from pyopt.dialects.affine.compose import composed_max, composed_min
from pyopt.dialects.shaped import slice_of
from pyopt.ir import Builder, Index, Op, Type, Value, constant_int
from pyopt.ir.affine import AffineMap, constant, dim, symbol
from pyopt.ir.interfaces import DestinationStyle, LoopLike
from pyopt.ir.models import Interface
from pyopt.ir.types import MemRefType, RankedType
from pyopt.rewrite import Declined

OpT = TypeVar("OpT", bound=Op, covariant=True)
_DEPTH = 8  # How far back to follow the ops that compute an offset or a size.


class Box(NamedTuple):
    """A range of each of an op's loops, or of each dimension of a tensor or a buffer."""

    offsets: Sequence[Index]
    sizes: Sequence[Index]

    @property
    def strides(self) -> list[Index]:
        return [1] * len(self.sizes)

    def of(self, b: Builder, value: Value) -> Value:
        return slice_of(b, value, self.offsets, self.sizes, self.strides)


class Tile(NamedTuple):
    op: Op  # The smaller op.
    values: Sequence[Value]  # The tile of each result.
    slices: Sequence[Value]  # The new slices of the operands, into which producers may fuse.


class Tiler(Interface, Generic[OpT], models="pyopt.passes.linalg.tiling.models"):
    """Tiles one op. Methods that take a builder cannot fail, once a `check` has passed.

    An *alignment* is a number that all the offsets of a loop or dimension are multiples of: 1 if
    nothing is known, and 0 if the offset is 0.
    """

    def __init__(self, op: OpT) -> None:
        self.op: OpT = op
        self.operands = list(op.operands)  # What the tiles are sliced from.

    @property
    def sliced_types(self) -> Sequence[Type]:
        """Each tile is a part of each of these."""
        return self.op.operand_types

    def write_into(self, position: int, init: Value) -> None:
        """Makes the tiles of a result start from another tensor than the op's own init."""
        if isinstance(self.op, DestinationStyle):
            self.operands[self.op.init_positions[position]] = init

    def destinations(self, b: Builder) -> Sequence[Value]:
        """The tensors that the tiles of the results are inserted into."""
        assert isinstance(self.op, DestinationStyle)
        return [self.op.tied_init(result) for result in self.op.results]

    # Tiles of the loops.

    @property
    def static_extents(self) -> Sequence[int]:
        raise NotImplementedError

    def extents(self, b: Builder) -> Sequence[Index]:
        raise NotImplementedError

    def separates(self, loop: int, result: int) -> bool:
        """Whether tiles that differ in this loop write different parts of that result."""
        return True

    def is_parallel(self, loop: int) -> bool:
        """Whether tiles that differ in this loop may run at the same time."""
        return True

    def fills(self, result: int) -> bool:
        """Whether the op writes every element of that result."""
        return True

    def check(self, alignments: Sequence[int]) -> Declined | None:
        return None

    def tile(self, b: Builder, loops: Box) -> Tile:
        raise NotImplementedError

    def result_box(self, b: Builder, result: int, loops: Box) -> Box:
        """Where a tile's result belongs in the whole."""
        return loops

    # Tiles of a result.

    def check_result(
        self, result: int, sizes: Sequence[Index], alignments: Sequence[int]
    ) -> Declined | None:
        return self.check(alignments)

    def tile_result(self, b: Builder, result: int, box: Box) -> Tile:
        return self.tile(b, box)


def is_tileable(op: Op) -> bool:
    return Tiler.of(op) is not None


def tiler_of(op: Op) -> Tiler[Op] | Declined:
    tiler: Tiler[Op] | None = Tiler.of(op)
    if tiler is None:
        return Declined(f"'{op.name}' cannot be tiled")
    types = tiler.sliced_types
    if any(isinstance(type, RankedType) and 0 in type.shape for type in types):
        return Declined("an operand has no elements, so it has no slices")
    if any(isinstance(type, MemRefType) and type.strides_and_offset() is None for type in types):
        return Declined("a buffer's layout is not strided, so it has no subviews")
    return tiler


def alignment_of(offset: Index, depth: int = _DEPTH) -> int:
    """The greatest number that the offset is known to be a multiple of."""
    known = constant_int(offset)
    if known is not None:
        return abs(known)
    if isinstance(offset, int) or not depth:
        return 1
    owner, loop = offset.owner, offset.block.parent_op
    if isinstance(owner, affine.Apply):
        multiples = [
            symbol(i) * alignment_of(value, depth - 1) for i, value in enumerate(owner.operands)
        ]
        split = owner.map.num_dims
        return owner.map.results[0].replace(multiples[:split], multiples[split:]).known_divisor
    if isinstance(loop, LoopLike):
        for variable, (start, _, step) in zip(loop.induction_vars, loop.bounds):
            if variable is offset:
                return gcd(alignment_of(start, depth - 1), alignment_of(step, depth - 1))
    return 1


def may_be_empty(size: Index, depth: int = _DEPTH) -> bool:
    """Whether a size comes from `max(0, ...)`, as an idle thread's does, and nothing tests it."""
    op = None if isinstance(size, int) else size.owner
    if isinstance(op, affine.Max) and constant(0) in op.map.results:
        return not any(isinstance(user, arith.CmpI) for user in op.users)
    if not depth or not isinstance(op, affine.Apply | affine.MinMax):
        return False
    return any(may_be_empty(operand, depth - 1) for operand in op.operands)


def cut_off(b: Builder, offset: Index, size: Index, extent: Index) -> Index:
    """How much of a range lies within the extent."""
    inside = composed_min(b, AffineMap.of(dim(0), dim(1) - dim(2)), [size, extent, offset])
    return composed_max(b, AffineMap.of(0, dim(0)), [inside])


def copy_onto(b: Builder, op: Op, source: Value, dest: Value) -> Op:
    """The op with another source and destination, which are its first two operands."""
    types = [dest.type] * len(op.results)
    return b.insert(
        op.create([source, dest, *op.operands[2:]], types, op.properties, op.attributes)
    )

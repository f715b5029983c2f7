"""`linalg.pack` and `linalg.unpack`, which move a tensor's tiles into dimensions of their own."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from ...ir import Builder, Folded, Index, Value, constant_int
from ...ir.constraints import I64_ARRAY, RANKED_TENSOR
from ...ir.fields import Indices, Operand, OptionalOperand, Property, Result
from ...ir.folding import constant_scalar, static_shape
from ...ir.inference import SameAs
from ...ir.interfaces import DestinationStyle, ShapedResults
from ...ir.traits import NO_EFFECTS
from ...ir.types import DYNAMIC, TensorType, compatible_shapes
from ..shaped import sizes_of
from ..shaped.base import resized_splat

_TILING = (
    "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "
    "`inner_tiles` `=` $inner_tiles `into` $dest attr-dict `:` type($source) `->` type($dest)"
)


class Relayout(DestinationStyle, ShapedResults, traits=NO_EFFECTS):
    """Relates an unpacked tensor to a packed one.

    The packed one has an outer dimension for each of the other's, in the order `outer_dims_perm`,
    and then an inner dimension of size `inner_tiles[i]` for each `inner_dims_pos[i]`.
    """

    source, dest = Operand(RANKED_TENSOR), Operand(RANKED_TENSOR)
    outer_dims_perm = Property(I64_ARRAY, default=(), stored=False)
    inner_dims_pos = Property(I64_ARRAY)
    result = Result(RANKED_TENSOR, type=SameAs("dest", "result type matches type of dest"))
    packed_position: ClassVar[int]  # Which of the first two operands is the packed one.

    if TYPE_CHECKING:

        @property
        def inner_tiles(self) -> tuple[Index, ...]: ...

    has_size_operands = True

    @property
    def init_positions(self) -> range:
        return range(1, 2)

    @property
    def packed_type(self) -> TensorType:
        return (self.source.type, self.dest.type)[self.packed_position]

    @property
    def unpacked_type(self) -> TensorType:
        return (self.dest.type, self.source.type)[self.packed_position]

    @property
    def outer_order(self) -> tuple[int, ...]:
        """For each outer dimension, the unpacked dimension that it is of."""
        return self.outer_dims_perm or tuple(range(self.unpacked_type.rank))

    @property
    def tiles(self) -> dict[int, Index]:
        """The tile size of each unpacked dimension that has one."""
        return dict(zip(self.inner_dims_pos, self.inner_tiles))

    def packed_shape(self, unpacked: Sequence[int]) -> tuple[int, ...]:
        """What is statically known of the packed sizes of a tensor of this shape."""
        outer = list(unpacked)
        tiles = static_shape(self.inner_tiles)
        for dim, tile in zip(self.inner_dims_pos, tiles):
            outer[dim] = DYNAMIC if DYNAMIC in (outer[dim], tile) else -(-outer[dim] // tile)
        return (*[outer[dim] for dim in self.outer_order], *tiles)

    @property
    def is_consistent(self) -> bool:
        """Whether the static sizes agree, given that the ranks do."""
        return self._shape_mismatch() is None

    def is_speculatable(self) -> bool:
        return DYNAMIC not in self.packed_type.shape[self.unpacked_type.rank :]

    def result_names(self) -> str:
        return self.name.removeprefix("linalg.")

    def verify(self) -> None:
        if mismatch := self._rank_mismatch() or self._shape_mismatch():
            raise self.plain_error(mismatch)

    def _rank_mismatch(self) -> str | None:
        rank, tiles, order = self.unpacked_type.rank, self.inner_tiles, self.outer_dims_perm
        if 0 in map(constant_int, tiles):
            return "invalid zero tile factor"
        for name, dims in ("inner_dims_pos", self.inner_dims_pos), ("outer_dims_perm", order):
            if len(set(dims)) != len(dims) or not all(0 <= dim < rank for dim in dims):
                return f"invalid {name} vector"
        if order and len(order) != rank:
            return "outer_dims_perm must be a permutation or empty"
        if len(tiles) > rank:
            return (
                "tiling factors must be less than or equal to the input rank for pack or output "
                "rank for unpack"
            )
        if len(tiles) != len(self.inner_dims_pos):
            return "tiling factors must equal the number of dimensions to tile"
        if self.packed_type.rank != rank + len(tiles):
            return (
                "packed rank != (unpacked rank + num tiling factors), got "
                f"{self.packed_type.rank} != {rank + len(tiles)}"
            )
        return None

    def _shape_mismatch(self) -> str | None:
        packed, unpacked = self.packed_type, self.unpacked_type
        if packed.shape[unpacked.rank :] != static_shape(self.inner_tiles):
            return (
                "mismatch in inner tile sizes specified and shaped of tiled dimension in the "
                "packed type"
            )
        expected = TensorType(self.packed_shape(unpacked.shape), unpacked.element)
        if not compatible_shapes(expected, packed):
            return f"expected '{expected}' for the packed domain value, got '{packed}'"
        return None

    def result_sizes(self, b: Builder) -> Sequence[Sequence[Index]]:
        return [sizes_of(b, self.dest)]

    def fold(self) -> Folded:
        return resized_splat(self.source, self.result.type)


class Pack(Relayout, name="linalg.pack"):
    packed_position = 1
    padding_value, inner_tiles = OptionalOperand(), Indices()
    format = (
        f"$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? {_TILING}"
    )

    def __init__(
        self,
        source: Value,
        dest: Value,
        inner_dims_pos: Sequence[int],
        inner_tiles: Sequence[Index],
        padding_value: Value | None = None,
        outer_dims_perm: Sequence[int] = (),
    ) -> None:
        super().__init__(
            source=source,
            dest=dest,
            padding_value=padding_value,
            outer_dims_perm=outer_dims_perm or None,
            inner_dims_pos=inner_dims_pos,
            inner_tiles=inner_tiles,
            result=dest.type,
        )

    @property
    def has_partial_tiles(self) -> bool:
        """Whether the types show that a tile reaches past the end of the source."""
        counts = dict(zip(self.outer_order, self.dest.type.shape))
        for dim, tile in self.tiles.items():
            size, divisor = self.source.type.shape[dim], constant_int(tile) or counts[dim]
            if DYNAMIC not in (size, divisor) and divisor and size % divisor:
                return True
        return False

    @property
    def is_consistent(self) -> bool:
        is_covered = self.padding_value is not None or not self.has_partial_tiles
        return is_covered and super().is_consistent

    def verify(self) -> None:
        super().verify()
        padding, element = self.padding_value, self.source.type.element
        if padding and padding.type is not element:
            raise self.error(f"expected padding_value has '{element}' but got: '{padding.type}'")
        if not padding and self.has_partial_tiles:
            raise self.error(
                "invalid tile factor or output size provided. Only full tiles are supported when "
                "padding_value is not set"
            )

    def is_speculatable(self) -> bool:
        if self.padding_value:
            return True
        outer = self.dest.type.shape[: self.source.type.rank]
        return super().is_speculatable() and DYNAMIC not in outer

    def fold(self) -> Folded:
        padding = self.padding_value
        if padding and constant_scalar(padding) is not constant_scalar(self.source):
            return None
        return super().fold()


class UnPack(Relayout, name="linalg.unpack"):
    packed_position = 0
    inner_tiles = Indices()
    format = f"$source {_TILING}"

    def __init__(
        self,
        source: Value,
        dest: Value,
        inner_dims_pos: Sequence[int],
        inner_tiles: Sequence[Index],
        outer_dims_perm: Sequence[int] = (),
    ) -> None:
        super().__init__(
            source=source,
            dest=dest,
            outer_dims_perm=outer_dims_perm or None,
            inner_dims_pos=inner_dims_pos,
            inner_tiles=inner_tiles,
            result=dest.type,
        )

"""Tiling `linalg.softmax`, along every dimension but the one that it normalizes."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import linalg
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Builder, Index
from pyopt.rewrite import Declined

from ...tiler import Box, Tile, Tiler, copy_onto


@Tiler.model(linalg.Softmax)
class SoftmaxTiler(Tiler[linalg.Softmax]):
    @property
    def static_extents(self) -> Sequence[int]:
        return ranked_type(self.operands[0]).shape

    def extents(self, b: Builder) -> Sequence[Index]:
        return sizes_of(b, self.operands[0])

    def is_parallel(self, loop: int) -> bool:
        return loop != self.op.dimension

    def check(self, alignments: Sequence[int]) -> Declined | None:
        if alignments[self.op.dimension]:
            return Declined("a softmax needs the whole of the dimension that it normalizes")
        return None

    def check_result(
        self, result: int, sizes: Sequence[Index], alignments: Sequence[int]
    ) -> Declined | None:
        return Declined("a softmax is not computed in part for a consumer")

    def tile(self, b: Builder, loops: Box) -> Tile:
        slices = [loops.of(b, operand) for operand in self.operands]
        tiled = copy_onto(b, self.op, *slices)
        return Tile(tiled, tiled.results, slices)

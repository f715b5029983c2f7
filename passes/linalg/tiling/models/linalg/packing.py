"""Tiling `linalg.pack` and `linalg.unpack`, which have no indexing maps."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import nearest_upper_bound
from pyopt.dialects import arith, linalg, tensor
from pyopt.dialects.affine.compose import build_apply, composed_apply, composed_min
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Builder, Index, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, symbol
from pyopt.ir.folding import same_index
from pyopt.rewrite import Declined

from ...tiler import Box, Tile, Tiler, alignment_of, copy_onto, cut_off, may_be_empty


@Tiler.model(linalg.Pack)
class PackTiler(Tiler[linalg.Pack]):
    """Its loops are the outer dimensions of the result, so a tile holds whole inner tiles."""

    @property
    def _rank(self) -> int:
        return ranked_type(self.operands[0]).rank

    @property
    def static_extents(self) -> Sequence[int]:
        return ranked_type(self.operands[1]).shape[: self._rank]

    def extents(self, b: Builder) -> Sequence[Index]:
        return sizes_of(b, self.operands[1])[: self._rank]

    def tile(self, b: Builder, loops: Box) -> Tile:
        op, (source, dest, *_) = self.op, self.operands
        inner, order = op.tiles, op.outer_order
        offsets: list[Index] = []
        sizes: list[Index] = []
        for d, extent in enumerate(sizes_of(b, source)):
            offset, size = loops.offsets[order.index(d)], loops.sizes[order.index(d)]
            if d in inner:
                offset = composed_apply(b, dim(0) * symbol(0), [offset, inner[d]])
                size = composed_apply(b, dim(0) * symbol(0), [size, inner[d]])
            if op.padding_value and may_be_empty(size):
                size = cut_off(b, offset, size, extent)
            elif op.padding_value:
                rest = composed_apply(b, dim(0) - dim(1), [extent, offset])
                size = composed_min(b, AffineMap.identity(2), [size, rest])
            offsets.append(offset)
            sizes.append(size)
        slices = [Box(offsets, sizes).of(b, source), self._packed_box(b, dest, loops).of(b, dest)]
        tiled = copy_onto(b, op, *slices)
        return Tile(tiled, tiled.results, slices)

    def result_box(self, b: Builder, result: int, loops: Box) -> Box:
        return self._packed_box(b, self.op.dest, loops)

    def _packed_box(self, b: Builder, packed: Value, loops: Box) -> Box:
        inner = sizes_of(b, packed)[self._rank :]
        return Box([*loops.offsets, *[0] * len(inner)], [*loops.sizes, *inner])

    def check_result(
        self, result: int, sizes: Sequence[Index], alignments: Sequence[int]
    ) -> Declined | None:
        is_whole = map(same_index, sizes[self._rank :], self.op.inner_tiles)
        if any(alignments[self._rank :]) or not all(is_whole):
            return Declined("the slice cuts through the inner tiles of the pack")
        return None

    def tile_result(self, b: Builder, result: int, box: Box) -> Tile:
        return self.tile(b, Box(box.offsets[: self._rank], box.sizes[: self._rank]))


@Tiler.model(linalg.UnPack)
class UnpackTiler(Tiler[linalg.UnPack]):
    """Its loops are the result's dimensions. A tile unpacks each inner tile that it touches."""

    @property
    def static_extents(self) -> Sequence[int]:
        return ranked_type(self.operands[1]).shape

    def extents(self, b: Builder) -> Sequence[Index]:
        return sizes_of(b, self.operands[1])

    def tile(self, b: Builder, loops: Box) -> Tile:
        op, (source, dest, *_) = self.op, self.operands
        inner, order = op.tiles, op.outer_order
        firsts, counts = list(loops.offsets), list(loops.sizes)  # In inner tiles.
        skipped: dict[int, Index] = {}  # Where the tile starts within its first inner tile.
        unpacked = list(loops.sizes)
        for d in sorted(inner):
            offset, size, width = loops.offsets[d], loops.sizes[d], inner[d]
            static_width, most = constant_int(width), nearest_upper_bound(size)
            if (
                static_width
                and most
                and not (most % static_width or alignment_of(offset) % static_width)
            ):
                firsts[d] = composed_apply(b, dim(0) // static_width, [offset])
                is_single = most == static_width and not may_be_empty(size)
                counts[d] = (
                    1 if is_single else composed_apply(b, dim(0).ceildiv(static_width), [size])
                )
                continue
            # Step by step, since mlir-opt's output has an op for each.
            firsts[d], skipped[d] = _divided(b, offset, width)
            end = composed_apply(b, dim(0) + dim(1), [offset, size])
            last, _ = _divided(b, composed_apply(b, dim(0) - 1, [end]), width)
            further = composed_apply(b, dim(0) - dim(1), [last, firsts[d]])
            counts[d] = composed_apply(b, dim(0) + 1, [further])
            if may_be_empty(size):
                counts[d] = composed_min(b, AffineMap.identity(2), [counts[d], size])
            unpacked[d] = b.fold(arith.MulI(b.index(counts[d]), b.index(width)))
        part = Box(
            [*[firsts[d] for d in order], *[0] * len(inner)],
            [*[counts[d] for d in order], *op.inner_tiles],
        ).of(b, source)
        if not skipped:
            slices = [part, loops.of(b, dest)]
            tiled = copy_onto(b, op, *slices)
            return Tile(tiled, tiled.results, slices)
        tiled = copy_onto(b, op, part, b.value(tensor.Empty(unpacked, ranked_type(dest).element)))
        wanted = Box([skipped.get(d, 0) for d in range(len(firsts))], loops.sizes)
        return Tile(tiled, [wanted.of(b, tiled.results[0])], [part])


def _divided(b: Builder, position: Index, width: Index) -> list[Value]:
    """Which inner tile the position is in, and where in that."""
    operands = b.indices([position, width])
    return [build_apply(b, expr, operands) for expr in (dim(0) // symbol(0), dim(0) % symbol(0))]

"""Tiling `tensor.pad`: a tile is a pad of a slice of the source."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from pyopt.dialects import arith, scf, tensor
from pyopt.dialects.affine.compose import composed_apply, composed_max, composed_min
from pyopt.dialects.shaped import cast_to, size_of
from pyopt.dialects.shaped.base import dynamic_only
from pyopt.ir import Block, Builder, Index, Region, Type, Value, constant_int
from pyopt.ir.affine import AffineMap, dim
from pyopt.ir.folding import static_shape
from pyopt.ir.types import DYNAMIC, INDEX, TensorType
from pyopt.rewrite import Declined

from ..tiler import Box, Tile, Tiler

_BOTH = AffineMap.identity(2)


@Tiler.model(tensor.Pad)
class PadTiler(Tiler[tensor.Pad]):
    @property
    def sliced_types(self) -> Sequence[Type]:
        return self.op.result_types

    @property
    def static_extents(self) -> Sequence[int]:
        return self.op.result.type.shape

    def extents(self, b: Builder) -> Sequence[Index]:
        return self.op.build_sizes(b, self.op.result)

    def destinations(self, b: Builder) -> Sequence[Value]:
        b = b.at(before=self.op)
        type = self.op.result.type
        # An extent may be known although the type does not say so.
        sizes = [b.index(x) if n == DYNAMIC else n for n, x in zip(type.shape, self.extents(b))]
        return [b.value(tensor.Empty(sizes, type.element))]

    def check(self, alignments: Sequence[int]) -> Declined | None:
        if self.op.padding_value is None:
            return Declined("the padding value depends on the position")
        if self.op.result.type.encoding or self.op.source.type.encoding:
            return Declined("the tiles would lose the tensor's encoding")
        return None

    def tile(self, b: Builder, loops: Box) -> Tile:
        """A tile that lies wholly in the border is generated, as a slice may not be empty."""
        op = self.op
        offsets, sizes = list(loops.offsets), list(loops.sizes)
        low, high = list(op.low), list(op.high)
        is_border: Value | None = None
        always_border = False
        for d in op.padded_dims:
            offsets[d], sizes[d], low[d] = self._overlap(b, d, loops.offsets[d], loops.sizes[d])
            always_border |= constant_int(sizes[d]) == 0
            if not always_border:
                empty = b.value(arith.CmpI("eq", *b.indices([sizes[d], 0])))
                is_border = b.value(arith.OrI(empty, is_border)) if is_border else empty
            if constant_int(high[d]) != 0:
                high[d] = _difference(b, loops.sizes[d], sizes[d], low[d])
        type = TensorType(static_shape(loops.sizes), op.result.type.element)

        def padded_slice(b: Builder) -> Tile:
            part = Box(offsets, sizes).of(b, op.source)
            pad = tensor.Pad(part, low, high, op.region.clone(), nofold=op.nofold)
            pad.attributes = op.attributes
            return Tile(pad, [cast_to(b, b.value(pad), type)], [part])

        if always_border:
            border = self._border(b, type, loops.sizes)
            return Tile(border, border.results, [])
        if is_border is None:
            return padded_slice(b)
        guard = b.insert(scf.If(is_border, [type]))
        then, otherwise = b.at(end=guard.then_block), b.at(end=guard.else_block)
        then.insert(scf.Yield(self._border(then, type, loops.sizes).results))
        tile = padded_slice(otherwise)
        otherwise.insert(scf.Yield(tile.values))
        return tile._replace(values=guard.results)

    def _overlap(
        self, b: Builder, d: int, offset: Index, size: Index
    ) -> tuple[Index, Index, Index]:
        """The offset and size of the source's part of a range, and the border before that part."""
        low, extent = self.op.low[d], size_of(b, self.op.source, d)
        has_low = constant_int(low) != 0
        border: Index = 0
        if has_low:
            border = composed_max(b, _BOTH, [0, _difference(b, low, offset)])
            offset = composed_max(b, _BOTH, [_difference(b, offset, low), 0])
        offset = composed_min(b, _BOTH, [offset, extent])
        size = composed_min(
            b, _BOTH, [_difference(b, extent, offset), _difference(b, size, border)]
        )
        return offset, composed_max(b, _BOTH, [size, 0]) if has_low else size, border

    def _border(self, b: Builder, type: TensorType, sizes: Sequence[Index]) -> tensor.Generate:
        value, body = self.op.padding_value, Block([INDEX] * type.rank)
        assert value is not None
        if self.op.defines(value):
            assert value.producer is not None
            value = b.clone(value.producer).results[0]
        body.append(tensor.Yield(value))
        return b.insert(tensor.Generate(type, dynamic_only(sizes), Region(body)))


def _difference(b: Builder, *terms: Index) -> Index:
    return reduce(lambda x, y: composed_apply(b, dim(0) - dim(1), [x, y]), terms)

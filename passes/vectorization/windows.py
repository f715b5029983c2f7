"""Convolutions and pooling in one dimension, unrolled over the window.

    for k:  out[n, :, f] += image[n, k * dilation :, c] * kernel[k, c, f]

With a stride, the outputs' sources are not neighbours, so the output's width is unrolled too.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import arith, linalg, vector
from pyopt.dialects.linalg import StructuredOp
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.vector import Dim, vector_of
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap, DimExpr
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.types import DYNAMIC, FloatType, element_type
from pyopt.rewrite import Declined

from ..linalg.classify import convolution_loops
from ..vector.building import reshape, transpose
from .lanes import Lanes
from .products import Accumulation, accumulation_of
from .transfers import filled, mask_for
from .vectorizer import Request

_N, _W, _F, _C = range(4)
_CONTRACTION = [AffineMap.projection(4, loops) for loops in [(_N, _W, _C), (_C, _F), (_N, _W, _F)]]


class Window(NamedTuple):
    accumulation: Accumulation
    width: int  # The loop over the output's width.
    taps: int  # The loop over the window.
    stride: int
    dilation: int
    depth: int | None  # The loop over the channels of a depthwise convolution.
    # For each operand, its loops in the order that the picture above has. The image's sliding
    # subscript counts as `width`.
    layouts: list[list[int]]


def window_of(op: StructuredOp, request: Request) -> Window | Declined:
    loops, accumulation = convolution_loops(op), accumulation_of(op)
    if loops is None or len(loops.image) != 1 or len(loops.window) != 1:
        return Declined("only a window that slides in one dimension can be vectorized")
    if accumulation is None:
        return Declined("the body accumulates neither the image's elements nor their products")
    (w,), (k,), (stride,), (dilation,) = loops.image, loops.window, loops.strides, loops.dilations
    is_pooling = len(accumulation.casts) == 1
    match is_pooling, loops.batch, loops.channels, loops.filters, loops.depth:
        case _, [], [], [], []:
            layouts = [[w], [k], [w]]
        case True, [n, c], [], [], []:
            layouts = [[n, w, c], [k], [n, w, c]]
        case False, [n], [], [], [c]:
            layouts = [[n, w, c], [k, c], [n, w, c]]
        case False, [n], [c], [f], []:
            layouts = [[n, w, c], [k, c, f], [n, w, f]]
        case _:
            return Declined("it has other loops than a batch, channels and filters")
    found = [_subscripts(map, w) for map in op.indexing_maps]
    is_all = len({loop for layout in layouts for loop in layout}) == op.num_loops
    if not is_all or [*map(sorted, found)] != [*map(sorted, layouts)] or min(stride, dilation) < 1:
        return Declined("its subscripts are not those of a convolution")
    depth = loops.depth[0] if loops.depth else None
    is_transposed = depth is not None and found != layouts
    if request.as_mlir_opt and (is_transposed or isinstance(op, linalg.Generic)):
        return Declined("mlir-opt has no rule for such a convolution")
    for operand, subscripts in zip(op.operands, found):
        for loop in (subscripts[dim] for dim in ranked_type(operand).dynamic_dims):
            if loop != depth or request.flatten_depthwise:
                return Declined("only the channels of a depthwise convolution may be dynamic")
    return Window(accumulation, w, k, stride, dilation, depth, layouts)


def _subscripts(map: AffineMap, width: int) -> list[int]:
    """The loop that each dimension runs along; -1 if there is none."""
    return [
        expr.position if isinstance(expr, DimExpr) else width if expr.uses_dim(width) else -1
        for expr in map.results
    ]


class Sliding:
    def __init__(self, lanes: Lanes, window: Window, flatten: bool) -> None:
        self.op, self.b, self.window, self.flatten = lanes.op, lanes.b, window, flatten
        sizes = zip(lanes.dims, lanes.static_sizes)
        self.dims = [dim if size == DYNAMIC else Dim(size) for dim, size in sizes]
        self.width, self.taps = self.dims[window.width].size, self.dims[window.taps].size
        self.run = self.width if window.stride == 1 else 1  # How many outputs one step computes.
        self.is_pooling = len(window.accumulation.casts) == 1
        self.is_dynamic = not all(ranked_type(value).is_static for value in self.op.operands)
        self.subscripts = [_subscripts(map, window.width) for map in self.op.indexing_maps]

    def build(self) -> Sequence[Value]:
        b, window, zero = self.b, self.window, self.b.index(0)
        reach = (self.width - 1) * window.stride + (self.taps - 1) * window.dilation + 1
        read = {
            position: self._read(position, zero, reach if position == 0 else self.width)
            for position in ((0, 2) if self.is_pooling else (0, 1, 2))
        }
        image, *kernel, out = [transpose(b, read[at], self._order(at)) for at in read]
        taps, starts = range(self.taps), range(0, self.width, self.run)
        pieces = {
            (tap, start): self._piece(image, start * window.stride + tap * window.dilation)
            for tap in taps
            for start in starts
        }
        weights = [[b.value(vector.Extract(each, [tap])) for each in kernel] for tap in taps]
        sums = {start: self._piece(out, start) for start in starts}
        for (tap, start), piece in pieces.items():
            sums[start] = self._accumulate(sums[start], piece, *weights[tap])
        for start, total in sums.items():
            out = b.value(vector.InsertStridedSlice(total, out, self._offsets(start)))
        out = transpose(b, out, inverse_permutation(self._order(2)))
        indices = [zero] * vector.rank_of(out.type)
        return self._transfer(vector.TransferWrite(out, self.op.inits[0], indices))

    def _order(self, position: int) -> list[int]:
        return [self.subscripts[position].index(loop) for loop in self.window.layouts[position]]

    def _read(self, position: int, zero: Value, width: int) -> Value:
        source, loops = self.op.operands[position], self.subscripts[position]
        dims = [Dim(width) if loop == self.window.width else self.dims[loop] for loop in loops]
        type = vector_of(dims, ranked_type(source).element)
        padding = filled(self.b, 0, type.element)
        return self._transfer(vector.TransferRead(type, source, [zero] * type.rank, padding))[0]

    def _transfer(self, op: vector.Transfer) -> Sequence[Value]:
        if not self.is_dynamic:
            return self.b.insert(op).results
        op.update(in_bounds=[True] * op.transfer_rank)
        mask = mask_for(self.b, op.base, vector.dims_of(op.vector.type))
        return vector.insert_masked(self.b, op, mask)

    def _offsets(self, start: int) -> list[int]:
        return [start if loop == self.window.width else 0 for loop in self.window.layouts[0]]

    def _piece(self, value: Value, start: int) -> Value:
        sizes = list(vector.vector_type(value).shape)
        sizes[self.window.layouts[0].index(self.window.width)] = self.run
        return self.b.value(vector.ExtractStridedSlice(value, self._offsets(start), sizes))

    def _accumulate(self, total: Value, piece: Value, weights: Value | None = None) -> Value:
        b, accumulation = self.b, self.window.accumulation
        if weights is not None and self.window.depth is not None:
            return self._depthwise(total, piece, weights)
        piece = accumulation.converted(b, 0, piece)
        if weights is None:
            return self._combined(piece, total)
        weights = accumulation.converted(b, 1, weights)
        if not vector.rank_of(weights.type):
            return b.value(vector.OuterProduct(piece, weights, total, accumulation.kind))
        iterators = ["parallel"] * 3 + ["reduction"]
        return b.value(
            vector.Contract(piece, weights, total, _CONTRACTION, iterators, accumulation.kind)
        )

    def _combined(self, term: Value, total: Value) -> Value:
        make = vector.combiner(self.window.accumulation.kind, total.type)
        assert make is not None
        return self.b.value(make(term, total))

    def _depthwise(self, total: Value, piece: Value, weights: Value) -> Value:
        if not self.flatten:
            return self._multiply_add(total, piece, weights)
        b, type = self.b, vector.vector_type(total)
        batch, run, channels = type.shape
        piece, total = [
            reshape(b, each, [Dim(batch), Dim(run * channels)]) for each in (piece, total)
        ]
        return b.value(vector.ShapeCast(self._multiply_add(total, piece, weights), type))

    def _multiply_add(self, total: Value, piece: Value, weights: Value) -> Value:
        b, accumulation, row = self.b, self.window.accumulation, vector.vector_type(weights)
        piece = accumulation.converted(b, 0, piece)
        if self.flatten:
            weights = b.value(vector.Shuffle(weights, weights, [*range(row.shape[0])] * self.run))
        spread = vector.Broadcast(weights, vector.vector_type(total).with_element(row.element))
        weights = accumulation.converted(b, 1, b.value(spread))
        if isinstance(element_type(total.type), FloatType):
            return b.value(vector.FMA(piece, weights, total))
        multiply = arith.AndI if accumulation.kind == "or" else arith.MulI
        return self._combined(b.value(multiply(piece, weights)), total)

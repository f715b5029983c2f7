"""Linalg: the structured ops through their maps and bodies, and the few others."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...dialects import linalg
from ...ir import Value
from ...ir.types import element_type
from ..elements import converted, is_integer, widened
from ..errors import SizeTrap, Unsupported
from ..machine import Machine, semantics
from ..structured import run_structured
from ..values import Buffer, Tensor, check_shape
from . import winograd  # noqa: F401 (it registers its semantics)
from .memref import copy_into
from .tensor import padded


@semantics(linalg.StructuredOp)
def structured(m: Machine, op: linalg.StructuredOp) -> list[Tensor]:
    return run_structured(m, op)[: len(op.results)]


@semantics(linalg.Index)
def index(m: Machine, op: linalg.Index) -> int:
    return m.point[op.dim]


def _deliver(m: Machine, contents: Tensor, destination: Value) -> Any:
    if isinstance(m[destination], Buffer):
        return copy_into(m, contents, m.buffer(destination))
    check_shape(m.shape(destination), contents.shape, "the destination")
    return contents


@semantics(linalg.Softmax)
def softmax(m: Machine, op: linalg.Softmax) -> Any:
    source, axis = m.tensor(op.operands[0]), op.dimension
    element, data = element_type(op.operands[1].type), widened(source.data)
    if is_integer(element) or is_integer(element_type(op.operands[0].type)):
        raise Unsupported("cannot take the softmax of integers")
    m.spend(3 * data.size)
    m.allow_reordering(source.shape[axis], element)
    powers = np.exp(data - data.max(axis, keepdims=True, initial=-np.inf))
    result = converted(powers / powers.sum(axis, keepdims=True), element)
    return _deliver(m, Tensor(result, source.undefined_along([axis])), op.operands[1])


class _Tiling:
    """How an unpacked shape is cut into tiles."""

    def __init__(self, m: Machine, op: linalg.Pack | linalg.UnPack, shape: Sequence[int]) -> None:
        tiles = dict(zip(op.inner_dims_pos, m.integers(op.inner_tiles)))
        if any(tile <= 0 for tile in tiles.values()):
            raise SizeTrap("has a tile size that is not positive", min(tiles.values()), 2)
        rank = len(shape)
        sizes = [tiles.get(dim, 1) for dim in range(rank)]
        counts = [-(-size // tile) for size, tile in zip(shape, sizes)]
        self.whole = m.allocate([count * tile for count, tile in zip(counts, sizes)])
        # Each dimension becomes a count and a tile; the untiled ones' tiles, of size 1, go last.
        self.split = [size for pair in zip(counts, sizes) for size in pair]
        inner = [*tiles, *(dim for dim in range(rank) if dim not in tiles)]
        outer = op.outer_dims_perm or range(rank)
        self.order = [2 * dim for dim in outer] + [2 * dim + 1 for dim in inner]
        self.permuted = [self.split[axis] for axis in self.order]
        self.packed = self.permuted[: rank + len(tiles)]


@semantics(linalg.Pack)
def pack(m: Machine, op: linalg.Pack) -> Any:
    source = m.tensor(op.source)
    tiling = _Tiling(m, op, source.shape)
    if op.padding_value is None:
        check_shape(source.shape, tiling.whole, "the source, which has no padding value,")
    else:
        filler = Tensor.full(tiling.whole, m[op.padding_value], op.padding_value.type)
        source = padded(source, [0] * len(source.shape), filler)
    tiles = source.rearranged(
        lambda a: a.reshape(tiling.split).transpose(tiling.order).reshape(tiling.packed).copy()
    )
    return _deliver(m, tiles, op.dest)


@semantics(linalg.UnPack)
def unpack(m: Machine, op: linalg.UnPack) -> Any:
    source, shape = m.tensor(op.source), m.shape(op.dest)
    tiling = _Tiling(m, op, shape)
    check_shape(source.shape, tiling.packed, "the source")
    order, kept = np.argsort(tiling.order), tuple(map(slice, shape))
    whole = source.rearranged(
        lambda a: a.reshape(tiling.permuted).transpose(order).reshape(tiling.whole)[kept].copy()
    )
    return _deliver(m, whole, op.dest)

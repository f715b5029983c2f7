"""The three steps of a Winograd convolution, each a linear map along the height and the width.

F(m, r) gives m outputs of a filter of size r from a tile of m + r - 1 inputs. An axis of size 1 is
left as it is. The steps can be scaled in many ways; these matrices give MLIR's intermediate values.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ...dialects import linalg
from ...ir import Op
from ...ir.types import element_type
from ..elements import Array, converted, widened
from ..errors import Unsupported
from ..machine import Machine, semantics
from ..values import Tensor, any_undefined, check_range
from .tensor import reshaped


class _Matrices(NamedTuple):
    filter: Array
    input: Array
    output: Array


def _matrix(rows: str, denominator: int = 1) -> Array:
    numerators: Array = np.array([row.split() for row in rows.split(";")], float)
    return np.asarray(numerators / denominator)


_VARIANTS = {
    "F_2_3": _Matrices(
        _matrix("-2 0 0; 1 -1 1; 1 1 1; 0 0 2", 2),
        _matrix("-1 0 1 0; 0 -1 1 0; 0 1 1 0; 0 -1 0 1"),
        _matrix("1 1 1 0; 0 -1 1 1"),
    ),
    "F_4_3": _Matrices(
        _matrix("12 0 0; -4 4 -4; -4 -4 -4; 1 -2 4; 1 2 4; 0 0 12", 12),
        _matrix(
            "4 0 -5 0 1 0; 0 4 -4 -1 1 0; 0 -4 -4 1 1 0; 0 4 -2 -4 2 0; 0 -4 -2 4 2 0; "
            "0 4 0 -5 0 1",
            16,
        ),
        _matrix("4 8 8 4 4 0; 0 -8 8 -8 8 0; 0 8 8 16 16 0; 0 -8 8 -32 32 16"),
    ),
    "F_2_5": _Matrices(
        _matrix(
            "60 0 0 0 0; 10 -10 10 -10 10; -10 -10 -10 -10 -10; -16 8 -4 2 -1; 1 2 4 8 16;"
            "0 0 0 0 60",
            60,
        ),
        _matrix(
            "2 3 -4 -3 2 0; 0 2 1 -5 2 0; 0 -2 -5 -1 2 0; 0 4 -2 -4 2 0; 0 -2 -4 2 4 0;"
            "0 2 3 -4 -3 2",
            16,
        ),
        _matrix("8 16 16 32 16 0; 0 -16 16 -16 32 8"),
    ),
}


def _along_both_axes(m: Machine, op: Op, matrix: Array, tiles: Tensor) -> Tensor:
    """Applies the matrix along the first two axes."""
    left, right = (matrix if size > 1 else np.ones((1, 1)) for size in tiles.shape[:2])
    if (left.shape[1], right.shape[1]) != tiles.shape[:2]:
        raise Unsupported(f"cannot run '{op.name}' on tiles of shape {list(tiles.shape[:2])}")
    element = element_type(op.results[0].type)
    m.spend(tiles.data.size * len(matrix))
    m.allow_reordering(matrix.size**2, element)
    data = np.einsum("ah,bw,hw...->ab...", left, right, widened(tiles.data))
    return Tensor(converted(data, element), tiles.undefined_along([0, 1]))


@semantics(linalg.WinogradFilterTransform)
def filter_transform(m: Machine, op: linalg.WinogradFilterTransform) -> Tensor:
    tiles = m.tensor(op.filter).rearranged(lambda fhwc: fhwc.transpose(1, 2, 3, 0))
    return _along_both_axes(m, op, _VARIANTS[op.fmr].filter, tiles)


@semantics(linalg.WinogradInputTransform)
def input_transform(m: Machine, op: linalg.WinogradInputTransform) -> Tensor:
    matrices, source = _VARIANTS[op.fmr], m.tensor(op.input)
    height, width, rows, columns = m.shape(op.output)[:4]
    step = len(matrices.output)
    for dim, size, count in ((1, height, rows), (2, width, columns)):
        check_range(0, (count - 1) * step + size - 1, source.shape[dim], dim)

    def cut(nhwc: Array) -> Array:
        windows = sliding_window_view(nhwc, (height, width), (1, 2))
        return windows[:, : rows * step : step, : columns * step : step].transpose(4, 5, 1, 2, 0, 3)

    return _along_both_axes(m, op, matrices.input, source.rearranged(cut))


@semantics(linalg.WinogradOutputTransform)
def output_transform(m: Machine, op: linalg.WinogradOutputTransform) -> Tensor:
    init = m.tensor(op.output)
    tiles = _along_both_axes(m, op, _VARIANTS[op.fmr].output, m.tensor(op.value))
    image = reshaped(tiles.rearranged(lambda a: a.transpose(4, 2, 0, 3, 1, 5)), init.shape)
    total = converted(widened(image.data) + widened(init.data), element_type(op.output.type))
    return Tensor(total, any_undefined([image, init]))

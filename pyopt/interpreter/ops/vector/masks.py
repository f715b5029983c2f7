"""Masks. An op in a `vector.mask` looks the mask up itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from ....dialects import vector
from ....ir import Value
from ....ir.types import VectorType
from ...elements import Array
from ...errors import UndefinedUse, Unsupported
from ...kernels import select
from ...lanes import VSCALE, shape_of
from ...machine import Machine, semantics
from ...values import UNDEFINED, Tensor


def _corner(m: Machine, type: VectorType, sizes: Sequence[int]) -> Tensor:
    data = np.zeros(m.allocate(shape_of(type) or (1,)), np.int64)
    data[tuple([slice(max(size, 0)) for size in sizes])] = 1
    return Tensor(data.reshape(shape_of(type)))


@semantics(vector.ConstantMask)
def constant_mask(m: Machine, op: vector.ConstantMask) -> Tensor:
    type = op.result.type
    scales = [VSCALE.get() if is_scalable else 1 for is_scalable in type.scalable or [False]]
    return _corner(m, type, [size * scale for size, scale in zip(op.sizes, scales)])


@semantics(vector.CreateMask)
def create_mask(m: Machine, op: vector.CreateMask) -> Any:
    sizes = m.all(op.sizes)
    if UNDEFINED in sizes:
        return m.undefined(op.result.type)
    if max(map(abs, sizes)) >= 2**31:  # Rewrites subtract from the sizes, and narrow them.
        m.doubt = "makes a mask of a size that 32 bits do not hold"
    return _corner(m, op.result.type, sizes)


@semantics(vector.Mask)
def mask(m: Machine, op: vector.Mask) -> list[Any]:
    results = m.run_region(op.region)
    if op.passthru is None or op.masked:
        return results
    if not op.passthru_fits:
        raise Unsupported("cannot tell which lanes of the passthru the mask stands for")
    return [select(m.tensor(op.mask), results[0], m.tensor(op.passthru))]


def lanes_on(m: Machine, *masks: Value | None) -> Array | None:
    """Where all the masks of an access are true. None if it has none."""
    on = None
    for mask in filter(None, masks):
        lanes = m.tensor(mask)
        if lanes.undefined is not None and lanes.undefined.any():
            raise UndefinedUse
        on = lanes.data != 0 if on is None else on & (lanes.data != 0)
    return on

"""Folding an elementwise op on large constants, with the kernels."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

import numpy as np

from ..dialects.arith.casts import FloatToFloat
from ..dialects.elementwise import BULK_FOLDERS, Elementwise
from ..ir import Attribute
from ..ir.elements import DenseElementsAttr, storage_size
from ..ir.types import RankedType
from .elements import converted, is_integer, storage_dtype, widened, width_of
from .errors import Unsupported
from .kernels import apply_to_arrays


@BULK_FOLDERS.register(Elementwise)
def fold_in_bulk(op: Elementwise, tables: Sequence[DenseElementsAttr]) -> Attribute | bool:
    """The result; False if the op does not fold, and True if it must be tried on each element."""
    type = op.results[0].type
    assert isinstance(type, RankedType)
    elements = [*(table.type.element for table in tables), type.element]
    try:
        dtypes = {element: storage_dtype(element) for element in elements}
    except Unsupported:
        return True
    if any(d.kind in "Oc" or d.itemsize != storage_size(t) for t, d in dtypes.items()):
        return True
    with np.errstate(all="ignore"):
        arrays = [
            converted(np.frombuffer(table.data, dtypes[table.type.element]), table.type.element)
            for table in tables
        ]
        result = apply_to_arrays(op, arrays)
        if result is None:
            return True
        # A folder may decline for a whole type, and has rules of its own for extreme values.
        is_unusual = np.arange(result.size) == 0
        for array, kind in zip((*arrays, result), elements):
            if is_integer(kind):
                is_unusual |= array == -(2 ** width_of(kind) // 2)
            else:
                x = widened(array)
                is_unusual |= ~np.isfinite(x) | ((x == 0) & np.signbit(x))
        if isinstance(op, FloatToFloat):
            is_unusual |= widened(result) != widened(arrays[0])
    stored = result.astype(dtypes[type.element])
    words = stored.view(f"u{stored.itemsize}")
    if is_integer(type.element):
        words &= 2 ** width_of(type.element) - 1
    fold_element = cache(op.fold_element)
    for position in map(int, np.flatnonzero(is_unusual)):
        element = fold_element(*[table.element(position) for table in tables])
        if element is None:
            return False
        words[position] = int.from_bytes(DenseElementsAttr.splat_of(type, element).data, "little")
    return DenseElementsAttr(type, words.tobytes())

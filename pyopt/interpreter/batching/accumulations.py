"""Sums and products that a loop builds up, in a value that it carries or in one element of memory.

The terms do not depend on the total, so they can be computed together and then taken in order.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...dialects import affine, arith, memref
from ...dialects.elementwise import Elementwise
from ...ir import Op, Value
from ...ir.interfaces import LoopLike
from ...ir.traits import COMMUTATIVE
from ...ir.types import F32, F64, I32, I64, INDEX
from ..elements import Array, converted
from ..kernels import flags_of
from ..values import Draft, Tensor

_UFUNCS: dict[type[Op], np.ufunc] = {
    arith.AddF: np.add,
    arith.SubF: np.subtract,
    arith.MulF: np.multiply,
    arith.AddI: np.add,
    arith.SubI: np.subtract,
    arith.MulI: np.multiply,
}


class Accumulation(NamedTuple):
    combiner: Op
    term: Value
    accesses: tuple[Op, ...] = ()  # The load and the store, if the total is in memory.

    def apply(self, totals: Draft, places: Array, terms: Tensor) -> None:
        """Combines each term, in turn, with the total at its place."""
        _UFUNCS[type(self.combiner)].at(totals.data, places, terms.data)
        if self.term.type is I32:
            totals.data[places] = converted(totals.data[places], I32)
        if terms.undefined is not None:
            totals.undefined[places[np.broadcast_to(terms.undefined, places.shape)]] = True


def accumulations_in(loop: LoopLike) -> list[Accumulation] | None:
    """First one for each value that it carries, or None if one of those is something else."""
    carried = [*filter(None, map(_accumulation, loop.iter_args, loop.yielded))]
    return [*carried, *_in_memory(loop)] if len(carried) == len(loop.results) else None


def _in_memory(loop: LoopLike) -> Iterator[Accumulation]:
    body = loop.regions[0].entry
    for store in body:
        if not isinstance(store, memref.Store | affine.Store):
            continue
        stored, *place = store.operands
        if any(map(loop.defines, place)) or stored.producer is None:
            continue
        for total in stored.producer.operands:
            load = total.producer
            if (
                isinstance(load, memref.Load | affine.Load)
                and load.parent is body
                and [*load.operands] == place
                and load.properties.get("map") is store.properties.get("map")
                and (found := _accumulation(total, stored))
            ):
                yield found._replace(accesses=(load, store))
                break


def _accumulation(total: Value, result: Value) -> Accumulation | None:
    op = result.producer
    if type(op) not in _UFUNCS or not isinstance(op, Elementwise) or op.parent is not total.block:
        return None
    if flags_of(op) or result.type not in (F32, F64, I32, I64, INDEX):
        return None
    if total.users != [op] or not (total.has_one_use and result.has_one_use):
        return None
    lhs, rhs = op.operands
    if lhs is not total and not op.traits & COMMUTATIVE:
        return None
    return Accumulation(op, rhs if lhs is total else lhs)

"""Ops that accumulate products, or plain elements: what their bodies do, and `vector.contract`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import arith, vector
from pyopt.dialects.elementwise import like
from pyopt.dialects.linalg import StructuredOp
from pyopt.dialects.linalg.contractions import accumulates_products
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Builder, Op, Value
from pyopt.ir.traits import CAST

from ..linalg.classify import combiner_of
from ..vector.building import restated
from .lanes import Lanes
from .transfers import filled, read_all, write_all


class Accumulation(NamedTuple):
    """`out = kind(out, cast(a) * cast(b))`, or `kind(out, cast(a))`."""

    kind: str
    casts: list[Op | None]  # For each factor.

    def converted(self, b: Builder, factor: int, value: Value) -> Value:
        if (cast := self.casts[factor]) is None:
            return value
        return b.value(restated(cast, [value], like(value.type, cast.results[0].type)))


def accumulation_of(op: StructuredOp) -> Accumulation | None:
    combiner = combiner_of(op) if len(op.inputs) == 2 and len(op.inits) == 1 else None
    if combiner is None or (kind := vector.kind_of(combiner)) is None:
        return None
    term = combiner.operands[combiner.operands[0] is op.argument_for(2)]
    factors = term.producer.operands if term.producer and accumulates_products(op) else [term]
    casts: dict[Value, Op | None] = {}
    for factor in factors:
        cast = factor.producer if factor.producer and factor.producer.traits & CAST else None
        casts[cast.operands[0] if cast else factor] = cast
    arguments = op.body.entry.arguments[: len(factors)]
    if casts.keys() != set(arguments):
        return None
    return Accumulation(kind, [casts[argument] for argument in arguments])


def suits_contract(op: StructuredOp) -> bool:
    """Whether the factors have every loop between them, and share those that are reduced."""
    lhs, rhs, out = (set(map.dim_positions) for map in op.indexing_maps)
    reduced = {loop for loop, kind in enumerate(op.iterator_types) if kind == "reduction"}
    is_plain = all(map.is_projected_permutation for map in op.indexing_maps)
    if not is_plain or not reduced:
        return False
    return reduced == (lhs & rhs) - out and out == (lhs | rhs) - reduced


def vectorize_contraction(lanes: Lanes, accumulation: Accumulation) -> Sequence[Value]:
    op, b = lanes.op, lanes.b
    lhs, rhs, acc = [
        read_all(b, operand, map.select(lanes.dims), filled(b, 0, ranked_type(operand).element))
        for operand, map in zip(op.operands, op.indexing_maps)
    ]
    # The op can itself widen both factors, if they are alike and their signs are kept.
    widens = all(isinstance(cast, arith.ExtSI | arith.ExtF) for cast in accumulation.casts)
    if not widens or op.argument_for(0).type is not op.argument_for(1).type:
        lhs, rhs = accumulation.converted(b, 0, lhs), accumulation.converted(b, 1, rhs)
    start = acc if vector.rank_of(acc.type) else b.value(vector.Extract(acc))
    (total,) = lanes.masked(
        vector.Contract(lhs, rhs, start, op.indexing_maps, op.iterator_types, accumulation.kind)
    )
    if start is not acc:
        total = b.value(vector.Broadcast(total, acc.type))
    return write_all(b, total, op.inits[0])

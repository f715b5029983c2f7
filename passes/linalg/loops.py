"""Spelling structured ops on buffers out as loops of loads and stores."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import affine, linalg, memref, scf, tensor
from pyopt.dialects.affine.compose import canonicalize
from pyopt.ir import Builder, Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.types import MemRefType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Canonicalizations, Declined, Outcome, Rewriter, apply_patterns, pattern


def _subscripts(b: Builder, map: AffineMap, point: Sequence[Value]) -> list[Value]:
    parts = [canonicalize(map.with_results([expr]), point) for expr in map.results]
    return [b.value(affine.Apply(*part)) for part in parts]


@pattern(linalg.StructuredOp)
def lower_to_loops(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """One scf.for a loop, around loads, the body, and stores."""
    if not op.has_buffer_semantics:
        return Declined("it is not on buffers")
    bounds = [rw.indices([0, size, 1]) for size in op.loop_sizes(rw)]
    inside, point = rw, []
    for lower, upper, step in bounds:
        loop = inside.insert(scf.For(lower, upper, step))
        point.append(loop.induction_var)
        inside = rw.at(start=loop.body.entry)
    block, mapping = op.body.entry, {}
    for operand, map, argument in zip(op.operands, op.indexing_maps, block.arguments):
        if isinstance(operand.type, MemRefType):
            operand = inside.value(memref.Load(operand, _subscripts(inside, map, point)))
        mapping[argument] = operand
    places = [_subscripts(inside, map, point) for map in op.indexing_maps[len(op.inputs) :]]
    for statement in block.statements:
        if isinstance(statement, linalg.Index):
            mapping[statement.result] = point[statement.dim]
        else:
            inside.clone(statement, mapping)
    for value, init, place in zip(block.terminator.operands, op.inits, places):
        inside.insert(memref.Store(mapping.get(value, value), init, place))
    return rw.erase(op)


@register_pass("convert-linalg-to-loops")
def convert_linalg_to_loops(root: Op) -> None:
    """Lower structured ops on buffers to scf.for loops."""
    cleanup = Canonicalizations(
        [memref.Dim, tensor.Dim, affine.Apply], disable=["FoldEmptyTensorWithDimOp"]
    )
    apply_patterns(root, [lower_to_loops, cleanup])

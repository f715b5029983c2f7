"""Static sizes: letting them into structured ops, and from one operand to the others."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from pyopt.context import syntax_up_to
from pyopt.dialects import tensor
from pyopt.dialects.linalg import Primitive, StructuredOp
from pyopt.dialects.linalg.shapes import Maps, Types, known_loop_sizes
from pyopt.dialects.shaped import can_fold_into_producer, cast_to, uncast
from pyopt.ir import Type, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.types import MemRefType, TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(StructuredOp, name="EraseDeadLinalgOp", dialect_wide=True)
def erase_empty_loops(op: StructuredOp, rw: Rewriter) -> Outcome:
    """op(..., buffer of no elements, ...) -> nothing"""
    if op.results or not any(isinstance(t, MemRefType) and 0 in t.shape for t in op.operand_types):
        return Declined("no operand is an empty buffer")
    return rw.erase(op)


@canonicalization(tensor.Cast, name="FoldTensorCastConsumerOp", dialect_wide=True)
def cast_of_structured(cast: tensor.Cast, rw: Rewriter) -> Outcome:
    """cast(op(x, init)) -> op(x, cast(init)), for a cast that adds static sizes"""
    old, op = cast.source, cast.source.owner
    if not isinstance(op, StructuredOp) or not can_fold_into_producer(cast):
        return Declined("it does not refine the result of a structured op")
    if cast.block is not op.block:
        return Declined("its sizes may hold only where it runs")
    position, types = op.init_positions[old.index], list(op.operand_types)
    types[position] = cast.result.type
    if not op.accepts(types):
        return Declined("the static sizes contradict each other")

    rw = rw.at(before=op, location=op.location)
    operands = list(op.operands)
    operands[position] = rw.value(tensor.Cast(operands[position], cast.result.type))
    if isinstance(op, Primitive):
        operands = _equally_static(op, operands, rw)
    results = list(rw.insert(op.clone_onto(operands)).results)
    refined = results[old.index]
    results[old.index] = rw.value(tensor.Cast(refined, old.type))
    rw.replace(op, [cast_to(rw, *pair) for pair in zip(results, op.result_types)])
    return rw.replace(cast, cast_to(rw, refined, cast.result.type))


@canonicalization(Primitive, name="FoldTensorCastProducerOp")
def primitive_of_casts(op: Primitive, rw: Rewriter) -> Outcome:
    """map(cast(x): ?, init: ?) -> cast(map(x, cast(init): 4)), for casts that forget"""
    operands = [uncast(value) for value in op.operands]
    if not op.results or tuple(operands) == op.operands:
        return Declined("no tensor among the operands is a cast that forgets")
    if not op.accepts(value.type for value in operands):
        return Declined("the static sizes contradict each other")
    return _run_on(op, operands, rw)


@canonicalization(StructuredOp, name="InferStaticShapeOfOperands", dialect_wide=True)
def spread_static_sizes(op: StructuredOp, rw: Rewriter) -> Outcome:
    """op(x: 4, init: ?) -> cast(op(x, cast(init): 4)), where one loop indexes both"""
    types = _refined_types(op.indexing_maps, op.operand_types)
    if types is None:
        return Declined("no operand has a size that another lacks")
    if syntax_up_to("14"):
        return Declined("up to syntax 14, sizes are not spread")
    if not op.accepts(types):
        return Declined("the static sizes contradict each other")
    return _run_on(op, op.operands, rw)


def _run_on(op: StructuredOp, operands: Sequence[Value], rw: Rewriter) -> Outcome:
    new = rw.insert(op.clone_onto(_equally_static(op, operands, rw)))
    return rw.replace(op, [cast_to(rw, *pair) for pair in zip(new.results, op.result_types)])


def _equally_static(op: StructuredOp, operands: Sequence[Value], rw: Rewriter) -> list[Value]:
    """Casts each to the sizes that the others have. A primitive is invalid otherwise."""
    types = tuple([value.type for value in operands])
    refined = _refined_types(op.indexing_maps, types) or types
    return [cast_to(rw, *pair) for pair in zip(operands, refined)]


@cache
def _refined_types(maps: Maps, types: Types) -> Types | None:
    sizes = known_loop_sizes(maps, types)
    if sizes is None or not all(map.is_projected_permutation for map in maps):
        return None

    def refine(map: AffineMap, type: Type) -> Type:
        return type.with_shape(map.select(sizes)) if isinstance(type, TensorType) else type

    refined = tuple(map(refine, maps, types))
    return None if refined == types else refined

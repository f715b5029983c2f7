"""Spelling structured ops on buffers out as loops of loads and stores."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import groupby, starmap
from operator import itemgetter
from typing import Any, NamedTuple

from pyopt.dialects import affine, linalg, memref, scf, tensor
from pyopt.dialects.affine.compose import canonicalize
from pyopt.dialects.affine.scope import is_valid_dim
from pyopt.ir import Builder, Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.folding import as_index
from pyopt.ir.types import MemRefType
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    Canonicalizations,
    Declined,
    Outcome,
    Pattern,
    Rewriter,
    apply_patterns,
    pattern,
)


def _subscripts(b: Builder, map: AffineMap, point: Sequence[Value]) -> list[Value]:
    parts = [canonicalize(map.with_results([expr]), point) for expr in map.results]
    return [b.value(affine.Apply(*part)) for part in parts]


def _for_nest(rw: Rewriter, op: linalg.StructuredOp) -> tuple[Rewriter, list[Value]]:
    return _scf_nest(rw, op, [False] * len(op.iterator_types))


def _parallel_nest(rw: Rewriter, op: linalg.StructuredOp) -> tuple[Rewriter, list[Value]]:
    return _scf_nest(rw, op, [kind == "parallel" for kind in op.iterator_types])


def _scf_nest(
    rw: Rewriter, op: linalg.StructuredOp, are_parallel: Sequence[bool]
) -> tuple[Rewriter, list[Value]]:
    """Neighbouring parallel loops share an `scf.parallel`."""
    bounds = [rw.indices([0, size, 1]) for size in op.loop_sizes(rw)]
    point: list[Value] = []
    for is_parallel, group in groupby(zip(are_parallel, bounds), key=itemgetter(0)):
        ranges = [each for _, each in group]
        loops = [scf.Parallel(*zip(*ranges))] if is_parallel else starmap(scf.For, ranges)
        for loop in loops:
            point += rw.insert(loop).induction_vars
            rw = rw.at(start=loop.regions[0].entry)
    return rw, point


def _affine_nest(rw: Rewriter, op: linalg.StructuredOp) -> tuple[Rewriter, list[Value]]:
    point, sizes = [], [as_index(size) for size in op.loop_sizes(rw)]
    if not all(isinstance(size, int) or is_valid_dim(size) for size in sizes):
        raise op.error("has a size that cannot bound an affine loop: it is no dimension or symbol")
    for size in sizes:
        limit = size if isinstance(size, int) else affine.Limit(AffineMap.identity(1), [size])
        loop = rw.insert(affine.For(0, limit))
        point.append(loop.induction_var)
        rw = rw.at(before=rw.at(end=loop.body).insert(affine.Yield()))
    return rw, point


class _Style(NamedTuple):
    """How to build the loops, and the accesses inside them."""

    nest: Callable[[Rewriter, linalg.StructuredOp], tuple[Rewriter, list[Value]]]
    load: Callable[[Any, Sequence[Value]], Op] = memref.Load
    store: Callable[[Value, Value, Sequence[Value]], Op] = memref.Store


_FOR, _PARALLEL = _Style(_for_nest), _Style(_parallel_nest)
_AFFINE = _Style(
    _affine_nest,
    lambda buffer, at: affine.Load(buffer, AffineMap.identity(len(at)), at),
    lambda value, buffer, at: affine.Store(value, buffer, AffineMap.identity(len(at)), at),
)


@pattern(linalg.StructuredOp)
def lower_to_loops(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """One scf.for a loop, around loads, the body, and stores."""
    return _lower(op, rw, _FOR)


@pattern(linalg.StructuredOp)
def lower_to_parallel_loops(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """scf.parallel for the parallel loops and scf.for for the others, around the same."""
    return _lower(op, rw, _PARALLEL)


@pattern(linalg.StructuredOp)
def lower_to_affine_loops(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """One affine.for a loop, around affine loads, the body, and affine stores."""
    return _lower(op, rw, _AFFINE)


def _lower(op: linalg.StructuredOp, rw: Rewriter, style: _Style) -> Outcome:
    if not op.has_buffer_semantics:
        return Declined("it is not on buffers")
    inside, point = style.nest(rw, op)
    block, mapping = op.body.entry, {}
    for operand, map, argument in zip(op.operands, op.indexing_maps, block.arguments):
        if isinstance(operand.type, MemRefType):
            operand = inside.value(style.load(operand, _subscripts(inside, map, point)))
        mapping[argument] = operand
    places = [_subscripts(inside, map, point) for map in op.indexing_maps[len(op.inputs) :]]
    indices = [each for each in op.walk(linalg.Index) if each.enclosing(linalg.StructuredOp) is op]
    for index in indices:
        rw.replace(index, point[index.dim])
    for statement in block.statements:
        inside.clone(statement, mapping)
    for value, init, place in zip(block.terminator.operands, op.inits, places):
        inside.insert(style.store(mapping.get(value, value), init, place))
    return rw.erase(op)


def _convert(root: Op, lowering: Pattern) -> None:
    cleanup = Canonicalizations(
        [memref.Dim, tensor.Dim, affine.Apply], disable=["FoldEmptyTensorWithDimOp"]
    )
    apply_patterns(root, [lowering, cleanup])


@register_pass("convert-linalg-to-loops")
def convert_linalg_to_loops(root: Op) -> None:
    """Lower structured ops on buffers to scf.for loops."""
    _convert(root, lower_to_loops)


@register_pass("convert-linalg-to-parallel-loops")
def convert_linalg_to_parallel_loops(root: Op) -> None:
    """Lower structured ops on buffers to scf.parallel loops, with scf.for for reductions."""
    _convert(root, lower_to_parallel_loops)


@register_pass("convert-linalg-to-affine-loops")
def convert_linalg_to_affine_loops(root: Op) -> None:
    """Lower structured ops on buffers to affine.for loops."""
    _convert(root, lower_to_affine_loops)

"""Tiles of one element."""

from __future__ import annotations

from pyopt.dialects import affine, linalg, memref, scf
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.types import DYNAMIC, MemRefType
from pyopt.rewrite import Declined, Rewriter

from .loops import Tiled, build_tiles
from .models.linalg.structured import StructuredTiler


def scalarize(op: linalg.StructuredOp, rw: Rewriter) -> Tiled | Declined:
    """Tiles each loop of dynamic size by 1, so that the tile's sizes are static."""
    sizes = [int(size == DYNAMIC) for size in op.static_loop_sizes]
    tiled = build_tiles(op, rw, sizes)
    if isinstance(tiled, Tiled):
        if tiled.loops:  # mlir-opt leaves these sizes behind, just before the loops' bounds.
            op.operand_sizes(rw.at(before=tiled.loops[0].operands[0].producer))
        rw.replace(op, tiled.results)
    return tiled


def to_loops(op: linalg.StructuredOp, rw: Rewriter) -> list[scf.For] | Declined:
    """Replaces an op on buffers by its body, inside an `scf.for` for each of its loops."""
    if not op.has_buffer_semantics:
        return Declined("the op is not on buffers")
    loops, b = [], rw
    for extent in StructuredTiler(op).extents(rw):
        start, end, step = b.indices([0, extent, 1])
        loops.append(b.insert(scf.For(start, end, step)))
        b = rw.at(start=loops[-1].body.entry)
    point = [loop.induction_var for loop in loops]

    def subscripts(map: AffineMap) -> list[Value]:
        return [b.value(affine.Apply(map.with_results([expr]), point)) for expr in map.results]

    block, mapping = op.body.entry, {}
    for operand, map, argument in zip(op.operands, op.indexing_maps, block.arguments):
        is_loaded = argument.is_used and isinstance(operand.type, MemRefType)
        mapping[argument] = b.value(memref.Load(operand, subscripts(map))) if is_loaded else operand
    for index in op.index_ops:
        rw.replace(index, point[index.dim])
    for statement in block.statements:
        b.clone(statement, mapping)
    for value, init, map in zip(op.yielded, op.inits, op.indexing_maps[len(op.inputs) :]):
        b.insert(memref.Store(mapping.get(value, value), init, subscripts(map)))
    rw.erase(op)
    return loops

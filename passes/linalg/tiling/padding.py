"""Padding a structured op by saying how long its loops become, which need not be static."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import Size, compare, lower_bound
from pyopt.dialects import affine, linalg
from pyopt.dialects.affine.compose import composed_apply, composed_max
from pyopt.dialects.shaped import size_of
from pyopt.ir import Attribute, Index, constant_int
from pyopt.ir.affine import AffineExpr, AffineMap, DimExpr, constant, dim, dims, symbol
from pyopt.ir.folding import as_index
from pyopt.ir.types import DYNAMIC, TensorType
from pyopt.rewrite import Declined, Rewriter

from ..neutral import padding_values
from ..padding import Padded, padded_high, run_padded
from .models.linalg.structured import StructuredTiler


def pad_loops(
    op: linalg.StructuredOp,
    rw: Rewriter,
    sizes: Sequence[Index],
    *,
    multiples: bool = False,
    values: Sequence[Attribute] = (),
) -> Padded | Declined:
    """Lengthens each loop whose size is not 0 to that size, or to the next multiple of it.

    `values` go by operand, and those left out are chosen so as not to change the result.
    """
    if not op.has_tensor_semantics:
        return Declined("the op is not on tensors")
    wanted = {
        loop: size for loop, size in zip(range(op.num_loops), sizes) if constant_int(size) != 0
    }
    growing = []
    for loop, size in wanted.items():
        known, extent = constant_int(size), op.static_loop_sizes[loop]
        if known is not None and known < (0 if multiples else max(extent, 0)):
            return Declined(f"the size of loop {loop} would shrink")
        if known is None or extent == DYNAMIC or (extent % known if multiples else extent != known):
            growing.append(loop)
    for map in op.indexing_maps[len(op.inputs) :]:
        if any(map.uses_dim(loop) and loop not in map.dim_positions for loop in growing):
            return Declined("the added iterations of a loop would write among the results")
    for expr in [expr for map in op.indexing_maps for expr in map.results]:
        grows = all(expr.direction(loop) in (0, 1) for loop in dims(op.num_loops))
        if not grows and any(expr.uses_dim(loop) for loop in growing):
            return Declined(f"the subscript {expr} does not grow with the padded loops")
    fillers = padding_values(op, growing, values)
    if isinstance(fillers, Declined):
        return fillers

    extents = StructuredTiler(op).extents(rw)

    def length(loop: int) -> Index:
        if loop not in wanted:
            return extents[loop]
        return _rounded_up(rw, extents[loop], wanted[loop]) if multiples else wanted[loop]

    def span(expr: AffineExpr) -> Index:
        last = [dim(i) - 1 for i in range(op.num_loops)]
        lengths = [length(i) if expr.uses_dim(i) else 1 for i in range(op.num_loops)]
        return as_index(
            composed_apply(rw, AffineMap(len(last), 0, [expr.replace(last) + 1]), lengths)
        )

    operands = list(op.operands)
    for position, (operand, map) in enumerate(zip(op.operands, op.indexing_maps)):
        if isinstance(operand.type, TensorType):
            shape = {
                axis: span(expr) if expr.dim_mask else size_of(rw, operand, axis)
                for axis, expr in enumerate(map.results)
            }
            for axis, expr in enumerate(map.results):
                # A window may end before its operand does.
                is_window = expr.dim_mask and not isinstance(expr, DimExpr)
                if is_window and not compare(Size(operand, axis), "<=", shape[axis]):
                    both = [shape[axis], size_of(rw, operand, axis)]
                    shape[axis] = composed_max(rw, AffineMap.identity(2), both)
            filler = rw.constant(fillers[position], operand.type.element)
            operands[position] = padded_high(operand, shape, filler, False, rw)
    return run_padded(op, operands, rw)


def _rounded_up(rw: Rewriter, extent: Index, multiple: Index) -> Index:
    """A tile's size, which is at most the multiple, becomes just that."""
    smaller, known = None if isinstance(extent, int) else extent.owner, constant_int(multiple)
    is_tile = isinstance(smaller, affine.Min) and known and constant(known) in smaller.map.results
    if is_tile and (lower_bound(extent) or 0) > 0:
        return multiple
    return composed_apply(rw, dim(0).ceildiv(symbol(0)) * symbol(0), [extent, multiple])

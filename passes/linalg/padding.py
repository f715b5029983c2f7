"""Padding a structured op's operands to static sizes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pyopt.analysis.bounds import Origins, Size, nearest_upper_bound, upper_bound
from pyopt.dialects import linalg, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped import size_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Attribute, Index, Op, Value
from pyopt.ir.affine import AffineExpr, DimExpr, dim
from pyopt.ir.folding import static_shape
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import DYNAMIC, TensorType
from pyopt.pipeline import OptionError, explain, register_pass
from pyopt.pipeline.options import OpName
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter, outcome_of

from ..tensor.boxes import corner_of
from .neutral import padding_values


class Padded(NamedTuple):
    op: linalg.StructuredOp
    pads: list[tensor.Pad]
    results: list[Value]  # What replaced the original op's results.


@register_pass("linalg-pad")
def linalg_pad(
    root: Op, *, op: OpName | None = None, multiple_of: Sequence[int] = (), nofold: bool = False
) -> None:
    """Pad the operands of tiles (structured ops inside loops) to their static upper bounds.

    `op` selects ops by name, inside loops or not. `multiple-of` rounds each loop's size up.
    `nofold` pads inputs that need no padding too, so that -hoist-padding packs them. The padding
    values are chosen so that they cannot change the result.
    """
    if any(multiple <= 0 for multiple in multiple_of):
        raise OptionError("multiple-of must be positive")
    origins: Origins = {}
    for target in root.walk_post_order():
        if not isinstance(target, linalg.StructuredOp):
            continue
        if target.name == op or not (op or target.enclosing(LoopLike) is None):
            bounds = _loop_bounds(target, origins)
            bounded = [loop for loop, size in enumerate(bounds) if size is not None]
            multiples = dict.fromkeys(bounded, 1) | dict(zip(range(target.num_loops), multiple_of))
            flags = [nofold] * len(target.inputs)
            padded = pad(target, Rewriter(before=target), multiples, nofold=flags, bounds=bounds)
            explain("pad", target, outcome_of(padded))
            if isinstance(padded, Declined):
                target.remark(f"not padded: {padded.reason}")


@taking_numpy
def pad(
    op: linalg.StructuredOp,
    rw: Rewriter,
    multiples: Mapping[int, int] | None = None,
    *,
    values: Sequence[Attribute] = (),
    nofold: Sequence[bool] = (),
    dynamic: bool = False,
    bounds: Sequence[int | None] = (),
) -> Padded | Declined:
    """Runs the op on padded operands, and slices its results back.

    Each loop in `multiples` (by default, every loop) grows to its upper bound, rounded up to that
    multiple; with `dynamic`, a dynamic size is itself rounded up. `values` and `nofold` go by
    operand, and values that are left out are chosen so as not to change the result. `bounds`
    has the loops' upper bounds, if they have been found already.
    """
    if not op.has_tensor_semantics:
        return Declined("the op is not on tensors")
    if not all(isinstance(init.type, TensorType) for init in op.inits):
        return Declined("an init is not a ranked tensor")
    multiples = dict.fromkeys(range(op.num_loops), 1) if multiples is None else multiples
    multiples = {loop: multiple for loop, multiple in multiples.items() if loop < op.num_loops}
    static, bounds = op.static_loop_sizes, bounds or _loop_bounds(op, {})
    sizes: dict[int, int] = {}  # Of the loops that grow, or may.
    for loop, multiple in multiples.items():
        if dynamic and static[loop] == DYNAMIC:
            sizes[loop] = DYNAMIC
        elif (bound := bounds[loop]) is None:
            return Declined(f"the size of loop {loop} has no static upper bound")
        else:
            sizes[loop] = -(-bound // multiple) * multiple
    growing = [loop for loop, size in sizes.items() if size == DYNAMIC or size != static[loop]]
    shapes = []
    for position in range(len(op.operands)):
        shape = _padded_shape(op, position, sizes, growing, bounds)
        if isinstance(shape, Declined):
            return shape
        shapes.append(shape)
    for init, shape in zip(op.inits, shapes[len(op.inputs) :]):
        if 0 in (*ranked_type(init).shape, *shape.values()):
            return Declined("a result has no elements, so no slice could be taken of it")
    chosen = padding_values(op, growing, values)
    if isinstance(chosen, Declined):
        return chosen

    operands = list(op.operands)
    for position, (operand, shape) in enumerate(zip(op.operands, shapes)):
        keeps = position < len(nofold) and nofold[position]
        if isinstance(operand.type, TensorType) and (shape or keeps):
            filler = rw.constant(chosen[position], operand.type.element)
            exprs = op.indexing_maps[position].results
            wanted = {
                axis: _rounded_up(operand, axis, multiples, exprs[axis], rw) if size < 0 else size
                for axis, size in shape.items()
            }
            operands[position] = padded_high(operand, wanted, filler, keeps, rw)
    return run_padded(op, operands, rw)


def run_padded(op: linalg.StructuredOp, operands: Sequence[Value], rw: Rewriter) -> Padded:
    """Replaces the op by the part that is not padding of a copy on these operands."""
    result_sizes = [
        [size if size != DYNAMIC else rw.index(new) for size, new in zip(type.shape, extent)]
        for type, extent in zip(op.result_types, op.result_sizes(rw) or ())
        if isinstance(type, TensorType)
    ]
    new = rw.insert(op.clone_onto(operands, [init.type for init in operands[len(op.inputs) :]]))
    results = [
        rw.value(corner_of(result, extent, old.type))
        for old, result, extent in zip(op.results, new.results, result_sizes)
    ]
    rw.replace(op, results)
    return Padded(new, [v.owner for v in operands if isinstance(v.owner, tensor.Pad)], results)


def is_corner(slice: tensor.ExtractSlice) -> bool:
    return slice.has_zero_offsets and slice.has_unit_strides


def _bound(size: Size, origins: Origins | None = None) -> int | None:
    """mlir-opt's, if it has one. Asking for the least first spares a long search for none."""
    least = upper_bound(size, origins)
    return None if least is None else nearest_upper_bound(size, origins) or least


def _loop_bounds(op: linalg.StructuredOp, origins: Origins) -> list[int | None]:
    """For each loop, the least static upper bound that any operand gives."""
    found: list[list[int]] = [[] for _ in range(op.num_loops)]
    for operand, map in zip(op.operands, op.indexing_maps):
        for axis, expr in enumerate(map.results if isinstance(operand.type, TensorType) else ()):
            size = _bound(Size(operand, axis), origins) if isinstance(expr, DimExpr) else None
            if isinstance(expr, DimExpr) and size is not None:
                found[expr.position].append(max(size, 0))
    return [
        size if size != DYNAMIC else min(bounds, default=None)
        for size, bounds in zip(op.static_loop_sizes, found)
    ]


def _padded_shape(
    op: linalg.StructuredOp,
    position: int,
    sizes: Mapping[int, int],
    growing: Sequence[int],
    bounds: Sequence[int | None],
) -> dict[int, int] | Declined:
    """The new sizes of those of an operand's dimensions that change, or may."""
    operand, map = op.operands[position], op.indexing_maps[position]
    if not isinstance(operand.type, TensorType):
        return {}
    shape = {}
    for axis, (expr, old) in enumerate(zip(map.results, operand.type.shape)):
        used = [loop for loop in range(op.num_loops) if expr.uses_dim(loop)]
        if not any(loop in growing or (loop in sizes and old == DYNAMIC) for loop in used):
            continue
        if isinstance(expr, DimExpr):
            shape[axis] = sizes[expr.position]
            continue
        if position in op.init_positions:
            return Declined("an output is indexed by a compound expression of a padded loop")
        if any(expr.direction(dim(loop)) not in (0, 1) for loop in used):
            return Declined("an input's index does not grow with a padded loop")
        extents = [sizes.get(loop, bounds[loop]) for loop in range(op.num_loops)]
        own = _bound(Size(operand, axis))
        if own is None or any(extents[loop] in (None, DYNAMIC) for loop in used):
            return Declined("a window has no static upper bound")
        shape[axis] = max(own, expr.evaluate([(extent or 1) - 1 for extent in extents]) + 1)
    return {axis: n for axis, n in shape.items() if n == DYNAMIC or n != operand.type.shape[axis]}


def _rounded_up(
    operand: Value, axis: int, multiples: Mapping[int, int], expr: AffineExpr, rw: Rewriter
) -> Index:
    assert isinstance(expr, DimExpr)
    multiple = multiples[expr.position]
    return composed_apply(rw, dim(0).ceildiv(multiple) * multiple, [size_of(rw, operand, axis)])


def padded_high(
    source: Value, sizes: Mapping[int, Index], filler: Value, nofold: bool, rw: Rewriter
) -> Value:
    assert isinstance(source.type, TensorType)
    changed = dict(zip(sizes, static_shape(sizes.values())))
    type = source.type.with_shape(changed.get(i, n) for i, n in enumerate(source.type.shape))
    high = [
        composed_apply(rw, dim(0) - dim(1), [sizes[axis], size_of(rw, source, axis)])
        if axis in sizes
        else 0
        for axis in range(type.rank)
    ]
    return rw.value(tensor.Pad(source, [0] * type.rank, high, filler, type, nofold))

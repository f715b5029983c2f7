"""Splitting a reduction into independent parts, and a second op that combines them.

out += x[k]   ->   parts[p] += x[p, k];  out += parts[p]
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.dialects import bufferization, linalg, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.linalg import Generic, StructuredOp
from pyopt.dialects.shaped import size_of, sizes_of
from pyopt.dialects.shaped.base import dynamic_only, ranked_type
from pyopt.ir import Attribute, Block, Builder, Index, Op, Value
from pyopt.ir.affine import AffineExpr, AffineMap, dim
from pyopt.ir.folding import static_shape
from pyopt.ir.positions import consecutive_groups
from pyopt.ir.types import DYNAMIC, I1, TensorType
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter

from .classify import combiner_of, identity_of


class SplitReduction(NamedTuple):
    storage: Op  # Makes the tensor of parts.
    fill: linalg.Fill
    partial: Generic
    combining: Generic


def combiners_of(op: StructuredOp) -> list[tuple[Op, Attribute]] | Declined:
    """For each init, the op that accumulates into it, and its identity."""
    found = []
    for init in range(len(op.inits)):
        combiner = combiner_of(op, init)
        if combiner is None:
            return Declined("the body does not accumulate by a single op")
        if (identity := identity_of(combiner)) is None:
            return Declined(f"{combiner.name} has no identity, or may not be regrouped")
        found.append((combiner, identity))
    return found


def regroup(combiner: Op) -> None:
    """Drops the promise not to overflow, which was made for one order of the terms."""
    if flags := combiner.properties.get("overflowFlags"):
        combiner.set_property(
            "overflowFlags", combiner.layout().defaults.get("overflowFlags", flags)
        )


def combine_with(combiner: Op, block: Block, operands: Sequence[Value]) -> None:
    """Makes the block yield a copy of the combiner on these operands."""
    b = Builder(end=block)
    copy = b.clone(combiner)
    copy.set_operands(operands)
    b.insert(linalg.Yield(copy.results))


@taking_numpy
def split_reduction(
    op: StructuredOp,
    rw: Rewriter,
    factor: int,
    *,
    position: int = 0,
    inner_parallel: bool = False,
    scale: bool = False,
    allocate: bool = False,
) -> SplitReduction | Declined:
    """Reduces into `factor` parts, which are dimension `position` of a new tensor, and then those.

    A part has neighbouring terms, or with `inner_parallel` every `factor`th. With `scale`, the
    inputs keep their shapes, and `factor` is the number of terms in a part. `allocate` makes the
    new tensor a `bufferization.alloc_tensor`.
    """
    if (reason := _why_not_split(op, factor, position, scale, inner_parallel)) is not None:
        return Declined(reason)
    combiners = combiners_of(op)
    if isinstance(combiners, Declined):
        return combiners
    ((combiner, identity),), (init,) = combiners, op.inits
    loop = op.iterator_types.index("reduction")
    rest = op.static_loop_sizes[loop] // factor
    part = loop if scale else loop + 1 if inner_parallel else position
    loops = [dim(i + (i >= part)) for i in range(op.num_loops)]  # What the old ones have become.
    digits = [loops[loop], dim(part)] if inner_parallel else [dim(part), loops[loop]]
    radices = [rest, factor] if scale or inner_parallel else [factor, rest]
    point = [digits[0] * radices[1] + digits[1] if i == loop else x for i, x in enumerate(loops)]

    inputs, subscripts = list(op.inputs), []
    for i, map in enumerate(op.indexing_maps[:-1]):
        exprs = [expr.replace(point) for expr in map.results]
        if not scale and (axis := map.result_position(dim(loop))) is not None:
            inputs[i] = _split_axis(inputs[i], axis, radices, rw)
            exprs[axis : axis + 1] = digits
        subscripts.append(exprs)
    sizes = sizes_of(rw, init)
    sizes.insert(position, rest if scale else factor)
    storage = rw.insert(_storage(sizes, init, allocate))
    start = rw.constant(identity, combiner.results[0].type)
    fill = rw.insert(linalg.Fill(start, storage.results[0]))
    if scale:  # No subscript is a new loop alone, so one more input gives them their sizes.
        inputs.append(rw.value(tensor.Empty(radices, I1)))
        subscripts.append(digits)
        op.body.entry.insert_argument(len(op.inputs), I1, op.location)
    subscripts.append([expr.replace(loops) for expr in op.indexing_maps[-1].results])
    subscripts[-1].insert(position, dim(part))
    kinds = [*op.iterator_types[:part], "parallel", *op.iterator_types[part:]]
    maps = [AffineMap(len(kinds), 0, exprs) for exprs in subscripts]
    partial = rw.insert(Generic(inputs, fill.results, maps, kinds, op.body.take()))
    restate_indices(partial, point, rw)
    regroup(combiner)

    whole = AffineMap.identity(len(sizes))
    kinds = ["reduction" if i == position else "parallel" for i in range(len(sizes))]
    combining = Generic(partial.results, [init], [whole, whole.without_results([position])], kinds)
    combine_with(combiner, combining.body.entry, combining.body.entry.arguments)
    rw.replace(op, combining)
    return SplitReduction(storage, fill, partial, combining)


def _why_not_split(
    op: StructuredOp, factor: int, position: int, scale: bool, inner_parallel: bool
) -> str | None:
    reductions = op.iterator_types.count("reduction")
    if not op.has_tensor_semantics or len(op.inits) != 1:
        return "the op does not write one tensor"
    if not reductions or (reductions > 1 and not scale):
        return "the op does not have one reduction loop"
    if scale and inner_parallel:
        return "scaled subscripts have their parallel loop outside"
    loop = op.iterator_types.index("reduction")
    extent, (*reads, written) = op.static_loop_sizes[loop], op.indexing_maps
    if factor <= 1 or extent == DYNAMIC or extent % factor:
        return "the factor is not a divisor of the reduction's size, greater than 1"
    if not 0 <= position <= min(written.num_results, op.num_loops):
        return "the position is beyond the dimensions of the result"
    if not written.is_projected_permutation or written.uses_dim(loop):
        return "the result is not indexed by parallel loops"
    uses = [[expr for expr in map.results if expr.uses_dim(loop)] for map in reads]
    if not scale and any(exprs not in ([], [dim(loop)]) for exprs in uses):
        return "the reduction loop is not a subscript on its own"
    return None


def _split_axis(value: Value, axis: int, radices: Sequence[int], rw: Rewriter) -> Value:
    type = ranked_type(value)
    sizes = [size_of(rw, value, i) for i in range(type.rank)]
    if type.shape[axis] == DYNAMIC:
        known = [radices[0] * radices[1] if i == axis else n for i, n in enumerate(type.shape)]
        value = rw.value(tensor.Cast(value, type.with_shape(known)))
    sizes[axis : axis + 1] = radices
    groups = consecutive_groups(1 + (i == axis) for i in range(type.rank))
    return rw.value(tensor.ExpandShape(value, groups, sizes))


def _storage(sizes: Sequence[Index], init: Value, allocate: bool) -> Op:
    element = ranked_type(init).element
    if not allocate:
        return tensor.Empty(sizes, element)
    type = TensorType(static_shape(sizes), element)
    return bufferization.AllocTensor.create(dynamic_sizes=dynamic_only(sizes), result=type)


def restate_indices(op: Generic, old_loops: Sequence[AffineExpr], rw: Rewriter) -> None:
    """Makes the body's `linalg.index` ops give the counters of the loops that the op had."""
    for index in op.index_ops:
        map = AffineMap(op.num_loops, 0, [old_loops[index.dim]])
        if map.results[0] is not dim(index.dim):
            at = rw.at(before=index, location=index.location)
            point = [
                at.value(linalg.Index(i)) if map.uses_dim(i) else 0 for i in range(op.num_loops)
            ]
            at.replace(index, at.index(composed_apply(at, map, point)))

"""Telling what a structured op is from its maps and its body, whatever its name."""

from __future__ import annotations

from typing import NamedTuple

from pyopt.analysis.interfaces import Combiner
from pyopt.dialects import affine, arith, tensor
from pyopt.dialects.elementwise import Elementwise
from pyopt.dialects.linalg import Index, StructuredOp
from pyopt.dialects.linalg.contractions import accumulates_products
from pyopt.ir import Attribute, Op
from pyopt.ir.affine import AddExpr, AffineExpr, AffineMap, ConstantExpr, DimExpr, MulExpr
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.traits import CONSTANT
from pyopt.ir.types import FloatType, ShapedType, VectorType, element_type

Loops = list[int]
_EXTREMA = (arith.MaximumF, arith.MinimumF, arith.MaxNumF, arith.MinNumF)


class ContractionLoops(NamedTuple):
    """Of `C[batch, m, n] += A[batch, m, k] * B[batch, k, n]`, with any number of each."""

    batch: Loops
    m: Loops
    n: Loops
    k: Loops


class ConvolutionLoops(NamedTuple):
    batch: Loops
    image: Loops
    filters: Loops
    window: Loops  # In step with `image`, as are the strides and the dilations.
    channels: Loops
    depth: Loops
    strides: list[int]
    dilations: list[int]


def _plain_loops(op: StructuredOp, map: AffineMap, kind: str) -> set[int]:
    """The loops of that kind that are one subscript of the map, and part of no other."""
    return {
        loop
        for loop in map.dim_positions
        if op.iterator_types[loop] == kind and sum(e.uses_dim(loop) for e in map.results) == 1
    }


def contraction_loops(op: StructuredOp) -> ContractionLoops | None:
    """Looks at the maps alone."""
    if len(op.inputs) != 2 or len(op.inits) != 1:
        return None
    a, b, c = (_plain_loops(op, map, "parallel") for map in op.indexing_maps)
    reduced_a, reduced_b, _ = (_plain_loops(op, map, "reduction") for map in op.indexing_maps)
    groups = a & b & c, (a & c) - b, (b & c) - a, reduced_a & reduced_b
    return ContractionLoops(*map(sorted, groups))


def is_contraction(op: StructuredOp) -> bool:
    is_plain = all(map.is_projected_permutation for map in op.indexing_maps)
    return is_plain and not op.is_parallel and accumulates_products(op)


def has_scalar_body(op: StructuredOp) -> bool:
    """Whether the body only computes with scalars, counters and elements of tensors."""
    kinds = Elementwise | Index | affine.Apply | tensor.Extract
    return all(
        (isinstance(each, kinds) or each.traits & CONSTANT)
        and not any(isinstance(type, ShapedType) for type in each.result_types)
        for each in op.body.entry.statements
    )


def is_elementwise(op: StructuredOp) -> bool:
    maps, count = op.indexing_maps, len(op.inputs)
    is_plain = all(map.is_projected_permutation_with_zeros for map in maps[:count])
    writes_once = op.is_parallel and all(map.is_permutation for map in maps[count:])
    return is_plain and writes_once and has_scalar_body(op)


def _scaled_loop(expr: AffineExpr) -> tuple[int, int] | None:
    match expr:
        case DimExpr():
            return expr.position, 1
        case MulExpr(lhs=DimExpr() as loop, rhs=ConstantExpr() as factor):
            return loop.position, factor.value
    return None


def convolution_loops(op: StructuredOp) -> ConvolutionLoops | None:
    """Looks at the maps alone. None unless some subscript of the first input slides a window."""
    if len(op.inputs) < 2 or len(op.inits) != 1:
        return None
    image, kernel, *_, output = op.indexing_maps
    once = {i for i in range(op.num_loops) if sum(e.uses_dim(i) for e in image.results) == 1}
    plain = once.intersection(image.dim_positions)
    factors: dict[int, int] = {}
    partners: dict[int, int] = {}
    for expr in image.results:
        if isinstance(expr, AddExpr):
            first, second = _scaled_loop(expr.lhs), _scaled_loop(expr.rhs)
            if first and second and {first[0], second[0]} <= once:
                factors.update([first, second])
                partners |= {first[0]: second[0], second[0]: first[0]}
    kept, written = _plain_loops(op, kernel, "parallel"), _plain_loops(op, output, "parallel")
    reduced = _plain_loops(op, kernel, "reduction")
    sliding = sorted(written.intersection(partners))
    window = [partners[loop] for loop in sliding if partners[loop] in reduced]
    if not sliding:
        return None
    return ConvolutionLoops(
        batch=sorted((plain & written) - kept),
        image=sliding,
        filters=sorted((kept & written) - plain),
        window=window,
        channels=sorted(plain & reduced),
        depth=sorted(kept & written & plain),
        strides=[factors[loop] for loop in sliding],
        dilations=[factors[loop] for loop in window],
    )


def combiner_of(op: StructuredOp, init: int = 0) -> Op | None:
    """`g` of a body that yields `g(out, x)` for that init, and uses `out` for nothing else."""
    old, new = op.argument_for(op.init_positions[init]), op.yielded[init]
    combiner = new.producer
    if combiner is None or combiner.parent is not op.body.entry or old.users != [combiner]:
        return None
    return combiner if combiner.users == [op.body.entry.terminator] else None


def identity_of(combiner: Op) -> Attribute | None:
    """What to start each part of a reduction from; None if its terms may not be regrouped."""
    model = Combiner.of(combiner)
    if model is None or not model.commutes:
        return None
    type = combiner.results[0].type
    identity, element = model.identity, element_type(type)
    if isinstance(combiner, _EXTREMA) and isinstance(element, FloatType):
        identity = extremum_identity(combiner.__class__, element, combiner.fastmath)
    return DenseElementsAttr.splat_of(type, identity) if isinstance(type, VectorType) else identity


def extremum_identity(
    kind: type[Op], type: FloatType, promises: arith.FastMath = arith.STRICT
) -> Attribute:
    """It is neither NaN nor infinite where fast-math flags would make that poison."""
    format, is_low = type.format, kind in (arith.MaximumF, arith.MaxNumF)
    if kind in (arith.MaxNumF, arith.MinNumF) and format.has_nan and "nnan" not in promises:
        return FloatAttr.from_bits(format.nan(is_low), type)
    is_finite = "ninf" in promises or not format.has_infinity
    return FloatAttr.from_bits((format.largest if is_finite else format.infinity)(is_low), type)

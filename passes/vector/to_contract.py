"""Makes contractions of sums of products, and folds into them what feeds them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import arith, vector
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.vector import UNIT_DIM, Contract, dims_of
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.positions import inverse_permutation
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import reshape

Loops = Sequence[int]  # The loop that each dimension of an operand runs along.


def contraction_like(
    op: Contract, operands: Sequence[Value], loops: Sequence[Loops], dropped: Loops = ()
) -> Contract:
    """A detached contraction of other operands, without the `dropped` loops."""
    kept = without(range(len(op.iterator_types)), dropped)
    maps = [
        AffineMap.projection(len(kept), [kept.index(loop) for loop in each if loop in kept])
        for each in loops
    ]
    lhs, rhs, acc = operands
    return Contract(lhs, rhs, acc, maps, without(op.iterator_types, dropped), op.kind)


@pattern(vector.MultiReduction)
def contract_products(op: vector.MultiReduction, rw: Rewriter) -> Outcome:
    """multi_reduction<add>(a * b, acc) -> contract(a, b, acc)"""
    product = op.source.owner
    if op.kind != "add" or not isinstance(product, arith.MulI | arith.MulF):
        return Declined("it is not a sum of products")
    if not op.reduction_dims:
        return Declined("it reduces no dimension")
    rank, kept = op.source.type.rank, op.kept_dims
    maps = [AffineMap.identity(rank)] * 2 + [AffineMap.projection(rank, kept)]
    iterators = ["parallel" if dim in kept else "reduction" for dim in range(rank)]
    return rw.replace(op, Contract(product.lhs, product.rhs, op.acc, maps, iterators))


def _repeats_along_new_dims(op: Contract, factor: Value, loops: Loops) -> int:
    """How many leading dimensions a broadcast gave the factor, if the contraction can do that."""
    source = factor.owner
    if not isinstance(source, vector.Broadcast) or source.stretched_dims:
        return 0
    if not vector.rank_of(source.source.type):
        return 0
    added = zip(loops[: source.added_rank], dims_of(factor.type))
    if any(op.iterator_types[loop] == "reduction" and dim != UNIT_DIM for loop, dim in added):
        return 0
    return source.added_rank


@pattern(Contract)
def absorb_broadcasts(op: Contract, rw: Rewriter) -> Outcome:
    """contract(broadcast(a), b) -> contract(a, b), with a map that ignores the new dimensions"""
    operands, loops = list(op.operands), op.loops
    for at, factor in enumerate(operands[:2]):
        if added := _repeats_along_new_dims(op, factor, loops[at]):
            assert isinstance(factor.owner, vector.Broadcast)
            operands[at], loops[at] = factor.owner.source, loops[at][added:]
    if loops == op.loops:
        return Declined("no factor is broadcast along new parallel dimensions only")
    lhs, rhs, acc = map(set, loops)
    if not any(op.iterator_types[loop] == "reduction" for loop in lhs & rhs):
        return Declined("no pair of dimensions would be left to contract")
    if acc - lhs - rhs:
        return Declined("a dimension of the result would be in neither factor")
    if not acc and lhs != rhs:
        return Declined("a scalar result needs factors of the same dimensions")
    unused = without(range(len(op.iterator_types)), lhs | rhs)
    rw = rw.at(before=op.root)
    mask: Value | None = op.outer_mask
    if mask is not None and unused:  # They are reductions over one element.
        mask = reshape(rw, mask, without(op.loop_dims, unused))
    narrower = contraction_like(op, operands, loops, unused)
    return rw.replace(op.root, vector.insert_masked(rw, narrower, mask))


@pattern(Contract)
def absorb_transposes(op: Contract, rw: Rewriter) -> Outcome:
    """contract(transpose(a), b) -> contract(a, b), with a permuted map"""
    operands, loops = list(op.operands), op.loops
    for at, factor in enumerate(operands[:2]):
        if isinstance(source := factor.owner, vector.Transpose):
            operands[at] = source.source
            loops[at] = tuple(loops[at][dim] for dim in inverse_permutation(source.permutation))
    if tuple(operands) == op.operands:
        return Declined("neither factor is a transpose")
    return rw.replace(op, contraction_like(op, operands, loops))


@pattern(vector.Transpose)
def absorb_result_transpose(op: vector.Transpose, rw: Rewriter) -> Outcome:
    """transpose(contract(a, b, untranspose(c))) -> contract(a, b, c), with a permuted map"""
    contraction = op.source.owner
    if not isinstance(contraction, Contract) or not op.source.has_one_use:
        return Declined("it is not the only user of a contraction")
    acc, undoing = contraction.acc.owner, tuple(inverse_permutation(op.permutation))
    if not isinstance(acc, vector.Transpose) or acc.permutation != undoing:
        return Declined("the accumulator is not transposed the other way")
    lhs, rhs, result = contraction.loops
    operands = contraction.lhs, contraction.rhs, acc.source
    loops = lhs, rhs, [result[dim] for dim in op.permutation]
    return rw.replace(op, contraction_like(contraction, operands, loops))


@pattern(Contract)
def absorb_extensions(op: Contract, rw: Rewriter) -> Outcome:
    """contract(extend(a), extend(b)) -> contract(a, b), which extends its factors itself"""
    lhs, rhs = op.lhs.owner, op.rhs.owner
    if not isinstance(lhs, arith.ExtF | arith.ExtSI) or not isinstance(rhs, type(lhs)):
        return Declined("the factors are not both extended as floats or as signed integers")
    narrow = lhs.operands[0], rhs.operands[0]
    if len({vector.vector_type(factor).element for factor in narrow}) != 1:
        return Declined("the factors are extended from different types")
    return rw.replace(op, contraction_like(op, [*narrow, op.acc], op.loops))


def _repeated_row(value: Value) -> Value | None:
    source = value.owner
    if not isinstance(source, vector.Broadcast) or source.stretched_dims:
        return None
    return source.source if (source.added_rank, source.result.type.rank) == (1, 2) else None


@pattern(arith.MulF, arith.MulI)
def multiply_as_outer_product(op: arith.MulF | arith.MulI, rw: Rewriter) -> Outcome:
    """transpose(broadcast(a)) * broadcast(b) -> outerproduct(a, b)"""
    for columns, rows in (op.lhs.owner, op.rhs), (op.rhs.owner, op.lhs):
        if isinstance(columns, vector.Transpose) and columns.permutation == (1, 0):
            lhs, rhs = _repeated_row(columns.source), _repeated_row(rows)
            if lhs and rhs and columns.result.type.scalable != (True, False):
                return rw.replace(op, vector.OuterProduct(lhs, rhs))
    return Declined("it does not multiply a repeated column by a repeated row")


REDUCTION_TO_CONTRACT = (
    contract_products,
    absorb_broadcasts,
    absorb_transposes,
    absorb_result_transpose,
)

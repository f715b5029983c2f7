"""`-lower-affine`: the affine dialect as arith, scf, memref and vector ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

from pyopt.analysis.reductions import COMBINERS, identity_of
from pyopt.dialects import affine, memref, scf
from pyopt.dialects.affine.memory import Access, Write
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.ir import Op, Value
from pyopt.ir.affine import AffineFunction, ConstantExpr, DivisionExpr, ModExpr
from pyopt.ir.types import I1, IntegerType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Outcome, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert

from .expressions import expand, expand_expr, expand_extremum
from .index_ops import delinearize, linearize


@register_pass("lower-affine", title="LowerAffinePass")
def lower_affine(root: Op) -> None:
    """Lower affine ops to arith, scf, memref and vector ops."""
    convert(root, [lower_affine_op], Target(legal=["arith", "memref", "scf", "vector"]))


def _check_divisors(op: Op) -> None:
    attributes = *op.properties.values(), *op.attributes.values()
    results = [x for each in attributes if isinstance(each, AffineFunction) for x in each.results]
    for expr in [part for result in results for part in result.walk()]:
        match expr:
            case ModExpr(_, ConstantExpr(n)) | DivisionExpr(_, ConstantExpr(n)) if n <= 0:
                what = "modulo" if isinstance(expr, ModExpr) else "division"
                raise op.plain_error(f"{what} by non-positive value is not supported")


def _limits(rw: Rewriter, lower: affine.Limit, upper: affine.Limit) -> tuple[Value, Value]:
    return expand_extremum(rw, *lower, is_max=True), expand_extremum(rw, *upper, is_max=False)


def _take_blocks(rw: Rewriter, old: Op, new: Op) -> Sequence[Value]:
    rw.insert(new)
    for source, target in zip(old.regions, new.regions):
        for block in target.take().blocks:
            block.erase()
        rw.inline_region(source, target)
        for block in target.blocks:
            end = block.terminator
            Rewriter(before=end).replace(end, scf.Yield(end.operands))
    return new.results


def _for(op: affine.For, rw: Rewriter) -> Sequence[Value]:
    loop = scf.For(*_limits(rw, op.lower, op.upper), rw.index(op.step), op.inits)
    return _take_blocks(rw, op, loop)


def _if(op: affine.If, rw: Rewriter) -> Sequence[Value]:
    zero, condition = rw.index(0), op.condition
    tests = (
        expand_expr(rw, expr, condition.num_dims, op.operands).compare(
            "eq" if is_equality else "sge", zero
        )
        for expr, is_equality in zip(condition.results, condition.is_equality)
    )
    holds = reduce(Term.__and__, tests) if condition.results else Arithmetic(rw).constant(1, I1)
    return _take_blocks(rw, op, scf.If(holds.value, op.result_types))


def _parallel(op: affine.Parallel, rw: Rewriter) -> Sequence[Value]:
    if not op.induction_vars:  # It runs once, and there is no such `scf.parallel`.
        end = op.body.terminator
        rw.inline_block(op.body, [])
        terms = end.operands
        rw.erase(end)
        return terms
    if min(op.steps) <= 0:
        raise op.error("has a step that is not positive, which no scf.parallel may")
    limits = [_limits(rw, lower, upper) for lower, upper, _ in op.ranges]
    steps = rw.indices(op.steps)
    for kind, type in zip(op.reductions, op.result_types):
        if kind not in COMBINERS or (isinstance(type, IntegerType) and type.signedness):
            raise op.error(f"has a reduction, '{kind}' of {type}, that no arith op computes")
    inits = [rw.constant(identity_of(*each)) for each in zip(op.reductions, op.result_types)]
    loop = scf.Parallel([low for low, _ in limits], [high for _, high in limits], steps, inits)
    results = _take_blocks(rw, op, loop)
    end = loop.body.entry.terminator
    reduction = scf.Reduce(end.operands)
    for kind, region in zip(op.reductions, reduction.regions):
        block = region.entry
        inside = Rewriter(end=block, location=op.location)
        inside.insert(scf.ReduceReturn(inside.value(COMBINERS[kind](*block.arguments))))
    Rewriter(before=end).replace(end, reduction)
    return results


def _place(rw: Rewriter, access: Access) -> list[Value]:
    """The buffer, and its subscripts."""
    return [access.memref, *expand(rw, access.map, access.indices)]


def _access(kind: type[Op], op: affine.MemoryAccess, rw: Rewriter) -> Op:
    stored = op.operands[:1] if isinstance(op, Write) else ()
    hints = {key: value for key, value in op.properties.items() if value is not op.map}
    return kind.create([*stored, *_place(rw, op.access)], op.result_types, hints)


def _vector_access(op: affine.MemoryAccess, rw: Rewriter) -> Op:
    from pyopt.dialects import vector  # Slow to load, and most programs have no use for it.

    return _access(vector.Store if isinstance(op, Write) else vector.Load, op, rw)


def _dma_start(op: affine.DmaStart, rw: Rewriter) -> Op:
    source, target, tag = [_place(rw, access) for access in op.accesses]
    return memref.DmaStart.create([*source, *target, op.counts[0], *tag, *op.counts[1:]])


def _dma_wait(op: affine.DmaWait, rw: Rewriter) -> Op:
    return memref.DmaWait.create([*_place(rw, next(op.accesses)), *op.counts])


_LOWERINGS: dict[type[Op], Callable[[Any, Rewriter], Op | Sequence[Value]]] = {
    affine.Apply: lambda op, rw: expand(rw, op.map, op.operands),
    affine.Min: lambda op, rw: [expand_extremum(rw, op.map, op.operands, is_max=False)],
    affine.Max: lambda op, rw: [expand_extremum(rw, op.map, op.operands, is_max=True)],
    affine.DelinearizeIndex: delinearize,
    affine.LinearizeIndex: linearize,
    affine.For: _for,
    affine.If: _if,
    affine.Parallel: _parallel,
    affine.Load: partial(_access, memref.Load),
    affine.Store: partial(_access, memref.Store),
    affine.Prefetch: partial(_access, memref.Prefetch),
    affine.VectorLoad: _vector_access,
    affine.VectorStore: _vector_access,
    affine.DmaStart: _dma_start,
    affine.DmaWait: _dma_wait,
}


@pattern(*_LOWERINGS)
def lower_affine_op(op: Op, rw: Rewriter) -> Outcome:
    _check_divisors(op)
    return rw.replace(op, _LOWERINGS[type(op)](op, rw))

"""`-scf-for-loop-canonicalization`: what the loops around an op let one conclude about it."""

from __future__ import annotations

from pyopt.analysis.carried import keeps_shape
from pyopt.dialects import scf, tensor
from pyopt.dialects.affine import AffineLoop, MinMax
from pyopt.dialects.affine.assumptions import Assumptions
from pyopt.dialects.shaped import DimLike
from pyopt.ir import Block, Op, constant_int
from pyopt.ir.interfaces import LoopLike
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern


@pattern(MinMax, name="AffineOpSCFCanonicalizationPattern")
def decide_extremum_in_loop(op: MinMax, rw: Rewriter) -> Outcome:
    """for i in 0..8 step 4 { min(4, 8 - i) } -> 4"""
    facts = Assumptions()
    for value in dict.fromkeys(op.operands):
        loop = value.owner.parent_op if isinstance(value.owner, Block) else None
        if not isinstance(loop, LoopLike) or isinstance(loop, AffineLoop):
            continue
        for variable, (lower, upper, step) in zip(loop.induction_vars, loop.bounds):
            if variable is not value or loop.is_unsigned:
                continue
            stride = constant_int(step)
            if stride is None or stride <= 0:
                return Declined("a loop's step is not a positive constant")
            facts.assume_in_loop(variable, lower, upper, stride)
    decided = facts.decide(op)
    return rw.replace(op, decided) if decided else Declined("no result always wins")


@pattern(DimLike, name="DimOfIterArgFolder")
def dim_of_iter_arg(op: DimLike, rw: Rewriter) -> Outcome:
    """dim of what a loop carries -> dim of its init, if every iteration keeps the shape"""
    if not isinstance(op.source.owner, Block):
        return Declined("the source is not a block argument")
    return _take_size_from_init(op, rw, op.source.owner.parent_op, op.source.index - 1)


@pattern(DimLike, name="DimOfLoopResultFolder")
def dim_of_loop_result(op: DimLike, rw: Rewriter) -> Outcome:
    """dim of a loop's result -> dim of its init, if every iteration keeps the shape"""
    return _take_size_from_init(op, rw, op.source.producer, op.source.index)


def _take_size_from_init(op: DimLike, rw: Rewriter, loop: Op | None, position: int) -> Outcome:
    if not isinstance(loop, scf.For):
        return Declined("the source is not carried by an scf.for")
    if not keeps_shape(loop, position, lambda each: isinstance(each, tensor.InsertSlice | scf.For)):
        return Declined("an iteration may change the shape")
    return rw.set_operand(op, 0, loop.loop_inits[position])


LOOP_CANONICALIZATIONS = (decide_extremum_in_loop, dim_of_iter_arg, dim_of_loop_result)


@register_pass("scf-for-loop-canonicalization")
def canonicalize_loops(root: Op) -> bool:
    """Decide `affine.min` and `affine.max` by the ranges of scf loops, and take the sizes of
    loop-carried tensors from the loops' inits.
    """
    return apply_patterns(root, LOOP_CANONICALIZATIONS).changed

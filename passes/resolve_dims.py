"""`-resolve-shaped-type-result-dims`: computing the sizes of results from their ops' operands."""

from __future__ import annotations

from pyopt.dialects.shaped import DimLike
from pyopt.ir import Op
from pyopt.ir.interfaces import DestinationStyle, LoopLike, ShapedResults
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern


@pattern(DimLike, name="DimOfReifyRankedShapedTypeOpInterface")
def dim_of_result(op: DimLike, rw: Rewriter) -> Outcome:
    """dim(op(xs), i) -> that size, computed from xs"""
    producer = op.source.owner
    if not isinstance(producer, ShapedResults) or op.dimension is None:
        return Declined("it is not a known dimension of a result whose sizes can be computed")
    sizes = producer.result_sizes(rw)
    if sizes is None:
        return Declined("the operands do not tell the sizes")
    return rw.replace(op, rw.index(sizes[op.source.index][op.dimension]))


@pattern(DimLike, name="IterArgsToInitArgs")
def dim_of_shared_output(op: DimLike, rw: Rewriter) -> Outcome:
    """dim(argument, i) -> dim(init, i), in a loop that writes into its inits"""
    loop = None if op.source.producer else op.source.block.parent_op
    if not isinstance(loop, LoopLike) or not isinstance(loop, DestinationStyle):
        return Declined("the source is not an argument of a loop that keeps its shape")
    return rw.update(op, source=loop.loop_inits[list(loop.iter_args).index(op.source)])


RESOLVE_DIMS = (dim_of_result, dim_of_shared_output)


@register_pass(
    "resolve-ranked-shaped-type-result-dims", title="ResolveRankedShapeTypeResultDimsPass"
)
@register_pass("resolve-shaped-type-result-dims", title="ResolveShapedTypeResultDimsPass")
def resolve_dims(root: Op, *, error_on_pattern_iteration_limit: bool = True) -> bool:
    """Compute each `dim` of an op's result from that op's operands.

    An op whose results were used only for their sizes then dies.
    """
    changed, converged = apply_patterns(root, RESOLVE_DIMS)
    if error_on_pattern_iteration_limit and not converged:
        raise root.error("dim operation resolution hit pattern iteration limit")
    return changed

"""`-affine-loop-normalize`: every affine loop counts from zero by one."""

from __future__ import annotations

from pyopt.dialects import affine, func
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import canonicalize
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap, dim
from pyopt.pipeline import register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from .driving import attempt, inside_out
from .limits import difference, set_lower, set_upper
from .nests import promote_single_iteration


@register_pass("affine-loop-normalize", anchor=func.Func)
def affine_loop_normalize(function: func.Func, *, promote_single_iter: bool = False) -> None:
    """Make affine loops count from 0 by 1. `promote-single-iter` inlines those that run once."""
    for loop in inside_out(function, affine.AffineLoop):
        if isinstance(loop, affine.Parallel):
            attempt(normalize_parallel, loop)
        elif isinstance(loop, affine.For):
            is_promoted = promote_single_iter and attempt(promote_single_iteration, loop)
            if not is_promoted:
                attempt(normalize, loop)


def _obstacle(loop: affine.AffineLoop) -> str | None:
    if all(lower.constant == 0 and step == 1 for lower, _, step in loop.ranges):
        return "it is normal already"
    if any(lower.map.num_results != 1 for lower, _, _ in loop.ranges):
        return "it starts at a maximum"
    return None if all(step > 0 for _, _, step in loop.ranges) else "its step is not positive"


def _recompute(inside: Rewriter, variable: Value, old: Limit) -> None:
    computed = inside.insert(affine.Apply(*old))
    inside.replace_uses(variable, computed.result, lambda user, _: user is not computed)


def normalize(loop: affine.For, rw: Rewriter) -> Outcome:
    """for i = a to b step s { S(i) } -> for i = 0 to (b - a) ceildiv s { S(a + i * s) }"""
    if (reason := _obstacle(loop)) is not None:
        return Declined(reason)
    lower, step = loop.lower, loop.step
    spans, operands = canonicalize(*difference(loop.upper, lower))
    set_upper(
        rw, loop, Limit(spans.with_results([x.ceildiv(step) for x in spans.results]), operands)
    )
    set_lower(rw, loop, Limit.of(0))
    rw.update(loop, step=1)
    old = difference(lower, Limit(AffineMap.of(-dim(0) * step), [loop.induction_var]))
    _recompute(rw.at(start=loop.body), loop.induction_var, Limit(*canonicalize(*old)))
    return REWRITTEN


def normalize_parallel(loop: affine.Parallel, rw: Rewriter) -> Outcome:
    """As `normalize`, in each dimension."""
    if (reason := _obstacle(loop)) is not None:
        return Declined(reason)
    if any(upper.map.num_results != 1 for _, upper, _ in loop.ranges):
        return Declined("it ends at a minimum")
    spans, operands = difference(loop.upper, loop.lower)
    inside, (starts, given) = rw.at(start=loop.body), loop.lower
    split = starts.num_dims
    for variable, start, step in zip(loop.induction_vars, starts.results, loop.steps):
        map = starts.with_results([start + dim(split) * step], split + 1)
        _recompute(inside, variable, Limit(map, [*given[:split], variable, *given[split:]]))
    counts = [span.ceildiv(step) for span, step in zip(spans.results, loop.steps)]
    return rw.update(
        loop,
        steps=[1] * len(counts),
        lower_bounds_map=AffineMap(0, 0, [0] * len(counts)),
        upper_bounds_map=spans.with_results(counts),
        map_operands=operands,
    )

"""`-affine-parallelize`: an `affine.parallel` for each loop that carries no dependence."""

from __future__ import annotations

from itertools import takewhile

from pyopt.analysis.dependences import Dependences
from pyopt.analysis.reductions import reduction_of
from pyopt.dialects import affine, func
from pyopt.dialects.affine.loops import reduces
from pyopt.dialects.affine.memory import Read, Write
from pyopt.dialects.shaped.base import is_buffer
from pyopt.ir import Op
from pyopt.ir.effects import is_effect_free
from pyopt.ir.traits import AFFINE_SCOPE
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter


@register_pass("affine-parallelize", anchor=func.Func)
def affine_parallelize(
    function: func.Func, *, max_nested: int | None = None, parallel_reductions: bool = False
) -> None:
    """Turn each `affine.for` whose iterations are independent into an `affine.parallel`.

    At most `max-nested` are nested. `parallel-reductions` includes loops that carry reductions,
    which regroups sums and products of floats.
    """
    dependences, loops = Dependences(), function.walk(affine.For)
    reasons = [_obstacle(loop, dependences, parallel_reductions) for loop in loops]
    for loop, reason in zip(loops, reasons):
        around = takewhile(lambda op: not op.traits & AFFINE_SCOPE, loop.ancestors())
        depth = sum(isinstance(op, affine.Parallel) for op in around)
        if reason is None and max_nested is not None and 0 <= max_nested <= depth:
            reason = f"it is inside {depth} parallel loops already"
        outcome = Declined(reason) if reason else _parallelize(loop, Rewriter(before=loop))
        explain("parallelize", loop, outcome)


def _obstacle(loop: affine.For, dependences: Dependences, may_reduce: bool) -> str | None:
    if loop.results and not may_reduce:
        return "it carries values, and parallel-reductions is off"
    for result in loop.results:
        found = None if is_buffer(result) else reduction_of(loop, result.index)
        if found is None or not reduces(found.kind, result.type):
            return "it carries a value that is no reduction of a kind that affine.parallel has"
    for op in loop.region.walk():
        if not _is_understood(op):
            return f"the {op.name} in it may touch memory, and is no affine load or store"
    return dependences.carried_by(loop)


def _is_understood(op: Op) -> bool:
    if isinstance(op, affine.For | affine.If | Read | Write) or is_effect_free(op):
        return True
    return [kind for kind, _ in op.effects() or ()] == ["allocate"]


def _parallelize(loop: affine.For, rw: Rewriter) -> Outcome:
    """Each reduction's init is combined with its result after the loop."""
    reductions = [found for each in loop.results if (found := reduction_of(loop, each.index))]
    lower, upper, end = loop.lower, loop.upper, loop.body.terminator
    parallel = affine.Parallel.create(
        reductions=[each.kind for each in reductions],
        lower_bounds_map=lower.map,
        lower_bounds_groups=[lower.map.num_results],
        upper_bounds_map=upper.map,
        upper_bounds_groups=[upper.map.num_results],
        steps=[loop.step],
        map_operands=[*lower.operands, *upper.operands],
        outputs=loop.result_types,
        region=loop.region.take(),
    )
    rw.insert(parallel)
    rw.set_operands(end, [each.term for each in reductions])
    for reduction, init, total in zip(reductions, loop.inits, parallel.results):
        rw.move(reduction.combiner)
        rw.set_operands(reduction.combiner, [init, total])
    parallel.body.erase_arguments(range(1, len(parallel.body.arguments)))
    return rw.replace(loop, [each.combiner.results[0] for each in reductions])

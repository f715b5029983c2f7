"""`-inline`: replacing calls by their callees' bodies, callees first."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.call_graph import CallGraph, calls_in
from pyopt.dialects import affine, func, scf
from pyopt.dialects.affine.compose import canonicalize
from pyopt.dialects.affine.memory import Read, Write
from pyopt.dialects.affine.scope import is_valid_dim, is_valid_symbol
from pyopt.ir import Op, Region, constant_of
from pyopt.ir.effects import is_effect_free
from pyopt.ir.locations import CallSiteLocation, Location
from pyopt.ir.traits import AFFINE_SCOPE, RECURSIVE_EFFECTS, SYMBOL_TABLE, UNREGISTERED
from pyopt.pipeline import Pipeline, explain, parse_pipeline, register_pass, run_pipeline
from pyopt.rewrite import REWRITTEN, Declined, Rewriter

from .splicing import splice_region

_MAPPED = (affine.Apply, Read, Write)


@register_pass("inline", title="Inliner")
def inline(
    root: Op,
    *,
    default_pipeline: str = "canonicalize",
    op_pipelines: Sequence[str] = (),
    max_iterations: int = 4,
    inlining_threshold: int = -1,
) -> None:
    """Inline function calls, and erase the private functions that are then unused.

    Each function is simplified before it is inlined, by its entry of `op-pipelines` (such as
    `func.func(cse)`) or else by `default-pipeline`, and again after calls in it were inlined, at
    most `max-iterations` times. With an `inlining-threshold`, a callee is inlined only if it has
    at most that many ops for each hundred of its caller's.
    """
    if not root.traits & SYMBOL_TABLE:
        raise root.error(
            " was scheduled to run under the inliner, but does not define a symbol table"
        )
    pipelines = {each.anchor: each for each in map(parse_pipeline, op_pipelines)}
    pipeline = pipelines.get(func.Func.name) or default_pipeline
    inliner = _Inliner(CallGraph(root), pipeline, inlining_threshold)
    for group in inliner.graph.components():
        for _ in range(max(max_iterations, 1)):
            inliner.simplify(group)
            if not inliner.inline_calls(group):
                break
    for function in inliner.dead:
        explain("erase_dead_function", function, REWRITTEN)
        function.erase()


class _Inliner:
    def __init__(self, graph: CallGraph, pipeline: str | Pipeline, threshold: int) -> None:
        self.graph = graph
        self.pipeline = pipeline
        self.threshold = threshold
        self.dead: dict[func.Func, None] = {}

    def simplify(self, group: Sequence[func.Func]) -> None:
        for function in group:
            if self.pipeline and function not in self.dead:
                run_pipeline(function, self.pipeline)
                self.graph.recount(function)

    def inline_calls(self, group: Sequence[func.Func]) -> bool:
        """Inlines the calls in functions that call each other, and the calls that this brings."""
        graph = self.graph
        self.dead.update({function: None for function in group if graph.is_unused(function)})
        # With each call, the callees whose inlining brought it: recursion must not unroll for ever.
        calls: list[tuple[func.Func, func.Call, tuple[func.Func, ...]]] = [
            (caller, call, ()) for caller in group for call in calls_in(caller.body.walk())
        ]
        changed = False
        for caller, call, history in calls:
            callee = graph.callee(call)
            if caller in self.dead or callee is None or callee in history:
                continue
            if reason := self._obstacle(caller, call, callee):
                explain("inline_call", call, Declined(reason))
                continue
            explain("inline_call", call, REWRITTEN)
            is_last_use = graph.is_used_once(callee)
            graph.count(caller, [call], -1)
            ops = _inline(call, callee.body.take() if is_last_use else callee.body.clone())
            graph.count(caller, ops, 1)
            if is_last_use:
                graph.recount(callee)
                self.dead[callee] = None
            calls += [(caller, new, (*history, callee)) for new in calls_in(ops)]
            changed = True
        return changed

    def _obstacle(self, caller: func.Func, call: func.Call, callee: func.Func) -> str | None:
        """Why the call cannot be inlined."""
        host = call.parent_op
        assert host is not None
        if call.no_inline or callee.no_inline:
            return "it is marked no_inline"
        if callee is caller or {callee, caller} & self.graph.callees[callee].keys():
            return "the callee is recursive"
        if len(callee.body.blocks) > 1 and not isinstance(host, func.Func | scf.ExecuteRegion):
            return "the callee has several blocks, and the call's region may have only one"
        ops = callee.body.walk()
        if not all(map(_is_understood, [host, *ops])):
            return "the meaning of an op may depend on where it is"
        if self.threshold >= 0:
            ratio = 100 * len(ops) // len(caller.body.walk())
            if self.threshold == 0 or ratio > self.threshold:
                return "the callee is too large"
        return _affine_obstacle(call, host, callee.body)


def _is_understood(op: Op) -> bool:
    return not op.traits & (UNREGISTERED | SYMBOL_TABLE) and op.dialect != "transform"


def _affine_obstacle(call: func.Call, host: Op, body: Region) -> str | None:
    """Affine ops take a function's own values as subscripts, which they may not be at the call."""
    if host.traits & AFFINE_SCOPE:
        return None
    affine_ops = [op for op in body.walk() if op.dialect == "affine"]
    if host.dialect != "affine":
        return (
            "the callee has affine ops, and the call is in no affine region" if affine_ops else None
        )
    for op in body.entry:
        is_plain = is_effect_free(op) and not op.traits & RECURSIVE_EFFECTS
        if not is_plain and not isinstance(op, Read | Write):
            return "the callee has effects that affine analyses cannot see"
    for op in affine_ops:
        for value in op.map_operands if isinstance(op, _MAPPED) else ():
            if value.owner is body.entry:
                is_valid = is_valid_dim(call.arguments[value.index])
            else:
                is_apply = isinstance(value.owner, affine.Apply) and isinstance(op, affine.Apply)
                is_valid = is_apply or constant_of(value) is not None
            if not is_valid:
                return "a subscript would no longer be a valid dimension"
    return None


def _demote_symbols(ops: Sequence[Op]) -> None:
    """In an affine loop, what was a symbol in the callee may be only a dimension."""
    for op in ops:
        if isinstance(op, _MAPPED) and not all(
            map(is_valid_symbol, op.map_operands[op.map.num_dims :])
        ):
            Rewriter(before=op).replace(op, op.with_map(*canonicalize(op.map, op.map_operands)))


def _called_from(location: Location, site: Location) -> Location:
    """Adds a frame to the outer end of a stack of call sites."""
    frames = []
    while isinstance(location, CallSiteLocation):
        frames.append(location.callee)
        location = location.caller
    for frame in reversed([*frames, location]):
        site = CallSiteLocation(frame, site)
    return site


def _inline(call: func.Call, body: Region) -> list[Op]:
    """Puts a detached body in the call's place, and gives its ops."""
    ops = body.walk()
    blocks = [*body.blocks, *[b for op in ops for region in op.regions for b in region.blocks]]
    for op in ops:
        op.location = _called_from(op.location, call.location)
    for argument in [argument for block in blocks for argument in block.arguments]:
        argument.location = _called_from(argument.location, call.location)
    rw = Rewriter(before=call)
    entry = body.entry
    if len(body.blocks) == 1 and isinstance(entry.last, func.Return):
        rw.replace_with_block(call, entry, call.arguments)
        _demote_symbols(ops)
    else:
        start, arguments = call.block, call.arguments
        splice_region(rw, call, body, func.Return)
        rw.erase(start.terminator)
        rw.merge_blocks(entry, start, arguments)
    return ops

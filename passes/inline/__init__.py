"""`-inline`: replacing calls by their callees' bodies, callees first."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyopt.analysis.call_graph import CallGraph, calls_in
from pyopt.analysis.interfaces import Call, Function
from pyopt.dialects import cf
from pyopt.ir import Op, Region
from pyopt.ir.locations import CallSiteLocation, Location
from pyopt.ir.traits import SYMBOL_TABLE
from pyopt.pipeline import Pipeline, explain, parse_pipeline, register_pass, run_pipeline
from pyopt.rewrite import REWRITTEN, Declined, Rewriter

from ..edits.splicing import splice_region
from .inlinable import inlinable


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
    inliner = _Inliner(CallGraph(root), pipelines, default_pipeline, inlining_threshold)
    for group in inliner.graph.components():
        for _ in range(max(max_iterations, 1)):
            inliner.simplify(group)
            if not inliner.inline_calls(group):
                break
    for function in inliner.dead:
        explain("erase_dead_function", function, REWRITTEN)
        function.erase()


class _Inliner:
    def __init__(
        self, graph: CallGraph, pipelines: Mapping[str, Pipeline], default: str, threshold: int
    ) -> None:
        self.graph = graph
        self.pipelines, self.default = pipelines, default
        self.threshold = threshold
        self.dead: dict[Op, None] = {}

    def simplify(self, group: Sequence[Op]) -> None:
        for function in group:
            pipeline = self.pipelines.get(function.name) or self.default
            if pipeline and function not in self.dead:
                run_pipeline(function, pipeline)
                self.graph.recount(function)

    def inline_calls(self, group: Sequence[Op]) -> bool:
        """Inlines the calls in functions that call each other, and the calls that this brings."""
        graph = self.graph
        self.dead.update({function: None for function in group if graph.is_unused(function)})
        # With each call, the callees whose inlining brought it: recursion must not unroll for ever.
        calls: list[tuple[Op, Call, tuple[Op, ...]]] = [
            (caller, call, ()) for caller in group for call in calls_in(caller.walk())
        ]
        changed = False
        for caller, call, history in calls:
            callee = graph.callee(call)
            if caller in self.dead or callee is None or callee in history:
                continue
            function = Function.of(callee)
            assert function is not None
            if reason := self._obstacle(caller, call, function):
                explain("inline_call", call.op, Declined(reason))
                continue
            explain("inline_call", call.op, REWRITTEN)
            is_last_use = graph.is_used_once(callee)
            graph.count(caller, [call.op], -1)
            body = function.body.take() if is_last_use else function.body.clone()
            ops = _inline(call, body, function)
            graph.count(caller, ops, 1)
            if is_last_use:
                graph.recount(callee)
                self.dead[callee] = None
            calls += [(caller, new, (*history, callee)) for new in calls_in(ops)]
            changed = True
        return changed

    def _obstacle(self, caller: Op, call: Call, function: Function) -> str | None:
        """Why the call cannot be inlined."""
        assert call.op.parent_op is not None
        host, callee, body = inlinable(call.op.parent_op), function.op, function.body
        if inlinable(call.op).is_refused or inlinable(callee).is_refused:
            return "it is marked no_inline"
        if callee is caller or {callee, caller} & self.graph.callees[callee].keys():
            return "the callee is recursive"
        if len(body.blocks) > 1 and not host.holds_branches:
            return "the callee has several blocks, and the call's region may have only one"
        ops = [inlinable(op) for op in body.walk()]
        if not all(op.is_understood for op in [host, *ops]):
            return "the meaning of an op may depend on where it is"
        if self.threshold >= 0:
            ratio = 100 * len(ops) // (len(caller.walk()) - 1)
            if self.threshold == 0 or ratio > self.threshold:
                return "the callee is too large"
        reasons = (op.why_not_move(call, body) for op in ops)
        return host.why_not_host(body) or next(filter(None, reasons), None)


def _called_from(location: Location, site: Location, known: dict[Location, Location]) -> Location:
    """Adds a frame to the outer end of a stack of call sites. Stacks share their `known` ends."""
    stacks = []
    while isinstance(location, CallSiteLocation) and location not in known:
        stacks.append(location)
        location = location.caller
    result = known.get(location) or CallSiteLocation(location, site)
    for stack in reversed(stacks):
        result = known[stack] = CallSiteLocation(stack.callee, result)
    return result


def _inline(call: Call, body: Region, function: Function) -> list[Op]:
    """Puts a detached body in the call's place, and gives its ops."""
    site, ops = call.op, body.walk()
    blocks = [*body.blocks, *[b for op in ops for region in op.regions for b in region.blocks]]
    known: dict[Location, Location] = {}
    for op in ops:
        op.location = _called_from(op.location, site.location, known)
    for argument in [argument for block in blocks for argument in block.arguments]:
        argument.location = _called_from(argument.location, site.location, known)
    rw = Rewriter(before=site)
    entry, start, arguments = body.entry, site.block, call.arguments
    if len(body.blocks) == 1 and isinstance(entry.last, function.exit):
        rw.replace_with_block(site, entry, arguments)
        for op in ops:
            inlinable(op).settle()
    else:
        splice_region(rw, site, body, function.exit, function.branch or cf.Br)
        rw.erase(start.terminator)
        rw.merge_blocks(entry, start, arguments)
    return ops

"""One-shot bufferization: decide which operands need copies, make those, and rewrite in place."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import func
from pyopt.ir import Op
from pyopt.ir.traits import SYMBOL_TABLE
from pyopt.pipeline import register_pass

from .analysis import Analysis
from .buffers import Buffers
from .copies import Copy, copies_before_writes, copies_for_conflicts, insert_copies
from .flow import Flow
from .functions import (
    LAYOUT,
    WRITABLE,
    functions_in_order,
    sharpen_results,
    summarize,
    update_argument_attributes,
)
from .marks import annotate
from .options import Heuristic, Layouts, Options


@register_pass("one-shot-bufferize", title="OneShotBufferizePass")
def one_shot_bufferize(
    root: Op,
    *,
    allow_return_allocs_from_loops: bool = False,
    allow_unknown_ops: bool = False,
    analysis_fuzzer_seed: int = 0,
    analysis_heuristic: Heuristic = "bottom-up",
    buffer_alignment: int = 64,
    bufferize_function_boundaries: bool = False,
    check_parallel_regions: bool = True,
    copy_before_write: bool = False,
    dialect_filter: Sequence[str] = (),
    dump_alias_sets: bool = False,
    function_boundary_type_conversion: Layouts = "infer-layout-map",
    must_infer_memory_space: bool = False,
    no_analysis_func_filter: Sequence[str] = (),
    print_conflicts: bool = False,
    test_analysis_only: bool = False,
    unknown_type_conversion: Layouts = "fully-dynamic-layout-map",
    use_encoding_for_memory_space: bool = False,
) -> None:
    """Turn tensors into buffers, writing in place wherever no later read would notice.

    `--explain` gives the reason for each copy. Functions keep tensors in their signatures unless
    `bufferize-function-boundaries` is set. `test-analysis-only` marks the decisions in the IR
    instead of acting on them.
    """
    given = locals()
    bufferize(root, Options(**{name: given[name] for name in Options._fields if name in given}))


def bufferize(root: Op, options: Options) -> None:
    if problem := options.contradiction():
        raise root.plain_error(problem)
    flow = Flow(options)
    crosses = _crosses_functions(root, options)
    parts = _without_modules(root) if crosses else [root]
    if options.copy_before_write:
        insert_copies([copy for op in parts for copy in copies_before_writes(op, flow)], flow)
    else:
        analysis = analyze(root, flow)
        if options.test_analysis_only:
            annotate(root, parts, analysis)
            return
        copies: list[Copy] = []
        for op in parts:
            is_exempt = _is_exempt(op, options)
            copies += (
                copies_before_writes(op, flow) if is_exempt else copies_for_conflicts(op, analysis)
            )
        insert_copies(copies, flow)
    if crosses:
        _bufferize_module(root, Buffers(flow))
    else:
        Buffers(flow).bufferize(root)


def analyze(root: Op, flow: Flow) -> Analysis:
    analysis = Analysis(root, flow)
    if not _crosses_functions(root, flow.options):
        analysis.decide(root)
        return analysis
    ordered, recursive = functions_in_order(root)
    for function in ordered:
        if not _is_exempt(function, flow.options):
            analysis.decide(function)
            if flow.knows(function):
                flow.summaries[function] = summarize(function, analysis)
    for op in recursive + _other_ops(root):
        if not _is_exempt(op, flow.options):
            analysis.decide(op)
    return analysis


def _is_exempt(op: Op, options: Options) -> bool:
    return isinstance(op, func.Func) and op.sym_name in options.no_analysis_func_filter


def _crosses_functions(root: Op, options: Options) -> bool:
    return options.bufferize_function_boundaries and bool(root.traits & SYMBOL_TABLE)


def _without_modules(module: Op) -> list[Op]:
    """An inner module has calls of its own, and so is left for a run of its own."""
    return [op for op in module.children() if not op.traits & SYMBOL_TABLE]


def _other_ops(module: Op) -> list[Op]:
    return [op for op in _without_modules(module) if not isinstance(op, func.Func)]


def _bufferize_module(root: Op, buffers: Buffers) -> None:
    ordered, recursive = functions_in_order(root)
    infers = buffers.options.function_boundary_type_conversion == "infer-layout-map"
    calls = [call for function in root.children() for call in function.walk(func.Call)]
    callers: dict[Op | None, list[Op]] = {}
    for call in calls:
        callers.setdefault(buffers.flow.symbols.lookup(call, call.callee), []).append(call)
    for function in ordered + recursive:
        buffers.bufferize(function)
        # A call that is on buffers already relies on the results' types as they are.
        if infers and all(
            call.parent and buffers.flow.model(call).has_tensors()
            for call in callers.get(function, ())
        ):
            sharpen_results(function)
    for op in _other_ops(root):
        buffers.bufferize(op)
    for function in ordered + recursive:
        count = len(function.function_type.inputs) if function.arg_attrs else 0
        spent = {i: dict.fromkeys((LAYOUT, WRITABLE)) for i in range(count)}
        update_argument_attributes(function, spent)

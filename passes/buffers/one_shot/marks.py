"""Showing the analysis in the IR, for `test-analysis-only`."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.dialects import func
from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Attribute, Op, Value
from pyopt.ir.attributes import UNIT, ArrayAttr, IntegerAttr, StringAttr
from pyopt.ir.types import I64, TENSORS
from pyopt.syntax.names import Namer
from pyopt.syntax.printer import DEFAULT_OPTIONS

from ..bufferizable import region_arguments, tensor_uses
from .analysis import Analysis
from .conflicts import Clobbered, ReadOnly
from .flow import Summary, owner_of
from .functions import ACCESS, access_name, update_argument_attributes


def annotate(root: Op, parts: list[Op], analysis: Analysis) -> None:
    """`parts` are the ops in `root` that were analysed, or else it alone."""
    options = analysis.options
    ops = [op for part in parts for op in part.walk()]
    for op in ops:
        if uses := tensor_uses(op):
            marks = ["none"] * len(op.operands)
            for use in uses:
                marks[use[1]] = "true" if analysis.is_in_place(use) else "false"
            op.set_attribute("__inplace_operands_attr__", ArrayAttr(map(StringAttr, marks)))
    for function, summary in analysis.flow.summaries.items():
        assert isinstance(function, func.Func)
        _annotate_function(function, summary)
    if options.print_conflicts:
        _annotate_conflicts(analysis)
    if options.dump_alias_sets:
        _annotate_groups(root, ops, analysis)


def _annotate_function(function: func.Func, summary: Summary) -> None:
    access: dict[int, dict[str, Attribute | None]] = {
        i: {ACCESS: StringAttr(access_name(i in summary.reads, i in summary.writes))}
        for i, type in enumerate(function.function_type.inputs)
        if isinstance(type, TENSORS)
    }
    update_argument_attributes(function, access)
    for end in function.returns if summary.returns else ():
        same = [IntegerAttr(summary.returns.get(i, -1), I64) for i in range(len(end.operands))]
        end.set_attribute("__equivalent_func_args__", ArrayAttr(same))


def _annotate_conflicts(analysis: Analysis) -> None:
    def mark(value: Value, label: str) -> None:
        kind = "result" if value.producer else "bbArg"
        owner_of(value).set_attribute(f"{label}: {kind} {value.index}]", UNIT)

    conflicts = analysis.conflicts.values()
    for i, found in enumerate(c for c in conflicts if isinstance(c, Clobbered)):
        found.write[0].set_attribute(f"C_{i}[CONFL-WRITE: {found.write[1]}]", UNIT)
        found.read[0].set_attribute(f"C_{i}[READ: {found.read[1]}]", UNIT)
        mark(found.definition, f"C_{i}[DEF")
    for i, constant in enumerate(c for c in conflicts if isinstance(c, ReadOnly)):
        mark(constant.value, f"W_{i}[NOT-WRITABLE")


def _annotate_groups(root: Op, ops: list[Op], analysis: Analysis) -> None:
    names: dict[object, str] = {}
    Namer(names, DEFAULT_OPTIONS).name_all(root)

    def groups(values: Iterable[Value]) -> Attribute:
        members = [analysis.group(value).values for value in values if is_tensor(value)]
        return ArrayAttr([ArrayAttr([StringAttr(names[v]) for v in group]) for group in members])

    for op in ops:
        if any(map(is_tensor, op.results)):
            op.set_attribute("__opresult_alias_set_attr__", groups(op.results))
        if any(map(is_tensor, region_arguments(op))):
            regions = [ArrayAttr([groups(b.arguments) for b in r.blocks]) for r in op.regions]
            op.set_attribute("__bbarg_alias_set_attr__", ArrayAttr(regions))

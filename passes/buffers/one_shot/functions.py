"""Across function boundaries: callees go first, and their callers see only a summary."""

from __future__ import annotations

from pyopt.dialects import func, memref
from pyopt.dialects.shaped.base import is_tensor
from pyopt.dialects.shaped.casts import behind_casts
from pyopt.ir import Attribute, Op
from pyopt.ir.attributes import DictionaryAttr, StringAttr
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.types import TENSORS, FunctionType

from .analysis import Analysis, Group
from .flow import Summary

ACCESS = "bufferization.access"
LAYOUT = "bufferization.buffer_layout"
WRITABLE = "bufferization.writable"


def functions_in_order(module: Op) -> tuple[list[func.Func], list[func.Func]]:
    """Callees before their callers; and apart, those that lead to a recursion through tensors."""
    symbols = SymbolTables()
    functions = [op for op in module.children() if isinstance(op, func.Func)]
    callers: dict[Op | None, list[func.Func]] = {function: [] for function in functions}
    waiting = {}
    for function in functions:
        calls = [
            op for op in function.walk(func.Call) if any(map(is_tensor, op.operands + op.results))
        ]
        callees = {symbols.lookup(call, call.callee) for call in calls} & callers.keys()
        waiting[function] = len(callees)
        for callee in callees:
            callers[callee].append(function)
    ordered = [function for function in functions if not waiting[function]]
    for callee in ordered:
        for caller in callers[callee]:
            waiting[caller] -= 1
            if not waiting[caller]:
                ordered.append(caller)
    return ordered, [function for function in functions if waiting[function]]


def summarize(function: func.Func, analysis: Analysis) -> Summary:
    signature = function.function_type
    inputs = [i for i, type in enumerate(signature.inputs) if isinstance(type, TENSORS)]
    outputs = [i for i, type in enumerate(signature.results) if isinstance(type, TENSORS)]
    access = {i: _access(function, i, analysis) for i in inputs}
    reads = frozenset(i for i in inputs if "read" in access[i])
    writes = frozenset(i for i in inputs if "write" in access[i])
    if function.is_external:
        return Summary(reads, writes, frozenset((i, o) for i in inputs for o in outputs), {})

    arguments, returns = function.arguments, function.returns
    passed: dict[Group, list[int]] = {}
    for i in inputs:
        passed.setdefault(analysis.group(arguments[i]), []).append(i)
    returned = [(o, analysis.group(op.operands[o])) for op in returns for o in outputs]
    overlaps = frozenset((i, o) for o, group in returned for i in passed.get(group, ()))
    same = {
        o: i
        for i, o in sorted(overlaps, reverse=True)
        if all(analysis.flow.are_same(behind_casts(op.operands[o]), arguments[i]) for op in returns)
    }
    read_only = frozenset(o for o, group in returned if group.read_only)
    firsts: dict[Group, int] = {}
    pairs = [(firsts.setdefault(group, o), o) for o, group in returned]
    return Summary(reads, writes, overlaps, same, read_only, [(a, b) for a, b in pairs if a != b])


def access_name(reads: bool, writes: bool) -> str:
    """As `bufferization.access` spells it."""
    if reads:
        return "read-write" if writes else "read"
    return "write" if writes else "none"


def _access(function: func.Func, position: int, analysis: Analysis) -> str:
    if isinstance(stated := function.argument_attributes(position).get(ACCESS), StringAttr):
        return stated.value
    if function.is_external:
        return "read-write"
    argument = function.arguments[position]
    return access_name(analysis.flow.is_read(argument), analysis.is_written_to(argument))


def sharpen_results(function: func.Func) -> None:
    """return cast(m) -> return m, wherever all the returns then agree on a type."""
    returns, signature = function.returns, function.function_type
    results = list(signature.results)
    for position in range(len(results)):
        values = [op.operands[position] for op in returns]
        sources = [v.owner.source if isinstance(v.owner, memref.Cast) else v for v in values]
        if len({source.type for source in sources}) == 1:
            results[position] = sources[0].type
            for op, source in zip(returns, sources):
                op.set_operand(position, source)
    function.update(function_type=FunctionType(signature.inputs, results))


def update_argument_attributes(
    function: func.Func, changes: dict[int, dict[str, Attribute | None]]
) -> None:
    """Sets attributes of the arguments at these positions. None removes one."""
    dictionaries = []
    for position in range(len(function.function_type.inputs)):
        entries = {**function.argument_attributes(position), **changes.get(position, {})}
        dictionaries.append(DictionaryAttr({k: v for k, v in entries.items() if v is not None}))
    function.update(arg_attrs=dictionaries if any(d.entries for d in dictionaries) else None)

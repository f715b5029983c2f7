"""Functions that return buffers: dropping those that are arguments, and passing the rest in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any

from pyopt.dialects import builtin, func, memref
from pyopt.dialects.shaped.casts import behind_casts, cast_to
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Op, Type, Value
from pyopt.ir.attributes import UNIT, DictionaryAttr, SymbolRefAttr
from pyopt.ir.symbols import symbol_references, visibility_of
from pyopt.ir.types import FunctionType, MemRefType
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Rewriter

from .one_shot.types import any_layout


def _changeable(module: Op, rewrite: str, public: bool) -> list[tuple[func.Func, list[func.Call]]]:
    """The functions whose signatures may change, each with its calls."""
    users: dict[SymbolRefAttr, list[Op]] = {}
    for child in module.children():
        for op in () if isinstance(child, builtin.Module) else child.walk():
            for reference in symbol_references(op):
                users.setdefault(reference, []).append(op)
    found = []
    for function in module.children():
        if not isinstance(function, func.Func) or function.is_external:
            continue
        uses = users.get(SymbolRefAttr(function.sym_name), [])
        calls = [op for op in uses if isinstance(op, func.Call)]
        if visibility_of(function) == "public" and not public:
            explain(rewrite, function, Declined("it is public"))
        elif len(calls) < len(uses):
            explain(rewrite, function, Declined("it is referred to by more than calls"))
        else:
            found.append((function, calls))
    return found


def _drop_results(function: func.Func, dropped: Collection[int], inputs: Sequence[Type]) -> None:
    for end in function.returns:
        end.set_operands(without(end.operands, dropped))
    attributes = without(function.res_attrs or (), dropped)
    function.update(
        function_type=FunctionType(inputs, without(function.function_type.results, dropped)),
        res_attrs=attributes if any(each.entries for each in attributes) else None,
    )


@register_pass(
    "drop-equivalent-buffer-results", builtin.Module, title="DropEquivalentBufferResultsPass"
)
def drop_equivalent_buffer_results(module: Op) -> None:
    """Drop each result of a private function that is one of its arguments."""
    for function, calls in _changeable(module, "drop_results", public=False):
        same: dict[int, int] = {}
        for i, values in enumerate(zip(*[end.operands for end in function.returns])):
            first, *others = dict.fromkeys(map(behind_casts, values))
            if not others and first.owner is function.body.entry:
                same[i] = first.index
        explain("drop_results", function, REWRITTEN if same else Declined("none is an argument"))
        _drop_results(function, same, function.function_type.inputs)
        for call in calls:
            rw = Rewriter(before=call)
            new = rw.insert(func.Call(call.callee, call.operands, function.function_type.results))
            kept = iter(new.results)
            results = [
                cast_to(rw, call.operands[same[i]], type) if i in same else next(kept)
                for i, type in enumerate(call.result_types)
            ]
            rw.replace(call, results)


@register_pass("buffer-results-to-out-params", builtin.Module, title="BufferResultsToOutParamsPass")
def buffer_results_to_out_params(
    module: Op,
    *,
    add_result_attr: bool = False,
    hoist_dynamic_allocs: bool = False,
    hoist_static_allocs: bool = False,
    modify_public_functions: bool = False,
) -> None:
    """Have callers allocate the buffers that a private function returns, and pass them in.

    The function copies its results there, so no caller may rely on a result aliasing an argument.
    With `hoist-static-allocs`, or `hoist-dynamic-allocs` for sizes that are arguments, it works in
    the caller's buffer instead of allocating its own.
    """

    def is_wanted(type: MemRefType) -> bool:
        return hoist_static_allocs if type.is_static else hoist_dynamic_allocs

    changes = []
    for function, calls in _changeable(module, "pass_results_in", modify_public_functions):
        results = function.function_type.results
        if moved := [i for i, type in enumerate(results) if isinstance(type, MemRefType)]:
            parameters = _add_parameters(function, moved, add_result_attr)
            sizes = _fill_parameters(function, dict(zip(moved, parameters)), is_wanted)
            _drop_results(function, moved, function.body.entry.argument_types)
            explain("pass_results_in", function, REWRITTEN)
            changes += [(call, moved, sizes) for call in calls]
    for change in changes:
        _pass_buffers(*change)


def _fill_parameters(
    function: func.Func,
    parameters: dict[int, Value[MemRefType]],
    hoists: Callable[[MemRefType], bool],
) -> dict[int, list[int]]:
    """Gives, for each result whose sizes the caller knows, the arguments that they are."""
    sizes, returns = {}, function.returns
    for end in returns:
        rw = Rewriter(before=end)
        for i, parameter in parameters.items():
            alloc = end.operands[i].owner
            # Several returns might not agree on the sizes.
            is_fixed = parameter.type.is_static or len(returns) == 1
            if isinstance(alloc, memref.Alloc) and is_fixed and hoists(parameter.type):
                if all(size.owner is function.body.entry for size in alloc.operands):
                    sizes[i] = [size.index for size in alloc.dynamic_sizes]
                rw.replace(alloc, parameter)
            else:
                rw.insert(memref.Copy(end.operands[i], parameter))
    return sizes


def _add_parameters(function: func.Func, moved: list[int], marks: bool) -> list[Value[MemRefType]]:
    parameters: list[Value[Any]] = []
    attributes = [function.argument_attributes(i) for i in range(len(function.arguments))]
    for i in moved:
        type = function.function_type.results[i]
        assert isinstance(type, MemRefType)
        if type.layout and type is not any_layout(type, type.memory_space):
            raise function.plain_error("cannot create out param for result with unsupported layout")
        parameters.append(function.body.entry.add_argument(type, function.location))
        stated = function.res_attrs[i].entries if function.res_attrs else {}
        attributes.append({**stated, "bufferize.result": UNIT} if marks else stated)
    function.update(arg_attrs=list(map(DictionaryAttr, attributes)) if any(attributes) else None)
    return parameters


def _pass_buffers(call: func.Call, moved: list[int], sizes: dict[int, list[int]]) -> None:
    rw = Rewriter(before=call)
    buffers = {}
    for i in moved:
        type = call.results[i].type
        assert isinstance(type, MemRefType)
        if not type.is_static and i not in sizes:
            raise call.plain_error("cannot create out param for dynamically shaped result")
        alloc = memref.Alloc(type.with_layout(None), [call.operands[p] for p in sizes.get(i, ())])
        buffers[i] = cast_to(rw, rw.value(alloc), type)
    arguments = [*call.operands, *buffers.values()]
    kept = iter(
        rw.insert(func.Call(call.callee, arguments, without(call.result_types, moved))).results
    )
    rw.replace(call, [buffers.get(i) or next(kept) for i in range(len(call.results))])

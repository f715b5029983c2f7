"""The function through which Python calls a kernel. It takes and gives only buffers and tensors.

A number, an address or a vector travels in a small buffer. So all that Python has to know of the
calling convention is the layout of a descriptor.
"""

from __future__ import annotations

from itertools import product

from ..dialects import cf, func, llvm, memref, scf, vector
from ..dialects.builtin import Module
from ..interpreter import Unsupported
from ..interpreter.elements import storage_dtype
from ..interpreter.functions import needed_by
from ..ir import Builder, Op, Region, Type, Value
from ..ir.attributes import FALSE, UNIT, DictionaryAttr, IntegerAttr
from ..ir.constraints import ANY_TENSOR
from ..ir.types import I32, I64, FunctionType, MemRefType, ShapedType, VectorType

WRAPPER, STOP = "pyopt.wrapper", "pyopt.stop"


def is_boxed(type: Type) -> bool:
    return isinstance(type, VectorType) or not isinstance(type, ShapedType)


def box_of(type: Type) -> MemRefType:
    if isinstance(type, VectorType):
        return MemRefType(type.shape, type.element)
    return MemRefType((), I64 if type is llvm.PTR else type)


def carrier_of(type: Type) -> ShapedType:
    """The type of the wrapper's argument or result that stands for one of this type."""
    return type if isinstance(type, ShapedType) and not is_boxed(type) else box_of(type)


def module_for(function: func.FunctionLike) -> Op:
    """A new module with the wrapper, and with private copies of the function and all it needs."""
    for type in (*function.function_type.inputs, *function.function_type.results):
        if not _can_pass(type):
            raise function.plain_error(f"cannot pass '{type}' between NumPy and native code")
    module = Module()
    module.location = function.location
    for symbol in needed_by(function):
        if symbol.parent is function.parent:
            module.regions[0].entry.append(symbol.clone())
    Builder(end=module.regions[0].entry).insert(_wrapper_of(function))
    return module


def _can_pass(type: Type) -> bool:
    try:
        return not storage_dtype(carrier_of(type).element).hasobject
    except Unsupported:
        return False


def _wrapper_of(function: func.FunctionLike) -> func.Func:
    """(inputs..., boxes for the results that need them...) -> the other results"""
    inputs, results = function.function_type.inputs, function.function_type.results
    parameters = [carrier_of(type) for type in (*inputs, *filter(is_boxed, results))]
    wrapper = func.Func(WRAPPER, FunctionType(parameters, [t for t in results if not is_boxed(t)]))
    wrapper.set_attribute("llvm.emit_c_interface", UNIT)
    wrapper.update(arg_attrs=[_attributes_of(type) for type in parameters])
    b, given = Builder(end=wrapper.body.entry, location=function.location), iter(wrapper.arguments)
    arguments = [_unboxed(b, next(given), t) if is_boxed(t) else next(given) for t in inputs]
    if isinstance(function, llvm.Func):
        call = llvm.Call(function.sym_name, arguments, function.function_type.result)
        call.update(convention=function.convention)
        values = b.insert(call).results
    else:
        values = b.insert(func.Call(function.sym_name, arguments, results)).results
    for value in values:
        if is_boxed(value.type):
            _box(b, value, next(given))
    b.insert(func.Return([value for value in values if not is_boxed(value.type)]))
    return wrapper


def _attributes_of(parameter: Type) -> DictionaryAttr:
    """The caller's array is a value, so whoever writes to it must copy it first."""
    is_tensor = ANY_TENSOR.accepts(parameter)
    return DictionaryAttr({"bufferization.writable": FALSE} if is_tensor else {})


def _positions(type: Type) -> list[tuple[int, ...]]:
    return list(product(*map(range, box_of(type).shape)))


def _unboxed(b: Builder, box: Value, type: Type) -> Value:
    elements = [b.value(memref.Load(box, b.indices(position))) for position in _positions(type)]
    if isinstance(type, VectorType):
        return b.value(vector.FromElements(elements, type))
    return b.value(llvm.IntToPtr(elements[0], type)) if type is llvm.PTR else elements[0]


def _box(b: Builder, value: Value, box: Value) -> None:
    elements, positions = [value], _positions(value.type)
    if isinstance(value.type, VectorType):
        elements = [b.value(vector.Extract(value, position)) for position in positions]
    elif value.type is llvm.PTR:
        elements = [b.value(llvm.PtrToInt(value, I64))]
    for element, position in zip(elements, positions):
        b.insert(memref.Store(element, box, b.indices(position)))


def stop_at_assertions(module: Op) -> list[cf.Assert]:
    """Makes assertion n end the call with status n + 1, where it would have ended the process."""
    assertions = module.walk(cf.Assert)
    for status, assertion in enumerate(assertions, 1):
        b = Builder(before=assertion)
        choice = b.insert(scf.If(assertion.arg, with_else=True))
        b = b.at(start=choice.else_block)
        b.insert(func.Call(STOP, [b.constant(IntegerAttr(status, I32))], ()))
        assertion.erase()
    if assertions:
        stop = func.Func.create(sym_name=STOP, function_type=FunctionType([I32], ()), body=Region())
        stop.update(sym_visibility="private")
        Builder(end=module.regions[0].entry).insert(stop)
    return assertions

"""Functions take a memref as its descriptor's fields, and return several results as a struct."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

from pyopt.dialects import func, llvm
from pyopt.ir import Attribute, Attributes, Block, Op, Type, Value
from pyopt.ir.attributes import TRUE, DictionaryAttr, TypeAttr
from pyopt.ir.types import I8, FunctionType, UnrankedMemRefType
from pyopt.rewrite import Declined, Outcome

from ..descriptors import ALIGNED, ALLOCATED, RANK, RANKED, Descriptor, positions_in
from ..emitter import NO_COUNTERPART, Code, Emitter, lowering
from ..heap import allocate, free
from ..type_converter import Buffer, LLVMTypes

_NOTHING = DictionaryAttr({})
_CONSUMED = ("llvm.linkage", "func.varargs", "llvm.readnone")
_NAMING_TYPES = ("llvm.byval", "llvm.byref", "llvm.sret", "llvm.inalloca")


def _takes_bare_pointers(function: Op | None, e: Emitter) -> bool:
    marked = function is not None and "llvm.bareptr" in function.attributes
    return marked or e.options.bare_pointers


def _signature(
    types: LLVMTypes, type: FunctionType, bare_pointers: bool, is_variadic: bool
) -> tuple[llvm.FunctionType, list[list[Type]]] | None:
    """The new type, and what each old parameter is spread over."""
    groups = [types.parameters(each, bare_pointers) or [] for each in type.inputs]
    result = types.returned(type.results, bare_pointers)
    if result is None or not all(groups):
        return None
    inputs = [part for group in groups for part in group]
    return llvm.FunctionType(result, inputs, is_variadic), groups


def _is_variadic(function: Op | None) -> bool:
    if isinstance(function, llvm.Func):
        return function.function_type.is_variadic
    return function is not None and function.attributes.get("func.varargs") is TRUE


@lowering(func.Func)
def lower_function(op: func.Func, e: Emitter) -> Outcome:
    is_bare = _takes_bare_pointers(op, e)
    signature = _signature(e.types, op.function_type, is_bare, _is_variadic(op))
    if signature is None:
        return NO_COUNTERPART
    type, groups = signature
    if pointees := _passed_in_memory(op, e.types):
        groups = [[llvm.PTR] if at in pointees else group for at, group in enumerate(groups)]
        type = llvm.FunctionType(type.result, list(chain(*groups)), type.is_variadic)
    linkage = op.attributes.get("llvm.linkage")
    if not isinstance(linkage, llvm.Linkage | None):
        raise op.plain_error("Contains llvm.linkage attribute not of type LLVM::LinkageAttr")
    has_wrapper = "llvm.emit_c_interface" in op.attributes and not is_bare
    if has_wrapper and type.is_variadic:
        raise op.plain_error("C interface for variadic functions is not supported yet.")

    new = _function_like(op, op.sym_name, type)
    if linkage and "linkage" not in op.attributes:
        new.update(linkage=linkage)
    if "llvm.readnone" in op.attributes:
        new.update(memory_effects=llvm.NO_MEMORY_EFFECTS)
    if len(op.function_type.results) == 1:
        new.update(res_attrs=op.res_attrs)
    if op.arg_attrs:
        spread = zip(op.arg_attrs, groups)
        entries = [each for old, group in spread for each in _spread(old, len(group), e.types)]
        new.update(arg_attrs=entries)
    e.rw.insert(new)
    if not op.is_external:
        originals = list(op.arguments)
        e.rw.inline_region(op.body, new.body)
        e.rw.convert_arguments(new.body.entry, groups)
        start = Code(e.rw.at(before=new.body.entry.first), e.types)
        for position, pointee in pointees.items():
            address = new.arguments[sum(map(len, groups[:position]))]
            e.rw.replace_argument(originals[position], start.load(address, pointee))
    if has_wrapper:
        wrap = _define_as_call_of_wrapper if new.is_external else _define_wrapper
        wrap(op, new, e.rw.insert(_wrapper_for(op, type.result, e.types)), e)
    return e.rw.erase(op)


def _passed_in_memory(op: func.Func, types: LLVMTypes) -> dict[int, Type]:
    """By position, what to load for each argument that is to come through a pointer."""
    pointees = {}
    for position, type in enumerate(op.function_type.inputs):
        attributes = op.argument_attributes(position)
        named = attributes.get("llvm.byval") or attributes.get("llvm.byref")
        if not isinstance(named, TypeAttr) or isinstance(type, Buffer | llvm.PointerType):
            continue
        if pointee := types[named.value]:
            pointees[position] = pointee
    return pointees


def _function_like(op: func.Func, name: str, type: llvm.FunctionType) -> llvm.Func:
    new = llvm.Func(name, type)
    _inherit(new, {key: value for key, value in op.attributes.items() if key not in _CONSUMED})
    new.update(sym_visibility=None if op.sym_visibility == "public" else op.sym_visibility)
    return new


def _inherit(new: Op, attributes: Attributes) -> None:
    """Those that the new op has a property for become that."""
    inherent, new.attributes = new.layout().separate({}, attributes)
    new.properties = {**new.properties, **inherent}


def _spread(attributes: DictionaryAttr, count: int, types: LLVMTypes) -> list[DictionaryAttr]:
    """What is said of a memref is true of none of its descriptor's fields."""
    if count > 1:
        return [_NOTHING] * count

    def converted(key: str, value: Attribute) -> Attribute:
        if key in _NAMING_TYPES and isinstance(value, TypeAttr):
            return TypeAttr(types[value.value] or value.value)
        return value

    return [DictionaryAttr({key: converted(key, value) for key, value in attributes.items})]


# C passes a memref as the address of its descriptor, and a struct result's address first.


def _wrapper_for(op: func.Func, result: Type, types: LLVMTypes) -> llvm.Func:
    by_address = isinstance(result, llvm.StructType)
    inputs = [llvm.PTR if isinstance(t, Buffer) else types.of(t) for t in op.function_type.inputs]
    type = llvm.FunctionType(llvm.VOID if by_address else result, [llvm.PTR] * by_address + inputs)
    wrapper = _function_like(op, f"_mlir_ciface_{op.sym_name}", type)
    wrapper.update(
        arg_attrs=(*[_NOTHING] * by_address, *op.arg_attrs) if op.arg_attrs else None,
        res_attrs=None if by_address else op.res_attrs,
    )
    return wrapper


def _start_body(function: llvm.Func, e: Emitter) -> tuple[Code, list[Value]]:
    entry = function.body.append(Block(function.function_type.inputs, function.location))
    return Code(e.rw.at(end=entry), e.types), list(entry.arguments)


def _define_wrapper(op: func.Func, function: llvm.Func, wrapper: llvm.Func, e: Emitter) -> None:
    code, given = _start_body(wrapper, e)
    result = function.function_type.result
    destination = given.pop(0) if isinstance(result, llvm.StructType) else None
    arguments: list[Value] = []
    for type, value in zip(op.function_type.inputs, given):
        if isinstance(type, Buffer):
            arguments += Descriptor(code, type, code.load(value, e.types.of(type))).unpack()
        else:
            arguments.append(value)
    results = code.builder.insert(llvm.Call(op.sym_name, arguments, result)).results
    if destination:
        code.store(results[0], destination)
    code.builder.insert(llvm.Return(*() if destination else results))


def _define_as_call_of_wrapper(
    op: func.Func, function: llvm.Func, wrapper: llvm.Func, e: Emitter
) -> None:
    function.update(linkage=llvm.Linkage("private"))
    code, given = _start_body(function, e)
    result, parts = function.function_type.result, iter(given)
    by_address = isinstance(result, llvm.StructType)
    arguments = [code(llvm.Alloca(code.index(1), result))] if by_address else []
    for type in op.function_type.inputs:
        if isinstance(type, Buffer):
            fields = [next(parts) for _ in positions_in(type)]
            arguments.append(code.spill(Descriptor.packing(code, type, fields).value))
        else:
            arguments.append(next(parts))
    call = code.builder.insert(llvm.Call(wrapper.sym_name, arguments, wrapper.function_type.result))
    results = [code.load(arguments[0], result)] if by_address else call.results
    code.builder.insert(llvm.Return(*results))


@lowering(func.Constant)
def lower_constant(op: func.Constant, e: Emitter) -> Outcome:
    address = llvm.AddressOf(op.value)
    address.attributes = op.attributes
    return e.replace(op, address)


@lowering(func.Call, func.CallIndirect)
def lower_call(op: func.Call | func.CallIndirect, e: Emitter) -> Outcome:
    callee = e.declarations.find(op, op.callee) if isinstance(op, func.Call) else None
    is_bare = _takes_bare_pointers(callee, e)
    type = FunctionType([value.type for value in op.arguments], op.result_types)
    signature = _signature(e.types, type, is_bare, _is_variadic(callee))
    if signature is None:
        return NO_COUNTERPART
    new_type, _ = signature
    arguments: list[Value] = []
    for value in op.arguments:
        if isinstance(value.type, Buffer):
            descriptor = Descriptor.of(e, value)
            arguments += [descriptor[ALIGNED]] if is_bare else descriptor.unpack()
        else:
            arguments.append(e[value])
    target = op.callee if isinstance(op, func.Call) else e[op.callee]
    call = e.rw.insert(llvm.Call(target, arguments, new_type.result))
    _inherit(call, {**_call_properties(op, call), **op.attributes})
    if new_type.is_variadic:
        call.update(var_callee_type=new_type)

    results: Sequence[Value] = call.results
    if len(op.results) > 1:
        results = [e.extract(results[0], position) for position in range(len(op.results))]
    received = [_received(e, op, *pair, is_bare) for pair in zip(op.result_types, results)]
    return e.replace(op, received)


def _call_properties(old: func.Call | func.CallIndirect, new: llvm.Call) -> Attributes:
    """What is said of each argument or result is dropped if they no longer correspond."""
    holds = {
        "no_inline": True,
        "arg_attrs": len(new.arguments) == len(old.arguments),
        "res_attrs": len(new.results) == len(old.results),
    }
    return {key: value for key, value in old.properties.items() if holds.get(key)}


def _received(e: Emitter, call: Op, type: Type, value: Value, is_bare: bool) -> Value:
    if isinstance(type, UnrankedMemRefType):
        return _moved(Descriptor(e, type, value), call, e, to_heap=False)
    if isinstance(type, Buffer) and is_bare:
        return Descriptor.of_static(e, type, value, value).value
    return value


def _moved(memref: Descriptor, user: Op, e: Emitter, *, to_heap: bool) -> Value:
    """What an unranked memref points to is on a stack, but crosses a return on the heap."""
    size = memref.stored_size()
    copy = allocate(e, user, size) if to_heap else e(llvm.Alloca(size, I8))
    original = memref[RANKED]
    e.copy_bytes(copy, original, size)
    if not to_heap:
        free(e, user, original)
    moved = Descriptor(e, memref.type)
    moved[RANK], moved[RANKED] = memref[RANK], copy
    return moved.value


@lowering(func.Return)
def lower_return(op: func.Return, e: Emitter) -> Outcome:
    is_bare = _takes_bare_pointers(op.parent_op, e)
    type = e.types.returned(op.operand_types, is_bare)
    if type is None:
        return Declined("a memref cannot be returned as a bare pointer")

    def returned(value: Value) -> Value:
        if isinstance(value.type, UnrankedMemRefType):
            return _moved(Descriptor.of(e, value), op, e, to_heap=True)
        is_pointer = is_bare and isinstance(value.type, Buffer)
        return Descriptor.of(e, value)[ALLOCATED] if is_pointer else e[value]

    values = [returned(value) for value in op.operands]
    packed = [e.aggregate(type, values)] if len(values) > 1 else values
    return e.replace(op, llvm.Return.create(packed, (), {}, op.attributes))

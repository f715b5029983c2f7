"""Constants, arithmetic and aggregates. Most arithmetic runs as the op that it is lowered from."""

from __future__ import annotations

from collections.abc import Callable
from math import frexp, isfinite
from typing import Any

from ....dialects import arith, llvm
from ....dialects.elementwise import as_signed, float_type
from ....dialects.llvm.attributes import PoisonAttr, UndefAttr, ZeroAttr
from ....dialects.llvm.sizes import width_of
from ....ir import Attribute, Block, Op, Type
from ....ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, StringAttr, to_bytes
from ....ir.elements import ElementsAttr
from ....ir.registry import op_class
from ....ir.types import ComplexType, FloatType, IntegerType, VectorType, element_type
from ...errors import Trap, Unsupported
from ...machine import Machine, semantics
from ...values import UNDEFINED, Tensor
from ..common import constant_value, elementwise
from .representation import filled, from_bits, lane_count, members_of, numeric, to_bits, vector_of

STANDARD = {kind: name for name, kind in llvm.COUNTERPARTS.items()}
STANDARD[llvm.INTRINSICS["fmuladd"]] = "math.fma"
STANDARD |= dict.fromkeys([llvm.INTRINSICS["rint"], llvm.INTRINSICS["nearbyint"]], "math.roundeven")


def intrinsics(*names: str) -> Callable[[Callable[..., Any]], object]:
    """`semantics`, for the intrinsics of these names."""
    return semantics(*[llvm.INTRINSICS[name] for name in names])


def value_of(m: Machine, attribute: Attribute, type: Type) -> Any:
    """What a constant or a global's initial value holds."""
    match attribute:
        case UndefAttr() | PoisonAttr() | ZeroAttr():
            return filled(type, 0 if isinstance(attribute, ZeroAttr) else UNDEFINED)
        case IntegerAttr():
            return from_bits(attribute.value, 0, type)
        case FloatAttr():
            return from_bits(attribute.bits, 0, type)
        case StringAttr():
            return tuple([as_signed(byte, 8) for byte in to_bytes(attribute.value)])
        case ArrayAttr() if isinstance(type, llvm.ArrayType | llvm.StructType):
            pairs = zip(attribute.elements, members_of(type))
            return tuple([value_of(m, element, member) for element, (_, member) in pairs])
        case ElementsAttr():
            numbers = constant_value(m, attribute, attribute.type).scalars()
            return nested(_lowered(numbers, attribute.type.element), type)
    raise Unsupported("cannot compute with this kind of constant")


def _lowered(numbers: list[Any], element: Type) -> list[Any]:
    """LLVM holds a complex number as a pair, and a narrow float as its bits."""
    if isinstance(element, ComplexType):
        return [(number.real, number.imag) for number in numbers]
    if isinstance(element, FloatType) and element.width <= 8:
        return [from_bits(*to_bits(each, element), IntegerType(element.width)) for each in numbers]
    return numbers


def nested(numbers: list[Any], type: Type) -> Any:
    """Row-major numbers as arrays of arrays, down to vectors or scalars."""
    if isinstance(type, llvm.ArrayType):
        step = len(numbers) // (type.size or 1)
        rows = [numbers[row * step : (row + 1) * step] for row in range(type.size)]
        return tuple([nested(row, type.element) for row in rows])
    if isinstance(type, VectorType):
        return vector_of(numbers[: lane_count(type)], type)
    return numbers[0]


@semantics(llvm.Constant, llvm.Undef, llvm.Poison, llvm.Zero)
def constant(m: Machine, op: Op) -> Any:
    if op not in m.constants:
        assert op.constant is not None
        m.constants[op] = value_of(m, op.constant, op.results[0].type)
    return m.constants[op]


def run_as(
    m: Machine, op: Op, name: str, operands: list[Any], types: list[Type], **fields: object
) -> Any:
    """Runs the arith or math op of that name, with `op`'s flags. `types` ends with the result's."""
    twins = m.constants.setdefault(op, {})
    if name not in twins:
        kind, inputs = op_class(name), Block(map(numeric, types[:-1])).arguments
        flags: dict[str, Attribute] = {
            "overflowFlags": arith.Overflow(*getattr(op, "overflow", ())),
            "fastmath": arith.FastMath(*getattr(op, "fastmath", ())),
            **{key: op.properties[key] for key in ("predicate", "isExact") if key in op.properties},
        }
        known = {key: value for key, value in flags.items() if key in kind.layout().properties}
        twins[name] = kind.create(inputs, types[-1:], known, **fields)
    twin = twins[name]
    m.frame.update(zip(twin.operands, operands))
    result = elementwise(m, twin)
    return result[0] if isinstance(result, list) else result


@semantics(*STANDARD)
def standard(m: Machine, op: Op) -> Any:
    operands, types = m.all(op.operands), [*op.operand_types, *op.result_types]
    if STANDARD[type(op)] == "math.fpowi" and isinstance(types[0], VectorType):
        types[1] = types[0].with_element(types[1])
        operands[1] = filled(types[1], operands[1])
    return run_as(m, op, STANDARD[type(op)], operands, types)


def lanewise(m: Machine, op: Op, function: Callable[..., Any], type: Type) -> Any:
    """Applies a function of defined scalars to the operands, or to each of their lanes."""

    def apply(*scalars: Any) -> Any:
        return UNDEFINED if UNDEFINED in scalars else function(*scalars)

    operands = m.all(op.operands)
    if not isinstance(type, VectorType):
        return apply(*operands)
    return vector_of(list(map(apply, *[each.scalars() for each in operands])), type)


def pair_types(op: Op) -> tuple[Type, ...]:
    """The verifier, like mlir-opt's, lets an intrinsic that gives a pair have any result type."""
    type = op.results[0].type
    if not isinstance(type, llvm.StructType) or len(type.elements) != 2:
        raise Trap("must give a struct of two members")
    return type.elements


@semantics(llvm.PtrToInt, llvm.IntToPtr, llvm.AddrSpaceCast)
def resize(m: Machine, op: llvm.Cast) -> Any:
    old, new = element_type(op.source.type), element_type(op.result.type)
    return lanewise(
        m, op, lambda bits: from_bits(bits % (1 << width_of(old)), 0, new), op.result.type
    )


@intrinsics("is.fpclass")
def float_class(m: Machine, op: Any) -> Any:
    format = float_type(op.a).format

    def is_in_class(x: float) -> int:
        bits = format.from_float(x)
        if format.is_nan(bits):
            return int(op.bit & 3 != 0)
        is_normal = abs(x) >= 2.0**format.min_exponent
        distance = 0 if x == 0 else 3 if not format.is_finite(bits) else 1 + is_normal
        return int(op.bit >> (5 - distance if format.is_negative(bits) else 6 + distance) & 1)

    return lanewise(m, op, is_in_class, op.result.type)


@intrinsics("frexp")
def fraction_and_exponent(m: Machine, op: Op) -> Any:
    fractions, exponents = pair_types(op)

    def exponent(x: float) -> Any:
        return from_bits(frexp(x)[1], 0, element_type(exponents)) if isfinite(x) else UNDEFINED

    return lanewise(m, op, lambda x: frexp(x)[0], fractions), lanewise(m, op, exponent, exponents)


@intrinsics("experimental.constrained.fptrunc")
def rounded_truncation(m: Machine, op: Any) -> Any:
    modes = {word: mode for mode, word in llvm.ROUNDING_MODES.items()}
    types = [op.a.type, op.result.type]
    return run_as(m, op, "arith.truncf", [m[op.a]], types, roundingmode=modes.get(op.roundingmode))


@intrinsics("sincos")
def sine_and_cosine(m: Machine, op: Any) -> Any:
    types = [op.a.type] * 2
    return tuple([run_as(m, op, name, [m[op.a]], types) for name in ("math.sin", "math.cos")])


@semantics(llvm.Bitcast)
def bitcast(m: Machine, op: llvm.Bitcast) -> Any:
    return from_bits(*to_bits(m[op.source], op.source.type), op.result.type)


@semantics(llvm.Select)
def select(m: Machine, op: llvm.Select) -> Any:
    condition, then, otherwise = m.all(op.operands)
    if condition is UNDEFINED:
        return filled(op.result.type, UNDEFINED)
    if not isinstance(condition, Tensor):
        return then if condition else otherwise
    lanes = zip(condition.scalars(), then.scalars(), otherwise.scalars())
    return vector_of([c if c is UNDEFINED else a if c else b for c, a, b in lanes], op.result.type)


@semantics(llvm.Freeze)
def freeze(m: Machine, op: llvm.Freeze) -> Any:
    def frozen(value: Any, type: Type) -> Any:
        if isinstance(type, llvm.ArrayType | llvm.StructType):
            return tuple([frozen(part, t) for part, (_, t) in zip(value, members_of(type))])
        bits, missing = to_bits(value, type)
        m.doubt = m.doubt or ("it freezes an undefined value" if missing else None)
        return from_bits(bits, 0, type)

    return frozen(m[op.value], op.value.type)


@semantics(llvm.ExtractValue)
def extract_value(m: Machine, op: llvm.ExtractValue) -> Any:
    member = m[op.container]
    for index in op.position:
        member = member[index]
    return member


@semantics(llvm.InsertValue)
def insert_value(m: Machine, op: llvm.InsertValue) -> Any:
    def replaced(whole: Any, position: tuple[int, ...]) -> Any:
        if not position:
            return m[op.value]
        index = position[0]
        return (*whole[:index], replaced(whole[index], position[1:]), *whole[index + 1 :])

    return replaced(m[op.container], op.position)

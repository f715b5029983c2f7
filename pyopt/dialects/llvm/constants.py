"""Constants, and the base of every op that may fold to one."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import ClassVar

from ...ir import Attribute, Op, Type
from ...ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr, to_bytes
from ...ir.constraints import ANY_ATTR, FLAT_SYMBOL_REF
from ...ir.elements import ElementsAttr
from ...ir.fields import Property, Result
from ...ir.traits import CONSTANT, PURE
from ...ir.types import I8, FloatType, IntegerType, RankedType, VectorType, element_type
from ..elementwise import splat_attr
from .attributes import PoisonAttr, UndefAttr, ZeroAttr
from .types import ANY, POINTER, PTR, ArrayType, PointerType, StructType, is_compatible


class LLVMOp(Op):
    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        if isinstance(value, SymbolRefAttr):
            return AddressOf(value.root, type) if isinstance(type, PointerType) else None
        for kind in (Undef, Poison, Zero):
            if value is kind.filling:
                return kind(type)
        fits = isinstance(value, IntegerAttr | FloatAttr | ElementsAttr) and value.type is type
        return Constant(value, type) if fits and is_compatible(type) else None


class Constant(LLVMOp, name="llvm.mlir.constant", traits=PURE | CONSTANT):
    """The value's own type may differ from the result's: `1 : index` for an `i64`."""

    value, result = Property(ANY_ATTR), Result(ANY)
    format = "`(` $value `)` attr-dict `:` type($result)"

    def __init__(self, value: Attribute, type: Type) -> None:
        super().__init__((), (type,), {"value": value})

    @property
    def constant(self) -> Attribute:
        return self.properties["value"]

    def verify_signature(self) -> None:
        if problem := _why_not_of_type(self.value, self.result.type):
            raise self.error(problem)


def _why_not_of_type(value: Attribute, type: Type) -> str | None:
    match value:
        case StringAttr():
            size = len(to_bytes(value.value))
            problem = f"expected array type of {size} i8 elements for the string constant"
            return None if type is ArrayType(size, I8) else problem
        case IntegerAttr():
            return None if isinstance(type, IntegerType) else "expected integer type"
        case FloatAttr() if isinstance(type, IntegerType):
            width = value.type.width
            return None if type.width == width else f"expected integer type of width {width}"
        case FloatAttr():
            width = value.type.width
            return None if type is value.type else f"expected float type of width {width}"
        case ElementsAttr():
            return _why_not_elements(value, type)
        case ArrayAttr() if isinstance(type, StructType):
            if len(value.elements) != len(type.elements):
                return f"expected array attribute of size {len(type.elements)}"
            for position, (member, wanted) in enumerate(zip(value.elements, type.elements)):
                if not isinstance(member, IntegerAttr | FloatAttr):
                    return "expected element of array attribute to be floating point or integer"
                if member.type is not wanted:
                    return f"struct element at index {position} is of wrong type"
            return None
        case ArrayAttr() if isinstance(type, ArrayType):
            if len(value.elements) != type.size:
                return "array attribute size does not match array type size in dimension 0"
            given = [each for each in value.elements if not isinstance(each, UndefAttr | ZeroAttr)]
            problems = (_why_not_of_type(each, type.element) for each in given)
            return next(filter(None, problems), None)
        case ArrayAttr():
            return "expected array or struct type for array attribute"
    return "only supports integer, float, string or elements attributes"


def _why_not_elements(value: ElementsAttr, type: Type) -> str | None:
    if not isinstance(type, ArrayType | VectorType):
        return "expected vector or array type"
    sizes = []
    while isinstance(type, ArrayType):
        sizes.append(type.size)
        type = type.element
    if isinstance(type, VectorType):
        if type.is_scalable and not value.is_splat:
            return "scalable vector type requires a splat attribute"
        sizes, type = [*sizes, *type.shape], type.element
    count = value.type.num_elements if isinstance(value.type, RankedType) else 0
    if count != prod(sizes):
        return f"type and attribute have a different number of elements: {prod(sizes)} vs. {count}"
    element = value.type.element
    if isinstance(element, FloatType):
        return _why_not_of_type(FloatAttr.from_bits(0, element), type)
    is_mismatch = isinstance(element, IntegerType) and not isinstance(type, IntegerType)
    return "expected integer element type for integer elements attribute" if is_mismatch else None


class Filled(LLVMOp, traits=PURE | CONSTANT):
    """A value of any type whose bits are all alike."""

    result = Result(ANY)
    format = "attr-dict `:` type($result)"
    filling: ClassVar[Attribute]

    def __init__(self, type: Type) -> None:
        super().__init__((), (type,))

    @property
    def constant(self) -> Attribute:
        return self.filling


class Undef(Filled, name="llvm.mlir.undef"):
    filling = UndefAttr()


class Poison(Filled, name="llvm.mlir.poison"):
    filling = PoisonAttr()


class Zero(Filled, name="llvm.mlir.zero"):
    filling = ZeroAttr()

    @property
    def constant(self) -> Attribute:
        """That of numbers is a plain 0, which folds like any other."""
        type = self.result.type
        is_numeric = isinstance(element_type(type), IntegerType | FloatType)
        return (splat_attr(0, type) if is_numeric else None) or self.filling


class AddressOf(LLVMOp, name="llvm.mlir.addressof", traits=PURE | CONSTANT):
    global_name, result = Property(FLAT_SYMBOL_REF), Result(POINTER)
    format = "$global_name attr-dict `:` type($result)"

    def __init__(self, global_name: str, type: Type = PTR) -> None:
        super().__init__((), (type,), {"global_name": SymbolRefAttr(global_name)})

    @property
    def constant(self) -> Attribute:
        return self.properties["global_name"]

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        symbol = lookup(self.constant)
        if symbol is None or symbol.dialect != self.dialect:
            raise self.error(
                "must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or "
                "'llvm.func' or 'llvm.mlir.ifunc'"
            )
        space = self.result.type.address_space
        if getattr(symbol, "addr_space", space) != space:
            raise self.error(
                "pointer address space must match address space of the referenced global or alias"
            )

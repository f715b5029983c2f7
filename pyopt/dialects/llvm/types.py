"""The dialect's types, and which builtin types may stand beside them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from ...ir import Type
from ...ir.attributes import quote
from ...ir.constraints import Constraint, is_signless_integer
from ...ir.interned import Show
from ...ir.opaque import DIALECT_SYMBOLS
from ...ir.types import I1, FloatType, IntegerType, OpaqueType, VectorType
from ...syntax.driver import phrase, rule
from ...syntax.formats import Directive, Writer
from ...syntax.formats.symbols import Param, ParametricType, Params
from ...syntax.tokens import BANG_ID, WORD

if TYPE_CHECKING:
    from ...syntax.reader import Reader

T = TypeVar("T")
action = rule("llvm")
_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")


class LLVMType(ParametricType):
    pass


class VoidType(LLVMType):
    mnemonic = "llvm.void"


class TokenType(LLVMType):
    mnemonic = "llvm.token"


class LabelType(LLVMType):
    mnemonic = "llvm.label"


class MetadataType(LLVMType):
    mnemonic = "llvm.metadata"


class PointerType(LLVMType):
    mnemonic = "llvm.ptr"
    address_space = Param(int, default=0)
    format = "(`<` $address_space^ `>`)?"


class ArrayType(LLVMType):
    mnemonic = "llvm.array"
    size, element = Param(int), Param(Type)
    format = "`<` $size `x` custom<LLVMMember>($element) `>`"

    def verify(self) -> None:
        if self.size < 0:
            raise ValueError("expected a size that is not negative")
        if not _can_be_member(self.element):
            raise ValueError(f"invalid array element type: '{self.element}'")


class StructType(LLVMType):
    """One with a `name` may be `is_opaque`: its elements are not known."""

    mnemonic = "llvm.struct"
    elements, is_packed = Params(Type), Param(bool, default=False)
    name, is_opaque = Param(str, default=None), Param(bool, default=False)

    @classmethod
    def read_parameters(cls, r: Reader) -> Self:
        start = r.peek()[2]
        name, body = r.run("llvm", "struct")
        if body is None and name is None:
            raise r.error("only identified structs can be opaque", start)
        is_packed, elements = body or (False, ())
        return _checked(r, start, lambda: cls(elements, bool(is_packed), name, body is None))

    def parameters_text(self, show: Show) -> str:
        name = "" if self.name is None else f"{quote(self.name)}, "
        members = ", ".join([member_text(each, show) for each in self.elements])
        body = "opaque" if self.is_opaque else f"{'packed ' * self.is_packed}({members})"
        return f"<{name}{body}>"

    def verify(self) -> None:
        for element in self.elements:
            if not _can_be_member(element):
                raise ValueError(f"invalid LLVM structure element type: '{element}'")


class FunctionType(LLVMType):
    mnemonic = "llvm.func"
    result, inputs, is_variadic = Param(Type), Params(Type), Param(bool, default=False)

    @property
    def results(self) -> tuple[Type, ...]:
        return () if self.result is VOID else (self.result,)

    @classmethod
    def read_parameters(cls, r: Reader) -> Self:
        start = r.peek()[2]
        result, inputs = r.run("llvm", "signature")
        fixed, is_variadic = without_ellipsis(r, inputs, start)
        return _checked(r, start, lambda: cls(result, fixed, is_variadic))

    def parameters_text(self, show: Show) -> str:
        inputs = [member_text(each, show) for each in self.inputs] + ["..."] * self.is_variadic
        return f"<{member_text(self.result, show)} ({', '.join(inputs)})>"

    def verify(self) -> None:
        if isinstance(self.result, FunctionType | MetadataType | LabelType):
            raise ValueError(f"invalid function result type: '{self.result}'")
        for type in self.inputs:
            if isinstance(type, VoidType | FunctionType):
                raise ValueError(f"invalid function argument type: '{type}'")


VOID, PTR = VoidType(), PointerType()


def _can_be_member(type: Type) -> bool:
    return not isinstance(type, VoidType | LabelType | MetadataType | FunctionType | TokenType)


# Syntax.


def _checked(r: Reader, offset: int, make: Callable[[], T]) -> T:
    try:
        return make()
    except ValueError as problem:
        raise r.error(str(problem), offset) from None


@phrase("MEMBER", {WORD, BANG_ID, "("})
def _read_member(r: Reader) -> Type:
    is_bare = f"!llvm.{r.peek()[1]}" in DIALECT_SYMBOLS
    type: Type = r.run_nested("llvm", "bare_member", "types") if is_bare else r.read_phrase("TYPE")
    return type


@phrase("BARE_MEMBER", None)
def _read_bare_member(r: Reader) -> Any:
    _, word, offset = r.peek()
    r.position = offset + len(word)
    cls: Any = DIALECT_SYMBOLS[f"!llvm.{word}"]
    return cls.read_parameters(r)


def member_text(type: Type, show: Show) -> str:
    if isinstance(type, LLVMType):
        return type.mnemonic.removeprefix("llvm.") + type.parameters_text(show)
    return show(type)


class LLVMMember(Directive):
    read = staticmethod(_read_member)

    @staticmethod
    def print(p: Writer, type: Type) -> None:
        p.write(member_text(type, p.text))


@action
def no_members(r: Reader) -> None:
    return None


@action
def ellipsis(r: Reader) -> EllipsisType:
    return ...


def without_ellipsis(r: Reader, items: list[Any], offset: int) -> tuple[list[Any], bool]:
    """The parameters, and whether `...` follows them."""
    if ... in items[:-1]:
        raise r.op_error("variadic arguments must be in the end of the argument list", offset)
    return (items[:-1], True) if ... in items else (items, False)


# What ops may take.


def is_float(type: Type) -> bool:
    return isinstance(type, FloatType) and type.name in _FLOATS


def is_opaque(type: Type) -> bool:
    return isinstance(type, StructType) and type.is_opaque


@cache
def is_compatible(type: Type) -> bool:
    """Whether LLVM has the type, and all types inside it."""
    match type:
        case VectorType():
            return type.rank == 1 and is_compatible(type.element)
        case ArrayType():
            return is_compatible(type.element)
        case StructType():
            return all(map(is_compatible, type.elements))
        case FunctionType():
            return all(map(is_compatible, (type.result, *type.inputs)))
        case OpaqueType():
            return type.dialect == "llvm"
    return isinstance(type, LLVMType) or is_float(type) or is_signless_integer(type)


def _is_outwardly_compatible(type: Type) -> bool:
    return isinstance(type, LLVMType) or is_compatible(type)


def _is_vector(type: Type) -> bool:
    return isinstance(type, VectorType) and is_compatible(type)


def vector_of(element: Constraint[Any]) -> Constraint[VectorType]:
    summary = f"LLVM dialect-compatible vector of {element.summary}"
    return Constraint(summary, VectorType, lambda t: _is_vector(t) and element.accepts(t.element))


def scalar_or_vector(element: Constraint[Any]) -> Constraint[Type]:
    vector = vector_of(element)
    summary = f"{element.summary} or {vector.summary}"
    return Constraint(summary, Type, lambda t: element.accepts(t) or vector.accepts(t))


ANY = Constraint("LLVM dialect-compatible type", Type, _is_outwardly_compatible)
SIZED = Constraint(
    "LLVM type with size", Type, lambda t: ANY.accepts(t) and _can_be_member(t) and not is_opaque(t)
)
PRIMITIVE = Constraint(
    "primitive LLVM type",
    Type,
    lambda t: ANY.accepts(t) and not isinstance(t, VoidType | FunctionType),
)
AGGREGATE: Constraint[ArrayType | StructType] = Constraint(
    "LLVM aggregate type", (ArrayType, StructType)
)
POINTER = Constraint("LLVM pointer type", PointerType)
VECTOR = Constraint("LLVM dialect-compatible vector type", VectorType, _is_vector)
INTEGER = Constraint("signless integer", IntegerType, is_signless_integer)
FLOAT = Constraint("floating point LLVM type", Type, is_float)
_BOOL = Constraint("1-bit signless integer", IntegerType, lambda t: t is I1)
INTEGERS, FLOATS, POINTERS, BOOLS = map(scalar_or_vector, (INTEGER, FLOAT, POINTER, _BOOL))
MASK = vector_of(_BOOL)


def member_type(container: Type, position: Sequence[int]) -> Type:
    """Raises a `ValueError` if there is no such member."""
    for index in position:
        match container:
            case ArrayType() if 0 <= index < container.size:
                container = container.element
            case StructType() if 0 <= index < len(container.elements):
                container = container.elements[index]
            case ArrayType() | StructType():
                raise ValueError(f"position out of bounds: {index}")
            case _:
                raise ValueError(f"expected LLVM IR structure/array type, got: '{container}'")
    return container

"""Which LLVM type stands for each builtin one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from pyopt.dialects import llvm
from pyopt.dialects.llvm.sizes import POINTER_WIDTH
from pyopt.ir import Type
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import (
    DYNAMIC,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    UnrankedMemRefType,
    VectorType,
    element_type,
)
from pyopt.pipeline import OptionError
from pyopt.rewrite.conversion import TypeConverter

Buffer = MemRefType | UnrankedMemRefType


class LLVMTypes(TypeConverter):
    """A ranked memref is `{allocated, aligned, offset, sizes, strides}`, and an unranked one is
    `{rank, pointer to that}`. A vector of several dimensions is arrays of its last one.
    """

    def __init__(
        self, index_bitwidth: int = 0, pointer_widths: Mapping[int, int] | None = None
    ) -> None:
        """An address space without a width of its own has that of space 0."""
        if not 0 <= index_bitwidth <= IntegerType.MAX_WIDTH:
            raise OptionError(f"index-bitwidth must be between 0 and {IntegerType.MAX_WIDTH}")
        self.index = IntegerType(index_bitwidth or 64)
        self._pointer_widths = {0: POINTER_WIDTH, **(pointer_widths or {})}

    def convert(self, type: Type) -> Type | None:
        match type:
            case IndexType():
                return self.index
            case IntegerType():
                return IntegerType(type.width)
            case FloatType() if type.width <= 8:
                return IntegerType(type.width)
            case ComplexType():
                return self._struct([type.element] * 2)
            case FunctionType():
                return llvm.PTR
            case VectorType():
                return self._vector(type)
            case MemRefType() | UnrankedMemRefType():
                fields = self.descriptor_fields(type)
                return None if fields is None else llvm.StructType(fields)
            case llvm.StructType() if type.name is None:
                return self._struct(type.elements, type.is_packed)
            case llvm.StructType() if not llvm.is_compatible(type):
                return self._struct(type.elements, type.is_packed, f"_Converted.{type.name}")
            case llvm.ArrayType():
                element = self[type.element]
                return element and llvm.ArrayType(type.size, element)
        return type if llvm.is_compatible(type) else None

    def all(self, types: Iterable[Type]) -> list[Type] | None:
        converted = [self[type] for type in types]
        return None if None in converted else list(filter(None, converted))

    def of(self, type: Type) -> Type:
        """For a type that is known to have a counterpart."""
        converted = self[type]
        assert converted is not None, type
        return converted

    def pointer_width(self, pointer: llvm.PointerType) -> int:
        return self._pointer_widths.get(pointer.address_space, self._pointer_widths[0])

    def is_stored_as_bits(self, type: Type) -> bool:
        """Whether it holds floats that LLVM cannot compute with."""
        element = element_type(type)
        return isinstance(element, FloatType) and self[element] is not element

    def descriptor_fields(self, type: Buffer) -> list[Type] | None:
        if not isinstance(type.memory_space, IntegerAttr | None) or self[type.element] is None:
            return None
        if isinstance(type, UnrankedMemRefType):
            return [self.index, llvm.PTR]
        if type.strides_and_offset() is None:
            return None
        lists = [llvm.ArrayType(type.rank, self.index)] * 2 if type.rank else []
        return [*[pointer_type(type)] * 2, self.index, *lists]

    def parameters(self, type: Type, bare_pointers: bool) -> list[Type] | None:
        """What a function takes in the place of one parameter."""
        converted = self[type]
        if converted is None or not isinstance(type, Buffer):
            return None if converted is None else [converted]
        assert isinstance(converted, llvm.StructType)
        if bare_pointers:
            return [converted.elements[0]] if is_static_buffer(type) else None
        if isinstance(type, UnrankedMemRefType):
            return list(converted.elements)
        return [*converted.elements[:3], *[self.index] * (2 * type.rank)]

    def returned(self, types: Sequence[Type], bare_pointers: bool) -> Type | None:
        """The one type that a function returns in the place of these."""
        parts: list[Type] = []
        for type in types:
            converted = self.parameters(type, True) if bare_pointers else self.all([type])
            if converted is None:
                return None
            parts += converted
        return llvm.VOID if not parts else parts[0] if len(parts) == 1 else llvm.StructType(parts)

    def _struct(
        self, elements: Iterable[Type], is_packed: bool = False, name: str | None = None
    ) -> Type | None:
        converted = self.all(elements)
        return None if converted is None else llvm.StructType(converted, is_packed, name)

    def _vector(self, type: VectorType) -> Type | None:
        element = self[type.element]
        if element is None or any(type.scalable[:-1]):
            return None
        converted: Type = VectorType(type.shape[-1:] or (1,), element, type.scalable[-1:])
        for size in reversed(type.shape[:-1]):
            converted = llvm.ArrayType(size, converted)
        return converted


# These are for a memref that has a descriptor.


def pointer_type(type: Buffer) -> llvm.PointerType:
    space = type.memory_space
    return llvm.PointerType(space.value) if isinstance(space, IntegerAttr) else llvm.PTR


def has_plain_layout(type: MemRefType) -> bool:
    """Whether it has no layout, or `strided<[1]>`, which is the identity too."""
    return type.layout is None or strides_and_offset(type) == ((1,), 0)


def strides_and_offset(type: MemRefType) -> tuple[tuple[int, ...], int]:
    layout = type.strides_and_offset()
    assert layout is not None, "only a strided memref has a descriptor"
    return layout


def is_static_buffer(type: Buffer) -> bool:
    """Whether a pointer says all that its type does not."""
    if not isinstance(type, MemRefType):
        return False
    strides, offset = strides_and_offset(type)
    return DYNAMIC not in (*type.shape, *strides, offset)

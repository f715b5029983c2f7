"""The structs that stand for memrefs, and how functions pass them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import ceil

from pyopt.dialects import llvm
from pyopt.ir import Type, Value
from pyopt.ir.types import DYNAMIC, I8, MemRefType, UnrankedMemRefType

from .emitter import Code, Emitter
from .type_converter import Buffer, pointer_type, strides_and_offset

Position = tuple[int, ...]
ALLOCATED, ALIGNED, OFFSET = (0,), (1,), (2,)
SIZES, STRIDES = 3, 4
RANK, RANKED = (0,), (1,)  # Of an unranked memref.


def positions_in(type: Buffer) -> list[Position]:
    """Where a descriptor has each of the values that a function is given for it."""
    if isinstance(type, UnrankedMemRefType):
        return [RANK, RANKED]
    lists = [(field, dim) for field in (SIZES, STRIDES) for dim in range(type.rank)]
    return [ALLOCATED, ALIGNED, OFFSET, *lists]


class Descriptor:
    """Reading `descriptor[SIZES, 0]` extracts a field. Assigning to it makes a new `value`."""

    def __init__(self, code: Code, type: Type, value: Value | None = None) -> None:
        """Without a `value`, the descriptor of a memref of this type starts out as poison."""
        assert isinstance(type, Buffer), type
        self.code, self.type = code, type
        self.value = value or code(llvm.Poison(code.types.of(type)))

    @classmethod
    def of(cls, e: Emitter, memref: Value) -> Descriptor:
        return cls(e, memref.type, e[memref])

    @classmethod
    def packing(cls, code: Code, type: Buffer, parts: Iterable[int | Value]) -> Descriptor:
        """`parts` are in the order of the fields. They are inserted a dimension at a time."""
        descriptor, fields = cls(code, type), dict(zip(positions_in(type), parts, strict=True))
        for position in sorted(fields, key=lambda position: position[1:]):
            descriptor[position] = fields[position]
        return descriptor

    @classmethod
    def of_static(cls, code: Code, type: Type, allocated: Value, aligned: Value) -> Descriptor:
        """For a type that knows its offset, sizes and strides."""
        assert isinstance(type, MemRefType), type
        strides, offset = strides_and_offset(type)
        return cls.packing(code, type, [allocated, aligned, offset, *type.shape, *strides])

    def __getitem__(self, position: Position) -> Value:
        return self.code(llvm.ExtractValue(self.value, position))

    def __setitem__(self, position: Position, part: int | Value) -> None:
        self.value = self.code(llvm.InsertValue(self.value, self.code.index(part), position))

    @property
    def element(self) -> Type:
        return self.code.types.of(self.type.element)

    def unpack(self) -> list[Value]:
        return [self[position] for position in positions_in(self.type)]

    def pointer(self, field: Position) -> Value:
        """The allocated or the aligned one, whether or not the memref is ranked."""
        return self[field] if isinstance(self.type, MemRefType) else self.in_memory().load(field)

    def pointers(self) -> tuple[Value, Value]:
        """Both of those."""
        if isinstance(self.type, MemRefType):
            return self[ALLOCATED], self[ALIGNED]
        fields = self.in_memory()
        return fields.load(ALLOCATED), fields.load(ALIGNED)

    def start(self) -> Value:
        """The address of the first element."""
        assert isinstance(self.type, MemRefType)
        base, offset = self[ALIGNED], strides_and_offset(self.type)[1]
        if offset == 0:
            return base
        distance = self[OFFSET] if offset == DYNAMIC else self.code.index(offset)
        return self.code.offset(base, self.element, distance)

    def address(self, indices: Sequence[Value], *, in_bounds: bool = False) -> Value:
        """Of one element. If that is known to be `in_bounds`, the arithmetic cannot wrap."""
        assert isinstance(self.type, MemRefType)
        code, base, strides = self.code, self.start(), strides_and_offset(self.type)[0]
        wrapping: tuple[str, ...] = ()
        promises: tuple[str, ...] = ()
        if in_bounds and any(DYNAMIC < stride < 0 for stride in strides):
            wrapping, promises = ("nsw",), ("inbounds",)
        elif in_bounds:
            wrapping, promises = ("nsw", "nuw"), ("inbounds", "nuw")
        total = None
        for dim, (step, stride) in enumerate(zip(indices, strides)):
            if stride != 1:
                factor = self[STRIDES, dim] if stride == DYNAMIC else code.index(stride)
                step = code(llvm.Mul(step, factor, wrapping))
            total = step if total is None else code(llvm.Add(total, step, wrapping))
        if total is None:
            return base
        return code(llvm.GetElementPtr(base, (total,), self.element, promises))

    # Unranked memrefs.

    def in_memory(self, address: Value | None = None) -> StoredFields:
        """The ranked descriptor that this one points to."""
        return StoredFields(self.code, self.type, address or self[RANKED])

    def stored_size(self) -> Value:
        """How many bytes that ranked descriptor takes."""
        code = self.code
        widths = code.types.index.width, code.types.pointer_width(pointer_type(self.type))
        one, two = code.term(code.index(1)), code.term(code.index(2))
        index_size, pointer_size = [code.term(code.index(ceil(bits / 8))) for bits in widths]
        return (two * pointer_size + (two * self[RANK] + one) * index_size).value

    def reserve(self) -> tuple[StoredFields, Value]:
        """Points to new stack memory, once the rank is set. Gives that memory's size too."""
        size = self.stored_size()
        address = self[RANKED] = self.code(llvm.Alloca(size, I8))
        return self.in_memory(address), size


class StoredFields:
    """A ranked descriptor in memory, of a rank that is not known yet."""

    def __init__(self, code: Code, type: Buffer, address: Value) -> None:
        self.code, self.pointer, self.address = code, pointer_type(type), address

    def address_of(self, field: Position) -> Value:
        """For the two pointers and the offset."""
        (slot,) = field
        return self.code.offset(self.address, self.pointer, slot) if slot else self.address

    def load(self, field: Position) -> Value:
        type = self.code.types.index if field == OFFSET else self.pointer
        return self.code.load(self.address_of(field), type)

    def store(self, field: Position, value: Value) -> None:
        self.code.store(value, self.address_of(field))

    def numbers(self, first: int) -> Value:
        """The address of the offset (2) or the sizes (3), which the other numbers follow."""
        fields = [self.pointer] * 2 + [self.code.types.index] * (first - 1)
        return self.code.offset(self.address, llvm.StructType(fields), 0, first)


def from_parameters(code: Code, parts: Sequence[Value], type: Buffer) -> Value:
    """The descriptor that a function was given, field by field or as a bare pointer."""
    if len(parts) == 1:
        return Descriptor.of_static(code, type, parts[0], parts[0]).value
    return Descriptor.packing(code, type, parts).value

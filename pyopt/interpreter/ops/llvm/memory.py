"""Memory as bytes, in which every access is checked."""

from __future__ import annotations

from bisect import bisect_right
from typing import Any
from weakref import WeakKeyDictionary

from ....dialects import llvm
from ....dialects.llvm.sizes import member_offsets
from ....ir import Op, Type, Value
from ....ir.attributes import IntegerAttr, wrap_integer
from ....ir.types import I8, I64, VectorType
from ...errors import Trap, UndefinedUse, Unsupported
from ...machine import Machine, semantics
from ...values import UNDEFINED, Allocation, Tensor
from .computing import intrinsics, lanewise, run_as, value_of
from .representation import decode, encode, lane_count, size_of, stored_size, vector_of

_SPACING = 4096  # Segments are aligned to it, and at least that far apart.


class Segment:
    """The bytes of one allocation or global, or a function's address."""

    def __init__(self, start: int, size: int, symbol: Op | None) -> None:
        self.start, self.symbol = start, symbol
        self.data, self.missing = memoryview(bytearray(size)), memoryview(bytearray(b"\xff") * size)
        self.state = Allocation(0, I8)  # Whether it is freed or constant, as for any buffer.
        self.is_on_heap = False


class Memory:
    def __init__(self) -> None:
        self.symbols: dict[Op, Segment] = {}
        self._segments: list[Segment] = []
        self._starts: list[int] = []
        self._end = _SPACING

    def allocate(
        self, m: Machine, size: int, alignment: int = 1, symbol: Op | None = None
    ) -> Segment:
        m.allocate([size])
        step = max(alignment, _SPACING)
        segment = Segment((self._end // step + 2) * step, size, symbol)
        self._end = segment.start + size
        self._segments.append(segment)
        self._starts.append(segment.start)
        return segment

    def segment_at(self, address: Any) -> Segment:
        if address is UNDEFINED:
            raise UndefinedUse
        position = bisect_right(self._starts, address) - 1
        if position < 0:
            raise Trap("uses a pointer that is null, or to nothing")
        return self._segments[position]

    def window(
        self, address: Any, size: int, writing: bool = False
    ) -> tuple[memoryview, memoryview]:
        """Some bytes in place, and which of their bits are undefined."""
        segment = self.segment_at(address)
        start = address - segment.start
        if segment.state.is_freed:
            raise Trap("uses memory that has been freed")
        if not 0 <= size <= len(segment.data) - start:
            raise Trap(f"reaches {size} bytes at {start} in an allocation of {len(segment.data)}")
        if writing and segment.state.is_constant:
            raise Trap("writes to a constant")
        return segment.data[start : start + size], segment.missing[start : start + size]

    def read(self, address: Any, type: Type) -> Any:
        return decode(type, *self.window(address, stored_size(type)))

    def write(self, address: Any, value: Any, type: Type) -> None:
        encode(value, type, *self.window(address, stored_size(type), writing=True))

    def copy(self, target: Any, source: Any, size: int) -> None:
        if size:
            for new, old in zip(self.window(target, size, writing=True), self.window(source, size)):
                new[:] = bytes(old)


_MEMORIES: WeakKeyDictionary[Machine, Memory] = WeakKeyDictionary()


def memory_of(m: Machine) -> Memory:
    return _MEMORIES.get(m) or _MEMORIES.setdefault(m, Memory())


@semantics(llvm.Alloca)
def alloca(m: Machine, op: llvm.Alloca) -> int:
    size = m.integer(op.count) * size_of(op.element)
    segment = memory_of(m).allocate(m, size, op.alignment or 1)
    m.stack.append(segment.state)
    return segment.start


@intrinsics("stacksave")
def save_stack(m: Machine, op: Op) -> int:
    return len(m.stack)


@intrinsics("stackrestore")
def restore_stack(m: Machine, op: Op) -> None:
    while len(m.stack) > max(m.integer(op.operands[0]), 0):
        m.stack.pop().is_freed = True


@semantics(llvm.AddressOf)
def address_of(m: Machine, op: llvm.AddressOf) -> int:
    memory, symbol = memory_of(m), m.lookup(op, op.global_name)
    if not isinstance(symbol, llvm.Global | llvm.Func):
        raise Unsupported(f"cannot take the address of @{op.global_name}")
    if not memory.symbols and llvm.first_structors(symbol.parent_op):
        raise Unsupported("cannot run global constructors or destructors")
    if symbol not in memory.symbols:
        size = size_of(symbol.global_type) if isinstance(symbol, llvm.Global) else 0
        segment = memory.symbols[symbol] = memory.allocate(m, size, symbol.alignment or 1, symbol)
        if isinstance(symbol, llvm.Global):
            memory.write(segment.start, _initial_value(m, symbol), symbol.global_type)
            segment.state.is_constant = symbol.is_constant
    return memory.symbols[symbol].start


def _initial_value(m: Machine, symbol: llvm.Global) -> Any:
    if symbol.value is not None:
        return value_of(m, symbol.value, symbol.global_type)
    if not symbol.initializer.blocks:
        raise Unsupported(f"cannot read @{symbol.sym_name}, which is defined elsewhere")
    return m.run_region(symbol.initializer)[0]


@semantics(llvm.GetElementPtr)
def element_address(m: Machine, op: llvm.GetElementPtr) -> Any:
    def address(base: Any, *indices: Any) -> Any:
        if base is UNDEFINED or UNDEFINED in indices:
            return UNDEFINED
        type: Any = llvm.ArrayType(0, op.element)
        for index in indices:
            if isinstance(type, llvm.StructType):
                base, type = base + member_offsets(type)[index], type.elements[index]
            else:
                base, type = base + index * size_of(type.element), type.element
        return wrap_integer(base, I64)

    parts = [index if isinstance(index, int) else m[index] for index in (op.base, *op.indices)]
    if not isinstance(op.result.type, VectorType):
        return address(*parts)
    count = lane_count(op.result.type)
    columns = [part.scalars() if isinstance(part, Tensor) else [part] * count for part in parts]
    return vector_of(list(map(address, *columns)), op.result.type)


@intrinsics("ptrmask")
def masked_address(m: Machine, op: Op) -> Any:
    return lanewise(m, op, lambda address, mask: address & mask, op.results[0].type)


@intrinsics("threadlocal.address")
def own_address(m: Machine, op: Op) -> Any:
    """There is only one thread."""
    return m[op.operands[0]]


@semantics(llvm.Load)
def load(m: Machine, op: llvm.Load) -> Any:
    return memory_of(m).read(m[op.address], op.result.type)


@semantics(llvm.Store)
def store(m: Machine, op: llvm.Store) -> None:
    memory_of(m).write(m[op.address], m[op.value], op.value.type)


def _length(m: Machine, length: Value | IntegerAttr) -> int:
    return m.integer(length) if isinstance(length, Value) else length.value


@intrinsics("memcpy", "memcpy.inline", "memmove")
def copy(m: Machine, op: Any) -> None:
    memory_of(m).copy(m.integer(op.target), m.integer(op.source), _length(m, op.length))


@intrinsics("memset", "memset.inline")
def fill(m: Machine, op: Any) -> None:
    target, byte, size = m.integer(op.target), m.integer(op.byte), _length(m, op.length)
    data, missing = memory_of(m).window(target, size, writing=True)
    data[:], missing[:] = bytes([byte & 0xFF]) * size, bytes(size)


_COMBINERS = {
    "add": "addi",
    "sub": "subi",
    "_and": "andi",
    "_or": "ori",
    "_xor": "xori",
    "max": "maxsi",
    "min": "minsi",
    "umax": "maxui",
    "umin": "minui",
    "fadd": "addf",
    "fsub": "subf",
    "fmax": "maxnumf",
    "fmin": "minnumf",
    "fmaximum": "maximumf",
    "fminimum": "minimumf",
}


@semantics(llvm.AtomicRMW)
def update(m: Machine, op: llvm.AtomicRMW) -> Any:
    if op.operation not in (*_COMBINERS, "xchg"):
        raise Unsupported(f"cannot run the atomic operation '{op.operation}'")
    memory, (address, new), type = memory_of(m), m.all(op.operands), op.value.type
    old = memory.read(address, type)
    if op.operation != "xchg":
        new = run_as(m, op, f"arith.{_COMBINERS[op.operation]}", [old, new], [type] * 3)
    memory.write(address, new, type)
    return old


@semantics(llvm.CmpXchg)
def compare_and_exchange(m: Machine, op: llvm.CmpXchg) -> Any:
    memory, address = memory_of(m), m[op.address]
    old = memory.read(address, op.value.type)
    if old is UNDEFINED:
        raise UndefinedUse
    if is_expected := old == m.integer(op.expected):
        memory.write(address, m[op.value], op.value.type)
    return old, int(is_expected)


@semantics(
    llvm.Fence, *[llvm.INTRINSICS[n] for n in ("prefetch", "lifetime.start", "lifetime.end")]
)
def hint(m: Machine, op: Op) -> None:
    return None

"""Addresses, and reading and writing through them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from ...ir import IN_PLACE, Attributes, Folded, Type, Value
from ...ir.attributes import IntegerAttr, TypeAttr
from ...ir.constraints import I32_ARRAY, I64_ATTR, STRING_ATTR, TYPE_ATTR, Constraint
from ...ir.effects import Effect
from ...ir.fields import Flag, Operand, Operands, OptionalProperty, Property, Result
from ...ir.inference import Inferred, SameAs
from ...ir.traits import PURE
from ...ir.types import I1, FloatType, IntegerType, VectorType
from ...syntax.formats import Directive, Writer
from ...syntax.tokens import Token
from ..elementwise import like
from .attributes import ATOMIC_OPERATION, NO_WRAP, ORDERING, Flags, kept_as_text
from .constants import LLVMOp
from .types import (
    FLOATS,
    INTEGER,
    INTEGERS,
    POINTER,
    POINTERS,
    PTR,
    SIZED,
    ArrayType,
    StructType,
)

if TYPE_CHECKING:
    from ...syntax.reader import Reader

_DYNAMIC = -(2**31)  # Among a GEP's constant indices, the place of an operand.
_CONSTANT_INDICES = range(-(2**28), 2**28)
_SCOPE = "(`syncscope` `(` $syncscope^ `)`)?"


class Alloca(LLVMOp, name="llvm.alloca"):
    count, result = Operand(INTEGER), Result(POINTER)
    alignment, element = OptionalProperty(I64_ATTR), Property(TYPE_ATTR, key="elem_type")
    inalloca = Flag()
    format = (
        "(`inalloca` $inalloca^)? $count `x` $element attr-dict"
        "`:` functional-type(operands, results)"
    )

    def __init__(
        self, count: Value, element: Type, alignment: int | None = None, type: Type = PTR
    ) -> None:
        super().__init__((count,), (type,), element=element, alignment=alignment)

    def effects(self) -> Sequence[Effect]:
        return [Effect("allocate", self.result)]


class GEPIndices(Directive):
    rule = "list{index}"

    @staticmethod
    def parse(r: Reader, indices: list[int | Token]) -> tuple[list[Token], tuple[int, ...]]:
        if any(isinstance(index, int) and abs(index) >= -_DYNAMIC for index in indices):
            raise r.op_error("integer value too large", r.op_offset)
        numbers = [index if isinstance(index, int) else _DYNAMIC for index in indices]
        return [index for index in indices if not isinstance(index, int)], tuple(numbers)

    @staticmethod
    def print(p: Writer, values: Sequence[Value], numbers: Sequence[int]) -> None:
        p.write(_joined(values, numbers))


def _joined(values: Iterable[Value], numbers: Sequence[int]) -> list[int | Value]:
    rest = iter(values)
    return [next(rest) if number == _DYNAMIC else number for number in numbers]


@cache
def _gep_properties(numbers: tuple[int, ...], element: Type, flags: Flags) -> Attributes:
    return {
        "rawConstantIndices": I32_ARRAY.encode(numbers),
        "elem_type": TypeAttr(element),
        "noWrapFlags": NO_WRAP.encode(flags),
    }


class GetElementPtr(LLVMOp, name="llvm.getelementptr", traits=PURE):
    """The first index steps over whole `element`s, and the others go into one."""

    base, dynamic_indices, result = Operand(POINTERS), Operands(INTEGERS), Result(POINTERS)
    constant_indices = Property(I32_ARRAY, key="rawConstantIndices")
    element = Property(TYPE_ATTR, key="elem_type")
    no_wrap = Property(NO_WRAP, default=(), key="noWrapFlags")
    format = (
        "(custom<LLVMNoWrap>($no_wrap)^)? $base"
        "`[` custom<GEPIndices>($dynamic_indices, $constant_indices) `]` attr-dict"
        "`:` functional-type(operands, results) `,` $element"
    )

    def __init__(
        self, base: Value, indices: Sequence[int | Value], element: Type, no_wrap: Flags = ()
    ) -> None:
        """A vector among the indices gives a vector of pointers."""
        operands, numbers, type = [base], [], base.type
        for index in indices:
            numbers.append(index if isinstance(index, int) else _DYNAMIC)
            if not isinstance(index, int):
                operands.append(index)
                type = type if isinstance(type, VectorType) else like(index.type, type)
        super().__init__(operands, (type,), _gep_properties(tuple(numbers), element, no_wrap))

    @property
    def indices(self) -> list[int | Value]:
        return _joined(self.dynamic_indices, self.constant_indices)

    def verify_signature(self) -> None:
        if self.constant_indices.count(_DYNAMIC) != len(self.dynamic_indices):
            raise self.error(
                "expected as many dynamic indices as specified in 'rawConstantIndices'"
            )
        type = self.element
        for position, index in enumerate(self.constant_indices[1:], 1):
            if isinstance(type, ArrayType | VectorType):
                type = type.element
            elif not isinstance(type, StructType):
                raise self.error(f"type '{type}' cannot be indexed (index #{position})")
            elif index == _DYNAMIC:
                raise self.error(f"expected index {position} indexing a struct to be constant")
            elif not 0 <= index < len(type.elements):
                raise self.error(f"index {position} indexing a struct is out of bounds")
            else:
                type = type.elements[index]

    def fold(self) -> Folded:
        """gep(p, 0) -> p;  small constant operands become part of the op"""
        indices = [_as_number(index) for index in self.indices]
        if indices == [0] and self.base.type is self.result.type:
            return self.base
        values = [index for index in indices if not isinstance(index, int)]
        if len(values) == len(self.dynamic_indices):
            return None
        numbers = tuple([index if isinstance(index, int) else _DYNAMIC for index in indices])
        self.update(dynamic_indices=values, constant_indices=numbers)
        return IN_PLACE


def _as_number(index: int | Value) -> int | Value:
    known = None if isinstance(index, int) else index.owner.constant
    if isinstance(known, IntegerAttr) and known.signed in _CONSTANT_INDICES:
        return known.signed
    return index


class WithAliasMetadata(LLVMOp):
    access_groups, alias_scopes = kept_as_text(), kept_as_text()
    noalias_scopes, tbaa = kept_as_text(), kept_as_text()


class Access(WithAliasMetadata):
    alignment, syncscope = OptionalProperty(I64_ATTR), OptionalProperty(STRING_ATTR)
    is_volatile = Flag(key="volatile_")


class Transfer(Access):
    """A load or a store."""

    ordering = Property(ORDERING, default="not_atomic")
    nontemporal, invariant_group = Flag(), Flag(key="invariantGroup")

    def effects_on(self, effect: Effect) -> Sequence[Effect]:
        is_plain = not self.is_volatile and self.ordering in ("not_atomic", "unordered")
        return [effect] if is_plain else [effect, Effect("write"), Effect("read")]

    def check_ordering(self, *unsupported: str) -> None:
        if self.ordering in unsupported:
            raise self.error(f"unsupported ordering '{self.ordering}'")
        if self.ordering != "not_atomic" and self.alignment is None:
            raise self.error("expected alignment for atomic access")
        if self.ordering == "not_atomic" and self.syncscope is not None:
            raise self.error("expected syncscope to be null for non-atomic access")


class Load(Transfer, name="llvm.load"):
    address, result = Operand(POINTER), Result(SIZED)
    invariant, dereferenceable = Flag(), kept_as_text()
    format = (
        f"(`volatile` $is_volatile^)? $address (`atomic` {_SCOPE} $ordering^)?"
        "(`invariant` $invariant^)? (`invariant_group` $invariant_group^)?"
        "attr-dict `:` type($address) `->` type($result)"
    )

    def __init__(self, address: Value, type: Type) -> None:
        super().__init__((address,), (type,))

    def effects(self) -> Sequence[Effect]:
        return self.effects_on(Effect("read", self.address))

    def verify_signature(self) -> None:
        self.check_ordering("release", "acq_rel")


class Store(Transfer, name="llvm.store"):
    value, address = Operand(SIZED), Operand(POINTER)
    format = (
        f"(`volatile` $is_volatile^)? $value `,` $address (`atomic` {_SCOPE} $ordering^)?"
        "(`invariant_group` $invariant_group^)? attr-dict `:` type($value) `,` type($address)"
    )

    def __init__(self, value: Value, address: Value) -> None:
        super().__init__((value, address))

    def effects(self) -> Sequence[Effect]:
        return self.effects_on(Effect("write", self.address))

    def verify_signature(self) -> None:
        self.check_ordering("acquire", "acq_rel")


_WEAK_ORDERINGS = ("not_atomic", "unordered")
_EXCHANGED = Constraint(
    "signless integer or LLVM pointer type",
    Type,
    lambda t: INTEGER.accepts(t) or POINTER.accepts(t),
)


def _is_exchangeable(type: Type) -> bool:
    if isinstance(type, IntegerType | FloatType):
        return type.width >= 8 and type.width.bit_count() == 1
    return POINTER.accepts(type)


class AtomicRMW(Access, name="llvm.atomicrmw"):
    operation, ordering = Property(ATOMIC_OPERATION, key="bin_op"), Property(ORDERING)
    address, value = Operand(POINTER), Operand(SIZED)
    result = Result(SIZED, type=SameAs("value", "result #0 and operand #1 have the same type"))
    format = (
        f"(`volatile` $is_volatile^)? $operation $address `,` $value {_SCOPE} $ordering "
        "attr-dict `:` type($address) `,` type($value)"
    )

    def __init__(self, operation: str, address: Value, value: Value, ordering: str) -> None:
        super().__init__((address, value), (value.type,), operation=operation, ordering=ordering)

    @staticmethod
    def why_not_on(operation: str, type: Type) -> str | None:
        if operation.startswith("f"):
            return None if FLOATS.accepts(type) else "expected LLVM IR floating point type"
        if operation == "xchg":
            return None if _is_exchangeable(type) else "unexpected LLVM IR type for 'xchg' bin_op"
        is_word = isinstance(type, IntegerType) and type.width in (8, 16, 32, 64)
        return None if is_word else "expected LLVM IR integer type"

    def verify_signature(self) -> None:
        if problem := self.why_not_on(self.operation, self.value.type):
            raise self.error(problem)
        if self.ordering in _WEAK_ORDERINGS:
            raise self.error("expected at least 'monotonic' ordering")


class CmpXchg(Access, name="llvm.cmpxchg"):
    """Gives what was at the address, and whether that was `expected` and so has been replaced."""

    address = Operand(POINTER)
    expected = Operand(
        _EXCHANGED, type=SameAs("value", "operand #1 and operand #2 have the same type")
    )
    value = Operand(_EXCHANGED)
    success_ordering, failure_ordering, weak = Property(ORDERING), Property(ORDERING), Flag()
    result = Result(SIZED, type=Inferred(lambda type: StructType([type, I1]), "value"))
    format = (
        "(`weak` $weak^)? (`volatile` $is_volatile^)? $address `,` $expected `,` $value"
        f"{_SCOPE} $success_ordering $failure_ordering attr-dict"
        "`:` type($address) `,` type($value)"
    )

    def __init__(
        self, address: Value, expected: Value, value: Value, success: str, failure: str
    ) -> None:
        orderings = {"success_ordering": success, "failure_ordering": failure}
        super().__init__(address=address, expected=expected, value=value, **orderings)

    @staticmethod
    def takes(type: Type) -> bool:
        return _EXCHANGED.accepts(type) and _is_exchangeable(type)

    def verify_signature(self) -> None:
        if not self.takes(self.value.type):
            raise self.error("unexpected LLVM IR type")
        if self.success_ordering in _WEAK_ORDERINGS or self.failure_ordering in _WEAK_ORDERINGS:
            raise self.error("ordering must be at least 'monotonic'")
        if self.failure_ordering in ("release", "acq_rel"):
            raise self.error("failure ordering cannot be 'release' or 'acq_rel'")


class Fence(LLVMOp, name="llvm.fence"):
    ordering, syncscope = Property(ORDERING), OptionalProperty(STRING_ATTR)
    format = f"{_SCOPE} $ordering attr-dict"

    def verify_signature(self) -> None:
        if self.ordering in (*_WEAK_ORDERINGS, "monotonic"):
            raise self.error("can be given only acquire, release, acq_rel, and seq_cst orderings")

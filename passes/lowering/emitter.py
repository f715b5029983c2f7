"""What a lowering to LLVM is written with.

    @lowering(memref.Load)
    def lower_load(op: memref.Load, e: Emitter) -> Outcome:
        address = Descriptor.of(e, op.memref).address(e.all(op.indices))
        return e.replace(op, llvm.Load(address, e.types.of(op.result.type)))

The lowerings of a dialect are in `models/DIALECT`, which is imported when one of its ops is met.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from pyopt.dialects import arith, llvm
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.elementwise import splat_attr
from pyopt.dialects.llvm.sizes import width_of
from pyopt.ir import Attribute, Attributes, Builder, Op, Type, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.models import Models
from pyopt.ir.registry import op_class
from pyopt.ir.traits import SINGLE_BLOCK
from pyopt.ir.types import I64, INDEX
from pyopt.rewrite import Declined, Outcome, Rewritten
from pyopt.rewrite.conversion import Conversion

from .symbols import Declarations
from .type_converter import LLVMTypes

Lowering = Callable[[Any, "Emitter"], Outcome]
LOWERINGS: Models[Lowering] = Models("pyopt.passes.lowering.models")
lowering = LOWERINGS.register

NO_COUNTERPART = Declined("a type has no counterpart in LLVM")
UNUSABLE_FLOATS = Declined("LLVM cannot compute with these floats")
NOT_A_ROW = Declined("the vectors have several dimensions")
NO_BRANCHES = Declined("the region around it may have only one block")

_ON_FLOATS = {"+": llvm.FAdd, "-": llvm.FSub, "*": llvm.FMul, "/": llvm.FDiv, "%": llvm.FRem}
_ON_SIGNED = {"+": llvm.Add, "-": llvm.Sub, "*": llvm.Mul, "/": llvm.SDiv, "%": llvm.SRem}
_ON_SIGNED |= {"&": llvm.And, "|": llvm.Or, "^": llvm.XOr, "<<": llvm.Shl, ">>": llvm.AShr}
_ON_UNSIGNED = _ON_SIGNED | {"/": llvm.UDiv, "%": llvm.URem, ">>": llvm.LShr}


class Options(NamedTuple):
    """The choices that the passes offer, beside the width of an index."""

    bare_pointers: bool = False
    aligned_alloc: bool = False
    generic_functions: bool = False
    approximate_log1p: bool = True
    improved_division: bool = False
    reassociate: bool = False
    narrow_indices: bool = False
    vector_alignment: bool = False


@cache
def fastmath_flags(flags: arith.FastMath) -> Attributes:
    """The properties by which an LLVM op makes the same promises."""
    return {"fastmathFlags": llvm.FastMath(*flags)}


class LLVMArithmetic(Arithmetic):
    """Makes terms whose operators are LLVM ops."""

    def constant(self, number: float, type: Type) -> Term:
        value = splat_attr(number, type)
        assert value is not None, f"no constant has the type {type}"
        return self(llvm.Constant(value, type))

    def binary(self, operator: str, lhs: Term, rhs: Term) -> Op:
        if lhs.is_float:
            return self._float_op(_ON_FLOATS[operator], (lhs.value, rhs.value))
        table = _ON_UNSIGNED if lhs.is_unsigned else _ON_SIGNED
        return table[operator](lhs.value, rhs.value)

    def function(self, kind: type[Op], *operands: Value) -> Op:
        return self._float_op(llvm.COUNTERPARTS.get(kind.name, kind), operands)

    def comparison(self, predicate: str, lhs: Term, rhs: Term) -> Op:
        if not lhs.is_float:
            return llvm.ICmp(predicate, lhs.value, rhs.value)
        return llvm.FCmp(predicate, lhs.value, rhs.value, llvm.FastMath(*self.fastmath))

    def selection(self, condition: Term, then: Term, otherwise: Term) -> Op:
        return llvm.Select(condition.value, then.value, otherwise.value)

    def _float_op(self, kind: type[Op], operands: Sequence[Value]) -> Op:
        return kind.create(operands, (operands[0].type,), fastmath_flags(self.fastmath))


class Code:
    """Inserts LLVM ops. `code(op)` gives the result of a new one."""

    def __init__(self, builder: Builder, types: LLVMTypes) -> None:
        self.builder, self.types = builder, types

    def __call__(self, op: Op) -> Value:
        return self.builder.insert(op).results[0]

    def term(self, value: Value, fastmath: arith.FastMath = arith.STRICT) -> Term:
        return LLVMArithmetic(self.builder, fastmath)(value)

    def index(self, index: int | Value, type: Type | None = None) -> Value:
        """The value itself, or a new constant for a number: by default, as wide as an index."""
        if isinstance(index, Value):
            return index
        return self(llvm.Constant(IntegerAttr(index, INDEX), type or self.types.index))

    def number(self, number: float, type: Type) -> Value:
        return LLVMArithmetic(self.builder).constant(number, type).value

    def resized(self, value: Value, type: Type, *, signed: bool) -> Value:
        """An integer, or a vector of them, truncated or extended to the type."""
        if value.type is type:
            return value
        extension = llvm.SExt if signed else llvm.ZExt
        cast = llvm.Trunc if width_of(type) < width_of(value.type) else extension
        return self(cast(value, type))

    def extract(self, container: Value, *position: int) -> Value:
        return self(llvm.ExtractValue(container, position))

    def insert(self, container: Value, value: Value, *position: int) -> Value:
        return self(llvm.InsertValue(container, value, position))

    def aggregate(self, type: Type, members: Iterable[Value]) -> Value:
        """`members` may be a generator, whose ops then alternate with the insertions."""
        container = self(llvm.Poison(type))
        for position, member in enumerate(members):
            container = self.insert(container, member, position)
        return container

    def offset(self, base: Value, element: Type, *indices: int | Value) -> Value:
        return self(llvm.GetElementPtr(base, indices, element))

    def load(self, address: Value, type: Type) -> Value:
        return self(llvm.Load(address, type))

    def store(self, value: Value, address: Value) -> None:
        self.builder.insert(llvm.Store(value, address))

    def spill(self, value: Value, one: Value | None = None) -> Value:
        """The address of a copy of the value on the stack."""
        address = self(llvm.Alloca(one or self.index(1), value.type))
        self.store(value, address)
        return address

    def spill_descriptor(self, descriptor: Value) -> Value:
        """For an unranked memref to point to. The count has 64 bits, whatever an index has."""
        return self.spill(descriptor, self.index(1, I64))

    def copy_bytes(self, target: Value, source: Value, size: Value) -> None:
        self.builder.insert(llvm.intrinsic("memcpy", target, source, size, isVolatile=False))

    def size_of(self, element: Type, count: int | Value = 1) -> Value:
        """In bytes, on whichever target: the address of that element of an array at 0."""
        end = self.offset(self(llvm.Zero(llvm.PTR)), element, count)
        return self(llvm.PtrToInt(end, self.types.index))

    def by_rows(self, type: Type, operands: Sequence[Value], make: Callable[..., Value]) -> Value:
        """`make(row_type, *rows)` for each innermost vector of arrays, or else once."""
        if not isinstance(operands[0].type, llvm.ArrayType):
            return make(type, *operands)
        shape, row_type = [], type
        while isinstance(row_type, llvm.ArrayType):
            shape.append(row_type.size)
            row_type = row_type.element
        result = self(llvm.Poison(type))
        for position in product(*map(range, shape)):
            rows = [self.extract(operand, *position) for operand in operands]
            result = self.insert(result, make(row_type, *rows), *position)
        return result


class Emitter(Code):
    """The `Code` of a conversion. `e[value]` is what stands for an operand, in its LLVM type."""

    builder: Conversion

    def __init__(self, rw: Conversion, types: LLVMTypes, options: Options) -> None:
        super().__init__(rw, types)
        self.rw, self.options = rw, options
        self.declarations = Declarations()

    def __getitem__(self, value: Value) -> Value:
        return self.rw[value]

    def all(self, values: Iterable[Value]) -> list[Value]:
        return self.rw.all(values)

    def replace(self, op: Op, new: Op | Value | Sequence[Value]) -> Rewritten:
        return self.rw.replace(op, new)

    def declare(self, user: Op, name: str, result: Type, *inputs: Type) -> str:
        """Makes sure that the module has a function of this name."""
        type = llvm.FunctionType(result, inputs)
        function = self.declarations.ensure(self.rw, user, name, lambda: llvm.Func(name, type))
        if isinstance(function, llvm.Func) and function.function_type is not type:
            raise function.plain_error(
                f"redefinition of reserved function '{name}' of different type "
                f"'{function.function_type}' is prohibited"
            )
        return name

    def replace_elementwise(
        self, op: Op, kind: type[Op], properties: Attributes, attributes: Attributes
    ) -> Outcome:
        """Replaces an op by one of `kind` on the same operands, or by one for each row."""
        type, operands = self.types[op.results[0].type], self.rw.operands
        if type is None:
            return NO_COUNTERPART

        def make(row_type: Type, *rows: Value) -> Value:
            return self(kind.create(rows, (row_type,), properties, attributes))

        return self.replace(op, self.by_rows(type, operands, make))


def lower_constant(op: Op, e: Emitter) -> Outcome:
    """The value stays as it is: an LLVM constant's may be of another type than its result."""
    type = e.types[op.results[0].type]
    if type is None:
        return NO_COUNTERPART
    return e.replace(op, llvm.Constant.create((), (type,), op.properties, op.attributes))


def with_counterparts(dialect: str) -> list[type[Op]]:
    return [op_class(name) for name in llvm.COUNTERPARTS if name.startswith(f"{dialect}.")]


def lower_one_to_one(op: Op, e: Emitter) -> Outcome:
    """op(x, y) -> its counterpart in LLVM, with the same flags and attributes"""
    if has_unusable_floats(op, e.types):
        return UNUSABLE_FLOATS
    kind = llvm.COUNTERPARTS[op.name]
    properties, attributes = _translated_flags(op.name, tuple(op.properties.items()))
    return e.replace_elementwise(op, kind, properties, {**op.attributes, **attributes})


def can_branch(op: Op) -> bool:
    """Whether the op's region may get more blocks."""
    host = op.block.region.parent
    assert host is not None
    return not (
        host.traits & SINGLE_BLOCK or host.implicit_terminator or host.layout().limits_blocks
    )


def has_unusable_floats(op: Op, types: LLVMTypes) -> bool:
    ends = op.operands[0].type, op.results[0].type
    return types.is_stored_as_bits(ends[0]) or types.is_stored_as_bits(ends[1])


@cache
def _translated_flags(
    name: str, flags: tuple[tuple[str, Attribute], ...]
) -> tuple[Attributes, Attributes]:
    """The properties of an op's counterpart, and the flags that it can keep only as attributes."""
    known = llvm.COUNTERPARTS[name].layout().properties
    properties: dict[str, Attribute] = {}
    attributes: dict[str, Attribute] = {}
    for key, value in flags:
        if isinstance(value, arith.FastMath) and "fastmathFlags" in known:
            properties.update(fastmath_flags(value))
        elif isinstance(value, arith.Overflow):
            properties[key] = known[key].kind.encode(tuple(value))
        else:
            (properties if key in known else attributes)[key] = value
    return properties, attributes

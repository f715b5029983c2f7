"""LLVM's intrinsics. Each class here is a shape, and makes an op `llvm.intr.NAME` of each name.

The function in LLVM is `llvm.NAME`. It takes the op's operands and then its `immediates`, and the
types that its `overloads` pick complete its name.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from ...ir import Type, Value
from ...ir.attributes import IntegerAttr
from ...ir.constraints import BOOL_ATTR, BOOL_TYPE, I32_ATTR, I64_ATTR, attribute_kind, exactly
from ...ir.effects import Effect
from ...ir.fields import Flag, Operand, OperandLists, Operands, OptionalOperand, Property, Result
from ...ir.inference import SameAs
from ...ir.traits import PURE, SAME_ELEMENT_TYPES, SAME_OPERAND_TYPES, SAME_TYPES
from ...ir.types import I8, I32
from .arithmetic import WithFastMath
from .attributes import EXCEPTIONS, ROUNDING
from .calls import BUNDLES, WithArgumentAttributes, WithBundles
from .constants import LLVMOp
from .memory import WithAliasMetadata
from .types import (
    ANY,
    FLOAT,
    FLOATS,
    INTEGER,
    INTEGERS,
    MASK,
    POINTER,
    POINTERS,
    VECTOR,
    StructType,
    vector_of,
)

RESULT = -1  # Among `overloads`, beside the positions of operands.
_CALLED = "`:` functional-type(operands, results)"
_LENGTH = exactly("32-bit signless integer", I32)
_ANY_INTEGER = attribute_kind("arbitrary integer attribute", IntegerAttr)
Shape = TypeVar("Shape", bound="type[Intrinsic]")


class Intrinsic(LLVMOp):
    overloads: ClassVar[tuple[int, ...]] = (0,)
    immediates: ClassVar[tuple[str, ...]] = ()  # The properties that are passed, in order.

    @property
    def function_name(self) -> str:
        return self.name.replace(".intr.", ".", 1)


INTRINSICS: dict[str, type[Intrinsic]] = {}


def intrinsic(
    name: str, *operands: Value, result: Type | None = None, **fields: object
) -> Intrinsic:
    """A new op. If it has a result, that has by default the first operand's type."""
    kind = INTRINSICS[name]
    types = [result or operands[0].type] if kind.layout().results else []
    return kind.create(operands, types, **fields)


def named(names: str, prefix: str = "") -> Callable[[Shape], Shape]:
    def define(shape: Shape) -> Shape:
        for name in names.split():
            kind: Any = type(shape.__name__, (shape,), {}, name=f"llvm.intr.{prefix}{name}")
            kind.__module__, INTRINSICS[prefix + name] = __name__, kind
        return shape

    return define


class Function(Intrinsic, traits=PURE):
    result = Result(ANY)


def _called_with(*operands: str) -> str:
    return f"`(` {' `,` '.join(['$' + name for name in operands])} `)` attr-dict {_CALLED}"


# Elementwise functions.


@named("exp exp2 exp10 log log2 log10 sqrt fabs sin cos tan asin acos atan sinh cosh tanh")
@named("ceil floor trunc round roundeven rint nearbyint")
class FloatUnary(WithFastMath, Function, traits=SAME_TYPES):
    a, format = Operand(FLOATS), _called_with("a")


@named("pow atan2 copysign maxnum minnum maximum minimum")
class FloatBinary(WithFastMath, Function, traits=SAME_TYPES):
    a, b, format = Operand(FLOATS), Operand(FLOATS), _called_with("a", "b")


@named("fma fmuladd")
class FloatTernary(WithFastMath, Function, traits=SAME_TYPES):
    a, b, c = Operand(FLOATS), Operand(FLOATS), Operand(FLOATS)
    format = _called_with("a", "b", "c")


@named("powi ldexp")
class FloatByInteger(WithFastMath, Function):
    a, power, overloads = Operand(FLOATS), Operand(INTEGER), (0, 1)
    format = _called_with("a", "power")


@named("frexp")
class FloatToPair(WithFastMath, Function):
    a, format = Operand(FLOATS), _called_with("a")


@named("sincos")
class SineAndCosine(FloatToPair):
    def verify_signature(self) -> None:
        type = self.result.type
        if not isinstance(type, StructType) or type.elements != (self.a.type,) * 2:
            raise self.error(
                "expected result type to be an homogeneous struct with two elements matching the "
                f"operand type, but got '{type}'"
            )


@named("lround llround lrint llrint")
class FloatToInteger(Function):
    a, overloads, format = Operand(FLOATS), (RESULT, 0), _called_with("a")


@named("is.fpclass")
class FloatClass(Function):
    a, bit, immediates = Operand(FLOATS), Property(I32_ATTR), ("bit",)


@named("fptrunc sitofp uitofp", "experimental.constrained.")
class RoundedCast(Function):
    a, overloads = Operand(ANY), (RESULT, 0)
    roundingmode, fpExceptionBehavior = Property(ROUNDING), Property(EXCEPTIONS)
    format = "$a $roundingmode $fpExceptionBehavior attr-dict `:` type($a) `to` type($result)"


@named("ctpop bitreverse bswap")
class IntUnary(Function, traits=SAME_TYPES):
    a, format = Operand(INTEGERS), _called_with("a")


@named("smax smin umax umin sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat")
class IntBinary(Function, traits=SAME_TYPES):
    a, b, format = Operand(INTEGERS), Operand(INTEGERS), _called_with("a", "b")


@named("fshl fshr")
class IntTernary(Function, traits=SAME_TYPES):
    a, b, c = Operand(INTEGERS), Operand(INTEGERS), Operand(INTEGERS)
    format = _called_with("a", "b", "c")


@named("scmp ucmp")
class ThreeWayComparison(Function, traits=SAME_OPERAND_TYPES):
    a, b, overloads = Operand(INTEGERS), Operand(INTEGERS), (RESULT, 0)
    format = _called_with("a", "b")


@named("abs")
class Abs(Function):
    a, is_int_min_poison = Operand(INTEGERS), Property(BOOL_ATTR)
    immediates = ("is_int_min_poison",)


@named("ctlz cttz")
class CountZeros(Function, traits=SAME_TYPES):
    a, is_zero_poison, immediates = Operand(INTEGERS), Property(BOOL_ATTR), ("is_zero_poison",)


@named(" ".join(f"{s}{op}.with.overflow" for s in "su" for op in ("add", "sub", "mul")))
class WithOverflowBit(Function, traits=SAME_OPERAND_TYPES):
    a, b = Operand(INTEGERS), Operand(INTEGERS)


@named("expect")
class Expect(Function, traits=SAME_TYPES):
    a, expected = Operand(INTEGER), Operand(INTEGER)
    format = "$a `,` $expected attr-dict `:` type($a)"


@named("is.constant")
class IsConstant(Function):
    a, result = Operand(ANY), Result(BOOL_TYPE)


# Memory and control.


@named("ptrmask")
class MaskedAddress(Function):
    address = Operand(POINTERS, type=SameAs("result", "all of {ptr, res} have same type"))
    mask, overloads = Operand(INTEGERS), (0, 1)
    format = f"$address `,` $mask attr-dict {_CALLED}"


@named("threadlocal.address")
class ThreadLocalAddress(Function):
    address = Operand(POINTER)


class BlockWrite(WithArgumentAttributes, WithAliasMetadata, Intrinsic):
    target, isVolatile = Operand(POINTER), Property(BOOL_ATTR)
    immediates: ClassVar[tuple[str, ...]] = ("isVolatile",)


class BlockCopy(BlockWrite):
    source, overloads = Operand(POINTER), (0, 1, 2)

    def effects(self) -> Sequence[Effect]:
        return [Effect("write", self.target), Effect("read", self.source)]


class BlockFill(BlockWrite):
    byte, overloads = Operand(exactly("8-bit signless integer", I8)), (0, 2)

    def effects(self) -> Sequence[Effect]:
        return [Effect("write", self.target)]


@named("memcpy memmove")
class Copy(BlockCopy):
    length = Operand(INTEGER)


@named("memset")
class Fill(BlockFill):
    length = Operand(INTEGER)


@named("memcpy.inline")
class InlineCopy(BlockCopy):
    length, immediates = Property(_ANY_INTEGER, key="len"), ("len", "isVolatile")


@named("memset.inline")
class InlineFill(BlockFill):
    length, immediates = Property(_ANY_INTEGER, key="len"), ("len", "isVolatile")


@named("prefetch")
class Prefetch(Intrinsic):
    address, immediates = Operand(POINTER), ("rw", "hint", "cache")
    rw, hint, cache = Property(I32_ATTR), Property(I32_ATTR), Property(I32_ATTR)


@named("stacksave")
class StackSave(Intrinsic):
    result, overloads, format = Result(ANY), (RESULT,), "attr-dict `:` type($result)"


@named("stackrestore lifetime.start lifetime.end")
class OnAddress(Intrinsic):
    address, format = Operand(POINTER), "$address attr-dict `:` type($address)"


@named("vastart vaend")
class OnVariadicArguments(OnAddress):
    @property
    def function_name(self) -> str:
        return self.name.replace(".intr.va", ".va_")


@named("vacopy")
class CopyVariadicArguments(OnVariadicArguments):
    source, format = Operand(POINTER), "$source `to` $address attr-dict `:` type(operands)"


@named("trap debugtrap")
class Trap(Intrinsic):
    overloads, format = (), "attr-dict"


class Assume(WithBundles, Intrinsic, name="llvm.intr.assume"):
    condition, bundles, overloads = Operand(BOOL_TYPE), OperandLists("op_bundle_sizes", ANY), ()
    format = f"$condition {BUNDLES} `:` type($condition) attr-dict"

    def __init__(self, condition: Value, facts: Sequence[tuple[str, Sequence[Value]]] = ()) -> None:
        tags, bundles = tuple([tag for tag, _ in facts]), [values for _, values in facts]
        super().__init__(condition=condition, bundles=bundles, bundle_tags=tags or None)


# Vectors.


@named("add mul and or xor smax smin umax umin", "vector.reduce.")
class IntReduction(Function, traits=SAME_ELEMENT_TYPES):
    vector = Operand(vector_of(INTEGER))


@named("fmax fmin fmaximum fminimum", "vector.reduce.")
class FloatReduction(WithFastMath, Function, traits=SAME_ELEMENT_TYPES):
    vector, format = Operand(vector_of(FLOAT)), _called_with("vector")


@named("fadd fmul", "vector.reduce.")
class OrderedReduction(WithFastMath, Function, traits=SAME_ELEMENT_TYPES):
    start, vector, overloads = Operand(FLOAT), Operand(vector_of(FLOAT)), (1,)


@named("vscale")
class VScale(Intrinsic):
    result, overloads = Result(ANY), (RESULT,)


@named("stepvector")
class StepVector(Function):
    result, overloads = Result(vector_of(INTEGER)), (RESULT,)
    format = "attr-dict `:` type($result)"


@named("get.active.lane.mask")
class ActiveLanes(Function):
    base, count, overloads = Operand(INTEGER), Operand(INTEGER), (RESULT, 0)
    format = "$base `,` $count attr-dict `:` type($base) `,` type($count) `to` type($result)"


@named("vector.insert")
class InsertVector(Function):
    dest = Operand(VECTOR, type=SameAs("result", "all of {dstvec, res} have same type"))
    source, pos, overloads, immediates = Operand(VECTOR), Property(I64_ATTR), (RESULT, 1), ("pos",)
    format = "$source `,` $dest `[` $pos `]` attr-dict `:` type($source) `into` type($result)"


@named("vector.extract")
class ExtractVector(Function):
    source, pos, overloads, immediates = Operand(VECTOR), Property(I64_ATTR), (RESULT, 0), ("pos",)
    format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"


@named("vector.interleave2")
class Interleave(Function, traits=SAME_OPERAND_TYPES):
    a, b, overloads = Operand(VECTOR), Operand(VECTOR), (RESULT,)


@named("vector.deinterleave2")
class Deinterleave(Function):
    vector = Operand(VECTOR)


@named("matrix.multiply")
class MatrixProduct(Intrinsic):
    lhs, rhs, result, overloads = Operand(VECTOR), Operand(VECTOR), Result(VECTOR), (RESULT, 0, 1)
    lhs_rows, lhs_columns, rhs_columns = Property(I32_ATTR), Property(I32_ATTR), Property(I32_ATTR)
    immediates = ("lhs_rows", "lhs_columns", "rhs_columns")
    format = f"$lhs `,` $rhs attr-dict {_CALLED}"


@named("matrix.transpose")
class MatrixTranspose(Intrinsic):
    matrix, result, immediates = Operand(VECTOR), Result(VECTOR), ("rows", "columns")
    rows, columns = Property(I32_ATTR), Property(I32_ATTR)
    format = "$matrix attr-dict `:` type($matrix) `into` type($result)"


class ByColumns(Intrinsic):
    """A matrix in memory, whose columns start `stride` elements apart."""

    isVolatile, rows, columns = Property(BOOL_ATTR), Property(I32_ATTR), Property(I32_ATTR)
    immediates = ("isVolatile", "rows", "columns")


@named("matrix.column.major.load")
class MatrixLoad(ByColumns):
    address, stride, result = Operand(POINTER), Operand(INTEGER), Result(VECTOR)
    overloads = (RESULT, 1)
    format = (
        "$address `,` `<` `stride` `=` $stride `>` attr-dict"
        "`:` type($result) `from` type($address) `stride` type($stride)"
    )


@named("matrix.column.major.store")
class MatrixStore(ByColumns):
    matrix, address, stride, overloads = Operand(VECTOR), Operand(POINTER), Operand(INTEGER), (0, 2)
    format = (
        "$matrix `,` $address `,` `<` `stride` `=` $stride `>` attr-dict"
        "`:` type($matrix) `to` type($address) `stride` type($stride)"
    )


class Masked(Intrinsic):
    """In LLVM, the `alignment` is an attribute of the pointer argument."""

    alignment = Property(I32_ATTR)


@named("masked.load")
class MaskedLoad(Masked):
    address, mask, pass_thru = Operand(POINTER), Operand(MASK), OptionalOperand(VECTOR)
    result, nontemporal, overloads = Result(VECTOR), Flag(), (RESULT, 0)
    format = f"$address `,` $mask (`,` $pass_thru^)? attr-dict {_CALLED}"


@named("masked.gather")
class Gather(Masked):
    address, mask, pass_thru = Operand(vector_of(POINTER)), Operand(MASK), Operands(VECTOR)
    result, overloads = Result(VECTOR), (RESULT, 0)
    format = MaskedLoad.format


@named("masked.store")
class MaskedStore(Masked):
    value, address, mask, overloads = Operand(VECTOR), Operand(POINTER), Operand(MASK), (0, 1)
    format = (
        "$value `,` $address `,` $mask attr-dict"
        "`:` type($value) `,` type($mask) `into` type($address)"
    )


@named("masked.scatter")
class Scatter(Masked):
    value, address, mask = Operand(VECTOR), Operand(vector_of(POINTER)), Operand(MASK)
    overloads, format = (0, 1), MaskedStore.format


@named("masked.expandload")
class ExpandLoad(WithArgumentAttributes, Intrinsic):
    address, mask, pass_thru = Operand(POINTER), Operand(MASK), Operand(VECTOR)
    result, overloads = Result(ANY), (RESULT,)


@named("masked.compressstore")
class CompressStore(WithArgumentAttributes, Intrinsic):
    value, address, mask = Operand(VECTOR), Operand(POINTER), Operand(MASK)


# Predicated vectors: only the lanes that are in the `mask` and before the `length` count.


@named("add sub mul sdiv udiv srem urem ashr lshr shl or and xor smax smin umax umin", "vp.")
@named("fadd fsub fmul fdiv frem", "vp.")
class PredicatedBinary(Function):
    a, b, mask, length = Operand(VECTOR), Operand(VECTOR), Operand(MASK), Operand(_LENGTH)


@named("fneg", "vp.")
class PredicatedUnary(Function):
    a, mask, length = Operand(VECTOR), Operand(MASK), Operand(_LENGTH)


@named("trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr", "vp.")
class PredicatedCast(PredicatedUnary):
    overloads = (RESULT, 0)


@named("fma fmuladd", "vp.")
class PredicatedTernary(Function):
    a, b, c = Operand(VECTOR), Operand(VECTOR), Operand(VECTOR)
    mask, length = Operand(MASK), Operand(_LENGTH)


@named("add mul and or xor smax smin umax umin fadd fmul fmax fmin", "vp.reduce.")
class PredicatedReduction(Function):
    start, vector, mask, length = Operand(ANY), Operand(VECTOR), Operand(MASK), Operand(_LENGTH)
    overloads = (1,)


@named("select merge", "vp.")
class PredicatedChoice(Function):
    mask, a, b, length = Operand(MASK), Operand(VECTOR), Operand(VECTOR), Operand(_LENGTH)
    overloads = (1,)


@named("vp.load")
class PredicatedLoad(Intrinsic):
    address, mask, length = Operand(POINTER), Operand(MASK), Operand(_LENGTH)
    result, overloads = Result(ANY), (RESULT, 0)


@named("vp.store")
class PredicatedStore(Intrinsic):
    value, address, mask = Operand(VECTOR), Operand(POINTER), Operand(MASK)
    length, overloads = Operand(_LENGTH), (0, 1)


@named("experimental.vp.strided.load")
class StridedLoad(Intrinsic):
    address, stride, mask = Operand(POINTER), Operand(INTEGER), Operand(MASK)
    length, result, overloads = Operand(_LENGTH), Result(ANY), (RESULT, 0, 1)


@named("experimental.vp.strided.store")
class StridedStore(Intrinsic):
    value, address, stride = Operand(VECTOR), Operand(POINTER), Operand(INTEGER)
    mask, length, overloads = Operand(MASK), Operand(_LENGTH), (0, 1, 2)

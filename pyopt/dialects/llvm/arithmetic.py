"""Arithmetic, comparisons and casts. `counterparts` says which arith op each computes as."""

from __future__ import annotations

from functools import cache

from ...ir import IN_PLACE, Attributes, Folded, Type, Value, constant_int
from ...ir.attributes import IntegerAttr
from ...ir.constraints import Constraint, numbered_kind
from ...ir.fields import Flag, Operand, Property, Result
from ...ir.inference import Inferred, SameAs
from ...ir.traits import COMMUTATIVE, NO_EFFECTS, PURE, SAME_OPERAND_TYPES, SAME_TYPES
from ...ir.types import I1, IntegerType, VectorType, element_type
from ..elementwise import integer_type, like, splat_attr
from .attributes import FASTMATH, OVERFLOW, STRICT, FastMath, Flags, kept_as_text
from .constants import LLVMOp, Zero
from .memory import Alloca
from .types import AGGREGATE, ANY, BOOLS, FLOATS, INTEGERS, POINTERS, PointerType

_OVERFLOW = "(`overflow` `<` custom<LLVMOverflow>($overflow)^ `>`)?"


class WithFastMath(LLVMOp):
    fastmath = Property(FASTMATH, default=STRICT, key="fastmathFlags")


class WithOverflow(LLVMOp):
    overflow = Property(OVERFLOW, default=(), key="overflowFlags")


@cache
def _overflow_properties(flags: Flags) -> Attributes:
    return {"overflowFlags": OVERFLOW.encode(flags)}


class Binary(LLVMOp, traits=NO_EFFECTS | SAME_TYPES):
    lhs, rhs, result = Operand(INTEGERS), Operand(INTEGERS), Result(INTEGERS)
    format = "$lhs `,` $rhs attr-dict `:` type($result)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (lhs.type,))

    def constant_operands(self) -> tuple[int, int] | None:
        """As unsigned numbers, if both are scalar constants."""
        a, b = self.lhs.owner.constant, self.rhs.owner.constant
        if isinstance(a, IntegerAttr) and isinstance(b, IntegerAttr):
            return a.unsigned, b.unsigned
        return None


class Overflowing(WithOverflow, Binary, traits=PURE):
    format = f"$lhs `,` $rhs {_OVERFLOW} attr-dict `:` type($result)"

    def __init__(self, lhs: Value, rhs: Value, overflow: Flags = ()) -> None:
        super().__init__(lhs, rhs)
        self.properties = _overflow_properties(overflow)


class Add(Overflowing, name="llvm.add", traits=COMMUTATIVE):
    pass


class Sub(Overflowing, name="llvm.sub"):
    pass


class Mul(Overflowing, name="llvm.mul", traits=COMMUTATIVE):
    pass


class Shl(Overflowing, name="llvm.shl"):
    def fold(self) -> Folded:
        known = self.constant_operands()
        if known is None or known[1] >= integer_type(self.result).width:
            return None
        return IntegerAttr(known[0] << known[1], self.result.type)


class Exact(Binary):
    is_exact = Flag(key="isExact")
    format = "(`exact` $is_exact^)? $lhs `,` $rhs attr-dict `:` type($result)"


class UDiv(Exact, name="llvm.udiv"):
    def is_speculatable(self) -> bool:
        return constant_int(self.rhs) not in (None, 0)


class SDiv(Exact, name="llvm.sdiv"):
    def is_speculatable(self) -> bool:
        return constant_int(self.rhs) not in (None, 0, -1)


class URem(Binary, name="llvm.urem"):
    is_speculatable = UDiv.is_speculatable


class SRem(Binary, name="llvm.srem"):
    is_speculatable = SDiv.is_speculatable


class LShr(Exact, name="llvm.lshr", traits=PURE):
    pass


class AShr(Exact, name="llvm.ashr", traits=PURE):
    pass


class And(Binary, name="llvm.and", traits=PURE):
    pass


class Or(Binary, name="llvm.or", traits=PURE):
    is_disjoint = Flag(key="isDisjoint")
    format = "(`disjoint` $is_disjoint^)? $lhs `,` $rhs attr-dict `:` type($result)"

    def fold(self) -> Folded:
        known = self.constant_operands()
        return known and IntegerAttr(known[0] | known[1], self.result.type)


class XOr(Binary, name="llvm.xor", traits=PURE):
    pass


class FloatBinary(WithFastMath, Binary, traits=PURE):
    lhs, rhs, result = Operand(FLOATS), Operand(FLOATS), Result(FLOATS)


class FAdd(FloatBinary, name="llvm.fadd"):
    pass


class FSub(FloatBinary, name="llvm.fsub"):
    pass


class FMul(FloatBinary, name="llvm.fmul"):
    pass


class FDiv(FloatBinary, name="llvm.fdiv"):
    pass


class FRem(FloatBinary, name="llvm.frem"):
    pass


class FNeg(WithFastMath, name="llvm.fneg", traits=PURE | SAME_TYPES):
    operand, result = Operand(FLOATS), Result(FLOATS)
    format = "$operand attr-dict `:` type($result)"


# Comparing and choosing.

INT_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_PREDICATES = (
    *("_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
    *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true"),
)
_INTEGERS_OR_POINTERS = Constraint(
    f"{INTEGERS.summary} or {POINTERS.summary}",
    Type,
    lambda t: INTEGERS.accepts(t) or POINTERS.accepts(t),
)
_BOOLEAN = Inferred(
    lambda type: like(type, I1),
    "lhs",
    claim="result type has i1 element type and same shape as operands",
)


class Comparison(LLVMOp, traits=PURE | SAME_OPERAND_TYPES):
    result = Result(BOOLS, type=_BOOLEAN)
    format = "quoted($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"


class ICmp(Comparison, name="llvm.icmp"):
    predicate = Property(numbered_kind("llvm.icmp comparison predicate", INT_PREDICATES))
    lhs, rhs = Operand(_INTEGERS_OR_POINTERS), Operand(_INTEGERS_OR_POINTERS)

    def __init__(self, predicate: str, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (like(lhs.type, I1),), predicate=predicate)

    def fold(self) -> Folded:
        """x == x;  alloca != null"""
        lhs, rhs = self.operands
        if self.predicate not in ("eq", "ne"):
            return None
        if lhs is rhs or (isinstance(lhs.owner, Alloca) and isinstance(rhs.owner, Zero)):
            return splat_attr((lhs is rhs) == (self.predicate == "eq"), self.result.type)
        if isinstance(lhs.owner, Zero) and isinstance(rhs.owner, Alloca):
            self.set_operands((rhs, lhs))
            return IN_PLACE
        return None


class FCmp(WithFastMath, Comparison, name="llvm.fcmp"):
    predicate = Property(numbered_kind("llvm.fcmp comparison predicate", FLOAT_PREDICATES))
    lhs, rhs = Operand(FLOATS), Operand(FLOATS)

    def __init__(self, predicate: str, lhs: Value, rhs: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__((lhs, rhs), (like(lhs.type, I1),), predicate=predicate, fastmath=fastmath)


_CHOSEN = SameAs("result", "all of {trueValue, falseValue, res} have same type")


class Select(WithFastMath, name="llvm.select", traits=PURE):
    condition = Operand(BOOLS)
    true_value, false_value = Operand(ANY, type=_CHOSEN), Operand(ANY, type=_CHOSEN)
    result = Result(ANY)
    format = (
        "$condition `,` $true_value `,` $false_value attr-dict"
        "`:` type($condition) `,` type($result)"
    )

    def __init__(self, condition: Value, true_value: Value, false_value: Value) -> None:
        super().__init__((condition, true_value, false_value), (true_value.type,))


class Freeze(LLVMOp, name="llvm.freeze", traits=PURE | SAME_TYPES):
    value, result = Operand(ANY), Result(ANY)
    format = "$value attr-dict `:` type($value)"


# Casts.

_TYPES = "attr-dict `:` type($source) `to` type($result)"
_NOT_AGGREGATE = Constraint(
    "LLVM-compatible non-aggregate type",
    Type,
    lambda t: ANY.accepts(t) and not AGGREGATE.accepts(t),
)


class Cast(LLVMOp, traits=PURE):
    source, result = Operand(INTEGERS), Result(INTEGERS)
    format = f"$source {_TYPES}"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__((source,), (type,))


class FromUnsigned(Cast):
    is_non_negative = Flag(key="nonNeg")
    format = f"(`nneg` $is_non_negative^)? $source {_TYPES}"


class Trunc(WithOverflow, Cast, name="llvm.trunc"):
    format = f"$source {_OVERFLOW} {_TYPES}"


class Extension(Cast):
    def verify_signature(self) -> None:
        source, result = self.source.type, self.result.type
        if isinstance(source, VectorType) != isinstance(result, VectorType):
            given, made = [
                "a vector" if isinstance(type, VectorType) else "an integer"
                for type in (source, result)
            ]
            raise self.plain_error(f"input type is {given} but output type is {made}")
        if like(source, I1) is not like(result, I1):
            raise self.plain_error("input and output vectors are of incompatible shape")
        if integer_type(self.result).width <= integer_type(self.source).width:
            raise self.plain_error(
                "integer width of the output type is smaller or equal to the integer width of the "
                "input type"
            )


class SExt(Extension, name="llvm.sext"):
    pass


class ZExt(FromUnsigned, Extension, name="llvm.zext"):
    def fold(self) -> Folded:
        known, type = self.source.owner.constant, self.source.type
        if not isinstance(known, IntegerAttr) or not isinstance(type, IntegerType):
            return None
        return IntegerAttr(known.value % (1 << type.width), self.result.type)


class SIToFP(Cast, name="llvm.sitofp"):
    result = Result(FLOATS)


class UIToFP(FromUnsigned, name="llvm.uitofp"):
    result = Result(FLOATS)


class FPToSI(Cast, name="llvm.fptosi"):
    source = Operand(FLOATS)


class FPToUI(Cast, name="llvm.fptoui"):
    source = Operand(FLOATS)


class FPExt(Cast, name="llvm.fpext"):
    source, result = Operand(FLOATS), Result(FLOATS)


class FPTrunc(Cast, name="llvm.fptrunc"):
    source, result = Operand(FLOATS), Result(FLOATS)


class PtrToInt(Cast, name="llvm.ptrtoint"):
    source = Operand(POINTERS)


class IntToPtr(Cast, name="llvm.inttoptr"):
    result, dereferenceable = Result(POINTERS), kept_as_text()


class Reinterpretation(Cast):
    def fold(self) -> Folded:
        """cast(x: T to T) -> x;  cast(cast(x)) -> cast(x)"""
        inner = self.source.owner
        if self.source.type is self.result.type:
            return self.source
        if not isinstance(inner, type(self)):
            return None
        if inner.source.type is self.result.type:
            return inner.source
        self.set_operand(0, inner.source)
        return IN_PLACE


class AddrSpaceCast(Reinterpretation, name="llvm.addrspacecast"):
    source, result = Operand(POINTERS), Result(POINTERS)


class Bitcast(Reinterpretation, name="llvm.bitcast"):
    source, result = Operand(_NOT_AGGREGATE), Result(_NOT_AGGREGATE)

    def verify_signature(self) -> None:
        old, new = element_type(self.source.type), element_type(self.result.type)
        if isinstance(old, PointerType) != isinstance(new, PointerType):
            raise self.error("can only cast pointers from and to pointers")
        if isinstance(old, PointerType) and old is not new:
            raise self.error(
                "cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead"
            )

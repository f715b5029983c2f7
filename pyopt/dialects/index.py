"""The index dialect: arithmetic on `index`, folded only where 32 and 64 bits agree."""

from __future__ import annotations

from itertools import product
from typing import ClassVar

from ..ir import Attribute, Folded, Op, Type, Value, constant_int
from ..ir.attributes import EnumAttr, IntegerAttr, wrap_integer
from ..ir.constraints import BOOL_ATTR, BOOL_TYPE, INDEX_ATTR, INDEX_TYPE, Constraint, enum_kind
from ..ir.fields import Operand, Property, Result
from ..ir.interned import Show
from ..ir.traits import CAST, COMMUTATIVE, CONSTANT, NO_EFFECTS, PURE
from ..ir.types import I1, I32, INDEX, IndexType, IntegerType
from . import arith
from .arith.comparisons import INT_PREDICATES, RELATIONS
from .elementwise import Elementwise, UndefinedBehaviour, as_signed, as_unsigned, integer_type

_WIDTHS = (32, 64)  # Those that a target's `index` may have.
_INTEGER = Constraint("integer or index", Type, lambda t: isinstance(t, IntegerType | IndexType))


class IndexOp(Op):
    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        """What these ops fold to is a constant of their own dialect."""
        if not isinstance(value, IntegerAttr) or value.type is not type:
            return None
        make = {INDEX: Constant, I1: BoolConstant}.get(value.type)
        return make.create((), (type,), {"value": value}) if make else None


class _Constant(IndexOp, traits=PURE | CONSTANT):
    format = "attr-dict $value"

    @property
    def constant(self) -> Attribute:
        return self.properties["value"]


class Constant(_Constant, name="index.constant"):
    value, result = Property(INDEX_ATTR), Result(INDEX_TYPE)

    def result_names(self) -> str:
        return f"idx{self.value}"


class BoolConstant(_Constant, name="index.bool.constant"):
    value, result = Property(BOOL_ATTR), Result(BOOL_TYPE)

    def result_names(self) -> str:
        return "true" if self.value else "false"


class SizeOf(IndexOp, name="index.sizeof", traits=PURE):
    """The width of `index`, in bits."""

    result = Result(INDEX_TYPE)
    format = "attr-dict"


class Binary(IndexOp, Elementwise, traits=NO_EFFECTS):
    lhs, rhs, result = Operand(INDEX_TYPE), Operand(INDEX_TYPE), Result(INDEX_TYPE)
    format = "$lhs `,` $rhs attr-dict"
    twin: ClassVar[type[arith.IntBinary]]  # The op that computes the same at a known width.
    identity: ClassVar[int | None] = None  # As the rhs, leaves the lhs unchanged.

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__((lhs, rhs), (INDEX,))

    def evaluate(self, *scalars: int) -> int | None:
        return self.twin.sample(INDEX).evaluate(*scalars)

    def evaluate_narrow(self, a: int, b: int) -> int | None:
        return self.twin.sample(I32).evaluate(a, b)

    def fold(self) -> Folded:
        a, b = map(constant_int, self.operands)
        if a is None or b is None:
            return self.lhs if b is not None and b == self.identity else None
        try:
            wide, narrow = self.evaluate(a, b), self.evaluate_narrow(a, b)
        except UndefinedBehaviour:
            return None
        if wide is None or wrap_integer(wide, I32) != narrow:
            return None
        return IntegerAttr(wide, INDEX)


class Associative(Binary, traits=PURE | COMMUTATIVE):
    pass


class Mul(Associative, name="index.mul"):
    twin, identity = arith.MulI, 1

    def fold(self) -> Folded:
        return super().fold() or (self.rhs if constant_int(self.rhs) == 0 else None)


class Add(Associative, name="index.add"):
    twin, identity = arith.AddI, 0


class Sub(Binary, name="index.sub", traits=PURE):
    twin, identity = arith.SubI, 0


class SignedQuotient(Binary):
    def evaluate_narrow(self, a: int, b: int) -> int | None:
        # Overflow is undefined, so the wrapped quotient is as good as any.
        return wrap_integer(-a, I32) if as_signed(b, 32) == -1 else super().evaluate_narrow(a, b)


class DivS(SignedQuotient, name="index.divs"):
    twin = arith.DivSI


class DivU(Binary, name="index.divu"):
    twin = arith.DivUI


class CeilDivS(SignedQuotient, name="index.ceildivs"):
    twin = arith.CeilDivSI


class CeilDivU(Binary, name="index.ceildivu"):
    twin = arith.CeilDivUI


class FloorDivS(SignedQuotient, name="index.floordivs"):
    twin = arith.FloorDivSI


class RemS(Binary, name="index.rems"):
    twin = arith.RemSI


class RemU(Binary, name="index.remu"):
    twin = arith.RemUI


class MaxS(Associative, name="index.maxs"):
    twin = arith.MaxSI


class MaxU(Associative, name="index.maxu"):
    twin = arith.MaxUI


class MinS(Associative, name="index.mins"):
    twin = arith.MinSI


class MinU(Associative, name="index.minu"):
    twin = arith.MinUI


class Shl(Binary, name="index.shl", traits=PURE):
    twin = arith.ShLI


class ShrS(Binary, name="index.shrs", traits=PURE):
    twin = arith.ShRSI


class ShrU(Binary, name="index.shru", traits=PURE):
    twin = arith.ShRUI


class And(Associative, name="index.and"):
    twin = arith.AndI


class Or(Associative, name="index.or"):
    twin = arith.OrI


class XOr(Associative, name="index.xor"):
    twin = arith.XOrI


class Cast(IndexOp, Elementwise, traits=PURE | CAST):
    source, result = Operand(_INTEGER), Result(_INTEGER)
    format = "$source attr-dict `:` type($source) `to` type($result)"
    unsigned: ClassVar[bool] = False

    def _read(self, value: int, width: int) -> int:
        return (as_unsigned if self.unsigned else as_signed)(value, width)

    def evaluate(self, *scalars: int) -> int:
        value = self._read(scalars[0], integer_type(self.source).width)
        return wrap_integer(value, integer_type(self.result))

    def verify_signature(self) -> None:
        source, result = self.source.type, self.result.type
        if (source is INDEX) == (result is INDEX):
            raise self.error(
                f"operand type '{source}' and result type '{result}' are cast incompatible"
            )

    def fold(self) -> Folded:
        if (value := constant_int(self.source)) is None:
            return None
        result = IntegerAttr(self.evaluate(value), self.result.type)
        is_portable = result is IntegerAttr(self._read(value, 32), self.result.type)
        # The dialect has no constant of any other type.
        return result if result.type is INDEX or (result.type is I1 and is_portable) else None


class CastS(Cast, name="index.casts"):
    pass


class CastU(Cast, name="index.castu"):
    unsigned = True


class Predicate(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "index.cmp_predicate", "::mlir::index::IndexCmpPredicate"
    cases = INT_PREDICATES

    def spell(self, show: Show) -> str:
        return f"#index<cmp_predicate {self.value}>"


class Cmp(IndexOp, Elementwise, name="index.cmp", traits=PURE):
    pred = Property(enum_kind("index comparison predicate kind", Predicate))
    lhs, rhs, result = Operand(INDEX_TYPE), Operand(INDEX_TYPE), Result(BOOL_TYPE)
    format = "keyword($pred) `(` $lhs `,` $rhs `)` attr-dict"

    def holds(self, a: int, b: int, width: int) -> bool:
        read = as_unsigned if self.pred[0] == "u" else as_signed
        return RELATIONS[self.pred[-2:]](read(a, width), read(b, width))

    def evaluate(self, *scalars: int) -> int:
        return int(self.holds(scalars[0], scalars[1], INDEX.width))

    def fold(self) -> Folded:
        """Decides x < x, c1 < c2, min(x, c1) < c2 and max(x, c1) < c2, for any relation."""
        if self.lhs is self.rhs:
            return IntegerAttr(self.evaluate(0, 0), I1)
        if (bound := constant_int(self.rhs)) is None:
            return None
        answers = set[bool]()
        # mlir-opt decides an equality only if the signed and the unsigned range both do.
        readings = (False, True) if self.pred in ("eq", "ne") else (self.pred[0] == "u",)
        for width, unsigned in product(_WIDTHS, readings):
            low, high = _range_of(self.lhs, width, unsigned)
            read = as_unsigned if unsigned else as_signed
            points = (low, high, min(max(low, read(bound, width)), high))
            answers.update(self.holds(point, bound, width) for point in points)
        return IntegerAttr(answers.pop(), I1) if len(answers) == 1 else None


def _range_of(value: Value, width: int, unsigned: bool) -> tuple[int, int]:
    """The least and the greatest that it can be."""
    op, read = value.owner, as_unsigned if unsigned else as_signed
    if (constant := constant_int(value)) is not None:
        return read(constant, width), read(constant, width)
    if isinstance(op, MinS | MinU | MaxS | MaxU) and (limit := constant_int(op.rhs)) is not None:
        low, high = _whole_range(width, op.twin.unsigned)
        ends = (limit, high) if isinstance(op, MaxS | MaxU) else (low, limit)
        low, high = [read(end, width) for end in ends]
        if low <= high:  # Read with the other signedness, it may wrap around.
            return low, high
    return _whole_range(width, unsigned)


def _whole_range(width: int, unsigned: bool) -> tuple[int, int]:
    low = 0 if unsigned else -(1 << width - 1)
    return low, low + (1 << width) - 1

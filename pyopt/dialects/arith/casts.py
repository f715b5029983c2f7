"""Conversions between scalar types."""

from __future__ import annotations

from math import isfinite
from typing import ClassVar

from ...ir import IN_PLACE, Attribute, Builder, Folded, Type, Value
from ...ir.attributes import FloatAttr, IntegerAttr, wrap_integer
from ...ir.constraints import (
    FLOAT_LIKE,
    INT_LIKE,
    INTEGER_OR_INDEX,
    Constraint,
    is_signless_integer,
)
from ...ir.constraints import scalar_or_container as scalars
from ...ir.elements import DenseElementsAttr, scalar_type
from ...ir.fields import Operand, OptionalProperty, Result
from ...ir.floats import DOUBLE, NEAREST, FloatFormat, Rounding
from ...ir.traits import CAST, ELEMENTWISE, PURE, SAME_SHAPES
from ...ir.types import (
    F32,
    I64,
    INDEX,
    FloatType,
    MemRefType,
    ShapedType,
    TensorType,
    element_type,
)
from ..common import quoted_types
from ..elementwise import (
    Elementwise,
    as_signed,
    as_unsigned,
    float_type,
    integer_type,
    like,
    rounded,
)
from .flags import (
    FASTMATH,
    OVERFLOW,
    ROUNDING_ATTR,
    ROUNDING_MODES,
    WithOptionalFastMath,
    WithOverflow,
)
from .floats import divide, float_result


def _or_memref(summary: str, values: Constraint[Type]) -> Constraint[Type]:
    return Constraint(
        summary, Type, lambda t: values.accepts(t.element if isinstance(t, MemRefType) else t)
    )


FIXED_WIDTH = scalars("signless-fixed-width-integer-like", is_signless_integer)
INDEX_CASTABLE = _or_memref("signless-integer-like or memref of signless-integer", INT_LIKE)
BITCASTABLE = _or_memref(
    "signless-integer-or-float-like or memref of signless-integer or float",
    scalars("", lambda t: is_signless_integer(t) or isinstance(t, FloatType)),
)


def bit_width(value: Value) -> int:
    """Of one element."""
    return scalar_type(element_type(value.type)).width


_TYPES = "attr-dict `:` type($source) `to` type($result)"
_SCALED_TYPES = "attr-dict `:` type($source) `,` type($scale) `to` type($result)"


class Cast(Elementwise, traits=PURE | ELEMENTWISE | CAST):
    """The operand is `source`, since its name in MLIR, `in`, is a keyword."""

    source, result = Operand(), Result()
    format = f"$source {_TYPES}"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__((source,), (type,))

    def converts(self) -> bool:
        """Whether this kind of cast goes between these element types."""
        return True

    def verify_signature(self) -> None:
        if _tensor_shape(self.source.type) != _tensor_shape(self.result.type):
            raise self.error(
                "failed to verify that input and output have the same tensor dimensions"
            )

    def verify(self) -> None:
        types = self.source.type, self.result.type
        encodings = [type.encoding if isinstance(type, TensorType) else None for type in types]
        if not self.converts() or encodings[0] is not encodings[1]:
            plural = "s" * (len(self.operands) > 1)
            sources = quoted_types(self.operand_types)
            raise self.error(
                f"operand type{plural} {sources} and result type '{self.result.type}' "
                "are cast incompatible"
            )

    def fold(self) -> Folded:
        return self.fold_constants()

    def _skip(self, inner: Cast) -> Folded:
        """Casts straight from the source of the cast that feeds this one."""
        self.set_operand(0, inner.source)
        return IN_PLACE


def _tensor_shape(type: Type) -> tuple[int, ...]:
    return type.shape if isinstance(type, TensorType) else ()


class Widening(Cast):
    def converts(self) -> bool:
        return bit_width(self.source) < bit_width(self.result)


class Narrowing(Cast):
    def converts(self) -> bool:
        return bit_width(self.source) > bit_width(self.result)


class FromInteger(Cast, traits=SAME_SHAPES):
    unsigned: ClassVar[bool] = False

    def read(self, value: int) -> int:
        return (as_unsigned if self.unsigned else as_signed)(value, bit_width(self.source))


class IntToInt(FromInteger):
    source, result = Operand(FIXED_WIDTH), Result(FIXED_WIDTH)

    def evaluate(self, *scalars: int) -> int | None:
        return wrap_integer(self.read(scalars[0]), integer_type(self.result))

    def fold_element(self, *elements: IntegerAttr) -> Attribute:
        return IntegerAttr(self.read(elements[0].value), integer_type(self.result))


class IntExtension(Widening, IntToInt):
    def fold(self) -> Folded:
        inner = self.source.owner
        return self._skip(inner) if isinstance(inner, type(self)) else self.fold_constants()


class ExtSI(IntExtension, name="arith.extsi"):
    pass


class ExtUI(IntExtension, name="arith.extui"):
    unsigned = True


class TruncI(WithOverflow, Narrowing, IntToInt, name="arith.trunci"):
    format = f"$source {OVERFLOW} {_TYPES}"

    def evaluate(self, *scalars: int) -> int | None:
        for flag in self.overflow_flags:
            read = as_signed if flag == "nsw" else as_unsigned
            if read(scalars[0], bit_width(self.source)) != read(scalars[0], bit_width(self.result)):
                return None
        return super().evaluate(*scalars)

    def fold(self) -> Folded:
        inner = self.source.owner
        if isinstance(inner, IntExtension):
            if inner.source.type is self.result.type:
                return inner.source
            if bit_width(inner.source) > bit_width(self.result):
                return self._skip(inner)
        if isinstance(inner, TruncI):
            # A promise about the last bits to go says nothing of those that went before.
            self.update(overflow_flags=self.overflow_flags & inner.overflow_flags)
            return self._skip(inner)
        return self.fold_constants()


class IndexConversion(IntToInt):
    source, result = Operand(INDEX_CASTABLE), Result(INDEX_CASTABLE)

    def converts(self) -> bool:
        return (integer_type(self.source) is INDEX) != (integer_type(self.result) is INDEX)


class IndexCast(IndexConversion, name="arith.index_cast"):
    pass


class IndexCastUI(IndexConversion, name="arith.index_castui"):
    unsigned = True


class IntToFloat(FromInteger):
    source, result = Operand(FIXED_WIDTH), Result(FLOAT_LIKE)

    def evaluate(self, *scalars: int) -> float:
        format = float_type(self.result).format
        return format.to_float(format.from_int(self.read(scalars[0])).bits)

    def fold_element(self, *elements: IntegerAttr) -> Attribute:
        type = float_type(self.result)
        return FloatAttr.from_bits(type.format.from_int(self.read(elements[0].value)).bits, type)


class SIToFP(IntToFloat, name="arith.sitofp"):
    pass


class UIToFP(IntToFloat, name="arith.uitofp"):
    unsigned = True


class FloatToInt(Cast, traits=SAME_SHAPES):
    """Rounds toward zero. A result that does not fit is poison."""

    source, result = Operand(FLOAT_LIKE), Result(FIXED_WIDTH)
    unsigned: ClassVar[bool] = False

    def _fitted(self, whole: int) -> int | None:
        type = integer_type(self.result)
        fits = whole == (as_unsigned if self.unsigned else as_signed)(whole, type.width)
        return wrap_integer(whole, type) if fits else None

    def evaluate(self, *scalars: float) -> int | None:
        return self._fitted(int(scalars[0])) if isfinite(scalars[0]) else None

    def fold_element(self, *elements: FloatAttr) -> Attribute | None:
        (a,) = elements
        if not a.format.is_finite(a.bits):
            return None
        numerator, denominator = a.format.to_ratio(a.bits)
        value = self._fitted(abs(numerator) // denominator * (-1 if numerator < 0 else 1))
        return None if value is None else IntegerAttr(value, integer_type(self.result))


class FPToSI(FloatToInt, name="arith.fptosi"):
    pass


class FPToUI(FloatToInt, name="arith.fptoui"):
    unsigned = True


class FloatToFloat(WithOptionalFastMath, Cast):
    source, result = Operand(FLOAT_LIKE), Result(FLOAT_LIKE)

    @property
    def rounding(self) -> Rounding:
        return NEAREST

    def convert(self, value: float) -> float | None:
        """A NaN has no defined image in a type without one."""
        type = float_type(self.result)
        if value != value and not type.format.has_nan:
            return None
        if self.rounding == NEAREST:
            return rounded(value, type)
        converted = type.format.convert(DOUBLE.from_float(value), DOUBLE, self.rounding)
        return type.format.to_float(converted.bits)

    def evaluate(self, *scalars: float) -> float | None:
        return self.convert(scalars[0])

    def fold_element(self, *elements: FloatAttr) -> Attribute | None:
        """Only a conversion that loses nothing is folded."""
        (a,), type = elements, float_type(self.result)
        bits, inexact = type.format.convert(a.bits, a.format, self.rounding)
        is_signalling = a.value != a.value and float_result(a.value, a) is not a
        return None if inexact or is_signalling else FloatAttr.from_bits(bits, type)


class FloatTruncation(Narrowing, FloatToFloat):
    roundingmode = OptionalProperty(ROUNDING_ATTR)

    @property
    def rounding(self) -> Rounding:
        return next((mode for mode in ROUNDING_MODES if mode == self.roundingmode), NEAREST)


class ExtF(Widening, FloatToFloat, name="arith.extf", traits=SAME_SHAPES):
    format = f"$source {FASTMATH} {_TYPES}"

    def fold(self) -> Folded:
        inner = self.source.owner
        if isinstance(inner, TruncF) and inner.source.type is self.result.type:
            return inner.source if self.allows("contract") and inner.allows("contract") else None
        return self.fold_constants()


class TruncF(FloatTruncation, name="arith.truncf", traits=SAME_SHAPES):
    format = f"$source ($roundingmode^)? {FASTMATH} {_TYPES}"

    def fold(self) -> Folded:
        inner = self.source.owner
        if isinstance(inner, ExtF) and _holds_all(
            float_type(inner.result).format, float_type(inner.source).format
        ):
            if inner.source.type is self.result.type:
                return inner.source
            if bit_width(inner.source) > bit_width(self.result):
                return self._skip(inner)
        return self.fold_constants()


def _holds_all(wide: FloatFormat, narrow: FloatFormat) -> bool:
    """Whether the range and the precision of one format cover those of another."""
    return (
        narrow.precision <= wide.precision
        and narrow.min_exponent >= wide.min_exponent
        and not wide.convert(narrow.largest(), narrow).inexact
    )


class Scaling(FloatToFloat):
    """A conversion of numbers that are stored beside a power of two."""

    scale = Operand(FLOAT_LIKE)

    def __init__(self, source: Value, scale: Value, type: Type) -> None:
        Elementwise.__init__(self, (source, scale), (type,))

    def fold(self) -> Folded:
        return None

    @staticmethod
    def power_of_two(scale: float) -> float:
        format = FloatType("f8E8M0FNU").format
        bits = format.convert(DOUBLE.from_float(abs(scale)), DOUBLE, "toward_zero").bits
        return format.to_float(bits)


class ScalingExtF(Widening, Scaling, name="arith.scaling_extf"):
    format = f"$source `,` $scale {FASTMATH} {_SCALED_TYPES}"

    def evaluate(self, *scalars: float) -> float | None:
        return self.convert(scalars[0] * self.power_of_two(scalars[1]))


class ScalingTruncF(FloatTruncation, Scaling, name="arith.scaling_truncf"):
    format = f"$source `,` $scale ($roundingmode^)? {FASTMATH} {_SCALED_TYPES}"

    def evaluate(self, *scalars: float) -> float | None:
        return self.convert(divide(scalars[0], self.power_of_two(scalars[1])))


class Bitcast(Cast, name="arith.bitcast", traits=SAME_SHAPES):
    source, result = Operand(BITCASTABLE), Result(BITCASTABLE)

    def converts(self) -> bool:
        return bit_width(self.source) == bit_width(self.result)

    def evaluate(self, *scalars: float) -> float:
        bits = bits_of(scalars[0], element_type(self.source.type))
        return from_bits(bits, element_type(self.result.type)).value

    def fold_element(self, *elements: IntegerAttr | FloatAttr) -> Attribute:
        (a,) = elements
        return from_bits(a.bits if isinstance(a, FloatAttr) else a.unsigned, self.result.type)

    def fold(self) -> Folded:
        constant, type = self.source.owner.constant, self.result.type
        if isinstance(constant, DenseElementsAttr) and isinstance(type, ShapedType):
            return constant.reshaped(type)
        return None if isinstance(type, ShapedType) else self.fold_constants()


def bits_of(value: float, type: Type) -> int:
    if isinstance(type, FloatType):
        return type.format.from_float(value)
    return as_unsigned(int(value), scalar_type(type).width)


def from_bits(bits: int, type: Type) -> IntegerAttr | FloatAttr:
    return (
        FloatAttr.from_bits(bits, type) if isinstance(type, FloatType) else IntegerAttr(bits, type)
    )


def scalar_casts(
    source: Type, target: Type, unsigned: bool
) -> list[tuple[type[Cast], Type]] | None:
    """The casts that lead from one scalar type to another, with their results, or None."""
    if source is target:
        return []
    if not all(INTEGER_OR_INDEX.accepts(t) or isinstance(t, FloatType) for t in (source, target)):
        return None
    widens = scalar_type(source).width < scalar_type(target).width
    narrows = scalar_type(source).width > scalar_type(target).width
    if isinstance(source, FloatType) and isinstance(target, FloatType):
        if widens or narrows:
            return [(ExtF if widens else TruncF, target)]
        return [(ExtF, F32), (TruncF, target)]
    to_index = IndexCastUI if unsigned else IndexCast
    if isinstance(source, FloatType):
        to_integer = FPToUI if unsigned else FPToSI
        return [(to_integer, I64), (to_index, INDEX)] if target is INDEX else [(to_integer, target)]
    if isinstance(target, FloatType):
        to_float = UIToFP if unsigned else SIToFP
        return [(to_index, I64), (to_float, target)] if source is INDEX else [(to_float, target)]
    if source is INDEX or target is INDEX:
        return [(to_index, target)]
    if widens or narrows:
        return [(TruncI if narrows else ExtUI if unsigned else ExtSI, target)]
    return None


def cast_scalar(b: Builder, value: Value, type: Type, *, unsigned: bool = False) -> Value | None:
    """Converts numbers to another element type. None, with nothing built, if no cast can."""
    steps = scalar_casts(element_type(value.type), type, unsigned)
    if steps is None:
        return None
    for kind, element in steps:
        value = b.value(kind(value, like(value.type, element)))
    return value

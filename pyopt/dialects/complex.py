"""The complex dialect."""

from __future__ import annotations

import cmath
from collections.abc import Callable
from math import atan2, cos, expm1, hypot, inf, log1p, nan, sin
from typing import ClassVar, Self

from ..ir import Attribute, Folded, Op, Type, Value
from ..ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, TypedAttr
from ..ir.constraints import ANY_FLOAT, ARRAY_ATTR, BOOL_TYPE, SIGNLESS_INTEGER, Constraint
from ..ir.elements import scalar_type
from ..ir.fields import Operand, Property, Result
from ..ir.inference import AllSame, Inferred
from ..ir.interned import Show
from ..ir.opaque import DialectAttr, Read
from ..ir.traits import CAST, CONSTANT, ELEMENTWISE, INVOLUTION, PURE, SAME_TYPES
from ..ir.types import F64, ComplexType, FloatType, IntegerType
from .arith.casts import bits_of, from_bits
from .arith.flags import FASTMATH, STRICT, FastMath, WithFastMath, WithOptionalFastMath
from .arith.floats import divide, is_exactly
from .elementwise import Elementwise, Scalar, as_signed, as_unsigned, rounded

COMPLEX = Constraint(
    "complex type with floating-point elements",
    ComplexType,
    lambda t: isinstance(t.element, FloatType),
)


class NumberAttr(DialectAttr, TypedAttr):
    """`#complex.number<:f32 1.0, 2.0>`."""

    __slots__ = ("real", "imaginary", "type")
    real: FloatAttr
    imaginary: FloatAttr
    mnemonic = "complex.number"

    def __new__(cls, real: FloatAttr, imaginary: FloatAttr) -> Self:
        return cls._intern(real, imaginary, ComplexType(real.type))

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        if not body.lstrip().startswith(":"):
            raise ValueError("expected ':'")
        name, *numbers = body.lstrip()[1:].split(maxsplit=1) or [""]
        element, texts = read("type", name), "".join(numbers).split(",")
        if not isinstance(element, FloatType):
            raise ValueError("element type of the complex attribute must be float like type")
        parts = [read("attribute", f"{text} : {F64}") for text in texts]
        values = [FloatAttr(part.value, element) for part in parts if isinstance(part, FloatAttr)]
        if len(values) != 2:
            raise ValueError("expected a real and an imaginary part")
        return cls(*values)

    def spell(self, show: Show) -> str:
        parts = f"{self.real.literal()}, {self.imaginary.literal()}"
        return f"#complex.number<:{show(self.real.type)} {parts}> : {show(self.type)}"


class Constant(Op, name="complex.constant", traits=PURE | CONSTANT):
    value, result = Property(ARRAY_ATTR), Result(Constraint("complex-type", ComplexType))
    format = "$value attr-dict `:` type($result)"

    @property
    def constant(self) -> Attribute:
        return self.properties["value"]

    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        if isinstance(value, ArrayAttr) and isinstance(type, ComplexType):
            types = [part.type if isinstance(part, TypedAttr) else None for part in value.elements]
            return cls(value=value, result=type) if types == [type.element] * 2 else None
        return None

    def result_names(self) -> str:
        return "cst"

    def verify(self) -> None:
        parts, element = self.value.elements, self.result.type.element
        if len(parts) != 2:
            raise self.error(
                "requires 'value' to be a complex constant, represented as array of two values"
            )
        types = [part.type for part in parts if isinstance(part, FloatAttr | IntegerAttr)]
        if len(types) != 2:
            raise self.error("requires attribute's elements to be float or integer attributes")
        if types != [element, element]:
            raise self.error(
                f"requires attribute's element types ('{types[0]}', '{types[1]}') "
                f"to match the element type of the op's return type ('{element}')"
            )


def _parts(value: Value) -> tuple[FloatAttr, ...]:
    """The two parts of a constant; none of any other value."""
    constant = value.owner.constant
    parts = constant.elements if isinstance(constant, ArrayAttr) else ()
    return tuple([part for part in parts if isinstance(part, FloatAttr)])


def _part_of(number: str) -> Inferred:
    return Inferred(lambda type: type.element, number)


class Create(Elementwise, name="complex.create", traits=PURE):
    real = Operand(ANY_FLOAT, type=_part_of("result"))
    imaginary = Operand(ANY_FLOAT, type=AllSame("real", "imaginary"))
    result = Result(COMPLEX)
    format = "$real `,` $imaginary attr-dict `:` type($result)"

    def __init__(self, real: Value, imaginary: Value) -> None:
        super().__init__((real, imaginary), (ComplexType(real.type),))

    def verify_signature(self) -> None:
        if self.real.type is not self.result.type.element:
            raise self.error("failed to verify that complex element type matches real operand type")

    def evaluate(self, *scalars: float) -> complex:
        return complex(*scalars)

    def fold(self) -> Folded:
        """create(re(z), im(z)) -> z"""
        real, imaginary = self.real.owner, self.imaginary.owner
        if isinstance(real, Re) and isinstance(imaginary, Im) and real.operand is imaginary.operand:
            return real.operand
        return None


class ComplexOp(Elementwise, traits=PURE | ELEMENTWISE):
    """A function of complex numbers of one type."""

    def __init__(self, *operands: Value) -> None:
        super().__init__(**dict(zip([field.name for field in self.layout().operands], operands)))

    def compute(self, *operands: complex) -> complex:
        """The result in double precision. It may raise as `cmath` does."""
        raise NotImplementedError

    def evaluate(self, *scalars: complex) -> Scalar:
        try:
            exact = self.compute(*scalars)
        except OverflowError:
            exact = complex(inf, nan)
        except (ValueError, ZeroDivisionError):
            exact = complex(nan, nan)
        type = self.results[0].type
        part = scalar_type(type)
        if not isinstance(part, FloatType):
            return int(exact.real)
        real = rounded(exact.real, part)
        return real if type is part else complex(real, rounded(exact.imag, part))


def _c99(function: Callable[[complex], complex], z: complex) -> complex:
    """Where Python's function raises, NumPy's of that name gives infinities and NaNs as C does."""
    try:
        return function(z)
    except (OverflowError, ValueError):
        import numpy

        with numpy.errstate(all="ignore"):
            return complex(getattr(numpy, function.__name__)(z))


def _power(base: complex, exponent: complex) -> complex:
    try:
        return base**exponent
    except (OverflowError, ZeroDivisionError):
        log = _log(base)
        # A zero part of the exponent must not meet an infinite logarithm.
        turn = exponent.imag * 1j * log if exponent.imag else 0
        return _c99(cmath.exp, complex(exponent.real * log.real, exponent.real * log.imag) + turn)


class Unary(WithFastMath, ComplexOp):
    """MLIR calls the operand `complex`."""

    operand = Operand(COMPLEX)
    function: ClassVar[Callable[[complex], complex]]
    format = f"$operand {FASTMATH} attr-dict `:` type($operand)"

    def compute(self, *operands: complex) -> complex:
        return _c99(type(self).function, *operands)


class Measure(Unary):
    """Gives a real number."""

    result = Result(ANY_FLOAT, type=_part_of("operand"))

    def verify_signature(self) -> None:
        if self.results[0].type is not self.operand.type.element:
            raise self.error("failed to verify that complex element type matches result type")


class Abs(Measure, name="complex.abs"):
    function = abs


def _phase(z: complex) -> float:
    return atan2(z.imag, z.real)  # `cmath.phase` raises where the angle underflows.


class Angle(Measure, name="complex.angle"):
    function = _phase


class Part(Measure):
    position: ClassVar[int]

    def compute(self, *operands: complex) -> float:
        return (operands[0].real, operands[0].imag)[self.position]

    def fold(self) -> Folded:
        source = self.operand.owner
        parts = source.operands if isinstance(source, Create) else _parts(self.operand)
        return parts[self.position] if parts else None


class Re(Part, name="complex.re"):
    position = 0


class Im(Part, name="complex.im"):
    position = 1


class Function(Unary, traits=SAME_TYPES):
    result = Result(COMPLEX)


class Neg(Function, name="complex.neg", traits=INVOLUTION):
    function = complex.__neg__


class Conj(Function, name="complex.conj", traits=INVOLUTION):
    function = complex.conjugate


class Cos(Function, name="complex.cos"):
    function = cmath.cos


class Sin(Function, name="complex.sin"):
    function = cmath.sin


class Tan(Function, name="complex.tan"):
    function = cmath.tan


class Tanh(Function, name="complex.tanh"):
    function = cmath.tanh


class Sqrt(Function, name="complex.sqrt"):
    function = cmath.sqrt


def _log(z: complex) -> complex:
    return cmath.log(z) if z else complex(-inf, _phase(z))


def _divide(a: complex, b: complex) -> complex:
    return a / b if b else complex(divide(a.real, b.real), divide(a.imag, b.real))


class Log(Function, name="complex.log"):
    """log(exp(z)) is not folded: it differs from z by a multiple of 2 pi i."""

    function = _log


class Exp(Function, name="complex.exp"):
    function = cmath.exp

    def fold(self) -> Folded:
        """exp(log(z)) -> z, if rounding may change."""
        inner = self.operand.owner
        return inner.operand if isinstance(inner, Log) and _may_reassociate(self, inner) else None


class Expm1(Function, name="complex.expm1"):
    def compute(self, *operands: complex) -> complex:
        x, y = operands[0].real, operands[0].imag
        power = _c99(cmath.exp, operands[0])
        if hypot(x, y) < 1:  # Subtracting 1 would cancel the high digits.
            return complex(expm1(x) * cos(y) - 2 * sin(y / 2) ** 2, power.imag)
        return complex(power.real - 1, power.imag)


class Log1p(Function, name="complex.log1p"):
    def compute(self, *operands: complex) -> complex:
        x, y = operands[0].real, operands[0].imag
        if hypot(x, y) < 0.5:  # Adding 1 would round away the low digits.
            return complex(log1p(x * (2 + x) + y * y) / 2, atan2(y, 1 + x))
        return _log(complex(1 + x, y))


class Rsqrt(Function, name="complex.rsqrt"):
    def compute(self, *operands: complex) -> complex:
        return _divide(1, cmath.sqrt(operands[0]))


class Sign(Function, name="complex.sign"):
    def compute(self, *operands: complex) -> complex:
        (z,) = operands
        if not z:
            return z
        scale = max(abs(z.real), abs(z.imag))  # So that the length cannot overflow.
        x, y = divide(z.real, scale), divide(z.imag, scale)
        return complex(x / hypot(x, y), y / hypot(x, y))


def _may_reassociate(*ops: WithFastMath) -> bool:
    return all(op.allows("reassoc") for op in ops)


class Binary(WithFastMath, ComplexOp, traits=SAME_TYPES):
    lhs, rhs, result = Operand(COMPLEX), Operand(COMPLEX), Result(COMPLEX)
    format = f"$lhs `,` $rhs {FASTMATH} attr-dict `:` type($result)"

    def __init__(self, lhs: Value, rhs: Value, fastmath: FastMath = STRICT) -> None:
        super().__init__(lhs, rhs)
        self.update(fastmath=fastmath)

    def _rhs_is(self, real: float, imaginary: float) -> bool:
        """The signs of zeros count, unless the op says that they do not."""
        parts = _parts(self.rhs)
        return bool(parts) and all(
            is_exactly(part, wanted)
            or (wanted == 0 and self.allows("nsz") and is_exactly(part, -wanted))
            for part, wanted in zip(parts, (real, imaginary))
        )


class Add(Binary, name="complex.add"):
    def compute(self, *operands: complex) -> complex:
        return operands[0] + operands[1]

    def fold(self) -> Folded:
        """(a - b) + b -> a and b + (a - b) -> a, if rounding may change;  a + -0 -> a"""
        for difference, addend in self.operands, self.operands[::-1]:
            inner = difference.owner
            if isinstance(inner, Sub) and inner.rhs is addend and _may_reassociate(self, inner):
                return inner.lhs
        return self.lhs if self._rhs_is(-0.0, -0.0) else None


class Sub(Binary, name="complex.sub"):
    def compute(self, *operands: complex) -> complex:
        return operands[0] - operands[1]

    def fold(self) -> Folded:
        """(a + b) - b -> a, if rounding may change;  a - 0 -> a"""
        inner = self.lhs.owner
        if isinstance(inner, Add) and inner.rhs is self.rhs and _may_reassociate(self, inner):
            return inner.lhs
        return self.lhs if self._rhs_is(0.0, 0.0) else None


class Scaling(Binary):
    def fold(self) -> Folded:
        """a * 1 -> a and a / 1 -> a, if the products with the imaginary zero do not matter."""
        return self.lhs if self.allows("nnan", "nsz") and self._rhs_is(1.0, 0.0) else None


class Mul(Scaling, name="complex.mul"):
    def compute(self, *operands: complex) -> complex:
        return operands[0] * operands[1]


class Div(Scaling, name="complex.div"):
    def compute(self, *operands: complex) -> complex:
        return _divide(*operands)


class Pow(Binary, name="complex.pow"):
    def compute(self, *operands: complex) -> complex:
        return _power(*operands)


class Atan2(Binary, name="complex.atan2"):
    def compute(self, *operands: complex) -> complex:
        y, x = operands
        return -1j * _log((x + 1j * y) / cmath.sqrt(x * x + y * y))


class PowI(WithOptionalFastMath, ComplexOp, name="complex.powi"):
    lhs, rhs = Operand(COMPLEX), Operand(SIGNLESS_INTEGER)
    result = Result(COMPLEX, type=AllSame("lhs", "result"))
    format = f"$lhs `,` $rhs {FASTMATH} attr-dict `:` type($lhs) `,` type($rhs)"

    def compute(self, *operands: complex) -> complex:
        return _power(operands[0], as_signed(int(operands[1].real), self.rhs.type.width))


class Comparison(ComplexOp):
    lhs, rhs = Operand(COMPLEX), Operand(COMPLEX, type=AllSame("lhs", "rhs"))
    result = Result(BOOL_TYPE)
    format = "$lhs `,` $rhs attr-dict `:` type($lhs)"


class Equal(Comparison, name="complex.eq"):
    def compute(self, *operands: complex) -> bool:
        return operands[0] == operands[1]


class NotEqual(Comparison, name="complex.neq"):
    def compute(self, *operands: complex) -> bool:
        return operands[0] != operands[1]


class Bitcast(Elementwise, name="complex.bitcast", traits=PURE | CAST):
    """The real part is in the low bits."""

    operand, result = Operand(), Result()
    format = "$operand attr-dict `:` type($operand) `to` type($result)"

    def __init__(self, operand: Value, type: Type) -> None:
        super().__init__((operand,), (type,))

    def verify_signature(self) -> None:
        source, target = self.operand.type, self.result.type
        if source is target:
            return
        for role, type in ("operand", source), ("result", target):
            if not isinstance(type, IntegerType | FloatType | ComplexType):
                raise self.error(f"{role} must be int/float/complex")
        if isinstance(source, ComplexType) == isinstance(target, ComplexType):
            raise self.error("requires that either input or output has a complex type")
        pair, word = (source, target) if isinstance(source, ComplexType) else (target, source)
        if 2 * scalar_type(pair).width != scalar_type(word).width:
            raise self.error("casting bitwidths do not match")

    def evaluate(self, *scalars: complex) -> Scalar:
        (z,), source, target = scalars, self.operand.type, self.result.type
        if source is target:
            return z
        if isinstance(source, ComplexType):
            real, imaginary = (bits_of(part, source.element) for part in (z.real, z.imag))
            return from_bits(real | imaginary << scalar_type(source).width, target).value
        bits, part = bits_of(z.real, source), scalar_type(target)
        halves = as_unsigned(bits, part.width), bits >> part.width
        return complex(*[from_bits(half, part).value for half in halves])

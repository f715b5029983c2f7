"""Binary floating-point formats: their bit patterns, exact rounding, and their text."""

from __future__ import annotations

import math
from struct import Struct
from typing import Literal, NamedTuple

# The names are those of `arith.truncf`.
Rounding = Literal["to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"]
NEAREST: Rounding = "to_nearest_even"

# Where a format keeps its non-finite values:
#   ieee           infinities and NaNs under the largest exponent
#   all_ones       no infinities; a NaN has every bit but the sign set
#   negative_zero  no infinities; the only NaN takes the place of -0
#   none           every pattern is a number
Specials = Literal["ieee", "all_ones", "negative_zero", "none"]


class Rounded(NamedTuple):
    bits: int
    inexact: bool


class FloatFormat:
    """How one float type encodes numbers. Values are passed around as their bits."""

    def __init__(
        self,
        name: str,
        exponent_bits: int,
        fraction_bits: int,
        specials: Specials = "ieee",
        *,
        bias: int | None = None,
        signed: bool = True,
        stores_leading_bit: bool = False,
        struct_code: str = "",
    ) -> None:
        self.name = name
        self.exponent_bits = exponent_bits
        self.fraction_bits = fraction_bits
        self.precision = fraction_bits + 1
        self.specials = specials
        self.bias = (
            (1 << exponent_bits - 1) - (specials != "negative_zero") if bias is None else bias
        )
        self.width = signed + exponent_bits + stores_leading_bit + fraction_bits
        self.sign_bit = signed << self.width - 1
        self.has_zero = fraction_bits > 0
        self.has_infinity = specials == "ieee"
        self.has_nan = specials != "none"
        self.min_exponent = self.has_zero - self.bias
        self.struct_code = struct_code
        self._struct = Struct(f"<{struct_code}") if struct_code else None
        self._stores_leading_bit = stores_leading_bit
        self._fraction_mask = (1 << fraction_bits) - 1
        # A magnitude is the exponent field followed by the fraction. Magnitudes order like values.
        all_ones = (1 << exponent_bits + fraction_bits) - 1
        self._infinity = all_ones - self._fraction_mask
        reserved = {"ieee": self._fraction_mask + 1, "all_ones": 1}.get(specials, 0)
        self._largest = all_ones - reserved

    def __repr__(self) -> str:
        return f"<FloatFormat {self.name}>"

    def is_negative(self, bits: int) -> bool:
        return bits & self.sign_bit != 0

    def is_zero(self, bits: int) -> bool:
        return self.has_zero and self._magnitude(bits) == 0 and not self.is_nan(bits)

    def is_infinite(self, bits: int) -> bool:
        return self.has_infinity and self._magnitude(bits) == self._infinity

    def is_nan(self, bits: int) -> bool:
        if self.specials == "negative_zero":
            return bits == self.sign_bit
        return self._magnitude(bits) > self._largest + self.has_infinity

    def is_finite(self, bits: int) -> bool:
        return not (self.is_nan(bits) or self.is_infinite(bits))

    def negated(self, bits: int) -> int:
        if self.specials == "negative_zero" and self._magnitude(bits) == 0:
            return bits
        return bits ^ self.sign_bit

    def largest(self, negative: bool = False) -> int:
        return self._encode(negative, self._largest)

    def infinity(self, negative: bool = False) -> int:
        """An infinity, or else what overflow gives: a NaN, or else the largest number."""
        if self.has_infinity:
            return self._encode(negative, self._infinity)
        return self.nan(negative) if self.has_nan else self.largest(negative)

    def nan(self, negative: bool = False) -> int:
        """The default quiet NaN, or zero in a format that has none."""
        if self.specials == "ieee":
            return self._encode(negative, self._infinity | 1 << self.fraction_bits - 1)
        if self.specials == "all_ones":
            return self._encode(negative, self._largest + 1)
        return self.sign_bit if self.has_nan else 0

    def decompose(self, bits: int) -> tuple[int, int]:
        """`(significand, exponent)`: a finite value's absolute is `significand * 2**exponent`."""
        field, significand = divmod(self._magnitude(bits), self._fraction_mask + 1)
        if field or not self.has_zero:
            significand += self._fraction_mask + 1
        return significand, max(field - self.bias, self.min_exponent) - self.fraction_bits

    def to_ratio(self, bits: int) -> tuple[int, int]:
        """A finite value as a numerator and a positive denominator."""
        significand, exponent = self.decompose(bits)
        if self.is_negative(bits):
            significand = -significand
        return (significand << exponent, 1) if exponent >= 0 else (significand, 1 << -exponent)

    def to_float(self, bits: int) -> float:
        """Exact, even for a NaN, except that f80 and f128 are rounded."""
        if self._struct is not None:
            value: float = self._struct.unpack(bits.to_bytes(self._struct.size, "little"))[0]
            if value == value or self is DOUBLE:
                return value
        return DOUBLE.to_float(DOUBLE._carry(bits, self))

    def from_float(self, value: float) -> int:
        """The nearest value, ties to even."""
        if self is DOUBLE or (self._struct is not None and abs(value) <= _LARGEST_HALF):
            assert self._struct is not None
            return int.from_bytes(self._struct.pack(value), "little")
        return self._carry(DOUBLE.from_float(value), DOUBLE)

    def _carry(self, bits: int, source: FloatFormat) -> int:
        """Like `convert`, but a signalling NaN stays one if its payload fits."""
        carried, inexact = self.convert(bits, source)
        if source.is_nan(bits) and not inexact and not bits >> source.fraction_bits - 1 & 1:
            return carried ^ 1 << self.fraction_bits - 1
        return carried

    def from_int(self, value: int, rounding: Rounding = NEAREST) -> Rounded:
        return self.from_ratio(value, 1, rounding)

    def from_ratio(self, numerator: int, denominator: int, rounding: Rounding = NEAREST) -> Rounded:
        """Rounds an exact quotient, once. The denominator is positive."""
        if numerator == 0:
            return Rounded(0, not self.has_zero)
        negative, numerator = numerator < 0, abs(numerator)
        exponent = max(_floor_log2(numerator, denominator), self.min_exponent)
        shift = self.fraction_bits - exponent
        if shift >= 0:
            numerator <<= shift
        else:
            denominator <<= -shift
        significand, remainder = divmod(numerator, denominator)
        if remainder:
            beyond_half = 2 * remainder - denominator
            significand += _rounds_away(rounding, negative, beyond_half, significand & 1 == 1)
        # The leading bit, and any carry out of it, add to the exponent field.
        magnitude = max((exponent + self.bias - 1 << self.fraction_bits) + significand, 0)
        if magnitude > self._largest:
            overflows = _rounds_away(rounding, negative, 1, False)
            return Rounded(self.infinity(negative) if overflows else self.largest(negative), True)
        loses_sign = negative and not self.sign_bit
        return Rounded(self._encode(negative, magnitude), remainder != 0 or loses_sign)

    def convert(self, bits: int, source: FloatFormat, rounding: Rounding = NEAREST) -> Rounded:
        """A value of another format in this one. A NaN keeps its payload and becomes quiet."""
        negative = source.is_negative(bits)
        if source.is_nan(bits):
            if self.specials != "ieee" or source.specials != "ieee":
                return Rounded(self.nan(negative and source.specials != "negative_zero"), True)
            scaled = (bits & source._fraction_mask) << self.fraction_bits
            payload, lost = divmod(scaled, source._fraction_mask + 1)
            return Rounded(self.nan(negative) | payload, lost != 0)
        if source.is_infinite(bits):
            return Rounded(self.infinity(negative), not self.has_infinity)
        if source.is_zero(bits):
            zero = self._encode(negative, 0)
            return Rounded(zero, not self.has_zero or negative != self.is_negative(zero))
        return self.from_ratio(*source.to_ratio(bits), rounding)

    def text(self, bits: int) -> str:
        """Six digits if they identify the value, or else all of them, or else the bits in hex."""
        value = self.to_float(bits) if self.width <= 64 else math.nan
        if abs(value) < 1e6 and value * 1024 % 1 == 0 and float(short := f"{value:.5e}") == value:
            return short.replace("e", "0e")  # Six digits say it exactly, so nothing is rounded.
        if not self.is_finite(bits):
            return f"0x{bits:X}"
        sign = "-" if self.is_negative(bits) else ""
        significand, exponent = self.decompose(bits)
        if significand == 0:
            return f"{sign}0.000000e+00"
        digits, power = _decimal(significand, exponent, 6)
        short = f"{sign}{digits[0]}.{digits[1:]:0<6}e{power + len(digits) - 1:+03}"
        if self._from_decimal(int(sign + digits), power) == bits:
            return short
        precision = 2 + self.precision * 59 // 196
        long = _natural_notation(*_decimal(significand, exponent, precision), precision)
        return sign + long if "." in long else f"0x{bits:X}"

    def _from_decimal(self, digits: int, power: int) -> int:
        if self is DOUBLE:
            return self.from_float(float(f"{digits}e{power}"))
        return self.from_ratio(digits * 10 ** max(power, 0), 10 ** max(-power, 0)).bits

    def _magnitude(self, bits: int) -> int:
        bits &= ~self.sign_bit
        if self._stores_leading_bit:
            field, leading = divmod(bits >> self.fraction_bits, 2)
            return (field or leading) << self.fraction_bits | bits & self._fraction_mask
        return bits

    def _encode(self, negative: bool, magnitude: int) -> int:
        if self._stores_leading_bit and (field := magnitude >> self.fraction_bits):
            magnitude = (2 * field + 1) << self.fraction_bits | magnitude & self._fraction_mask
        if negative and (magnitude or self.specials != "negative_zero"):
            return magnitude | self.sign_bit
        return magnitude


def _floor_log2(numerator: int, denominator: int) -> int:
    guess = numerator.bit_length() - denominator.bit_length()
    return guess - (numerator << max(-guess, 0) < denominator << max(guess, 0))


def _rounds_away(rounding: Rounding, negative: bool, beyond_half: int, odd: bool) -> bool:
    """Whether an inexact value moves away from zero."""
    if rounding == "to_nearest_even":
        return beyond_half > 0 or (beyond_half == 0 and odd)
    if rounding == "to_nearest_away":
        return beyond_half >= 0
    return rounding == ("downward" if negative else "upward")


def _decimal(significand: int, exponent: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits, without trailing zeros, and the power of ten that scales them.

    Like mlir-opt this truncates to about that many digits before it rounds, so the last digit is
    sometimes one less than the nearest.
    """
    zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> zeros, exponent + zeros
    power = min(exponent, 0)
    whole = significand << exponent if exponent >= 0 else significand * 5**-exponent
    # 59/196 is just under log10(2).
    spare = max(whole.bit_length() - math.ceil(precision * 196 / 59), 0) * 59 // 196
    digits = str(whole // 10**spare)
    power += spare
    if len(digits) > precision:
        power += len(digits) - precision
        digits = str(int(digits[:precision]) + (digits[precision] >= "5"))
    significant = digits.rstrip("0")
    return significant, power + len(digits) - len(significant)


def _natural_notation(digits: str, power: int, precision: int) -> str:
    """Positional unless that needs more than three zeros of padding or overstates the precision."""
    point = len(digits) + power
    if power > 3 or point > precision or point < -2:
        return f"{digits[0]}.{digits[1:] or '0'}E{point - 1:+}"
    if power >= 0:
        return digits + "0" * power
    return f"{digits[:point]}.{digits[point:]}" if point > 0 else f"0.{'0' * -point}{digits}"


_LARGEST_HALF = 65504.0  # Up to here `struct` packs into any of its formats without overflow.
DOUBLE = FloatFormat("f64", 11, 52, struct_code="d")
FORMATS = {
    format.name: format
    for format in (
        FloatFormat("f4E2M1FN", 2, 1, "none"),
        FloatFormat("f6E2M3FN", 2, 3, "none"),
        FloatFormat("f6E3M2FN", 3, 2, "none"),
        FloatFormat("f8E3M4", 3, 4),
        FloatFormat("f8E4M3", 4, 3),
        FloatFormat("f8E4M3FN", 4, 3, "all_ones"),
        FloatFormat("f8E4M3FNUZ", 4, 3, "negative_zero"),
        FloatFormat("f8E4M3B11FNUZ", 4, 3, "negative_zero", bias=11),
        FloatFormat("f8E5M2", 5, 2),
        FloatFormat("f8E5M2FNUZ", 5, 2, "negative_zero"),
        FloatFormat("f8E8M0FNU", 8, 0, "all_ones", signed=False),
        FloatFormat("bf16", 8, 7),
        FloatFormat("f16", 5, 10, struct_code="e"),
        FloatFormat("tf32", 8, 10),
        FloatFormat("f32", 8, 23, struct_code="f"),
        DOUBLE,
        FloatFormat("f80", 15, 63, stores_leading_bit=True),
        FloatFormat("f128", 15, 112),
    )
}

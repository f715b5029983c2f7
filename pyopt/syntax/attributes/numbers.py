"""What the text of a number means at a given type."""

from __future__ import annotations

from ...ir.diagnostics import Diagnostic
from ...ir.digits import from_decimal
from ...ir.locations import Location
from ...ir.types import INDEX, FloatType, IndexType, IntegerType


class LiteralError(Exception):
    """A number that does not suit its type. The arguments are a message and any notes."""

    def at(self, location: Location) -> Diagnostic:
        message, *notes = self.args
        error = Diagnostic(message, location)
        for note in notes:
            error.note(note)
        return error


def magnitude(digits: str) -> int:
    """The value of an INTEGER token."""
    return int(digits, 16) if digits.startswith("0x") else from_decimal(digits)


def integer_value(text: str, type: IntegerType | IndexType) -> int | None:
    """None if it is out of range. A signless type takes both readings' ranges."""
    negative = text[0] == "-"
    if "x" not in text and len(text.lstrip("-0")) > type.width // 3 + 1:
        return None  # Converting that many digits would be slow.
    value = magnitude(text[negative:])
    if negative:
        return -value if value and (value - 1).bit_length() < type.width else None
    is_signed = type.signedness == "s" or type is INDEX
    return value if value.bit_length() <= max(type.width - is_signed, 0) else None


def float_bits(text: str, type: FloatType) -> int:
    """A decimal is rounded to f64 first, as in mlir-opt. Hex digits are the bits themselves."""
    if "." in text and text[0] != '"':
        return type.format.from_float(float(text))
    if text[0] in '"tf':
        raise LiteralError("expected floating point literal")
    if "x" not in text:
        raise LiteralError(
            "unexpected decimal integer literal for a floating point value",
            "add a trailing dot to make the literal a float",
        )
    if text[0] == "-":
        raise LiteralError("hexadecimal float literal should not have a leading minus")
    bits = int(text, 16)
    if bits.bit_length() > type.width:
        raise LiteralError("hexadecimal float constant out of range for type")
    return bits

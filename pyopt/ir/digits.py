"""Decimal text for integers of any size; Python's own conversions refuse long ones."""

from __future__ import annotations

# Below the least limit that `sys.set_int_max_str_digits` accepts.
_SAFE_DIGITS = 600
_SAFE_BITS = 1900


def to_decimal(value: int) -> str:
    if value.bit_length() <= _SAFE_BITS:
        return str(value)
    if value < 0:
        return "-" + to_decimal(-value)
    low_digits = value.bit_length() * 3 // 20
    high, low = divmod(value, 10**low_digits)
    return to_decimal(high) + to_decimal(low).zfill(low_digits)


def from_decimal(digits: str) -> int:
    """The value of unsigned decimal digits."""
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    scale: int = 10**half
    return from_decimal(digits[:-half]) * scale + from_decimal(digits[-half:])

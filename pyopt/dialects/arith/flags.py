"""What an op may promise about its operands, and the syntax of those promises."""

from __future__ import annotations

from typing import get_args

from ...ir.attributes import FlagsAttr
from ...ir.constraints import attribute_kind, numbered_kind
from ...ir.fields import OptionalProperty, Property
from ...ir.floats import Rounding
from ...ir.types import I32
from ..elementwise import Elementwise


class FastMath(FlagsAttr):
    __slots__ = ()
    mnemonic, cpp_name = "arith.fastmath", "::mlir::arith::FastMathFlags"
    cases = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
    everything = "fast"


class Overflow(FlagsAttr):
    __slots__ = ()
    mnemonic, cpp_name = "arith.overflow", "::mlir::arith::IntegerOverflowFlags"
    cases = ("nsw", "nuw")
    separator = ", "


STRICT = FastMath()
WRAPPING = Overflow()
ROUNDING_MODES: tuple[Rounding, ...] = get_args(Rounding)

FASTMATH_ATTR = attribute_kind("Floating point fast math flags", FastMath)
OVERFLOW_ATTR = attribute_kind("Integer overflow arith flags", Overflow)
ROUNDING_ATTR = numbered_kind("Floating point rounding mode", ROUNDING_MODES, I32)

# For formats.
FASTMATH = "(`fastmath` `` $fastmath^)?"
OVERFLOW = "(`overflow` `` $overflow_flags^)?"


class WithFastMath(Elementwise):
    fastmath = Property(FASTMATH_ATTR, default=STRICT)

    def allows(self, *flags: str) -> bool:
        return all(flag in self.fastmath for flag in flags)


class WithOptionalFastMath(Elementwise):
    """Unlike `WithFastMath`, it tells `fastmath<none>` from no flags at all."""

    fastmath = OptionalProperty(FASTMATH_ATTR)

    def allows(self, *flags: str) -> bool:
        return all(flag in (self.fastmath or STRICT) for flag in flags)


class WithOverflow(Elementwise):
    overflow_flags = Property(OVERFLOW_ATTR, default=WRAPPING, key="overflowFlags")

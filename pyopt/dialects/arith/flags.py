"""What an op may promise about its operands, and the syntax of those promises."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar, get_args

from ...ir import Attribute, Attributes
from ...ir.attributes import UNIT, FlagsAttr
from ...ir.constraints import attribute_kind, numbered_kind
from ...ir.fields import OptionalProperty, Property
from ...ir.floats import Rounding
from ...ir.types import I32
from ...syntax.driver import phrase, rule
from ...syntax.expectations import expect
from ...syntax.formats.spellings import keyword_of
from ...syntax.tokens import Token
from ..elementwise import Elementwise

if TYPE_CHECKING:
    from ...syntax.reader import Reader

Flags = TypeVar("Flags", bound=FlagsAttr)
action = rule("arith")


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


class WithFastMath(Elementwise):
    fastmath = Property(FASTMATH_ATTR, default=STRICT)

    def allows(self, *flags: str) -> bool:
        return all(flag in self.fastmath for flag in flags)

    def flags_text(self) -> str:
        return "" if self.fastmath is STRICT else f" fastmath<{self.fastmath.bare}>"


class WithOptionalFastMath(Elementwise):
    """Unlike `WithFastMath`, it tells `fastmath<none>` from no flags at all."""

    fastmath = OptionalProperty(FASTMATH_ATTR)

    def allows(self, *flags: str) -> bool:
        return all(flag in (self.fastmath or STRICT) for flag in flags)

    def flags_text(self) -> str:
        return "" if self.fastmath is None else f" fastmath<{self.fastmath.bare}>"


class WithOverflow(Elementwise):
    overflow_flags = Property(OVERFLOW_ATTR, default=WRAPPING, key="overflowFlags")

    def flags_text(self) -> str:
        flags = self.overflow_flags
        return "" if flags is WRAPPING else f" overflow<{flags.bare}>"


def _read_flags(r: Reader, keyword: str, kind: type[Flags]) -> Flags:
    r.accept(keyword)
    flags = kind()
    for token in r.run("arith", "flag_list"):
        try:
            flags |= kind(keyword_of(token))
        except ValueError as error:
            raise r.op_error(str(error), token[1]) from None
    return flags


@phrase("FASTMATH", {"fastmath"})
def _read_fastmath(r: Reader) -> Attributes:
    return {"fastmath": _read_flags(r, "fastmath", FastMath)}


@phrase("OVERFLOW", {"overflow"})
def _read_overflow(r: Reader) -> Attributes:
    return {"overflowFlags": _read_flags(r, "overflow", Overflow)}


@action
def is_exact(r: Reader) -> Attributes:
    return {"isExact": UNIT}


@action
def rounding_mode(r: Reader, token: Token) -> Attributes:
    if keyword_of(token) not in ROUNDING_MODES:
        raise r.op_error(f"invalid roundingmode attribute specification: {token[0]}", token[1])
    return {"roundingmode": ROUNDING_ATTR.encode(keyword_of(token))}


@action
def rounding_and_fastmath(
    r: Reader, rounding: Attributes, fastmath: Attributes
) -> dict[str, Attribute]:
    return {**rounding, **fastmath}


expect("arith", "flag_list", "comma{flag}", "expected valid keyword or string", "op")
expect("arith", "flag", "WORD", "expected valid keyword or string", "op")
expect("arith", "flag", "STRING", "expected valid keyword or string", "op")

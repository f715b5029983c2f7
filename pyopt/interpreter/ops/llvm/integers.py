"""The intrinsics on integers that arith has no op for."""

from __future__ import annotations

from collections.abc import Callable
from operator import add, mul, sub
from typing import Any

from ....dialects.elementwise import as_signed, as_unsigned, integer_type
from ....ir import Op
from ....ir.types import element_type
from ...machine import Machine
from .computing import intrinsics, lanewise, pair_types
from .representation import from_bits

_EXACT: dict[str, Callable[[int, int], int]] = {"add": add, "sub": sub, "mul": mul}


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


# Functions of the width and the unsigned operands.
_ON_BITS: dict[str, Callable[..., int]] = {
    "bitreverse": lambda width, a: int(f"{a:0{width}b}"[::-1], 2),
    "bswap": lambda width, a: int.from_bytes(a.to_bytes(-(-width // 8), "little"), "big"),
    "fshl": lambda width, a, b, by: (a << width | b) << by % width >> width,
    "fshr": lambda width, a, b, by: (a << width | b) >> by % width,
    "ucmp": lambda width, a, b: _sign(a - b),
    "scmp": lambda width, a, b: _sign(as_signed(a, width) - as_signed(b, width)),
    "expect": lambda width, a, expected: a,
}


@intrinsics(*_ON_BITS)
def on_bits(m: Machine, op: Op) -> Any:
    function, width = _ON_BITS[op.name.rpartition(".")[2]], integer_type(op.operands[0]).width
    result = op.results[0].type

    def compute(*numbers: int) -> Any:
        bits = function(width, *[as_unsigned(number, width) for number in numbers])
        return from_bits(bits, 0, element_type(result))

    return lanewise(m, op, compute, result)


def _exactly(op: Op) -> tuple[Callable[[int, int], int], range]:
    """What `sadd.sat`, `umul.with.overflow` and their kin compute, and the results that fit."""
    word, width = op.name.split(".")[2], integer_type(op.operands[0]).width
    read, least = (as_signed, -(1 << width - 1)) if word[0] == "s" else (as_unsigned, 0)
    fitting = range(least, least + (1 << width))
    return lambda a, b: _EXACT[word[1:]](read(a, width), read(b, width)), fitting


@intrinsics("sadd.sat", "uadd.sat", "ssub.sat", "usub.sat")
def saturating(m: Machine, op: Op) -> Any:
    (exact, fitting), type = _exactly(op), op.results[0].type

    def clamped(a: int, b: int) -> Any:
        return from_bits(min(max(exact(a, b), fitting[0]), fitting[-1]), 0, element_type(type))

    return lanewise(m, op, clamped, type)


@intrinsics(*[f"{sign}{name}.with.overflow" for sign in "su" for name in _EXACT])
def with_overflow(m: Machine, op: Op) -> Any:
    (exact, fitting), (type, flags) = _exactly(op), pair_types(op)
    wrapped = lanewise(m, op, lambda a, b: from_bits(exact(a, b), 0, element_type(type)), type)
    return wrapped, lanewise(m, op, lambda a, b: int(exact(a, b) not in fitting), flags)

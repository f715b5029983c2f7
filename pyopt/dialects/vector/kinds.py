"""Combining kinds: how a reduction joins two values."""

from __future__ import annotations

from ...ir import Builder, Op, Type, Value
from ...ir.attributes import EnumAttr
from ...ir.constraints import enum_kind
from ...ir.types import FloatType, IndexType, IntegerType, element_type
from .. import arith

# The op for integers, and the op for floats.
_COMBINERS: dict[str, tuple[type[arith.IntBinary] | None, type[arith.FloatBinary] | None]] = {
    "add": (arith.AddI, arith.AddF),
    "mul": (arith.MulI, arith.MulF),
    "minui": (arith.MinUI, None),
    "minsi": (arith.MinSI, None),
    "minnumf": (None, arith.MinNumF),
    "maxui": (arith.MaxUI, None),
    "maxsi": (arith.MaxSI, None),
    "maxnumf": (None, arith.MaxNumF),
    "and": (arith.AndI, None),
    "or": (arith.OrI, None),
    "xor": (arith.XOrI, None),
    "maximumf": (None, arith.MaximumF),
    "minimumf": (None, arith.MinimumF),
}


class CombiningKind(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "vector.kind", "::mlir::vector::CombiningKind"
    cases = tuple(_COMBINERS)


KIND = enum_kind("Kind of combining function for contractions and reductions", CombiningKind)


def combiner(kind: str, type: Type) -> type[arith.IntBinary | arith.FloatBinary] | None:
    """The op that combines values of the type, or vectors of them. None if the kind cannot."""
    element, (on_integers, on_floats) = element_type(type), _COMBINERS[kind]
    if isinstance(element, FloatType):
        return on_floats
    return on_integers if isinstance(element, IntegerType | IndexType) else None


def kind_of(op: Op) -> str | None:
    """The kind that the op is the combiner of."""
    return next((kind for kind, classes in _COMBINERS.items() if type(op) in classes), None)


def combine(
    b: Builder,
    kind: str,
    value: Value,
    acc: Value,
    *,
    fastmath: arith.FastMath = arith.STRICT,
    mask: Value | None = None,
) -> Value:
    """`kind(value, acc)`, folded; or `acc`, where a `mask` is false."""
    make = combiner(kind, value.type)
    assert make is not None
    op = make(value, acc)
    if isinstance(op, arith.FloatBinary):
        op.update(fastmath=fastmath)
    combined = b.fold(op)
    return combined if mask is None else b.value(arith.Select(mask, combined, acc))

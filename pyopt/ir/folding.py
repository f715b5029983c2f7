"""Constants, and folding: simplifying one op without creating any but constants."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from enum import Enum

from .attributes import IntegerAttr
from .core import Op, Value
from .elements import DenseElementsAttr
from .interned import Attribute, Type
from .registry import op_class
from .traits import CAST, COMMUTATIVE, IDEMPOTENT, INVOLUTION
from .types import DYNAMIC


class InPlace(Enum):
    IN_PLACE = "the op changed itself"


IN_PLACE = InPlace.IN_PLACE
Folded = Value | Attribute | Sequence[Value | Attribute] | InPlace | None
Index = int | Value  # A size, offset or stride: static, or computed.

_CONSTANT_OPS = ("arith.constant", "ub.poison", "complex.constant", "func.constant")
_FOLDING_TRAITS = CAST | COMMUTATIVE | IDEMPOTENT | INVOLUTION


def constant_of(value: Value) -> Attribute | None:
    return value.owner.constant


def constant_scalar(value: Value) -> Attribute | None:
    """The value of a constant, or of every element if it is a splat."""
    constant = value.owner.constant
    if isinstance(constant, DenseElementsAttr):
        return constant.splat if constant.is_splat else None
    return constant


def constant_int(value: Index) -> int | None:
    """The value of a static index, an integer constant or a splat of one."""
    if isinstance(value, int):
        return value
    constant = value.owner.constant
    if constant is None:
        return None
    if not isinstance(constant, IntegerAttr):
        constant = constant_scalar(value)
    return constant.value if isinstance(constant, IntegerAttr) else None


def as_index(value: Index) -> Index:
    """The integer that a value is known to be, or else the value. `DYNAMIC` is never static."""
    constant = constant_int(value)
    return value if constant is None or constant == DYNAMIC else constant


def same_index(a: Index, b: Index) -> bool:
    return as_index(a) == as_index(b)


def static_shape(sizes: Iterable[Index]) -> tuple[int, ...]:
    """The sizes as a type has them: `DYNAMIC` for each value, even a constant one."""
    return tuple([size if isinstance(size, int) else DYNAMIC for size in sizes])


def constant_op(value: Attribute, type: Type, folded: Op | None = None) -> Op | None:
    """A detached op for a constant. A plug-in's `folded` op may name its own with `holding`."""
    if folded is not None and (op := folded.holding(value, type)):
        return op
    for name in _CONSTANT_OPS:
        if op := op_class(name).holding(value, type):
            return op
    return None


def fold(op: Op) -> Sequence[Value | Attribute] | InPlace | None:
    """Tries the op's own folder, then what its traits imply."""
    folded = op.fold()
    if folded is None or folded is IN_PLACE:
        return (op.traits & _FOLDING_TRAITS and _fold_by_traits(op)) or folded
    if isinstance(folded, Attribute):
        return (folded,)
    if isinstance(folded, Value):
        return None if folded.owner is op else (folded,)  # A graph region may hold such a cycle.
    return folded


def _fold_by_traits(op: Op) -> Sequence[Value] | InPlace | None:
    traits, operands = op.traits, op.operands
    if traits & COMMUTATIVE and (len(operands) != 2 or operands[0].owner.constant is not None):
        ordered = tuple(sorted(operands, key=lambda value: value.owner.constant is not None))
        if ordered != operands:
            op.set_operands(ordered)
            return IN_PLACE
    if traits & CAST and operands and op.operand_types == op.result_types:
        return operands
    if traits & IDEMPOTENT and len(operands) == 2:
        return operands[:1] if operands[0] is operands[1] else None
    if traits & (IDEMPOTENT | INVOLUTION):
        inner = operands[0].producer
        if inner is not None and inner is not op and type(inner) is type(op):
            return operands if traits & IDEMPOTENT else inner.operands
    return None

"""Casts, which change only what a type knows, and when they may fold into their neighbours."""

from __future__ import annotations

from ...ir import IN_PLACE, Builder, Folded, Op, Type, Value
from ...ir.traits import CAST, PURE
from ...ir.types import DYNAMIC, MemRefType, TensorType
from .base import Named, shaped_op


class Conversion(Named, traits=PURE | CAST):
    """`%x : type to type`."""

    format = "$source attr-dict `:` type($source) `to` type($result)"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__([source], [type])

    @staticmethod
    def converts(source: Type, target: Type) -> bool:
        """Whether the op may go from the one type to the other."""
        raise NotImplementedError

    def verify(self) -> None:
        source, target = self.operands[0].type, self.results[0].type
        if not self.converts(source, target):
            raise self.error(
                f"operand type '{source}' and result type '{target}' are cast incompatible"
            )


class CastLike(Conversion):
    """`tensor.cast` or `memref.cast`."""

    result_name = "cast"


def cast_to(b: Builder, value: Value, type: Type) -> Value:
    """The value itself if it has the type, or else a new cast of it."""
    return value if value.type is type else b.value(shaped_op("cast", type)(value, type))


def is_as_static(a: Type, b: Type) -> bool:
    """Whether the ranked type `a` knows all that `b` does, and differs in nothing else."""
    if isinstance(a, TensorType) and isinstance(b, TensorType):
        if a.encoding is not b.encoding:
            return False
        known, other = a.shape, b.shape
    elif isinstance(a, MemRefType) and isinstance(b, MemRefType):
        left, right = a.strides_and_offset(), b.strides_and_offset()
        if left is None or right is None:
            return False
        known, other = (*a.shape, *left[0], left[1]), (*b.shape, *right[0], right[1])
    else:
        return False
    alike = a.element is b.element and a.rank == b.rank
    return alike and all(m != DYNAMIC or n == DYNAMIC for m, n in zip(known, other))


def can_fold_into_consumer(op: object) -> bool:
    """Whether `op` is a cast that only forgets, so that its users may take its source."""
    return isinstance(op, CastLike) and is_as_static(op.operands[0].type, op.results[0].type)


def can_fold_into_producer(op: object) -> bool:
    """Whether `op` is a cast that only adds knowledge.

    That knowledge holds only where the cast runs, which the caller must check.
    """
    return isinstance(op, CastLike) and is_as_static(op.results[0].type, op.operands[0].type)


def uncast(value: Value) -> Value:
    """The source of a cast that may fold into its consumers; any other value is itself."""
    owner = value.owner
    return owner.operands[0] if isinstance(owner, Op) and can_fold_into_consumer(owner) else value


def behind_casts(value: Value) -> Value:
    """The same tensor or buffer before any cast, whatever its type is there."""
    while isinstance(cast := value.owner, CastLike):
        value = cast.operands[0]
    return value


def fold_operand_casts(op: Op) -> Folded:
    """A folder for ops that accept a more static type for any operand."""
    folded: Folded = None
    for position, value in enumerate(op.operands):
        if (source := uncast(value)) is not value:
            op.set_operand(position, source)
            folded = IN_PLACE
    return folded

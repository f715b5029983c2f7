"""Shapes of op, and checks, that several dialects have."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..ir import IN_PLACE, Folded, Op, Type, Value
from ..ir.constraints import BOOL_ATTR, I32_ATTR
from ..ir.fields import Operand, Operands, Property
from ..ir.interfaces import DestinationStyle
from ..ir.traits import PURE, RETURN_LIKE, TERMINATOR
from ..ir.types import BUFFERS, TENSORS, MemRefType
from ..syntax.formats import Directive, Writer
from ..syntax.tokens import Token
from .roles import BufferCast

if TYPE_CHECKING:
    from ..syntax.reader import Reader

# How an atomic update or a parallel reduction combines values, in the order that numbers them.
# Each applies to floats, or to integers of that signedness ("*" is any), in an `affine.parallel`.
COMBINERS = {
    "addf": "float",
    "addi": "*",
    "andi": "*",
    "assign": "anything",
    "maximumf": "float",
    "maxnumf": "nothing",
    "maxs": "s",
    "maxu": "u",
    "minimumf": "float",
    "minnumf": "nothing",
    "mins": "s",
    "minu": "u",
    "mulf": "float",
    "muli": "*",
    "ori": "*",
    "xori": "nothing",
}


class SingleYield(Op, traits=PURE | TERMINATOR):
    """`%x : type`, ending a body that computes one value."""

    value = Operand()
    format = "$value attr-dict `:` type($value)"

    def __init__(self, value: Value) -> None:
        super().__init__([value])


HINTS = "`,` custom<PrefetchHints>($is_write, $locality_hint, $is_data_cache)"


class PrefetchHints(Directive):
    rule = 'WORD "," "locality" "<" integer ">" "," WORD'

    @staticmethod
    def parse(r: Reader, intent: Token, locality: int, cache: Token) -> tuple[bool, int, bool]:
        if intent[0] not in ("read", "write"):
            raise r.op_error("rw specifier has to be 'read' or 'write'", r.op_offset)
        if cache[0] not in ("data", "instr"):
            raise r.op_error("cache type has to be 'data' or 'instr'", r.op_offset)
        return intent[0] == "write", locality, cache[0] == "data"

    @staticmethod
    def print(p: Writer, is_write: bool, locality: int, is_data: bool) -> None:
        p.write("write" if is_write else "read", ", locality<", locality, ">, ")
        p.write("data" if is_data else "instr")


class PrefetchLike(Op):
    """Its format has `HINTS` after the place."""

    is_write = Property(BOOL_ATTR, key="isWrite")
    locality_hint = Property(
        I32_ATTR.where("whose minimum value is 0 whose maximum value is 3", range(4).__contains__),
        key="localityHint",
    )
    is_data_cache = Property(BOOL_ATTR, key="isDataCache")


class YieldLike(Op, traits=PURE | TERMINATOR | RETURN_LIKE):
    """`return %a, %b : f32, i1`."""

    values = Operands()
    format = "attr-dict ($values^ `:` type($values))?"

    def __init__(self, values: Iterable[Value] = ()) -> None:
        super().__init__(values)


def check_that(op: Op, holds: bool, claim: str) -> None:
    if not holds:
        raise op.error(f"failed to verify that {claim}")


def quoted_types(types: Iterable[Type]) -> str:
    return ", ".join(f"'{type}'" for type in types)


def verify_destinations(op: DestinationStyle) -> None:
    """Each init is a buffer, or is a tensor that has a result of its type."""
    tensors = []
    for position in op.init_positions:
        type = op.operands[position].type
        if isinstance(type, TENSORS):
            tensors.append((position, type))
        elif not isinstance(type, BUFFERS):
            raise op.error(f"expected that operand #{position} is a tensor or a memref")
    if len(tensors) != len(op.results):
        raise op.error(
            f"expected the number of tensor results ({len(op.results)}) to be equal to the "
            f"number of output tensors ({len(tensors)})"
        )
    for (position, type), result in zip(tensors, op.results):
        if result.type is not type:
            raise op.error(
                f"expected type of operand #{position} ('{type}') to match type of "
                f"corresponding result ('{result.type}')"
            )


def fold_casts(op: Op, keep: Value | None = None) -> Folded:
    """A folder for ops that work on a ranked buffer of any type. It leaves the operand `keep`."""
    folded: Folded = None
    for position, value in enumerate(op.operands):
        cast = value.producer
        if not isinstance(cast, BufferCast) or cast is op or value is keep:
            continue
        if isinstance(cast.operands[0].type, MemRefType):
            op.set_operand(position, cast.operands[0])
            folded = IN_PLACE
    return folded

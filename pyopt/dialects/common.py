"""Shapes of op, and checks, that several dialects have."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from ..ir import IN_PLACE, Attributes, Folded, Op, Type, Value
from ..ir.constraints import BOOL_ATTR, I32_ATTR
from ..ir.fields import Operand, Operands, Property
from ..ir.interfaces import DestinationStyle
from ..ir.traits import PURE, RETURN_LIKE, TERMINATOR
from ..ir.types import BUFFERS, TENSORS, MemRefType
from ..syntax.tokens import Token

if TYPE_CHECKING:
    from ..syntax.printer import Printer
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

    def __init__(self, value: Value) -> None:
        super().__init__([value])

    @classmethod
    def parse(cls, r: Reader, use: Token, attributes: Attributes, type: Type) -> Self:
        return cls.create([r.value(use, type)], (), {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.value)
        p.attr_dict(self)
        p.write(" : ", self.value.type)


class PrefetchLike(Op):
    """Its form has the hints `, read, locality<3>, data` after the place."""

    is_write = Property(BOOL_ATTR, key="isWrite")
    locality_hint = Property(
        I32_ATTR.where("whose minimum value is 0 whose maximum value is 3", range(4).__contains__),
        key="localityHint",
    )
    is_data_cache = Property(BOOL_ATTR, key="isDataCache")

    @staticmethod
    def read_hints(r: Reader, intent: Token, locality: int, cache: Token) -> dict[str, object]:
        if intent[0] not in ("read", "write"):
            raise r.op_error("rw specifier has to be 'read' or 'write'", r.op_offset)
        if cache[0] not in ("data", "instr"):
            raise r.op_error("cache type has to be 'data' or 'instr'", r.op_offset)
        return {
            "is_write": intent[0] == "write",
            "locality_hint": locality,
            "is_data_cache": cache[0] == "data",
        }

    def print_hints(self, p: Printer) -> None:
        p.write(", write" if self.is_write else ", read", ", locality<", self.locality_hint, ">, ")
        p.write("data" if self.is_data_cache else "instr")


class YieldLike(Op, traits=PURE | TERMINATOR | RETURN_LIKE):
    """`return %a, %b : f32, i1`. A dialect's grammar names the form: `yield: yield_like`."""

    values = Operands()

    def __init__(self, values: Iterable[Value] = ()) -> None:
        super().__init__(values)

    @classmethod
    def parse(cls, r: Reader, form: tuple[Attributes, list[Value]]) -> Self:
        attributes, values = form
        return cls.create(values, (), {}, attributes)

    def print(self, p: Printer) -> None:
        p.attr_dict(self)
        if self.operands:
            p.write(" ")
            p.typed_values(self.operands)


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
        if cast is None or cast.name != "memref.cast" or cast is op or value is keep:
            continue
        if isinstance(cast.operands[0].type, MemRefType):
            op.set_operand(position, cast.operands[0])
            folded = IN_PLACE
    return folded

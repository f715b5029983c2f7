"""The kinds of `memref.atomic_rmw`, which are also those of `affine.parallel`'s reductions."""

from __future__ import annotations

from ..dialects import affine, memref
from ..ir import Attribute, Op
from ..ir.attributes import ArrayAttr, IntegerAttr
from ..ir.types import I64
from .changes import OLDEST, Inexpressible, is_before

# Each kind's first syntax. Up to 19 they were numbered in this order.
_SINCE = {
    **dict.fromkeys(("addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf"), OLDEST),
    **dict.fromkeys(("mins", "minu", "mulf", "muli"), OLDEST),
    **dict.fromkeys(("ori", "andi"), "14"),
    **dict.fromkeys(("maxnumf", "minnumf"), "19"),
    "xori": "22",
}
_NUMBERED = list(_SINCE)[:-1]

RENAMED_IN = "19"
OLD_NAMES = {"maximumf": "maxf", "minimumf": "minf"}
NEW_NAMES = {old: new for new, old in OLD_NAMES.items()}


def _kinds(op: memref.AtomicRMW | affine.Parallel) -> tuple[str, ...]:
    return op.reductions if isinstance(op, affine.Parallel) else (op.kind,)


def require_kinds_before(syntax: str, op: memref.AtomicRMW | affine.Parallel) -> None:
    for kind in _kinds(op):
        if not is_before(_SINCE[kind], syntax):
            raise Inexpressible(f"of the kind '{kind}'", _SINCE[kind])


def upgrade_numbers(op: Op) -> bool:
    def name(number: Attribute) -> str | Attribute:
        if isinstance(number, IntegerAttr) and 0 <= number.value < len(_NUMBERED):
            return _NUMBERED[number.value]
        return number

    if isinstance(op, memref.AtomicRMW) and (kind := op.properties.get("kind")):
        op.update(kind=name(kind))
    kinds = op.properties.get("reductions")
    if isinstance(op, affine.Parallel) and isinstance(kinds, ArrayAttr):
        op.update(reductions=[name(kind) for kind in kinds.elements])
    return True


def downgrade_numbers(op: memref.AtomicRMW | affine.Parallel) -> None:
    numbers = [IntegerAttr(_NUMBERED.index(kind), I64) for kind in _kinds(op)]
    if isinstance(op, affine.Parallel):
        op.set_property("reductions", ArrayAttr(numbers))
    else:
        op.set_property("kind", numbers[0])

"""Reductions: the kinds that atomics and `affine.parallel` name, and those that loops carry."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..dialects import arith
from ..ir import Attribute, Block, Builder, Op, Type, Value
from ..ir.interfaces import LoopLike
from ..ir.types import FloatType, IndexType, IntegerType
from .interfaces import Combiner

COMBINERS: dict[str, Callable[[Value, Value], Op]] = {
    "addf": arith.AddF,
    "mulf": arith.MulF,
    "maximumf": arith.MaximumF,
    "minimumf": arith.MinimumF,
    "maxnumf": arith.MaxNumF,
    "minnumf": arith.MinNumF,
    "addi": arith.AddI,
    "muli": arith.MulI,
    "andi": arith.AndI,
    "ori": arith.OrI,
    "xori": arith.XOrI,
    "maxs": arith.MaxSI,
    "mins": arith.MinSI,
    "maxu": arith.MaxUI,
    "minu": arith.MinUI,
}
_KINDS = {combiner: kind for kind, combiner in COMBINERS.items()}
_NOT_IDEMPOTENT = ("addf", "mulf", "addi", "muli", "xori")


def combiner_of(kind: str, type: Type) -> Op:
    """A sample of the op, which belongs to no program."""
    return COMBINERS[kind](*Block([type, type]).arguments)


def identity_of(kind: str, type: Type) -> Attribute:
    combiner = Combiner.of(combiner_of(kind, type))
    assert combiner is not None
    return combiner.identity


class Reduction(NamedTuple):
    """A loop yields `combiner(carried, term)`, and has no other use for what it carries there."""

    kind: str
    combiner: Op
    term: Value

    @property
    def is_exact(self) -> bool:
        """Whether regrouping its terms keeps the result, as far as its flags ask."""
        if self.kind in ("addf", "mulf"):
            return "reassoc" in getattr(self.combiner, "fastmath", ())
        return not any(getattr(self.combiner, "overflow_flags", ()))

    def restart(self, b: Builder, init: Value) -> Value:
        """What a further accumulator starts from, if the first starts from `init`."""
        identity = identity_of(self.kind, init.type)
        may_repeat = self.kind not in _NOT_IDEMPOTENT or init.owner.constant is identity
        return init if may_repeat else b.constant(identity)


def reduction_of(loop: LoopLike, position: int) -> Reduction | None:
    carried, result = loop.iter_args[position], loop.yielded[position]
    combiner = result.producer
    if not isinstance(carried.type, FloatType | IntegerType | IndexType):
        return None
    if type(combiner) not in _KINDS or carried.users != [combiner] or not result.has_one_use:
        return None
    assert combiner is not None
    (term,) = [value for value in combiner.operands if value is not carried]
    return Reduction(_KINDS[type(combiner)], combiner, term)

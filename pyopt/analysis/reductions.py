"""Reductions: the kinds that atomics and `affine.parallel` name, and those that loops carry."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ..dialects import arith
from ..dialects.arith.flags import WithOverflow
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
    is_used: bool  # Whether anything reads the total.

    @property
    def may_regroup(self) -> bool:
        """Whether another grouping of its terms keeps the results, as far as its flags ask."""
        if not self.is_used:
            return True
        if isinstance(self.combiner, arith.AddF | arith.MulF):
            return "reassoc" in self.combiner.fastmath
        return not (isinstance(self.combiner, WithOverflow) and any(self.combiner.overflow_flags))

    def restart(self, b: Builder, init: Value) -> Value:
        """What a further accumulator starts from, if the first starts from `init`."""
        identity = identity_of(self.kind, init.type)
        would_count_twice = self.kind in _NOT_IDEMPOTENT and init.owner.constant is not identity
        return b.constant(identity) if would_count_twice and self.is_used else init


def reduction_of(loop: LoopLike, position: int) -> Reduction | None:
    carried, result = loop.iter_args[position], loop.yielded[position]
    combiner = result.producer
    if not isinstance(carried.type, FloatType | IntegerType | IndexType):
        return None
    if type(combiner) not in _KINDS or carried.users != [combiner] or not result.has_one_use:
        return None
    assert combiner is not None
    (term,) = [value for value in combiner.operands if value is not carried]
    return Reduction(_KINDS[type(combiner)], combiner, term, loop.results[position].is_used)

"""Inserting ops at a place in the IR."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Self, TypeVar

from .attributes import IntegerAttr, TypedAttr
from .core import Block, Op, Value
from .folding import IN_PLACE, Index, constant_op, fold
from .interned import Attribute, Type
from .locations import UNKNOWN, Location
from .traits import CONSTANT
from .types import INDEX

OpT = TypeVar("OpT", bound=Op)


class Listener:
    """Hears of each change that a builder or a rewriter makes."""

    def inserted(self, op: Op) -> None:
        """The op is new, or has moved. Those inside it are announced only if they are clones."""

    def modified(self, op: Op) -> None: ...

    def replaced(self, op: Op, values: Sequence[Value | None]) -> None:
        """The op's uses are about to become uses of `values`."""

    def erased(self, op: Op) -> None:
        """The op is about to be erased; it still has its operands."""


class Builder:
    """Inserts `before` or `after` an op, or at the `start` or `end` of a block.

    Ops without a location get the builder's, which by default is that of the op it was placed by.
    """

    def __init__(
        self,
        *,
        before: Op | None = None,
        after: Op | None = None,
        start: Block | None = None,
        end: Block | None = None,
        location: Location | None = None,
        listener: Listener | None = None,
    ) -> None:
        anchor = before or after
        block = anchor.block if anchor else start or end
        assert block is not None, "a builder needs a place"
        self.block = block
        self.before = after.next if after else start.first if start else before
        anchor = anchor or block.parent_op
        self.location = location or (anchor.location if anchor else UNKNOWN)
        self.listener = listener

    def at(
        self,
        *,
        before: Op | None = None,
        after: Op | None = None,
        start: Block | None = None,
        end: Block | None = None,
        location: Location | None = None,
    ) -> Self:
        """A builder like this one, with its location and listener, in another place."""
        return type(self)(
            before=before,
            after=after,
            start=start,
            end=end,
            location=location or self.location,
            listener=self.listener,
        )

    def insert(self, op: OpT) -> OpT:
        self._place(op)
        self._announce(op)
        return op

    def value(self, op: Op) -> Value:
        """Inserts an op and gives its only result."""
        return self.insert(op).results[0]

    def clone(self, op: OpT, mapping: dict[Value, Value] | None = None) -> OpT:
        copy = op.clone(mapping)
        self._place(copy)
        self._announce(copy)
        if self.listener:
            for inner in copy.walk()[1:]:
                self.listener.inserted(inner)
        return copy

    def fold_all(self, op: Op) -> Sequence[Value]:
        """Inserts an op, unless it folds, and gives what stands for its results."""
        self._place(op)
        folded = None if op.traits & CONSTANT else fold(op)
        while folded is IN_PLACE:
            folded = fold(op)
        if folded is None:
            self._announce(op)
            return op.results
        values = [
            item if isinstance(item, Value) else self.constant(item, result.type, op)
            for item, result in zip(folded, op.results)
        ]
        op.erase()
        return values

    def fold(self, op: Op) -> Value:
        return self.fold_all(op)[0]

    def constant(
        self, value: Attribute, type: Type | None = None, folded: Op | None = None
    ) -> Value:
        if type is None:
            assert isinstance(value, TypedAttr)
            type = value.type
        op = constant_op(value, type, folded)
        assert op is not None, f"no op holds the constant {value}"
        return self.value(op)

    def index(self, index: Index) -> Value:
        """The value itself, or a new constant for a static index."""
        return self.constant(IntegerAttr(index, INDEX)) if isinstance(index, int) else index

    def indices(self, indices: Iterable[Index]) -> list[Value]:
        return [self.index(index) for index in indices]

    def _place(self, op: Op) -> None:
        assert self.before is None or self.before.parent is self.block, "the anchor has gone"
        self.block.insert(op, self.before)

    def _announce(self, new: Op) -> None:
        for op in new.walk() if new.regions else (new,):
            if op.location is UNKNOWN:
                op.location = self.location
                for region in op.regions:
                    for block in region.blocks:
                        for argument in block.arguments:
                            if argument.location is UNKNOWN:
                                argument.location = self.location
        if self.listener:
            self.listener.inserted(new)

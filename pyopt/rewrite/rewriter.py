"""Changing IR in such a way that a listener hears of every change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from ..ir import Block, Builder, Op, Region, Type, Value
from ..ir.locations import Location


class Rewritten:
    """The IR has changed."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "Rewritten()"


class Declined:
    """The IR is as it was, for a reason that the user can see. It is false."""

    __slots__ = ("reason",)

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"Declined({self.reason!r})"


Outcome = Rewritten | Declined
REWRITTEN = Rewritten()


def outcome_of(made: object) -> Outcome:
    """For a transformation that returns either what it made or a `Declined`."""
    return made if isinstance(made, Declined) else REWRITTEN


class Rewriter(Builder):
    """A builder that can also replace, change, move and erase.

    Changes return `REWRITTEN`, so that a pattern can end with `return rw.replace(...)`. If the op
    that it inserts before is moved, the rewriter follows; if erased, it goes on to the next.
    """

    _origin: Rewriter | None = None  # Whose `at` made this one.

    def at(
        self,
        *,
        before: Op | None = None,
        after: Op | None = None,
        start: Block | None = None,
        end: Block | None = None,
        location: Location | None = None,
    ) -> Self:
        rewriter = super().at(before=before, after=after, start=start, end=end, location=location)
        rewriter._origin = self
        return rewriter

    # Ops.

    def replace(self, op: Op, new: Op | Value | Sequence[Value | None]) -> Rewritten:
        """Gives the op's uses to `new`, and erases it. A detached `new` op is inserted first.

        None may stand for a result that is unused.
        """
        if isinstance(new, Op) and new.parent is None:
            self.insert(new)
            for old, result in zip(op.results, new.results):
                result.name = result.name or old.name
        self.replace_results(op, new)
        return self.erase(op)

    def replace_results(self, op: Op, new: Op | Value | Sequence[Value | None]) -> Rewritten:
        """Gives the op's uses to `new`, and leaves the op."""
        values = new.results if isinstance(new, Op) else (new,) if isinstance(new, Value) else new
        assert len(values) == len(op.results), f"{len(values)} values for {op.name}'s results"
        if self.listener:
            self.listener.replaced(op, values)
        for result, value in zip(op.results, values):
            if value is not None:
                self.replace_uses(result, value)
        return REWRITTEN

    def replace_uses(
        self, old: Value, new: Value, where: Callable[[Op, int], bool] | None = None
    ) -> Rewritten:
        """`where` takes a user and the position of its operand."""
        listener = self.listener
        for user, position in old.uses:
            if where is None or where(user, position):
                user.set_operand(position, new)
                if listener:
                    listener.modified(user)
        return REWRITTEN

    def erase(self, op: Op) -> Rewritten:
        """Erases an op whose results are unused, with all inside it."""
        rewriter: Rewriter | None = self
        while rewriter is not None:
            if rewriter.before is op:
                rewriter.block, rewriter.before = op.block, op.next
            rewriter = rewriter._origin
        if self.listener:
            for region in reversed(op.regions):
                for block in reversed(region.blocks):
                    for inner in reversed(block):
                        self.erase(inner)
            self.listener.erased(op)
        op.erase()
        return REWRITTEN

    def modified(self, op: Op) -> Rewritten:
        """Announces a change that was made to the op directly."""
        if self.listener:
            self.listener.modified(op)
        return REWRITTEN

    @contextmanager
    def modify(self, op: Op) -> Iterator[None]:
        """`with rw.modify(op):` changes the op directly."""
        yield
        self.modified(op)

    def update(self, op: Op, /, **fields: object) -> Rewritten:
        """Changes operand and property fields by name."""
        op.update(**fields)
        return self.modified(op)

    def set_operand(self, op: Op, position: int, value: Value) -> Rewritten:
        op.set_operand(position, value)
        return self.modified(op)

    def set_operands(self, op: Op, values: Iterable[Value]) -> Rewritten:
        op.set_operands(values)
        return self.modified(op)

    def retype(self, value: Value, type: Type) -> Rewritten:
        """Changes the type of a result or a block argument. The caller sees to its users."""
        value.type = type
        if self.listener and (owner := value.producer or value.block.parent_op):
            self.listener.modified(owner)
        return REWRITTEN

    def move(
        self,
        op: Op,
        *,
        before: Op | None = None,
        after: Op | None = None,
        start: Block | None = None,
        end: Block | None = None,
    ) -> Rewritten:
        """Moves the op to the given place, or else to the rewriter's."""
        block, anchor = self._resolve(before, after, start, end)
        if anchor is not op:
            op.detach()
            block.insert(op, anchor)
        if self.listener:
            self.listener.inserted(op)
        return REWRITTEN

    # Blocks.

    def inline_block(
        self,
        block: Block,
        arguments: Sequence[Value] = (),
        *,
        before: Op | None = None,
        end: Block | None = None,
    ) -> Rewritten:
        """Moves a block's ops, terminator included, to the given place or the rewriter's.

        `arguments` replace the block's own, and the block is erased.
        """
        assert len(arguments) == len(block.arguments), "each block argument needs a value"
        target, anchor = self._resolve(before, None, None, end)
        for argument, value in zip(block.arguments, arguments):
            self.replace_uses(argument, value)
        for op in block:
            self.move(op, before=anchor, end=target)
        if self.block is block:
            self.block, self.before = target, self.before or anchor
        block.detach()
        return REWRITTEN

    def merge_blocks(
        self, source: Block, target: Block, arguments: Sequence[Value] = ()
    ) -> Rewritten:
        """Inlines `source` at the end of `target`."""
        return self.inline_block(source, arguments, end=target)

    def replace_with_block(
        self, op: Op, block: Block, arguments: Sequence[Value] = ()
    ) -> Rewritten:
        """Puts a block's statements in the op's place; what the block yields replaces the op."""
        terminator = block.terminator
        self.inline_block(block, arguments, before=op)
        self.replace(op, terminator.operands)
        return self.erase(terminator)

    def split_block(self, block: Block, before: Op | None) -> Block:
        """Moves `before` and all after it to a new block, which follows this one."""
        rest = block.split_before(before)
        if self.listener:
            for op in reversed(rest):
                self.listener.inserted(op)
        return rest

    def erase_block(self, block: Block) -> Rewritten:
        for op in reversed(block):
            self.erase(op)
        block.detach()
        return REWRITTEN

    def inline_region(self, region: Region, target: Region, position: int | None = None) -> None:
        """Moves a region's blocks into another, by default at its end."""
        position = len(target.blocks) if position is None else position
        for offset, block in enumerate(region.take().blocks):
            target.insert(position + offset, block)

    def _resolve(
        self, before: Op | None, after: Op | None, start: Block | None, end: Block | None
    ) -> tuple[Block, Op | None]:
        if after:
            return after.block, after.next
        if start:
            return start, start.first
        if end and not before:
            return end, None
        anchor = before or self.before
        return anchor.block if anchor else self.block, anchor

    def _place(self, op: Op) -> None:
        if self.before is not None:
            self.block = self.before.block
        self.block.insert(op, self.before)

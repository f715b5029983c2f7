"""Edits that patterns on ops with regions share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pyopt.ir import Block, Op, Region, Type, Value
from pyopt.rewrite import Outcome, Rewriter

OpT = TypeVar("OpT", bound=Op)


def with_results(rw: Rewriter, op: OpT, types: Iterable[Type], *, attributes: bool = True) -> OpT:
    """Inserts a twin of the op with other result types, and moves the op's regions into it."""
    regions = [Region() for _ in op.regions]
    kept = op.attributes if attributes else {}
    twin = rw.insert(op.create(op.operands, types, op.properties, kept, regions))
    for old, new in zip(op.regions, regions):
        rw.inline_region(old, new)
    return twin


def keep_results(rw: Rewriter, op: Op, kept: Sequence[Value]) -> Outcome:
    """Replaces the op by a twin with only these results. The others must be unused."""
    renewed = dict(zip(kept, with_results(rw, op, [result.type for result in kept]).results))
    return rw.replace(op, [renewed.get(result) for result in op.results])


def set_yielded(rw: Rewriter, block: Block, values: Iterable[Value]) -> None:
    end = block.terminator
    rw.at(before=end, location=end.location).replace(end, end.create(values))


def only_statement(block: Block) -> Op | None:
    """The op before the terminator, if there is exactly one."""
    first = block.first
    return first if first and first.next is block.last else None


def is_empty(block: Block | None) -> bool:
    """Whether the block is absent, or holds only its terminator."""
    return block is None or block.first is block.last

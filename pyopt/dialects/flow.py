"""Which of an op's regions run, and the values that flow into, between and out of them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..ir import Op, Region, Value
from ..ir.core import Use
from ..ir.interfaces import LoopLike

Known = Callable[[Value], int | None]  # The integer that a value holds, as `constant_int` tells.


class Edge(NamedTuple):
    """An op, or a terminator in it, passes its operands from `start` on to `inputs`.

    Those are arguments of the `target` region or, without one, the op's results.
    """

    source: Op
    start: int
    inputs: Sequence[Value]
    target: Region | None = None

    @classmethod
    def bare(cls, source: Op, target: Region | None = None) -> Edge:
        """Passes control, but no values."""
        return cls(source, len(source.operands), (), target)

    @property
    def values(self) -> Sequence[Value]:
        return self.source.operands[self.start :]

    def fits(self, trips: int | None, loop: Op) -> bool:
        """Whether a loop that runs its one region so many times may take this edge."""
        if trips is None:
            return True
        if self.source is loop:
            return (trips > 0) == (self.target is not None)
        return trips > 1 or self.target is None

    def mismatch(self) -> str | None:
        if len(self.values) != len(self.inputs):
            return (
                f"region branch point has {len(self.values)} operands, "
                f"but region successor needs {len(self.inputs)} inputs"
            )
        for position, (value, input) in enumerate(zip(self.values, self.inputs)):
            if value.type is not input.type:
                return (
                    f"successor operand type #{position} '{value.type}' should match "
                    f"successor input type #{position} '{input.type}'"
                )
        return None


class RegionBranch(Op):
    """Control moves along `edges`: from the op into its regions, between them, and out.

    An argument or a result that edges feed is a copy of what they pass. The op itself makes any
    other, such as an induction variable or the result of a parallel loop.
    """

    is_parallel = False  # Whether runs of its region may overlap.

    def edges(self) -> Sequence[Edge]:
        raise NotImplementedError

    def may_take(self, edge: Edge, known: Known) -> bool:
        """False if what is known of the operands rules the edge out."""
        return True

    def feeds(self) -> dict[Value, list[Use]]:
        """For each argument or result that is a copy, the operands that it may be a copy of."""
        feeds: dict[Value, list[Use]] = {}
        for source, start, inputs, _ in self.edges():
            for position, input in enumerate(inputs, start):
                feeds.setdefault(input, []).append((source, position))
        return feeds

    def receivers(self, source: Op, position: int) -> list[Value]:
        """Where an operand of the op, or of a terminator in it, may be passed."""
        edges = [edge for edge in self.edges() if edge.source is source and edge.start <= position]
        return [edge.inputs[position - edge.start] for edge in edges]

    def may_follow(self, first: Region, second: Region) -> bool:
        """Whether one run of the op may enter `second` after it has left `first`."""
        edges = [edge for edge in self.edges() if edge.source is not self]
        reached = [first]
        for region in reached:
            targets = [edge.target for edge in edges if edge.source.block.parent is region]
            if second in targets:
                return True
            reached += [target for target in targets if target and target not in reached]
        return False

    def repeats(self, region: Region) -> bool:
        return self.may_follow(region, region)

    def verify_no_arguments(self) -> None:
        for position, region in enumerate(self.regions):
            if region.blocks and region.entry.arguments:
                raise self.error(f"region #{position} should have no arguments")

    def verify_region_signature(self) -> None:
        for edge in self.edges():
            if problem := edge.mismatch():
                source, target = edge.source, edge.target
                start = "parent" if source is self else f"Operation {source.name}"
                end = "parent" if target is None else f"Region #{self.regions.index(target)}"
                error = self.error(f"along control flow edge from {start} to {end}: {problem}")
                raise error.note("region branch point", source.location)


def loop_edges(loop: LoopLike) -> list[Edge]:
    """Of a loop whose last operands are carried through its one block, which may never run."""
    body, start = loop.regions[0], len(loop.operands) - len(loop.loop_inits)
    end, arguments, results = body.entry.terminator, loop.iter_args, loop.results
    return [
        Edge(loop, start, arguments, body),
        Edge(loop, start, results),
        Edge(end, 0, arguments, body),
        Edge(end, 0, results),
    ]


def parallel_edges(loop: LoopLike) -> list[Edge]:
    """Of a loop whose iterations pass nothing to each other."""
    body = loop.regions[0]
    sources = loop, body.entry.terminator
    return [Edge.bare(source, target) for source in sources for target in (body, None)]


def choice_edges(op: Op, terminator: type[Op]) -> list[Edge]:
    """Of an op that runs one of its regions once. An empty region does nothing."""
    ends = [block.last for region in op.regions for block in region.blocks]
    skip = Edge(op, len(op.operands), op.results)
    entries = [Edge.bare(op, region) if region.blocks else skip for region in op.regions]
    return entries + [Edge(end, 0, op.results) for end in ends if isinstance(end, terminator)]


def verify_carried(loop: LoopLike) -> None:
    """What a loop carries has one type as an init, an argument, a yielded value and a result."""
    inits, arguments, yielded = loop.loop_inits, loop.iter_args, loop.yielded
    if len(inits) != len(arguments):
        raise loop.error(
            f"different number of inits and region iter_args: {len(inits)} != {len(arguments)}"
        )
    if yielded and len(yielded) != len(arguments):
        raise loop.error(
            "different number of region iter_args and yielded values: "
            f"{len(arguments)} != {len(yielded)}"
        )
    if len(loop.results) != len(arguments):
        raise loop.error(
            "different number of loop results and region iter_args: "
            f"{len(loop.results)} != {len(arguments)}"
        )

    def check(position: int, first: str, a: Value, second: str, b: Value) -> None:
        if a.type is not b.type:
            raise loop.error(
                f"{position}-th {first} and {position}-th {second} have different type: "
                f"'{a.type}' != '{b.type}'"
            )

    for position, argument in enumerate(arguments):
        check(position, "init", inits[position], "region iter_arg", argument)
        if yielded:
            check(position, "region iter_arg", argument, "yielded value", yielded[position])
    for result, argument in zip(loop.results, arguments):
        check(result.index, "region iter_arg", argument, "loop result", result)

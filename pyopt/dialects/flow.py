"""The values that flow into, between and out of an op's regions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..ir import Op, Region, Value
from ..ir.interfaces import LoopLike


class Edge(NamedTuple):
    """An op, or a terminator in it, passes its operands from `start` on to `inputs`.

    Those are arguments of the `target` region or, without one, the op's results.
    """

    source: Op
    start: int
    inputs: Sequence[Value]
    target: Region | None = None

    @property
    def values(self) -> Sequence[Value]:
        return self.source.operands[self.start :]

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
    """Its regions' arguments and its results are copies of values that it is passed."""

    def edges(self) -> Sequence[Edge]:
        raise NotImplementedError

    def verify_no_arguments(self) -> None:
        for position, region in enumerate(self.regions):
            if region.blocks and region.entry.arguments:
                raise self.error(f"region #{position} should have no arguments")

    def verify_regions(self) -> None:
        for edge in self.edges():
            if problem := edge.mismatch():
                source, target = edge.source, edge.target
                start = "parent" if source is self else f"Operation {source.name}"
                end = "parent" if target is None else f"Region #{self.regions.index(target)}"
                error = self.error(f"along control flow edge from {start} to {end}: {problem}")
                raise error.note("region branch point", source.location)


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

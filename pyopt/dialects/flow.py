"""Checks on the values that flow into, between and out of an op's regions."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir import Op, Region, Value
from ..ir.interfaces import LoopLike


def verify_edge(op: Op, source: Op, values: Sequence[Value], target: Region | None) -> None:
    """`source`, which is `op` or a terminator in it, passes values to a region or to the results.

    A loop's induction variables receive nothing.
    """
    inputs: Sequence[Value] = op.results
    if target is not None:
        skipped = len(op.induction_vars) if isinstance(op, LoopLike) else 0
        inputs = target.entry.arguments[skipped:]
    if len(values) != len(inputs):
        problem = (
            f"region branch point has {len(values)} operands, "
            f"but region successor needs {len(inputs)} inputs"
        )
    else:
        for position, (value, input) in enumerate(zip(values, inputs)):
            if value.type is not input.type:
                problem = (
                    f"successor operand type #{position} '{value.type}' should match "
                    f"successor input type #{position} '{input.type}'"
                )
                break
        else:
            return
    start = "parent" if source is op else f"Operation {source.name}"
    end = "parent" if target is None else f"Region #{op.regions.index(target)}"
    error = op.error(f"along control flow edge from {start} to {end}: {problem}")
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

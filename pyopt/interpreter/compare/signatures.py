"""Finding a function's results again, after a pass has moved them in its signature."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from typing import Literal, NamedTuple

from ...ir import Type
from ...ir.types import BUFFERS, I1, FunctionType, ShapedType, compatible_shapes, element_type

_MOST_TRIED = 2000


class Place(NamedTuple):
    """An old result is now one of these results, or is left in one of these buffer arguments."""

    kind: Literal["result", "argument"]
    positions: Sequence[int]


def _fits(old: Type, new: Type) -> bool:
    """Tensors may have become buffers, and sizes more or less static."""
    return element_type(old) is element_type(new) and compatible_shapes(old, new)


def _all_fit(old: Sequence[Type], new: Sequence[Type]) -> bool:
    return len(old) == len(new) and all(map(_fits, old, new))


def placements(old: FunctionType, new: FunctionType) -> Iterator[list[Place]]:
    """Each way in which the types allow the old results to have been moved.

    A shaped result may have been dropped, being an argument. All the others may have become
    further arguments. A function may also return a flag for each buffer, after its results.
    """
    count = len(old.inputs)
    extra, results = new.inputs[count:], new.results
    if not _all_fit(old.inputs, new.inputs[:count]):
        return
    flags = (I1,) * sum(isinstance(type, BUFFERS) for type in results)
    if results[len(old.results) :] == flags:
        results = results[: len(old.results)]
    shaped = [i for i, type in enumerate(old.results) if isinstance(type, ShapedType)]
    missing = len(old.results) - len(results) - len(extra)
    buffers = [i for i in range(count) if isinstance(new.inputs[i], BUFFERS)]
    homes = {i: [j for j in buffers if _fits(old.results[i], new.inputs[j])] for i in shaped}
    choices = combinations([i for i in shaped if homes[i]], missing) if missing >= 0 else ()
    for dropped in islice(choices, _MOST_TRIED):
        passed = [i for i in shaped if i not in dropped] if extra else []
        kept = [i for i in range(len(old.results)) if i not in dropped and i not in passed]
        moved = [old.results[i] for i in kept + passed]
        if len(passed) == len(extra) and _all_fit(moved, results + extra):
            places = {i: Place("argument", homes[i]) for i in dropped}
            places |= {i: Place("argument", [j]) for j, i in enumerate(passed, count)}
            places |= {i: Place("result", [j]) for j, i in enumerate(kept)}
            yield [places[i] for i in range(len(old.results))]

"""Memory that notices when iterations that run together depend on each other, and can be undone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...ir import Op
from ..elements import Array
from ..values import Allocation, Draft, Tensor

_SHADOWS_KEPT = 16


class Conflict(Exception):
    """One iteration of the loop wrote an element that another one touched."""

    def __init__(self, loop: Op) -> None:
        self.loop = loop


class Iterations(NamedTuple):
    """Which of a group of iterations each lane belongs to.

    Numbers only grow: a group's is below its `ids`, and above all those of earlier groups. So what
    those left in a `_Shadow` needs no clearing.
    """

    loop: Op
    group: int
    ids: Array


class _Shadow:
    """Who has touched each element of an allocation."""

    def __init__(self, size: int) -> None:
        self.toucher = np.zeros(size, np.int64)  # An iteration, or its group if several have.
        self.writer = np.zeros(size, np.int64)  # A group.

    def touch(self, addresses: Array, lanes: Iterations, is_write: bool) -> None:
        earlier = self.toucher[addresses]
        self.toucher[addresses] = lanes.ids
        is_shared = (earlier >= lanes.group) & (earlier != lanes.ids)
        is_shared |= self.toucher[addresses] != lanes.ids
        if is_write:
            self.writer[addresses] = lanes.group
        if is_shared.any():
            shared = addresses[is_shared]
            self.toucher[shared] = lanes.group
            if (self.writer[shared] == lanes.group).any():
                raise Conflict(lanes.loop)


class Memory:
    """Loads and stores at an address for each lane."""

    def __init__(self) -> None:
        self._numbers_given = 1
        self._shadows: dict[tuple[object, int], _Shadow] = {}  # By name and depth of loop.
        self._names: dict[Allocation, object] = {}  # Of those that may be stored to.
        self._journal: list[tuple[Allocation, Any, Tensor]] = []
        self._unjournalled: dict[Allocation, int] = {}  # Stores until a whole copy is cheaper.

    def watch(self, allocations: Iterable[Allocation]) -> None:
        """Starts an attempt, which will store only to these and to memory of its own."""
        self._names = {allocation: allocation for allocation in allocations}
        self._unjournalled = {each: each.cells.data.size // 8 for each in self._names}
        self._journal = []
        if len(self._shadows) > _SHADOWS_KEPT:
            self._shadows = {}

    def watch_private(self, maker: Op, allocation: Allocation) -> None:
        """Adds memory that takes the place of what the op made last."""
        self._names = {each: name for each, name in self._names.items() if name is not maker}
        self._names[allocation] = maker
        self._shadows = {key: each for key, each in self._shadows.items() if key[0] is not maker}

    def begin(self, loop: Op, count: int) -> Iterations:
        group = self._numbers_given
        self._numbers_given += count + 1
        return Iterations(loop, group, np.arange(group + 1, self._numbers_given))

    def as_one(self, lanes: Iterations) -> Iterations:
        """For a touch in which the lanes cannot conflict with each other, only with others."""
        self._numbers_given += 1
        return lanes._replace(ids=np.full_like(lanes.ids, self._numbers_given - 1))

    def load(self, source: Allocation, addresses: Any, lanes: Sequence[Iterations]) -> Tensor:
        if source in self._names:
            self._touch(source, addresses, lanes, is_write=False)
        undefined = source.cells.undefined[addresses]
        return Tensor(source.cells.data[addresses], undefined if undefined.any() else None)

    def cells_to_write(
        self, target: Allocation, addresses: Array, lanes: Sequence[Iterations]
    ) -> Draft:
        """The allocation's cells, of which the caller will write those at the addresses."""
        self._touch(target, addresses, lanes, is_write=True)
        if target in self._unjournalled:
            self._unjournalled[target] -= len(addresses)
            if self._unjournalled[target] < 0:
                del self._unjournalled[target]
                self._journal.append((target, ..., Draft.copying(target.cells)))
            else:
                self._journal.append((target, addresses, self.load(target, addresses, ())))
        return target.cells

    def undo(self) -> None:
        """Takes back the attempt's stores."""
        while self._journal:
            target, addresses, contents = self._journal.pop()
            target.cells.write(addresses, contents)

    def _touch(
        self, allocation: Allocation, addresses: Any, lanes: Sequence[Iterations], is_write: bool
    ) -> None:
        for depth, iterations in enumerate(lanes):
            key = (self._names[allocation], depth)
            if key not in self._shadows:
                self._shadows[key] = _Shadow(allocation.cells.data.size)
            each = np.broadcast_to(addresses, iterations.ids.shape)
            self._shadows[key].touch(each, iterations, is_write)

"""Following tensors along the chains of values that may share a buffer."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse
from typing import NamedTuple

from pyopt.analysis.dominance import post_order
from pyopt.ir import Block, Op, Region, Value
from pyopt.ir.core import Use
from pyopt.ir.interfaces import Branch
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.traits import TERMINATOR

from ..bufferizable import Alias, Bufferizable, Source, UnknownModel
from .options import Options


class Summary(NamedTuple):
    """What a function does to buffers. Arguments and results are given by position."""

    reads: frozenset[int]
    writes: frozenset[int]
    overlaps: frozenset[tuple[int, int]]  # An argument, and a result that may share its buffer.
    returns: dict[int, int]  # The argument that a result is sure to be.
    read_only: frozenset[int] = frozenset()  # The results that may be constants.
    shared: Sequence[tuple[int, int]] = ()  # The results that may share a buffer.


def owner_of(value: Value) -> Op:
    """The op that has the value as a result, or as an argument of a block."""
    owner = value.producer or value.block.parent_op
    assert owner is not None
    return owner


class Flow:
    """Puts questions to the ops' models, and remembers the answers that take a search."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.symbols = SymbolTables()
        self.summaries: dict[Op, Summary] = {}
        self._models: dict[Op, Bufferizable] = {}
        self._read: dict[Value, bool] = {}
        self._definitions: dict[Value, Sequence[Value]] = {}
        self._written: dict[Value, bool] = {}
        self._same: dict[Value, Value] = {}
        self._ranks: dict[Region, dict[Block, int]] = {}

    def model(self, op: Op) -> Bufferizable:
        model = self._models.get(op)
        if model is None:
            known = Bufferizable.of(op) if self.is_selected(op) else None
            model = self._models[op] = known or UnknownModel(op)
            model.flow = self
        return model

    def is_selected(self, op: Op) -> bool:
        """Whether the options let the op be bufferized, and the ops that must change with it."""
        if not self.options.allows(op.dialect):
            return False
        model = Bufferizable.of(op) if self.options.dialect_filter else None
        return not model or all(self.options.allows(each.dialect) for each in model.partners())

    def knows(self, op: Op) -> bool:
        """Whether the op is to be bufferized, if it has tensors."""
        return not isinstance(self.model(op), UnknownModel)

    def reads(self, use: Use) -> bool:
        return self.model(use[0]).reads(use[1])

    def writes(self, use: Use) -> bool:
        return self.model(use[0]).writes(use[1])

    def aliases(self, use: Use) -> Sequence[Alias]:
        return self.model(use[0]).aliases(use[1])

    def sources(self, value: Value) -> Sequence[Source]:
        return self.model(owner_of(value)).sources(value)

    def is_writable(self, value: Value) -> bool:
        return self.model(owner_of(value)).is_writable(value)

    # Forwards.

    def needs_elements(self, use: Use) -> bool:
        """Whether the op reads the operand, or makes a view of it that is read."""
        if self.reads(use):
            return True
        return not self.writes(use) and any(self.is_read(v) for v, _ in self.aliases(use))

    def is_read(self, value: Value) -> bool:
        """Whether some op reads it, or a view of it."""
        if value in self._read:
            return self._read[value]
        viewed: dict[Value, Value | None] = {value: None}  # What each value was reached from.
        pending = [value]
        while pending:
            view = pending.pop()
            if self._read.get(view) or any(map(self.reads, view.use_set)):
                link: Value | None = view
                while link is not None:
                    self._read[link], link = True, viewed[link]
                return True
            for use in filterfalse(self.writes, view.use_set):
                for alias, _ in self.aliases(use):
                    if alias not in viewed and self._read.get(alias) is not False:
                        viewed[alias] = view
                        pending.append(alias)
        self._read.update(dict.fromkeys(viewed, False))
        return False

    def risky_uses(self, values: Iterable[Value]) -> Iterator[Use]:
        """The uses, of these or of views of them, that write or that pass the buffer on."""
        pending = list(values)
        seen = set(pending)
        while pending:
            for use in pending.pop().use_set:
                if self.writes(use) or use[0].traits & TERMINATOR:
                    yield use
                    continue
                views = [view for view, _ in self.aliases(use) if view not in seen]
                seen.update(views)
                pending += views

    # Backwards.

    def arrivals(self, argument: Value) -> list[Use]:
        """The operands that branches pass to a block's argument, those of back edges last."""
        region = argument.block.region
        if region not in self._ranks:
            self._ranks[region] = {block: -i for i, block in enumerate(post_order(region.entry))}
        ranks = self._ranks[region]
        uses: list[Use] = [
            (branch, branch.successor_positions(successor)[argument.index])
            for branch, successor in argument.block.use_set
            if isinstance(branch, Branch) and branch.block in ranks
        ]
        return sorted(uses, key=lambda use: ranks[use[0].block])

    def origins(self, value: Value, stop: Callable[[Value], bool]) -> Iterator[Value]:
        """Where the chains of sources end: at a value to `stop` at, or at one without sources."""
        seen, pending = {value}, [value]
        while pending:
            value = pending.pop()
            sources = () if stop(value) else self.sources(value)
            if not sources:
                yield value
            for source in sources:
                if source.value not in seen:
                    seen.add(source.value)
                    pending.append(source.value)

    def is_written(self, value: Value) -> bool:
        """Whether its elements are set where it is defined, unlike a view's or an empty's."""
        if value not in self._written:
            self._written[value] = self._is_written(value)
        return self._written[value]

    def _is_written(self, value: Value) -> bool:
        op = value.owner
        if isinstance(op, Block):
            return True
        sources = self.sources(value)
        if not sources:
            return not self.model(op).is_undefined(value)
        if any(self.writes(source.use) for source in sources):
            return True

        def stop(inner: Value) -> bool:
            return not op.defines(inner) or self.is_written(inner)

        origins = (origin for source in sources for origin in self.origins(source.value, stop))
        return any(op.defines(origin) and self.is_written(origin) for origin in origins)

    def definitions(self, value: Value) -> Sequence[Value]:
        """The values whose elements it shows: none, if those are undefined."""
        known = self._definitions
        if value not in known:
            found: dict[Value, None] = {}
            for origin in self.origins(value, lambda v: v in known or self.is_written(v)):
                own = [origin] if self.is_written(origin) else []
                found.update(dict.fromkeys(known.get(origin, own)))
            known[value] = list(found)
        return known[value]

    # What the analysis found.

    def are_same(self, a: Value, b: Value) -> bool:
        """Whether both are known to have one buffer."""
        return self._same.get(a, a) is self._same.get(b, b)

    def mark_same(self, result: Value, source: Value) -> None:
        self._same[result] = self._same.get(source, source)

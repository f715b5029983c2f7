"""Which buffers may overlap, and which ops may read or write one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import product

from ..context import current_run
from ..dialects.flow import RegionBranch
from ..ir import Op, Value
from ..ir.symbols import SymbolTables, nearest_symbol_table
from .interfaces import Aliasing, Call, Function

_Pairs = frozenset[tuple[Value, Value]]
_MAX_COPIES = 32  # That one query follows, so that it takes bounded time.


def _origin(buffer: Value) -> Aliasing | None:
    return Aliasing.of(buffer.producer) if buffer.producer else None


def storage_of(buffer: Value) -> Value:
    """The buffer that this one is a view of, at any remove."""
    seen = set()
    while (origin := _origin(buffer)) and (source := origin.viewed(buffer)) and source not in seen:
        seen.add(source)
        buffer = source
    return buffer


def _storages_of(buffer: Value) -> list[Value]:
    """All that it may be a view of, if it has been passed through loops and branches."""
    reached, storages = [storage_of(buffer)], []
    for value in reached:
        op = value.producer or value.block.parent_op
        feeds = op.feeds().get(value) if isinstance(op, RegionBranch) else None
        if feeds and len(reached) < _MAX_COPIES:
            passed = {storage_of(source.operands[position]): None for source, position in feeds}
            reached += [each for each in passed if each not in reached]
        else:
            storages.append(value)
    return storages


def is_fresh(buffer: Value) -> bool:
    origin = _origin(buffer)
    return origin is not None and origin.is_fresh(buffer)


def _global_name(buffer: Value) -> Hashable | None:
    origin = _origin(buffer)
    return origin.global_name(buffer) if origin else None


class Aliases:
    """Two arguments of a function are distinct, unless a call in the module may pass one buffer."""

    def __init__(self) -> None:
        # Finding the calls takes a walk of the module, which must not be made for each function.
        shared = current_run().shared
        self._calls: dict[object, dict[Op | None, list[Call]]] = {} if shared is None else shared

    def may_overlap(self, a: Value, b: Value, asked: _Pairs = frozenset()) -> bool:
        """The pairs of arguments in `asked` are being traced to their callers already."""
        pairs = product(_storages_of(a), _storages_of(b))
        return any(self._may_coincide(*pair, asked) for pair in pairs)

    def _may_coincide(self, a: Value, b: Value, asked: _Pairs) -> bool:
        if a is b or not (_has_known_origin(a) and _has_known_origin(b)):
            return True
        if is_fresh(a) or is_fresh(b):
            return False
        if None not in (names := (_global_name(a), _global_name(b))):
            return names[0] == names[1]
        function = _function_taking(a)
        if function is None or function is not _function_taking(b):
            return True
        return (a, b) not in asked and any(
            self.may_overlap(call.arguments[a.index], call.arguments[b.index], asked | {(a, b)})
            for call in self._calls_to(function)
        )

    def may_access(self, op: Op, buffer: Value, *kinds: str) -> bool:
        """Whether the op itself, apart from those inside it, may have such an effect."""
        effects = op.effects()
        return effects is None or any(
            kind in kinds and (value is None or self.may_overlap(value, buffer))
            for kind, value in effects
        )

    def _calls_to(self, function: Op) -> Sequence[Call]:
        table = nearest_symbol_table(function) or function
        known = self._calls.get((Aliases, table))
        if known is None or any(call.op.parent is None for call in known[function]):
            known = self._calls[Aliases, table] = defaultdict(list)
            symbols = SymbolTables()
            for call in filter(None, map(Call.of, table.walk())):
                known[symbols.lookup(call.op, call.callee)].append(call)
        return known[function]


def _has_known_origin(buffer: Value) -> bool:
    return is_fresh(buffer) or _global_name(buffer) is not None or bool(_function_taking(buffer))


def _function_taking(value: Value) -> Op | None:
    op = value.block.parent_op
    function = Function.of(op) if op else None
    return op if function and value.owner is function.body.entry else None


def local_readers(buffer: Value) -> list[Op] | None:
    """All ops that may read the buffer, if it is allocated here and never escapes."""
    storage = storage_of(buffer)
    if not is_fresh(storage):
        return None
    readers, views = [], [storage]
    while views:
        view = views.pop()
        for user in view.users:
            kinds = [kind for kind, value in user.effects() or () if value is view]
            if aliasing := Aliasing.of(user):
                views += [result for result in user.results if aliasing.viewed(result) is view]
            elif not kinds:
                return None
            if "read" in kinds:
                readers.append(user)
    return readers

"""Which buffers may overlap, and which ops may read or write one."""

from __future__ import annotations

from ..dialects import func, memref
from ..dialects.memref.allocation import AllocLike
from ..dialects.memref.casts import ViewLike, storage_of
from ..ir import Op, Value
from ..ir.symbols import nearest_symbol_table


class Aliases:
    """Two arguments of a function are distinct, unless a call in the module may pass one buffer."""

    def __init__(self) -> None:
        self._calls: dict[func.Func, list[func.Call]] = {}

    def may_overlap(
        self, a: Value, b: Value, asked: frozenset[tuple[Value, Value]] = frozenset()
    ) -> bool:
        a, b = storage_of(a), storage_of(b)
        if a is b or not (_has_known_origin(a) and _has_known_origin(b)):
            return True
        if isinstance(a.owner, AllocLike) or isinstance(b.owner, AllocLike):
            return False
        if isinstance(a.owner, memref.GetGlobal) and isinstance(b.owner, memref.GetGlobal):
            return a.owner.properties == b.owner.properties
        function = _function_taking(a)
        if function is None or function is not _function_taking(b):
            return True
        return (a, b) not in asked and any(
            self.may_overlap(call.operands[a.index], call.operands[b.index], asked | {(a, b)})
            for call in self._calls_to(function)
        )

    def may_access(self, op: Op, buffer: Value, *kinds: str) -> bool:
        """Whether the op itself, apart from those inside it, may have such an effect."""
        effects = op.effects()
        return effects is None or any(
            kind in kinds and (value is None or self.may_overlap(value, buffer))
            for kind, value in effects
        )

    def _calls_to(self, function: func.Func) -> list[func.Call]:
        if function not in self._calls:
            calls = (nearest_symbol_table(function) or function).walk(func.Call)
            self._calls[function] = [call for call in calls if call.callee == function.sym_name]
        return self._calls[function]


def _has_known_origin(buffer: Value) -> bool:
    return isinstance(buffer.owner, AllocLike | memref.GetGlobal) or bool(_function_taking(buffer))


def _function_taking(value: Value) -> func.Func | None:
    function = value.block.parent_op
    return (
        function if isinstance(function, func.Func) and value.owner is function.body.entry else None
    )


def local_readers(buffer: Value) -> list[Op] | None:
    """All ops that may read the buffer, if it is allocated here and never escapes."""
    storage = storage_of(buffer)
    if not isinstance(storage.owner, AllocLike):
        return None
    readers, views = [], [storage]
    while views:
        view = views.pop()
        for user in view.users:
            if isinstance(user, ViewLike):
                views.append(user.results[0])
            elif not isinstance(user, memref.Dim):
                kinds = [kind for kind, value in user.effects() or () if value is view]
                if not kinds:
                    return None
                if "read" in kinds:
                    readers.append(user)
    return readers

"""Which memory accesses may touch the same element, and in which iterations.

A `Conflict` holds what is true of two executions that do: the ranges of their loops, the
conditions around them, and that their subscripts are equal. Whatever cannot be put as an affine
constraint is left out, so a conflict may be found where there is none, but never the reverse.

An op of an unknown dialect is taken to touch only the buffers that it is given.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple, TypeVar

from ..context import current_run
from ..dialects import affine, memref
from ..dialects.affine.compose import fully_compose
from ..dialects.shaped.base import is_buffer
from ..ir import Op, Value
from ..ir.affine import AffineExpr, symbol
from ..ir.affine.system import System
from ..ir.interfaces import LoopLike, SliceLike
from ..ir.symbols import SymbolTables
from ..ir.traits import UNREGISTERED
from ..ir.types import DYNAMIC, MemRefType
from .aliases import Aliases, is_fresh, local_readers, storage_of
from .bounds import Facts, Size, Term, Unknown
from .dominance import Dominance
from .interfaces import Addressed, Call, Function

Subscripts = list[AffineExpr]
T = TypeVar("T")


class Access(NamedTuple):
    op: Op
    buffer: Value | None  # None for any memory that others can reach, and for input and output.
    writes: bool

    def __str__(self) -> str:
        place = self.op.location.file_location()
        return f"the {self.op.name}" + (f" at {place.line}:{place.column}" if place else "")


def accesses_in(ops: Iterable[Op]) -> list[Access]:
    """Those of the ops and of all inside them, in the order in which they are written."""
    return [access for op in ops for inner in op.walk() for access in _own_accesses(inner)]


def _own_accesses(op: Op) -> list[Access]:
    effects = op.effects()
    if effects is not None:
        touched = [(kind, value) for kind, value in effects if kind != "allocate"]
        return [Access(op, v, kind != "read") for kind, v in touched if v is None or is_buffer(v)]
    given = [Access(op, value, True) for value in op.operands if is_buffer(value)]
    is_closed = (
        op.traits & UNREGISTERED or isinstance(op, SliceLike) or _Callees.now().is_closed(op)
    )
    return given if is_closed else [*given, Access(op, None, True)]


class _Callees:
    """Knows which functions touch only their arguments and their own allocations."""

    def __init__(self) -> None:
        self._symbols, self._closed = SymbolTables(), dict[Op, bool]()

    @classmethod
    def now(cls) -> _Callees:
        """The same one while a pass runs on each function in turn."""
        shared = current_run().shared
        return cls() if shared is None else shared.setdefault(cls, cls())

    def is_closed(self, op: Op) -> bool:
        """Whether the op calls such a function."""
        call = Call.of(op)
        callee = call and self._symbols.lookup(op, call.callee)
        function = Function.of(callee) if callee else None
        if function is None or not function.body.blocks:
            return False
        if function.op not in self._closed:
            self._closed[function.op] = False  # For a call from within.
            self._closed[function.op] = all(
                self._stays_within(inner, function) for inner in function.body.walk()
            )
        return self._closed[function.op]

    def _stays_within(self, op: Op, function: Function) -> bool:
        if (effects := op.effects()) is not None:
            buffers = [value for _, value in effects]
        elif op.traits & UNREGISTERED or self.is_closed(op):
            buffers = [*filter(is_buffer, op.operands)]
        else:
            return False
        storages = [buffer and storage_of(buffer) for buffer in buffers]
        return all(x and (is_fresh(x) or x.owner is function.body.entry) for x in storages)


class Execution(Facts):
    """The values that one execution of an op sees.

    Those that are defined outside the ops of `scope` are the `shared` execution's.
    """

    def __init__(self, shared: Execution | None = None, scope: Sequence[Op] = ()) -> None:
        super().__init__()
        self.shared, self.scope = shared, scope
        self._numbers: Iterator[int] = shared._numbers if shared else count()
        self._system: System = shared._system if shared else System()

    def varies(self, value: Value) -> bool:
        return any(op.defines(value) for op in self.scope)

    def variable(self, unknown: Unknown) -> AffineExpr:
        if isinstance(unknown, Value) and isinstance(op := unknown.owner, affine.Apply):
            map, operands = fully_compose(op.map, op.operands)
            if not any(isinstance(operand.owner, affine.Apply) for operand in operands):
                return self.results(map, operands)[0]
        value = unknown.shaped if isinstance(unknown, Size) else unknown
        if self.shared and unknown not in self.variables and not self.varies(value):
            return self.shared.variable(unknown)
        return super().variable(unknown)

    def fresh(self) -> AffineExpr:
        return symbol(next(self._numbers))

    def counts(self, term: Term, starts: Sequence[Term], ends: Sequence[Term], step: int) -> None:
        super().counts(term, starts, ends, step)
        if step > 1 and len(starts) == 1:
            self.equal(term, self.expr(starts[0]) + self.fresh() * step)

    def solved(self) -> System:
        super().solved()
        return self.shared.solved() if self.shared else self._system

    def places(self, access: Access) -> Iterator[tuple[Value, Subscripts]]:
        """An element that it touches, in its buffer and then in those that this is a view of."""
        buffer = access.buffer
        if buffer is None or not isinstance(buffer.type, MemRefType):
            return
        subscripts = self._subscripts(access.op, buffer, buffer.type.rank)
        while True:
            yield buffer, subscripts
            view = buffer.owner
            if isinstance(view, memref.SubView):
                remaining = iter(subscripts)
                dropped = view.dropped_dims
                subscripts = [
                    self.expr(offset) + (0 if i in dropped else next(remaining) * self.expr(stride))
                    for i, (offset, stride) in enumerate(zip(view.offsets, view.strides))
                ]
            elif not isinstance(view, memref.Cast):
                return
            buffer = view.operands[0]
            if not isinstance(buffer.type, MemRefType):
                return

    def _subscripts(self, op: Op, buffer: Value, rank: int) -> Subscripts:
        box = Addressed.of(op)
        if box is None or box.extents is None:
            return [self._below(Size(buffer, dim)) for dim in range(rank)]
        subscripts = [self.expr(start) for start in box.corner(self)]
        for dim, lanes in zip(reversed(range(rank)), reversed(box.extents)):
            subscripts[dim] += self._below(lanes)
        return subscripts

    def _below(self, limit: Term) -> AffineExpr:
        variable = self.fresh()
        self.counts(variable, [0], [limit], 1)
        return variable


def has_distinct_elements(buffer: Value) -> bool:
    """Whether different subscripts name different elements, as far as the layout shows."""
    type = buffer.type
    if not isinstance(type, MemRefType) or type.layout is None:
        return True
    strides, _ = type.strides_and_offset() or ((), 0)
    reach = 0
    for stride, size in sorted((abs(a), b) for a, b in zip(strides, type.shape) if a != DYNAMIC):
        if size != 1 and stride <= reach:
            return False
        reach += stride * max(size - 1, 0)
    return True


class Conflict:
    """An execution of `first` and one of `second` that touch one element."""

    def __init__(self, first: Access, second: Access, scope: Sequence[Op]) -> None:
        self.first, self.second = first, second
        self.shared = Execution()
        self.at_first, self.at_second = Execution(self.shared, scope), Execution(self.shared, scope)
        self.at_first.reach(first.op)
        self.at_second.reach(second.op)
        self.is_exact = False  # Whether the subscripts could be compared.
        others = dict(self.at_second.places(second))
        for buffer, subscripts in self.at_first.places(first):
            if buffer in others and not self.at_first.varies(buffer):
                self.is_exact = has_distinct_elements(buffer)
                for a, b in zip(subscripts, others[buffer]) if self.is_exact else ():
                    self.system.assume_equal(a, b)
                break

    @property
    def system(self) -> System:
        self.at_first.solved()
        return self.at_second.solved()

    def distance(self, value: Value) -> AffineExpr:
        """By how much a value, such as an induction variable, is greater at the second access."""
        return self.at_second.expr(value) - self.at_first.expr(value)

    def is_possible(
        self, zero: Iterable[AffineExpr] = (), positive: Iterable[AffineExpr] = ()
    ) -> bool:
        """Whether it may happen with some expressions zero and others positive."""
        zero, positive = list(zero), list(positive)
        system = self.system.copy()
        for expr in zero:
            system.assume_equal(expr, 0)
        for expr in positive:
            system.assume_at_least(expr, 1)
        return not system.is_contradictory

    def may_ascend(
        self,
        distances: Sequence[AffineExpr],
        zero: Sequence[AffineExpr] = (),
        positive: Sequence[AffineExpr] = (),
    ) -> bool:
        """Whether the first distance that is not zero may be positive, as for `is_possible`."""
        return any(
            self.is_possible([*zero, *distances[:depth]], [*positive, distance])
            for depth, distance in enumerate(distances)
        )

    def describe(self, directions: Sequence[str] = ()) -> str:
        """`directions` compares the first access's iteration with the second's, in each loop."""
        verb = "may touch one element" if self.is_exact else "may touch the same memory"
        other = "itself" if self.first.op is self.second.op else self.second
        where = f", in direction ({', '.join(directions)})" if directions else ""
        return f"{self.first} and {other} {verb}{where}"


class ByStorage(dict[Value | None, list[T]]):
    """Things filed under the allocation behind a buffer, or under None for unknown memory."""

    def __init__(self) -> None:
        self._foreign: list[Value | None] = []  # The keys that are no fresh allocations.

    def under(self, buffer: Value | None) -> list[T]:
        storage = buffer and storage_of(buffer)
        if storage not in self and not (storage and is_fresh(storage)):
            self._foreign.append(storage)
        return self.setdefault(storage, [])

    def near(self, buffer: Value | None) -> list[Value | None]:
        """The keys that may overlap the buffer, and more; but no other allocation, if it is one."""
        storage = buffer and storage_of(buffer)
        if not (storage and is_fresh(storage)):
            return [*self]
        return [storage, *self._foreign] if storage in self else [*self._foreign]


class Dependences:
    """Holds for as long as the calls in the module stay as they are."""

    def __init__(self) -> None:
        self.aliases = Aliases()

    def may_overlap(self, a: Value | None, b: Value | None, scope: Sequence[Op] = ()) -> bool:
        """In two executions that agree on every value from outside the `scope` ops."""
        if a is None or b is None:
            return all(map(_escapes, filter(None, (a, b))))
        a, b = storage_of(a), storage_of(b)
        if a is b or not self.aliases.may_overlap(a, b):
            return a is b
        for new, old in (a, b), (b, a):
            if is_fresh(new) and new.producer:
                is_older = Dominance().is_available(old, new.producer)
                if (is_older and not any(op.defines(old) for op in scope)) or not _escapes(new):
                    return False
        return True

    def conflicts(
        self, firsts: Sequence[Access], seconds: Sequence[Access], scope: Sequence[Op]
    ) -> Iterator[Conflict]:
        """Between two executions that agree on every value from outside the `scope` ops.

        A buffer that is allocated inside those is taken to be another one in each execution.
        """
        return (Conflict(*pair, scope) for pair in self.pairs(firsts, seconds, scope))

    def pairs(
        self, firsts: Sequence[Access], seconds: Sequence[Access], scope: Sequence[Op]
    ) -> Iterator[tuple[Access, Access]]:
        """Those of `conflicts`: one of the two writes, and their buffers may overlap."""
        others = _by_storage(seconds, scope)
        for a, some in _by_storage(firsts, scope).items():
            for b in others.near(a):
                writers = [access for access in others[b] if access.writes]
                if (writers or any(x.writes for x in some)) and self.may_overlap(a, b, scope):
                    for first in some:
                        for second in others[b] if first.writes else writers:
                            yield first, second

    def within(self, loop: Op) -> Iterator[Conflict]:
        """Between any two accesses in one run of the loop, each pair in both orders."""
        accesses = accesses_in(loop.children())
        return self.conflicts(accesses, accesses, [loop])

    def carried_by(self, loop: LoopLike) -> str | None:
        """Why two iterations of the loop may not change places, if they may not."""
        for conflict in self.within(loop):
            if conflict.may_ascend([conflict.distance(each) for each in loop.induction_vars]):
                return conflict.describe("<")
        return None


def _escapes(buffer: Value) -> bool:
    return local_readers(buffer) is None


def _by_storage(accesses: Sequence[Access], scope: Sequence[Op]) -> ByStorage[Access]:
    """Without those to buffers that live and die inside the scope."""
    groups = ByStorage[Access]()
    for access in accesses:
        storage = access.buffer and storage_of(access.buffer)
        if not (storage and any(op.defines(storage) for op in scope) and not _escapes(storage)):
            groups.under(storage).append(access)
    return groups

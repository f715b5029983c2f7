"""What each value of a script stands for, kept up to date while the payload is rewritten."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pyopt.dialects import tensor
from pyopt.dialects.shaped import Slice
from pyopt.dialects.transform.types import (
    AffineMapParamType,
    OperationType,
    ParamType,
    TypeParamType,
)
from pyopt.ir import Attribute, Diagnostic, Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import IntegerAttr, TypeAttr
from pyopt.ir.builder import Listener
from pyopt.ir.traits import CAST, CONSTANT

Entity = Op | Value | Attribute
Payload = Sequence[Entity]
Cells = list[Entity | None]  # None is what an erased op leaves.


class Handles(Listener):
    """Hears of the payload's changes: a handle drops an erased op, and follows a replaced one."""

    def __init__(self) -> None:
        self._cells: dict[Value, Cells] = {}
        self._places: dict[Entity, list[tuple[Value, Cells, int]]] = {}
        self._invalidations: dict[Value, _Invalidation] = {}
        self.lost: list[tuple[Value, Op]] = []  # Handles whose op gave way to none of its kind.

    def __getitem__(self, handle: Value) -> list[Entity]:
        return [entity for entity in self._cells.get(handle, ()) if entity is not None]

    def __setitem__(self, handle: Value, payload: Iterable[Entity]) -> None:
        cells: Cells = []
        for entity in payload:
            _check_type(handle, entity)
            if not isinstance(entity, Attribute):
                self._places.setdefault(entity, []).append((handle, cells, len(cells)))
            cells.append(entity)
        self._cells[handle] = cells
        self._invalidations.pop(handle, None)

    def forget(self, handle: Value) -> None:
        self._cells.pop(handle, None)

    def _holders(self, entity: Entity) -> list[tuple[Value, Cells, int]]:
        return [p for p in self._places.get(entity, ()) if self._cells.get(p[0]) is p[1]]

    # Invalidation.

    def check_operands(self, step: Op) -> None:
        for handle in step.operands:
            if invalidation := self._invalidations.get(handle):
                raise invalidation.error(step)

    def invalidate(self, consumer: Op, position: int) -> None:
        """Forbids the use of every handle to what an operand points to, or to anything inside."""
        consumed = consumer.operands[position]
        payload = self[consumed]
        if not payload:
            self._invalidations[consumed] = _Invalidation(consumer, position, consumed)
        for root in payload:
            for entity in _entities_within(root) if isinstance(root, Op) else (root,):
                for handle, _, _ in self._holders(entity):
                    assert not isinstance(root, Attribute) and not isinstance(entity, Attribute)
                    invalidation = _Invalidation(consumer, position, handle, (root, entity))
                    self._invalidations.setdefault(handle, invalidation)

    # Tracking.

    def redirect(self, old: Op | Value, new: Op | Value | None) -> None:
        places = self._holders(old)
        self._places.pop(old, None)
        for _, cells, position in places:
            cells[position] = new
        if places and new is not None:
            self._places.setdefault(new, []).extend(places)

    def erased(self, op: Op) -> None:
        self.redirect(op, None)
        for result in op.results:
            self.redirect(result, None)

    def replaced(self, op: Op, values: Sequence[Value | None]) -> None:
        for old, new in zip(op.results, values):
            self.redirect(old, new)
        if holders := self._holders(op):
            heir = _heir(op, values)
            if heir is None:
                self.lost += [(h, op) for h, _, _ in holders if h not in self._invalidations]
            self.redirect(op, heir)


def _entities_within(root: Op) -> Iterator[Op | Value]:
    for op in root.walk():
        yield op
        yield from op.results
        for region in op.regions:
            for block in region.blocks:
                yield from block.arguments


def _heir(op: Op, values: Sequence[Value | None]) -> Op | None:
    """The op of the same kind, or the constant, that computes the values, looking through casts."""
    producers = [value.producer for value in values if value is not None]
    heir = producers[0] if producers and producers.count(producers[0]) == len(producers) else None
    while heir is not None and heir.name != op.name and not heir.traits & CONSTANT:
        heir = heir.operands[0].producer if _keeps_elements(heir) else None
    return heir


def _keeps_elements(op: Op) -> bool:
    if isinstance(op, Slice):
        return op.covers_whole
    reshapes = (tensor.Cast, tensor.CollapseShape, tensor.ExpandShape, tensor.Reshape)
    return isinstance(op, reshapes) or bool(op.traits & CAST and op.operands)


class _Invalidation(NamedTuple):
    """Words the error for a later use of a handle."""

    consumer: Op
    position: int
    handle: Value
    nesting: tuple[Op | Value, Op | Value] | None = None  # What was consumed, and what was in it.

    def error(self, user: Op) -> Diagnostic:
        blame = f"invalidated by this transform op that consumes its operand #{self.position}"
        if self.nesting is None:
            return user.plain_error(
                "op uses a handle associated with empty payload and invalidated by a previously "
                "executed transform op"
            ).note(blame, self.consumer.location)
        root, entity = self.nesting
        is_op = isinstance(entity, Op)
        error = user.plain_error(
            "op uses a handle invalidated by a previously executed transform op"
        )
        error.note(
            "handle to invalidated ops" if is_op else "invalidated handle", self.handle.location
        )
        error.note(
            f"{blame} and invalidates all handles to payload IR entities associated with this "
            "operand and entities nested in them",
            self.consumer.location,
        )
        if is_op:
            error.note("ancestor payload op", root.location)
            return error.note("nested payload op", entity.location)
        error.note("ancestor op associated with the consumed handle", root.location)
        return error.note("payload value", entity.location)


def _check_type(handle: Value, entity: Entity) -> None:
    def error(message: str) -> Diagnostic:
        return Diagnostic(message, handle.location)

    type = handle.type
    if isinstance(type, OperationType) and isinstance(entity, Op) and entity.name != type.op_name:
        raise error(
            f"incompatible payload operation name expected {type.op_name} vs {entity.name}"
        ).note("payload operation", entity.location)
    if isinstance(type, ParamType):
        if not isinstance(entity, IntegerAttr):
            raise error(f"expected parameter to be an integer attribute, got {entity}")
        if entity.type is not type.element:
            raise error(
                f"expected the type of the parameter attribute ('{entity.type}') to match the "
                f"parameter type ('{type.element}')"
            )
    if isinstance(type, AffineMapParamType) and not isinstance(entity, AffineMap):
        raise error(f"expected affine map attribute, got {entity}")
    if isinstance(type, TypeParamType) and not isinstance(entity, TypeAttr):
        raise error(f"expected type attribute, got {entity}")

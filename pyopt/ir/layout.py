"""Where each declared field of an op class sits among its flat operands, results and so on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from .attributes import UNIT, DenseArrayAttr
from .constraints import I32_ARRAY, I64_ARRAY
from .fields import (
    Field,
    Flag,
    Indices,
    OperandField,
    OperandLists,
    PropertyField,
    RegionField,
    ResultField,
    Successor,
    Successors,
    ValueField,
)
from .inference import Inferred, SameAs
from .interned import Attribute, Type
from .traits import EQUAL_VARIADICS, SAME_OPERAND_TYPES, SAME_TYPES
from .types import DYNAMIC, I32, I64

if TYPE_CHECKING:
    from .core import Attributes, Block, Op, Region, Value

SEGMENT_SIZES = "operandSegmentSizes"
OLD_SEGMENT_SIZES = "operand_segment_sizes"  # Which mlir-opt still reads.
_NONE = DenseArrayAttr(I64, ())
Item = TypeVar("Item")
# The position and the field of each constrained value, and the length of each `OperandLists`.
Dealt = tuple[list[tuple[int, ValueField[Any]]], list[tuple[OperandLists, int]]]


def split_indices(mixed: Iterable[int | Value]) -> tuple[list[int], list[Value]]:
    """The static array, with `DYNAMIC` in the place of each value, and those values."""
    mixed = list(mixed)
    static = [index if isinstance(index, int) else DYNAMIC for index in mixed]
    return static, [index for index in mixed if not isinstance(index, int)]


def join_indices(static: Iterable[int], dynamic: Iterable[Value]) -> tuple[int | Value, ...]:
    values = iter(dynamic)
    return tuple([next(values, DYNAMIC) if index == DYNAMIC else index for index in static])


class Layout:
    def __init__(self, cls: type[Op]) -> None:
        fields = _declared_fields(cls)
        self.operands = [f for f in fields if isinstance(f, OperandField)]
        self.results = [f for f in fields if isinstance(f, ResultField)]
        self.regions = [f for f in fields if isinstance(f, RegionField)]
        self.successors = [f for f in fields if isinstance(f, Successor | Successors)]
        self.properties = {f.key: f for f in fields if isinstance(f, PropertyField)}
        self.fields = {field.name: field for field in fields}
        self.names = set(self.fields)
        for field in self.operands:
            for key, companion in field.companions.items():
                companion.name = key
                self.properties.setdefault(key, companion)
            if isinstance(field, Indices) and field.dynamic:
                self.names |= {field.dynamic, *field.companions}
        self._traits = cls.traits
        self.uses_symbols = sum("verify_symbol_uses" in vars(base) for base in cls.__mro__) > 1
        flexible = sum(field.optional or field.variadic for field in self.operands)
        self.has_segments = flexible > 1 and not cls.traits & EQUAL_VARIADICS
        self.limits_blocks = any((f.blocks, f.max_blocks) != (None, None) for f in self.regions)
        self.inherent = {*self.properties, *[SEGMENT_SIZES] * self.has_segments}
        self.defaults: Attributes = {
            key: field.default
            for key, field in self.properties.items()
            if field.stores_default and field.default is not None
        }
        self.verified: set[tuple[object, ...]] = set()  # Signatures that meet the constraints.
        self.dealt: dict[object, Dealt] = {}  # By the counts of an op's parts.
        self.required = sorted(key for key, field in self.properties.items() if not field.optional)
        self.inferred = [(f, f.inferred) for f in (*self.operands, *self.results) if f.inferred]
        self._install_accessors(cls)

    def operand_groups(self, op: Op) -> list[Sequence[Value]]:
        if not self.has_segments:
            return even_groups(self.operands, op.operands)
        bounds = _segment_bounds(op.properties[SEGMENT_SIZES])
        return [op.operands[bound] for bound in bounds]

    def inference(
        self, known: Iterable[ValueField[Any]], wanted: Iterable[ValueField[Any]]
    ) -> list[tuple[ValueField[Any], Inferred]]:
        """How the types of those `wanted` follow from those `known`, in an order that works."""
        names = {field.name for field in (*known, *self.properties.values())}
        plan: dict[ValueField[Any], Inferred] = {}
        while ready := [
            (field, rule)
            for field in wanted
            if field not in plan and (rule := self._rule(field, names))
        ]:
            plan.update(ready)
            names.update(field.name for field, _ in ready)
        return list(plan.items())

    def _rule(self, field: ValueField[Any], known: set[str]) -> Inferred | None:
        if field.inferred and known.issuperset(field.inferred.sources):
            return field.inferred
        if only := field.constraint.only:
            return Inferred(lambda: only)
        peers: list[ValueField[Any]] = []
        if self._traits & SAME_TYPES:
            peers = [*self.operands, *self.results]
        elif self._traits & SAME_OPERAND_TYPES and field in self.operands:
            peers = [*self.operands]
        singles = [each.name for each in peers if not (each.optional or each.variadic)]
        return next((SameAs(name) for name in singles if name in known), None)

    def infer(self, rule: Inferred, fields: Mapping[str, Any]) -> Type | Sequence[Type]:
        """Applies a rule to the values of its sources."""
        sources = []
        for name in rule.sources:
            field, value = self.fields[name], fields.get(name)
            if isinstance(field, PropertyField):
                attribute = field.default if value is None else field.kind.encode(value)
                value = attribute and field.kind.decode(attribute)
            elif field.variadic:
                value = [getattr(each, "type", each) for each in value or ()]
            else:
                value = getattr(value, "type", value)
            sources.append(value)
        return rule.function(*sources)

    @cached_property
    def _result_inference(self) -> list[tuple[ValueField[Any], Inferred]]:
        """For the results that an op is sure to have."""
        wanted = [f for f in self.results if f.inferred or not (f.optional or f.variadic)]
        return self.inference(self.operands, wanted)

    def _result_types(self, fields: dict[str, Any]) -> list[Type]:
        for field, rule in self._result_inference:
            if field.name not in fields and fields.keys() >= self._needed(rule):
                fields[field.name] = self.infer(rule, fields)
        return _flatten(self.results, fields)

    def _needed(self, rule: Inferred) -> set[str]:
        return {name for name in rule.sources if not self.fields[name].optional}

    def separate(
        self, properties: Attributes, attributes: Attributes
    ) -> tuple[Attributes, Attributes]:
        """Moves the inherent attributes among the properties."""
        inherent = self.inherent
        if self.has_segments and OLD_SEGMENT_SIZES in attributes:
            renamed = {OLD_SEGMENT_SIZES: SEGMENT_SIZES}
            attributes = {renamed.get(key, key): value for key, value in attributes.items()}
        if inherent.isdisjoint(attributes):
            return properties, attributes
        moved = {key: value for key, value in attributes.items() if key in inherent}
        kept = {key: value for key, value in attributes.items() if key not in inherent}
        return {**moved, **properties}, kept

    def with_empty_segments(self, properties: Attributes) -> Attributes:
        """An op without operands need not say that each of its groups is empty."""
        if SEGMENT_SIZES in properties and I32_ARRAY.accepts(properties[SEGMENT_SIZES]):
            return properties
        return {**properties, SEGMENT_SIZES: DenseArrayAttr(I32, [0] * len(self.operands))}

    def pack(
        self,
        fields: dict[str, Any],
        operands: Iterable[Value],
        result_types: Iterable[Type],
        properties: Attributes,
        regions: Iterable[Region],
        successors: Iterable[Block],
    ) -> tuple[Iterable[Value], Iterable[Type], Attributes, Iterable[Region], Iterable[Block]]:
        """Lays out fields given by name. A part that was also given flat stays as given."""
        if not self.names.issuperset(fields):
            raise TypeError(f"no such fields: {sorted(fields.keys() - self.names)}")
        packed = dict(properties)
        self._encode_properties(fields, packed)
        if not operands:
            groups = [self._operand_group(f, fields, packed) for f in self.operands]
            operands = self._join(groups, packed)
        return (
            operands,
            result_types or self._result_types(fields),
            packed,
            regions or _flatten(self.regions, fields),
            successors or _flatten(self.successors, fields),
        )

    def repack(self, op: Op, fields: dict[str, Any]) -> tuple[list[Value], Attributes]:
        """The op's operands and properties with some fields changed."""
        if not self.names.issuperset(fields):
            raise TypeError(f"no such fields: {sorted(fields.keys() - self.names)}")
        packed = dict(op.properties)
        self._encode_properties(fields, packed)
        groups = [
            self._operand_group(field, fields, packed)
            if field.name in fields or getattr(field, "dynamic", "") in fields
            else old
            for field, old in zip(self.operands, self.operand_groups(op))
        ]
        return self._join(groups, packed), {**self.defaults, **packed}

    def _encode_properties(self, fields: dict[str, Any], packed: dict[str, Attribute]) -> None:
        for key, field in self.properties.items():
            if field.name in fields:
                value = fields[field.name]
                if isinstance(field, Flag):
                    value = UNIT if value else None
                if value is None:
                    packed.pop(key, None)
                else:
                    packed[key] = field.kind.encode(value)

    @staticmethod
    def _operand_group(
        field: OperandField[Any], fields: dict[str, Any], packed: dict[str, Attribute]
    ) -> Sequence[Value]:
        given = fields.get(field.name)
        if isinstance(field, Indices):
            if given is None and field.dynamic:
                return tuple(fields.get(field.dynamic) or ())
            static, dynamic = split_indices(given or ())
            packed[field.static] = DenseArrayAttr(I64, static)
            return dynamic
        if isinstance(field, OperandLists):
            packed[field.sizes] = DenseArrayAttr(I32, map(len, given or ()))
            return [value for group in given or () for value in group]
        return () if given is None else tuple(given) if field.variadic else (given,)

    def _join(self, groups: list[Sequence[Value]], packed: dict[str, Attribute]) -> list[Value]:
        if self.has_segments:
            packed[SEGMENT_SIZES] = DenseArrayAttr(I32, [len(group) for group in groups])
        return [value for group in groups for value in group]

    def _install_accessors(self, cls: type[Op]) -> None:
        parts: list[tuple[str, Sequence[Field[Any]]]] = [
            ("operands", self.operands),
            ("results", self.results),
            ("regions", self.regions),
            ("successors", self.successors),
        ]
        for part, fields in parts:
            for position, field in enumerate(fields):
                segmented = self.has_segments and part == "operands"
                getter = _item_getter(part, fields, position, segmented)
                if isinstance(field, Indices):
                    if field.dynamic:
                        setattr(cls, field.dynamic, property(getter))
                    getter = _indices_getter(getter, field.static)
                elif isinstance(field, OperandLists):
                    getter = _lists_getter(getter, field.sizes)
                setattr(cls, field.name, property(getter))
        for field in self.properties.values():
            if field.name in self.names:
                setattr(cls, field.name, property(_property_getter(field)))


def even_groups(fields: Sequence[Field[Any]], items: Sequence[Item]) -> list[Sequence[Item]]:
    """Deals items to fields, of which those without a fixed size get equal shares."""
    flexible = [field.optional or field.variadic for field in fields]
    share = (len(items) - flexible.count(False)) // (flexible.count(True) or 1)
    ends = accumulate([share if stretches else 1 for stretches in flexible], initial=0)
    return [items[start:end] for start, end in pairwise(ends)]


def _declared_fields(cls: type[Op]) -> list[Field[Any]]:
    """Base classes' fields first. A subclass may redeclare one, or replace it by anything else."""
    fields: dict[str, Field[Any]] = {}
    for base in reversed(cls.__mro__):
        declared = base.__dict__.get("_declared", {})
        installed = getattr(base.__dict__.get("_layout"), "names", ())
        for name in (fields.keys() & base.__dict__.keys()).difference(declared, installed):
            del fields[name]
        fields.update(declared)
    for name in fields:
        assert name not in _RESERVED, f"{cls.name}: a field may not be called '{name}'"
    return list(fields.values())


_RESERVED = {"name", "operands", "results", "regions", "successors", "constant", "order", "block"}


@cache
def _segment_bounds(sizes: Attribute) -> list[slice]:
    ends = accumulate(I64_ARRAY.decode(sizes), initial=0)
    return [slice(start, end) for start, end in pairwise(ends)]


def _flatten(fields: Sequence[Field[Any]], given: dict[str, Any]) -> list[Any]:
    items: list[Any] = []
    for field in fields:
        value = given.get(field.name)
        if value is not None:
            items += value if field.variadic else (value,)
    return items


Getter = Callable[["Op"], Any]


def _item_getter(part: str, fields: Sequence[Field[Any]], position: int, segmented: bool) -> Getter:
    field, items = fields[position], attrgetter(part)
    flexible = [i for i, other in enumerate(fields) if other.optional or other.variadic]
    if position not in flexible and not (flexible and flexible[0] < position < flexible[-1]):
        index = position if not flexible or position < flexible[0] else position - len(fields)
        if part == "operands":
            return lambda op: op.operands[index]
        if part == "results":
            return lambda op: op.results[index]
        return lambda op: items(op)[index]

    span = slice(position, position + 1 - len(fields) or None)

    def by_segments(op: Op) -> Any:
        return op.operands[_segment_bounds(op.properties[SEGMENT_SIZES])[position]]

    def by_elimination(op: Op) -> Any:
        return items(op)[span]

    def by_equal_shares(op: Op) -> Any:
        return even_groups(fields, items(op))[position]

    group = by_segments if segmented else by_elimination if len(flexible) == 1 else by_equal_shares
    return group if field.variadic else lambda op: next(iter(group(op)), None)


def _indices_getter(dynamic: Getter, key: str) -> Getter:
    def indices(op: Op) -> tuple[int | Value, ...]:
        static, values = I64_ARRAY.decode(op.properties.get(key, _NONE)), dynamic(op)
        return join_indices(static, values) if values else static

    return indices


def _lists_getter(flat: Getter, key: str) -> Getter:
    return lambda op: tuple([flat(op)[bound] for bound in _segment_bounds(op.properties[key])])


def _property_getter(field: PropertyField[Any]) -> Getter:
    key, default, decode = field.key, field.default, field.kind.decode
    if isinstance(field, Flag):
        return lambda op: key in op.properties

    def value(op: Op) -> Any:
        attribute = op.properties.get(key, default)
        return None if attribute is None else decode(attribute)

    return value

"""An op's format: which fields it names, and how what was read becomes the op."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ...ir import fields
from ...ir.attributes import DenseArrayAttr
from ...ir.core import NO_ATTRIBUTES, Block, Op, Region, Value
from ...ir.inference import Inferred, SameAs
from ...ir.interfaces import ensure_terminator
from ...ir.interned import Type
from ...ir.layout import SEGMENT_SIZES
from ...ir.registry import op_class
from ...ir.traits import NO_TERMINATOR
from ...ir.types import I32
from .elements import Element, Found, Variable
from .notation import Format
from .spellings import respelled
from .variables import (
    AllOperands,
    Dictionary,
    FunctionalType,
    Inherent,
    Marker,
    Mixed,
    Nested,
    NestedTypes,
    Part,
    Regions,
    Types,
)

if TYPE_CHECKING:
    from ..reader import Reader

Plan = list[tuple[fields.ValueField[Any], Inferred]]
_OPERANDS, _RESULTS = (Types, "operands"), (Types, "results")


class OpFormat(Format):
    def __init__(self, cls: type[Op]) -> None:
        self._cls, self._layout = cls, cls.layout()
        self._dictionary: Dictionary | None = None
        super().__init__(cls.name, cls.format)
        layout = self._layout
        for field in (*layout.operands, *layout.regions, *layout.successors):
            if field not in self.mentioned:
                raise self.mistake(f"${field.name} stands nowhere")
        if self._dictionary is None:
            raise self.mistake("attr-dict stands nowhere")
        spelled = {*self.mentioned, *[key for f in layout.operands for key in f.companions]}
        self._properties: list[str] = [key for key in layout.properties if key in spelled]
        self._dictionary.properties = [key for key in layout.properties if key not in spelled]
        plan = self._plan_inference()
        self._inferred: Plan = [(field, rule) for field, rule in plan if rule.sources]
        self._result_keys: list[object] = (
            [_RESULTS] if _RESULTS in self.mentioned else [(Types, f) for f in layout.results]
        )
        # What every op of the class has before its text is read.
        self._fixed: Found = {(Types, f): rule.function() for f, rule in plan if not rule.sources}
        for field in layout.operands:
            if isinstance(field, fields.OperandLists):
                self._fixed[field.sizes] = DenseArrayAttr(I32, ())

    # The notation.

    def variable(self, name: str) -> Variable:
        match field := self._field(name):
            case fields.Indices():
                return Mixed(field)
            case fields.OperandLists():
                return Nested(field, "")
            case fields.OperandField():
                return Part(field, "VALUE")
            case fields.RegionField():
                return Regions(field)
            case fields.Successor() | fields.Successors():
                return Part(field, "successor")
            case fields.PropertyField():
                return Marker(field) if field.kind.spelling == "flag" else Inherent(field)
        raise self.mistake(f"the result ${name} can stand only in `type(...)`")

    def directive(self, name: str) -> Element:
        if name in ("attr-dict", "attr-dict-with-keyword") and self._dictionary is None:
            self._dictionary = Dictionary(keyword=name != "attr-dict")
            return self._dictionary
        if name == "operands":
            return self._all_operands()
        if name not in ("type", "functional-type", "qualified", "keyword", "quoted"):
            return super().directive(name)
        self.expect("(")
        element: Element
        if name == "functional-type":
            inputs = self._types()
            self.expect(",")
            element = FunctionalType(inputs, self._types())
        else:
            element = self._types() if name == "type" else self._respelled(name)
        self.expect(")")
        return element

    def _all_operands(self) -> Element:
        operands = self._layout.operands
        each = [self.mention(self.variable(field.name), f"${field.name}") for field in operands]
        if len(each) == 1:
            return each[0]
        if any(field.optional or field.variadic for field in operands):
            raise self.mistake("`operands` cannot tell where a group of them ends")
        return AllOperands(operands)

    def _field(self, name: str) -> fields.Field[Any]:
        if name not in self._layout.fields:
            raise self.mistake(f"it has no field called '{name}'")
        return self._layout.fields[name]

    def _types(self) -> Types:
        whole = next((word for word in ("operands", "results") if self.accept(word)), None)
        if whole:
            types = Types(whole, attrgetter(whole))
        elif not isinstance(field := self._field(self.name()), fields.ValueField):
            raise self.mistake(f"${field.name} has no type")
        elif isinstance(field, fields.Indices):
            position = self._layout.operands.index(field)
            types = Types(field, lambda op: op.layout().operand_groups(op)[position])
        else:
            kind = NestedTypes if isinstance(field, fields.OperandLists) else Types
            types = kind(field, attrgetter(field.name))
        self.mention(types, f"type({whole or '$' + field.name})")
        return types

    def _respelled(self, style: str) -> Element:
        field = self._field(self.name())
        if isinstance(field, fields.PropertyField) and (
            spelling := respelled(style, field.key, field.kind.spelled_as, field.kind.cases)
        ):
            return self.mention(Inherent(field, spelling), f"${field.name}")
        raise self.mistake(f"`{style}` does not suit ${field.name}")

    def _plan_inference(self) -> Plan:
        layout = self._layout
        wanted: list[fields.ValueField[Any]] = []
        wanted += () if _OPERANDS in self.mentioned else layout.operands
        wanted += () if _RESULTS in self.mentioned else layout.results
        known = [f for f in (*layout.operands, *layout.results) if self._is_written(f)]
        wanted = [field for field in wanted if field not in known]
        plan = layout.inference(known, wanted)
        if missing := [field for field in wanted if field not in dict(plan)]:
            raise self.mistake(f"the type of ${missing[0].name} is neither written nor inferred")
        return plan

    def _is_written(self, field: fields.ValueField[Any]) -> bool:
        """As one of all the operands' or results' types, it is known only if it is all of them."""
        is_operand = isinstance(field, fields.OperandField)
        whole, peers = (
            (_OPERANDS, self._layout.operands) if is_operand else (_RESULTS, self._layout.results)
        )
        return (Types, field) in self.mentioned or (whole in self.mentioned and len(peers) == 1)

    # Reading.

    def parse(self, r: Reader, *children: object) -> Op:
        found = self._fixed.copy()
        self.run.take(r, children, found)
        layout = self._layout
        properties = {key: found[key] for key in self._properties if key in found}
        try:
            for field, rule in self._inferred:
                sources = [self._source(rule, name, found) for name in rule.sources]
                found[Types, field] = rule.function(*sources)
        except ValueError as problem:
            raise r.op_error(str(problem), r.op_offset) from None
        operands, sizes = self._resolve_operands(r, found) if layout.operands else ((), ())
        if layout.has_segments:
            properties[SEGMENT_SIZES] = DenseArrayAttr(I32, sizes)
        results: list[Type] = []
        for key in self._result_keys:
            read = found.get(key)
            results += (read,) if isinstance(read, Type) else read or ()
        regions = self._regions(found) if layout.regions else ()
        successors = layout.successors and [
            block for field in layout.successors for block in _listed(found.get(field))
        ]
        return self._cls.create(
            operands, results, properties or NO_ATTRIBUTES, found[Dictionary], regions, successors
        )

    def _source(self, rule: Inferred, name: str, found: Found) -> Any:
        field = self._layout.fields[name]
        if isinstance(field, fields.PropertyField):
            attribute = found.get(field.key) or found[Dictionary].get(field.key, field.default)
            if attribute is None or not field.kind.accepts(attribute):
                raise ValueError(f"requires attribute '{field.key}'")
            return field.kind.decode(attribute)
        assert isinstance(field, fields.ValueField)
        whole = _OPERANDS if isinstance(field, fields.OperandField) else _RESULTS
        type = found.get((Types, field)) or found.get(whole, ())
        if field.variadic:
            return type
        if not isinstance(type, Type):
            if len(type) != 1:
                raise ValueError(f"expected one type for '{name}'")
            type = type[0]
        if not isinstance(rule, SameAs) and not field.constraint.accepts(type):
            raise ValueError(f"'{name}' must be {field.constraint.summary}, but got '{type}'")
        return type

    def _resolve_operands(self, r: Reader, found: Found) -> tuple[list[Value], list[int]]:
        if _OPERANDS in self.mentioned:
            groups = [_listed(found.get(field)) for field in self._layout.operands]
            uses = [use for group in groups for use in group]
            return r.values(uses, found.get(_OPERANDS, ())), list(map(len, groups))
        operands: list[Value] = []
        sizes = []
        for field in self._layout.operands:
            written, types = found.get(field), found.get((Types, field))
            if isinstance(written, tuple) and isinstance(types, Type):
                operands.append(r.value(written, types))
                sizes.append(1)
            else:
                sizes.append(len(uses := _listed(written)))
                operands += r.values(uses, types or (), None if uses else r.op_offset)
        return operands, sizes

    def _regions(self, found: Found) -> list[Region]:
        cls, regions = self._cls, list[Region]()
        for field in self._layout.regions:
            if field not in found:
                regions += [] if field.variadic else [Region()]
                continue
            for region in _listed(found[field]):
                if cls.implicit_terminator:
                    ensure_terminator(region, op_class(cls.implicit_terminator))
                elif cls.traits & NO_TERMINATOR and not region.blocks:
                    region.append(Block())
                regions.append(region)
        return regions


def _listed(read: Any) -> Any:
    """None, one item or several, as a list. A token is a pair of a text and an offset."""
    if isinstance(read, list) or (isinstance(read, tuple) and not (read and type(read[0]) is str)):
        return read
    return [] if read is None else [read]


format_of: Callable[[Any], OpFormat] = cache(OpFormat)

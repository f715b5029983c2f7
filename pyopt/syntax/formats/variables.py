"""The elements that stand for an op's operands, types, properties, regions and successors."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ...ir import fields
from ...ir.attributes import UNIT, DenseArrayAttr, EnumAttr, SymbolRefAttr
from ...ir.constraints import I32_ARRAY
from ...ir.core import Op, Region
from ...ir.interned import Type
from ...ir.types import DYNAMIC, I1, I64, FunctionType
from ..tokens import Token
from .elements import Compound, Element, Found, Spacing, Step, Variable
from .grammar import Grammar
from .spellings import PLAIN, Case, Checked, Spelling, Text, spelling_of

if TYPE_CHECKING:
    from ..printer import Printer
    from ..reader import Reader


def _repeated(symbol: str, field: fields.Field[Any], leads: bool) -> str:
    if field.variadic:
        return f"{'comma' if leads else 'list'}{{{symbol}}}"
    return f"[{symbol}]" if field.optional and not leads else symbol


class Part(Variable):
    """Operands or successors, by their names."""

    def __init__(self, field: fields.Field[Any], symbol: str) -> None:
        self.key = field
        self.field: Any = field  # mypy would take a field for its op's descriptor.
        self._symbol = symbol
        self._get: Callable[[Op], Any] = attrgetter(field.name)

    def rule(self, g: Grammar, leads: bool) -> str:
        return _repeated(self._symbol, self.field, leads)

    def value(self, subject: Op) -> Any:
        return self._get(subject)

    def is_present(self, subject: Op) -> bool:
        return bool(self._get(subject))

    def text(self, subject: Op, p: Printer) -> str:
        if self.field.variadic:
            return ", ".join(map(p.text, self._get(subject)))
        return p.text(item) if (item := self._get(subject)) else ""


class Mixed(Part):
    """`[%a, 4]`, for `Indices`."""

    takes = True

    def __init__(self, field: fields.Indices) -> None:
        super().__init__(field, "indices" if field.brackets == "[]" else "paren_indices")

    def rule(self, g: Grammar, leads: bool) -> str:
        return "scalable_indices" if self.field.scalable else self._symbol

    def take(self, r: Reader, read: Any, found: Found) -> None:
        if self.field.scalable:  # The rule gives a list for an index in brackets.
            found[self.field.scalable] = DenseArrayAttr(I1, [int(type(i) is list) for i in read])
            read = [index[0] if isinstance(index, list) else index for index in read]
        self.store(read, found)

    def store(self, value: Sequence[int | Token], found: Found) -> None:
        static = [index if isinstance(index, int) else DYNAMIC for index in value]
        found[self.field.static] = DenseArrayAttr(I64, static)
        found[self.field] = [index for index in value if not isinstance(index, int)]

    def text(self, subject: Op, p: Printer) -> str:
        texts = list(map(p.text, self._get(subject)))
        if isinstance(flags := subject.properties.get(self.field.scalable), DenseArrayAttr):
            texts[: len(flags.values)] = [f"[{t}]" if f else t for t, f in zip(texts, flags.values)]
        return ", ".join(texts).join(self.field.brackets)


class Nested(Part):
    """`(%a, %b), (%c)`, for `OperandLists`."""

    takes = True

    def rule(self, g: Grammar, leads: bool) -> str:
        return _repeated("paren_values", self.field, leads)

    def take(self, r: Reader, read: Any, found: Found) -> None:
        self.store(read, found)

    def store(self, value: Sequence[Sequence[Token]], found: Found) -> None:
        found[self.field.sizes] = I32_ARRAY.encode(tuple(map(len, value)))
        found[self.field] = [use for uses in value for use in uses]

    def text(self, subject: Op, p: Printer) -> str:
        return ", ".join([f"({', '.join(map(p.text, group))})" for group in self._get(subject)])


class AllOperands(Compound):
    """`operands`, for an op with a fixed number of them."""

    def __init__(self, operands: Sequence[fields.OperandField[Any]]) -> None:
        super().__init__()
        self._fields = operands

    def rule(self, g: Grammar, leads: bool) -> str:
        return "values"

    def take(self, r: Reader, read: list[Token], found: Found) -> None:
        if len(read) != len(self._fields):
            offset = read[0][1] if read else r.op_offset
            raise r.op_error(f"expected {len(self._fields)} operands", offset)
        found.update(zip(self._fields, read))

    def text(self, subject: Op, p: Printer) -> str:
        return ", ".join(map(p.text, subject.operands))


class Regions(Part):
    def __init__(self, field: fields.RegionField[Any]) -> None:
        super().__init__(field, "REGION")

    def _all(self, op: Op) -> Sequence[Region]:
        return list(self._get(op)) if self.field.variadic else [self._get(op)]

    def is_present(self, subject: Op) -> bool:
        return any(region.blocks for region in self._all(subject))

    def text(self, subject: Op, p: Printer) -> str:
        for position, region in enumerate(self._all(subject)):
            last = region.entry.last if region.blocks and subject.implicit_terminator else None
            p.parts.append(", " if position else "")
            p.region(region, terminator=not last or bool(last.operands or last.attributes))
        return ""


class Types(Variable):
    """`type($x)`, or `type(operands)` or `type(results)`, whose `field` is that word."""

    def __init__(self, field: fields.ValueField[Any] | str, get: Callable[[Op], Any]) -> None:
        self.key, self.field, self._get = (Types, field), field, get
        self.is_single = not (isinstance(field, str) or field.optional or field.variadic)

    def rule(self, g: Grammar, leads: bool) -> str:
        if isinstance(self.field, str) or self.field.variadic:
            return "types"
        if self.field.optional:
            return _repeated("TYPE", self.field, leads)
        return Checked("type", self.field.constraint.classes).rule(g, leads)

    def value(self, subject: Op) -> Any:
        held = self._get(subject)
        return [value.type for value in held] if type(held) is tuple else held and held.type

    def all(self, op: Op) -> Sequence[Type]:
        types = self.value(op)
        return types if isinstance(types, list) else [types] if types else []

    def is_present(self, subject: Op) -> bool:
        return bool(self._get(subject))

    def text(self, subject: Op, p: Printer) -> str:
        if self.is_single:
            return p.text(self._get(subject).type)
        return ", ".join(map(p.text, self.all(subject)))


class NestedTypes(Types):
    """`(f32, i1), (f32)`, for `OperandLists`."""

    takes = True

    def rule(self, g: Grammar, leads: bool) -> str:
        return "comma{paren_types}"

    def value(self, subject: Op) -> Any:
        return [[value.type for value in group] for group in self._get(subject)]

    def take(self, r: Reader, read: Any, found: Found) -> None:
        self.store(read, found)

    def store(self, value: Sequence[Sequence[Type]], found: Found) -> None:
        found[self.key] = [type for types in value for type in types]

    def text(self, subject: Op, p: Printer) -> str:
        return ", ".join([f"({', '.join(map(p.text, types))})" for types in self.value(subject)])


class FunctionalType(Compound):
    def __init__(self, inputs: Types, results: Types) -> None:
        super().__init__()
        self._inputs, self._results = inputs, results

    def rule(self, g: Grammar, leads: bool) -> str:
        return Checked("type", FunctionType).rule(g, leads)

    def take(self, r: Reader, read: FunctionType, found: Found) -> None:
        found[self._inputs.key], found[self._results.key] = read.inputs, read.results

    def text(self, subject: Op, p: Printer) -> str:
        return p.text(FunctionType(self._inputs.all(subject), self._results.all(subject)))


class Inherent(Variable):
    """A property."""

    takes = True

    def __init__(self, field: fields.PropertyField[Any], spelling: Spelling | None = None) -> None:
        self.field, kind = field, field.kind
        self.key: str = field.key
        if kind.cases:
            spelling = spelling or Case(field.key, kind.cases)
        elif kind.spelling == "string":
            spelling = spelling or Text()
        elif kind.spelled_as is SymbolRefAttr:
            spelling = spelling or Checked("attribute", SymbolRefAttr, kind.accepts)
        self._spelling = spelling or PLAIN.get(kind.spelling) or spelling_of(kind.spelled_as)
        # Otherwise it is the attribute itself that is written.
        self._is_decoded = not isinstance(self._spelling, Checked) or kind.spelling == "type"

    def rule(self, g: Grammar, leads: bool) -> str:
        return self._spelling.rule(g, leads)

    def take(self, r: Reader, read: Any, found: Found) -> None:
        self.store(read, found)

    def store(self, value: Any, found: Found) -> None:
        cls = self.field.kind.spelled_as
        if isinstance(value, str) and issubclass(cls, EnumAttr):
            value = cls(value)
        found[self.key] = self.field.kind.encode(value)

    def value(self, subject: Op) -> Any:
        return getattr(subject, self.field.name)

    def is_present(self, subject: Op) -> bool:
        return subject.properties.get(self.key, self.field.default) is not self.field.default

    def text(self, subject: Op, p: Printer) -> str:
        if (attribute := subject.properties.get(self.key, self.field.default)) is None:
            return ""
        value = self.field.kind.decode(attribute) if self._is_decoded else attribute
        return self._spelling.text(value, p.text)


class Marker(Inherent):
    """A flag, which is set if the group that it stands in is there."""

    def rule(self, g: Grammar, leads: bool) -> str:
        return "present"

    def store(self, value: Any, found: Found) -> None:
        if value:
            found[self.key] = UNIT

    def lay_out(self, spacing: Spacing) -> tuple[str, Step | None]:
        return "", None


class Dictionary(Element):
    """`attr-dict`: the discardable attributes, and the properties that stand nowhere else."""

    def __init__(self, keyword: bool) -> None:
        self.key, self._keyword = Dictionary, keyword
        self.properties: Sequence[str] = ()

    def rule(self, g: Grammar, leads: bool) -> str:
        return "keyword_attrs" if self._keyword else "attrs"

    def lay_out(self, spacing: Spacing) -> tuple[str, Step | None]:
        spacing.after_punctuation = False
        return "", self.text

    def text(self, subject: Op, p: Printer) -> str:
        if subject.attributes or self.properties:
            p.attr_dict(subject, *self.properties, keyword=self._keyword)
        return ""

"""`linalg.generic`, the structured op that spells out its maps, loops and body."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Attributes, Region, Type, Value
from ...ir.affine import AffineMap
from ...ir.attributes import ArrayAttr, DictionaryAttr, StringAttr
from ...ir.constraints import ANY_SHAPED, RANKED_TENSOR, STRING_ATTR, STRING_LIST
from ...ir.fields import Body, Operands, OptionalProperty, Property, Results
from ...ir.layout import SEGMENT_SIZES
from .attributes import ITERATOR_LIST, MAP_LIST, IteratorType
from .forms import Parts, print_operands, segment_sizes
from .structured import StructuredOp, block_for, tensor_types

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader


class Generic(StructuredOp, name="linalg.generic"):
    syntax = "generic"
    inputs, outputs = Operands(), Operands(ANY_SHAPED)
    indexing_maps, iterator_types = Property(MAP_LIST), Property(ITERATOR_LIST)
    doc, library_call = OptionalProperty(STRING_ATTR), OptionalProperty(STRING_ATTR)
    result_tensors = Results(RANKED_TENSOR)
    body = Body(key="region")

    def __init__(
        self,
        inputs: Sequence[Value],
        inits: Sequence[Value],
        maps: Iterable[AffineMap],
        iterator_types: Iterable[str],
        body: Region | None = None,
    ) -> None:
        """Without a `body`, it gets a block with the right arguments for the caller to fill."""
        super().__init__(
            inputs=inputs,
            outputs=inits,
            indexing_maps=tuple(maps),
            iterator_types=tuple(iterator_types),
            result_tensors=tensor_types(inits),
            body=body or Region(block_for([*inputs, *inits])),
        )

    @classmethod
    def parse(
        cls,
        r: Reader,
        offset: int,
        traits: Attributes,
        parts: Parts,
        extra: Attributes | None,
        body: Region,
        result_types: list[Type],
    ) -> Self:
        written = traits.get("iterator_types")
        if not isinstance(written, ArrayAttr):
            raise r.op_error('expected "iterator_types" array attribute', offset)
        if (iterators := _read_iterators(written)) is None:
            raise r.op_error(f"unexpected iterator_type ({_first_unknown(written)})", offset)
        attributes = {**traits, "iterator_types": iterators, **parts.attributes, **(extra or {})}
        sizes = segment_sizes(len(parts.inputs), len(parts.inits))
        return cls.create(parts.operands, result_types, sizes, attributes, [body])

    def print(self, p: Printer) -> None:
        p.write(" ", _traits(tuple(self.properties.items())))
        print_operands(p, self.inputs, self.outputs)
        if self.attributes:
            p.write(" attrs = ")
            p.attr_dict(self)
        if self.body.blocks:
            p.write(" ")
            p.region(self.body)
        p.arrow_types(self.result_types)

    def argument_names(self, region: Region) -> Sequence[str]:
        return ("in",) * len(self.inputs) + ("out",) * len(self.outputs)


@cache
def _read_iterators(written: ArrayAttr) -> Attribute | None:
    """The custom form has strings where the op holds enumerations."""
    if _first_unknown(written) is not None:
        return None
    return ITERATOR_LIST.encode(STRING_LIST.decode(written))


def _first_unknown(written: ArrayAttr) -> str | None:
    for item in written.elements:
        if not isinstance(item, StringAttr):
            return str(item)
        if item.value not in IteratorType.cases:
            return item.value
    return None


@cache
def _traits(properties: tuple[tuple[str, Attribute], ...]) -> DictionaryAttr:
    shown = {key: value for key, value in properties if key != SEGMENT_SIZES}
    shown["iterator_types"] = STRING_LIST.encode(ITERATOR_LIST.decode(shown["iterator_types"]))
    return DictionaryAttr(shown)

"""What the named ops share: a custom form without a body, which their formula supplies."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from ...ir import Attribute, Attributes, Region, Type, Value
from ...ir.attributes import ArrayAttr
from ...ir.constraints import ANY_SHAPED, RANKED_TENSOR
from ...ir.fields import Body, Operands, OptionalProperty, Results
from ...ir.layout import SEGMENT_SIZES
from ...ir.locations import UNKNOWN, Location
from ...syntax.attributes.types import read_type
from ...syntax.driver import phrase
from .attributes import MAP_LIST, TypeFn
from .bodies import BodyTemplate
from .forms import Parts, action, print_attributes, print_operands, read_parts, segment_sizes
from .formula import Formula
from .scalars import ScalarBuilder, UnsupportedTypesError
from .shapes import Maps, element_of
from .structured import StructuredOp, Yield, block_for, tensor_types

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

# mlir-opt keeps the maps of some ops in this attribute, which shows in generic form.
MEMOIZED_MAPS = "linalg.memoized_indexing_maps"
_map_list = cache(MAP_LIST.encode)
_TEMPLATES: dict[tuple[object, ...], BodyTemplate] = {}


class Form(NamedTuple):
    offset: int
    parts: Parts
    attributes: Attributes
    result_types: list[Type]


@phrase("NAMED_FORM", None)
def read_form(r: Reader) -> Form:
    offset, parts = r.peek()[2], read_parts(r)
    if r.text.startswith(" -> tensor<", r.position):  # The usual end needs no table.
        r.position += len(" ->")
        return Form(offset, parts, parts.attributes, [read_type(r)])
    attributes, result_types = r.run("linalg", "form_end")
    return Form(offset, parts, {**parts.attributes, **attributes}, result_types)


class NamedOp(StructuredOp):
    """A structured op with one init, whose `formula` says all that it does."""

    syntax, hides_regions = "linalg.named", True
    inputs, outputs = Operands(), Operands(ANY_SHAPED)
    result_tensors = Results(RANKED_TENSOR)
    body = Body(key="region")

    formula: ClassVar[Formula]
    casts: ClassVar[bool] = True  # Whether inputs are converted to the init's element type.
    unsigned: ClassVar[bool] = False  # Whether that conversion takes integers as unsigned.
    memoizes_maps: ClassVar[bool] = True
    hidden: ClassVar[tuple[str, ...]] = (SEGMENT_SIZES, MEMOIZED_MAPS)  # In the custom form.

    def __init__(self, inputs: Sequence[Value], init: Value, **properties: object) -> None:
        results, body = tensor_types([init]), Region()
        super().__init__(
            inputs=inputs, outputs=[init], result_tensors=results, body=body, **properties
        )
        self._build_body()
        self._memoize_maps()

    @property
    def indexing_maps(self) -> Maps:
        return self.formula.maps()

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return self.formula.iterator_types

    @property
    def arity(self) -> int:
        """How many operands it should have."""
        return self.formula.num_operands

    def compute(self, b: ScalarBuilder) -> Value:
        """Builds the init's new element from the block's arguments and the op's properties."""
        if not self.casts:
            return self.formula.compute(b, lambda value: value)
        element = b.block.arguments[-1].type
        cast = self.properties.get("cast")
        unsigned = self.unsigned or (isinstance(cast, TypeFn) and cast.value == "cast_unsigned")
        return self.formula.compute(b, lambda value: b.cast(value, element, unsigned))

    def _build_body(self, location: Location = UNKNOWN) -> None:
        key = type(self), *self.properties.items(), *[element_of(v.type) for v in self.operands]
        if template := _TEMPLATES.get(key):
            self.regions[0].append(template.make())
            return
        b = ScalarBuilder(self.body.append(block_for(self.operands)), location)
        b.block.append(Yield([self.compute(b)]))
        if not b.has_warned:
            _TEMPLATES[key] = BodyTemplate(b.block)

    def _memoize_maps(self) -> None:
        if self.memoizes_maps:
            self.set_attribute(MEMOIZED_MAPS, _map_list(self.indexing_maps))

    @classmethod
    def parse(cls, r: Reader, form: Form) -> Self:
        return cls.from_form(r, form)

    @classmethod
    def from_form(cls, r: Reader, form: Form, **properties: Attribute) -> Self:
        offset, parts, attributes, result_types = form
        inherent = {**segment_sizes(len(parts.inputs), len(parts.inits)), **properties}
        op = cls.create(parts.operands, result_types, inherent, attributes, [Region()])
        for key, field in sorted(cls.layout().properties.items()) if attributes else ():
            if key in attributes and not field.kind.accepts(attributes[key]):
                problem = f"attribute '{key}' failed to satisfy constraint: {field.kind.summary}"
                raise r.op_error(f"'{cls.name}' op {problem}", offset)
        if len(op.operands) != op.arity:
            raise r.op_error(
                f"[parseNamedStructuredOpRegion] ods-gen generated region expects {op.arity} "
                f"args, got {len(op.operands)}"
            )
        try:
            op._build_body(r.location(r.op_offset))
        except UnsupportedTypesError as error:
            raise r.op_error(str(error), offset) from None
        return op

    def print(self, p: Printer) -> None:
        print_attributes(p, self, self.hidden)
        print_operands(p, self.inputs, self.outputs)
        p.arrow_types(self.result_types)

    def verify(self) -> None:
        self._memoize_maps()


@action
def maps(r: Reader, written: Attribute, offset: int) -> Attribute:
    if not isinstance(written, ArrayAttr):
        raise r.op_error("expected 'indexing_maps' attribute", offset)
    if not MAP_LIST.accepts(written):
        raise r.op_error("element of indexing_maps array is not an affine_map", offset)
    return written


class UserMapped(NamedOp):
    """A named op that may be given other maps than its formula's."""

    syntax, hidden, memoizes_maps = "mapped", (*NamedOp.hidden, "indexing_maps"), False
    given_maps = OptionalProperty(MAP_LIST, key="indexing_maps")

    def __init__(self, inputs: Sequence[Value], init: Value, **properties: object) -> None:
        super().__init__(inputs, init, **properties)
        self.update(given_maps=self.indexing_maps)

    @property
    def default_maps(self) -> Maps | None:
        return self.formula.maps()

    @property
    def indexing_maps(self) -> Maps:
        given = self.given_maps
        return self.default_maps or () if given is None else given

    @classmethod
    def parse_mapped(cls, r: Reader, maps: Attribute | None, form: Form) -> Self:
        maps = maps or form.attributes.get("indexing_maps") or _map_list(cls.formula.maps())
        return cls.from_form(r, form, indexing_maps=maps)

    def print(self, p: Printer) -> None:
        if self.indexing_maps != self.default_maps:
            p.write(" indexing_maps = ", self.properties["indexing_maps"])
        super().print(p)

"""The func dialect: functions, calls and returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from ..ir import Attribute, Attributes, Block, Op, Region, Type, Value
from ..ir.attributes import DictionaryAttr, SymbolRefAttr, symbol_name
from ..ir.constraints import (
    DICTIONARY_LIST,
    FLAT_SYMBOL_REF,
    FUNCTION_TYPE_ATTR,
    STRING_ATTR,
    Constraint,
)
from ..ir.fields import Body, Flag, Operand, Operands, OptionalProperty, Property, Result, Results
from ..ir.inference import Inferred
from ..ir.locations import Location
from ..ir.symbols import visibility_of
from ..ir.traits import AFFINE_SCOPE, ALLOCATION_SCOPE, CONSTANT, ISOLATED, PURE, SYMBOL
from ..ir.types import FunctionType
from ..syntax.driver import rule
from ..syntax.expectations import expect
from ..syntax.scopes import Argument
from ..syntax.tokens import Token
from .common import YieldLike, quoted_types

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader

action = rule("func")
Lookup = Callable[[Attribute], Op | None]


class Parameter(NamedTuple):
    name: Token | None
    type: Type
    attributes: Attributes
    location: Location | None


@action
def named_parameter(
    r: Reader, name: Token, type: Type, attributes: Attributes, location: Location | None
) -> Parameter:
    return Parameter(name, type, attributes, location)


@action
def unnamed_parameter(
    r: Reader, type: Type, attributes: Attributes, location: Location | None
) -> Parameter:
    return Parameter(None, type, attributes, location)


@action
def misplaced_name(r: Reader, parameters: list[Parameter], name: Token) -> None:
    raise r.op_error("expected type instead of SSA identifier", name[1])


expect("func", "named_parameter", "VALUE", "expected SSA identifier", "op")
expect("func", "misplaced_name", "VALUE", "expected non-function type")


@action
def single_result(r: Reader, type: Type) -> list[tuple[Type, Attributes]]:
    return [(type, {})]


@action
def header(
    r: Reader,
    visibility: Token | None,
    name: str,
    parameters: list[Parameter],
    results: list[tuple[Type, Attributes]],
    offset: int,
    attributes: Attributes,
) -> tuple[Attributes, dict[str, object]]:
    for key in ("sym_visibility", "sym_name", "function_type"):
        if key in attributes:
            raise r.op_error(
                f"'{key}' is an inferred attribute and should not be specified in the explicit "
                "attribute dictionary",
                offset,
            )
    r.name_arguments(Argument(p.name, p.type, p.location) for p in parameters if p.name)
    return attributes, {
        "sym_name": name,
        "sym_visibility": visibility and visibility[0],
        "function_type": FunctionType([p.type for p in parameters], [t for t, _ in results]),
        "arg_attrs": _dictionaries([p.attributes for p in parameters]),
        "res_attrs": _dictionaries([entries for _, entries in results]),
    }


def _dictionaries(entries: list[Attributes]) -> list[DictionaryAttr] | None:
    return [DictionaryAttr(each) for each in entries] if any(entries) else None


class FunctionLike(Op, traits=ISOLATED | SYMBOL):
    """A named region with a signature. Other dialects' functions share its form."""

    syntax = "func.function"
    sym_name = Property(STRING_ATTR)
    function_type = Property(FUNCTION_TYPE_ATTR)
    sym_visibility = OptionalProperty(STRING_ATTR)
    arg_attrs, res_attrs = OptionalProperty(DICTIONARY_LIST), OptionalProperty(DICTIONARY_LIST)
    body = Body()

    @property
    def is_external(self) -> bool:
        return not self.body.blocks

    @property
    def arguments(self) -> list[Value]:
        return self.body.entry.arguments

    def argument_attributes(self, position: int) -> Attributes:
        return self.arg_attrs[position].entries if self.arg_attrs else {}

    @classmethod
    def parse(
        cls,
        r: Reader,
        header: tuple[Attributes, dict[str, object]],
        offset: int,
        body: Region | None,
    ) -> Self:
        if body is not None and not body.blocks:
            raise r.op_error("expected non-empty function body", offset)
        attributes, fields = header
        return cls.create((), (), {}, attributes, body=body or Region(), **fields)

    def print(self, p: Printer) -> None:
        def typed(type: Type, entries: Attributes) -> str:
            return f"{p.text(type)} {p.dictionary(entries)}" if entries else p.text(type)

        inputs, results = self.function_type.inputs, self.function_type.results
        if self.is_external:
            parameters = [typed(t, self.argument_attributes(i)) for i, t in enumerate(inputs)]
        else:
            parameters = [p.argument(a, self.argument_attributes(a.index)) for a in self.arguments]
        if self.sym_visibility is not None:
            p.write(" ", self.sym_visibility)
        p.write(" ", symbol_name(self.sym_name), "(", ", ".join(parameters), ")")
        if self.res_attrs and any(each.entries for each in self.res_attrs):
            texts = [typed(type, each.entries) for type, each in zip(results, self.res_attrs)]
            p.write(" -> (", ", ".join(texts), ")")
        else:
            p.arrow_types(results)
        p.attr_dict(self, "no_inline", keyword=True)
        if not self.is_external:
            p.write(" ")
            p.region(self.body, arguments=False)

    def verify(self) -> None:
        inputs = self.function_type.inputs
        self._verify_dictionaries("argument", self.arg_attrs, len(inputs))
        self._verify_dictionaries("result", self.res_attrs, len(self.function_type.results))
        if self.is_external:
            return
        if len(self.arguments) != len(inputs):
            raise self.error(
                f"entry block must have {len(inputs)} arguments to match function signature"
            )
        for argument, type in zip(self.arguments, inputs):
            if argument.type is not type:
                raise self.error(
                    f"type of entry block argument #{argument.index}('{argument.type}') must match "
                    f"the type of the corresponding argument in function signature('{type}')"
                )

    def _verify_dictionaries(
        self, noun: str, dictionaries: Sequence[DictionaryAttr] | None, count: int
    ) -> None:
        if dictionaries is not None and len(dictionaries) != count:
            raise self.error(
                f"expects {noun} attribute array to have the same number of elements as the "
                f"number of function {noun}s, got {len(dictionaries)}, but expected {count}"
            )
        if any("." not in key for each in dictionaries or () for key in each.entries):
            raise self.error(f"{noun}s may only have dialect attributes")


class Func(FunctionLike, name="func.func", traits=AFFINE_SCOPE | ALLOCATION_SCOPE):
    default_dialect = "func"
    no_inline = Flag()

    def __init__(self, name: str, type: FunctionType) -> None:
        super().__init__(sym_name=name, function_type=type, body=Region(Block(type.inputs)))

    @property
    def returns(self) -> list[Return]:
        return [block.last for block in self.body.blocks if isinstance(block.last, Return)]

    def verify(self) -> None:
        if self.is_external and visibility_of(self) == "public":
            raise self.error("symbol declaration cannot have public visibility")
        super().verify()


class Return(YieldLike, name="func.return"):
    parents = ("func.func",)

    def verify(self) -> None:
        function = self.parent_op
        assert isinstance(function, Func)
        name, results = function.sym_name, function.function_type.results
        if len(self.operands) != len(results):
            raise self.error(
                f"has {len(self.operands)} operands, but enclosing function (@{name}) "
                f"returns {len(results)}"
            )
        for position, (found, wanted) in enumerate(zip(self.operand_types, results)):
            if found is not wanted:
                raise self.plain_error(
                    f"type of return operand {position} ('{found}') doesn't match function "
                    f"result type ('{wanted}') in function @{name}"
                )


def verify_arguments(call: Op, inputs: Sequence[Type]) -> None:
    for position, (found, wanted) in enumerate(zip(call.operand_types, inputs)):
        if found is not wanted:
            raise call.error(
                f"operand type mismatch: expected operand type '{wanted}', "
                f"but provided '{found}' for operand number {position}"
            )


class Call(Op, name="func.call"):
    callee = Property(FLAT_SYMBOL_REF)
    arguments, outputs = Operands(), Results()
    arg_attrs, res_attrs = OptionalProperty(DICTIONARY_LIST), OptionalProperty(DICTIONARY_LIST)
    no_inline = Flag()
    format = "$callee `(` $arguments `)` attr-dict `:` functional-type(operands, results)"

    def __init__(self, callee: str, arguments: Iterable[Value], types: Iterable[Type]) -> None:
        super().__init__(arguments, types, callee=callee)

    def verify_symbol_uses(self, lookup: Lookup) -> None:
        function = lookup(self.properties["callee"])
        if not isinstance(function, Func):
            raise self.error(f"'{self.callee}' does not reference a valid function")
        inputs, results = function.function_type.inputs, function.function_type.results
        if len(inputs) != len(self.operands):
            raise self.error("incorrect number of operands for callee")
        verify_arguments(self, inputs)
        if len(results) != len(self.results):
            raise self.error("incorrect number of results for callee")
        for result, wanted in zip(self.results, results):
            if result.type is not wanted:
                error = self.error(f"result type mismatch at index {result.index}")
                error.note("      op result types: " + quoted_types(self.result_types))
                raise error.note("function result types: " + quoted_types(results))


_INPUTS_MATCH = "callee input types match argument types"
_RESULTS_MATCH = "callee result types match result types"


class CallIndirect(Op, name="func.call_indirect"):
    callee = Operand(Constraint("function type", FunctionType))
    arguments = Operands(type=Inferred(lambda f: f.inputs, "callee", claim=_INPUTS_MATCH))
    outputs = Results(type=Inferred(lambda f: f.results, "callee", claim=_RESULTS_MATCH))
    arg_attrs, res_attrs = OptionalProperty(DICTIONARY_LIST), OptionalProperty(DICTIONARY_LIST)
    format = "$callee `(` $arguments `)` attr-dict `:` type($callee)"


class Constant(Op, name="func.constant", traits=PURE | CONSTANT):
    value, result = Property(FLAT_SYMBOL_REF), Result()
    format = "attr-dict $value `:` type($result)"

    @property
    def constant(self) -> Attribute:
        return self.properties["value"]

    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        fits = isinstance(value, SymbolRefAttr) and isinstance(type, FunctionType)
        return cls(value=value, result=type) if fits else None

    def result_names(self) -> str:
        return "f"

    def verify_symbol_uses(self, lookup: Lookup) -> None:
        function = lookup(self.constant)
        if not isinstance(function, Func):
            raise self.error(f"reference to undefined function '{self.value}'")
        if function.function_type is not self.result.type:
            raise self.error("reference to function with mismatched type")

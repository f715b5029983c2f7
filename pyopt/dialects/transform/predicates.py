"""`transform.match.structured`, and the questions about a structured op that it holds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...ir import Op, Type
from ...ir.constraints import I64_ARRAY, I64_ATTR, STRING_LIST, Constraint
from ...ir.fields import (
    Body,
    Flag,
    Operand,
    Operands,
    OptionalProperty,
    OptionalResult,
    Property,
    Result,
    Results,
)
from ...ir.traits import NO_EFFECTS, TERMINATOR
from ...ir.types import FunctionType
from ...syntax.formats import Directive
from .base import Step, Unary
from .control import FAILURE_MODE
from .handles import POSITIONS, Listing
from .matching import Check
from .types import (
    ANY_HANDLE,
    OPS,
    OPS_OR_VALUES,
    PARAMETERS,
    VALUES,
    AffineMapParamType,
    OpHandleType,
    ValueHandleType,
)

if TYPE_CHECKING:
    from ...syntax.formats.elements import Writer
    from ...syntax.reader import Reader

_PREFIX = "transform.match.structured"


class SemiFunctionType(Directive):
    """`(operand) -> results`, or just the operand's type if there are no results."""

    rule = "here TYPE"

    @staticmethod
    def parse(r: Reader, offset: int, type: Type) -> tuple[Type, Sequence[Type]]:
        if not isinstance(type, FunctionType):
            return type, []
        if len(type.inputs) != 1:
            raise r.error("expected ')'", offset)
        return type.inputs[0], list(type.results)

    @staticmethod
    def print(p: Writer, operand: Type, given: Type | Sequence[Type] | None) -> None:
        results = [given] if isinstance(given, Type) else given
        p.write(FunctionType([operand], results) if results else operand)


class MatchStructured(Check, name=_PREFIX):
    implicit_terminator = f"{_PREFIX}.yield"
    current, failure_propagation_mode = Operand(OPS), OptionalProperty(FAILURE_MODE)
    outputs, body = Results(ANY_HANDLE), Body(blocks=1, key="body_region")
    format = (
        "(`failures` `(` $failure_propagation_mode^ `)`)? $current `:`"
        "custom<SemiFunctionType>(type($current), type($outputs)) attr-dict-with-keyword $body"
    )

    def verify(self) -> None:
        block = self.body.entry
        if len(block.arguments) != 1:
            raise self.error("expected one body argument")
        if not OPS.accepts(block.argument_types[0]):
            raise self.error("expected body argument to implement TransformHandleTypeInterface")
        for op in block.statements:
            if not isinstance(op, Step) or op.changes_payload or op.consumed:
                error = self.error("expects nested operations to implement MatchOpInterface")
                raise error.note("offending operation", op.location)


class MatchYield(Op, name=f"{_PREFIX}.yield", traits=TERMINATOR | NO_EFFECTS):
    handles = Operands(ANY_HANDLE)
    format = "$handles attr-dict (`:` type($handles)^)?"


class Predicate(Check):
    target = Operand(OPS)

    def verify(self) -> None:
        if not isinstance(self.parent_op, MatchStructured):
            raise self.error(f"expects parent op to be '{_PREFIX}'")
        if self.target.owner is not self.parent:
            raise self.error("expected predicate to apply to the surrounding structured op")
        super().verify()


class MatchBody(Predicate, name=f"{_PREFIX}.body"):
    reduction_position, passthrough, elementwise = OptionalProperty(I64_ATTR), Flag(), Flag()
    contraction = OptionalProperty(STRING_LIST)
    format = "$target attr-dict `:` type($target)"

    def verify(self) -> None:
        super().verify()
        if len(self.properties) > 1:
            raise self.error(
                'only one of {"reduction_position", "passthrough", "elementwise", "contraction"} '
                "is allowed"
            )
        if self.contraction is not None and len(self.contraction) != 2:
            raise self.error('expects "contraction" to contain two elements')


class ClassifyContraction(Unary, Predicate, name=f"{_PREFIX}.classify_contraction_dims"):
    result_groups = ("batch", "m", "n", "k")
    batch, m, n, k = (Result(PARAMETERS) for _ in range(4))


class ClassifyConvolution(Unary, Predicate, name=f"{_PREFIX}.classify_convolution_dims"):
    result_groups = (
        *("batch", "output_image", "output_channel", "filter_loop", "input_channel", "depth"),
        *("strides", "dilations"),
    )
    batch, image, filters, window = (Result(PARAMETERS) for _ in range(4))
    channels, depth, strides, dilations = (Result(PARAMETERS) for _ in range(4))


class Count(Unary, Predicate):
    result = Result(PARAMETERS)


class MatchRank(Count, name=f"{_PREFIX}.rank"):
    pass


class MatchNumInputs(Count, name=f"{_PREFIX}.num_inputs"):
    pass


class MatchNumInits(Count, name=f"{_PREFIX}.num_inits"):
    pass


class ElementalBitwidth(Unary, Check, name=f"{_PREFIX}.elemental_bitwidth"):
    value, result = Operand(VALUES), Result(PARAMETERS)


class Listed(Predicate, Listing):
    format = (
        f"$target `[` {POSITIONS} `]` attr-dict "
        "`:` custom<SemiFunctionType>(type($target), type($result))"
    )


class MatchDim(Listed, name=f"{_PREFIX}.dim"):
    raw_position_list = Property(I64_ARRAY, key="raw_dim_list")
    parallel, reduction, result = Flag(), Flag(), OptionalResult(PARAMETERS)

    def verify(self) -> None:
        if self.parallel and self.reduction:
            raise self.error("cannot request the same dimension to be both parallel and reduction")
        super().verify()


_CAPTURE: Constraint[Type] = Constraint(
    "transform operation or value handle or ", (OpHandleType, ValueHandleType, AffineMapParamType)
)


class MatchOperands(Listed):
    permutation, projected_permutation, result = Flag(), Flag(), OptionalResult(_CAPTURE)

    def verify(self) -> None:
        if self.permutation and self.projected_permutation:
            raise self.error('"permutation" and "projected_permutation" are mutually exclusive')
        if len(self.raw_position_list) > 1 and self.result:
            raise self.error("cannot bind multiple inputs/inits to the same value")
        super().verify()


class MatchInput(MatchOperands, name=f"{_PREFIX}.input"):
    pass


class MatchInit(MatchOperands, name=f"{_PREFIX}.init"):
    pass


class MatchResult(Predicate, name=f"{_PREFIX}.result"):
    position, result = Property(I64_ATTR), Result(OPS_OR_VALUES)
    any_user, single_user = Flag(key="any"), Flag(key="single")
    format = (
        "$target `[` $position `]` (`any` $any_user^)? (`single` $single_user^)?"
        "attr-dict `:` functional-type(operands, results)"
    )

    def verify(self) -> None:
        super().verify()
        if (self.any_user or self.single_user) != OPS.accepts(self.result.type):
            raise self.error(
                "expects either the any/single keyword or the type value handle result type"
            )
        if self.any_user and self.single_user:
            raise self.error("'any' and 'single' are mutually exclusive")

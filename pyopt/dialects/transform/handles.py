"""Steps that find, combine and show handles, and leave the payload's meaning alone."""

from __future__ import annotations

from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Attributes, Folded, Type
from ...ir.constraints import (
    ANY_ATTR,
    BOOL_ATTR,
    DICTIONARY_ATTR,
    I64_ARRAY,
    I64_ATTR,
    STRING_ATTR,
    STRING_LIST,
    TYPE_ATTR,
    array_kind,
    numbered_kind,
)
from ...ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from ...ir.traits import SAME_TYPES
from ...ir.types import I32, I64
from ...syntax.formats.spellings import expected_case
from ...syntax.tokens import Token
from .base import Signature, Step, Unary, action
from .types import ANY_HANDLE, OPS, OPS_OR_VALUES, PARAMETERS, VALUES, ParamType, same_kind

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

INTERFACES = ("LinalgOp", "TilingInterface", "LoopLikeInterface")


@action
def match_interface(r: Reader, name: Token) -> str:
    if name[0] not in INTERFACES:
        raise r.op_error(expected_case("interface", INTERFACES), name[1])
    return name[0]


class Match(Step, name="transform.structured.match"):
    syntax = "match"
    target, matches = Operand(OPS), Result(OPS)
    ops = OptionalProperty(STRING_LIST)
    interface = OptionalProperty(numbered_kind("An interface to match", INTERFACES, I32))
    op_attrs = OptionalProperty(DICTIONARY_ATTR)
    filter_result_type = OptionalProperty(TYPE_ATTR)
    filter_operand_types = OptionalProperty(array_kind("type array attribute", TYPE_ATTR))

    @classmethod
    def parse(
        cls,
        r: Reader,
        ops: Attribute | None,
        interface: str | None,
        attributes: Attribute | None,
        result_type: Attribute | None,
        operand_types: Attribute | None,
        target: Token,
        signature: Signature,
    ) -> Self:
        return cls.signed(
            r,
            signature,
            {"target": target},
            ops=ops,
            interface=interface,
            op_attrs=attributes,
            filter_result_type=result_type,
            filter_operand_types=operand_types,
        )

    def print(self, p: Printer) -> None:
        if self.ops is not None:
            p.write(" ops{", self.properties["ops"], "}")
        if self.interface:
            p.write(" interface{", self.interface, "}")
        if self.op_attrs is not None:
            p.write(" attributes ", self.op_attrs)
        for key in ("filter_result_type", "filter_operand_types"):
            if key in self.properties:
                p.write(f" {key} = ", self.properties[key])
        p.write(" in ", self.target)
        self.print_signature(p)


class Cast(Step, name="transform.cast"):
    syntax = "cast"
    input, output = Operand(OPS), Result(OPS)

    @classmethod
    def parse(cls, r: Reader, use: Token, attributes: Attributes, old: Type, new: Type) -> Self:
        return cls.create([r.value(use, old)], [new], {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.input)
        p.attr_dict(self)
        p.write(" : ", self.input.type, " to ", self.output.type)


class SplitHandle(Unary, name="transform.split_handle"):
    handle, parts = Operand(ANY_HANDLE), Results(ANY_HANDLE)
    pass_through_empty_handle = Property(BOOL_ATTR, default=True)
    fail_on_payload_too_small = Property(BOOL_ATTR, default=True)
    overflow_result = OptionalProperty(I64_ATTR)

    def verify(self) -> None:
        if self.overflow_result is not None and not 0 <= self.overflow_result < len(self.results):
            raise self.error("overflow_result is not a valid result index")
        if not all(same_kind(self.handle.type, type) for type in self.result_types):
            raise self.error(
                "expects result types to implement the same transform interface as the operand type"
            )


class MergeHandles(Step, name="transform.merge_handles", traits=SAME_TYPES):
    syntax = "merge_handles"
    handles, result, deduplicate = Operands(ANY_HANDLE), Result(ANY_HANDLE), Flag()

    @classmethod
    def parse(
        cls, r: Reader, unique: Token | None, uses: list[Token], attributes: Attributes, type: Type
    ) -> Self:
        return cls.create(r.values(uses, type), [type], {}, attributes, deduplicate=unique)

    def print(self, p: Printer) -> None:
        p.write(" deduplicate" * self.deduplicate, " ", self.operands)
        p.attr_dict(self)
        p.write(" : ", self.result.type)

    def fold(self) -> Folded:
        return self.handles[0] if len(self.handles) == 1 and not self.deduplicate else None


class GetParentOp(Unary, name="transform.get_parent_op"):
    target, found = Operand(OPS), Result(OPS)
    isolated_from_above, allow_empty_results, deduplicate = Flag(), Flag(), Flag()
    op_name = OptionalProperty(STRING_ATTR)
    nth_parent = Property(I64_ATTR.where("whose value is positive", lambda n: n > 0), default=1)


class GetDefiningOp(Unary, name="transform.get_defining_op"):
    target, result = Operand(VALUES), Result(OPS)


class NumAssociations(Unary, name="transform.num_associations"):
    handle, num = Operand(ANY_HANDLE), Result(PARAMETERS)

    def verify(self) -> None:
        type = self.num.type
        if isinstance(type, ParamType) and type.element is not I64:
            raise self.plain_error(
                "expected the type of the parameter attribute ('i64') to match the parameter "
                f"type ('{type.element}')"
            )


class _Numbered(Step):
    syntax = "numbered"
    target, found = Operand(OPS), Result(OPS)
    number = Property(I64_ATTR)

    @classmethod
    def parse(cls, r: Reader, target: Token, number: int, signature: Signature) -> Self:
        return cls.signed(r, signature, {"target": target}, number=number)

    def print(self, p: Printer) -> None:
        p.write(" ", self.target, "[", self.number, "]")
        self.print_signature(p)


class GetProducerOfOperand(_Numbered, name="transform.get_producer_of_operand"):
    number = Property(I64_ATTR, key="operand_number")


class GetConsumersOfResult(_Numbered, name="transform.get_consumers_of_result"):
    number = Property(I64_ATTR, key="result_number")


@action
def listed_positions(r: Reader, positions: list[int]) -> dict[str, object]:
    return {"raw_position_list": positions}


@action
def other_positions(r: Reader, positions: list[int]) -> dict[str, object]:
    return {"raw_position_list": positions, "is_inverted": True}


@action
def all_positions(r: Reader) -> dict[str, object]:
    return {"raw_position_list": (), "is_all": True}


class Selection(Step):
    """Picks operands or results: `[0, -1]`, `[except(0)]` or `[all]`."""

    syntax = "selection"
    target, result = Operand(OPS), Result(VALUES)
    raw_position_list, is_inverted, is_all = Property(I64_ARRAY), Flag(), Flag()

    @classmethod
    def parse(cls, r: Reader, use: Token, fields: dict[str, object], signature: Signature) -> Self:
        return cls.signed(r, signature, {"target": use}, **fields)

    def print(self, p: Printer) -> None:
        listed = "all" if self.is_all else ", ".join(map(str, self.raw_position_list))
        p.write(" ", self.target, f"[except({listed})]" if self.is_inverted else f"[{listed}]")
        self.print_signature(p)

    def verify(self) -> None:
        listed = self.raw_position_list
        if self.is_all and self.is_inverted:
            raise self.error("cannot request both 'all' and 'inverted' values in the list")
        if self.is_all and listed:
            raise self.error("cannot both request 'all' and specific values in the list")
        if not self.is_all and not listed:
            raise self.error("must request specific values in the list if 'all' is not specified")
        if len(set(listed)) != len(listed):
            raise self.error("expected the listed values to be unique")


class GetOperand(Selection, name="transform.get_operand"):
    pass


class GetResult(Selection, name="transform.get_result"):
    pass


class ParamConstant(Step, name="transform.param.constant"):
    syntax = "param_constant"
    value, param = Property(ANY_ATTR), Result(PARAMETERS)

    @classmethod
    def parse(cls, r: Reader, value: Attribute, attributes: Attributes, type: Type) -> Self:
        return cls.create((), [type], {"value": value}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.value)
        p.attr_dict(self)
        p.write(" -> ", self.param.type)


class Annotate(Step, name="transform.annotate"):
    syntax, always_runs = "annotate", True
    target, param = Operand(OPS), OptionalOperand(PARAMETERS)
    key = Property(STRING_ATTR, key="name")

    @classmethod
    def parse(
        cls,
        r: Reader,
        target: Token,
        key: str,
        param: Token | None,
        attributes: Attributes,
        types: list[Type],
    ) -> Self:
        operands = r.values([target, param] if param else [target], types)
        return cls.create(operands, (), {}, attributes, key=key)

    def print(self, p: Printer) -> None:
        p.write(" ", self.target, " ", self.properties["name"])
        if self.param:
            p.write(" = ", self.param)
        p.attr_dict(self)
        p.write(" : ", self.operand_types)


class Print(Step, name="transform.print"):
    syntax, always_runs = "print", True
    target, title = OptionalOperand(OPS), OptionalProperty(STRING_ATTR, key="name")
    assume_verified, use_local_scope, skip_regions = Flag(), Flag(), Flag()

    @classmethod
    def parse(cls, r: Reader, use: Token | None, attributes: Attributes, type: Type | None) -> Self:
        operands = r.values([use] if use else [], [type] if type else [])
        return cls.create(operands, (), {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.operands)
        p.attr_dict(self, *self.layout().properties)
        if self.target:
            p.write(" : ", self.target.type)


class EmitRemarkAt(Step, name="transform.debug.emit_remark_at"):
    syntax = "remark"
    at, message = Operand(OPS_OR_VALUES), Property(STRING_ATTR)

    @classmethod
    def parse(cls, r: Reader, use: Token, message: str, attributes: Attributes, type: Type) -> Self:
        return cls.create([r.value(use, type)], (), {}, attributes, message=message)

    def print(self, p: Printer) -> None:
        p.write(" ", self.at, ", ", self.properties["message"])
        p.attr_dict(self)
        p.write(" : ", self.at.type)


class EmitParamAsRemark(Step, name="transform.debug.emit_param_as_remark"):
    syntax = "param_remark"
    param, anchor = Operand(PARAMETERS), OptionalOperand(OPS)
    message = OptionalProperty(STRING_ATTR)

    @classmethod
    def parse(
        cls,
        r: Reader,
        param: Token,
        message: str | None,
        anchor: Token | None,
        attributes: Attributes,
        types: list[Type],
    ) -> Self:
        operands = r.values([param, anchor] if anchor else [param], types)
        return cls.create(operands, (), {}, attributes, message=message)

    def print(self, p: Printer) -> None:
        p.write(" ", self.param)
        if self.message is not None:
            p.write(", ", self.properties["message"])
        if self.anchor:
            p.write(" at ", self.anchor)
        p.attr_dict(self)
        p.write(" : ", self.operand_types)

"""Steps that find, combine and show handles, and leave the payload's meaning alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir import Folded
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
from ...syntax.formats import Directive, Writer
from .base import SIGNATURE, Step, Unary
from .types import ANY_HANDLE, OPS, OPS_OR_VALUES, PARAMETERS, VALUES, ParamType, same_kind

if TYPE_CHECKING:
    from ...syntax.reader import Reader

INTERFACES = ("LinalgOp", "TilingInterface", "LoopLikeInterface")


class Match(Step, name="transform.structured.match"):
    target, matches = Operand(OPS), Result(OPS)
    ops = OptionalProperty(STRING_LIST)
    interface = OptionalProperty(numbered_kind("An interface to match", INTERFACES, I32))
    op_attrs = OptionalProperty(DICTIONARY_ATTR)
    filter_result_type = OptionalProperty(TYPE_ATTR)
    filter_operand_types = OptionalProperty(array_kind("type array attribute", TYPE_ATTR))
    format = (
        "(`ops` `{` $ops^ `}`)? (`interface` `{` $interface^ `}`)? (`attributes` $op_attrs^)? "
        "(`filter_result_type` `=` $filter_result_type^)? "
        f"(`filter_operand_types` `=` $filter_operand_types^)? `in` $target {SIGNATURE}"
    )


class Cast(Step, name="transform.cast"):
    input, output = Operand(OPS), Result(OPS)
    format = "$input attr-dict `:` type($input) `to` type($output)"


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
    handles, result, deduplicate = Operands(ANY_HANDLE), Result(ANY_HANDLE), Flag()
    format = "(`deduplicate` $deduplicate^)? $handles attr-dict `:` type($result)"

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
    target, found = Operand(OPS), Result(OPS)
    number = Property(I64_ATTR)
    format = f"$target `[` $number `]` {SIGNATURE}"


class GetProducerOfOperand(_Numbered, name="transform.get_producer_of_operand"):
    number = Property(I64_ATTR, key="operand_number")


class GetConsumersOfResult(_Numbered, name="transform.get_consumers_of_result"):
    number = Property(I64_ATTR, key="result_number")


class Positions(Directive):
    """`0, -1`, `except(0)` or `all`: the numbers, and a flag for each of the last two."""

    rule = 'comma{integer} | "except" "(" comma{integer} ")" -> others | "all" -> every'

    @staticmethod
    def parse(r: Reader, listed: list[int]) -> tuple[list[int], bool, bool]:
        return listed, False, False

    @staticmethod
    def others(r: Reader, listed: list[int]) -> tuple[list[int], bool, bool]:
        return listed, True, False

    @staticmethod
    def every(r: Reader) -> tuple[list[int], bool, bool]:
        return [], False, True

    @staticmethod
    def print(p: Writer, listed: tuple[int, ...], is_inverted: bool, is_all: bool) -> None:
        p.write(*["all"] if is_all else ["except(", listed, ")"] if is_inverted else [listed])


POSITIONS = "custom<Positions>($raw_position_list, $is_inverted, $is_all)"


class Listing(Step):
    """Is about some of an op's operands, results or loops: `[0, -1]`, `[except(0)]` or `[all]`."""

    raw_position_list, is_inverted, is_all = Property(I64_ARRAY), Flag(), Flag()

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


class Selection(Listing):
    target, result = Operand(OPS), Result(VALUES)
    format = f"$target `[` {POSITIONS} `]` {SIGNATURE}"


class GetOperand(Selection, name="transform.get_operand"):
    pass


class GetResult(Selection, name="transform.get_result"):
    pass


class ParamConstant(Step, name="transform.param.constant"):
    value, param = Property(ANY_ATTR), Result(PARAMETERS)
    format = "$value attr-dict `->` type($param)"


class Annotate(Step, name="transform.annotate"):
    always_runs = True
    target, param = Operand(OPS), OptionalOperand(PARAMETERS)
    key = Property(STRING_ATTR, key="name")
    format = "$target $key (`=` $param^)? attr-dict `:` type(operands)"


class Print(Step, name="transform.print"):
    always_runs = True
    target, title = OptionalOperand(OPS), OptionalProperty(STRING_ATTR, key="name")
    assume_verified, use_local_scope, skip_regions = Flag(), Flag(), Flag()
    format = "$target attr-dict (`:` type($target)^)?"


class EmitRemarkAt(Step, name="transform.debug.emit_remark_at"):
    at, message = Operand(OPS_OR_VALUES), Property(STRING_ATTR)
    format = "$at `,` $message attr-dict `:` type($at)"


class EmitParamAsRemark(Step, name="transform.debug.emit_param_as_remark"):
    param, anchor = Operand(PARAMETERS), OptionalOperand(OPS)
    message = OptionalProperty(STRING_ATTR)
    format = "$param (`,` $message^)? (`at` $anchor^)? attr-dict `:` type(operands)"

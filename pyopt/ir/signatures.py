"""Checks an op against its class's fields and type traits.

All of it depends on types and properties alone, so each signature is checked once.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

from .attributes import DenseArrayAttr, DictionaryAttr
from .constraints import ANY_TYPE, I32_ARRAY
from .core import Op, Value
from .fields import Field, OperandLists, PropertyField, ValueField
from .inference import Inferred
from .interned import Attribute, Type
from .layout import SEGMENT_SIZES, Dealt, Layout, even_groups
from .traits import (
    ELEMENTWISE,
    SAME_ELEMENT_TYPES,
    SAME_OPERAND_TYPES,
    SAME_SHAPES,
    SAME_TYPES,
)
from .types import (
    TensorType,
    UnrankedTensorType,
    VectorType,
    compatible_shapes,
    element_type,
)

_TYPE_TRAITS = SAME_OPERAND_TYPES | SAME_TYPES | SAME_ELEMENT_TYPES | SAME_SHAPES | ELEMENTWISE


def check_signature(op: Op) -> None:
    layout = op.layout()
    _check_fields(op, layout)
    for field, rule in layout.inferred:
        if rule.claim:
            _check_inferred(op, layout, field, rule)
    op.verify_signature()
    if op.traits & _TYPE_TRAITS:
        _check_type_traits(op)
    for field, rule in layout.inferred:
        if not rule.claim:
            _check_inferred(op, layout, field, rule)


def check_fields(op: Op) -> None:
    """After this, every field can be read."""
    _check_fields(op, op.layout())


def _check_fields(op: Op, layout: Layout) -> None:
    operands = op.operands
    values, sizes = operands + op.results, op.properties.get(SEGMENT_SIZES)
    counts = len(operands), len(values), len(op.regions), len(op.successors), sizes
    dealt = layout.dealt.get(counts)
    if dealt is None:
        _check_counts(op, layout)
        if layout.has_segments:
            _check_segments(op, layout)
    if layout.properties:
        _check_properties(op, layout)
    constrained, lists = dealt or layout.dealt.setdefault(counts, _deal_all(op, layout))
    for position, field in constrained:
        if not field.constraint.accepts((value := values[position]).type):
            is_result = position >= len(operands)
            which = f"result #{value.index}" if is_result else f"operand #{position}"
            summary = "variadic of " * field.variadic + field.constraint.summary
            raise op.error(f"{which} must be {summary}, but got '{value.type}'")
    for list_field, count in lists:
        _check_list_sizes(op, list_field, count)


@cache
def why_not_properties(layout: Layout, written: Attribute) -> str | None:
    """Why an op in generic form cannot have this between its angle brackets, if it cannot."""
    if not layout.inherent:
        return "this operation does not support properties"
    if not isinstance(written, DictionaryAttr):
        return "expected DictionaryAttr to set properties"
    for key, value in sorted(written.entries.items()):
        if key in layout.properties and not layout.properties[key].kind.is_stored_as(value):
            return f"Invalid attribute `{key}` in property conversion: {value}"
    if layout.has_segments and (sizes := written.entries.get(SEGMENT_SIZES)):
        if not I32_ARRAY.accepts(sizes):
            return "expected DenseI32ArrayAttr for key `value`"
        if (count := len(I32_ARRAY.decode(sizes))) != len(layout.operands):
            return f"size mismatch in attribute conversion: {count} vs {len(layout.operands)}"
    return None


def _check_counts(op: Op, layout: Layout) -> None:
    def wanted(fields: Sequence[Field[Any]], found: int) -> tuple[int, str] | None:
        fixed = sum(not (field.optional or field.variadic) for field in fields)
        if fixed == len(fields):
            return None if found == fixed else (fixed, "")
        return None if found >= fixed else (fixed, " or more")

    for noun, fields, found in (
        ("region", layout.regions, len(op.regions)),
        ("result", layout.results, len(op.results)),
    ):
        match wanted(fields, found):
            case (0, ""):
                raise op.error(f"requires zero {noun}s")
            case (1, ""):
                raise op.error(f"requires one {noun}")
            case (count, more):
                raise op.error(f"expected {count}{more} {noun}s")
    if mismatch := wanted(layout.successors, len(op.successors)):
        count, more = mismatch
        amount = f"at least {count}" if more else count
        plural = "" if mismatch == (1, "") else "s"
        raise op.error(f"requires {amount} successor{plural} but found {len(op.successors)}")
    match wanted(layout.operands, len(op.operands)):
        case (0, ""):
            raise op.error("requires zero operands")
        case (1, ""):
            raise op.error("requires a single operand")
        case (count, more):
            raise op.error(f"expected {count}{more} operands, but found {len(op.operands)}")


def _check_segments(op: Op, layout: Layout) -> None:
    name, count = f"'{SEGMENT_SIZES}'", len(layout.operands)
    attribute = op.properties.get(SEGMENT_SIZES)
    if isinstance(attribute, DenseArrayAttr) and I32_ARRAY.accepts(attribute):
        sizes = I32_ARRAY.decode(attribute)
    else:
        sizes = (0,) * count
    if any(size < 0 for size in sizes):
        raise op.error(f"{name} attribute cannot have negative elements")
    if sum(sizes) != len(op.operands):
        raise op.error(
            f"operand count ({len(op.operands)}) does not match with the total size "
            f"({sum(sizes)}) specified in attribute {name}"
        )
    if len(sizes) != count:
        raise op.error(
            f"{name} attribute for specifying operand segments must have {count} elements, "
            f"but got {len(sizes)}"
        )
    if attribute is not I32_ARRAY.encode(sizes):
        raise op.error(f"requires dense i32 array attribute {name}")


def _check_list_sizes(op: Op, field: OperandLists, count: int) -> None:
    sizes = I32_ARRAY.decode(op.properties[field.sizes])
    if sum(sizes) != count or min(sizes, default=0) < 0:
        raise op.error(
            f"{field.name} count ({count}) does not match with the total size ({sum(sizes)}) "
            f"specified in attribute '{field.sizes}'"
        )


def _check_properties(op: Op, layout: Layout) -> None:
    properties = op.properties
    for key in layout.required:
        if key not in properties:
            raise op.error(f"requires attribute '{key}'")
    for key, field in layout.properties.items():
        if key in properties and not field.kind.accepts(properties[key]):
            raise op.error(f"attribute '{key}' failed to satisfy constraint: {field.kind.summary}")


def _deal_all(op: Op, layout: Layout) -> Dealt:
    fields = [
        *_deal(op, "operand", layout.operands, layout.operand_groups(op)),
        *_deal(op, "result", layout.results, even_groups(layout.results, op.results)),
    ]
    constrained = [each for each in enumerate(fields) if each[1].constraint is not ANY_TYPE]
    lists = [(f, fields.count(f)) for f in layout.operands if isinstance(f, OperandLists)]
    return constrained, lists


def _deal(
    op: Op, noun: str, fields: Sequence[ValueField[Any]], groups: list[Sequence[Value]]
) -> list[ValueField[Any]]:
    """The field of each value."""
    dealt: list[ValueField[Any]] = []
    for field, group in zip(fields, groups):
        if not field.variadic and len(group) != 1 and (group or not field.optional):
            raise op.error(
                f"{noun} group starting at #{len(dealt)} requires "
                f"{'0 or 1' if field.optional else '1'} element, but found {len(group)}"
            )
        dealt += [field] * len(group)
    return dealt


def _check_inferred(op: Op, layout: Layout, field: ValueField[Any], rule: Inferred) -> None:
    held = getattr(op, field.name)
    found = [value.type for value in held] if field.variadic else [held.type] if held else []
    try:
        wanted = rule.function(*[_source(op, layout.fields[name]) for name in rule.sources])
    except ValueError as problem:
        raise op.error(str(problem)) from None
    wanted = [wanted] * len(found) if isinstance(wanted, Type) else wanted
    if len(found) == len(wanted) and found == list(wanted):
        return
    if rule.claim:
        raise op.error(f"failed to verify that {rule.claim}")
    op.verify()  # Its own rules word most mismatches better, and mlir-opt tries them first.
    texts = [", ".join(f"'{type}'" for type in types) for types in (wanted, found)]
    if field in layout.results:
        raise op.error(
            f"inferred type(s) {texts[0]} are incompatible with return type(s) of "
            f"operation {texts[1]}"
        )
    raise op.error(f"expects '{field.name}' to have type {texts[0]}, but got {texts[1]}")


def _source(op: Op, field: Field[Any]) -> object:
    """What a rule of inference is given for the field."""
    held = getattr(op, field.name)
    if isinstance(field, PropertyField):
        return held
    return [getattr(v, "type", v) for v in held] if field.variadic else held and held.type


def _check_type_traits(op: Op) -> None:
    traits, operands = op.traits, op.operand_types
    types = op.result_types + operands
    elements = set(map(element_type, types))
    if traits & SAME_OPERAND_TYPES and len(set(operands)) > 1:
        raise op.error("requires all operands to have the same type")
    if traits & SAME_TYPES:
        if len(elements) > 1 or not _one_shape(types):
            raise op.error("requires the same type for all operands and results")
        if len({t.encoding for t in types if isinstance(t, TensorType)}) > 1:
            raise op.error("requires the same encoding for all operands and results")
    if traits & SAME_ELEMENT_TYPES and len(elements) > 1:
        raise op.error("requires the same element type for all operands and results")
    if traits & SAME_SHAPES and not _one_shape(types):
        raise op.error("requires the same shape for all operands and results")
    if traits & ELEMENTWISE:
        _check_elementwise(op)


def _one_shape(types: Sequence[Type]) -> bool:
    if len({isinstance(t, VectorType) and t.is_scalable for t in types}) > 1:
        return False
    return all(compatible_shapes(a, b) for a in types for b in types if a is not b)


def _check_elementwise(op: Op) -> None:
    containers = (VectorType, TensorType, UnrankedTensorType)
    operands = [t for t in op.operand_types if isinstance(t, containers)]
    results = [t for t in op.result_types if isinstance(t, containers)]
    if results and not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if operands and not results:
        raise op.error(
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        )
    if operands and len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    types = operands + results
    if len(set(map(type, types))) > 1 or not _one_shape(types):
        raise op.error("all non-scalar operands/results must have the same shape and base type")

"""Changes to types and attributes: memref layouts, elided constants, and newer kinds."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from ..ir import Attribute, Op, Type
from ..ir.affine import AffineMap
from ..ir.attributes import (
    DenseArrayAttr,
    DistinctAttr,
    StridedLayoutAttr,
)
from ..ir.elements import DenseElementsAttr, DenseResourceAttr
from ..ir.interned import Spelled
from ..ir.locations import Location
from ..ir.strides import strided_map
from ..ir.types import DYNAMIC, FloatType, MemRefType, RankedType, VectorType
from ..syntax.attributes.types import memref_element, memref_type
from ..syntax.driver import rule
from ..syntax.tokens import Token
from .changes import OLDEST, Era, Inexpressible, is_before

if TYPE_CHECKING:
    from ..syntax.reader import Reader

action = rule("history")

STRIDED_SINCE = RESOURCES_SINCE = "16"
OPAQUE = 'opaque<"elided_large_const", "0xDEADBEEF">'  # A constant that is left out.
_ELIDED = "__elided__"
_FLOATS_SINCE = {
    **dict.fromkeys(("bf16", "f16", "f32", "f64", "f80", "f128"), OLDEST),
    **dict.fromkeys(("f8E5M2", "f8E4M3FN"), "16"),
    **dict.fromkeys(("f8E4M3", "f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E5M2FNUZ", "tf32"), "19"),
}


@action
def dynamic(r: Reader) -> int:
    return DYNAMIC


@action
def strided_memref(
    r: Reader,
    keyword: Token,
    shape: list[int] | None,
    at: int,
    element: Type,
    layout: tuple[int, list[int]],
    space: Attribute | None,
) -> Type:
    """`offset: 0, strides: [?, 1]` was short for a map, and the same type as that."""
    offset, strides = layout
    if shape is not None and len(strides) != len(shape):
        raise r.error("expected the number of strides to match the rank", keyword[1])
    options = [strided_map(strides, offset), *filter(None, [space])]
    return memref_type(r, keyword, shape, memref_element(r, at, element), options)


def read_opaque(r: Reader) -> Attribute:
    """`opaque<"_", "0xDEADBEEF"> : type` stood for a constant that was left out."""
    dialect, _, offset, type = r.run("history", "opaque_elements")
    if dialect not in ("_", "", "elided_large_const"):
        raise r.error(f"the opaque constants of dialect '{dialect}' cannot be decoded", offset)
    if not isinstance(type, RankedType):
        raise r.error("elements literal must be a ranked tensor or vector type", offset)
    return DenseResourceAttr(type, r.state.resource(_ELIDED))


def first_syntax(item: Spelled) -> str:
    """The oldest syntax that has this kind of type or attribute."""
    match item:
        case FloatType():
            return _FLOATS_SINCE.get(str(item), "22")
        case VectorType() if item.is_scalable:
            # At first only the innermost dimensions could be scalable.
            return "14" if list(item.scalable) == sorted(item.scalable) else "19"
        case VectorType(shape=()):
            return "14"
        case DenseArrayAttr() | StridedLayoutAttr():
            return "16"
        case DenseResourceAttr() if item.blob is not None:
            return RESOURCES_SINCE
        case DistinctAttr():
            return "19"
    return OLDEST


def upgrade_literals(top: Op, era: Era) -> None:
    """Notes the age of each, and in an old file makes strided layouts of the maps that are such."""

    def upgrade(item: Spelled) -> Spelled:
        if not isinstance(item, DenseArrayAttr):  # Ops' custom forms make those too.
            era.saw(first_syntax(item))
        if has_maps and isinstance(item, MemRefType) and isinstance(item.layout, AffineMap):
            layout = item.strides_and_offset()
            if layout and strided_map(*layout) is item.layout:
                return item.with_layout(StridedLayoutAttr(*layout))
        return item

    has_maps = is_before(era.newest, STRIDED_SINCE)
    convert = _everywhere(upgrade)
    for op in top.walk():
        _convert_op(op, convert)


def downgrade_literals(top: Op, syntax: str) -> None:
    def downgrade(item: Spelled) -> Spelled:
        since = first_syntax(item)
        if not is_before(syntax, since):
            return item
        if isinstance(item, StridedLayoutAttr):
            return strided_map(item.strides, item.offset)
        if isinstance(item, DenseResourceAttr) and (inlined := _inlined(item)):
            return inlined
        raise Inexpressible(f"that uses '{item}'", since).at(op, syntax)

    convert = _everywhere(downgrade)
    for op in top.walk():
        _convert_op(op, convert)


def _inlined(item: DenseResourceAttr) -> Attribute | None:
    type = item.type
    if isinstance(type, RankedType) and type.is_static and (data := item.whole_blob):
        return DenseElementsAttr(type, bytes(data))
    return None


def _everywhere(step: Callable[[Spelled], Spelled]) -> Callable[[Any], Any]:
    """Extends a conversion to the parts of types and attributes, innermost first."""

    @cache
    def whole(item: Spelled) -> Spelled:
        fields = tuple([getattr(item, name) for name in item._fields])
        if (converted := part(fields)) != fields and not isinstance(item, DistinctAttr):
            item = type(item)._intern(*converted)
            if isinstance(item, MemRefType):
                item = item.with_layout(item.layout)  # The identity is no layout.
        return step(item)

    def part(field: Any) -> Any:
        if isinstance(field, tuple):
            return tuple(map(part, field))
        is_literal = isinstance(field, Type | Attribute) and not isinstance(field, Location)
        return whole(field) if is_literal else field

    return part


def _convert_op(op: Op, convert: Callable[[Any], Any]) -> None:
    arguments = [a for region in op.regions for block in region.blocks for a in block.arguments]
    for value in (*op.results, *arguments):
        value.type = convert(value.type)
    op.attributes = {key: convert(value) for key, value in op.attributes.items()}
    # An array that is a property was written in another way, which is the op's own concern.
    op.properties = {
        key: value if isinstance(value, DenseArrayAttr) else convert(value)
        for key, value in op.properties.items()
    }

"""Small parts that many ops on tensors and memrefs are made of."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from ...ir import Attribute, Index, Op, Type, Value
from ...ir.attributes import StridedLayoutAttr
from ...ir.constraints import I64_ARRAY
from ...ir.elements import DenseElementsAttr
from ...ir.folding import constant_of
from ...ir.layout import join_indices
from ...ir.registry import op_class
from ...ir.types import (
    BUFFERS,
    DYNAMIC,
    TENSORS,
    MemRefType,
    RankedType,
    ShapedType,
)


def shaped_op(mnemonic: str, type: Type) -> Callable[..., Op]:
    """The op of that name in the dialect that handles `type`."""
    dialect = "tensor" if isinstance(type, TENSORS) else "memref"
    return op_class(f"{dialect}.{mnemonic}")


class Named(Op):
    """An op whose result prints as `%result_name`."""

    result_name: ClassVar[str | None] = None

    def result_names(self) -> str | Sequence[str | None] | None:
        return self.result_name


class ElementRead(Op):
    """`%x[%i, %j] : type`, giving that element."""

    def __init__(self, container: Value, indices: Sequence[Value] = ()) -> None:
        super().__init__([container, *indices], [shaped_type(container).element])


def is_tensor(value: Value) -> bool:
    return isinstance(value.type, TENSORS)


def is_buffer(value: Value) -> bool:
    return isinstance(value.type, BUFFERS)


def shaped_type(value: Value) -> ShapedType:
    assert isinstance(value.type, ShapedType), value
    return value.type


def ranked_type(value: Value) -> RankedType:
    """The type of a value that is known to have a rank."""
    assert isinstance(value.type, RankedType), value
    return value.type


def has_layout(type: Type) -> bool:
    """Whether it is a memref whose layout, as a map, is not the identity."""
    return isinstance(type, MemRefType) and type.layout not in (None, StridedLayoutAttr((1,)))


def dynamic_only(sizes: Sequence[Index]) -> list[Value]:
    return [size for size in sizes if not isinstance(size, int)]


def mixed_sizes(result: Value, dynamic: Sequence[Value]) -> tuple[Index, ...]:
    """The sizes of a result whose op has an operand for each dynamic one."""
    return join_indices(ranked_type(result).shape, dynamic)


def check_dynamic_sizes(op: Op, type: RankedType, sizes: Sequence[Value]) -> None:
    found, wanted = len(sizes), len(type.dynamic_dims)
    if found != wanted:
        raise op.error(f"incorrect number of dynamic sizes, has {found}, expected {wanted}")


def check_dynamic_entries(op: Op, *names: str) -> None:
    """The op's last operand groups, of these names, fill the gaps in their static arrays."""
    for name, values in zip(names, op.layout().operand_groups(op)[-len(names) :]):
        gaps = I64_ARRAY.decode(op.properties[f"static_{name}"]).count(DYNAMIC)
        if gaps != len(values):
            raise op.plain_error(
                f"expected the number of '{name}' to match the number of dynamic entries in "
                f"'static_{name}' ({len(values)} vs {gaps})"
            )


def resized_splat(value: Value, type: Type) -> Attribute | None:
    """If the value is a constant splat, the same splat of another static type."""
    constant = constant_of(value)
    is_static = isinstance(type, RankedType) and type.is_static
    if is_static and isinstance(constant, DenseElementsAttr) and constant.is_splat:
        assert isinstance(type, RankedType)
        return DenseElementsAttr.splat_of(type, constant.splat)
    return None

"""Taking structs, arrays and vectors apart, and putting them together."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...ir import IN_PLACE, Attribute, Attributes, Folded, Type, Value
from ...ir.attributes import ArrayAttr
from ...ir.constraints import I32_ARRAY, I64_ARRAY
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Operand, Property, Result
from ...ir.inference import ElementOf, Inferred, SameAs
from ...ir.traits import PURE
from ...ir.types import RankedType, VectorType
from .attributes import PoisonAttr, UndefAttr, ZeroAttr
from .constants import LLVMOp
from .types import AGGREGATE, ANY, INTEGER, PRIMITIVE, VECTOR, member_type

_member_type = cache(member_type)
_MEMBER = Inferred(_member_type, "container", "position")


@cache
def _at(position: tuple[int, ...]) -> Attributes:
    return {"position": I64_ARRAY.encode(position)}


class InsertValue(LLVMOp, name="llvm.insertvalue", traits=PURE):
    container, value = Operand(AGGREGATE), Operand(PRIMITIVE, type=_MEMBER)
    position = Property(I64_ARRAY)
    result = Result(AGGREGATE, type=SameAs("container", "all of {container, res} have same type"))
    format = "$value `,` $container `` $position attr-dict `:` type($container) ` `"

    def __init__(self, container: Value, value: Value, position: Sequence[int]) -> None:
        super().__init__((container, value), (container.type,), _at(tuple(position)))


class ExtractValue(LLVMOp, name="llvm.extractvalue", traits=PURE):
    container, position = Operand(AGGREGATE), Property(I64_ARRAY)
    result = Result(ANY, type=_MEMBER)
    format = "$container `` $position attr-dict `:` type($container) ` `"

    def __init__(self, container: Value, position: Sequence[int]) -> None:
        position = tuple(position)
        super().__init__((container,), (_member_type(container.type, position),), _at(position))

    def fold(self) -> Folded:
        """Finds what was inserted at the position, or else skips the insertions elsewhere."""
        container: Value = self.container
        position = self.position
        if isinstance(inner := container.owner, ExtractValue):
            self.update(container=inner.container, position=inner.position + position)
            return IN_PLACE
        if (known := container.owner.constant) is not None:
            return _constant_member(known, position)
        earliest, is_inside = container, False
        while isinstance(insertion := container.owner, InsertValue):
            there = insertion.position
            if there == position:
                return insertion.value
            if position[: len(there)] == there:
                container, position, is_inside = insertion.value, position[len(there) :], True
            elif there[: len(position)] == position:
                break
            else:
                container = insertion.container
                earliest = earliest if is_inside else container
        if earliest is self.container:
            return None
        self.set_operand(0, earliest)
        return IN_PLACE


def _constant_member(value: Attribute, position: Sequence[int]) -> Attribute | None:
    for index in position:
        if isinstance(value, ArrayAttr):
            value = value.elements[index]
        elif isinstance(value, DenseElementsAttr) and isinstance(value.type, RankedType):
            if value.type.rank != 1:
                return None
            value = value.element(index)
        elif not isinstance(value, UndefAttr | PoisonAttr | ZeroAttr):
            return None
    return value


class ExtractElement(LLVMOp, name="llvm.extractelement", traits=PURE):
    vector, position = Operand(VECTOR), Operand(INTEGER)
    result = Result(ANY, type=ElementOf("vector", "result type matches vector element type"))
    format = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"

    def __init__(self, vector: Value, position: Value) -> None:
        super().__init__(vector=vector, position=position)


class InsertElement(LLVMOp, name="llvm.insertelement", traits=PURE):
    vector = Operand(VECTOR)
    value = Operand(
        PRIMITIVE, type=ElementOf("vector", "argument type matches vector element type")
    )
    position = Operand(INTEGER)
    result = Result(VECTOR, type=SameAs("vector", "all of {res, vector} have same type"))
    format = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"

    def __init__(self, vector: Value, value: Value, position: Value) -> None:
        super().__init__((vector, value, position), (vector.type,))


def _shuffled(type: VectorType, mask: Sequence[int]) -> Type:
    if not mask:
        raise ValueError("expected a mask that is not empty")
    return type.with_shape([len(mask)])


class ShuffleVector(LLVMOp, name="llvm.shufflevector", traits=PURE):
    """An entry of the mask counts through both vectors. -1 gives poison."""

    v1, v2 = Operand(VECTOR), Operand(VECTOR, type=SameAs("v1", "all of {v1, v2} have same type"))
    mask, result = Property(I32_ARRAY), Result(VECTOR, type=Inferred(_shuffled, "v1", "mask"))
    format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `"

    def __init__(self, v1: Value, v2: Value, mask: Sequence[int]) -> None:
        super().__init__(v1=v1, v2=v2, mask=tuple(mask))

    def verify_signature(self) -> None:
        if self.v1.type.is_scalable and any(self.mask):
            raise self.error("expected a splat operation for scalable vectors")

    def fold(self) -> Folded:
        type = self.v1.type
        picks_one = type.shape == (1,) and not type.is_scalable and self.mask in ((0,), (1,))
        return self.operands[self.mask[0]] if picks_one else None

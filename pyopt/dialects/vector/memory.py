"""Loads and stores of neighbouring elements, or of scattered ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from ...ir import Folded, Op, Type, Value
from ...ir.constraints import (
    BOOL_ATTR,
    INDEX_TYPE,
    RANKED_MEMREF,
    RANKED_TENSOR,
    Constraint,
)
from ...ir.effects import Effect
from ...ir.fields import Operand, Operands, OptionalProperty, OptionalResult, Property, Result
from ...ir.traits import PURE
from ...ir.types import (
    I1,
    TENSORS,
    IndexType,
    IntegerType,
    MemRefType,
    RankedType,
    ShapedType,
    TensorType,
    VectorType,
    contiguous_strides,
    element_type,
)
from ..common import fold_casts
from ..memref.layouts import ALIGNMENT
from ..shaped.base import ranked_type
from .masks import Maskable
from .types import ANY_VECTOR, MASK, VECTOR, dims_of

_FIXED_MASK = Constraint(
    f"fixed-length {MASK.summary}", VectorType, lambda t: MASK.accepts(t) and not t.is_scalable
)
_TENSOR_OR_MEMREF = Constraint(
    "Tensor or MemRef of any type values",
    ShapedType,
    lambda t: isinstance(t, (*TENSORS, MemRefType)),
)
_INDEX_VECTOR = Constraint(
    "vector of integer or index values",
    VectorType,
    lambda t: t.rank and isinstance(t.element, IntegerType | IndexType),
)
_STATIC_MEMREF = Constraint(
    "statically shaped memref of any type values", MemRefType, lambda t: t.is_static
)


class Access(Op):
    """Reads or writes the lanes of `vector`, from the place in `base` that `indices` name."""

    alignment = OptionalProperty(ALIGNMENT)
    is_write: ClassVar[bool] = False

    if TYPE_CHECKING:

        @property
        def base(self) -> Value[ShapedType]: ...
        @property
        def indices(self) -> tuple[Value, ...]: ...
        @property
        def vector(self) -> Value[VectorType]: ...

    def effects(self) -> Sequence[Effect]:
        return [Effect("write" if self.is_write else "read", self.base)]

    @property
    def _role(self) -> str:
        return "valueToStore" if self.is_write else "result"

    def _check_place(self, element: Type, noun: str = "type") -> None:
        if self.vector.type.element is not element:
            raise self.error(f"base and {self._role} element {noun} should match")
        if len(self.indices) != (rank := ranked_type(self.base).rank):
            raise self.error(f"requires {rank} indices")


class _Unmasked(Access):
    nontemporal = Property(BOOL_ATTR, default=False, stored=False)

    def verify_signature(self) -> None:
        base, vector = self.base.type, self.vector.type
        assert isinstance(base, MemRefType)
        if (vector.is_scalable or vector.num_elements > 1) and not has_unit_stride(base):
            raise self.error("most minor memref dim must have unit stride")
        if base.rank < vector.rank:
            raise self.error(
                "source memref has lower rank than the vector to store"
                if self.is_write
                else "destination memref has lower rank than the result vector"
            )
        if isinstance(base.element, VectorType) and base.element is not vector:
            raise self.error(f"base memref and {self._role} vector types should match")
        self._check_place(element_type(base.element), "type" if self.is_write else "types")

    def fold(self) -> Folded:
        return fold_casts(self)


def has_unit_stride(type: MemRefType) -> bool:
    """Whether the elements along the last dimension are neighbours."""
    layout = type.strides_and_offset()
    return layout is not None and layout[0][-1:] in ((), (1,))


class Load(_Unmasked, name="vector.load"):
    base, indices, vector = Operand(RANKED_MEMREF), Operands(INDEX_TYPE), Result(ANY_VECTOR)
    format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($vector)"

    def __init__(self, type: Type, base: Value, indices: Sequence[Value]) -> None:
        super().__init__([base, *indices], [type])


class Store(_Unmasked, name="vector.store"):
    is_write = True
    vector, base, indices = Operand(ANY_VECTOR), Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    format = "$vector `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($vector)"

    def __init__(self, vector: Value, base: Value, indices: Sequence[Value]) -> None:
        super().__init__([vector, base, *indices])


class MaskedAccess(Access):
    """It leaves out the lanes where `mask` is false. A load takes those from its `pass_thru`."""

    if TYPE_CHECKING:

        @property
        def mask(self) -> Value[VectorType]: ...
        @property
        def pass_thru(self) -> Value[VectorType]: ...

    def verify_signature(self) -> None:
        self._check_place(self.base.type.element)
        self._check_shapes()
        if not self.is_write and self.pass_thru.type is not self.vector.type:
            raise self.error("expected pass_thru of same type as result type")

    def _check_shapes(self) -> None:
        if self.mask.type.shape != self.vector.type.shape:
            raise self.error(f"expected {self._role} shape to match mask shape")

    def _check_dims(self, other: Value[VectorType], role: str, depth: int | None = None) -> None:
        if other.type.shape[:depth] != self.vector.type.shape[:depth]:
            raise self.error(f"expected {self._role} dim to match {role} dim")


class _MaskedLoad(MaskedAccess):
    base, indices, mask = Operand(RANKED_MEMREF), Operands(INDEX_TYPE), Operand(MASK)
    pass_thru, vector = Operand(VECTOR), Result(VECTOR)
    format = (
        "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` "
        "type($mask) `,` type($pass_thru) `into` type($vector)"
    )

    def __init__(
        self, base: Value, indices: Sequence[Value], mask: Value, pass_thru: Value
    ) -> None:
        super().__init__([base, *indices, mask, pass_thru], [pass_thru.type])


class _MaskedStore(MaskedAccess):
    is_write = True
    base, indices, mask = Operand(RANKED_MEMREF), Operands(INDEX_TYPE), Operand(MASK)
    vector = Operand(VECTOR)
    format = (
        "$base `[` $indices `]` `,` $mask `,` $vector attr-dict `:` type($base) `,` "
        "type($mask) `,` type($vector)"
    )

    def __init__(self, vector: Value, base: Value, indices: Sequence[Value], mask: Value) -> None:
        super().__init__([base, *indices, mask, vector])


class MaskedLoad(_MaskedLoad, name="vector.maskedload"):
    def fold(self) -> Folded:
        return fold_casts(self)


class MaskedStore(_MaskedStore, name="vector.maskedstore"):
    def fold(self) -> Folded:
        return fold_casts(self)


class ExpandLoad(_MaskedLoad, name="vector.expandload"):
    """Deals neighbouring elements to the lanes that are on."""

    mask = Operand(_FIXED_MASK)

    def _check_shapes(self) -> None:
        self._check_dims(self.mask, "mask", depth=1)


class CompressStore(_MaskedStore, name="vector.compressstore"):
    """Stores the lanes that are on as neighbours."""

    mask = Operand(_FIXED_MASK)

    def _check_shapes(self) -> None:
        self._check_dims(self.mask, "mask", depth=1)


class Scattered(MaskedAccess):
    """Each lane lies `index_vector[lane]` elements further along the base's last dimension."""

    base, indices = Operand(_TENSOR_OR_MEMREF), Operands(INDEX_TYPE)
    index_vector, mask = Operand(_INDEX_VECTOR), Operand(MASK)

    def verify_signature(self) -> None:
        if not isinstance(self.base.type, RankedType):
            raise self.error("requires base to be a memref or ranked tensor type")
        super().verify_signature()

    def _check_shapes(self) -> None:
        self._check_dims(self.index_vector, "indices")
        self._check_dims(self.mask, "mask")


class Gather(Scattered, Maskable, name="vector.gather"):
    pass_thru, vector = Operand(VECTOR), Result(VECTOR)
    format = (
        "$base `[` $indices `]` `[` $index_vector `]` `,` $mask `,` $pass_thru attr-dict `:` "
        "type($base) `,` type($index_vector) `,` type($mask) `,` type($pass_thru) "
        "`into` type($vector)"
    )

    def __init__(
        self,
        base: Value,
        indices: Sequence[Value],
        index_vector: Value,
        mask: Value,
        pass_thru: Value,
    ) -> None:
        super().__init__([base, *indices, index_vector, mask, pass_thru], [pass_thru.type])

    @property
    def mask_type(self) -> VectorType:
        return self.index_vector.type.with_element(I1)


class Scatter(Scattered, name="vector.scatter"):
    is_write = True
    vector, result = Operand(VECTOR), OptionalResult(RANKED_TENSOR)
    format = (
        "$base `[` $indices `]` `[` $index_vector `]` `,` $mask `,` $vector attr-dict `:` "
        "type($base) `,` type($index_vector) `,` type($mask) `,` type($vector) "
        "(`->` type($result)^)?"
    )

    def __init__(
        self, vector: Value, base: Value, indices: Sequence[Value], index_vector: Value, mask: Value
    ) -> None:
        results = [base.type] if isinstance(base.type, TensorType) else []
        super().__init__([base, *indices, index_vector, mask, vector], results)


class TypeCast(Op, name="vector.type_cast", traits=PURE):
    """A view of a buffer in which its last dimensions are those of its elements."""

    source, result = Operand(_STATIC_MEMREF), Result(RANKED_MEMREF)
    format = "$source attr-dict `:` type($source) `to` type($result)"

    def __init__(self, source: Value, type: Type | None = None) -> None:
        """By default, the view has one element."""
        old = source.type
        assert isinstance(old, MemRefType)
        whole = VectorType(_scalar_shape(old), element_type(old.element))
        super().__init__([source], [type or MemRefType((), whole, None, old.memory_space)])

    def verify_signature(self) -> None:
        source, result = self.source.type, self.result.type
        if source.strides_and_offset() != (contiguous_strides(source.shape), 0):
            raise self.error("expects operand to be a memref with identity layout")
        if result.layout is not None:
            raise self.error("expects result to be a memref with identity layout")
        if result.memory_space is not source.memory_space:
            raise self.error("expects result in same memory space")
        if element_type(source.element) is not element_type(result.element):
            raise self.error(
                f"expects result and operand with same underlying scalar type: '{result}'"
            )
        if _scalar_shape(source) != _scalar_shape(result):
            raise self.error(
                f"expects concatenated result and operand shapes to be equal: '{result}'"
            )


def _scalar_shape(type: MemRefType) -> list[int]:
    return [*type.shape, *[dim.size for dim in dims_of(type.element)]]

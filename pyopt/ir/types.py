"""The builtin types."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import prod
from operator import index
from typing import ClassVar, Self

from .floats import FORMATS, FloatFormat
from .interned import Attribute, Show
from .interned import Type as Type
from .opaque import qualified

DYNAMIC = -(2**63)  # A size, stride or offset that is not known until run time.


def size_text(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


class IntegerType(Type):
    """`signedness` is "s", "u", or "" for a signless integer."""

    __slots__ = ("width", "signedness")
    width: int
    signedness: str
    MAX_WIDTH: ClassVar[int] = 2**24 - 1

    def __new__(cls, width: int, signedness: str = "") -> Self:
        return cls._intern(width, signedness)

    def spell(self, show: Show) -> str:
        return f"{self.signedness}i{self.width}"


class IndexType(Type):
    __slots__ = ()
    width: ClassVar[int] = 64  # That of its constants; a target's may be narrower.
    signedness: ClassVar[str] = ""

    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, show: Show) -> str:
        return "index"


class FloatType(Type):
    __slots__ = ("name", "format", "width")
    name: str
    format: FloatFormat
    width: int

    def __new__(cls, name: str) -> Self:
        format = FORMATS[name]
        return cls._intern(name, format, format.width)

    def spell(self, show: Show) -> str:
        return self.name


class NoneType(Type):
    __slots__ = ()

    def __new__(cls) -> Self:
        return cls._intern()

    def spell(self, show: Show) -> str:
        return "none"


class ComplexType(Type):
    __slots__ = ("element",)
    element: Type

    def __new__(cls, element: Type) -> Self:
        return cls._intern(element)

    def spell(self, show: Show) -> str:
        return f"complex<{show(self.element)}>"


class TupleType(Type):
    __slots__ = ("types",)
    types: tuple[Type, ...]

    def __new__(cls, types: Iterable[Type]) -> Self:
        return cls._intern(tuple(types))

    def spell(self, show: Show) -> str:
        return f"tuple<{', '.join(map(show, self.types))}>"


class FunctionType(Type):
    __slots__ = ("inputs", "results")
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __new__(cls, inputs: Iterable[Type], results: Iterable[Type]) -> Self:
        return cls._intern(tuple(inputs), tuple(results))

    def spell(self, show: Show) -> str:
        inputs, results = ", ".join(map(show, self.inputs)), ", ".join(map(show, self.results))
        if len(self.results) == 1 and not isinstance(self.results[0], FunctionType):
            return f"({inputs}) -> {results}"
        return f"({inputs}) -> ({results})"


class OpaqueType(Type):
    """A type of a dialect that pyopt does not define: `!llvm.ptr<1>` has the body `ptr<1>`."""

    __slots__ = ("dialect", "body")
    dialect: str
    body: str

    def __new__(cls, dialect: str, body: str) -> Self:
        return cls._intern(dialect, body)

    def spell(self, show: Show) -> str:
        return "!" + qualified(self.dialect, self.body)


class ShapedType(Type):
    """A tensor, a memref or a vector."""

    __slots__ = ("element",)
    element: Type

    def _check_fields(self) -> None:
        if not isinstance(self.element, Type):
            raise TypeError(f"the element must be a Type, such as F32: {self.element!r}")

    def with_element(self, element: Type) -> Self:
        return self._intern(element, *[getattr(self, name) for name in self._fields[1:]])


class RankedType(ShapedType):
    __slots__ = ("shape",)
    shape: tuple[int, ...]

    def _check_fields(self) -> None:
        super()._check_fields()
        try:
            self.shape = tuple(map(index, self.shape))
        except TypeError:
            raise TypeError(f"each size must be an integer or DYNAMIC: {self.shape}") from None

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def dynamic_dims(self) -> tuple[int, ...]:
        """The positions of the dynamic sizes."""
        return tuple([dim for dim, size in enumerate(self.shape) if size == DYNAMIC])

    @property
    def num_elements(self) -> int:
        """Meaningful only for a static shape."""
        return prod(self.shape)

    def with_shape(self, shape: Iterable[int]) -> Self:
        rest = [getattr(self, name) for name in self._fields[2:]]
        return self._intern(self.element, tuple(shape), *rest)

    def _spell_shape(self, show: Show) -> str:
        return "x".join([*map(size_text, self.shape), show(self.element)])


class TensorType(RankedType):
    __slots__ = ("encoding",)
    encoding: Attribute | None

    def __new__(
        cls, shape: Iterable[int], element: Type, encoding: Attribute | None = None
    ) -> Self:
        return cls._intern(element, tuple(shape), encoding)

    def spell(self, show: Show) -> str:
        shape = self._spell_shape(show)
        return f"tensor<{shape}, {show(self.encoding)}>" if self.encoding else f"tensor<{shape}>"


class UnrankedTensorType(ShapedType):
    __slots__ = ()

    def __new__(cls, element: Type) -> Self:
        return cls._intern(element)

    def spell(self, show: Show) -> str:
        return f"tensor<*x{show(self.element)}>"


class MemRefType(RankedType):
    """The identity layout and the default memory space are both `None`."""

    __slots__ = ("layout", "memory_space")
    layout: Attribute | None
    memory_space: Attribute | None

    def __new__(
        cls,
        shape: Iterable[int],
        element: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> Self:
        if layout is not None and getattr(layout, "is_identity", False):
            layout = None
        return cls._intern(element, tuple(shape), layout, _explicit_space(memory_space))

    def with_layout(self, layout: Attribute | None) -> MemRefType:
        return MemRefType(self.shape, self.element, layout, self.memory_space)

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        """`None` if the layout is not of the form `offset + sum(index * stride)`."""
        if self.layout is None:
            return contiguous_strides(self.shape), 0
        from .strides import strides_and_offset

        return strides_and_offset(self.layout)

    def spell(self, show: Show) -> str:
        shape = self._spell_shape(show)
        layout = f", {show(self.layout)}" if self.layout else ""
        return f"memref<{shape}{layout}{_spell_space(self.memory_space, show)}>"


class UnrankedMemRefType(ShapedType):
    __slots__ = ("memory_space",)
    memory_space: Attribute | None

    def __new__(cls, element: Type, memory_space: Attribute | None = None) -> Self:
        return cls._intern(element, _explicit_space(memory_space))

    def spell(self, show: Show) -> str:
        return f"memref<*x{show(self.element)}{_spell_space(self.memory_space, show)}>"


def _explicit_space(space: Attribute | None) -> Attribute | None:
    if space is None:
        return None
    from .attributes import IntegerAttr

    return None if isinstance(space, IntegerAttr) and space.value == 0 else space


def _spell_space(space: Attribute | None, show: Show) -> str:
    if space is None:
        return ""
    from .attributes import without_default_type

    return f", {without_default_type(space, show)}"


class VectorType(RankedType):
    """`scalable` has a flag for every dimension."""

    __slots__ = ("scalable",)
    scalable: tuple[bool, ...]

    def __new__(
        cls, shape: Iterable[int], element: Type, scalable: Iterable[bool] | None = None
    ) -> Self:
        shape = tuple(shape)
        return cls._intern(element, shape, tuple(scalable or ()) or (False,) * len(shape))

    @property
    def is_scalable(self) -> bool:
        return True in self.scalable

    def with_shape(self, shape: Iterable[int]) -> Self:
        """Dimensions stay scalable only if the rank is the same."""
        shape = tuple(shape)
        return type(self)(shape, self.element, self.scalable if len(shape) == self.rank else None)

    def spell(self, show: Show) -> str:
        sizes = [f"[{n}]" if scales else str(n) for n, scales in zip(self.shape, self.scalable)]
        return f"vector<{'x'.join([*sizes, show(self.element)])}>"


TENSORS = (TensorType, UnrankedTensorType)
BUFFERS = (MemRefType, UnrankedMemRefType)

INDEX = IndexType()
I1, I8, I16, I32, I64 = map(IntegerType, (1, 8, 16, 32, 64))
F16, BF16, F32, F64 = map(FloatType, ("f16", "bf16", "f32", "f64"))
NONE = NoneType()


def element_type(type: Type) -> Type:
    """The element of a shaped type; any other type is its own."""
    return type.element if isinstance(type, ShapedType) else type


def contiguous_strides(shape: Sequence[int]) -> tuple[int, ...]:
    """The row-major strides. As in mlir-opt, those outside an empty dimension are dynamic."""
    strides, stride = [], 1
    for size in reversed(shape):
        strides.append(stride)
        stride = stride * size if size > 0 and 0 < stride * size < 2**63 else DYNAMIC
    return tuple(reversed(strides))


def compatible_shapes(a: Type | Sequence[int], b: Type | Sequence[int]) -> bool:
    """Whether two types, or two lists of sizes, could have the same shape at run time."""
    if isinstance(a, Type) and not isinstance(a, ShapedType):
        return isinstance(b, Type) and not isinstance(b, ShapedType)
    if isinstance(b, Type) and not isinstance(b, ShapedType):
        return False
    left = a.shape if isinstance(a, RankedType) else a
    right = b.shape if isinstance(b, RankedType) else b
    if isinstance(left, Type) or isinstance(right, Type):
        return True
    return len(left) == len(right) and all(m == n or DYNAMIC in (m, n) for m, n in zip(left, right))

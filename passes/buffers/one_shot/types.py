"""Predicting the type of the buffer that a tensor will get."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Attribute, Type, Value
from pyopt.ir.attributes import StridedLayoutAttr
from pyopt.ir.core import Use
from pyopt.ir.types import BUFFERS, DYNAMIC, MemRefType, RankedType, ShapedType, TensorType
from pyopt.ir.types import UnrankedMemRefType as Unranked

from ..bufferizable import operand_at
from .flow import Flow, owner_of

BufferType = MemRefType | Unranked


def contiguous(like: Type, space: Attribute | None) -> BufferType:
    """The type of a new buffer with that shape and element."""
    assert isinstance(like, ShapedType)
    if isinstance(like, RankedType):
        return MemRefType(like.shape, like.element, None, space)
    return Unranked(like.element, space)


def any_layout(like: Type, space: Attribute | None) -> BufferType:
    """The type that every buffer with that shape and element can be cast to."""
    type = contiguous(like, space)
    if isinstance(type, Unranked):
        return type
    return type.with_layout(StridedLayoutAttr([DYNAMIC] * type.rank, DYNAMIC))


class BufferTypes:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._options = flow, flow.options
        self._known: dict[Value, BufferType] = {}  # Ordered, so that guesses can be taken back.
        self._carried: dict[Value, BufferType] = {}  # Block arguments, whose types are binding.
        self._guesses = 0

    def forget(self) -> None:
        """To be called when ops have changed."""
        self._known.clear()

    def of(self, value: Value) -> BufferType:
        # Going up the chain first, and then down it, keeps the recursion shallow.
        chain = [value]
        while self._lookup(link := chain[-1]) is None:
            sources = self._flow.sources(link)
            if not sources:
                break
            chain.append(sources[0].value)
        for link in reversed(chain):
            type = self._lookup(link) or self._flow.model(owner_of(link)).buffer_type(link, self)
            is_binding = not link.producer and not self._guesses
            (self._carried if is_binding else self._known)[link] = type
        return type

    def ranked(self, value: Value) -> MemRefType:
        type = self.of(value)
        assert isinstance(type, MemRefType)
        return type

    def _lookup(self, value: Value) -> BufferType | None:
        if isinstance(value.type, BUFFERS):
            return value.type
        assert is_tensor(value)
        return self._carried.get(value) or self._known.get(value)

    def joined(self, value: Value, incoming: Sequence[Use], complaint: str) -> BufferType:
        """For a value that may be any of these operands, of which all but the first may be itself.

        `complaint` is the error if their memory spaces differ.
        """
        first, *rest = map(operand_at, incoming)
        type = self.of(first)
        if not rest:
            return type
        count = len(self._known)
        self._known[value] = type
        self._guesses += 1
        others = {self.of(other) for other in rest}
        self._guesses -= 1
        if others == {type}:
            return type
        while len(self._known) > count:
            self._known.popitem()
        if any(other.memory_space is not type.memory_space for other in others):
            raise owner_of(value).plain_error(complaint)
        return any_layout(value.type, type.memory_space)

    def default_space(self, value: Value) -> Attribute | None:
        options, type = self._options, value.type
        if options.use_encoding_for_memory_space and isinstance(type, TensorType):
            return type.encoding
        if options.must_infer_memory_space or options.use_encoding_for_memory_space:
            raise owner_of(value).plain_error("could not infer memory space")
        return None

    def unknown(self, value: Value) -> BufferType:
        """For a tensor that nothing is known of."""
        is_identity = self._options.unknown_type_conversion == "identity-layout-map"
        return (contiguous if is_identity else any_layout)(value.type, self.default_space(value))

    def at_boundary(self, type: Type) -> BufferType:
        """For a tensor in a function's signature."""
        options, space = self._options, None
        if options.use_encoding_for_memory_space and isinstance(type, TensorType):
            space = type.encoding
        is_identity = options.function_boundary_type_conversion == "identity-layout-map"
        return (contiguous if is_identity else any_layout)(type, space)

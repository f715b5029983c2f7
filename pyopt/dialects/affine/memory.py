"""Loads, stores, prefetches and DMA transfers whose subscripts are affine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from ...ir import Attribute, Folded, Op, Type, Value
from ...ir.affine import MAP_ATTR, AffineMap
from ...ir.constraints import INDEX_TYPE, RANKED_MEMREF, Constraint
from ...ir.effects import Effect
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Operand, Operands, Property, Result
from ...ir.inference import ElementOf
from ...ir.positions import flat_position
from ...ir.types import INDEX, MemRefType, VectorType
from ...syntax.affine import MapUse
from ...syntax.formats import Directive
from ...syntax.tokens import Token
from ..common import HINTS, PrefetchLike, fold_casts
from ..roles import GlobalBuffer
from .forms import inlined
from .scope import affine_scope, is_valid_dim, verify_inputs

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

Written = tuple[Token, MapUse]  # `%buffer[%i + 1]`
_VECTOR = Constraint("vector of any type values", VectorType, lambda type: type.shape)


class Access(NamedTuple):
    """The element of `memref` at `map(indices)`."""

    memref: Value
    map: AffineMap
    indices: Sequence[Value]

    def text(self, p: Printer) -> str:
        return f"{p.text(self.memref)}[{inlined(p, self.map, self.indices)}]"


def _operands(r: Reader, written: Written, type: Type) -> list[Value]:
    return [r.value(written[0], type), *r.values(written[1].uses, INDEX)]


class Subscripts(Directive):
    """`[%i + 1, symbol(%n)]`"""

    @classmethod
    def read(cls, r: Reader) -> tuple[AffineMap, list[Token]]:
        written: MapUse = r.read_phrase("SUBSCRIPTS")
        return written.map, written.uses

    @staticmethod
    def print(p: Printer, map: AffineMap, indices: Sequence[Value]) -> None:
        p.write("[", inlined(p, map, indices), "]")


_PLACE = "$memref `` custom<Subscripts>($map, $indices)"


class MemoryAccess(Op):
    """Touches one place in one buffer."""

    map = Property(MAP_ATTR)

    if TYPE_CHECKING:

        @property
        def memref(self) -> Value[MemRefType]: ...
        @property
        def indices(self) -> tuple[Value, ...]: ...

    @property
    def access(self) -> Access:
        return Access(self.memref, self.map, self.indices)

    @property
    def map_operands(self) -> tuple[Value, ...]:
        return self.indices

    @property
    def moved_type(self) -> Type:
        """Of what a load gives, or of what a store is given."""
        return (self.results or self.operands)[0].type

    def with_map(self, map: AffineMap, operands: Iterable[Value]) -> Self:
        """A new op like this one."""
        leading = self.operands[: len(self.operands) - len(self.indices)]
        properties = {**self.properties, "map": map}
        return self.create([*leading, *operands], self.result_types, properties)

    def _verify_subscripts(self) -> None:
        if self.map.num_results != self.memref.type.rank:
            raise self.error("affine map num results must equal memref rank")
        if self.map.num_inputs != len(self.indices):
            raise self.error("expects as many subscripts as affine map inputs")
        verify_inputs(self, self.indices, self.map.num_dims)

    def _verify_vector(self, vector: VectorType) -> None:
        self._verify_subscripts()
        if vector.element is not self.memref.type.element:
            raise self.error("requires memref and vector types of the same elemental type")


class Read(MemoryAccess):
    memref, indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)

    def effects(self) -> Sequence[Effect]:
        return (Effect("read", self.memref),)


class Load(Read, name="affine.load"):
    result = Result(type=ElementOf("memref"))
    format = f"{_PLACE} attr-dict `:` type($memref)"

    def __init__(self, memref: Value[MemRefType], map: AffineMap, indices: Iterable[Value]) -> None:
        super().__init__([memref, *indices], [memref.type.element], {"map": map})

    def verify(self) -> None:
        if self.result.type is not self.memref.type.element:
            raise self.error("result type must match element type of memref")
        self._verify_subscripts()

    def fold(self) -> Folded:
        return fold_casts(self) or self._constant_element()

    def _constant_element(self) -> Attribute | None:
        """What it reads from a constant global."""
        source = self.memref.producer
        contents = source.constant_contents if isinstance(source, GlobalBuffer) else None
        if not isinstance(contents, DenseElementsAttr):
            return None
        if contents.is_splat:
            return contents.splat
        if (subscripts := self.map.constants) is None:
            return None
        position = flat_position(self.memref.type.shape, subscripts)
        return None if position is None else contents.element(position)


class VectorLoad(Read, name="affine.vector_load"):
    result = Result(_VECTOR)
    format = f"{_PLACE} attr-dict `:` type($memref) `,` type($result)"

    def verify(self) -> None:
        self._verify_vector(self.result.type)


class Write(MemoryAccess):
    def effects(self) -> Sequence[Effect]:
        return (Effect("write", self.memref),)


class Store(Write, name="affine.store"):
    value = Operand(type=ElementOf("memref"))
    memref, indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    format = f"$value `,` {_PLACE} attr-dict `:` type($memref)"

    def __init__(
        self, value: Value, memref: Value, map: AffineMap, indices: Iterable[Value]
    ) -> None:
        super().__init__([value, memref, *indices], (), {"map": map})

    def verify(self) -> None:
        if self.value.type is not self.memref.type.element:
            raise self.error("value to store must have the same type as memref element type")
        self._verify_subscripts()

    def fold(self) -> Folded:
        return fold_casts(self, keep=self.value)


class VectorStore(Write, name="affine.vector_store"):
    value, memref, indices = Operand(_VECTOR), Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    format = f"$value `,` {_PLACE} attr-dict `:` type($memref) `,` type($value)"

    def verify(self) -> None:
        self._verify_vector(self.value.type)


def _are_valid_indices(op: Op, indices: Iterable[Value]) -> bool:
    scope = affine_scope(op.parent)
    return all(is_valid_dim(index, scope) for index in indices)


class Prefetch(PrefetchLike, MemoryAccess, name="affine.prefetch"):
    memref, indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    format = f"{_PLACE} {HINTS} attr-dict `:` type($memref)"

    def verify(self) -> None:
        if self.map.num_results != self.memref.type.rank:
            raise self.error("affine.prefetch affine map num results must equal memref rank")
        if self.map.num_inputs != len(self.indices):
            raise self.error("too few operands")
        if not _are_valid_indices(self, self.indices):
            raise self.error("index must be a valid dimension or symbol identifier")

    def fold(self) -> Folded:
        return fold_casts(self)


class Dma(Op):
    """Its operands are each buffer followed by its indices, and then some counts."""

    arguments = Operands()
    # For each buffer: the attribute that holds its map, and what errors call it and its indices.
    roles: ClassVar[tuple[tuple[str, str, str], ...]]
    allowed_counts: ClassVar[tuple[int, ...]]

    @property
    def accesses(self) -> Iterator[Access]:
        start = 0
        for key, _, _ in self.roles:
            map = self.attributes[key]
            assert isinstance(map, AffineMap)
            end = start + 1 + map.num_inputs
            yield Access(self.operands[start], map, self.operands[start + 1 : end])
            start = end

    @property
    def counts(self) -> tuple[Value, ...]:
        """The number of elements; and perhaps a stride, and the elements to each stride."""
        return self.operands[sum(1 + len(access.indices) for access in self.accesses) :]

    @classmethod
    def _parsed(
        cls, r: Reader, buffers: Sequence[Written], counts: list[Token], types: list[Type]
    ) -> Self:
        operands = [value for pair in zip(buffers, types) for value in _operands(r, *pair)]
        maps = {key: use.map for (key, _, _), (_, use) in zip(cls.roles, buffers)}
        return cls.create(operands + r.values(counts, INDEX), (), {}, maps)

    def print(self, p: Printer) -> None:
        accesses = list(self.accesses)
        p.write(" ", ", ".join([access.text(p) for access in accesses]), ", ", self.counts)
        p.write(" : ", [access.memref.type for access in accesses])

    def verify(self) -> None:
        remaining = len(self.operands)
        for key, _, _ in self.roles:
            map = self.attributes.get(key)
            if not isinstance(map, AffineMap):
                raise self.error(f"requires an affine map attribute named '{key}'")
            remaining -= 1 + map.num_inputs
        if remaining not in self.allowed_counts:
            raise self.error("incorrect number of operands")
        for (_, buffer, _), access in zip(self.roles, self.accesses):
            if not isinstance(access.memref.type, MemRefType):
                raise self.error(f"expected DMA {buffer} to be of memref type")
        for (_, _, index), access in zip(self.roles, self.accesses):
            if any(value.type is not INDEX for value in access.indices):
                mnemonic = self.name.removeprefix("affine.")
                raise self.error(f"{index} to {mnemonic} must have 'index' type")
            if not _are_valid_indices(self, access.indices):
                raise self.error(f"{index} must be a valid dimension or symbol identifier")

    def fold(self) -> Folded:
        return fold_casts(self)


class DmaStart(Dma, name="affine.dma_start"):
    syntax, allowed_counts = "dma_start", (1, 3)
    roles = (
        ("src_map", "source", "src index"),
        ("dst_map", "destination", "dst index"),
        ("tag_map", "tag", "tag index"),
    )

    @classmethod
    def parse(
        cls,
        r: Reader,
        source: Written,
        target: Written,
        tag: Written,
        count: Token,
        striding: list[Token] | None,
        types: list[Type],
    ) -> Self:
        counts = [count, *(striding or ())]
        if len(counts) not in cls.allowed_counts:
            raise r.op_error("expected two stride related operands", r.op_offset)
        if len(types) != 3:
            raise r.op_error("expected three types", r.op_offset)
        return cls._parsed(r, [source, target, tag], counts, types)

    def effects(self) -> Sequence[Effect]:
        source, target, tag = [access.memref for access in self.accesses]
        return Effect("read", source), Effect("write", target), Effect("read", tag)


class DmaWait(Dma, name="affine.dma_wait"):
    """Its effects are unknown, so that nothing erases it or moves across it."""

    syntax, allowed_counts = "dma_wait", (1,)
    roles = (("tag_map", "tag", "index"),)

    @classmethod
    def parse(cls, r: Reader, tag: Written, count: Token, type: Type) -> Self:
        op = cls._parsed(r, [tag], [count], [type])
        if not isinstance(type, MemRefType):
            raise r.op_error("expected tag to be of memref type", r.op_offset)
        return op

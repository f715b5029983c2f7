"""Reading, writing, copying and prefetching."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from ...ir import Attributes, Folded, Op, Type, Value
from ...ir.constraints import ANY_MEMREF, BOOL_ATTR, INDEX_TYPE, RANKED_MEMREF
from ...ir.effects import Effect
from ...ir.fields import Operand, Operands, OptionalProperty, Property, Result
from ...ir.inference import ElementOf
from ...ir.types import INDEX, MemRefType, compatible_shapes
from ...syntax.tokens import Token
from ..common import HINTS, PrefetchLike
from ..shaped.base import ElementRead
from ..shaped.casts import fold_operand_casts, uncast
from .casts import fold_casts
from .layouts import ALIGNMENT

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

Subscripted = tuple[Token, list[Token]]  # `%buffer[%i, %j]`


def resolve(r: Reader, written: Subscripted, type: Type) -> list[Value]:
    return [r.value(written[0], type), *r.values(written[1], INDEX)]


class Load(ElementRead, name="memref.load"):
    memref, indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    result = Result(type=ElementOf("memref", "result type matches element type of 'memref'"))
    nontemporal = Property(BOOL_ATTR, default=False, stored=False)
    alignment = OptionalProperty(ALIGNMENT)
    format = "$memref `[` $indices `]` attr-dict `:` type($memref)"

    def verify(self) -> None:
        type = self.memref.type
        if len(self.indices) != type.rank:
            raise self.error(
                f"incorrect number of indices for load, expected {type.rank} "
                f"but got {len(self.indices)}"
            )

    def effects(self) -> list[Effect]:
        return [Effect("read", self.memref)]

    def fold(self) -> Folded:
        return fold_casts(self)


class Store(Op, name="memref.store"):
    value = Operand(type=ElementOf("memref", "type of 'value' matches element type of 'memref'"))
    memref, indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    nontemporal = Property(BOOL_ATTR, default=False, stored=False)
    alignment = OptionalProperty(ALIGNMENT)
    format = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"

    def __init__(self, value: Value, memref: Value, indices: Sequence[Value] = ()) -> None:
        super().__init__([value, memref, *indices])

    def verify(self) -> None:
        type = self.memref.type
        if len(self.indices) != type.rank:
            raise self.error("store index operand count not equal to memref rank")

    def effects(self) -> list[Effect]:
        return [Effect("write", self.memref)]

    def fold(self) -> Folded:
        return fold_casts(self, keep=self.value)


class Copy(Op, name="memref.copy"):
    source, target = Operand(ANY_MEMREF), Operand(ANY_MEMREF)
    format = "$source `,` $target attr-dict `:` type($source) `to` type($target)"

    def __init__(self, source: Value, target: Value) -> None:
        super().__init__([source, target])

    def verify(self) -> None:
        if self.source.type.element is not self.target.type.element:
            raise self.error("requires the same element type for all operands")
        if not compatible_shapes(self.source.type, self.target.type):
            raise self.error("requires the same shape for all operands")

    def effects(self) -> list[Effect]:
        return [Effect("read", self.source), Effect("write", self.target)]

    def fold(self) -> Folded:
        agree = compatible_shapes(uncast(self.source).type, uncast(self.target).type)
        return fold_operand_casts(self) if agree else None


class Prefetch(PrefetchLike, name="memref.prefetch"):
    memref, indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    format = f"$memref `[` $indices `]` {HINTS} attr-dict `:` type($memref)"

    def verify(self) -> None:
        if len(self.indices) != self.memref.type.rank:
            raise self.error("too few indices")

    def effects(self) -> list[Effect]:
        return [Effect("write", self.memref)]

    def fold(self) -> Folded:
        return fold_casts(self)


class DmaStart(Op, name="memref.dma_start"):
    """Its operands are a source, a destination, a count, a tag, and perhaps two for striding.

    Each of the three buffers is followed by its indices.
    """

    syntax = "dma_start"
    arguments = Operands()

    def places(self) -> tuple[list[tuple[Value, ...]], Value, tuple[Value, ...]]:
        """The buffers with their indices, the count, and the stride operands."""
        rest = self.operands
        places: list[tuple[Value, ...]] = []
        for role in ("source", "destination", "tag"):
            if role == "tag":
                count, rest = rest[0], rest[1:]
                if count.type is not INDEX:
                    raise self.error("expected num elements to be of index type")
            type = rest[0].type
            if not isinstance(type, MemRefType):
                raise self.error(f"expected {role} to be of memref type")
            needed = 4 + type.rank + sum(len(place) - 1 for place in places)
            if len(self.operands) < needed:
                raise self.error(f"expected at least {needed} operands")
            place, rest = rest[: 1 + type.rank], rest[1 + type.rank :]
            if any(index.type is not INDEX for index in place[1:]):
                raise self.error(f"expected {role} indices to be of index type")
            places.append(place)
        return places, count, rest

    @classmethod
    def parse(
        cls,
        r: Reader,
        source: Subscripted,
        destination: Subscripted,
        count: Token,
        tag: Subscripted,
        striding: list[Token] | None,
        attributes: Attributes,
        types: list[Type],
    ) -> Self:
        if striding and len(striding) != 2:
            raise r.op_error("expected two stride related operands", r.op_offset)
        if len(types) != 3:
            raise r.op_error("fewer/more types expected", r.op_offset)
        operands = [
            *resolve(r, source, types[0]),
            *resolve(r, destination, types[1]),
            r.value(count, INDEX),
            *resolve(r, tag, types[2]),
            *r.values(striding or (), INDEX),
        ]
        return cls.create(operands, (), {}, attributes)

    def print(self, p: Printer) -> None:
        places, count, striding = self.places()
        texts = [f"{p.text(head)}[{', '.join(map(p.text, rest))}]" for head, *rest in places]
        p.write(" ", ", ".join([*texts[:2], p.text(count), texts[2], *map(p.text, striding)]))
        p.attr_dict(self)
        p.write(" : ", [place[0].type for place in places])

    def verify(self) -> None:
        if len(self.operands) < 4:
            raise self.error("expected at least 4 operands")
        striding = self.places()[2]
        if len(striding) not in (0, 2):
            raise self.error("incorrect number of operands")
        if any(value.type is not INDEX for value in striding):
            raise self.error("expected stride and num elements per stride to be of type index")

    def fold(self) -> Folded:
        return fold_casts(self)


class DmaWait(Op, name="memref.dma_wait"):
    tag_memref, tag_indices = Operand(RANKED_MEMREF), Operands(INDEX_TYPE)
    num_elements = Operand(INDEX_TYPE)
    format = "$tag_memref `[` $tag_indices `]` `,` $num_elements attr-dict `:` type($tag_memref)"

    def verify(self) -> None:
        wanted, found = self.tag_memref.type.rank, len(self.tag_indices)
        if wanted != found:
            raise self.error(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                f"expected {wanted}, but got {found}"
            )

    def fold(self) -> Folded:
        return fold_casts(self)

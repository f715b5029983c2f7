"""Ops that give a buffer back as it is, with another type or with a promise about it."""

from __future__ import annotations

from ...ir import IN_PLACE, Folded, Op, Type, Value
from ...ir.constraints import ANY_MEMREF, I32_ATTR, RANKED_MEMREF
from ...ir.fields import Operand, Operands, Property, Result, Results
from ...ir.inference import SameAs
from ...ir.traits import PURE, SAME_TYPES
from ...ir.types import DYNAMIC, MemRefType, UnrankedMemRefType, compatible_shapes, element_type
from ..common import fold_casts as fold_casts
from ..roles import BufferCast
from ..shaped.base import Named
from ..shaped.casts import CastLike, Conversion
from ..shaped.sizes import Extent, Size, SizedResults
from .layouts import may_equal


class ViewLike(Op):
    """Its first result refers to the memory of its first operand."""


class Cast(CastLike, ViewLike, BufferCast, name="memref.cast"):
    source, result = Operand(ANY_MEMREF), Result(ANY_MEMREF)

    @staticmethod
    def converts(source: Type, target: Type) -> bool:
        assert isinstance(source, MemRefType | UnrankedMemRefType)
        assert isinstance(target, MemRefType | UnrankedMemRefType)
        if source.element is not target.element or source.memory_space is not target.memory_space:
            return False
        if isinstance(source, MemRefType) and isinstance(target, MemRefType):
            return compatible_shapes(source, target) and _compatible_layouts(source, target)
        return type(source) is not type(target)

    def fold(self) -> Folded:
        inner = self.source.owner
        if isinstance(inner, Cast) and self.converts(inner.source.type, self.result.type):
            return fold_casts(self)
        return None


def always_casts(source: MemRefType, target: MemRefType) -> bool:
    """Whether a cast is valid, and claims nothing of the layout that could be false."""
    known, claimed = source.strides_and_offset(), target.strides_and_offset()
    if known is None or claimed is None or not Cast.converts(source, target):
        return False
    pairs = zip((*known[0], known[1]), (*claimed[0], claimed[1]))
    return all(m != DYNAMIC or n == DYNAMIC for m, n in pairs)


def _compatible_layouts(a: MemRefType, b: MemRefType) -> bool:
    if a.layout is b.layout:
        return True
    left, right = a.strides_and_offset(), b.strides_and_offset()
    if left is None or right is None:
        return False
    return may_equal(left[1], right[1]) and all(map(may_equal, left[0], right[0]))


class MemorySpaceCast(Conversion, ViewLike, name="memref.memory_space_cast"):
    result_name = "memspacecast"
    source, result = Operand(ANY_MEMREF), Result(ANY_MEMREF)

    @staticmethod
    def converts(source: Type, target: Type) -> bool:
        if element_type(source) is not element_type(target):
            return False
        if isinstance(source, MemRefType) and isinstance(target, MemRefType):
            return source.shape == target.shape and source.layout is target.layout
        return type(source) is type(target)

    def fold(self) -> Folded:
        inner = self.source.owner
        if isinstance(inner, MemorySpaceCast) and inner is not self:
            self.update(source=inner.source)
            return IN_PLACE
        return None


class AssumeAlignment(
    Named, ViewLike, SizedResults, name="memref.assume_alignment", traits=PURE | SAME_TYPES
):
    result_name = "assume_align"
    memref, result = Operand(RANKED_MEMREF), Result(RANKED_MEMREF, type=SameAs("memref"))
    alignment = Property(I32_ATTR.where("whose value is positive", lambda n: n > 0))
    format = "$memref `,` $alignment attr-dict `:` type($memref)"

    def verify(self) -> None:
        if self.alignment.bit_count() != 1:
            raise self.error("alignment must be power of 2")

    def fold(self) -> Folded:
        inner = self.memref.owner
        repeats = isinstance(inner, AssumeAlignment) and inner.alignment == self.alignment
        return self.memref if repeats else None

    def result_size(self, result: Value, dim: int) -> Extent:
        return Size(self.memref, dim)


class DistinctObjects(Op, name="memref.distinct_objects", traits=PURE):
    """Gives its operands back, promising that they do not overlap."""

    buffers, distinct = Operands(RANKED_MEMREF), Results(RANKED_MEMREF, type=SameAs("buffers"))
    format = "$buffers attr-dict `:` type($buffers)"

    def verify(self) -> None:
        if self.operand_types != self.result_types:
            raise self.error("operand types and result types must match")
        if not self.operands:
            raise self.error("expected at least one operand")

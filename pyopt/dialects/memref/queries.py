"""Questions about a buffer's shape, layout and address."""

from __future__ import annotations

from ...ir import Folded, Type, Value
from ...ir.attributes import IntegerAttr
from ...ir.constraints import ANY_MEMREF, INDEX_TYPE, Constraint
from ...ir.diagnostics import report
from ...ir.fields import Operand, Result, Results
from ...ir.interfaces import PartlyConstant
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, INDEX, MemRefType, UnrankedMemRefType
from ..common import quoted_types
from ..shaped.base import Named
from ..shaped.dims import DimLike, RankLike
from ..shaped.slices import without
from .allocation import AllocLike
from .casts import ViewLike, fold_casts
from .layouts import STRIDED, descriptor
from .views import SubView, View

_WITH_DIMS: Constraint[Type] = Constraint(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    (MemRefType, UnrankedMemRefType),
    lambda t: not isinstance(t, MemRefType) or t.shape,
)
_BASE = Constraint(
    "strided memref of any type values of rank 0",
    MemRefType,
    lambda t: t.rank == 0 and STRIDED.accepts(t),
)


class Dim(DimLike, name="memref.dim"):
    source = Operand(_WITH_DIMS)

    def fold_dynamic(self, dim: int) -> Folded:
        producer = self.source.owner
        if isinstance(producer, SubView):
            size = without(producer.sizes, producer.dropped_dims)[dim]
        elif isinstance(producer, AllocLike | View):
            size = producer.sizes[dim]
        else:
            return fold_casts(self)
        return IntegerAttr(size, INDEX) if isinstance(size, int) else size


class Rank(RankLike, name="memref.rank"):
    memref = Operand(ANY_MEMREF)
    format = "$memref attr-dict `:` type($memref)"


class _Inspection(Named, traits=PURE):
    """`%buffer : type -> types`."""

    format = "$source `:` type($source) `->` type(results) attr-dict"


class ExtractAlignedPointerAsIndex(_Inspection, name="memref.extract_aligned_pointer_as_index"):
    result_name = "intptr"
    source, aligned_pointer = Operand(ANY_MEMREF), Result(INDEX_TYPE)


class ExtractStridedMetadata(
    _Inspection, ViewLike, PartlyConstant, name="memref.extract_strided_metadata"
):
    source, base_buffer, offset = Operand(STRIDED), Result(_BASE), Result(INDEX_TYPE)
    sizes, strides = Results(INDEX_TYPE), Results(INDEX_TYPE)

    def __init__(self, source: Value) -> None:
        super().__init__([source], self._infer_types(source.type))

    @staticmethod
    def _infer_types(source: Type) -> tuple[Type, ...]:
        assert isinstance(source, MemRefType)
        base = MemRefType((), source.element, None, source.memory_space)
        return base, *[INDEX] * (1 + 2 * source.rank)

    def result_names(self) -> list[str | None]:
        rank = len(self.sizes)
        groups = [[name, *[None] * (rank - 1)] for name in ("sizes", "strides") if rank]
        return ["base_buffer", "offset", *[name for group in groups for name in group]]

    def verify(self) -> None:
        inferred = self._infer_types(self.source.type)
        if inferred != self.result_types:
            wanted, found = quoted_types(inferred), quoted_types(self.result_types)
            report(
                self.error(
                    f"inferred type(s) {wanted} are incompatible with return type(s) of "
                    f"operation {found}"
                )
            )
            raise self.error("failed to infer returned types")

    def used_static_results(self) -> list[tuple[Value, int]]:
        """The used results whose numbers are in the source's type, with those numbers."""
        known = zip(self.results[1:], descriptor(self.source.type))
        return [(result, n) for result, n in known if n != DYNAMIC and result.is_used]

    def fold(self) -> Folded:
        """A cast goes only when all that it tells has been put to use."""
        return None if self.used_static_results() else fold_casts(self)

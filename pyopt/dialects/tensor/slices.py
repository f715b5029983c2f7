"""Taking a box out of a tensor, and putting one in."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir import IN_PLACE, Folded, Index, Op, Type, Value, constant_int
from ...ir.constraints import RANKED_TENSOR
from ...ir.fields import Indices, Operand, Result
from ...ir.folding import static_shape
from ...ir.inference import SameAs
from ...ir.interfaces import DestinationStyle
from ...ir.traits import PURE
from ..shaped.base import ranked_type, resized_splat
from ..shaped.sizes import Extent, Size, SizedResults
from ..shaped.slices import Extraction, Slice, reduction_problem, without


class _TensorSlice(Slice):
    def verify_signature(self) -> None:
        self.check_box()

    def check_part(self) -> None:
        full = ranked_type(self.whole).with_shape(self.static_sizes)
        match reduction_problem(full, ranked_type(self.part)):
            case "rank":
                raise self.plain_error("expected rank to be smaller or equal to the other rank. ")
            case "size":
                raise self.plain_error(
                    f"expected type to be '{full}' or a rank-reduced version. (size mismatch) "
                )
            case "element":
                raise self.plain_error(f"expected element type to be '{full.element}'")

    def matches(self, other: Slice) -> bool:
        """Whether both have the same box, and parts of the same type."""
        return self.part.type is other.part.type and self.box == other.box


class ExtractSlice(
    Extraction, _TensorSlice, SizedResults, name="tensor.extract_slice", traits=PURE
):
    result_name = "extracted_slice"
    source, result = Operand(RANKED_TENSOR), Result(RANKED_TENSOR)
    offsets, sizes, strides = Indices(), Indices(), Indices()

    def __init__(
        self,
        source: Value,
        offsets: Sequence[Index],
        sizes: Sequence[Index],
        strides: Sequence[Index],
        type: Type | None = None,
    ) -> None:
        type = type or ranked_type(source).with_shape(static_shape(sizes))
        super().__init__(source=source, offsets=offsets, sizes=sizes, strides=strides, result=type)

    def fold(self) -> Folded:
        if splat := resized_splat(self.source, self.result.type):
            return splat
        if self.source.type is self.result.type and self.covers_whole:
            return self.source
        inner = self.source.owner
        return inner.source if isinstance(inner, InsertSlice) and self.matches(inner) else None

    def result_size(self, result: Value, dim: int) -> Extent:
        return without(self.sizes, self.dropped_dims)[dim]


class Insertion(_TensorSlice):
    """`tensor.insert_slice` or `tensor.parallel_insert_slice`."""

    source, dest = Operand(RANKED_TENSOR), Operand(RANKED_TENSOR)
    offsets, sizes, strides = Indices(), Indices(), Indices()
    format = (
        "$source `into` $dest `` $offsets $sizes $strides attr-dict "
        "`:` type($source) `into` type($dest)"
    )

    def __init__(
        self,
        source: Value,
        dest: Value,
        offsets: Sequence[Index],
        sizes: Sequence[Index],
        strides: Sequence[Index],
    ) -> None:
        super().__init__(source=source, dest=dest, offsets=offsets, sizes=sizes, strides=strides)

    @property
    def whole(self) -> Value:
        return self.dest

    @property
    def part(self) -> Value:
        return self.source


class InsertSlice(
    Insertion, DestinationStyle, SizedResults, name="tensor.insert_slice", traits=PURE
):
    result_name = "inserted_slice"
    result = Result(RANKED_TENSOR, type=SameAs("dest", "expected result type to match dest type"))
    init_positions = range(1, 2)
    has_size_operands = True

    def fold(self) -> Folded:
        if self.source.type is self.dest.type and self.covers_whole:
            return self.source
        earlier, taken = self.dest.owner, self.source.owner
        if isinstance(earlier, InsertSlice) and earlier is not self and self.matches(earlier):
            self.update(dest=earlier.dest)
            return IN_PLACE
        if isinstance(taken, ExtractSlice) and taken.source is self.dest and self.matches(taken):
            return self.dest
        return self.dest if 0 in map(constant_int, self.sizes) else None

    def result_size(self, result: Value, dim: int) -> Extent:
        return Size(self.dest, dim)


class ParallelInsertSlice(Insertion, name="tensor.parallel_insert_slice"):
    """One thread's part of a result of the `scf.forall` around it."""

    def verify(self) -> None:
        parent = self.parent_op
        if parent is None or parent.name != "scf.forall.in_parallel":
            from ...syntax.printer import print_in_diagnostic

            found = print_in_diagnostic(parent) if parent else ""
            raise self.plain_error(f"expected InParallelOpInterface parent, got:{found}")


def place_for_operands(user: Op) -> Op:
    """The op before which to compute them: only insertions may stand in a forall's terminator."""
    return (user.parent_op or user) if isinstance(user, ParallelInsertSlice) else user

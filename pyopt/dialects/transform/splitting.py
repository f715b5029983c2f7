"""Steps that split, lengthen and spell out the loops of structured ops."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir import Type, Value
from ...ir.attributes import ArrayAttr
from ...ir.constraints import ARRAY_ATTR, I64_ARRAY, I64_ATTR, I64_LIST
from ...ir.fields import (
    Flag,
    Indices,
    Operand,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from ...ir.inference import SameAs
from ...ir.types import DYNAMIC, FunctionType
from ...syntax.formats import Directive
from ...syntax.tokens import Token
from .base import SIGNATURE, Step, Transformation, Unary
from .types import OPS, OPS_OR_PARAMETERS, ParameterType

if TYPE_CHECKING:
    from ...syntax.formats.elements import Writer
    from ...syntax.reader import Reader


class SplitPoint(Directive):
    rule = "index"

    @staticmethod
    def parse(r: Reader, point: int | Token) -> tuple[Token | None, int]:
        return (None, point) if isinstance(point, int) else (point, DYNAMIC)

    @staticmethod
    def print(p: Writer, handle: Value | None, number: int) -> None:
        p.write(handle if handle and number == DYNAMIC else number, " ")


class Split(Transformation, name="transform.structured.split"):
    dimension, dynamic_chunk_sizes = Property(I64_ATTR), OptionalOperand(OPS_OR_PARAMETERS)
    static_chunk_sizes, multiway = Property(I64_ATTR), Flag()
    parts = Result(OPS, type=SameAs("target"))
    format = (
        "$target `after` custom<SplitPoint>($dynamic_chunk_sizes, $static_chunk_sizes) "
        "attr-dict `:` type($target) (`,` type($dynamic_chunk_sizes)^)?"
    )

    def verify(self) -> None:
        if (self.static_chunk_sizes == DYNAMIC) == (self.dynamic_chunk_sizes is None):
            raise self.error("expects either a dynamic or a static split point to be provided")


class OneTypeForThree(Directive):
    """`(target) -> size`."""

    rule = "here TYPE"

    @staticmethod
    def parse(r: Reader, offset: int, type: Type) -> tuple[Type, ...]:
        if not isinstance(type, FunctionType) or (len(type.inputs), len(type.results)) != (1, 1):
            raise r.op_error(
                "expects a trailing functional type with one argument and one result", offset
            )
        return *type.inputs, *type.results * 3

    @staticmethod
    def print(p: Writer, target: Type, size: Type, *same: Type) -> None:
        p.write(FunctionType([target], [size]))


class MultiTileSizes(Step, name="transform.structured.multitile_sizes"):
    result_groups = ("low_size", "high_size", "split_point")
    target, dimension, target_size = Operand(OPS), Property(I64_ATTR), Property(I64_ATTR)
    divisor = Property(I64_ATTR, default=1)
    low, high = Result(OPS_OR_PARAMETERS), Result(OPS_OR_PARAMETERS)
    point = Result(OPS_OR_PARAMETERS)
    format = (
        "$target attr-dict `:`"
        "custom<OneTypeForThree>(type($target), type($low), type($high), type($point))"
    )

    @property
    def changes_payload(self) -> bool:  # type: ignore[override]
        return not isinstance(self.low.type, ParameterType)

    def verify(self) -> None:
        if len({*self.result_types}) != 1:
            raise self.error("expects all results type to be the same")


class SplitReduction(Unary, Transformation, name="transform.structured.split_reduction"):
    result_groups = ("init_or_alloc_op", "fill_op", "split_linalg_op", "combining_linalg_op")
    split_factor = Property(I64_ATTR, default=0)
    insert_split_dimension = Property(I64_ATTR, default=0)
    inner_parallel, use_scaling_algorithm, use_alloc = Flag(), Flag(), Flag()
    storage, fill, partial, combining = Result(OPS), Result(OPS), Result(OPS), Result(OPS)


class TileReduction(Transformation):
    reduction_dims = Property(I64_LIST, default=())
    fills, tile, merge, loop = Results(OPS), Result(OPS), Result(OPS), Result(OPS)

    def result_names(self) -> list[str | None]:
        fills = ["fill_op", *[None] * len(self.fills)][: len(self.fills)]
        return [*fills, "split_op", "combining_op", *self.result_groups]


class TileReductionUsingFor(TileReduction, name="transform.structured.tile_reduction_using_for"):
    result_groups = ("for_op",)
    tile_sizes = Property(I64_LIST, default=())
    format = (
        "$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes "
        + SIGNATURE
    )


class TileReductionUsingForall(
    TileReduction, name="transform.structured.tile_reduction_using_forall"
):
    result_groups = ("forall_op",)
    num_threads, tile_sizes = Property(I64_ARRAY, default=()), Property(I64_ARRAY, default=())
    mapping = OptionalProperty(ARRAY_ATTR)
    format = (
        "$target (`reduction_dims` `=` $reduction_dims^)? `by` (`num_threads` `=` $num_threads^)?"
        "(`tile_sizes` `=` $tile_sizes^)? (`mapping` `=` $mapping^)? " + SIGNATURE
    )


class PadTilingInterface(Transformation, name="transform.structured.pad_tiling_interface"):
    result_groups = ("padded", "pad")
    padding_values = Property(ARRAY_ATTR, default=ArrayAttr(()))
    padding_sizes, pad_to_multiple_of = Indices(of=OPS_OR_PARAMETERS, optional=True), Flag()
    padded, pad = Result(OPS), Result(OPS)
    format = (
        "$target `to` (`padding_sizes` $padding_sizes^)?"
        "(`pad_to_multiple_of` $pad_to_multiple_of^)? " + SIGNATURE
    )


class Scalarize(Unary, Transformation, name="transform.structured.scalarize"):
    tile = Result(OPS)


class ConvertToLoops(Unary, Transformation, name="transform.structured.convert_to_loops"):
    loops = Result(OPS)

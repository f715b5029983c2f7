"""Steps that tile, fuse and pad structured ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...ir import Value
from ...ir.attributes import ArrayAttr
from ...ir.constraints import (
    ARRAY_ATTR,
    BOOL_ARRAY,
    I64_ARRAY,
    I64_ATTR,
    I64_LIST,
    STRING_ATTR,
    array_kind,
)
from ...ir.fields import (
    Flag,
    Operand,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from ...ir.layout import split_indices
from ...ir.positions import is_permutation
from ...ir.types import DYNAMIC
from ...syntax.formats import Directive, Writer
from ...syntax.tokens import Token
from .base import SIGNATURE, Step, Transformation, Unary, size_list
from .types import OPS, OPS_OR_PARAMETERS

if TYPE_CHECKING:
    from ...syntax.reader import Reader

# A list of sizes has numbers, and handles to parameters or to the ops that compute a size.
Sizes = tuple[int | Value, ...]


def _verify_permutation(op: Step, name: str, numbers: Sequence[int]) -> None:
    if not is_permutation(numbers):
        raise op.error(f"expects {name} to be a permutation, found {', '.join(map(str, numbers))}")


class TileUsingFor(Transformation, name="transform.structured.tile_using_for"):
    result_groups = ("tiled_linalg_op", "loops")
    sizes = size_list("static_sizes", "dynamic_sizes", scalable="scalable_sizes")
    interchange = Property(I64_ARRAY, default=(), stored=False)
    scalable_sizes = Property(BOOL_ARRAY, default=(), stored=False)
    tiled_linalg_op, loops = Result(OPS), Results(OPS)
    format = f"$target `tile_sizes` $sizes (`interchange` `=` $interchange^)? {SIGNATURE}"

    def verify(self) -> None:
        sizes, scalable = self.sizes, self.scalable_sizes
        if len(sizes) != len(scalable):
            raise self.error(
                f"expected same number of sizes ({len(sizes)}) and scalable sizes ({len(scalable)})"
            )
        if (loops := len(sizes) - sizes.count(0)) != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({loops}) to match number of `loops` results "
                f"({len(self.loops)})"
            )


class Packable(Directive):
    """`[4, %n]`, or `*(%sizes)` for one handle that holds the whole list."""

    rule = 'indices | "*" "(" VALUE ")" -> packed'

    @staticmethod
    def parse(r: Reader, sizes: list[int | Token]) -> tuple[None, list[int | Token]]:
        return None, sizes

    @staticmethod
    def packed(r: Reader, handle: Token) -> tuple[Token, list[int]]:
        return handle, []

    @staticmethod
    def print(p: Writer, packed: Value | None, sizes: Sizes) -> None:
        p.write(*("*(", packed, ")") if packed else ("[", sizes, "]"))


class TileUsingForall(Transformation, name="transform.structured.tile_using_forall"):
    result_groups = ("tiled_op", "forall_op")
    num_threads = size_list("static_num_threads", "dynamic_num_threads")
    tile_sizes = size_list("static_tile_sizes", "dynamic_tile_sizes")
    packed_num_threads = OptionalOperand(OPS_OR_PARAMETERS)
    packed_tile_sizes = OptionalOperand(OPS_OR_PARAMETERS)
    mapping = OptionalProperty(ARRAY_ATTR)
    tiled_op, forall_op = Result(OPS), Result(OPS)
    format = (
        "$target oilist(`num_threads` custom<Packable>($packed_num_threads, $num_threads) "
        "| `tile_sizes` custom<Packable>($packed_tile_sizes, $tile_sizes)) "
        f"(`(` `mapping` `=` $mapping^ `)`)? {SIGNATURE}"
    )

    def _clauses(self) -> list[tuple[str, Sizes, Value | None]]:
        return [
            ("num_threads", self.num_threads, self.packed_num_threads),
            ("tile_sizes", self.tile_sizes, self.packed_tile_sizes),
        ]

    def verify(self) -> None:
        for name, sizes, packed in self._clauses():
            if sizes and packed:
                raise self.error(f"{name} and packed_{name} are mutually exclusive")
        if not any(sizes or packed for _, sizes, packed in self._clauses()):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Fuse(Transformation, name="transform.structured.fuse"):
    result_groups = ("transformed", "loops")
    tile_sizes = size_list("static_tile_sizes", "dynamic_tile_sizes")
    interchange = size_list("static_tile_interchange", "dynamic_interchange")
    apply_cleanup, use_forall = Flag(), Flag()
    transformed, loops = Result(OPS), Results(OPS)
    format = f"$target oilist(`tile_sizes` $tile_sizes | `interchange` $interchange) {SIGNATURE}"

    def verify(self) -> None:
        sizes, (order, _) = self.tile_sizes, split_indices(self.interchange)
        if len(order) > len(sizes):
            raise self.error(
                f"interchange length exceeds iteration space dimensions ({len(sizes)}), "
                f"found {', '.join(map(str, order))}"
            )
        for position, loop in enumerate(order):
            if loop != DYNAMIC and not 0 <= loop < len(sizes):
                raise self.error(
                    f"expects interchange values to be in range [0, {len(sizes)}), found: {loop}"
                )
            if loop != DYNAMIC and loop in order[:position]:
                raise self.error(f"found duplicate interchange value: {loop}")
        loops = 1 if self.use_forall else len(sizes) - sizes.count(0)
        if loops != len(self.loops):
            raise self.error(f"expects {loops} loop results")


class FuseIntoContainingOp(Step, name="transform.structured.fuse_into_containing_op"):
    result_groups = ("fused_op", "new_containing_op")
    changes_payload = consumes_first = True
    producer_op, containing_op = Operand(OPS), Operand(OPS)
    fused_op, new_containing_op = Result(OPS), Result(OPS)
    format = f"$producer_op `into` $containing_op {SIGNATURE}"


class Generalize(Unary, Transformation, name="transform.structured.generalize"):
    transformed = Result(OPS)


class Interchange(Transformation, name="transform.structured.interchange"):
    iterator_interchange = Property(
        I64_ARRAY.where("whose value is non-negative", lambda order: min(order, default=0) >= 0),
        default=(),
        stored=False,
    )
    transformed = Result(OPS)
    format = f"$target (`iterator_interchange` `=` $iterator_interchange^)? {SIGNATURE}"

    def verify(self) -> None:
        _verify_permutation(self, "iterator_interchange", self.iterator_interchange)


COPY_BACK_OPS = ("bufferization.materialize_in_destination", "linalg.copy", "none")


class Pad(Transformation, name="transform.structured.pad"):
    result_groups = ("padded", "pad", "copy")
    padding_values = Property(ARRAY_ATTR, default=ArrayAttr(()))
    padding_dimensions = Property(I64_LIST, default=())
    pad_to_multiple_of = size_list("static_pad_to_multiple_of", "dynamic_multiples")
    nofold_flags = Property(I64_LIST, default=())
    transpose_paddings = Property(array_kind("array of arrays of i64", I64_LIST), default=())
    copy_back_op = Property(STRING_ATTR, default=COPY_BACK_OPS[0])
    use_prescribed_tensor_shapes = Flag()
    padded, pad, copy = Result(OPS), Result(OPS), Result(OPS)
    format = (
        "$target (`pad_to_multiple_of` $pad_to_multiple_of^)? "
        f"(`use_prescribed_tensor_shapes` $use_prescribed_tensor_shapes^)? {SIGNATURE}"
    )

    def verify(self) -> None:
        dimensions = self.padding_dimensions
        if any(flag not in (0, 1) for flag in self.nofold_flags):
            raise self.error(
                "expects nofold_flags to contain booleans (0/1), "
                f"found {self.properties['nofold_flags']}"
            )
        if any(dimension < 0 for dimension in dimensions):
            raise self.error(
                "expects padding_dimensions to contain positive integers, "
                f"found {self.properties['padding_dimensions']}"
            )
        if self.pad_to_multiple_of and len(self.pad_to_multiple_of) != len(dimensions):
            raise self.error("expects as many multiples as padding_dimensions")
        for order in self.transpose_paddings:
            if not is_permutation(order):
                raise self.error(
                    f"expects transpose_paddings to be a permutation, found {list(order)}"
                )
        if self.copy_back_op not in COPY_BACK_OPS:
            raise self.error("invalid copy_back_op")


_TRANSPOSE = "(`,` `transpose` `by` $transpose^)?"


class _Hoisting(Step):
    changes_payload = True
    target, transpose = Operand(OPS), Property(I64_ARRAY, default=())

    def verify(self) -> None:
        _verify_permutation(self, "transpose", self.transpose)


class HoistPad(_Hoisting, name="transform.structured.hoist_pad"):
    consumes_first = True
    num_loops, transformed = Property(I64_ATTR), Result(OPS)
    format = f"$target `by` $num_loops `loops` {_TRANSPOSE} {SIGNATURE}"


class BuildPackingLoopNest(
    _Hoisting, name="transform.structured.hoist_pad.build_packing_loop_nest"
):
    loop, packing_loop = Operand(OPS), Result(OPS)
    format = f"$target `above` $loop {_TRANSPOSE} {SIGNATURE}"

"""Steps that pack the operands of structured ops, and that lower the packs."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir.constraints import BOOL_ATTR, I64_ARRAY
from ...ir.fields import Indices, Operand, Property, Result
from ...ir.positions import is_permutation
from .base import SIGNATURE, Step, Transformation, Unary
from .types import OPS, handle_to


class Pack(Transformation, name="transform.structured.pack"):
    packed_sizes, packed_op = Indices(of=OPS, optional=True), Result(OPS)
    format = "$target `packed_sizes` `=` $packed_sizes " + SIGNATURE


class PackGreedily(Transformation, name="transform.structured.pack_greedily"):
    matmul_packed_sizes = Indices(of=OPS, optional=True)
    multiples = Property(
        I64_ARRAY.where("with 0 or 3 elements", lambda sizes: len(sizes) in (0, 3)),
        default=(),
        key="matmul_padded_sizes_next_multiple_of",
    )
    dims_order = Property(
        I64_ARRAY.where("with exactly 3 elements", lambda order: len(order) == 3),
        default=(),
        key="matmul_inner_dims_order",
    )
    packed_op = Result(OPS)
    format = (
        "$target `matmul_packed_sizes` `=` $matmul_packed_sizes"
        "(`matmul_padded_sizes_next_multiple_of` `=` $multiples^)?"
        "`matmul_inner_dims_order` `=` $dims_order " + SIGNATURE
    )

    def verify(self) -> None:
        if len(self.matmul_packed_sizes) != 3:
            raise self.error(
                "attribute 'static_matmul_packed_sizes' failed to satisfy constraint: i64 dense "
                "array attribute with exactly 3 elements"
            )
        if not is_permutation(self.dims_order):
            raise self.error('"matmul_inner_dims_order" is not a valid permutation')
        if any(
            multiple and size != 0
            for size, multiple in zip(self.matmul_packed_sizes, self.multiples)
        ):
            raise self.error(
                "at most one of the packed_size and the padded_sizes_next_multiple_of can be "
                "nonzero for the matmul strategy"
            )


class PackTranspose(Step, name="transform.structured.pack_transpose"):
    changes_payload, result_groups = True, ("packed_op", "pack_op", "un_pack_op")
    relayout, compute = Operand(OPS), Operand(OPS)
    outer_perm = Property(I64_ARRAY, default=(), stored=False)
    inner_perm = Property(I64_ARRAY, default=(), stored=False)
    packed_op, pack_op, un_pack_op = Result(OPS), Result(OPS), Result(OPS)
    format = (
        "$relayout `with_compute_op` `(` $compute `)`"
        "(`outer_perm` `=` $outer_perm^)? (`inner_perm` `=` $inner_perm^)? " + SIGNATURE
    )

    @property
    def consumed(self) -> Sequence[int]:
        return 0, 1

    def verify(self) -> None:
        for name, order in ("inner_perm", self.inner_perm), ("outer_perm", self.outer_perm):
            if not is_permutation(order):
                raise self.error(f'"{name}" is not a valid permutation')
        if not self.inner_perm and not self.outer_perm:
            raise self.error(' at least one of "inner_perm" or "outer_perm" must be specified')


class LowerPack(Unary, Transformation, name="transform.structured.lower_pack"):
    result_groups = ("pad_op", "expand_shape_op", "transpose_op")
    target = Operand(handle_to("linalg.pack"))
    insert_single_tile = Property(BOOL_ATTR, default=True, key="lowerPadLikeWithInsertSlice")
    pad_op = Result(handle_to("tensor.pad"))
    expand_shape_op = Result(handle_to("tensor.expand_shape"))
    transpose_op = Result(handle_to("linalg.transpose"))


class LowerUnPack(Unary, Transformation, name="transform.structured.lower_unpack"):
    result_groups = ("empty_op", "transpose_op", "collapse_shape_op", "extract_slice_op")
    target = Operand(handle_to("linalg.unpack"))
    extract_single_tile = Property(BOOL_ATTR, default=True, key="lowerUnpadLikeWithExtractSlice")
    empty_op = Result(handle_to("tensor.empty"))
    transpose_op = Result(handle_to("linalg.transpose"))
    collapse_shape_op = Result(handle_to("tensor.collapse_shape"))
    extract_slice_op = Result(handle_to("tensor.extract_slice"))

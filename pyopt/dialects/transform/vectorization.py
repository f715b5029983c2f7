"""The steps that vectorize, and that hoist vectors and slices out of loops."""

from __future__ import annotations

from ...ir.constraints import BOOL_ARRAY
from ...ir.fields import Flag, Operand, Property, Result
from .base import Step, Transformation, Unary, size_list
from .cleanup import PatternSet
from .types import OPS

_STRUCTURED, _PATTERNS = "transform.structured.", "transform.apply_patterns."


class Vectorize(Transformation, name=_STRUCTURED + "vectorize"):
    sizes = size_list("static_vector_sizes", "vector_sizes", scalable="scalable_sizes")
    scalable_sizes = Property(BOOL_ARRAY, default=(), stored=False)
    vectorize_nd_extract, create_named_contraction = Flag(), Flag()
    assume_dynamic_dims_match_vec_sizes = Flag()
    format = (
        "$target oilist(`vector_sizes` $sizes) attr-dict `:` type($target) (`,` type($sizes)^)?"
    )

    def verify(self) -> None:
        if len(self.sizes) != len(self.scalable_sizes):
            raise self.error(
                f"expected same number of vector sizes ({len(self.sizes)}) and scalable sizes "
                f"({len(self.scalable_sizes)})"
            )


class _OnFunctions(Transformation, Unary):
    transformed = Result(OPS)


class VectorizeChildren(_OnFunctions, name=_STRUCTURED + "vectorize_children_and_apply_patterns"):
    fold_type_extensions_into_contract, vectorize_padding = Flag(), Flag()
    vectorize_nd_extract, flatten_1d_depthwise_conv = Flag(), Flag()
    disable_multi_reduction_to_contract_patterns = Flag()
    disable_transfer_permutation_map_lowering_patterns = Flag()


class HoistTransfers(_OnFunctions, name=_STRUCTURED + "hoist_redundant_vector_transfers"):
    verify_non_zero_trip = Flag()


class HoistBroadcasts(_OnFunctions, name=_STRUCTURED + "hoist_redundant_vector_broadcasts"):
    pass


class HoistSubsets(Step, name="transform.loop.hoist_loop_invariant_subsets"):
    changes_payload = True
    target = Operand(OPS)
    format = "$target attr-dict `:` type($target)"


class PadVectorization(PatternSet, name=_PATTERNS + "linalg.pad_vectorization"):
    provider = "vectorization.pads:PAD_PATTERNS"


class FoldSubsets(PatternSet, name=_PATTERNS + "tensor.fold_tensor_subset_ops"):
    provider = "fold_subsets:SUBSET_PATTERNS"


class FoldSubsetsIntoTransfers(
    PatternSet, name=_PATTERNS + "tensor.fold_tensor_subset_ops_into_vector_transfers"
):
    provider = "fold_subsets:INTO_TRANSFERS"

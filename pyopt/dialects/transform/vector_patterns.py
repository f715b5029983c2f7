"""The sets of patterns on vector ops that `transform.apply_patterns` can name."""

from __future__ import annotations

from ...ir.constraints import BOOL_ATTR, I64_ATTR, numbered_kind
from ...ir.fields import Property
from ...ir.types import I32
from .cleanup import PatternSet

_VECTOR = "transform.apply_patterns.vector."
_STRATEGY = "(`lowering_strategy` `=` $lowering_strategy^)? attr-dict"


def _choice(summary: str, *cases: str, default: str) -> Property[str]:
    return Property(numbered_kind(summary, cases, I32), default=default)


class TransferPermutations(PatternSet, name=_VECTOR + "transfer_permutation_patterns"):
    provider = "vector.permutations:PERMUTATION_PATTERNS"


class ReductionToContract(PatternSet, name=_VECTOR + "reduction_to_contract"):
    provider = "vector.to_contract:REDUCTION_TO_CONTRACT"


class FoldArithExtension(PatternSet, name=_VECTOR + "fold_arith_extension"):
    provider = "vector.to_contract:absorb_extensions"


class SinkOps(PatternSet, name=_VECTOR + "sink_ops"):
    provider = "vector.sinking:SINK_PATTERNS"


class SinkMemOps(PatternSet, name=_VECTOR + "sink_mem_ops"):
    provider = "vector.sinking:SINK_INTO_MEMORY"


class ElementwiseToVector(PatternSet, name=_VECTOR + "elementwise_to_vector"):
    provider = "vector.to_contract:multiply_as_outer_product"


class CastAwayLeadingDims(PatternSet, name=_VECTOR + "cast_away_vector_leading_one_dim"):
    provider = "vector.leading_dims:LEADING_DIM_PATTERNS"


class DropUnitDims(PatternSet, name=_VECTOR + "drop_unit_dims_with_shape_cast"):
    provider = "vector.unit_dims:SHAPE_CAST_AWAY"


class RankReducingSubviews(PatternSet, name=_VECTOR + "rank_reducing_subview_patterns"):
    provider = "vector.unit_dims:squeeze_buffer"


class DropInnerUnitDims(PatternSet, name=_VECTOR + "drop_inner_most_unit_dims_from_xfer_ops"):
    provider = "vector.unit_dims:drop_inner_dims"


class LowerMaskedTransfers(PatternSet, name=_VECTOR + "lower_masked_transfers"):
    provider = "vector.masks:pass_mask_as_operand"


class LowerMasks(PatternSet, name=_VECTOR + "lower_masks"):
    provider = "vector.masks:UNROLL_MASKS"


class LowerCreateMask(PatternSet, name=_VECTOR + "lower_create_mask"):
    provider = "vector.masks:UNROLL_MASKS"


class MaterializeMasks(PatternSet, name=_VECTOR + "materialize_masks"):
    provider = "vector.masks:materialization_patterns"


class LowerOuterProduct(PatternSet, name=_VECTOR + "lower_outerproduct"):
    provider = "vector.contractions:unroll_outer_product"


class LowerBroadcast(PatternSet, name=_VECTOR + "lower_broadcast"):
    provider = "vector.shapes:unroll_broadcast"


class LowerShapeCast(PatternSet, name=_VECTOR + "lower_shape_cast"):
    provider = "vector.shapes:SHAPE_CAST_PATTERNS"


class LowerScan(PatternSet, name=_VECTOR + "lower_scan"):
    provider = "vector.reductions:unroll_scan"


class LowerGather(PatternSet, name=_VECTOR + "lower_gather"):
    provider = "vector.unrolling:unroll_gather"


class LowerBitCast(PatternSet, name=_VECTOR + "lower_bitcast"):
    provider = "vector.unrolling:unroll_bitcast"


class LowerInterleave(PatternSet, name=_VECTOR + "lower_interleave"):
    provider = "vector.unrolling:unroll_interleaving"


class InterleaveToShuffle(PatternSet, name=_VECTOR + "interleave_to_shuffle"):
    provider = "vector.unrolling:shuffle_interleave"


class UnrollFromElements(PatternSet, name=_VECTOR + "unroll_from_elements"):
    provider = "vector.unrolling:unroll_from_elements"


class UnrollToElements(PatternSet, name=_VECTOR + "unroll_to_elements"):
    provider = "vector.unrolling:unroll_to_elements"


class LowerContraction(PatternSet, name=_VECTOR + "lower_contraction"):
    provider = "vector.contractions:contraction_patterns"
    lowering_strategy = _choice(
        "control the lowering of `vector.contract` operations.",
        *("dot", "llvmintr", "outerproduct", "parallelarith"),
        default="outerproduct",
    )
    format = _STRATEGY


class LowerMultiReduction(PatternSet, name=_VECTOR + "lower_multi_reduction"):
    provider = "vector.reductions:multi_reduction_patterns"
    lowering_strategy = _choice(
        "control the lowering of `vector.multi_reduction`.",
        *("innerparallel", "innerreduction"),
        default="innerparallel",
    )
    format = _STRATEGY


class LowerTranspose(PatternSet, name=_VECTOR + "lower_transpose"):
    provider = "vector.transposes:transpose_patterns"
    lowering_strategy = _choice(
        "control the lowering of `vector.transpose` operations.",
        *("eltwise", "llvmintr", "shuffle_1d", "shuffle_16x16"),
        default="eltwise",
    )
    avx2_lowering_strategy = Property(BOOL_ATTR, default=False)
    format = (
        "oilist(`lowering_strategy` `=` $lowering_strategy "
        "| `avx2_lowering_strategy` `=` $avx2_lowering_strategy) attr-dict"
    )


class LowerTransfer(PatternSet, name=_VECTOR + "lower_transfer"):
    provider = "vector.loads:transfer_patterns"
    max_transfer_rank = Property(I64_ATTR, default=1)
    format = "(`max_transfer_rank` `=` $max_transfer_rank^)? attr-dict"


class TransferToScf(PatternSet, name=_VECTOR + "transfer_to_scf"):
    provider = "vector.to_scf:to_scf_patterns"
    max_transfer_rank = Property(I64_ATTR, default=1)
    full_unroll = Property(BOOL_ATTR, default=False)
    format = (
        "oilist(`max_transfer_rank` `=` $max_transfer_rank | `full_unroll` `=` $full_unroll) "
        "attr-dict"
    )


class SplitTransfer(PatternSet, name=_VECTOR + "split_transfer_full_partial"):
    provider = "vector.splitting:split_patterns"
    split_transfer_strategy = _choice(
        "control the splitting of `vector.transfer` operations into in-bounds and out-of-bounds "
        "variants.",
        *("none", "vector-transfer", "linalg-copy", "force-in-bounds"),
        default="linalg-copy",
    )
    format = "(`split_transfer_strategy` `=` $split_transfer_strategy^)? attr-dict"

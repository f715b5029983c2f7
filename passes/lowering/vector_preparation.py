"""The rewrites that leave only such vector ops as LLVM has counterparts of."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern

from ..canonicalize.vector.masks import mask_of_constants, slice_of_mask
from ..canonicalize.vector.memory import access_every_lane, access_no_lane
from ..canonicalize.vector.shapes import merge_transposes
from ..vector import contractions, loads, masks, shapes, transposes, unrolling


@pattern(vector.ExtractStridedSlice)
def slice_of_constant_mask(op: vector.ExtractStridedSlice, rw: Rewriter) -> Outcome:
    """constant_mask [n][o:] -> constant_mask [n - o]"""
    if not isinstance(op.source.owner, vector.ConstantMask):
        return Declined("the source is not a constant mask")
    return slice_of_mask(op, rw)


def patterns_before_llvm(
    contract_lowering: str = "dot", transpose_lowering: str = "eltwise", narrow_indices: bool = True
) -> list[Pattern]:
    """The options are those of -convert-vector-to-llvm."""
    return [
        mask_of_constants,
        access_no_lane,
        access_every_lane,
        slice_of_constant_mask,
        merge_transposes,
        unrolling.unroll_bitcast,
        shapes.unroll_broadcast,
        contractions.unroll_outer_product,
        *contractions.contraction_patterns(contract_lowering),
        *masks.UNROLL_MASKS,
        *shapes.SHAPE_CAST_PATTERNS,
        unrolling.unroll_interleaving,
        *transposes.transpose_patterns(transpose_lowering),
        *loads.transfer_patterns(),
        *masks.materialization_patterns(narrow_indices),
        unrolling.unroll_insert_slice,
        unrolling.unroll_extract_slice,
        unrolling.spell_out_step,
        unrolling.unroll_first_dim,
        unrolling.unroll_from_elements,
        unrolling.unroll_to_elements,
    ]

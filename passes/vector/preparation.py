"""The rewrites that leave only such vector ops as LLVM has counterparts of."""

from __future__ import annotations

from pyopt.rewrite import Canonicalizations, Pattern

from . import contractions, loads, masks, shapes, transposes, unrolling

# Those that decide what a constant mask lets through, and merge transposes.
_SIMPLIFICATIONS = Canonicalizations(
    ["vector"],
    enable=[
        "CreateMaskFolder",
        "MaskedLoadFolder",
        "MaskedStoreFolder",
        "GatherFolder",
        "ScatterFolder",
        "ExpandLoadFolder",
        "CompressStoreFolder",
        "StridedSliceConstantMaskFolder",
        "TransposeFolder",
    ],
)


def patterns_before_llvm(
    contract_lowering: str = "dot", transpose_lowering: str = "eltwise", narrow_indices: bool = True
) -> list[Pattern | Canonicalizations]:
    """The options are those of -convert-vector-to-llvm."""
    return [
        _SIMPLIFICATIONS,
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

"""The sets of patterns on Linalg and tensor ops that `transform.apply_patterns` can name."""

from __future__ import annotations

from ...ir.constraints import BOOL_ATTR
from ...ir.fields import Property
from .cleanup import PatternSet

_LINALG, _TENSOR = "transform.apply_patterns.linalg.", "transform.apply_patterns.tensor."


class DecomposePackUnpack(PatternSet, name=_LINALG + "decompose_pack_unpack"):
    provider = "linalg.layout.lowering:DECOMPOSE_RELAYOUTS"


class DecomposePad(PatternSet, name=_LINALG + "decompose_pad"):
    provider = "tensor.decompose:decompose_pad"


class EraseUnnecessaryInputs(PatternSet, name=_LINALG + "erase_unnecessary_inputs"):
    provider = "linalg.unused:UNUSED_INPUT_PATTERNS"


class FoldAddIntoDest(PatternSet, name=_LINALG + "fold_add_into_dest"):
    provider = "linalg.matmuls:add_into_destination"


class FoldPackUnpackIntoEmpty(PatternSet, name=_LINALG + "fold_pack_unpack_into_empty"):
    provider = "linalg.layout.folding:relayout_of_empty"
    format = "attr-dict"
    fold_single_use_only = Property(BOOL_ATTR, default=False)  # mlir-opt ignores it too.


class FoldUnitDimsViaReshapes(PatternSet, name=_LINALG + "fold_unit_extent_dims_via_reshapes"):
    provider = "linalg.unit_dims:VIA_RESHAPES"


class FoldUnitDimsViaSlices(PatternSet, name=_LINALG + "fold_unit_extent_dims_via_slices"):
    provider = "linalg.unit_dims:VIA_SLICES"


class BubbleUpExtractSlice(PatternSet, name=_TENSOR + "bubble_up_extract_slice"):
    provider = "tensor.bubble:BUBBLE_UP"


class DecomposeConcat(PatternSet, name=_TENSOR + "decompose_concat"):
    provider = "tensor.decompose:decompose_concat"


class DropRankExpansion(PatternSet, name=_TENSOR + "drop_redundant_insert_slice_rank_expansion"):
    provider = "tensor.slices:DROP_RANK_EXPANSION"


class FoldIntoPackAndUnpack(PatternSet, name=_TENSOR + "fold_into_pack_and_unpack"):
    provider = "linalg.layout.folding:FOLD_INTO_RELAYOUTS"


class FoldTensorEmpty(PatternSet, name=_TENSOR + "fold_tensor_empty"):
    provider = "tensor.empty:empty_patterns"
    format = "attr-dict"
    fold_single_use_only = Property(BOOL_ATTR, default=False)


class MergeConsecutiveSlices(PatternSet, name=_TENSOR + "merge_consecutive_insert_extract_slice"):
    provider = "tensor.slices:MERGE_CONSECUTIVE"


class FoldReshapesIntoSlices(PatternSet, name=_TENSOR + "reassociative_reshape_folding"):
    provider = "tensor.slices:FOLD_RESHAPES"

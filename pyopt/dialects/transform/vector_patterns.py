"""The sets of patterns on vector ops that `transform.apply_patterns` can name."""

from __future__ import annotations

from .cleanup import PatternSet

_VECTOR = "transform.apply_patterns.vector."


class TransferPermutations(PatternSet, name=_VECTOR + "transfer_permutation_patterns"):
    provider = "vector.permutations:PERMUTATION_PATTERNS"


class ReductionToContract(PatternSet, name=_VECTOR + "reduction_to_contract"):
    provider = "vector.to_contract:CONTRACT_AND_SINK"


class FoldArithExtension(PatternSet, name=_VECTOR + "fold_arith_extension"):
    provider = "vector.to_contract:FOLD_EXTENSION"


class SinkOps(PatternSet, name=_VECTOR + "sink_ops"):
    provider = "vector.sinking:SINK_PATTERNS"

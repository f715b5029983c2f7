"""Every set of vector patterns keeps the results of random ops."""

from random import Random

import pytest
from random_vector_ops import (
    contraction,
    generate,
    lanewise,
    multi_reduction,
    rearrangement,
    transfer,
)

import pyopt

SCRIPT = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %f = transform.structured.match ops{["func.func"]} in %root
      : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { PATTERNS } : !transform.any_op
    transform.yield
  }
}
"""
CASES = [
    (contraction, "lower_contraction; lower_outerproduct"),
    (contraction, "lower_contraction lowering_strategy = dot"),
    (contraction, "lower_contraction lowering_strategy = parallelarith"),
    (contraction, "reduction_to_contract; fold_arith_extension; cast_away_vector_leading_one_dim"),
    (multi_reduction, "lower_multi_reduction"),
    (multi_reduction, "lower_multi_reduction lowering_strategy = innerreduction"),
    (multi_reduction, "reduction_to_contract"),
    (transfer, "lower_masked_transfers; transfer_permutation_patterns; lower_transfer"),
    (transfer, "lower_masked_transfers; transfer_to_scf"),
    (transfer, "transfer_to_scf full_unroll = true max_transfer_rank = 0"),
    (transfer, "transfer_to_scf full_unroll = true; lower_masks; materialize_masks"),
    (transfer, "cast_away_vector_leading_one_dim; drop_inner_most_unit_dims_from_xfer_ops"),
    (transfer, "rank_reducing_subview_patterns; split_transfer_full_partial"),
    (transfer, 'split_transfer_full_partial split_transfer_strategy = "vector-transfer"'),
    (rearrangement, "lower_broadcast; lower_shape_cast; lower_transpose; lower_bitcast"),
    (rearrangement, "lower_transpose lowering_strategy = shuffle_1d; lower_interleave"),
    (rearrangement, "cast_away_vector_leading_one_dim; interleave_to_shuffle"),
    (lanewise, "lower_masked_transfers; lower_gather; lower_outerproduct; lower_scan"),
    (lanewise, "sink_ops; drop_unit_dims_with_shape_cast; lower_masks"),
]


@pytest.mark.parametrize(("kind", "names"), CASES, ids=[names for _, names in CASES])
def test_patterns_keep_results(kind, names):
    rng = Random(names)
    text = "".join(generate(kind, rng).replace("@f(", f"@f{n}(") for n in range(10))
    patterns = "\n".join(f"transform.apply_patterns.vector.{name}" for name in names.split("; "))
    before, after = pyopt.parse(text), pyopt.parse(text + SCRIPT.replace("PATTERNS", patterns))
    pyopt.run_pipeline(after, "transform-interpreter,test-transform-dialect-erase-schedule")
    assert str(after) != str(before)
    assert {verdict.status for verdict in pyopt.compare(before, after)} == {"same"}, text

"""The vector lowerings keep the results of random ops."""

from itertools import product
from random import Random

import numpy as np
import pytest
from pyopt.passes.lowering.vector_preparation import patterns_before_llvm
from random_vector_ops import (
    contraction,
    generate,
    lanewise,
    multi_reduction,
    rearrangement,
    transfer,
)

import pyopt
from pyopt.dialects import func, llvm, vector
from pyopt.ir.types import element_type

DTYPES = {"i1": bool, "i8": np.int8, "i32": np.int32, "index": np.int64, "f32": np.float32}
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
FUNCTIONS = 12


def random_input(numbers, type):
    """Small whole numbers, so that floats add up exactly in any order."""
    element, shape = str(element_type(type)), getattr(type, "shape", ())
    low, high = (0, 2) if element == "i1" else (0, 60) if element == "index" else (-9, 10)
    return numbers.integers(low, high, shape).astype(DTYPES[element])


def observed(module, function, seed):
    """The results, and what is left in the arguments."""
    numbers = np.random.default_rng(seed)
    inputs = [random_input(numbers, argument.type) for argument in function.arguments]
    return [*pyopt.run(module, *inputs, entry=function.sym_name), *inputs]


def check(kind, seed, transform, script=""):
    rng = Random(seed)
    text = "".join(generate(kind, rng).replace("@f(", f"@f{n}(") for n in range(FUNCTIONS))
    before, after = pyopt.parse(text), pyopt.parse(text + script)
    transform(after)
    pyopt.verify(after)
    assert str(after) != str(before)
    for function, trial in product(before.walk(func.Func), range(2)):
        for old, new in zip(*(observed(module, function, trial) for module in (before, after))):
            is_undefined = np.ma.getmaskarray(old)
            assert (is_undefined | np.ma.filled(old == new, False)).all(), str(function)


@pytest.mark.parametrize(("kind", "names"), CASES, ids=[names for _, names in CASES])
def test_patterns_keep_results(kind, names):
    patterns = "\n".join(f"transform.apply_patterns.vector.{name}" for name in names.split("; "))
    passes = "transform-interpreter,test-transform-dialect-erase-schedule"
    script = SCRIPT.replace("PATTERNS", patterns)
    check(kind, names, lambda module: pyopt.run_pipeline(module, passes), script)


@pytest.mark.parametrize("kind", [contraction, lanewise, rearrangement, transfer])
def test_preparing_for_llvm_keeps_results(kind):
    check(kind, 0, lambda module: pyopt.apply_patterns(module, patterns_before_llvm()))


def test_the_avx2_network_transposes():
    """The interpreter runs no assembly, so each blend becomes the shuffle that it stands for."""
    text = """func.func @f(%v: vector<8x8xf32>) -> vector<8x8xf32> {
      %r = vector.transpose %v, [1, 0] : vector<8x8xf32> to vector<8x8xf32>
      return %r : vector<8x8xf32>
    }"""
    pattern = "transform.apply_patterns.vector.lower_transpose avx2_lowering_strategy = true"
    module = pyopt.parse(text + SCRIPT.replace("PATTERNS", pattern))
    pyopt.run_pipeline(module, "transform-interpreter,test-transform-dialect-erase-schedule")
    blends = module.walk(llvm.InlineAsm)
    assert len(blends) == 8
    for blend in blends:
        bits = int(blend.asm_string.removeprefix("vblendps $0, $1, $2, "), 16)
        picks = [lane + 8 * (bits >> lane & 1) for lane in range(8)]
        pyopt.Rewriter(before=blend).replace(blend, vector.Shuffle(*blend.operands, picks))
    matrix = np.arange(64, dtype=np.float32).reshape(8, 8)
    assert (pyopt.run(module, matrix)[0] == matrix.T).all()

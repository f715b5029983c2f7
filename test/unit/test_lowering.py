"""Lowering to LLVM keeps the results of random programs."""

from random import Random

import pytest
from random_programs import Program
from random_vector_ops import contraction, generate, multi_reduction, rearrangement, transfer

import pyopt

COUNT = 6


class ScalarProgram(Program):
    def families(self):
        return super().families()[:2]


def check(text, pipeline, seed):
    """Whether the two could be compared."""
    before, after = pyopt.parse(text), pyopt.parse(text)
    pyopt.run_pipeline(after, pipeline)
    verdicts = pyopt.compare(before, after, seed=seed)
    assert all(verdict.status != "different" for verdict in verdicts), f"{verdicts}\n{text}"
    return "llvm." in str(after) and all(verdict.status == "same" for verdict in verdicts)


def test_arithmetic():
    checked = [
        check(ScalarProgram(seed).text(), "test-lower-to-llvm", seed) for seed in range(COUNT)
    ]
    assert sum(checked) >= COUNT / 2


@pytest.mark.parametrize("kind", [contraction, multi_reduction, rearrangement, transfer])
def test_vectors(kind):
    pipeline = "lower-vector-mask,lower-vector-multi-reduction,test-lower-to-llvm"
    checked = [check(generate(kind, Random(seed)), pipeline, seed) for seed in range(COUNT)]
    assert sum(checked) >= COUNT / 2

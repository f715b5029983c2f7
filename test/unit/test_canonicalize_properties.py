"""On random programs, `-canonicalize` converges, leaves valid IR and keeps the results."""

import pytest
from random_programs import Program

import pyopt

BATCH = 50


def canonicalized(text, **options):
    module = pyopt.parse(text)
    pyopt.run_pass(module, "canonicalize", test_convergence=True, **options)
    pyopt.verify(module)
    return module


@pytest.mark.parametrize("first_seed", range(0, 6 * BATCH, BATCH))
def test_results_are_kept(first_seed):
    checked = rewritten = 0
    for seed in range(first_seed, first_seed + BATCH):
        text = Program(seed).text()
        before, after = pyopt.parse(text), canonicalized(text, top_down=seed % 4 > 0)
        (verdict,) = pyopt.compare(before, after, entry="main", seed=seed)
        assert verdict.status != "different", f"seed {seed}: {verdict}\n{text}"
        checked += verdict.status == "same"
        rewritten += pyopt.to_text(before) != pyopt.to_text(after)
    assert checked >= 0.8 * BATCH
    assert rewritten >= 0.8 * BATCH


def test_a_second_run_changes_nothing():
    for seed in range(1000, 1000 + BATCH):
        once = pyopt.to_text(canonicalized(Program(seed).text()))
        assert pyopt.to_text(canonicalized(once)) == once, f"seed {seed}"

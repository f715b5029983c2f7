"""No loop pass or step changes what random affine nests compute."""

import os
import random
from functools import cache, partial

import numpy as np
import pytest
from pyopt.passes.loops.jam import unroll_and_jam
from pyopt.passes.loops.outline import outline
from pyopt.passes.loops.siblings import fuse_siblings
from random_nests import Nests

import pyopt
from pyopt.dialects import affine, scf
from pyopt.ir.affine import dim
from pyopt.ir.diagnostics import reporting_to
from pyopt.rewrite import Declined

SEEDS = range(int(os.environ.get("PYOPT_TEST_SEEDS", "20")))
PIPELINES = [
    "affine-loop-fusion",
    "affine-loop-fusion{maximal}",
    "affine-loop-fusion{mode=producer compute-tolerance=5},affine-scalrep",
    "affine-loop-tile{tile-size=2}",
    "affine-loop-tile{tile-sizes=3,4 separate},affine-simplify-structures",
    "affine-loop-unroll-jam{unroll-jam-factor=2}",
    "affine-loop-unroll{unroll-factor=3},affine-scalrep",
    "affine-loop-invariant-code-motion",
    "affine-loop-normalize{promote-single-iter},affine-loop-coalescing",
    "affine-parallelize{parallel-reductions}",
    "lower-affine,scf-for-loop-peeling,sccp,control-flow-sink",
    "lower-affine,scf-for-loop-peeling{peel-front},scf-for-to-while",
    "lower-affine,canonicalize,affine-loop-coalescing,affine-expand-index-ops,convert-scf-to-cf",
]


def results(module, seed, ends):
    contents = np.random.default_rng(seed).integers(1 << 20, size=(3, 14, 14), dtype=np.int32)
    runs = [pyopt.run(module, *contents.copy(), end, entry="nests") for end in ends]
    return np.ma.stack([buffer for buffers in runs for buffer in buffers])


@cache
def original(seed):
    """With an `%end` that lets loops run, and one that is before their start."""
    text = str(Nests(random.Random(seed)))
    module, ends = pyopt.parse(text), (3 + seed % 4, -2) if "to %end" in text else (0,)
    return module, ends, results(module, seed, ends)


def transformed(seed, pipeline):
    module = original(seed)[0].clone()
    with reporting_to(lambda remark: None):
        pyopt.run_pipeline(module, f"func.func({pipeline})")
    for loop in module.walk(affine.Parallel):
        run_backwards(loop)
    return module


def run_backwards(loop):
    """The interpreter goes forwards, which would hide a dependence between iterations."""
    ((lower, upper, step),), (variable,) = loop.ranges, loop.induction_vars
    if None not in (lower.constant, upper.constant):
        last = upper.constant - 1 - (upper.constant - 1 - lower.constant) % step
        rw = pyopt.Rewriter(start=loop.body)
        mirror = rw.insert(affine.Apply(lower.constant + last - dim(0), [variable]))
        rw.replace_uses(variable, mirror.result, lambda user, _: user is not mirror)


def keeps_results(seed, module):
    """An element that came from memory that was never written may now be anything."""
    _, ends, expected = original(seed)
    return np.ma.allequal(expected, results(module, seed, ends).filled(-1))


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_results_are_kept(pipeline):
    outputs = {seed: transformed(seed, pipeline) for seed in SEEDS}
    changed = [seed for seed in SEEDS if str(outputs[seed]) != str(original(seed)[0])]
    assert len(changed) >= len(SEEDS) // 10
    assert [seed for seed in changed if not keeps_results(seed, outputs[seed])] == []


def fuse_into_any_sibling(loop, rw):
    made = Declined("it has no sibling")
    for sibling in [op for op in loop.block if isinstance(op, scf.For) and op is not loop]:
        if not isinstance(made := fuse_siblings(loop, rw, sibling), Declined):
            break
    return made


STEPS = {
    "unroll": partial(pyopt.unroll, factor=3),
    "unroll_and_jam": partial(unroll_and_jam, factor=2),
    "fuse_sibling": fuse_into_any_sibling,
    "outline": partial(outline, name="outlined"),
}


@pytest.mark.parametrize("step", STEPS)
def test_steps_keep_results_or_change_nothing(step):
    applied = 0
    for seed in SEEDS:
        module = transformed(seed, "lower-affine,canonicalize")
        before = str(module)
        for loop in module.walk(scf.For)[:: (-1) ** seed]:
            if not isinstance(STEPS[step](loop, pyopt.Rewriter(before=loop)), Declined):
                pyopt.verify(module)
                assert keeps_results(seed, module), seed
                applied += 1
                break
            assert str(module) == before, seed
    assert applied >= len(SEEDS) // 10

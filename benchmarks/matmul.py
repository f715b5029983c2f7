"""Times examples/matmul.mlir, compiled after each step of its schedule, beside one-thread NumPy."""

import argparse
import os
import time
from pathlib import Path

from plot import bar_plot

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ[variable] = "1"  # NumPy reads them when it is imported.

import numpy as np  # noqa: E402

import pyopt  # noqa: E402

EXAMPLE = Path(__file__).parents[1] / "examples/matmul.mlir"
SIZE = 1000
STEPS = {
    "as written": None,
    "tiled": "tile",
    "padded": "pad",
    "padding hoisted": "hoist",
    "vectorized": "vectorize",
    "sums in registers": "__transform_main",
}


def compiled(text, entry_point):
    module = pyopt.parse(text)
    if entry_point:
        pyopt.run_pass(module, "transform-interpreter", entry_point=entry_point)
    return pyopt.compile(module)


def best_times(functions, inputs, clock, rounds=5):
    """They take turns, so that a busy moment of the machine favours none."""
    best = dict.fromkeys(functions, float("inf"))
    for _ in range(rounds):
        for name, function in functions.items():
            end = clock() + 0.2
            while (start := clock()) < end:
                function(*inputs)
                best[name] = min(best[name], clock() - start)
    return best


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    parser.add_argument("--plot", type=Path, help="where to write the steps as SVG")
    options = parser.parse_args()
    inputs = a, b, c = np.random.default_rng(0).standard_normal((3, SIZE, SIZE), np.float32)
    text = EXAMPLE.read_text(encoding="utf-8")
    functions = {name: compiled(text, entry_point) for name, entry_point in STEPS.items()}
    unhoisted = text.replace("include @hoist", "include @pad")
    functions["all but hoisting"] = compiled(unhoisted, "__transform_main")
    for kernel in functions.values():
        np.testing.assert_allclose(kernel(a, b, c)[0], a @ b + c, atol=1e-3)
    functions["NumPy"] = lambda a, b, c: a @ b + c
    clock = time.process_time if options.cpu_time else time.perf_counter
    seconds = best_times(functions, inputs, clock)
    rates = {name: 2 * SIZE**3 / each / 1e9 for name, each in seconds.items()}
    print("| step | time | GFLOP/s | of NumPy's speed |\n|---|---|---|---|")
    for name, rate in rates.items():
        print(
            f"| {name} | {seconds[name] * 1e3:.1f} ms | {rate:.1f} | {rate / rates['NumPy']:.0%} |"
        )
    if options.plot:
        title = f"a @ b + c, {SIZE} x {SIZE} f32, on one thread (GFLOP/s)"
        options.plot.write_text(bar_plot(title, rates, baseline="NumPy"), encoding="utf-8")


if __name__ == "__main__":
    main()

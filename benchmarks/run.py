"""Measures pyopt beside mlir-opt and xdsl-opt, where those are installed. Prints Markdown."""

import argparse
import filecmp
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import programs
from plot import dot_plot
from programs import CLEAN_UP
from shapes import SHAPES


class Workload(NamedTuple):
    name: str
    make: Callable[[int], str]
    size: int
    flags: list[str]
    runs: int
    suits_xdsl: bool = True  # The others would take it minutes.
    preparation: Sequence[str] = ()  # Flags with which pyopt makes the input from that text.


TILE_MATMULS = ["--linalg-tile=tile-sizes=24,24,24 op=linalg.matmul"]
WORKLOADS = [
    Workload("50 lines, clean up", programs.perceptron, 3, CLEAN_UP, 15),
    Workload("transformer, round trip", programs.transformer, 44, [], 7),
    Workload("transformer, clean up", programs.transformer, 44, CLEAN_UP, 7),
    Workload("tiled, clean up", programs.transformer, 44, CLEAN_UP, 5, False, TILE_MATMULS),
    Workload("100,000 ops, round trip", programs.transformer, 750, [], 3, False),
    Workload("block of 10,000, clean up", programs.chain, 10_000, CLEAN_UP, 5),
    Workload("block of 100,000, clean up", programs.chain, 100_000, CLEAN_UP, 3, False),
    Workload("10,000 unlike ops, round trip", programs.unrepeated, 10_000, [], 5),
]
BYTECODE_INPUTS = [
    ("50 lines", programs.perceptron, 3),
    ("transformer", programs.transformer, 44),
    ("block of 100,000", programs.chain, 100_000),
    ("10,000 unlike ops", programs.unrepeated, 10_000),
]


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.tools = {
            name: shlex.split(command)
            for name in ("pyopt", "mlir-opt", "xdsl-opt")
            if (command := getattr(options, name.replace("-", "_")))
        }

    def generate(self, make: Callable[[int], str], size: int) -> Path:
        """In a process of its own, since a child's peak memory starts at its parent's."""
        path = self.folder / f"{size}.mlir"
        with ProcessPoolExecutor(1) as pool:
            pool.submit(_write, path, make, size).result()
        return path

    def measure(self, tool: str, path: Path, flags: Sequence[str]) -> Cost:
        """Leaves the output in a file that is named after the tool."""
        if tool == "xdsl-opt" and flags:
            flags = ["-p", ",".join(flag.removeprefix("--") for flag in flags)]
        command = [*self.tools[tool], str(path), *flags]
        with (self.folder / tool).open("wb") as output:
            started = time.perf_counter()
            process = subprocess.Popen(command, stdout=output)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            elapsed = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"failed: {shlex.join(command)}")
        seconds = usage.ru_utime + usage.ru_stime if self.options.cpu_time else elapsed
        return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))

    def compare(self, workload: Workload) -> dict[str, Cost]:
        """Each tool's best run. They take turns, so that a busy spell slows all of them."""
        path = self.generate(workload.make, workload.size)
        if workload.preparation:
            self.measure("pyopt", path, workload.preparation)
            (self.folder / "pyopt").replace(path)
        costs: dict[str, list[Cost]] = {}
        for run in range(workload.runs):
            for tool in self.tools:
                if tool != "xdsl-opt" or (workload.suits_xdsl and run < 3):
                    costs.setdefault(tool, []).append(self.measure(tool, path, workload.flags))
        filecmp.clear_cache()
        outputs = self.folder / "pyopt", self.folder / "mlir-opt"
        if "mlir-opt" in costs and not filecmp.cmp(*outputs, shallow=False):
            print(f"warning: {workload.name}: mlir-opt's output differs", file=sys.stderr)
        return {tool: min(runs) for tool, runs in costs.items()}

    def report_tools(self) -> None:
        heading("workload", *self.tools)
        ratios: dict[str, dict[str, float]] = {}
        for workload in WORKLOADS:
            costs = self.compare(workload)
            cells = {tool: f"{c.seconds:.3f} s, {c.megabytes:.0f} MB" for tool, c in costs.items()}
            if native := costs.pop("mlir-opt", None):
                ratios[workload.name] = {t: c.seconds / native.seconds for t, c in costs.items()}
                for tool, ratio in ratios[workload.name].items():
                    cells[tool] = f"**{ratio:.1f}x** {cells[tool]}"
            row(workload.name, *(cells.get(tool, "") for tool in self.tools))
        if ratios and self.options.plot:
            self.options.plot.write_text(dot_plot(ratios))

    def report_growth(self) -> None:
        heading("input", "passes", "n", "time for n", "for 10 n", "growth")
        for name, make, size, flags in SHAPES:
            paths = [self.generate(make, n) for n in (size, 10 * size)]
            runs = [
                [self.measure("pyopt", path, flags).seconds for path in paths] for _ in range(3)
            ]
            small, large = map(min, zip(*runs))
            passes = " ".join(f"`{flag.partition('=')[0]}`" for flag in flags)
            row(
                name,
                passes,
                f"{size:,}",
                f"{small:.2f} s",
                f"{large:.2f} s",
                f"{large / small:.1f}x",
            )

    def report_bytecode(self) -> None:
        def best(*runs: tuple[str, Path, Sequence[str]]) -> list[str]:
            turns = [[self.measure(*run) for run in runs] for _ in range(5)]
            return [f"{c.seconds:.2f} s, {c.megabytes:,.0f} MB" for c in map(min, zip(*turns))]

        binary = self.folder / "input.mlirbc"
        emit, only_read = ["--emit-bytecode"], ["--mlir-print-skip-regions"]
        heading("input", "reading text", "reading bytecode")
        for name, make, size in BYTECODE_INPUTS:
            text = self.generate(make, size)
            self.measure("pyopt", text, emit)
            (self.folder / "pyopt").replace(binary)
            row(name, *best(("pyopt", text, only_read), ("pyopt", binary, only_read)))
        with ProcessPoolExecutor(1) as pool:
            pool.submit(_write_weights, binary, 1024).result()
        runs = [(tool, binary, emit) for tool in self.tools if tool != "xdsl-opt"]
        runs.insert(0, ("cp", binary, ["/dev/stdout"]))
        self.tools["cp"] = ["cp", "--reflink=never"]
        heading("1,024 MB of resources, from bytecode to bytecode", "time and memory")
        for (tool, *_), cost in zip(runs, best(*runs)):
            row(tool, cost)
        del self.tools["cp"]

    def report_interpreter(self) -> None:
        os.environ["OMP_NUM_THREADS"] = "1"  # Waiting threads would swamp so short a product.
        import numpy as np

        import pyopt

        def best(function: Callable[[], object]) -> float:
            clock = time.process_time if self.options.cpu_time else time.perf_counter
            durations = []
            for _ in range(30):
                started = clock()
                function()
                durations.append(clock() - started)
            return min(durations)

        a, b, c = np.random.default_rng(0).standard_normal((3, 512, 512), np.float32)
        module = pyopt.parse(programs.matmul(512))
        times = {"`numpy.matmul`": best(lambda: np.matmul(a, b))}
        times["`linalg.matmul`"] = best(lambda: pyopt.run(module, a, b, c))
        pyopt.run_pipeline(module, "linalg-generalize-named-ops")
        times["the same as a `linalg.generic`"] = best(lambda: pyopt.run(module, a, b, c))
        heading("512 x 512 x 512 product of `f32`", "time", "multiple")
        for name, seconds in times.items():
            row(name, f"{seconds * 1000:.2f} ms", f"{seconds / times['`numpy.matmul`']:.1f}x")


def _write(path: Path, make: Callable[[int], str], size: int) -> None:
    path.write_text(make(size))


def _write_weights(path: Path, megabytes: int) -> None:
    import pyopt

    layers, type = 256, f"tensor<{megabytes * 2**20 // 256}xi8>"
    lines = [f"%{n} = arith.constant dense_resource<w{n}> : {type}" for n in range(layers)]
    module = pyopt.parse("\n".join(lines))
    for op in module.children():
        op.constant.resource.data = os.urandom(op.result.type.num_elements)
        op.constant.resource.alignment = 64
    path.write_bytes(pyopt.to_bytecode(module))


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def main() -> None:
    reports = {
        "tools": Bench.report_tools,
        "growth": Bench.report_growth,
        "bytecode": Bench.report_bytecode,
        "interpreter": Bench.report_interpreter,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=reports, help="print just this table")
    parser.add_argument("--pyopt", default=shutil.which("pyopt") or f"{sys.executable} -m pyopt")
    parser.add_argument(
        "--mlir-opt", default=shutil.which("mlir-opt-22") or shutil.which("mlir-opt")
    )
    parser.add_argument("--xdsl-opt", default=shutil.which("xdsl-opt"))
    parser.add_argument("--cpu-time", action="store_true", help="for a machine that is busy")
    parser.add_argument("--plot", type=Path, help="where to write the comparison as SVG")
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in [options.only] if options.only else reports:
            reports[name](bench)
    print(f"\n{os.cpu_count()} CPUs, with a load average of {os.getloadavg()[1]:.1f}")


if __name__ == "__main__":
    main()

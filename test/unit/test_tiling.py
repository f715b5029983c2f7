"""Random chains of structured ops keep their results through random tile and fuse steps."""

import random

import numpy
import pytest

import pyopt
from pyopt.dialects import linalg, scf
from pyopt.ir.diagnostics import reporting_to

HANDLE = "!transform.any_op"


class Program:
    """A function whose last op, marked `root`, consumes others. Integers keep results exact."""

    def __init__(self, rng, *, buffers=False):
        self.rng, self.buffers = rng, buffers
        self.is_dynamic = rng.random() < 0.4
        self.shapes, self.lines, self.count = [], [], 0
        shape = [rng.randint(1, 6) for _ in range(rng.randint(1, 3))]
        self.result = self.produce(shape, depth=2, is_root=True), self.type(shape)

    def type(self, shape):
        sizes = "".join("?x" if self.is_dynamic else f"{size}x" for size in shape)
        return f"{'memref' if self.buffers else 'tensor'}<{sizes}i64>"

    def argument(self, shape):
        self.shapes.append(shape)
        return f"%arg{len(self.shapes) - 1}"

    def operand(self, shape, depth):
        is_computed = depth and shape and self.rng.random() < 0.7
        return self.produce(shape, depth - 1) if is_computed else self.argument(shape)

    def subscripts(self, extents):
        """Some of the loops in any order, at times with a window, a stride or a reversal."""
        rng, loops = self.rng, range(len(extents))
        found = [(f"d{i}", extents[i]) for i in rng.sample(loops, rng.randint(0, len(extents)))]
        i, j = rng.choice(loops), rng.choice(loops)
        m, n = extents[i], extents[j]
        odd = [
            (f"d{i} + d{j}", m + n - 1),
            (f"d{i} * 2 + d{j} + 1", 2 * m + n - 1),
            (f"d{i} floordiv 2", (m + 1) // 2),
            (f"d{i} mod 2", 2),
            (f"{m - 1} - d{i}", m),
            ("0", 1),
        ]
        if rng.random() < 0.35:
            found.append(rng.choices(odd, [5, 5, 1, 1, 1, 1])[0])
        return found

    def produce(self, shape, depth, is_root=False):
        rng = self.rng
        extents = shape + [rng.randint(1, 4) for _ in range(rng.choice([0, 0, 1]))]
        order = rng.sample(range(len(extents)), len(extents))
        extents = [extents[order.index(loop)] for loop in range(len(extents))]
        output = [(f"d{loop}", extents[loop]) for loop in order[: len(shape)]]
        everything = [(f"d{loop}", extent) for loop, extent in enumerate(extents)]
        accesses = [rng.sample(everything, len(everything)), self.subscripts(extents), output]
        if rng.random() < 0.2:
            accesses.append(output[::-1])
        shapes = [[size for _, size in access] for access in accesses]
        values = [self.operand(each, depth) for each in shapes]
        types = [self.type(each) for each in shapes]
        loops = ", ".join(loop for loop, _ in everything)
        maps = [f"affine_map<({loops}) -> ({', '.join(x for x, _ in a)})>" for a in accesses]
        is_sum = len(extents) > len(shape)
        kinds = [
            '"parallel"' if (f"d{i}", n) in output else '"reduction"' for i, n in enumerate(extents)
        ]
        extra, self.count = len(accesses) == 4, self.count + 1
        name = f"%op{self.count}"
        results = "" if self.buffers else f"{name}:{len(types) - 2} = "
        self.lines.append(f"""
            {results}linalg.generic {{{"root" if is_root else "producer"},
                indexing_maps = [{", ".join(maps)}],
                iterator_types = [{", ".join(kinds)}]}}
                ins({", ".join(values[:2])} : {", ".join(types[:2])})
                outs({", ".join(values[2:])} : {", ".join(types[2:])}) {{
            ^bb0(%a: i64, %b: i64, %c: i64{", %d: i64" * extra}):
              %i = linalg.index {rng.randrange(len(extents))} : index
              %n = arith.index_cast %i : index to i64
              %p = arith.muli %a, %b : i64
              %q = arith.addi %p, {rng.choice(["%n", "%a"])} : i64
              %r = arith.addi %q, {"%c" if is_sum or rng.random() < 0.3 else "%b"} : i64
              {"%s = arith.subi %d, %p : i64" * extra}
              linalg.yield %r{", %s" * extra} : i64{", i64" * extra}
            }} {"" if self.buffers else f"-> ({', '.join(types[2:])})"}""")
        if is_root:
            self.loops = len(extents)
        return values[2] if self.buffers else f"{name}#0"

    def text(self, steps=()):
        arguments = ", ".join(f"%arg{i}: {self.type(s)}" for i, s in enumerate(self.shapes))
        value, type = self.result
        return f"""module attributes {{transform.with_named_sequence}} {{
          func.func @main({arguments}) -> {type} {{ {"".join(self.lines)}
            return {value} : {type}
          }}
          transform.named_sequence @__transform_main(%all: {HANDLE} {{transform.readonly}}) {{
            %t0 = transform.structured.match attributes {{root}} in %all : ({HANDLE}) -> {HANDLE}
            {chr(10).join(steps)}
            transform.yield
          }}
        }}"""

    def run(self, module):
        numbers = numpy.random.default_rng(0)
        return pyopt.run(module, *[numbers.integers(-9, 9, shape) for shape in self.shapes])[0]


def step(results, text, operands=1):
    inputs, outputs = ", ".join([HANDLE] * operands), ", ".join([HANDLE] * len(results))
    return f"{', '.join(results)} = transform.{text} : ({inputs}) -> ({outputs})"


def draw_schedule(rng, loops, *, buffers=False):
    """The steps of a script, and the passes to run after it."""

    def tiling(level, kind):
        sizes = [rng.choice([0, 1, 2, 2, 3, 4]) for _ in range(loops)]
        sizes[rng.randrange(loops)] = rng.randint(1, 4)
        order = rng.sample(range(loops), loops)
        text = {
            "for": f"tile_using_for %t{level} tile_sizes {sizes} interchange = {order}",
            "forall": f"tile_using_forall %t{level} tile_sizes {sizes}",
            "threads": f"tile_using_forall %t{level} num_threads {sizes}",
            "fuse": f"fuse %t{level} tile_sizes {sizes} interchange {order}",
            "cleanup": f"fuse %t{level} tile_sizes {sizes} {{apply_cleanup}}",
            "fuse forall": f"fuse %t{level} tile_sizes {sizes} {{use_forall}}",
        }[kind]
        count = 1 if "forall" in text else loops - sizes.count(0)
        return step(
            [f"%t{level + 1}", *[f"%l{level}_{i}" for i in range(count)]], f"structured.{text}"
        )

    kinds = ["for", "for", "forall", "threads"] + ["fuse", "cleanup", "fuse forall"] * (not buffers)
    steps = [tiling(0, rng.choice(kinds))]
    if rng.random() < 0.3:
        steps.append(tiling(1, rng.choice(kinds)))
    if buffers:
        return steps, "linalg-fusion"
    if "fuse" not in "".join(steps) and rng.random() < 0.5:
        steps.insert(0, step(["%producers"], "structured.match attributes {producer} in %all"))
        into = "structured.fuse_into_containing_op %producers into %l0_0"
        steps.append(step(["%fused", "%loop"], into, 2))
    return steps, rng.choice(["cse", "linalg-fusion", "test-linalg-greedy-fusion", "canonicalize"])


def try_schedule(seed, buffers):
    """Whether every step applied, and whether a producer ended up in a loop."""
    rng = random.Random(seed)
    program = Program(rng, buffers=buffers)
    steps, passes = draw_schedule(rng, program.loops, buffers=buffers)
    module = pyopt.parse(program.text(steps))
    expected, applied = program.run(module), True
    with reporting_to(lambda warning: None):
        try:
            pyopt.run_pass(module, "transform-interpreter")
        except pyopt.Diagnostic as refusal:
            assert "failed to apply" in refusal.message or "could not" in refusal.message
            applied = False
    pyopt.verify(module)
    pyopt.run_pipeline(module, passes)
    assert numpy.array_equal(program.run(module), expected), f"seed {seed}"
    producers = [op for op in module.walk(linalg.Generic) if "producer" in op.attributes]
    return applied, any(op.enclosing(scf.For) or op.enclosing(scf.Forall) for op in producers)


@pytest.mark.parametrize("buffers", [False, True])
def test_steps_keep_results_or_decline(buffers):
    applied, fused = zip(*[try_schedule(seed, buffers) for seed in range(60)])
    assert sum(applied) > 40
    assert sum(fused) > 10

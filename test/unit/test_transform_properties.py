"""Random steps on random structured ops either keep the results or decline and change nothing."""

import os
import random
from collections import Counter

import pytest
from pyopt.passes.linalg.tiling.padding import pad_loops
from pyopt.passes.linalg.tiling.reductions import tile_reduction
from pyopt.passes.linalg.tiling.split import split as split_loop

import pyopt
from pyopt.dialects import linalg, scf, tensor
from pyopt.rewrite import Declined, Rewriter

SEEDS = range(int(os.environ.get("PYOPT_TEST_SEEDS", "30")))
ARITHMETIC = {
    "f32": ["arith.addf", "arith.subf", "arith.mulf", "arith.maximumf"],
    "i32": ["arith.addi", "arith.subi", "arith.muli", "arith.maxsi", "arith.xori"],
}
COMBINERS = {
    "f32": ["arith.addf", "arith.maximumf"],
    "i32": ["arith.addi", "arith.muli", "arith.minsi"],
}


class Program:
    """A chain of generics, each reading the one before. Every other operand is an argument."""

    def __init__(self, rng):
        self.rng, self.element = rng, rng.choice(list(ARITHMETIC))
        self.is_dynamic = rng.random() < 0.4
        self.arguments, self.lines, self.returned = [], [], []
        previous = None
        for number in range(rng.randint(1, 3)):
            previous = self.generic(f"%op{number}", previous)
        self.returned.append(previous)

    def type(self, shape):
        dims = ["?" if self.is_dynamic and size % 3 else size for size in shape]
        return f"tensor<{''.join(f'{size}x' for size in dims)}{self.element}>"

    def argument(self, shape):
        self.arguments.append(f"%a{len(self.arguments)}: {self.type(shape)}")
        return f"%a{len(self.arguments) - 1}", shape

    def generic(self, name, previous):
        rng = self.rng
        sizes = [*(previous[1] if previous else ())]
        sizes += [rng.randint(2, 7) for _ in range(rng.randint(not sizes, max(3 - len(sizes), 0)))]
        order = rng.sample(range(len(sizes)), len(sizes))
        first = [order.index(axis) for axis in range(len(previous[1]) if previous else len(sizes))]
        sizes, loops = [sizes[axis] for axis in order], range(len(sizes))

        def plain(dims, value=None):
            return value or self.argument([sizes[d] for d in dims]), [f"d{d}" for d in dims]

        inputs = [plain(first, previous), plain(rng.sample(loops, rng.randint(0, len(sizes))))]
        inputs += [plain([loop]) for loop in loops if loop not in first]
        if len(sizes) > 1 and rng.random() < 0.3:
            (a, b), stride = rng.sample(loops, 2), rng.randint(1, 2)
            window = self.argument([(sizes[a] - 1) * stride + sizes[b]])
            inputs.append((window, [f"d{a} * {stride} + d{b}"]))
        parallel = [loop for loop in loops if rng.random() < 0.8] or [0]
        inits = [plain(rng.sample(parallel, len(parallel))) for _ in range(rng.choice([1, 1, 2]))]
        kinds = ", ".join('"parallel"' if loop in parallel else '"reduction"' for loop in loops)
        dims = ", ".join(f"d{loop}" for loop in loops)
        maps = [f"affine_map<({dims}) -> ({', '.join(exprs)})>" for _, exprs in inputs + inits]

        def listed(operands):
            names, shapes = zip(*[value for value, _ in operands])
            return f"{', '.join(names)} : {', '.join(map(self.type, shapes))}"

        self.lines += [
            f"{name}:{len(inits)} = linalg.generic",
            f"{{indexing_maps = [{', '.join(maps)}], iterator_types = [{kinds}]}}",
            f"ins({listed(inputs)}) outs({listed(inits)}) {{",
            *self.body(len(inputs), len(inits), len(sizes), len(parallel) < len(sizes)),
            f"}} -> ({listed(inits).partition(' : ')[2]})",
        ]
        results = [(f"{name}#{i}", value[1]) for i, (value, _) in enumerate(inits)]
        self.returned += results[1:]
        return results[0]

    def body(self, inputs, inits, loops, reduces):
        rng, element = self.rng, self.element
        values, outs = [f"%in{i}" for i in range(inputs)], [f"%out{i}" for i in range(inits)]
        yield f"^bb0({', '.join(f'{name}: {element}' for name in values + outs)}):"
        if rng.random() < 0.3:
            yield f"%i = linalg.index {rng.randrange(loops)} : index"
            yield "%count = arith.index_cast %i : index to i32"
            if element == "f32":
                yield "%real = arith.sitofp %count : i32 to f32"
            values.append("%real" if element == "f32" else "%count")
        values += outs[: not reduces and rng.random() < 0.3]
        term = values[0]
        for i in range(rng.randint(1, 3)):
            name = rng.choice(ARITHMETIC[element])
            yield f"%t{i} = {name} {term}, {rng.choice(values)} : {element}"
            values.append(term := f"%t{i}")
        results = [term, *rng.choices(values, k=inits - 1)]
        for i in range(inits if reduces else 0):
            yield f"%r{i} = {rng.choice(COMBINERS[element])} {outs[i]}, {results[i]} : {element}"
            results[i] = f"%r{i}"
        yield f"linalg.yield {', '.join(results)} : {', '.join([element] * inits)}"

    def __str__(self):
        names, shapes = zip(*self.returned)
        types = ", ".join(map(self.type, shapes))
        header = f"func.func @f({', '.join(self.arguments)}) -> ({types}) {{"
        return "\n".join([header, *self.lines, f"return {', '.join(names)} : {types}", "}"])


def last_generic(module):
    return module.walk(linalg.Generic)[-1]


def tile_sizes(op, rng):
    """Dynamic loops are always tiled, which gives them the bounds that padding needs."""
    sizes = op.static_loop_sizes
    return [rng.choice([2, 3, 4] + [0] * (i > 0 and n > 0)) for i, n in enumerate(sizes)]


def tile(module, rng):
    op = last_generic(module)
    return pyopt.tile(op, Rewriter(before=op), tile_sizes(op, rng))


def tile_and_fuse(module, rng):
    op = last_generic(module)
    return pyopt.tile_and_fuse(op, Rewriter(before=op), tile_sizes(op, rng))


def fuse(module, rng):
    op = last_generic(module)
    return pyopt.fuse_operand(op, 0, Rewriter(before=op))


def pad(module, rng):
    op = last_generic(module)
    bounded = range(op.num_loops) if op.enclosing(scf.For) else ()
    multiples = {loop: rng.choice([1, 1, 1, 2]) for loop in bounded}
    return pyopt.pad(op, Rewriter(before=op), multiples, nofold=[True] * len(op.inputs))


def hoist(module, rng):
    pads = [value.owner for value in last_generic(module).inputs]
    pads = [op for op in pads if isinstance(op, tensor.Pad)]
    if not pads:
        return None
    op = rng.choice(pads)
    rank = op.result.type.rank
    order = rng.sample(range(rank), rank) if rng.random() < 0.3 else ()
    return pyopt.hoist(op, Rewriter(before=op), rng.randint(1, 4), order)


def decompose(module, rng):
    ops = module.walk(linalg.Generic)
    op = rng.choice([op for op in ops if op.is_parallel] or ops)
    return pyopt.decompose(op, Rewriter(before=op))


def canonicalize(module, rng):
    pyopt.run_pipeline(module, "canonicalize,cse")


def any_generic(module, rng):
    op = rng.choice(module.walk(linalg.Generic))
    return op, Rewriter(before=op)


def pack(module, rng):
    op, rw = any_generic(module, rng)
    return pyopt.pack(op, rw, rng.choices([0, 0, 2, 3], k=op.num_loops))


def split(module, rng):
    op, rw = any_generic(module, rng)
    return split_loop(op, rw, rng.randrange(op.num_loops), rng.randint(1, 3))


def lengthen(module, rng):
    op, rw = any_generic(module, rng)
    return pad_loops(op, rw, rng.choices([0, 2, 4], k=op.num_loops), multiples=True)


def regroup(module, rng):
    """Splits or tiles a reduction, if there is one."""
    ops = [op for op in module.walk(linalg.Generic) if not op.is_parallel]
    if not ops:
        return None
    op = rng.choice(ops)
    rw, loop = Rewriter(before=op), op.iterator_types.index("reduction")
    if rng.random() < 0.5:
        return tile_reduction(op, rw, [0] * loop + [rng.randint(2, 3)], forall=rng.random() < 0.5)
    factor = 3 if op.static_loop_sizes[loop] % 3 == 0 else 2
    return pyopt.split_reduction(op, rw, factor, inner_parallel=rng.random() < 0.5)


def restate(module, rng):
    passes = ["test-linalg-data-layout-propagation", "linalg-fold-unit-extent-dims"]
    pyopt.run_pipeline(module, ",".join([*passes, "linalg-specialize-generic-ops"]))


def restructuring(rng):
    yield from [regroup, *rng.sample([pack, split, lengthen], 2), restate, canonicalize]


def tiling(rng):
    yield from [decompose][: rng.random() < 0.4]
    yield from rng.choice([[tile, fuse], [tile_and_fuse], [tile, tile, fuse]])
    yield from [canonicalize][: rng.random() < 0.3]
    yield from [pad, hoist, hoist, canonicalize]


def outcomes(steps, seed):
    """Runs the IR only at the end, and goes back over the steps to blame one if that fails."""
    rng = random.Random(seed)
    original = pyopt.parse(str(Program(rng)))
    module, stages = original.clone(), []
    for step in steps(rng):
        before = pyopt.to_text(module)
        made = step(module, rng)
        pyopt.verify(module)
        if isinstance(made, Declined):
            assert pyopt.to_text(module) == before, f"seed {seed}: {step.__name__} on\n{before}"
        stages.append((step.__name__, before, module.clone()))
        if made is not None:
            yield step.__name__, not isinstance(made, Declined)
    if pyopt.compare(original, module)[0].status != "same":
        for name, before, after in stages:
            (verdict,) = pyopt.compare(original, after)
            assert verdict.status == "same", f"seed {seed}: {verdict}; after {name} on\n{before}"


@pytest.fixture(scope="module")
def tally():
    runs = [(tiling, seed) for seed in SEEDS] + [(restructuring, seed) for seed in SEEDS[::2]]
    return Counter(outcome for run in runs for outcome in outcomes(*run))


def test_most_steps_apply_and_keep_the_results(tally):
    applied = sum(count for (_, applies), count in tally.items() if applies)
    assert applied > tally.total() * 0.6, tally


@pytest.mark.parametrize(
    "step", [tile, tile_and_fuse, fuse, pad, hoist, decompose, pack, split, lengthen, regroup]
)
def test_each_kind_of_step_applies_often(tally, step):
    assert tally[step.__name__, True] >= len(SEEDS) // 10, tally

"""Random programs that read tensors after those have been updated keep their results on buffers."""

import random

import numpy as np
import pytest

import pyopt
from pyopt.interpreter.functions import execute, find_entry, from_array
from pyopt.pipeline import run_pipeline

WHOLE, HALF = "tensor<8xi32>", "tensor<4xi32>"
BUFFERIZE = "one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops %s}"
LANES, ON = "vector<4xi32>", "vector<4xi1>"
STATE = f"ml_program.global private mutable @state(dense<3> : {WHOLE}) : {WHOLE}"
PIPELINES = [
    BUFFERIZE % "" + ",buffer-deallocation-pipeline",
    BUFFERIZE % "analysis-heuristic=top-down" + ",buffer-hoisting,buffer-loop-hoisting",
    "cse,eliminate-empty-tensors,"
    + BUFFERIZE % "analysis-heuristic=bottom-up-from-terminators"
    + ",drop-equivalent-buffer-results,canonicalize,ownership-based-buffer-deallocation",
    BUFFERIZE % "function-boundary-type-conversion=identity-layout-map analysis-heuristic=fuzzer"
    + ",buffer-results-to-out-params{hoist-static-allocs},promote-buffers-to-stack"
    + ",fold-memref-alias-ops,expand-strided-metadata",
    BUFFERIZE % "copy-before-write"
    + ",buffer-deallocation-pipeline{private-function-dynamic-ownership}",
]
REVERSE = (
    "{indexing_maps = [affine_map<(i) -> (7 - i)>, affine_map<(i) -> (i)>],"
    ' iterator_types = ["parallel"]}'
)


class Program:
    """Operands are drawn from all the values in scope, so old ones are read again."""

    def __init__(self, seed):
        self.random, self.lines, self.count = random.Random(seed), [STATE], 0
        self.function("private @callee", calls=False)
        self.function("@main", calls=True)

    def __str__(self):
        return "\n".join(self.lines)

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def pick(self, type=WHOLE):
        values = self.scope[type]
        return self.random.choice(values[-3:] if self.random.random() < 0.6 else values)

    def define(self, type, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        self.scope[type].append(name)
        return name

    def function(self, name, calls):
        self.calls = calls
        self.scope = {WHOLE: ["%a", "%b"], HALF: [], "i32": ["%x"], "index": ["%c0", "%c2", "%n"]}
        signature = f"%a: {WHOLE}, %b: {WHOLE}, %x: i32, %n: index, %p: i1"
        self.lines.append(f"func.func {name}({signature}) -> ({WHOLE}, {WHOLE}) {{")
        self.lines += [f"%c{n} = arith.constant {n} : index" for n in range(3)]
        self.slice()
        self.steps(self.random.randint(2, 9), depth=2)
        if self.random.random() < 0.2:
            self.branches()
        self.lines += [f"return {self.pick()}, {self.pick()} : {WHOLE}, {WHOLE}", "}"]

    def steps(self, count, depth):
        flat = [self.fill, self.add, self.reverse, self.slice, self.put_back, self.update_slice]
        flat += [self.insert, self.extract, self.constant, self.select, self.reshape]
        flat += [self.transfer, self.exchange]
        flat += [self.call] * self.calls
        nested = [self.loop, self.loop, self.choice, self.choice, self.repeat, self.parallel]
        for _ in range(count):
            if depth and self.random.random() < 0.25:
                self.random.choice(nested)(depth - 1)
            else:
                self.random.choice(flat)()

    def body(self, depth, arguments, end, count=2):
        outer = self.scope
        self.scope = {type: list(values) for type, values in outer.items()}
        self.scope[WHOLE] += arguments
        self.steps(self.random.randint(1, 4), depth)
        self.lines.append(end.format(*[self.pick() for _ in range(count)]))
        self.scope = outer

    def init(self, type):
        is_new = self.random.random() < 0.3
        if is_new:
            self.lines.append(f"{(empty := self.name())} = tensor.empty() : {type}")
        return f"outs({empty if is_new else self.pick(type)} : {type})"

    def fill(self):
        type = self.random.choice([WHOLE, HALF])
        self.define(type, f"linalg.fill ins({self.pick('i32')} : i32) {self.init(type)} -> {type}")

    def add(self, type=None):
        type = type or self.random.choice([WHOLE, HALF])
        ins = f"ins({self.pick(type)}, {self.pick(type)} : {type}, {type})"
        return self.define(type, f"linalg.add {ins} {self.init(type)} -> {type}")

    def reverse(self):
        body = f"{{ ^bb0({(e := self.name())}: i32, {self.name()}: i32): linalg.yield {e} : i32 }}"
        operands = f"ins({self.pick()} : {WHOLE}) {self.init(WHOLE)}"
        self.define(WHOLE, f"linalg.generic {REVERSE} {operands} {body} -> {WHOLE}")

    def slice(self, whole=None, at=None):
        box = f"{whole or self.pick()}[{at or self.pick('index')}] [4] [1]"
        return self.define(HALF, f"tensor.extract_slice {box} : {WHOLE} to {HALF}")

    def put_back(self, whole=None, at=None):
        box = f"{whole or self.pick()}[{at or self.pick('index')}] [4] [1]"
        self.define(
            WHOLE, f"tensor.insert_slice {self.pick(HALF)} into {box} : {HALF} into {WHOLE}"
        )

    def update_slice(self):
        whole, at = self.pick(), self.pick("index")
        self.slice(whole, at)
        self.add(HALF)
        self.put_back(whole, at)

    def insert(self):
        place = f"{self.pick()}[{self.pick('index')}]"
        self.define(WHOLE, f"tensor.insert {self.pick('i32')} into {place} : {WHOLE}")

    def extract(self):
        self.define("i32", f"tensor.extract {self.pick()}[{self.pick('index')}] : {WHOLE}")

    def constant(self):
        self.define(WHOLE, f"arith.constant dense<{self.random.sample(range(50), 8)}> : {WHOLE}")

    def select(self):
        self.define(WHOLE, f"arith.select %p, {self.pick()}, {self.pick()} : {WHOLE}")

    def reshape(self):
        square, rows = "tensor<2x4xi32>", self.name()
        expansion = f"{self.pick()} [[0, 1]] output_shape [2, 4] : {WHOLE} into {square}"
        self.lines.append(f"{rows} = tensor.expand_shape {expansion}")
        self.define(WHOLE, f"tensor.collapse_shape {rows} [[0, 1]] : {square} into {WHOLE}")

    def transfer(self):
        lanes, on, type = self.name(), self.name(), self.random.choice([WHOLE, HALF])
        place = f"{self.pick()}[{self.pick('index')}]"
        self.lines += [
            f"{lanes} = vector.transfer_read {place}, %x : {WHOLE}, {LANES}",
            f"{on} = vector.create_mask %n : {ON}",
        ]
        write = f"vector.transfer_write {lanes}, {self.pick(type)}[{self.pick('index')}]"
        plain, masked = f"{write} : {LANES}, {type}", f"{write}, {on} : {LANES}, {type}"
        wrapped = f"vector.mask {on} {{ {plain} }} : {ON} -> {type}"
        self.define(type, self.random.choice([plain, masked, wrapped]))

    def exchange(self):
        self.define(WHOLE, f"ml_program.global_load @state : {WHOLE}")
        if self.random.random() < 0.7:
            self.lines.append(f"ml_program.global_store @state = {self.pick()} : {WHOLE}")

    def call(self):
        arguments = f"{self.pick()}, {self.pick()}, {self.pick('i32')}, %n, %p"
        type = f"({WHOLE}, {WHOLE}, i32, index, i1) -> ({WHOLE}, {WHOLE})"
        self.lines.append(f"{(name := self.name())}:2 = func.call @callee({arguments}) : {type}")
        self.scope[WHOLE] += [f"{name}#0", f"{name}#1"]

    def loop(self, depth):
        name, i, a, b = (self.name() for _ in range(4))
        end = self.random.choice(["%n", "%c2"])
        carried = f"iter_args({a} = {self.pick()}, {b} = {self.pick()}) -> ({WHOLE}, {WHOLE})"
        self.lines.append(f"{name}:2 = scf.for {i} = %c0 to {end} step %c1 {carried} {{")
        self.body(depth, [a, b], f"scf.yield {{}}, {{}} : {WHOLE}, {WHOLE} }}}}")
        self.scope[WHOLE] += [f"{name}#0", f"{name}#1"]

    def repeat(self, depth):
        name, t, i, go, u, j, step = (self.name() for _ in range(7))
        types = f"{WHOLE}, index"
        carried = f"({t} = {self.pick()}, {i} = %c0) : ({types}) -> ({types})"
        self.lines += [
            f"{name}:2 = scf.while {carried} {{",
            f"{go} = arith.cmpi ult, {i}, %n : index",
        ]
        self.body(depth, [t], f"scf.condition({go}) {{}}, {i} : {types} }}}} do {{{{", 1)
        self.lines += [f"^bb0({u}: {WHOLE}, {j}: index):", f"{step} = arith.addi {j}, %c1 : index"]
        self.body(depth, [u], f"scf.yield {{}}, {step} : {types} }}}}", 1)
        self.scope[WHOLE].append(f"{name}#0")

    def choice(self, depth):
        self.lines.append(f"{(name := self.name())}:2 = scf.if %p -> ({WHOLE}, {WHOLE}) {{")
        self.body(depth, [], f"scf.yield {{}}, {{}} : {WHOLE}, {WHOLE} }}}} else {{{{")
        self.body(depth, [], f"scf.yield {{}}, {{}} : {WHOLE}, {WHOLE} }}}}")
        self.scope[WHOLE] += [f"{name}#0", f"{name}#1"]

    def parallel(self, depth):
        name, i, shared, at = (self.name() for _ in range(4))
        outputs = f"shared_outs({shared} = {self.pick()}) -> {WHOLE}"
        self.lines.append(f"{name} = scf.forall ({i}) in (2) {outputs} {{")
        self.lines.append(f"{at} = affine.apply affine_map<(i) -> (i * 4)>({i})")
        halves = list(self.scope[HALF])
        self.slice(shared, at)
        insertion = f"{self.add(HALF)} into {shared}[{at}] [4] [1] : {HALF} into {WHOLE}"
        self.lines.append(
            f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {insertion} }} }}"
        )
        self.scope[HALF] = halves
        self.scope[WHOLE].append(name)

    def branches(self):
        self.lines.append("cf.cond_br %p, ^then, ^else")
        for label in ("then", "else"):
            self.lines.append(f"^{label}:")
            self.body(1, [], f"cf.br ^end({{}} : {WHOLE})", 1)
        self.lines.append(f"^end(%joined: {WHOLE}):")
        self.scope[WHOLE].append("%joined")
        self.steps(2, 1)


class SequentialProgram(Program):
    """Without `scf.forall`, which has no lowering to branches on tensors."""

    def parallel(self, depth):
        self.loop(depth)


def outcomes(module):
    main = find_entry(module)
    for trips, condition in ((0, True), (3, False), (2, True)):
        inputs = [np.arange(8), np.arange(8) * 7 + 100, -5, trips, condition]
        yield execute(main, [from_array(*pair) for pair in zip(inputs, main.arguments)])


def results(outcome):
    return [result.scalars() for result in outcome.results]


@pytest.mark.parametrize("seed", range(40))
def test_results_survive_bufferization(seed):
    check(Program(seed), PIPELINES[seed % len(PIPELINES)])


@pytest.mark.parametrize("seed", range(20))
def test_results_survive_in_loops_of_branches(seed):
    heuristic = "top-down" if seed % 2 else "bottom-up"
    bufferize = BUFFERIZE % f"analysis-heuristic={heuristic}"
    check(SequentialProgram(seed), f"convert-scf-to-cf,{bufferize}")


def check(program, pipeline):
    module = pyopt.parse(str(program))
    expected = list(map(results, outcomes(module)))
    run_pipeline(module, pipeline)
    found = list(outcomes(module))
    assert "tensor." not in str(module)
    assert list(map(results, found)) == expected
    assert "dealloc" not in pipeline or not any(outcome.leaks for outcome in found)

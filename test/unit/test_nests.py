"""Running a nest's iterations together gives exactly what running them in order does."""

import random

import numpy as np
import pytest

import pyopt
from pyopt.interpreter import Machine, OverBudget, Tensor, Trap
from pyopt.interpreter.batching import BatchingMachine
from pyopt.interpreter.functions import execute_on, find_entry
from pyopt.interpreter.machine import Budget

BUFFER = "memref<16x16xi32>"


class Writer:
    """Writes random nests, whose iterations depend on each other about as often as not."""

    def __init__(self, seed):
        self.rng, self.names = random.Random(seed), (f"%v{n}" for n in range(10**6))

    def index(self, loops):
        i, j = self.rng.choice(loops), self.rng.choice(loops)
        return self.rng.choice(
            [i, i, i, f"{i} + 1", f"{i} + {j}", f"{i} floordiv 2", "3", f"{i} * 3"]
        )

    def place(self, loops):
        index = ", ".join(loops[:2]) if loops[1:] and self.rng.random() < 0.6 else None
        index = index or f"{self.index(loops)}, {self.index(loops)}"
        return f"{self.rng.choice(['%a', '%b', '%alias'])}[{index}] : {BUFFER}"

    def update(self, loops):
        x, y, z = next(self.names), next(self.names), next(self.names)
        source, target = self.place(loops), self.place(loops)
        if self.rng.random() < 0.5:
            source = target = self.place(loops[:-1] or loops)
        return f"""{x} = affine.load {source}
            {y} = affine.load {self.place(loops)}
            {z} = arith.{self.rng.choice(["subi", "muli", "xori"])} {x}, {y} : i32
            affine.store {z}, {target}"""

    def sum(self, loops):
        total, k, part, x, more, cell, back = (next(self.names) for _ in range(7))
        return f"""{total} = affine.for {k} = 0 to #same({loops[-1]})
                iter_args({part} = %one) -> i32 {{
              {x} = affine.load {self.place([*loops, k])}
              {more} = arith.subi {", ".join(self.rng.sample([x, part], 2))} : i32
              affine.yield {more} : i32
            }}
            {cell} = memref.alloca() : memref<i32>
            memref.store {total}, {cell}[] : memref<i32>
            {back} = memref.load {cell}[] : memref<i32>
            affine.store {back}, {self.place(loops)}"""

    def row(self, loops):
        view, x = next(self.names), next(self.names)
        type = "memref<4xi32, strided<[2], offset: ?>>"
        return f"""{view} = memref.subview %b[{loops[0]}, {loops[-1]}] [1, 4] [1, 2]
                : {BUFFER} to {type}
            {x} = affine.load {self.place(loops)}
            affine.store {x}, {view}[{self.rng.randrange(4)}] : {type}"""

    def conditional(self, loops):
        test = f"affine_set<(i, j) : (i - j - 1 >= 0)>({loops[0]}, {loops[-1]})"
        return f"affine.if {test} {{ {self.update(loops)} }} else {{ {self.update(loops)} }}"

    def loop(self, loops):
        i, j = next(self.names), next(self.names)
        if loops and self.rng.random() < 0.2:
            body = self.update([*loops, i, j])
            return f"affine.parallel ({i}, {j}) = (0, 1) to (2, {loops[0]}) {{ {body} }}"
        start = self.rng.choice(["0", *[f"#same({outer})" for outer in loops]])
        kinds = [self.update, self.sum, self.row, self.conditional]
        parts = [self.loop] if not loops else []
        parts += self.rng.sample(kinds + [self.loop] * (len(loops) < 2), 1 if loops else 0)
        body = "\n".join(part([*loops, i]) for part in parts)
        return f"affine.for {i} = {start} to 7 step {self.rng.choice([1, 1, 2])} {{ {body} }}"

    def function(self):
        return f"""#same = affine_map<(i) -> (i)>
          func.func @f(%a: {BUFFER}, %b: {BUFFER}) {{
            %one = arith.constant 1 : i32
            %alias = memref.cast %a : {BUFFER} to {BUFFER}
            {self.loop([])}
            return
          }}"""


def outcome(machine, function, inputs):
    try:
        buffers = execute_on(machine, function, inputs).buffers
    except Trap as trap:
        return str(trap)
    return [buffer.data.tolist() for buffer in buffers.values()]


def test_random_nests_give_the_same_results_and_the_same_traps():
    inputs = list(map(Tensor, np.random.default_rng(0).integers(-99, 99, (2, 16, 16))))
    batched = trapped = 0
    for seed in range(120):
        text = Writer(seed).function()
        function, machine = find_entry(pyopt.parse(text)), BatchingMachine()
        expected = outcome(plain := Machine(), function, inputs)
        assert outcome(machine, function, inputs) == expected, text
        batched += machine.steps < plain.steps
        trapped += isinstance(expected, str)
    assert batched > 30 and trapped > 5


def product(size):
    type = f"memref<{size}x{size}xf32>"
    text = f"""func.func @f(%a: {type}, %b: {type}, %c: {type}) {{
      linalg.matmul ins(%a, %b : {type}, {type}) outs(%c : {type})
      return
    }}"""
    module = pyopt.parse(text)
    pyopt.run_pipeline(module, "convert-linalg-to-loops")
    arrays = np.random.default_rng(0).integers(-4, 5, (3, size, size)).astype(np.float32)
    return find_entry(module), arrays


def test_a_product_in_loops_takes_far_fewer_steps_than_it_has_terms():
    function, (a, b, c) = product(70)
    found = execute_on(BatchingMachine(Budget(steps=5000)), function, [*map(Tensor, (a, b, c))])
    assert np.array_equal(found.buffers[2].data, a @ b + c)


def test_a_nest_that_cannot_finish_is_given_up_early():
    function, arrays = product(400)
    machine = BatchingMachine(Budget(work=2**27))
    with pytest.raises(OverBudget):
        execute_on(machine, function, [*map(Tensor, arrays)])
    assert machine.work < 2**23

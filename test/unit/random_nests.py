"""Random affine loop nests, whose accesses are in bounds but otherwise as awkward as can be."""

from itertools import count

WHOLE = "memref<14x14xi32>"
VIEWS = {
    "%shifted": (
        "memref.subview %a[1, 0] [13, 13] [1, 1] : {} to {}",
        "memref<13x13xi32, strided<[14, 1], offset: 14>>",
    ),
    "%flipped": (
        "memref.transpose %b (i, j) -> (j, i) : {} to {}",
        "memref<14x14xi32, strided<[1, 14]>>",
    ),
    "%unsized": ("memref.cast %c : {} to {}", "memref<?x?xi32>"),
}
TYPES = dict.fromkeys(["%a", "%b", "%c", "%t"], WHOLE) | {k: v[1] for k, v in VIEWS.items()}


class Nests:
    """If `%end` is at most 6, induction variables stay in [0, 6) and subscripts in [0, 13).

    Programs vary in how `odd` they are, since the passes would refuse most of the oddest.
    """

    def __init__(self, rng):
        self.rng, self.numbers = rng, count()
        self.odd = rng.choice([0.05, 0.15, 0.4])
        self.depth, self.end = rng.choice([1, 2, 2, 2, 3]), rng.choice([4, 5, 6])
        self.stored, self.defined = [], set()
        self.lines = [
            f"func.func @nests(%a: {WHOLE}, %b: {WHOLE}, %c: {WHOLE}, %end: index)",
            f"-> ({WHOLE}, {WHOLE}, {WHOLE}) {{",
        ]
        for _ in range(rng.randint(1, 3)):
            nest = "\n".join(self.loop([]))
            self.lines += [*self.definitions(nest), nest]
        self.lines += [f"return %a, %b, %c : {WHOLE}, {WHOLE}, {WHOLE}", "}"]

    def __str__(self):
        return "\n".join(self.lines)

    def definitions(self, nest):
        """As late as can be, since unroll-and-jam looks at a function's first op alone."""
        for name, (form, type) in {"%t": ("memref.alloc() : {}", WHOLE), **VIEWS}.items():
            if f"{name}[" in nest and name not in self.defined:
                self.defined.add(name)
                yield f"{name} = {form.format(WHOLE, type)}"

    def name(self):
        return f"%v{next(self.numbers)}"

    def is_odd(self):
        return self.rng.random() < self.odd

    def range(self, outer):
        rng, start, end = self.rng, "0", str(self.end)
        if self.is_odd():
            start = rng.choice(["1", "2", *(f"affine_map<(i) -> (i)>({i})" for i in outer)])
        if self.is_odd():
            ends = [f"min affine_map<(i) -> (i + 2, 6)>({i})" for i in outer]
            end = rng.choice(["0", "1", "3", "%end", "%end", *ends])
        return f"{start} to {end} step {rng.randint(2, 3) if self.is_odd() else 1}"

    def subscript(self, variables, usual):
        rng = self.rng
        i, j, shift = rng.choice(variables), rng.choice(variables), rng.randint(0, 2)
        if not self.is_odd():
            return f"{usual} + {shift if self.is_odd() or self.is_odd() else 1}"
        skewed = [f"{i} + {j} + {shift}", f"{i} - {j} + 6", f"{i} * 2 + {shift}", f"6 - {i}"]
        return rng.choice([*skewed, f"{i} floordiv 2", f"{i} mod 3", f"{j} + {shift}", str(shift)])

    def place(self, buffer, variables):
        usual = [variables[0], variables[-1]][:: -1 if self.is_odd() else 1]
        subscripts = ", ".join(self.subscript(variables, each) for each in usual)
        return f"{buffer}[{subscripts}] : {TYPES[buffer]}"

    def buffer(self, *likely):
        return self.rng.choice([*VIEWS] if self.is_odd() else ["%a", "%b", "%c", *likely])

    def loop(self, outer):
        variables = [*outer, self.name()]
        yield f"affine.for {variables[-1]} = {self.range(outer)} {{"
        if self.is_odd():
            yield from self.statement(variables)
        yield from (self.loop if len(variables) < self.depth else self.statement)(variables)
        if self.is_odd():
            yield from self.rng.choice([self.statement, self.guarded, self.copy])(variables)
        yield "}"

    def guarded(self, variables):
        test = self.rng.choice(["i - j >= 0", "i - 2 == 0", "i mod 2 == 0, 4 - j >= 0"])
        yield f"affine.if affine_set<(i, j) : ({test})>({variables[0]}, {variables[-1]}) {{"
        yield from self.statement(variables)
        yield "} else {"
        yield from self.statement(variables) if self.is_odd() else ()
        yield "}"

    def copy(self, variables):
        """Of two elements at once, or by ops that are not affine."""
        value, source, target = self.name(), self.buffer(), self.buffer()
        i, j = variables[0], variables[-1]
        if "%flipped" in (source, target) or self.rng.random() < 0.3:
            yield f"{value} = memref.load {source}[{j}, {i}] : {TYPES[source]}"
            yield f"memref.store {value}, {target}[{i}, {j}] : {TYPES[target]}"
        else:
            place = f"{source}[{i}, {j}] : {TYPES[source]}"
            yield f"{value} = affine.vector_load {place}, vector<2xi32>"
            place = f"{target}[{i} + 1, {j} + {self.rng.randint(0, 2)}] : {TYPES[target]}"
            yield f"affine.vector_store {value}, {place}, vector<2xi32>"

    def statement(self, variables):
        x, y, result = self.name(), self.name(), self.name()
        yield f"{x} = affine.load {self.place(self.buffer(*self.stored * 4), variables)}"
        if self.is_odd():
            yield from self.reduction(y, x, variables)
        else:
            yield f"{y} = affine.load {self.place(self.buffer(), variables)}"
        yield f"{result} = arith.{self.rng.choice(['addi', 'subi', 'xori'])} {x}, {y} : i32"
        self.stored.append(self.buffer("%t", "%t") if not self.stored else self.buffer())
        yield f"affine.store {result}, {self.place(self.stored[-1], variables)}"

    def reduction(self, result, init, outer):
        k, carried, term, total = [self.name() for _ in range(4)]
        carries = f"iter_args({carried} = {init}) -> i32"
        yield f"{result} = affine.for {k} = {self.range(outer)} {carries} {{"
        yield f"{term} = affine.load {self.place(self.buffer(), [*outer, k])}"
        combiner = self.rng.choice(["addi", "subi", "maxsi"])
        yield f"{total} = arith.{combiner} {carried}, {term} : i32"
        yield f"affine.yield {total} : i32"
        yield "}"

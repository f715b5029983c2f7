"""Seeded random programs of arith, tensor and scf ops.

The generator knows the size of every tensor, so its programs run in bounds. It hides that knowledge
at random: behind `?` in a type, a constant operand, or a call of an identity function.
"""

import random
from contextlib import contextmanager
from math import prod
from typing import NamedTuple

WIDTHS = {"i1": 1, "i8": 8, "i32": 32, "i64": 64, "index": 64}
FLOATS = ("f16", "f32", "f64")
ELEMENT = "i32"

WRAPPING = ("addi", "addi", "subi", "subi", "muli", "shli")
TOTAL = ("andi", "ori", "xori", "minsi", "maxsi", "minui", "maxui", "shrsi", "shrui")
DIVIDING = ("divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi")
FLOATING = ("addf", "subf", "mulf", "divf", "minimumf", "maximumf", "minnumf", "maxnumf")
INTEGER_TESTS = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
FLOAT_TESTS = ("oeq", "ogt", "oge", "olt", "one", "ord", "ueq", "ugt", "ule", "une", "uno")
NON_FINITE = {
    "f16": ("0x7C00", "0xFC00", "0x7E00"),
    "f32": ("0x7F800000", "0xFF800000", "0x7FC00000"),
    "f64": ("0x7FF0000000000000", "0xFFF0000000000000", "0x7FF8000000000000"),
}


class Value(NamedTuple):
    name: str
    type: str
    shape: tuple | None = None  # Of a tensor, when the program runs.
    known: tuple = ()  # The same as its type tells it, with "?" for the rest.

    def __str__(self):
        return self.name


def commas(items):
    return ", ".join(map(str, items))


def types(values):
    return commas(value.type for value in values)


def tensor_type(known):
    return f"tensor<{''.join(f'{size}x' for size in known)}{ELEMENT}>"


def tensor(name, shape, known):
    return Value(name, tensor_type(known), tuple(shape), tuple(known))


def static(index):
    return index if isinstance(index, int) else "?"


class Builder:
    """The text of one function, the values in scope, and ways to come by operands."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.lines, self.scope, self.arguments, self.used = [], [], [], set()
        self.identities = {}
        self.count = self.depth = 0

    def chance(self, share):
        return self.rng.random() < share

    def fresh(self):
        self.count += 1
        return f"%v{self.count}"

    def line(self, text):
        self.lines.append("  " * (self.depth + 1) + text)

    def define(self, text, like):
        """Adds an op whose result is `like` a value, or of that type."""
        value = (like if isinstance(like, Value) else Value("", like))._replace(name=self.fresh())
        self.line(f"{value} = {text}")
        self.scope.append(value)
        return value

    def twins(self, values):
        return [value._replace(name=self.fresh()) for value in values]

    @contextmanager
    def region(self, opening, arguments=(), closing="}"):
        self.line(opening)
        outer, self.scope = self.scope, [*self.scope, *arguments]
        self.depth += 1
        yield
        self.depth -= 1
        self.scope = outer
        if closing:
            self.line(closing)

    def recent(self, accepts):
        """A value in scope, most often the newest, so that ops form chains."""
        found = [value for value in self.scope if accepts(value)]
        if not found:
            return None
        value = found[-1] if self.chance(0.6) else self.rng.choice(found[-4:])
        self.used.add(value)
        return value

    def argument(self, like):
        self.arguments.append(like._replace(name=self.fresh()))
        self.scope.insert(0, self.arguments[-1])
        return self.arguments[-1]

    def hidden(self, value):
        """The same value, of which a pass knows only the type."""
        name = self.identities.setdefault(value.type, f"@same{len(self.identities)}")
        return self.aside(f"func.call {name}({value}) : ({value.type}) -> {value.type}", value)

    def aside(self, text, like):
        """A value that is made for one use."""
        self.define(text, like)
        return self.scope.pop()

    def constant(self, literal, type):
        return self.aside(f"arith.constant {literal} : {type}", type)

    def edge(self, type):
        if type in FLOATS:
            finite = ("0.0", "-0.0", "1.0", "-1.0", "2.5", "127.0", "-128.5", "256.0", "6.0e4")
            return self.constant(self.rng.choice(finite + NON_FINITE[type]), type)
        width = WIDTHS[type]
        half = 2 ** (width - 1)
        edges = (0, 0, 1, 1, -1, -1, 2, 3, width - 1, half - 1, -half, half // 2, -half // 2 - 1)
        return self.constant((self.rng.choice(edges) + half) % (2 * half) - half, type)

    def scalar(self, type, constant=0.15):
        if self.chance(constant):
            return self.edge(type)
        found = self.chance(0.9) and self.recent(lambda value: value.type == type)
        return found or self.argument(Value("", type))

    def index(self, number, type="index"):
        value = self.constant(number, type)
        return self.hidden(value) if self.chance(0.35) else value

    def mixed(self, number):
        return number if self.chance(0.65) else self.index(number)

    def blurred(self, shape):
        return ["?" if self.chance(0.35) else size for size in shape]

    def cast(self, value, known):
        if tuple(known) == value.known:
            return value
        result = tensor("", value.shape, known)
        return self.define(f"tensor.cast {value} : {value.type} to {result.type}", result)

    def new_shape(self):
        return tuple(self.rng.choice([1, 1, 2, 3, 4, 6]) for _ in range(self.rng.randint(1, 3)))

    def shaped(self, shape=None):
        """A tensor of that shape, or of any small one with dimensions."""

        def fits(value):
            if shape is not None:
                return value.shape == tuple(shape)
            return value.shape and len(value.shape) < 5 and prod(value.shape) < 200

        if found := self.chance(0.9) and self.recent(fits):
            return found
        shape = self.new_shape() if shape is None else shape
        value = self.cast(self.argument(tensor("", shape, shape)), self.blurred(shape))
        return self.hidden(value) if "?" in value.known and self.chance(0.5) else value

    def like(self, value):
        if value.shape is None:
            return self.scalar(value.type)
        return self.cast(self.shaped(value.shape), value.known)


class ArithOps(Builder):
    def integer_type(self):
        found = self.chance(0.8) and self.recent(lambda value: value.type in WIDTHS)
        return found.type if found else self.rng.choice([*WIDTHS])

    def overflow(self):
        return self.rng.choice(["", "", "", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"])

    def integer_op(self):
        type, name = self.integer_type(), self.rng.choice(WRAPPING * 3 + TOTAL + DIVIDING)
        a, b = self.scalar(type), self.scalar(type, constant=0.55)
        if name in DIVIDING and self.chance(0.7):
            b = self.constant(1 if type == "i1" else self.rng.choice([1, 2, 3, -2]), type)
        flags = self.overflow() if name in WRAPPING else ""
        self.define(f"arith.{name} {a}, {b} {flags} : {type}", type)

    def flagged_chain(self):
        """Two steps by constants under one promise, which merging the steps may break."""
        type, flags = self.rng.choice(["i8", "i8", "i32"]), self.overflow() or "overflow<nsw>"
        value, names = self.scalar(type, constant=0), self.rng.choice([["addi", "subi"], ["muli"]])
        for _ in range(2):
            operands = commas(self.rng.sample([value, self.edge(type)], 2))
            self.used.add(value)
            value = self.define(f"arith.{self.rng.choice(names)} {operands} {flags} : {type}", type)

    def extended_op(self):
        type = self.rng.choice(["i8", "i32"])
        a, b = self.scalar(type), self.scalar(type, constant=0.5)
        name = self.rng.choice(["addui", "mulsi", "mului"])
        results = self.twins([a, Value("", "i1") if name == "addui" else a])
        signature = types(results) if name == "addui" else type
        self.line(f"{commas(results)} = arith.{name}_extended {a}, {b} : {signature}")
        self.scope += results[: self.rng.randint(1, 2)]

    def float_op(self):
        type = self.rng.choice(FLOATS[:2])
        a, b = self.scalar(type), self.scalar(type, constant=0.5)
        text = f"negf {a}" if self.chance(0.3) else f"{self.rng.choice(FLOATING)} {a}, {b}"
        self.define(f"arith.{text} : {type}", type)

    def comparison(self):
        found = self.recent(lambda value: value.shape is None)
        type = found.type if found else "i8"
        name, tests = ("cmpf", FLOAT_TESTS) if type in FLOATS else ("cmpi", INTEGER_TESTS)
        a, b = self.scalar(type), self.scalar(type, constant=0.5)
        self.define(f"arith.{name} {self.rng.choice(tests)}, {a}, {b} : {type}", "i1")

    def select(self):
        a = self.recent(lambda _: True) or self.scalar("i8")
        a, b = self.like(a), self.like(a)
        self.define(f"arith.select {self.scalar('i1')}, {a}, {b} : {a.type}", a)

    def conversion(self):
        value = self.recent(lambda value: value.shape is None) or self.scalar("i32")
        old, new = value.type, self.rng.choice([*WIDTHS, *WIDTHS, *FLOATS])
        if old == new or ("index" in (old, new) and (old in FLOATS or new in FLOATS)):
            return
        if "index" in (old, new):
            names = ["index_cast", "index_castui"]
        elif old in FLOATS and new in FLOATS:
            names = ["extf" if old < new else "truncf"]
        elif old in FLOATS or new in FLOATS:
            names = ["fptosi", "fptoui"] if old in FLOATS else ["sitofp", "uitofp"]
            names += ["bitcast"] * (old[1:] == new[1:])
        else:
            names = ["extsi", "extui"] if WIDTHS[old] < WIDTHS[new] else ["trunci"]
        name = self.rng.choice(names)
        flags = self.overflow() if name == "trunci" else ""
        self.define(f"arith.{name} {value} {flags} : {old} to {new}", new)


class TensorOps(Builder):
    def new_tensor(self):
        shape = self.new_shape()
        known = self.blurred(shape)
        sizes = commas(self.index(n) for n, size in zip(shape, known) if size == "?")
        result, kind = tensor("", shape, known), self.rng.randrange(5)
        if kind == 0:
            self.define(f"tensor.empty({sizes}) : {result.type}", result)
        elif kind == 1:
            sizes = sizes and f"[{sizes}]"
            self.define(f"tensor.splat {self.scalar(ELEMENT)}{sizes} : {result.type}", result)
        elif kind == 2:
            self.yielding(f"tensor.generate {sizes}", result, f"{result.type}", varies=True)
        else:
            result = tensor("", shape[:1], shape[:1])
            numbers = self.rng.choice([7, [*range(shape[0])]])
            text = f"arith.constant dense<{numbers}>"
            if kind == 3:
                text = (
                    f"tensor.from_elements {commas(self.scalar(ELEMENT) for _ in range(shape[0]))}"
                )
            self.define(f"{text} : {result.type}", result)

    def yielding(self, opening, result, signature, varies):
        """An op whose region gives an element for each position."""
        (result,), position = self.twins([result]), [self.fresh() for _ in result.shape]
        element = self.constant(0, ELEMENT) if self.chance(0.6) else self.scalar(ELEMENT)
        with self.region(f"{result} = {opening} {{", closing=f"}} : {signature}"):
            self.line(f"^bb0({commas(f'{index}: index' for index in position)}):")
            if varies:
                index = self.rng.choice(position)
                element = self.define(f"arith.index_cast {index} : index to {ELEMENT}", ELEMENT)
            self.line(f"tensor.yield {element} : {ELEMENT}")
        self.scope.append(result)

    def tensor_cast(self):
        value = self.shaped()
        self.cast(value, self.blurred(value.shape))

    def dim(self):
        value = self.shaped()
        which = self.index(self.rng.randrange(len(value.shape)))
        self.define(f"tensor.dim {value}, {which} : {value.type}", "index")

    def element(self):
        value = self.shaped()
        position = commas(self.index(self.rng.randrange(size)) for size in value.shape)
        if self.chance(0.6):
            self.define(f"tensor.extract {value}[{position}] : {value.type}", ELEMENT)
        else:
            element = self.scalar(ELEMENT)
            self.define(f"tensor.insert {element} into {value}[{position}] : {value.type}", value)

    def box(self, shape):
        """The text of a slice of that shape, and a tensor like its part, maybe of lower rank."""
        offsets, sizes, strides, kept = [], [], [], []
        for extent in shape:
            size = self.rng.choice([1, extent, extent, self.rng.randint(1, extent)])
            stride = self.rng.choice([1, 2]) if 2 * size - 1 <= extent else 1
            room = extent - 1 - (size - 1) * stride
            offsets.append(self.mixed(self.rng.choice([0, self.rng.randint(0, room)])))
            sizes.append(self.mixed(size))
            strides.append(self.mixed(stride) if self.chance(0.3) else stride)
            if sizes[-1] != 1 or self.chance(0.5):
                kept.append((size, static(sizes[-1])))
        part = tensor("", [size for size, _ in kept], [known for _, known in kept])
        return " ".join(f"[{commas(each)}]" for each in (offsets, sizes, strides)), part

    def extract_slice(self):
        whole = self.shaped()
        box, part = self.box(whole.shape)
        part = self.define(f"tensor.extract_slice {whole}{box} : {whole.type} to {part.type}", part)
        if self.chance(0.25):
            self.insert_slice(self.like(whole), box, part)

    def insert_slice(self, whole=None, box=None, part=None):
        if whole is None:
            whole = self.shaped()
            box, part = self.box(whole.shape)
        for _ in range(self.rng.choice([1, 1, 2])):
            text = f"{self.like(part)} into {whole}{box} : {part.type} into {whole.type}"
            whole = self.define(f"tensor.insert_slice {text}", whole)
        if self.chance(0.2):
            self.define(f"tensor.extract_slice {whole}{box} : {whole.type} to {part.type}", part)

    def pad(self):
        source = self.shaped()
        borders = [[self.rng.choice([0, 0, 0, 1, 2]) for _ in "lh"] for _ in source.shape]
        operands = [[*map(self.mixed, pair)] for pair in borders]
        shape = [size + sum(pair) for size, pair in zip(source.shape, borders)]
        known = [
            "?" if "?" in (size, *map(static, pair)) and self.chance(0.8) else padded
            for size, pair, padded in zip(source.known, operands, shape)
        ]
        result, (low, high) = tensor("", shape, known), map(commas, zip(*operands))
        opening = f"tensor.pad {source} {'nofold' * self.chance(0.1)} low[{low}] high[{high}]"
        self.yielding(opening, result, f"{source.type} to {result.type}", self.chance(0.15))

    def collapse(self):
        source, groups = self.shaped(), [[0]]
        for dim in range(1, len(source.shape)):
            groups += [[]] * self.chance(0.4)
            groups[-1].append(dim)
        shape = [prod(source.shape[dim] for dim in group) for group in groups]
        is_static = [all(source.known[dim] != "?" for dim in group) for group in groups]
        result = tensor("", shape, [n if known else "?" for n, known in zip(shape, is_static)])
        text = f"{source} {groups} : {source.type} into {result.type}"
        self.define(f"tensor.collapse_shape {text}", result)

    def expand(self):
        source, groups, shape, sizes = self.shaped(), [], [], []
        for size, known in zip(source.shape, source.known):
            factor = self.rng.choice([n for n in range(1, size + 1) if size % n == 0])
            parts = [size] if self.chance(0.4) else [factor, size // factor]
            groups.append([*range(len(shape), len(shape) + len(parts))])
            shape += parts
            if known == "?":
                hidden = self.rng.sample(range(len(parts)), self.rng.randint(1, len(parts)))
                parts = [self.index(n) if i in hidden else n for i, n in enumerate(parts)]
            sizes += parts
        result = tensor("", shape, [*map(static, sizes)])
        text = f"{source} {groups} output_shape [{commas(sizes)}] : {source.type}"
        self.define(f"tensor.expand_shape {text} into {result.type}", result)

    def concat(self):
        first = self.shaped()
        inputs = [first, *[self.shaped(first.shape) for _ in range(self.rng.randint(0, 2))]]
        dim, shape = self.rng.randrange(len(first.shape)), list(first.shape)
        shape[dim] *= len(inputs)
        result = tensor("", shape, self.blurred(shape))
        text = f"dim({dim}) {commas(inputs)} : ({types(inputs)}) -> {result.type}"
        self.define(f"tensor.concat {text}", result)


class ScfOps(Builder):
    def some_values(self):
        found = [self.recent(lambda _: True) or self.scalar("i8") for _ in range(3)]
        return found[: self.rng.randint(1, 3)]

    def body(self, yielded, favourites=()):
        """Some ops, and a yield of values like these: often the `favourites` as they are."""
        self.statements(self.rng.choice([0, 1, 1, 2, 3]))
        pairs = zip(yielded, favourites or yielded)
        values = [same if self.chance(0.25) else self.like(value) for value, same in pairs]
        self.line(f"scf.yield {commas(values)} : {types(values)}")

    def for_loop(self):
        type = self.rng.choice(["index", "index", "i8"])
        lower, step = self.rng.choice([0, 0, 1, -3, -100]), self.rng.choice([1, 1, 2, 50])
        upper = min(lower + self.rng.choice([-1, 0, 1, step, 2 * step, 3 * step + 1]), 70)
        lower, upper, step = (self.index(n, type) for n in (lower, upper, step))
        inits, index = self.some_values(), Value(self.fresh(), type)
        carried, results = self.twins(inits), self.twins(inits)
        head = f"{commas(results)} = scf.for {index} = {lower} to {upper} step {step}"
        pairs = commas(f"{a} = {b}" for a, b in zip(carried, inits))
        opening = f"{head} iter_args({pairs}) -> ({types(inits)}) : {type} {{"
        with self.region(opening, [index, *carried]):
            self.body(inits, carried)
        self.scope += results

    def while_loop(self):
        inits = [self.index(0), *self.some_values()]
        limit, one = self.index(self.rng.randint(0, 3)), self.constant(1, "index")
        before = self.twins(inits)
        passed = [before[0], *self.rng.choices(before[1:] + inits[1:], k=self.rng.randint(1, 3))]
        self.rng.shuffle(passed)
        after, results = self.twins(passed), self.twins(passed)
        pairs = commas(f"{a} = {b}" for a, b in zip(before, inits))
        opening = f"{commas(results)} = scf.while ({pairs}) : ({types(inits)}) -> ({types(passed)})"
        with self.region(f"{opening} {{", before, closing=""):
            goes_on = self.define(f"arith.cmpi slt, {before[0]}, {limit} : index", "i1")
            self.statements(self.rng.randint(0, 1))
            values = [v if v == before[0] or self.chance(0.7) else self.like(v) for v in passed]
            self.line(f"scf.condition({goes_on}) {commas(values)} : {types(values)}")
        with self.region("} do {", after):
            self.line(f"^bb0({commas(f'{value}: {value.type}' for value in after)}):")
            self.statements(self.rng.randint(0, 2))
            count = self.aside(f"arith.addi {after[passed.index(before[0])]}, {one} : index", one)
            values = [count, *map(self.like, inits[1:])]
            self.line(f"scf.yield {commas(values)} : {types(values)}")
        self.scope += results

    def conditional(self):
        condition, yielded = self.scalar("i1"), self.some_values()
        results = self.twins(yielded)
        opening = f"{commas(results)} = scf.if {condition} -> ({types(results)}) {{"
        with self.region(opening, closing=""):
            self.body(yielded)
        with self.region("} else {"):
            self.body(yielded)
        self.scope += results

    def forall(self):
        """Each iteration writes its own row of some of the outputs."""
        first = self.shaped()
        outputs = [first, *[self.shaped(first.shape) for _ in range(self.rng.randint(0, 2))]]
        rows, *rest = first.shape
        count, row = self.mixed(self.rng.choice([0, 1, rows, rows])), Value(self.fresh(), "index")
        shared, results = self.twins(outputs), self.twins(outputs)
        pairs = commas(f"{a} = {b}" for a, b in zip(shared, outputs))
        head = f"{commas(results)} = scf.forall ({row}) in ({count}) shared_outs({pairs})"
        with self.region(f"{head} -> ({types(outputs)}) {{", [row]):
            sizes = [*map(self.mixed, rest)]
            box = f"[{commas([row] + [0] * len(rest))}] [{commas([1, *sizes])}]"
            box += f" [{commas([1] * len(first.shape))}]"
            part = tensor("", rest, [*map(static, sizes)])
            if self.chance(0.5):
                source = self.rng.choice(shared)
                text = f"{source}{box} : {source.type} to {part.type}"
                self.define(f"tensor.extract_slice {text}", part)
            self.statements(self.rng.randint(0, 2))
            targets = self.rng.sample(shared, self.rng.randint(1, len(shared)))
            writes = [(self.like(part), target) for target in targets]
            with self.region("scf.forall.in_parallel {"):
                for value, target in writes:
                    text = f"{value} into {target}{box} : {part.type} into {target.type}"
                    self.line(f"tensor.parallel_insert_slice {text}")
        self.scope += results


class Program(ArithOps, TensorOps, ScfOps):
    """`@main`, of some of the kinds of op, and the identity functions that it calls."""

    def families(self):
        return [
            [self.integer_op] * 4
            + [self.flagged_chain, self.conversion, self.comparison, self.select],
            [self.conversion] * 3 + [self.float_op, self.comparison, self.extended_op],
            [self.extract_slice, self.insert_slice, self.pad, self.tensor_cast, self.dim],
            [self.collapse, self.expand, self.tensor_cast, self.concat],
            [self.new_tensor, self.element, self.tensor_cast, self.dim],
        ]

    def statements(self, count):
        for _ in range(count):
            is_nested = self.depth < 2 and self.chance(self.nesting)
            regions = [self.for_loop, self.while_loop, self.forall, *[self.conditional] * 2]
            self.rng.choice(regions if is_nested else self.kinds)()

    def text(self, length=8):
        families = self.rng.sample(self.families(), self.rng.randint(1, 2))
        self.kinds = [kind for family in families for kind in family]
        self.nesting = self.rng.choice([0, 0, 0.3])
        self.statements(length)
        made = [value for value in self.scope if value not in self.arguments]
        results = [v for v in made if v == made[-1] or self.chance(0.1 if v in self.used else 0.7)]
        self.line(f"return {commas(results)} : {types(results)}" if results else "return")
        arguments = commas(f"{value}: {value.type}" for value in self.arguments)
        lines = [f"func.func @main({arguments}) -> ({types(results)}) {{", *self.lines, "}"]
        for type, name in self.identities.items():
            lines.append(f"func.func {name}(%x: {type}) -> {type} {{ return %x : {type} }}")
        return "\n".join([*lines, ""])

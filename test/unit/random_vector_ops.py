"""Random functions around one vector op each."""

from math import prod


def vec(shape, element="i32"):
    return f"vector<{''.join(f'{size}x' for size in shape)}{element}>"


def vec_or_scalar(shape, element="i32"):
    return vec(shape, element) if shape else element


def shape_of(rng, low=1, high=3):
    return [rng.choice([1, 1, 2, 3, 4]) for _ in range(rng.randint(low, high))]


def shuffled(rng, items):
    return rng.sample(list(items), len(items))


def affine_map(rank, results):
    inputs = ", ".join(f"d{dim}" for dim in range(rank))
    outputs = ", ".join("0" if dim is None else f"d{dim}" for dim in results)
    return f"affine_map<({inputs}) -> ({outputs})>"


class Function:
    def __init__(self, rng):
        self.rng, self.arguments, self.lines = rng, [], []

    def argument(self, type):
        self.arguments.append(f"%a{len(self.arguments)}: {type}")
        return f"%a{len(self.arguments) - 1}"

    def let(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def index(self, below):
        if self.rng.random() < 0.5:
            return self.let(f"arith.constant {self.rng.randrange(below)} : index")
        bound = self.let(f"arith.constant {below} : index")
        return self.let(f"arith.remui {self.argument('index')}, {bound} : index")

    def mask(self, shape):
        type, choice = vec(shape, "i1"), self.rng.randrange(3)
        if choice == 0:
            return self.argument(type)
        if choice == 1:
            sizes = [self.rng.randint(1, size) for size in shape]
            return self.let(f"vector.constant_mask {sizes} : {type}")
        sizes = ", ".join(self.index(size + 2) for size in shape)
        return self.let(f"vector.create_mask {sizes} : {type}")

    def operand(self, shape, element="i32"):
        """An argument, or else a transpose, a broadcast or an extension of one."""
        rng, type = self.rng, vec_or_scalar(shape, element)
        choice = rng.randrange(8) if shape else None
        if choice == 0:
            order = shuffled(rng, range(len(shape)))
            old = vec([shape[order.index(dim)] for dim in range(len(shape))], element)
            return self.let(f"vector.transpose {self.argument(old)}, {order} : {old} to {type}")
        if choice == 1:
            kept = [rng.choice([1, size, size]) for size in shape[rng.randint(0, len(shape)) :]]
            old = vec_or_scalar(kept, element)
            return self.let(f"vector.broadcast {self.argument(old)} : {old} to {type}")
        if choice == 2 and element == "i32":
            old = vec(shape, "i8")
            return self.let(f"arith.extsi {self.argument(old)} : {old} to {type}")
        return self.argument(type)

    def maybe_masked(self, op, shape, type):
        if self.rng.random() < 0.7:
            return op
        result = f" -> {type}" if type else ""
        return f"vector.mask {self.mask(shape)} {{ {op} }} : {vec(shape, 'i1')}{result}"

    def finish(self, op, type=None):
        self.lines += [f"%r = {op}", f"return %r : {type}"] if type else [op, "return"]
        body = "".join(f"  {line}\n" for line in self.lines)
        return f"func.func @f({', '.join(self.arguments)}) -> ({type or ''}) {{\n{body}}}\n"


def contraction(f, rng):
    element = rng.choice(["i32", "i32", "f32"])
    roles = rng.choice([["lr"], ["la", "lr"], ["la", "ra", "lr"], ["lra", "la", "ra", "lr", "lr"]])
    roles = [role for role in roles[:-1] if rng.random() < 0.85] + ["lr"]
    if rng.random() < 0.4:
        roles = shuffled(rng, roles)
    sizes = [rng.randint(1, 3) for _ in roles]
    loops = [shuffled(rng, [at for at, role in enumerate(roles) if c in role]) for c in "lra"]
    shapes = [[sizes[loop] for loop in each] for each in loops]
    narrow = "i8" if element == "i32" and rng.random() < 0.15 else element
    operands = ", ".join(map(f.operand, shapes, [narrow, narrow, element]))
    maps = ", ".join(affine_map(len(roles), each) for each in loops)
    iterators = ", ".join('"parallel"' if "a" in role else '"reduction"' for role in roles)
    kind = "maxsi" if element == "i32" and rng.random() < 0.15 else "add"
    type = vec_or_scalar(shapes[2], element)
    op = (
        f"vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}], "
        f"kind = #vector.kind<{kind}>}} {operands} "
        f": {vec(shapes[0], narrow)}, {vec(shapes[1], narrow)} into {type}"
    )
    return f.finish(f.maybe_masked(op, sizes, type), type)


def multi_reduction(f, rng):
    shape = shape_of(rng, 1, 4)
    dims = sorted(rng.sample(range(len(shape)), rng.randint(1, len(shape))))
    kept = [size for dim, size in enumerate(shape) if dim not in dims]
    source = f.let(f"arith.muli {f.operand(shape)}, {f.operand(shape)} : {vec(shape)}")
    kind, type = rng.choice(["add", "add", "minsi", "xor"]), vec_or_scalar(kept)
    op = f"vector.multi_reduction <{kind}>, {source}, {f.operand(kept)} {dims}"
    return f.finish(f.maybe_masked(f"{op} : {vec(shape)} to {type}", shape, type), type)


def transfer(f, rng):
    base, is_read = shape_of(rng), rng.random() < 0.5
    along = list(range(len(base)))[rng.choice([0, 0, len(base) - 1]) :]
    if rng.random() < 0.4:
        along = rng.sample(range(len(base)), rng.randint(1, len(base)))
    while is_read and rng.random() < 0.2:
        along.insert(rng.randint(0, len(along)), None)
    fits = rng.random() < 0.4
    shape = [rng.randint(1, 3) if dim is None or not fits else base[dim] for dim in along]
    in_bounds = ", ".join(str(fits or dim is None).lower() for dim in along)
    starts = [
        1 if fits and dim in along else size + (dim in along) for dim, size in enumerate(base)
    ]
    indices = ", ".join(map(f.index, starts))
    kind = "tensor" if rng.random() < 0.15 else "memref"
    holder = vec(base).replace("vector", kind)
    place = f"{f.argument(holder)}[{indices}]"
    lanes = [shape[along.index(dim)] for dim in range(len(base)) if dim in along]
    mask = f", {f.mask(lanes)}" if rng.random() < 0.3 else ""
    rest = f"{mask} {{permutation_map = {affine_map(len(base), along)}, in_bounds = [{in_bounds}]}}"
    if is_read:
        type = vec(shape)
        op = f"vector.transfer_read {place}, {f.argument('i32')}{rest} : {holder}, {type}"
    else:
        type = holder if kind == "tensor" else None
        op = f"vector.transfer_write {f.operand(shape)}, {place}{rest} : {vec(shape)}, {holder}"
    return f.finish(f.maybe_masked(op, lanes, type), type)


def rearrangement(f, rng):
    old = shape_of(rng, 1, 4)
    source, choice = f.operand(old), rng.randrange(8)
    if choice == 0:
        order = shuffled(rng, range(len(old)))
        new = vec([old[dim] for dim in order])
        return f.finish(f"vector.transpose {source}, {order} : {vec(old)} to {new}", new)
    if choice == 1:
        shape, rest = [], prod(old)
        for _ in range(rng.randint(0, 3)):
            shape.append(rng.choice([n for n in range(1, rest + 1) if rest % n == 0]))
            rest //= shape[-1]
        new = vec([*shape, rest])
        return f.finish(f"vector.shape_cast {source} : {vec(old)} to {new}", new)
    if choice == 2:
        new = vec(shape_of(rng, 0, 1) + [2 if size == 1 else size for size in old])
        return f.finish(f"vector.broadcast {source} : {vec(old)} to {new}", new)
    if choice == 3:
        new = vec([*old[:-1], 2 * old[-1]])
        return f.finish(f"vector.interleave {source}, {f.operand(old)} : {vec(old)} -> {new}", new)
    if choice == 4:
        new = vec([*old[:-1], 2 * old[-1]], "i16")
        return f.finish(f"vector.bitcast {source} : {vec(old)} to {new}", new)
    sizes = [rng.randint(1, size) for size in old]
    offsets = [rng.randint(0, whole - size) for whole, size in zip(old, sizes)]
    rank = rng.randint(1, len(old))
    if choice == 5:
        new = vec(sizes[:rank] + old[rank:])
        box = f"{{offsets = {offsets[:rank]}, sizes = {sizes[:rank]}, strides = {[1] * rank}}}"
        return f.finish(f"vector.extract_strided_slice {source} {box} : {vec(old)} to {new}", new)
    if choice == 6:
        part, box = sizes[-rank:], f"{{offsets = {offsets}, strides = {[1] * rank}}}"
        op = f"vector.insert_strided_slice {f.operand(part)}, {source} {box} : {vec(part)}"
    else:
        part = old[rank:]
        op = f"vector.insert {f.operand(part)}, {source} {offsets[:rank]} : {vec_or_scalar(part)}"
    return f.finish(f"{op} into {vec(old)}", vec(old))


def lanewise(f, rng):
    shape, choice = shape_of(rng), rng.randrange(5)
    type, mask, lhs = vec(shape), vec(shape, "i1"), f.operand(shape)
    if choice == 0:
        return f.finish(
            f"arith.select {f.mask(shape)}, {lhs}, {f.operand(shape)} : {mask}, {type}", type
        )
    if choice == 1:
        lanes = f.let(f"arith.constant dense<{rng.randrange(4)}> : {type}")
        place = f"{f.argument('memref<4xi32>')}[{f.index(1)}] [{lanes}]"
        op = (
            f"vector.gather {place}, {f.mask(shape)}, {lhs} : memref<4xi32>, {type}, {mask}, {type}"
        )
        return f.finish(f.maybe_masked(f"{op} into {type}", shape, type), type)
    if choice == 2:
        shape = shape[:2]
        lhs, rhs, type = vec(shape[:1]), vec_or_scalar(shape[1:]), vec(shape)
        op = f"vector.outerproduct {', '.join(map(f.argument, [lhs, rhs, type]))} : {lhs}, {rhs}"
        return f.finish(f.maybe_masked(op, shape, type), type)
    if choice == 3:
        dim = rng.randrange(len(shape))
        rest = vec(shape[:dim] + shape[dim + 1 :])
        options = f"{{inclusive = {rng.choice(['true', 'false'])}, reduction_dim = {dim}}}"
        f.lines.append(
            f"%s:2 = vector.scan <add>, {lhs}, {f.argument(rest)} {options} : {type}, {rest}"
        )
        return f.finish(f"arith.addi %s#0, %s#0 : {type}", type)
    difference = f.let(f"arith.subi {lhs}, {f.operand(shape)} : {type}")
    part = vec_or_scalar(shape[1:])
    return f.finish(f"vector.extract {difference}[{shape[0] - 1}] : {part} from {type}", part)


def generate(kind, rng):
    return kind(Function(rng), rng)

"""Programs that are large in one way each, to show that no part of pyopt is quadratic."""

from array import array
from collections.abc import Callable, Iterable
from typing import NamedTuple

from programs import CLEAN_UP, chain, function

TENSOR = "tensor<64x64xf32>"
IDENTITY = "affine_map<(i, j) -> (i, j)>"


def pointwise(
    result: str, source: str, body: Iterable[str], init: str = "%v0", type: str = TENSOR
) -> str:
    """A `linalg.generic` whose body computes `%r` from `%x`."""
    return "\n".join(
        [
            f"{result} = linalg.generic {{indexing_maps = [{IDENTITY}, {IDENTITY}], "
            f'iterator_types = ["parallel", "parallel"]}} '
            f"ins({source} : {type}) outs({init} : {type}) {{",
            "^bb0(%x: f32, %out: f32):",
            *(f"  {line}" for line in [*body, "linalg.yield %r : f32"]),
            f"}} -> {type}",
        ]
    )


def many_functions(n: int) -> str:
    """Each is called once, by the last."""
    square = ["%y = arith.muli %x, %x : i32"]
    callees = [function("%x: i32", square, "%y", "i32", f"private @f{i}") for i in range(n)]
    body = [f"%v{i + 1} = call @f{i}(%v{i}) : (i32) -> i32" for i in range(n)]
    return "".join(callees) + function("%v0: i32", body, f"%v{n}", "i32")


def many_aliases(n: int) -> str:
    aliases = [f"#m{i} = affine_map<(d) -> (d + {i})>\n" for i in range(n)]
    body = [f"%v{i + 1} = affine.apply #m{i}(%v{i})" for i in range(n)]
    return "".join(aliases) + function("%v0: index", body, f"%v{n}", "index")


def many_uses(n: int) -> str:
    """Of a value that folds away, by ops that fold away."""
    body = ["%zero = arith.constant 0 : i32", "%x = arith.addi %v0, %zero : i32"]
    for i in range(n):
        body += [f"%a{i} = arith.ori %x, %zero : i32", f"%v{i + 1} = arith.muli %v{i}, %a{i} : i32"]
    return function("%v0: i32", body, f"%v{n}", "i32")


def many_operands(n: int) -> str:
    body = [f"%v{i} = arith.ori %x, %x : i32" for i in range(n)]
    body += [f"%t = tensor.from_elements {', '.join(f'%v{i}' for i in range(n))} : tensor<{n}xi32>"]
    return function("%x: i32", body, "%t", f"tensor<{n}xi32>")


def many_results(n: int) -> str:
    """Of a loop that hands each one on unchanged."""
    types, carried = ", ".join(["i32"] * n), ", ".join(f"%a{i} = %x" for i in range(n))
    body = [
        f"%r:{n} = scf.for %i = %n to %m step %n iter_args({carried}) -> ({types}) {{",
        f"  scf.yield {', '.join(f'%a{i}' for i in range(n))} : {types}",
        "}",
    ]
    results = ", ".join(f"%r#{i}" for i in range(n))
    return function("%x: i32, %n: index, %m: index", body, results, types)


def many_blocks(n: int) -> str:
    body = []
    for i in range(n):
        body += [
            f"%v{i + 1} = arith.muli %v{i}, %v0 : i32",
            f"cf.cond_br %c, ^side{i}, ^join{i}",
            f"^side{i}:",
            f"cf.br ^join{i}",
            f"^join{i}:",
        ]
    return function("%v0: i32, %c: i1", body, f"%v{n}", "i32")


def many_loads(n: int) -> str:
    body = []
    for i in range(n):
        body += [
            f"%a{i} = memref.load %m[] : memref<i32>",
            f"%b{i} = memref.load %m[] : memref<i32>",
            f"%c{i} = arith.addi %a{i}, %b{i} : i32",
            f"memref.store %c{i}, %m[] : memref<i32>",
        ]
    return function("%m: memref<i32>", body, "%c0", "i32")


def similar_regions(n: int) -> str:
    """Ops that differ only in a constant inside them."""
    body = []
    for i in range(n):
        inner = [f"%c = arith.constant {i}.0 : f32", "%r = arith.addf %x, %c : f32"]
        body += [
            pointwise(f"%p{i}", "%v0", inner),
            f"%v{i + 1} = arith.addf %v{i}, %p{i} : {TENSOR}",
        ]
    return function(f"%v0: {TENSOR}", body, f"%v{n}", TENSOR)


def invariant_chain(n: int) -> str:
    body = [
        "%r = scf.for %i = %n to %m step %n iter_args(%a = %v0) -> i32 {",
        *(f"  %v{i + 1} = arith.muli %v{i}, %v0 : i32" for i in range(n)),
        f"  %b = arith.addi %a, %v{n} : i32",
        "  scf.yield %b : i32",
        "}",
    ]
    return function("%v0: i32, %n: index, %m: index", body, "%r", "i32")


def deep_nest(n: int) -> str:
    """Each loop has an op that can leave them all."""
    body = []
    for i in range(n):
        body += [
            f"scf.for %i{i} = %n to %m step %n {{",
            f"%square{i} = arith.muli %x, %x : i32",
            f"memref.store %square{i}, %cell[] : memref<i32>",
        ]
    return function(
        "%x: i32, %n: index, %m: index, %cell: memref<i32>", body + ["}"] * n, "%x", "i32"
    )


def large_constant(n: int) -> str:
    data, narrow = array("f", [i % 1000 for i in range(n)]).tobytes().hex(), f"tensor<{n}xf16>"
    body = [
        f'%c = arith.constant dense<"0x{data}"> : tensor<{n}xf32>',
        f"%t = arith.truncf %c : tensor<{n}xf32> to {narrow}",
    ]
    return function("", body, "%t", narrow)


def producers(n: int) -> list[str]:
    return [pointwise(f"%v{i + 1}", f"%v{i}", ["%r = math.exp %x : f32"]) for i in range(n)]


def producer_chain(n: int) -> str:
    return function(f"%v0: {TENSOR}", producers(n), f"%v{n}", TENSOR)


def sliced_chain(n: int) -> str:
    tile = "tensor<8x64xf32>"
    body = [
        *producers(n),
        f"%all = scf.for %i = %n to %m step %n iter_args(%tile = %first) -> {tile} {{",
        f"%s = tensor.extract_slice %v{n}[%i, 0] [8, 64] [1, 1] : {TENSOR} to {tile}",
        pointwise("%t", "%s", ["%r = arith.addf %x, %out : f32"], "%tile", tile),
        f"scf.yield %t : {tile}",
        "}",
    ]
    return function(f"%v0: {TENSOR}, %first: {tile}, %n: index, %m: index", body, "%all", tile)


def long_body(n: int) -> str:
    inner = [f"%x{i + 1} = math.exp %x{i or ''} : f32" for i in range(n)]
    body = [pointwise("%t", "%v0", [*inner, f"%r = arith.negf %x{n} : f32"])]
    return function(f"%v0: {TENSOR}", body, "%t", TENSOR)


def matmul_chain(n: int) -> str:
    body = [
        f"%v{i + 1} = linalg.matmul ins(%v{i}, %v0 : {TENSOR}, {TENSOR}) outs(%v0 : {TENSOR})"
        f" -> {TENSOR}"
        for i in range(n)
    ]
    return function(f"%v0: {TENSOR}", body, f"%v{n}", TENSOR)


def many_chunks(n: int) -> str:
    return "// -----\n".join([chain(10)] * n)


class Shape(NamedTuple):
    name: str
    make: Callable[[int], str]
    size: int  # The smaller of the two that are measured.
    flags: list[str]


TILE = "--linalg-tile=tile-sizes=24,24,24"
SHAPES = [
    Shape("a long block", chain, 5000, CLEAN_UP),
    Shape("many functions", many_functions, 500, [*CLEAN_UP, "--symbol-dce"]),
    Shape("many calls", many_functions, 200, ["--inline"]),
    Shape("many aliases", many_aliases, 500, []),
    Shape("a long chain of affine.apply", many_aliases, 500, CLEAN_UP),
    Shape("a value with many uses", many_uses, 2000, CLEAN_UP),
    Shape("an op with many operands", many_operands, 2000, CLEAN_UP),
    Shape("an op with many results", many_results, 1000, CLEAN_UP),
    Shape("many blocks", many_blocks, 500, CLEAN_UP),
    Shape("many loads and stores", many_loads, 1000, CLEAN_UP),
    Shape("many similar regions", similar_regions, 300, ["--cse"]),
    Shape("a long invariant chain", invariant_chain, 2000, ["--loop-invariant-code-motion"]),
    Shape("a deep nest", deep_nest, 25, ["--loop-invariant-code-motion"]),
    Shape("a large constant", large_constant, 100_000, ["--canonicalize"]),
    Shape("a long elementwise chain", producer_chain, 100, ["--linalg-fuse-elementwise-ops"]),
    Shape("a long sliced chain", sliced_chain, 100, ["--linalg-fusion"]),
    Shape("the same, greedily", sliced_chain, 50, ["--test-linalg-greedy-fusion"]),
    Shape(
        "a long body", long_body, 30, ["--test-linalg-decompose-ops=remove-dead-args-and-results"]
    ),
    Shape(
        "many padded tiles", matmul_chain, 30, [TILE, "--linalg-pad", "--hoist-padding=num-loops=2"]
    ),
    Shape("many chunks", many_chunks, 200, ["--split-input-file", *CLEAN_UP]),
]

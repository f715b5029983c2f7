"""Measures the checker: `python benchmarks/mutation.py [FOLDER]`.

It alters one op, constant, predicate or affine map in each runnable function of the lit tests (or
of the `.mlir` files in FOLDER), and counts the mutants that the checker tells from their originals.
Some that survive compute the same as before; `--survivors` prints them, to be read.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import process_time

import click

import pyopt
from pyopt.dialects import linalg
from pyopt.dialects.arith.comparisons import Comparison
from pyopt.dialects.elementwise import splat_attr
from pyopt.dialects.func import Func
from pyopt.interpreter.compare import compare_functions
from pyopt.interpreter.compare.trials import Limits
from pyopt.interpreter.functions import functions_in
from pyopt.ir import Diagnostic, Op
from pyopt.ir.affine.maps import AffineFunction
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.diagnostics import reporting_to
from pyopt.ir.effects import is_dead
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.registry import op_class

TESTS = Path(__file__).parents[1] / "test"
QUICK, THOROUGH = Limits(is_thorough=False), Limits()

# An op may be mistaken for any other of its row.
LOOKALIKES = [
    [f"{dialect}.{name}" for name in names.split()]
    for dialect, names in [
        ("arith", "addi subi muli"),
        ("arith", "andi ori xori"),
        ("arith", "divsi divui ceildivsi ceildivui floordivsi"),
        ("arith", "remsi remui"),
        ("arith", "maxsi minsi maxui minui"),
        ("arith", "shrsi shrui shli"),
        ("arith", "extsi extui"),
        ("arith", "index_cast index_castui"),
        ("arith", "sitofp uitofp"),
        ("arith", "fptosi fptoui"),
        ("arith", "mulsi_extended mului_extended"),
        ("arith", "addf subf mulf divf"),
        ("arith", "maximumf minimumf maxnumf minnumf"),
        ("math", "floor ceil trunc round roundeven"),
        ("math", "exp exp2 expm1"),
        ("math", "log log2 log1p"),
        ("math", "sin cos tanh"),
        ("math", "sqrt rsqrt absf"),
        ("affine", "min max"),
    ]
]

Mutation = Callable[[Op], None]


def renamed(name: str, op: Op) -> None:
    kind = op_class(name)
    kept = {key: value for key, value in op.properties.items() if key in kind.layout().properties}
    new = kind.create(op.operands, op.result_types, kept)
    new.location = op.location
    op.block.insert(new, op)
    for old, result in zip(op.results, new.results):
        old.replace_uses(result)
    op.erase()


def mutations(op: Op) -> Iterator[tuple[str, Mutation]]:
    """Each change that could be made to the op, with words for it."""
    for name in next((row for row in LOOKALIKES if op.name in row), ()):
        if name != op.name:
            yield f"became {name}", partial(renamed, name)
    for predicate in op.predicates if isinstance(op, Comparison) else ():
        # Those that differ in one letter, such as `slt` and `sle`, are the hardest to tell apart.
        if sum(a != b for a, b in zip(predicate, op.predicate)) == 1 or (
            {predicate, op.predicate} == {"eq", "ne"}
        ):
            yield f"became {predicate}", partial(Op.update, predicate=predicate)
    constant = op.constant if op.name == "arith.constant" else None
    if isinstance(constant, DenseElementsAttr) and constant.is_splat:
        constant = constant.splat
    for step in (1, -1) if isinstance(constant, IntegerAttr | FloatAttr) else ():
        value = splat_attr(constant.value + step, op.results[0].type)
        if value is not op.constant:
            yield f"gained {step}", partial(Op.set_property, name="value", value=value)
    for key, map in op.properties.items():
        for position in range(map.num_results) if isinstance(map, AffineFunction) else ():
            value = map.with_results([e + (i == position) for i, e in enumerate(map.results)])
            yield f"gained 1 in {key}[{position}]", partial(Op.set_property, name=key, value=value)


def is_written_out(op: Op) -> bool:
    """Whether it is not part of the body that a named op implies."""
    return not isinstance(op.parent_op, linalg.NamedOp)


def modules(folder: Path) -> Iterator[tuple[str, Op]]:
    for path in sorted(folder.rglob("*.mlir")):
        for number, text in enumerate(path.read_text(encoding="utf-8").split("// -----")):
            with suppress(Diagnostic), reporting_to(lambda _: None):
                module = pyopt.parse(text, allow_unregistered=True)
                yield f"{path.relative_to(folder)}#{number}", module


def erase_dead_ops(function: Func) -> None:
    """A change to one of those would change nothing."""
    for op in reversed(function.walk()[1:]):
        if is_dead(op):
            op.erase()


def mutant_of(function: Func, rng: random.Random) -> tuple[Func, str] | None:
    ops = function.walk()
    places = [n for n, op in enumerate(ops) if is_written_out(op) and any(mutations(op))]
    if not places:
        return None
    place = rng.choice(places)
    words, mutate = rng.choice([*mutations(ops[place])])
    mutant = function.clone()
    mutate(mutant.walk()[place])
    mutant.update(sym_name="mutant")
    function.block.insert(mutant, function)
    try:
        pyopt.verify(mutant)
    except Diagnostic:
        mutant.erase()
        return None
    return mutant, f"{str(ops[place]).splitlines()[0]} {words}"


@click.command()
@click.argument("folder", default=TESTS, type=click.Path(exists=True, path_type=Path))
@click.option("--seed", default=0, help="Of the mutations.")
@click.option("--survivors", is_flag=True, help="Print each function whose mutant survives.")
def main(folder: Path, seed: int, survivors: bool) -> None:
    counts: Counter[str] = Counter()
    for path, module in modules(folder):
        for name, function in functions_in(module).items():
            erase_dead_ops(function)
            if not (found := mutant_of(function, random.Random(f"{seed} {path} {name}"))):
                continue
            mutant, change = found
            verdict = compare_functions(name, function, mutant, limits=QUICK)
            fate = "caught by both"
            if verdict.status == "same":
                verdict = compare_functions(name, function, mutant, limits=THOROUGH)
                fate = (
                    "caught by pyopt-equiv alone" if verdict.status == "different" else "survived"
                )
            counts["not runnable" if verdict.status == "unchecked" else fate] += 1
            if survivors and fate == "survived":
                print(f"// {path}: {change}\n// {verdict}\n{function}\n", flush=True)
            mutant.erase()
    skipped = counts.pop("not runnable", 0)
    print(f"{counts.total()} mutants ({skipped} more could not be run), {process_time():.0f} s")
    for fate, count in counts.most_common():
        print(f"{count:5} {count / counts.total():6.1%}  {fate}")


if __name__ == "__main__":
    main()

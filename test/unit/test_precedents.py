"""Reading by precedent must give just what the grammar gives, errors included."""

from contextlib import suppress
from pathlib import Path

import pytest

from pyopt.ir import Diagnostic
from pyopt.ir.locations import Source
from pyopt.syntax.printer import PrintOptions, print_file
from pyopt.syntax.reader import Reader

CORPUS = sorted(Path(__file__).parents[1].rglob("*.mlir"))
ARGUMENTS = "%a: i32, %bb: i32, %f: f32, %i: index, %t: tensor<4xf32>"


class CountingReader(Reader):
    by_grammar = long_text = 0

    def read_op(self):
        self.by_grammar += 1
        return super().read_op()


def outcome(text, *, by_precedent, precedents=None):
    """All that can be seen of the IR or the error, and how many ops the grammar read."""
    reader = CountingReader(Source("in", text), allow_unregistered=True)
    reader.follows_precedents = by_precedent
    if precedents is not None:
        reader._precedents = precedents
    try:
        module = reader.read_file(implicit_module=True)
    except Diagnostic as error:
        return [(each.message, str(each.location)) for each in (error, *error.notes)], None
    ops = module.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [v for op in ops for v in op.results] + [v for b in blocks for v in b.arguments]
    numbers = {op: number for number, op in enumerate(ops)}
    uses = [(v.name, [(numbers[op], position) for op, position in v.uses]) for v in values]
    return (
        print_file(module, PrintOptions(generic=True, debug_info=True)),
        uses,
    ), reader.by_grammar


def function(repeated, last=""):
    """`repeated` five times, with a number of growing length for each `$`, and then `last`."""
    body = "\n".join([*(repeated.replace("$", str(10**n)) for n in range(5)), last, "return"])
    lines = "\n".join(f"  {line}" for line in body.split("\n") if line)
    return f'func.func @f({ARGUMENTS}) {{\n{lines}\n}}\n#early = loc("e")\n#late = loc(unknown)'


ADD = "%x$ = arith.addi %a, %bb : i32"
LOOP = """\
%x$ = scf.for %n$ = %i to %i step %i iter_args(%sum = %a) -> (i32) {
  %next = arith.addi %sum, %a : i32
  scf.yield %next : i32
}"""
GENERIC = """\
%x$ = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} \
outs(%t : tensor<4xf32>) {
^bb0(%out$: f32):
  %sum = arith.addf %out$, %f : f32 loc("sum")
  linalg.yield %sum : f32
} -> tensor<4xf32>"""


@pytest.mark.parametrize(
    "repeated",
    [
        ADD,
        LOOP,
        GENERIC,
        "%x$ = linalg.fill ins(%f : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>  ",
        "%x$:2 = arith.mulsi_extended %a, %a : i32\n%y$ = arith.subi %x$#1, %x$#0 : i32",
        '%x$, %y$:2 = "some.op"(%a) {key = "text"} : (i32) -> (i32, f32, i1)',
        f'{ADD} loc("a.py":$:2)',
        f'{ADD} loc(#late)\n%y$ = arith.addi %a, %a : i32 loc("name$")',
        GENERIC.replace(": f32)", ': f32 loc("b.py":$:1))') + " loc(fused[unknown, unknown])",
        "// A comment.\n%x$ = arith.constant 1 : i32",
        "%c$ = arith.constant true\nscf.if %c$ {\n} else {\n  %y = arith.negf %f : f32\n}",
    ],
)
def test_a_text_that_recurs_is_copied(repeated):
    text = function(repeated)
    (copied, few), (read, many) = [outcome(text, by_precedent=flag) for flag in (True, False)]
    assert copied == read
    assert few < many


@pytest.mark.parametrize(
    ("repeated", "last"),
    [
        (
            ADD,
            "%y = arith.addi %a, %a : i32\n%z = arith.addi %bb, %a : i32\n%w = arith.negf %f : f32",
        ),
        ('%x$ = "some.op"() {at = loc("a":$:1)} : () -> i32 loc("a":$:1)', ""),
        (f'{ADD} loc(callsite("a"("b":$:1) at "c"))', ""),
        ("%x$ = arith.constant 1", "%y = arith.constant 1\n: i32"),
        (ADD, '%y = arith.addi %a, %bb : i32\nloc("here")'),
        (ADD, "%y = arith.addi %a, %later : i32\n%later = arith.constant 1 : i32"),
        ('"some.op"(%x$) : (i32) -> ()\n%x$ = arith.constant 1 : i32', ""),
        ('%x$ = "some.op"(%a) {key = "%x$"} : (i32) -> i32', ""),
        ('%x$ = "some.op"(%a) : (i32) -> !some.type<%x$>', ""),
        ('%x$ = "some.op"() ({\n  "use"(%x$) : (i32) -> ()\n}) : () -> i32', ""),
        ("%x$ = arith.constant 1 : i32 %y$ = arith.constant 2 : i32", ""),
        (
            '"some.op"() ({\n  "br"()[^b] : () -> ()\n^b:\n  "end"() : () -> ()\n}) : () -> ()',
            "",
        ),
    ],
)
def test_what_only_looks_like_a_precedent_is_read_as_usual(repeated, last):
    text = function(repeated, last)
    copied, count = outcome(text, by_precedent=True)
    assert count is not None
    assert copied == outcome(text, by_precedent=False)[0]


@pytest.mark.parametrize(
    ("repeated", "last", "message"),
    [
        (ADD, "%x1000 = arith.addi %a, %bb : i32", "redefinition"),
        (ADD, "%y = arith.addi %a, %f : i32", "expects different type"),
        (ADD, "%y = arith.addi %a, %nowhere : i32", "undeclared"),
        (LOOP, LOOP.replace("%n$", "%x1000").replace("$", ""), "already in use"),
        (LOOP, "%y = arith.addi %a, %next : i32", "undeclared"),
    ],
)
def test_errors_are_the_grammars(repeated, last, message):
    text = function(repeated, f"{last}\n%end = arith.constant 0")
    error, _ = outcome(text, by_precedent=True)
    assert message in error[0][0]
    assert error == outcome(text, by_precedent=False)[0]


@pytest.mark.parametrize("path", CORPUS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_the_whole_corpus_reads_alike(path):
    for text in path.read_text(encoding="utf-8", errors="replace").split("// -----"):
        precedents = {}
        for _ in range(2):  # A text is met, then recorded, and from then on copied.
            with suppress(Diagnostic):
                reader = CountingReader(Source("in", text), allow_unregistered=True)
                reader._precedents = precedents
                reader.read_file(implicit_module=True)
        copied, _ = outcome(text, by_precedent=True, precedents=precedents)
        assert copied == outcome(text, by_precedent=False)[0]

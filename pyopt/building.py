"""Writing a module in Python, in about as many lines as its text would take."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from .dialects import func, linalg, scf
from .dialects.arith.terms import Arithmetic, Term
from .dialects.builtin import Module
from .ir import Block, Builder, Op, Type, Value
from .ir.affine import AffineMap
from .ir.locations import Source
from .ir.types import INDEX, FunctionType, RankedType
from .syntax.reader import Reader
from .syntax.tokens import END

Given = Term | Value
Body = Callable[..., Given | Sequence[Given] | None]  # Takes a term for each argument of a block.


class ModuleBuilder(Arithmetic):
    """Regions are Python functions, and values are terms, whose operators insert `arith` ops.

    Calling the builder on any other op inserts it too, and gives the term for its result.
    """

    def __init__(self) -> None:
        self.module = Module()
        super().__init__(Builder(end=self.module.body.entry))

    def define(self, *types: Type | str) -> Callable[[Body], func.Func]:
        """A decorator that makes a `func.func` with arguments of these types."""

        def decorate(body: Body) -> func.Func:
            inputs = [_read(type, "TYPE") if isinstance(type, str) else type for type in types]
            function = func.Func(body.__name__, FunctionType(inputs, ()))
            results = self._fill(function.body.entry, body, func.Return)
            function.update(function_type=FunctionType(inputs, [each.type for each in results]))
            return self.builder.insert(function)

        return decorate

    def loop(
        self, start: Given | int, stop: Given | int, step: Given | int, body: Body, *inits: Given
    ) -> list[Term]:
        """An `scf.for`. `body` takes the counter and the carried values, and gives their next."""
        bounds = [start, stop, step]
        type = next((each.type for each in bounds if not isinstance(each, int)), INDEX)
        lower, upper, stride = _values(
            [self.constant(each, type) if isinstance(each, int) else each for each in bounds]
        )
        loop = scf.For(lower, upper, stride, _values(inits))
        self._fill(loop.body.entry, body, scf.Yield)
        return self._inserted(loop)

    def generic(
        self, body: Body, ins: Sequence[Given], outs: Sequence[Given], maps: Iterable[str] = ()
    ) -> list[Term]:
        """A `linalg.generic`, elementwise unless it has `maps`, such as `(i, j) -> (i)`.

        A loop that no output is indexed by is a reduction.
        """
        inputs, inits = _values(ins), _values(outs)
        indexing = [_read(f"affine_map<{text}>", "ATTRIBUTE") for text in maps]
        if not indexing:
            assert isinstance(inits[0].type, RankedType)
            indexing = [AffineMap.identity(inits[0].type.rank)] * (len(inputs) + len(inits))
        parallel = {loop for map in indexing[len(inputs) :] for loop in map.used_dims}
        loops = range(indexing[0].num_dims)
        kinds = ["parallel" if loop in parallel else "reduction" for loop in loops]
        generic = linalg.Generic(inputs, inits, indexing, kinds)
        self._fill(generic.body.entry, body, linalg.Yield)
        return self._inserted(generic)

    def _fill(self, block: Block, body: Body, end: Callable[[list[Value]], Op]) -> list[Value]:
        outside, self.builder = self.builder, Builder(start=block)
        try:
            made = body(*map(self, block.arguments))
            values = _values([made] if isinstance(made, Given) else made or ())
            if not block.has_terminator:
                self.builder.insert(end(values))
        finally:
            self.builder = outside
        return values

    def _inserted(self, op: Op) -> list[Term]:
        return list(map(self, self.builder.insert(op).results))


def _values(given: Iterable[Given]) -> list[Value]:
    return [each.value if isinstance(each, Term) else each for each in given]


def _read(text: str, phrase: str) -> Any:
    reader = Reader(Source("<string>", text))
    item = reader.read_phrase(phrase)
    if reader.peek()[0] != END:
        raise reader.error(f"unexpected text after the {phrase.lower()}")
    return item

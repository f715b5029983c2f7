"""Dialect types and attributes whose parameters and format say all about them.

class ArrayType(ParametricType):
    mnemonic = "llvm.array"
    size, element = Param(int), Param(Type)
    format = "`<` $size `x` $element `>`"
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from ...ir.interned import Show
from ...ir.opaque import DialectAttr, DialectSymbol, DialectType, qualified
from ..printer import Output
from .elements import Compound, Element, Found, Literal, Run, Spacing, Variable
from .grammar import ENTRY, Grammar
from .notation import Format
from .spellings import PLAIN, Case, Spelling, respelled, spelling_of

if TYPE_CHECKING:
    from ..reader import Reader

V = TypeVar("V")
_REQUIRED: Any = object()
_SCALARS: dict[object, Spelling] = {
    int: PLAIN["integer"],
    bool: PLAIN["boolean"],
    str: PLAIN["string"],
}


class Param(Generic[V]):
    """An `int`, a `bool`, a `str`, a type or an attribute of some class, or one of some words.

    One with a `default` may be left out. A class that is defined later is given as `lambda: Cls`.
    """

    variadic = False

    @overload
    def __init__(self, kind: type[V], *, default: V = ...) -> None: ...
    @overload
    def __init__(self: Param[V | None], kind: type[V], *, default: None) -> None: ...  # type: ignore[misc, unused-ignore]
    @overload
    def __init__(self: Param[Any], kind: Callable[[], type], *, default: None) -> None: ...
    @overload
    def __init__(self: Param[str], kind: Sequence[str], *, default: str = ...) -> None: ...
    def __init__(self, kind: Any, *, default: Any = _REQUIRED) -> None:
        self._kind, self.default = kind, default

    @property
    def kind(self) -> Any:
        return self._kind() if isinstance(self._kind, FunctionType) else self._kind

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: object = None) -> V: ...


class Params(Param[tuple[V, ...]]):
    """Any number of them, with commas between."""

    variadic = True

    def __init__(self, kind: type[V]) -> None:
        self._kind, self.default = kind, ()


class Parametric(DialectSymbol):
    """It is made from its parameters, by position or by name, and `verify` checks each new one."""

    format: ClassVar[str] = ""
    params: ClassVar[dict[str, Param[Any]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: each for name, each in vars(cls).items() if isinstance(each, Param)}
        cls.params = cls.params | own
        cls._fields = tuple(cls.params)

    def __new__(cls, *values: object, **named: object) -> Self:
        given: dict[str, Any] = dict(zip(cls.params, values)) | named
        fields = [
            tuple(given.get(name, ())) if param.variadic else given.get(name, param.default)
            for name, param in cls.params.items()
        ]
        if _REQUIRED in fields or len(values) > len(fields) or given.keys() - cls.params.keys():
            raise TypeError(f"'{cls.mnemonic}' has the parameters {', '.join(cls.params)}")
        instance = cls._intern(*fields)
        instance.verify()
        return instance

    def verify(self) -> None:
        """Raises a `ValueError` with the message for the user."""

    @classmethod
    def read_parameters(cls, r: Reader) -> Self:
        """Reads what follows the mnemonic."""
        format, start = format_of(cls), r.peek()[2]
        try:
            return cls(**r.run(format.table, ENTRY, format))
        except ValueError as problem:
            raise r.error(str(problem), start) from None

    def parameters_text(self, show: Show) -> str:
        output = Output(lambda item: str(item) if isinstance(item, int) else show(item))
        tail = format_of(type(self)).run.write(self, output)
        return "".join(output.parts) + tail

    def spell(self, show: Show) -> str:
        dialect, _, name = self.mnemonic.partition(".")
        return self.sigil() + qualified(dialect, name + self.parameters_text(show))


class ParametricType(Parametric, DialectType):
    pass


class ParametricAttr(Parametric, DialectAttr):
    pass


class _Parameter(Variable):
    def __init__(self, name: str, param: Param[Any], spelling: Spelling | None = None) -> None:
        self.key: str = name
        self.param, kind = param, param.kind
        self.may_be_empty = True
        if not isinstance(kind, type):
            spelling = spelling or Case(name, kind)
        self._spelling = spelling or _SCALARS.get(kind) or spelling_of(kind)

    def rule(self, g: Grammar, leads: bool) -> str:
        symbol = self._spelling.rule(g, leads or self.param.variadic)
        repeat = "list" if self.may_be_empty and not leads else "comma"
        return f"{repeat}{{{symbol}}}" if self.param.variadic else symbol

    def value(self, subject: Parametric) -> Any:
        return getattr(subject, self.key)

    def is_present(self, subject: Parametric) -> bool:
        return bool(self.value(subject) != self.param.default)

    def text(self, subject: Parametric, p: Output) -> str:
        values = self.value(subject) if self.param.variadic else [self.value(subject)]
        return ", ".join([self._spelling.text(value, p.text) for value in values])


class _Struct(Compound):
    """`a = 1, b = 2`, in any order, and without those that have their defaults."""

    def __init__(self, parameters: list[_Parameter]) -> None:
        super().__init__()
        for parameter in parameters:
            parameter.may_be_empty = False  # An empty list is left out.
        self._entries = {Run([Literal(p.key), Literal("="), p]): p for p in parameters}

    def rule(self, g: Grammar, leads: bool) -> str:
        entry = g.rule(*[(each.rule(g, True), each.chosen) for each in self._entries])
        return f"list{{{entry}}}"

    def take(self, r: Reader, read: list[tuple[Run, Sequence[Any]]], found: Found) -> None:
        for entry, children in read:
            if (name := self._entries[entry].key) in found:
                raise ValueError(f"duplicate or unknown struct parameter name: {name}")
            entry.take(r, children, found)
        for parameter in self._entries.values():
            if parameter.key not in found and parameter.param.default is _REQUIRED:
                raise ValueError(f"struct is missing required parameter: {parameter.key}")

    def lay_out(self, spacing: Spacing) -> tuple[str, Callable[[Any, Any], str]]:
        return spacing.item(), self.text

    def text(self, subject: Parametric, p: Output) -> str:
        shown = [each for each in self._entries.values() if each.is_present(subject)]
        return ", ".join([f"{each.key} = {each.text(subject, p)}" for each in shown])


class SymbolFormat(Format):
    def __init__(self, cls: type[Parametric]) -> None:
        self._params = cls.params
        super().__init__(cls.sigil() + cls.mnemonic, cls.format)
        for name, param in cls.params.items():
            if name not in self.mentioned and param.default is _REQUIRED:
                raise self.mistake(f"${name} stands nowhere")

    def variable(self, name: str) -> _Parameter:
        if name not in self._params:
            raise self.mistake(f"it has no parameter called '{name}'")
        return _Parameter(name, self._params[name])

    def directive(self, name: str) -> Element:
        if name not in ("struct", "qualified", "keyword", "quoted"):
            return super().directive(name)
        self.expect("(")
        names = list(self._params) if name == "struct" and self.accept("params") else [self.name()]
        while self.accept(","):
            names.append(self.name())
        self.expect(")")
        parameters = [self.variable(each) for each in names]
        for parameter in parameters:
            self.mention(parameter, f"${parameter.key}")
        if name == "struct":
            return _Struct(parameters)
        key, param = parameters[0].key, parameters[0].param
        cases = () if isinstance(param.kind, type) else param.kind
        if len(parameters) > 1 or not (spelling := respelled(name, key, param.kind, cases)):
            raise self.mistake(f"`{name}` does not suit ${key}")
        return _Parameter(key, param, spelling)

    def parse(self, r: Reader, *children: object) -> dict[str, object]:
        found: Found = {}
        self.run.take(r, children, found)
        return {name: found[name] for name in self._params if name in found}


format_of: Callable[[Any], SymbolFormat] = cache(SymbolFormat)

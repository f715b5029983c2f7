"""Behaviour that is attached to op classes from outside, and imported when it is first asked for.

    class Tiler(Interface, models="pyopt.passes.linalg.tiling.models"):
        def tile(self, ...) -> Tile: ...

    @Tiler.model(tensor.Pad)
    class PadTiler(Tiler): ...

    if tiler := Tiler.of(op): ...

The package that `models` names mirrors `pyopt.dialects`. For a class of `dialects/tensor/pad.py`,
those of `models`, `models.tensor` and `models.tensor.pad` that exist are imported. So a dialect
knows nothing of the passes, and a run loads only the models of the ops that it meets.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, Self, TypeVar

from .core import Op

M = TypeVar("M")
Registered = TypeVar("Registered")

_DIALECTS = "pyopt.dialects."


class Models(Generic[M]):
    """One model, such as a function, for each of some op classes. Subclasses inherit it.

    A model for a dialect, by its name, serves where no class has one; that for `Op` comes last.
    """

    def __init__(self, package: str) -> None:
        self._package = package
        self._registered: dict[type | str, Any] = {}
        self._found: dict[type, M | None] = {}

    def register(self, *kinds: type[Op] | str) -> Callable[[Registered], Registered]:
        def attach(model: Registered) -> Registered:
            self._registered.update(dict.fromkeys(kinds, model))
            self._found.clear()
            return model

        return attach

    def find(self, kind: type[Op]) -> M | None:
        try:
            return self._found[kind]
        except KeyError:
            self._load(kind)
            keys = [*[cls for cls in kind.__mro__ if cls is not Op], kind.dialect, Op]
            inherited = (self._registered[key] for key in keys if key in self._registered)
            return self._found.setdefault(kind, next(inherited, None))

    def _load(self, kind: type[Op]) -> None:
        import_module(self._package)
        for cls in kind.__mro__:
            if cls.__module__.startswith(_DIALECTS):
                _import_mirror(self._package, cls.__module__.removeprefix(_DIALECTS))


@cache
def _import_mirror(package: str, path: str) -> None:
    name = f"{package}.{path}"
    try:
        import_module(name)
    except ModuleNotFoundError as missing:
        if not f"{name}.".startswith(f"{missing.name}."):
            raise


class Interface:
    """Questions about an `op`. A direct subclass asks them, and its own subclasses answer."""

    _models: ClassVar[Models[Any]]

    def __init_subclass__(cls, models: str = "") -> None:
        super().__init_subclass__()
        if models:
            cls._models = Models(models)

    def __init__(self, op: Any) -> None:
        self.op = op  # A model narrows its type with an annotation: `op: tensor.Pad`.

    @classmethod
    def model(cls, *kinds: type[Op] | str) -> Callable[[Registered], Registered]:
        """Makes the decorated subclass the answer for ops of these classes or dialects."""
        return cls._models.register(*kinds)

    @classmethod
    def of(cls, op: Op) -> Self | None:
        model = cls._models.find(type(op))
        return None if model is None else model(op)

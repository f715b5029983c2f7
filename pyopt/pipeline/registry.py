"""Which passes exist."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

from ..ir import Op
from ..plugins import PASS_GROUP, installed_names, load_installed
from .builtin import PASS_MODULES, STAGES
from .options import Option, options_of

PassFunction = Callable[..., bool | None]
PassT = TypeVar("PassT", bound=PassFunction)


class PassInfo:
    """A registered pass. Its options and its help are read from its function on request."""

    def __init__(
        self, name: str, function: PassFunction, anchor: type[Op] | None, title: str
    ) -> None:
        self.name = name
        self.function = function
        self.anchor = anchor
        self.title = title or name.title().replace("-", "")

    @property
    def options(self) -> dict[str, Option]:
        return options_of(self.function)

    @property
    def help(self) -> str:
        first, *rest = (self.function.__doc__ or "").strip().split("\n")
        return "\n".join([first, *[line.removeprefix("    ") for line in rest]])

    @property
    def summary(self) -> str:
        """The first sentence of the help."""
        paragraph = " ".join(self.help.partition("\n\n")[0].split())
        return paragraph.partition(". ")[0].removesuffix(".")


PASSES: dict[str, PassInfo] = {}


def register_pass(
    name: str, anchor: type[Op] | None = None, *, title: str = ""
) -> Callable[[PassT], PassT]:
    """Makes `def f(op, *, some_option: int = 0)` the pass `--name="some-option=1"`.

    The docstring is its help. With an `anchor`, such as `func.Func`, it runs on each such op in
    the module; without, on the module itself. It fails by raising a `Diagnostic`, or an
    `OptionError`. It may return False if it changed nothing, which spares verifying again.

    An option is a `bool`, `int`, `float`, `str` or `Literal`, or a `Sequence` of one, or optional.
    `title` heads IR dumps and timings; by default it is the name in CamelCase.
    """

    def register(function: PassT) -> PassT:
        PASSES[name] = PassInfo(name, function, anchor, title)
        return function

    return register


def find_pass(name: str) -> PassInfo | None:
    if name not in PASSES and name in PASS_MODULES:
        import_module(f"pyopt.passes.{PASS_MODULES[name]}")
    elif name not in PASSES:
        load_installed(PASS_GROUP, name)
    return PASSES.get(name)


def pass_names() -> list[str]:
    return sorted({*PASS_MODULES, *PASSES, *installed_names(PASS_GROUP)})


def names_by_stage() -> dict[str, list[str]]:
    """The passes of each stage of a pipeline, in order, and then those of plug-ins."""
    stages = {stage: sorted(names) for stage, names in STAGES.items()}
    stages["Plug-ins"] = [name for name in pass_names() if name not in PASS_MODULES]
    return {stage: names for stage, names in stages.items() if names}


def all_passes() -> list[PassInfo]:
    return [info for name in pass_names() if (info := find_pass(name))]

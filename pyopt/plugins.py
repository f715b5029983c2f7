"""Plug-ins: Python files, and installed packages that declare entry points.

Loading one just imports it. Its decorators and op classes register themselves, as built-in ones do.
"""

from __future__ import annotations

import os
import sys
from functools import cache
from typing import TYPE_CHECKING

from .ir.diagnostics import Diagnostic
from .ir.locations import FileLocation

if TYPE_CHECKING:
    from importlib.metadata import EntryPoints
    from types import ModuleType

PASS_GROUP, DIALECT_GROUP = "pyopt.passes", "pyopt.dialects"  # An entry is named for what it adds.


def load_plugin(path: str | os.PathLike[str]) -> ModuleType:
    """Imports a Python file, once. Raises a `Diagnostic` at the line where that fails."""
    from importlib.machinery import SourceFileLoader
    from importlib.util import module_from_spec, spec_from_loader

    path = os.fspath(path)
    if not os.path.isfile(path):
        raise Diagnostic("cannot load the plug-in: no such file", FileLocation(path, 0, 0))
    file = os.path.realpath(path)
    name = os.path.splitext(os.path.basename(file))[0]
    # Under its own name, another plug-in can import it; but it must not hide another module.
    while name in sys.modules or name in sys.stdlib_module_names:
        if name in sys.modules and getattr(sys.modules[name], "__file__", None) == file:
            return sys.modules[name]
        name += "_"
    loader = SourceFileLoader(name, file)
    spec = spec_from_loader(name, loader)
    assert spec is not None
    module = sys.modules[name] = module_from_spec(spec)
    try:
        loader.exec_module(module)
    except Exception as error:
        del sys.modules[name]
        raise _failure(error, FileLocation(path, _line_of(error, file), 1)) from error
    return module


def register_grammar(dialect: str, path: str | os.PathLike[str]) -> None:
    """Names the `.lark` file that holds the custom forms of a plug-in dialect's ops."""
    from .syntax.tables import GRAMMAR_FILES

    GRAMMAR_FILES[dialect] = os.path.abspath(path)


@cache
def load_installed(group: str, name: str) -> bool:
    """Imports what installed packages offer under the name. False if none does."""
    entries = _entry_points(group).select(name=name)
    for entry in entries:
        try:
            entry.load()
        except Exception as error:
            raise _failure(error, FileLocation(entry.value, 0, 0)) from error
    return bool(entries)


def installed_names(group: str) -> set[str]:
    return _entry_points(group).names


@cache
def _entry_points(group: str) -> EntryPoints:
    from importlib.metadata import entry_points

    return entry_points(group=group)


def _failure(error: Exception, location: FileLocation) -> Diagnostic:
    if os.environ.get("PYOPT_TRACEBACK"):
        sys.excepthook(type(error), error, error.__traceback__)
    return Diagnostic(f"cannot load the plug-in: {type(error).__name__}: {error}", location)


def _line_of(error: Exception, file: str) -> int:
    from traceback import extract_tb

    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 0
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    return (lines[-1] or 0) if lines else 0

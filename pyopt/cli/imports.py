"""A short cut for importing pyopt's own modules, of which even a small run needs some 150.

Python asks every finder about each one, and works out its paths several times. This finder knows
where the bytecode is. It leaves to Python whatever is stale or not yet compiled.
"""

from __future__ import annotations

import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER  # `importlib.util` is slow to import.
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType

_SUFFIX = f".{sys.implementation.cache_tag}.pyc"


class BytecodeFinder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("pyopt.")) or sys.flags.optimize or sys.pycache_prefix:
            return None
        folder, stem = path[0], name.rpartition(".")[2]
        if spec := _compiled(name, folder, stem):
            return spec
        if spec := _compiled(name, f"{folder}{os.sep}{stem}", "__init__"):
            spec.submodule_search_locations = [f"{folder}{os.sep}{stem}"]
        return spec


def _compiled(name: str, folder: str, stem: str) -> ModuleSpec | None:
    source, cached = f"{folder}{os.sep}{stem}.py", f"{folder}/__pycache__/{stem}{_SUFFIX}"
    try:
        status = os.stat(source)
        with open(cached, "rb", buffering=0) as file:
            data = file.read()
    except OSError:
        return None
    # The header of PEP 552: the magic number, no flags, and the source's time and size.
    stamp = (int(status.st_mtime) & 0xFFFFFFFF) << 32 | status.st_size << 64
    if data[:16] != MAGIC_NUMBER + stamp.to_bytes(12, "little"):
        return None
    spec = ModuleSpec(name, _Loader(name, source), origin=source, loader_state=data[16:])
    spec.has_location, spec.cached = True, cached
    return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None
        code, module.__spec__.loader_state = marshal.loads(module.__spec__.loader_state), None
        exec(code, module.__dict__)

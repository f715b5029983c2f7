"""The command's short cut for imports, which must never run stale bytecode."""

import py_compile
import sys
from importlib.util import module_from_spec

import pytest

from pyopt.cli.imports import BytecodeFinder


@pytest.fixture(params=["sample.py", "sample/__init__.py"])
def source(request, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "pycache_prefix", None)
    path = tmp_path / request.param
    path.parent.mkdir(exist_ok=True)
    path.write_text("answer = 42")
    return path


def compile_file(source):
    py_compile.compile(source, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)


def find(folder, name="pyopt.sample"):
    return BytecodeFinder().find_spec(name, [str(folder)])


def test_fresh_bytecode_is_run(source, tmp_path):
    compile_file(source)
    spec = find(tmp_path)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    assert (module.answer, module.__file__) == (42, str(source))
    assert hasattr(module, "__path__") == (source.name == "__init__.py")


def test_all_else_is_left_to_python(source, tmp_path):
    assert find(tmp_path) is None
    compile_file(source)
    assert find(tmp_path, "other.sample") is None
    source.write_text("answer = 420")
    assert find(tmp_path) is None

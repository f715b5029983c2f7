"""The grammars' conflicts, and the cache of their tables."""

import pytest

from pyopt.syntax import compile, precompile, tables

GRAMMARS = tables.grammar_names()


def conflicts(text):
    return compile.conflicts(text, tables.grammar_text("common"))


@pytest.mark.parametrize("name", GRAMMARS)
def test_no_grammar_has_a_conflict(name):
    """Lark would settle one by shifting, silently."""
    assert not conflicts(tables.grammar_text(name))


def test_every_format_compiles():
    assert len(precompile.all_tables()) > len(GRAMMARS)


def test_a_conflict_is_found():
    assert conflicts("entry: values VALUE") == {("list", "VALUE")}


@pytest.fixture
def source(tmp_path, monkeypatch):
    """The file of a grammar called "demo", with an empty cache."""
    path = tmp_path / "demo.lark"
    path.write_text('greeting: "hello" WORD')
    monkeypatch.setitem(tables.GRAMMAR_FILES, "demo", str(path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return path


@pytest.fixture
def compilations(monkeypatch):
    """The text of each grammar that gets compiled."""
    texts, compile_grammar = [], compile.compile_grammar

    def recording(own, common):
        texts.append(own)
        return compile_grammar(own, common)

    monkeypatch.setattr(compile, "compile_grammar", recording)
    return texts


def entries():
    starts, _, _ = tables.load_table("demo")
    return list(starts)


def test_a_warm_run_does_not_compile(source, compilations):
    assert tables.load_table("demo") == tables.load_table("demo")
    assert len(compilations) == 1


def test_a_changed_grammar_is_compiled_again(source):
    assert entries() == ["greeting"]
    source.write_text('farewell: "goodbye" WORD')
    assert entries() == ["farewell"]


def test_an_unwritable_cache_only_costs_time(source, compilations):
    (source.parent / "cache").write_text("a file where the folder should be")
    assert entries() == entries() == ["greeting"]
    assert len(compilations) == 2


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda data: b"", id="emptied"),
        pytest.param(lambda data: data[: len(data) // 2], id="truncated"),
        pytest.param(lambda data: data.replace(b"greeting", b"grEEting"), id="altered"),
    ],
)
def test_a_corrupt_table_is_replaced(source, compilations, damage):
    entries()
    (table,) = (source.parent / "cache" / "pyopt").iterdir()
    table.write_bytes(damage(table.read_bytes()))
    assert entries() == entries() == ["greeting"]
    assert len(compilations) == 2

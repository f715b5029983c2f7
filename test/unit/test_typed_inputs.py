"""What `pyopt-run --input` makes of a value that is typed out."""

import pytest

import pyopt
from pyopt.cli.process import CommandError
from pyopt.cli.run import command


@pytest.fixture
def echo(tmp_path, capfd):
    def run(type, text):
        path = tmp_path / "echo.mlir"
        path.write_text(f"func.func @f(%x: {type}) -> {type} {{ return %x : {type} }}")
        command.main([str(path), f"--input={text}"], standalone_mode=False)
        return " ".join(capfd.readouterr().out.partition("=")[2].split())

    return run


@pytest.mark.parametrize(
    ("type", "text", "shown"),
    [
        ("i8", "-128", "-128"),
        ("i8", "0xFF", "-1"),
        ("i1", "true", "True"),
        ("tensor<2xi1>", "[true,false]", "[ True False]"),
        ("tensor<3xf32>", "[inf, -inf, nan]", "[ inf -inf nan]"),
        ("tensor<?xi32>", "[]", "[]"),
        ("tensor<?xf32>", "[]", "[]"),
        ("tensor<2xi64>", f"[-1, {2**64 - 1}]", "[-1 -1]"),
        ("ui64", str(2**64 - 1), str(2**64 - 1)),
        ("i128", str(2**64), str(2**64)),
        ("f64", str(2**64), "1.8446744073709552e+19"),
        ("complex<f32>", "1-2j", "(1-2j)"),
    ],
)
def test_a_value_arrives(echo, type, text, shown):
    assert echo(type, text) == shown


@pytest.mark.parametrize(
    ("type", "text", "message"),
    [
        ("i8", "300", "cannot hold 300"),
        ("ui8", "-1", "cannot hold -1"),
        ("si8", "128", "cannot hold 128"),
        ("tensor<2xi64>", f"[0, {2**64}]", "cannot hold"),
        ("i8", "1.5", "but got float64"),
        ("i8", "None", "None is not a number"),
        ("tensor<2x2xi8>", "[[1, 2], [3]]", "differ in length"),
    ],
)
def test_a_value_that_does_not_fit_is_refused(echo, type, text, message):
    with pytest.raises((pyopt.Diagnostic, CommandError), match=message):
        echo(type, text)

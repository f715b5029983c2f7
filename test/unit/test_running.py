"""Arrays go in and out of the interpreter, through files and through the API."""

import os
import pty
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import pyopt

SCRIPTS = Path(sysconfig.get_path("scripts"))
NETWORK = Path(__file__).parents[2] / "examples" / "network.mlir"


def command(name, *arguments, **options):
    options = options or {"capture_output": True, "text": True}
    return subprocess.run([SCRIPTS / name, *map(str, arguments)], **options)


def test_a_network_matches_numpy(tmp_path):
    rng = np.random.default_rng(0)
    x, w1, w2 = (rng.standard_normal(shape) for shape in [(3, 20), (20, 50), (50, 10)])
    for name, array in zip("abc", (x, w1, w2)):
        np.save(tmp_path / f"{name}.npy", array)
    inputs = [f"--input={tmp_path / name}.npy" for name in "abc"]
    assert command("pyopt-run", NETWORK, *inputs, f"--output={tmp_path}/r.npz").returncode == 0
    result = np.load(tmp_path / "r.npz")["out0"]
    assert result.dtype == np.float32
    np.testing.assert_allclose(result, np.maximum(x @ w1, 0) @ w2, atol=1e-4)


def test_missing_inputs_follow_the_seed():
    first, again, other = (command("pyopt-run", NETWORK, f"--seed={n}").stdout for n in (1, 1, 2))
    assert first.startswith("out0: tensor<?x10xf32>")
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--input=[1.0]"], "error: argument #0 has rank 1, not 2"),
        (["--input=1"] * 4, "error: @network takes 3 arguments, but got 4"),
        ([f"--input={NETWORK}"], "is not a .npy file of numbers"),
        (["--input='text'"], "error: 'text' is not a number"),
        (["--input=[[1j]]"], "error: argument #0 is of type 'tensor<?x20xf32>', but got"),
        (["--entri=main"], "--entry"),
    ],
)
def test_a_mistake_gets_one_message_and_no_output_file(tmp_path, arguments, message):
    ran = command("pyopt-run", NETWORK, *arguments, f"--output={tmp_path}/r.npz")
    assert (ran.returncode, ran.stderr.count("error:")) == (1, 1)
    assert message in ran.stderr
    assert not list(tmp_path.iterdir())


def test_a_buffer_is_updated_in_place_and_undefined_results_are_masked():
    module = pyopt.parse("""
        func.func @f(%buffer: memref<2xbf16>, %x: bf16) -> tensor<2xi8> {
          linalg.fill ins(%x : bf16) outs(%buffer : memref<2xbf16>)
          %blank = tensor.empty() : tensor<2xi8>
          return %blank : tensor<2xi8>
        }""")
    buffer = np.zeros(2)
    (result,) = pyopt.run(module, buffer, 257)
    assert buffer.tolist() == [256, 256]
    assert result.mask.all()


def test_a_terminal_is_shown_what_is_being_checked():
    screen, terminal = pty.openpty()
    flags = ["-linalg-generalize-named-ops", "--verify-semantics", "-o", os.devnull]
    command("pyopt", NETWORK, *flags, stderr=terminal)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"\r\x1b[Kchecking @network" in shown
    assert b"\r\x1b[Kverify-semantics: " in shown

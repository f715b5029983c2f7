"""What lit cannot arrange for the command: odd bytes, signals, terminals and special files."""

import os
import pty
import signal
import stat
import subprocess
import sys

import pytest

PYOPT = [sys.executable, "-m", "pyopt"]
FUNCTION = b"func.func @f() {\n  return\n}\n"
PRINTED = b"module {\n  func.func @f() {\n    return\n  }\n}\n\n"


def pyopt(data, *arguments, **environment):
    return subprocess.run(
        [*PYOPT, *arguments], input=data, capture_output=True, env=os.environ | environment
    )


@pytest.mark.parametrize(
    "data",
    [
        FUNCTION.replace(b"\n", b"\r\n"),
        FUNCTION.replace(b"  ", b"\t").rstrip(),
        b"\xef\xbb\xbf" + FUNCTION,
        "// naïve → 行列\n".encode() + FUNCTION,
        b"// \xff\xfe\n" + FUNCTION,
    ],
)
def test_unusual_bytes_in_any_locale(data):
    done = pyopt(data, LC_ALL="C", PYTHONUTF8="0", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout, done.stderr) == (0, PRINTED, b"")


def test_an_empty_file_is_an_empty_module():
    assert pyopt(b"").stdout == b"module {\n}\n\n"


def test_the_quoted_line_keeps_its_bytes():
    done = pyopt(b'func.func private @"\xc3\xa9"(?) // \xff\r\n', PYTHONIOENCODING="ascii")
    assert done.stderr.split(b"\n")[1:3] == [
        b'func.func private @"\xc3\xa9"(?) // \xff',
        b"                       ^",
    ]


def test_only_a_window_of_a_huge_line_is_quoted():
    done = pyopt(b"func.func private @f(" + b"i32," * 10_000 + b"?)")
    _, line, caret, _ = done.stderr.decode().split("\n")
    assert len(line) < 200
    assert line[caret.index("^")] == "?"


def test_deep_nesting_goes_through_every_generic_pass():
    depth = 250
    text = "func.func @f(%c: i1, %n: index) {\n"
    text += "".join(f"scf.for %i{level} = %c0 to %n step %n {{\n" for level in range(depth))
    text = text.replace("{\n", "{\n%c0 = arith.constant 0 : index\n", 1)
    text += '"x.effect"() : () -> ()\n' + "}\n" * depth + "return\n}"
    passes = ["-cse", "-canonicalize", "-loop-invariant-code-motion", "-symbol-dce"]
    done = pyopt(text.encode(), "--allow-unregistered-dialect", *passes)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"scf.for") == depth


def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(PYOPT, input=FUNCTION, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def test_an_interrupt_ends_quietly_and_writes_nothing(tmp_path):
    plugin = tmp_path / "waiting.py"
    plugin.write_text(
        "import time, pyopt\n"
        "@pyopt.register_pass('wait')\n"
        "def wait(op):\n"
        "    print(flush=True)\n"
        "    time.sleep(60)\n"
    )
    output = tmp_path / "out.mlir"
    with subprocess.Popen(
        [*PYOPT, os.devnull, f"--load-pass-plugin={plugin}", "-wait", "-o", output],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # Shells may ignore it.
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert not output.exists()


def test_the_output_keeps_its_permissions_and_its_link(tmp_path):
    target, link = tmp_path / "target.mlir", tmp_path / "link.mlir"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    assert pyopt(FUNCTION, "-o", str(link)).returncode == 0
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (PRINTED, 0o640)
    assert link.is_symlink()
    assert sorted(tmp_path.iterdir()) == [link, target]


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(no_color, is_coloured):
    screen, terminal = pty.openpty()
    environment = os.environ | {"NO_COLOR": no_color, "TERM": "xterm"}
    subprocess.run(PYOPT, input=b"?", stderr=terminal, env=environment)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"error: " in shown
    assert (b"\x1b[31m" in shown) == is_coloured


def test_flags_come_from_response_files(tmp_path):
    inner, outer = tmp_path / "inner", tmp_path / "outer"
    inner.write_text("'--mlir-print-op-generic'")
    outer.write_bytes(b'\xef\xbb\xbf"-canoni"calize\r\n@' + bytes(inner))
    assert pyopt(FUNCTION, f"@{outer}").stdout.startswith(b'"builtin.module"')
    inner.write_text(f"@{outer}")
    assert b"error: recursive expansion of" in pyopt(FUNCTION, f"@{outer}").stderr


def test_the_output_may_have_the_longest_name(tmp_path):
    path = tmp_path / ("x" * os.pathconf(tmp_path, "PC_NAME_MAX"))
    assert pyopt(FUNCTION, "-o", str(path)).returncode == 0
    assert path.read_bytes() == PRINTED


def test_a_closed_stream_is_no_crash():
    def closing(descriptor):
        return subprocess.run(
            PYOPT, input=FUNCTION, capture_output=True, preexec_fn=lambda: os.close(descriptor)
        )

    done = closing(1)
    assert done.stderr == b"pyopt: error: cannot write the output: Bad file descriptor\n"
    assert (done.returncode, closing(2).returncode) == (1, 0)


def test_an_expectation_may_have_posix_classes_and_trailing_spaces():
    text = b"// expected-error-re @+1 {{custom {{[[:lower:]]+[[:space:]]}}'x' is}} \t\r\nx\n"
    assert pyopt(text, "--verify-diagnostics").returncode == 0

"""Bytecode from Python: numbers, use orders, weights, and files that are damaged."""

import random
import shutil
import subprocess
import tracemalloc
from pathlib import Path

import pytest

import pyopt
from pyopt.bytecode.wire import Buffer, Cursor
from pyopt.bytecode.writer import write_bytecode
from pyopt.ir.attributes import ArrayAttr
from pyopt.ir.core import unregistered_op
from pyopt.ir.elements import DenseResourceAttr, Resource
from pyopt.ir.types import I8, TensorType

SAMPLES = Path(__file__).parents[1] / "bytecode"
needs_mlir = pytest.mark.skipif(not shutil.which("mlir-opt-22"), reason="needs mlir-opt-22")


def sample(name):
    return pyopt.parse_file(SAMPLES / f"{name}.mlir", allow_unregistered=True)


def read(data):
    return pyopt.parse(data, name="file", allow_unregistered=True)


def test_numbers_of_every_size_survive():
    numbers = [2**bits + step for bits in range(64) for step in (-1, 0)] + [2**64 - 1]
    out = Buffer()
    out.numbers(numbers)
    cursor = Cursor(bytes(out), 0, len(out))
    assert [cursor.number() for _ in cursor.count()] == numbers
    assert not cursor.left


def mlir_opt(data, *flags):
    command = ["mlir-opt-22", "--allow-unregistered-dialect", "--emit-bytecode", *flags]
    return subprocess.check_output(command, input=data)


@pytest.mark.parametrize("version", range(7))
@pytest.mark.parametrize("by_way_of_mlir", [False, pytest.param(True, marks=needs_mlir)])
def test_each_version_holds_the_same_ir(version, by_way_of_mlir):
    module = sample("ops")
    data = pyopt.to_bytecode(module, version=version)
    if by_way_of_mlir:
        data = mlir_opt(data, f"--emit-bytecode-version={version}")
    assert data[4] == 2 * version + 1
    shown = {"generic": True, "debug_info": True}
    assert pyopt.to_text(read(data), **shown) == pyopt.to_text(module, **shown)


def use_orders(module):
    ops = module.walk()
    blocks = [block for op in ops for region in op.regions for block in region.blocks]
    values = [v for op in ops for v in op.results] + [v for b in blocks for v in b.arguments]
    return [[(ops.index(op), position) for op, position in value.uses] for value in values]


def shuffled_uses(seed):
    module, chance = sample("ops"), random.Random(seed)
    uses = [(op, position) for op in module.walk() for position in range(len(op.operands))]
    for op, position in chance.sample(uses, len(uses)):
        op.set_operand(position, op.operands[position])
    return module


@pytest.mark.parametrize("seed", range(3))
def test_uses_keep_their_order(seed):
    module = shuffled_uses(seed)
    assert use_orders(read(pyopt.to_bytecode(module))) == use_orders(module)


@needs_mlir
def test_uses_keep_their_order_through_mlir_opt():
    many = pyopt.parse(
        '%0 = "my.a"() : () -> i1\n' + '"my.b"(%0) : (i1) -> ()\n' * 12, allow_unregistered=True
    )
    user = many.children()[-3]
    user.set_operand(0, user.operands[0])  # So few move that mlir-opt lists only those.
    for module in (shuffled_uses(0), many):
        assert use_orders(read(mlir_opt(pyopt.to_bytecode(module)))) == use_orders(module)


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_weights_are_not_copied():
    module, size = pyopt.parse(""), 20_000_000
    weights = DenseResourceAttr(TensorType([size], I8), Resource("w", bytes(size), 64))
    module.set_attribute("my.weights", weights)
    data = pyopt.to_bytecode(module)
    assert read(data).attributes["my.weights"].blob == weights.blob
    assert peak_memory(lambda: write_bytecode(read(data))) < size / 20


def test_an_op_cannot_be_written_without_what_it_uses():
    with pytest.raises(pyopt.Diagnostic, match="from outside what is being written"):
        pyopt.to_bytecode(next(op for op in sample("ops").walk() if op.name == "scf.for"))


def test_attributes_that_nest_too_deeply_are_refused():
    module, nested = pyopt.parse(""), ArrayAttr([])
    for level in range(1100):  # In this order each is read after its part, without recursion.
        nested = ArrayAttr([nested])
        module.set_attribute(f"my.a{level:04}", nested)
    with pytest.raises(pyopt.Diagnostic, match="nest more than 1000 deep"):
        read(pyopt.to_bytecode(module))


def damaged(data, chance):
    at = chance.randrange(4, len(data))
    huge = chance.choice([b"\x00" + b"\xff" * 8, b"\x10\xff\xff\xff\x0f", b"\xfc\xff\xff"])
    return chance.choice(
        [
            data[:at],
            data[:at] + data[at + 1 :],
            data[:at] + huge + data[at + len(huge) :],
            *[data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]] * 3,
            *[data[:at] + bytes([chance.randrange(40) * 2 + 1]) + data[at + 1 :]] * 3,
        ]
    )


def read_or_refuse(data):
    try:
        module = read(data)
    except pyopt.Diagnostic as error:
        assert str(error).startswith("file: error: ") and "(at offset " in error.message
    else:
        assert pyopt.to_text(module, debug_info=True) and pyopt.to_bytecode(module)


@pytest.mark.parametrize("name", ["attributes", "ops", "resources"])
def test_a_damaged_file_is_read_or_refused_with_the_offset(name):
    chance, data = random.Random(name), pyopt.to_bytecode(sample(name))
    for _ in range(300):
        read_or_refuse(damaged(data, chance))


def test_an_old_op_that_cannot_be_upgraded_is_refused():
    module = pyopt.parse("")
    module.regions[0].entry.append(unregistered_op("linalg.matmul")())
    data = pyopt.to_bytecode(module, version=0).replace(b"MLIR22", b"MLIR16")
    with pytest.raises(pyopt.Diagnostic, match=r"linalg.matmul.*at offset"):
        read(data)


def test_no_count_allocates_more_than_the_file_holds():
    data, million = pyopt.to_bytecode(sample("resources")), Buffer()
    million.number(2_000_001)
    files = [data[:at] + million + data[at + len(million) :] for at in range(4, len(data))]
    read_or_refuse(data)
    assert max(peak_memory(lambda file=file: read_or_refuse(file)) for file in files) < 1_000_000

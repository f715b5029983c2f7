"""Lowers `vector.transpose`, an element at a time or with shuffles."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import vector
from pyopt.dialects.vector import Dim, Transpose, dims_of
from pyopt.ir import Builder, Value
from pyopt.ir.types import F32
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern

from .building import (
    SCALABLE,
    configured,
    extract,
    flatten,
    poison,
    positions,
    reshape,
    shuffle,
    stack,
    zeros,
)

Rows = Sequence[Value]


@pattern(Transpose)
def reshape_single_row(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(v: 1xN) -> shape_cast(v), and likewise for Nx1"""
    if op.permutation != (1, 0) or not op.keeps_order:
        return Declined("it is not of one row or one column")
    return rw.replace(op, vector.ShapeCast(op.source, op.result.type))


@pattern(Transpose)
def move_elements(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(v) -> an extraction and an insertion for each part that stays whole"""
    if op.source.type.is_scalable:
        return SCALABLE
    permutation = list(op.permutation)
    while permutation and permutation[-1] == len(permutation) - 1:
        permutation.pop()
    result = poison(rw, op.result.type)
    for position in positions(op.source.type.shape[: len(permutation)]):
        part = rw.fold(vector.Extract(op.source, position))
        result = rw.fold(vector.Insert(part, result, [position[dim] for dim in permutation]))
    return rw.replace(op, result)


def _matrix_shape(op: Transpose) -> tuple[int, ...] | None:
    """The rows and columns, if it swaps the only two dimensions that have several elements."""
    type = op.source.type
    shape = tuple(size for size in type.shape if size > 1)
    return shape if len(shape) == 2 and not type.is_scalable and not op.keeps_order else None


def _by_rows(
    b: Builder,
    op: Transpose,
    shape: Sequence[int],
    network: Callable[[Builder, Rows], Rows],
    blank: Callable[..., Value],
) -> Value:
    matrix = reshape(b, flatten(b, op.source), map(Dim, shape))
    rows = network(b, [extract(b, matrix, at) for at in range(shape[0])])
    return stack(b, blank(b, matrix.type), rows)


def _in_each_quad(b: Builder, x: Value, y: Value, picks: Sequence[int]) -> Value:
    """Makes the same picks in each group of four lanes: 0 to 3 of `x`, and 4 to 7 of `y`."""
    width = vector.vector_type(x).shape[0]
    starts = range(0, width, 4)
    return shuffle(b, x, y, [at + pick % 4 + pick // 4 * width for at in starts for pick in picks])


def _quads(b: Builder, x: Value, y: Value, parity: int) -> Value:
    """The even or the odd groups of four lanes, of `x` and then of `y`."""
    lanes = range(2 * vector.vector_type(x).shape[0])
    return shuffle(b, x, y, [lane for lane in lanes if lane // 4 % 2 == parity])


def _interleave_lanes(b: Builder, rows: Rows) -> Rows:
    pairs, halves = zip(rows[::2], rows[1::2]), ((0, 4, 1, 5), (2, 6, 3, 7))
    return [_in_each_quad(b, x, y, picks) for x, y in pairs for picks in halves]


def _two_apart(rows: Rows) -> list[tuple[Value, Value]]:
    return [(rows[at], rows[at + 2]) for at in range(len(rows)) if at % 4 < 2]


def _transpose_quads(b: Builder, rows: Rows) -> Rows:
    """Transposes each square of four rows and four lanes."""
    pairs, halves = _two_apart(_interleave_lanes(b, rows)), ((0, 1, 4, 5), (2, 3, 6, 7))
    return [_in_each_quad(b, x, y, picks) for x, y in pairs for picks in halves]


def _exchange_quads(b: Builder, rows: Rows) -> Rows:
    """Deals the groups of four lanes between the first and the second half of the rows."""
    pairs = list(zip(rows, rows[len(rows) // 2 :]))
    return [_quads(b, x, y, parity) for parity in (0, 1) for x, y in pairs]


def _network_16x16(b: Builder, rows: Rows) -> Rows:
    rows = _transpose_quads(b, rows)
    return _exchange_quads(b, [*_exchange_quads(b, rows[:8]), *_exchange_quads(b, rows[8:])])


def _network_4x8(b: Builder, rows: Rows) -> Rows:
    rows = _transpose_quads(b, rows)
    return _exchange_quads(b, [*rows[::2], *rows[1::2]])


def _blend(b: Builder, x: Value, y: Value, lanes_of_y: int) -> Value:
    """As assembly, which LLVM cannot turn back into a slower shuffle."""
    from pyopt.dialects.llvm import InlineAsm  # No other network needs that large dialect.

    blend = InlineAsm.create(
        arguments=[x, y],
        asm_string=f"vblendps $0, $1, $2, {lanes_of_y:#x}",
        constraints="=x,x,x",
        asm_dialect="intel",
        result=x.type,
    )
    return b.value(blend)


def _network_8x8(b: Builder, rows: Rows) -> Rows:
    pairs = _two_apart(_interleave_lanes(b, rows))
    middles = [_in_each_quad(b, x, y, (2, 3, 4, 5)) for x, y in pairs]
    rows = [
        _blend(b, row, middle, lanes)
        for pair, middle in zip(pairs, middles)
        for row, lanes in zip(pair, (0b11001100, 0b00110011))
    ]
    return _exchange_quads(b, rows)


def shuffle_matrix(op: Transpose, rw: Rewriter, *, by_rows: bool) -> Outcome:
    """transpose(v) -> one shuffle of all the elements, or for 16x16 a network of rows' shuffles"""
    if (shape := _matrix_shape(op)) is None:
        return Declined("it does not transpose a matrix of a fixed size")
    if by_rows and shape == (16, 16):
        result = _by_rows(rw, op, shape, _network_16x16, poison)
    else:
        flat, (height, width) = flatten(rw, op.source), shape
        result = shuffle(rw, flat, flat, [i * width + j for j, i in positions((width, height))])
    return rw.replace(op, vector.ShapeCast(result, op.result.type))


@pattern(Transpose, benefit=10)
def shuffle_for_avx2(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(v: 4x8 or 8x8 of f32) -> a network of the shuffles that AVX2 has"""
    shape = _matrix_shape(op)
    if op.source.type.element is not F32 or shape is None or shape not in ((4, 8), (8, 8)):
        return Declined("it is not of a 4x8 or 8x8 matrix of f32")
    rows = _by_rows(rw, op, shape, _network_4x8 if shape[0] == 4 else _network_8x8, zeros)
    return rw.replace(op, reshape(rw, flatten(rw, rows), dims_of(op.result.type)))


def transpose_patterns(
    lowering_strategy: str = "eltwise", avx2_lowering_strategy: bool = False
) -> list[Pattern]:
    patterns = [shuffle_for_avx2] if avx2_lowering_strategy else []
    patterns.append(reshape_single_row)
    if lowering_strategy.startswith("shuffle"):
        by_rows = lowering_strategy.endswith("16x16")
        patterns.append(configured(shuffle_matrix, Transpose, by_rows=by_rows))
    return [*patterns, move_elements]

"""Lowers `vector.contract` and `vector.outerproduct`.

A product of a matrix and a matrix or a vector has a form for each strategy. Any other contraction
loses one loop at a time until it is such a product, or a dot product.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyopt.dialects import arith, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.vector import UNIT_DIM, Contract, dims_of, vector_type
from pyopt.dialects.vector.types import element_width
from pyopt.ir import Builder, Type, Value
from pyopt.ir.types import FloatType, IntegerType, VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern

from .building import (
    MASKED,
    NO_ARITHMETIC,
    SCALABLE,
    broadcast,
    can_combine,
    configured,
    extract,
    extract_optional,
    insert,
    positions,
    stack,
    transpose,
    zeros,
)
from .to_contract import Loops, contraction_like

_NO_MATRIX_PRODUCT = Declined("it is not a product of a matrix and a matrix or a vector")


def _multiply(b: Builder, lhs: Value, rhs: Value) -> Value:
    return (Arithmetic(b)(lhs) * rhs).value


def _multiply_accumulate(
    b: Builder, kind: str, lhs: Value, rhs: Value, acc: Value | None, mask: Value | None = None
) -> Value:
    if acc is None:
        return _multiply(b, lhs, rhs)
    type = acc.type
    if kind == "add" and isinstance(type, VectorType) and isinstance(type.element, FloatType):
        fused = b.value(vector.FMA(lhs, rhs, acc))
        return fused if mask is None else b.value(arith.Select(mask, fused, acc))
    return vector.combine(b, kind, _multiply(b, lhs, rhs), acc, mask=mask)


@pattern(vector.OuterProduct)
def unroll_outer_product(op: vector.OuterProduct, rw: Rewriter) -> Outcome:
    """outerproduct(a, b, c) -> the rows broadcast(a[i]) * b + c[i]"""
    type, mask, rw = op.result.type, op.outer_mask, rw.at(before=op.root)
    if not can_combine(op.kind, type):
        return NO_ARITHMETIC
    if type.rank == 1:
        factor = broadcast(rw, op.rhs, type)
        return rw.replace(op.root, _multiply_accumulate(rw, op.kind, op.lhs, factor, op.acc, mask))
    if type.scalable[0]:
        return SCALABLE

    def row(at: int) -> Value:
        factor = broadcast(rw, extract(rw, op.lhs, at), op.rhs.type)
        acc, lanes = extract_optional(rw, op.acc, at), extract_optional(rw, mask, at)
        return _multiply_accumulate(rw, op.kind, factor, op.rhs, acc, lanes)

    return rw.replace(op.root, stack(rw, zeros(rw, type), map(row, range(type.shape[0]))))


class _Factor(NamedTuple):
    value: Value
    loops: Loops

    def with_loop(self, b: Builder, loop: int, *, first: bool) -> Value:
        """Transposed so that it runs along that loop first, or last."""
        order = sorted(range(len(self.loops)), key=lambda at: (self.loops[at] == loop) != first)
        return transpose(b, self.value, order)


class _MatrixProduct(NamedTuple):
    rows: _Factor  # The factor that runs along the result's first dimension.
    columns: _Factor
    summed: int  # The reduction loop.


def _matrix_product(op: Contract) -> _MatrixProduct | None:
    iterators, (*loops, acc) = op.iterator_types, op.loops
    if iterators.count("reduction") != 1 or len(iterators) not in (2, 3):
        return None
    summed = iterators.index("reduction")
    if len(acc) != len(iterators) - 1 or (len(acc) == 2 and (summed != 2 or 1 in loops[0])):
        return None
    rows, columns = sorted(map(_Factor, op.operands, loops), key=lambda f: acc[0] not in f.loops)
    if {*rows.loops} != {acc[0], summed} or {*columns.loops} != {*acc[1:], summed}:
        return None
    return _MatrixProduct(rows, columns, summed)


def _extended(b: Builder, value: Value, element: Type) -> Value:
    if element_type(value.type) is element:
        return value
    extension = arith.ExtF if isinstance(element, FloatType) else arith.ExtSI
    return Arithmetic(b)(value).cast(extension, element).value


def _can_extend(narrow: Type, wide: Type) -> bool:
    if not isinstance(narrow, FloatType | IntegerType) or not isinstance(wide, type(narrow)):
        return narrow is wide
    return narrow is wide or element_width(narrow) < element_width(wide)


def _as_outer_products(op: Contract, rw: Rewriter) -> Value | Declined:
    """One outer product for each step of the reduction."""
    if (product := _matrix_product(op)) is None:
        return _NO_MATRIX_PRODUCT
    rows, columns, summed = product
    steps, element = op.loop_dims[summed], element_type(op.acc.type)
    if steps.scalable or vector_type(op.acc).scalable == (True, False):
        return SCALABLE
    if not _can_extend(op.lhs.type.element, element):
        return Declined("the factors do not extend to the accumulator's type")
    left, right = rows.with_loop(rw, summed, first=True), columns.with_loop(rw, summed, first=True)
    mask = op.outer_mask and transpose(rw, op.outer_mask, [summed, *op.loops[2]])
    acc = op.acc
    for step in range(steps.size):
        parts = extract(rw, left, step), extract(rw, right, step)
        lhs, rhs = (_extended(rw, part, element) for part in parts)
        lanes = extract_optional(rw, mask, step)
        (acc,) = vector.insert_masked(rw, vector.OuterProduct(lhs, rhs, acc, op.kind), lanes)
    return acc


def _as_dot_products(op: Contract, rw: Rewriter) -> Value | Declined:
    """One dot product for each element of the result."""
    if op.masking:
        return MASKED
    if (product := _matrix_product(op)) is None or op.iterator_types[0] == "reduction":
        return _NO_MATRIX_PRODUCT
    rows, columns, summed = product
    type = vector_type(op.acc)
    if type.is_scalable:
        return SCALABLE
    left = rows.with_loop(rw, summed, first=False)
    right = columns.with_loop(rw, summed, first=False)
    result, known = zeros(rw, type), dict[tuple[int, ...], Value]({(): right})
    for at in range(type.shape[0]):
        row = extract(rw, left, at)
        for rest in positions(type.shape[1:]):
            if rest not in known:
                known[rest] = extract(rw, right, *rest)
            total = rw.value(vector.Reduction("add", _multiply(rw, row, known[rest])))
            result = insert(rw, total, result, at, *rest)
    return (Arithmetic(rw)(result) + op.acc).value


def _as_elementwise(op: Contract, rw: Rewriter) -> Value | Declined:
    """One multiplication, if every reduction is over one element."""
    if op.masking:
        return MASKED
    dims, (*factors, acc) = op.loop_dims, op.loops
    summed = [loop for loop, type in enumerate(op.iterator_types) if type == "reduction"]
    if any(dims[loop] != UNIT_DIM for loop in summed):
        return Declined("a reduction is over several elements")
    widened: list[_Factor] = []
    for value, loops in zip(op.operands, factors):
        if lacking := [loop for loop in acc if loop not in loops]:
            loops = (*lacking, *loops)
            type = vector.vector_of([dims[loop] for loop in loops], element_type(value.type))
            value = broadcast(rw, value, type)
        widened.append(_Factor(value, loops))
    aligned = []
    for value, order in widened:
        leading = [at for at, loop in enumerate(order) if loop in summed]
        aligned.append(transpose(rw, value, leading + [order.index(loop) for loop in acc]))
    lhs, rhs = (extract(rw, v, *[0] * (vector.rank_of(v.type) - len(acc))) for v in aligned)
    return _multiply_accumulate(rw, op.kind, lhs, rhs, op.acc)


def _layer(b: Builder, value: Value, dim: int, at: int) -> Value:
    """`value[:, ..., at]`, where `at` indexes dimension `dim`."""
    if dim == 0:
        return extract(b, value, at)
    dims = dims_of(value.type)
    type = vector.vector_of(without(dims, [dim]), element_type(value.type))
    rows = (_layer(b, extract(b, value, row), dim - 1, at) for row in range(dims[0].size))
    return stack(b, zeros(b, type), rows)


def _with_layer(b: Builder, dest: Value, dim: int, at: int, layer: Value) -> Value:
    if dim == 0:
        return insert(b, layer, dest, at)
    for row in range(vector_type(dest).shape[0]):
        changed = _with_layer(b, extract(b, dest, row), dim - 1, at, extract(b, layer, row))
        dest = insert(b, changed, dest, row)
    return dest


def _loop_to_unroll(op: Contract) -> int:
    """A batch loop, or else one that only the lhs has, or only the rhs, or else the first."""
    lhs, rhs, _ = op.loops
    batch = [lhs[dim] for dim, _ in op.batch_dims]
    return [*batch, *[loop for loop in lhs + rhs if (loop in lhs) != (loop in rhs)], 0][0]


def _without_one_loop(op: Contract, rw: Rewriter) -> Value | Declined:
    if len(op.iterator_types) == 1:
        total = vector.Reduction("add", _multiply(rw, op.lhs, op.rhs), op.acc)
        return vector.insert_masked(rw, total, op.outer_mask)[0]
    loop, loops, dims = _loop_to_unroll(op), op.loops, op.loop_dims
    indexed = [*loops, range(len(dims))] if op.masking else loops
    outside = [each[: each.index(loop) + 1] for each in indexed if loop in each]
    if any(dims[unrolled].scalable for each in outside for unrolled in each):
        return SCALABLE
    is_kept = loop in loops[2]

    def part(value: Value, loops: Loops, at: int) -> Value:
        return _layer(rw, value, loops.index(loop), at) if loop in loops else value

    result = zeros(rw, op.acc.type) if is_kept else op.acc
    for at in range(dims[loop].size):
        operands = op.lhs, op.rhs, op.acc if is_kept else result
        parts = [part(value, each, at) for value, each in zip(operands, loops)]
        mask = op.outer_mask and _layer(rw, op.outer_mask, loop, at)
        (done,) = vector.insert_masked(rw, contraction_like(op, parts, loops, [loop]), mask)
        result = _with_layer(rw, result, loops[2].index(loop), at, done) if is_kept else done
    return result


_STRATEGIES: dict[str, Callable[[Contract, Rewriter], Value | Declined]] = {
    "dot": _as_dot_products,
    "outerproduct": _as_outer_products,
    "parallelarith": _as_elementwise,
}


def lower_contraction(op: Contract, rw: Rewriter, *, strategy: str) -> Outcome:
    """contract -> the strategy's form, or else contractions of one loop fewer"""
    rw = rw.at(before=op.root)
    is_plain = op.kind == "add" and op.lhs.type.element is element_type(op.acc.type)
    result: Value | Declined = Declined("only outer products extend factors, or do other than add")
    if strategy in _STRATEGIES and (is_plain or strategy == "outerproduct"):
        result = _STRATEGIES[strategy](op, rw)
    if isinstance(result, Declined) and is_plain:
        result = _without_one_loop(op, rw)
    return result if isinstance(result, Declined) else rw.replace(op.root, result)


def contraction_patterns(lowering_strategy: str) -> list[Pattern]:
    return [configured(lower_contraction, Contract, strategy=lowering_strategy)]

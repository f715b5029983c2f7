"""Reductions and products. Each takes its terms in order, and skips those that are masked off."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import nan, prod
from operator import itemgetter
from typing import Any

import numpy as np

from ....analysis.interfaces import Combiner
from ....dialects import math, vector
from ....dialects.elementwise import Elementwise, float_type
from ....dialects.shaped.slices import without
from ....ir import Block, Type, Value
from ....ir.attributes import FloatAttr
from ....ir.types import F32, F64, FloatType, VectorType, element_type
from ...elements import Array, converted, dtype_of, integers_of, is_integer
from ...errors import Unsupported
from ...kernels import apply_to_tensors, select
from ...lanes import shape_of
from ...machine import Machine, semantics
from ...values import UNDEFINED, Draft, Tensor, any_undefined, check_shape
from ..common import constant_value


@cache
def _scalar_op(kind: str, element: Type) -> Elementwise:
    make = math.Fma if kind == "fma" else vector.combiner(kind, element)
    assert make is not None
    return make.create(Block([element] * (3 if kind == "fma" else 2)).arguments, [element])


def _apply(m: Machine, kind: str, element: Type, *operands: Tensor) -> Tensor:
    return apply_to_tensors(m, _scalar_op(kind, element), operands)[0]


def _adds_natively(kind: str, element: Type) -> bool:
    return kind == "add" and (element in (F32, F64) or dtype_of(element) == np.int64)


def _outer_mask(m: Machine, op: vector.Maskable) -> Tensor | None:
    return m.tensor(op.outer_mask) if op.outer_mask else None


def _note_order(m: Machine, kind: str, element: Type, terms: int) -> None:
    if isinstance(element, FloatType):
        m.allow_reordering(terms if kind in ("add", "mul") else 1, element)


def _reduced(
    m: Machine,
    kind: str,
    element: Type,
    acc: Tensor,
    terms: Tensor,
    axes: Sequence[int],
    mask: Tensor | None,
) -> Tensor:
    """`axes` lists those of the terms that are reduced, and then those of `acc`."""

    def in_rows(array: Array) -> Array:
        return array.transpose(axes).reshape(-1, *acc.shape)

    terms, mask = terms.rearranged(in_rows), mask and mask.rearranged(in_rows)
    _note_order(m, kind, element, len(terms.data) + 1)
    if _adds_natively(kind, element):
        m.spend(terms.data.size)
        if mask is not None:
            terms = select(mask, terms, Tensor(np.array(-0.0, terms.data.dtype)))
        total = np.add.accumulate(np.concatenate([acc.data[None], terms.data]))[-1]
        return Draft(converted(total, element), acc.mask | terms.mask.any(0)).finished()
    for row in range(len(terms.data)):
        pick = itemgetter((row, ...))
        combined = _apply(m, kind, element, acc, terms.rearranged(pick))
        acc = combined if mask is None else select(mask.rearranged(pick), combined, acc)
    return acc


def _as_result(total: Tensor, result: Value) -> Any:
    return total if isinstance(result.type, VectorType) else total.at(())


@semantics(vector.Reduction)
def reduction(m: Machine, op: vector.Reduction) -> Any:
    source, type, mask = m.tensor(op.source), op.result.type, _outer_mask(m, op)
    source = source.rearranged(np.ravel)
    if op.acc is not None:
        acc = m.tensor(op.acc)
    elif mask is None:
        acc, source = source.rearranged(itemgetter((0, ...))), source.rearranged(lambda a: a[1:])
    else:
        combiner = Combiner.of(_scalar_op(op.kind, type))
        assert combiner is not None
        start = combiner.identity
        if op.kind in ("minnumf", "maxnumf") and float_type(op.result).format.has_nan:
            start = FloatAttr(nan, type)  # An infinity would beat lanes that are all NaN.
        acc = Tensor.full((), constant_value(m, start, type), type)
    return _reduced(m, op.kind, type, acc, source, [0], mask).at(())


@semantics(vector.MultiReduction)
def multi_reduction(m: Machine, op: vector.MultiReduction) -> Any:
    source, kept, element = m.tensor(op.source), op.kept_dims, op.source.type.element
    if vector.combiner(op.kind, element) is None:
        raise Unsupported(f"cannot combine elements of type '{element}' by '{op.kind}'")
    axes = [axis for axis in range(len(source.shape)) if axis not in kept] + kept
    total = _reduced(m, op.kind, element, m.tensor(op.acc), source, axes, _outer_mask(m, op))
    return _as_result(total, op.result)


@semantics(vector.Scan)
def scan(m: Machine, op: vector.Scan) -> list[Tensor]:
    """An inclusive scan starts from the first element, and an exclusive one from the initial."""
    axis, element = op.reduction_dim, op.source.type.element
    source, draft = m.tensor(op.source), Draft.copying(m.tensor(op.source))
    check_shape(m.shape(op.initial_value), without(source.shape, [axis]), "the initial value")
    places = [(*[slice(None)] * axis, row, ...) for row in range(source.shape[axis])]
    rows = [source.rearranged(itemgetter(place)) for place in places]
    total, *terms = rows if op.inclusive else [m.tensor(op.initial_value), *rows[:-1]]
    _note_order(m, op.kind, element, len(rows))
    draft.write(places[0], total)
    for place, term in zip(places[1:], terms):
        total = _apply(m, op.kind, element, total, term)
        draft.write(place, total)
    return [draft.finished(), total]


def _fused(m: Machine, element: Type, a: Tensor, b: Tensor, c: Tensor) -> Tensor:
    """`a * b + c`. A double holds the product of two singles, so all but a few sums are exact."""
    if element is not F32:
        return _apply(m, "fma", element, a, b, c)
    exact, addend = a.data.astype(np.float64) * b.data, c.data.astype(np.float64)
    total = np.asarray(exact + addend)
    is_tie = total.view(np.int64) & (2**29 - 1) == 2**28  # Rounding twice may then go astray.
    if is_tie.any() and ((total - exact != addend) | (total - addend != exact))[is_tie].any():
        return _apply(m, "fma", element, a, b, c)
    m.spend(total.size)
    return Tensor(total.astype(np.float32), any_undefined([a, b, c]))


@semantics(vector.FMA)
def fma(m: Machine, op: vector.FMA) -> Tensor:
    return _fused(m, op.result.type.element, *map(m.tensor, op.operands))


@semantics(vector.OuterProduct)
def outer_product(m: Machine, op: vector.OuterProduct) -> Tensor:
    lhs, rhs, element = m.tensor(op.lhs), m.tensor(op.rhs), op.result.type.element
    check_shape(lhs.shape + rhs.shape, shape_of(op.result.type), "the product")
    lhs = lhs.rearranged(lambda array: array[:, None]) if rhs.shape else lhs
    if op.acc is None:
        acc, result = Tensor.full((), UNDEFINED, element), _apply(m, "mul", element, lhs, rhs)
    else:
        acc = m.tensor(op.acc)
        _note_order(m, op.kind, element, 2)
        if op.kind == "add" and not is_integer(element):
            result = _fused(m, element, lhs, rhs, acc)
        else:
            result = _apply(m, op.kind, element, _apply(m, "mul", element, lhs, rhs), acc)
    mask = _outer_mask(m, op)
    return result if mask is None else select(mask, result, acc)


def _extended(m: Machine, factor: Value, element: Type) -> Tensor:
    held, old = m.tensor(factor), element_type(factor.type)
    data = integers_of(held.data, old, unsigned=False) if is_integer(old) else held.data
    return Tensor(converted(data, element), held.undefined)


def _along(tensor: Tensor, loops: Sequence[int], count: int) -> Tensor:
    """With an axis for each of so many loops, of size 1 where it does not vary."""
    sizes = dict(zip(loops, tensor.shape))
    shape = [sizes.get(loop, 1) for loop in range(count)]
    return tensor.rearranged(lambda array: array.transpose(np.argsort(loops)).reshape(shape))


@semantics(vector.Contract)
def contract(m: Machine, op: vector.Contract) -> Any:
    element, count, mask = element_type(op.result.type), len(op.iterator_types), _outer_mask(m, op)
    lhs, rhs, acc = _extended(m, op.lhs, element), _extended(m, op.rhs, element), m.tensor(op.acc)
    left, right, kept = op.loops
    sizes = dict(zip(left + right, lhs.shape + rhs.shape))
    for position, (operand, loops) in enumerate(zip((lhs, rhs, acc), op.loops)):
        check_shape(operand.shape, [sizes[loop] for loop in loops], f"operand #{position}")
    factors = _along(lhs, left, count), _along(rhs, right, count)
    if mask is None and _adds_natively(op.kind, element) and any_undefined(factors) is None:
        points = prod(np.broadcast_shapes(*[factor.shape for factor in factors]))
        m.spend(points // 32)
        _note_order(m, op.kind, element, points // acc.data.size + 1)
        sums = np.einsum(lhs.data, left, rhs.data, right, kept, optimize=points > 2**15)
        return _as_result(Tensor(converted(acc.data + sums, element), acc.undefined), op.result)
    axes = [loop for loop in range(count) if loop not in kept] + list(kept)
    products = _apply(m, "mul", element, *factors)
    return _as_result(_reduced(m, op.kind, element, acc, products, axes, mask), op.result)

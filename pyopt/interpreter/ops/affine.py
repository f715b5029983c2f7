"""Affine maps, loops and accesses."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import Any

from ...analysis.reductions import identity_of
from ...dialects import affine
from ...dialects.affine.loops import AffineLoop
from ...ir import Type, Value
from ...ir.affine import AffineExpr, AffineMap, ConstantExpr, ModExpr
from ...ir.affine.expr import DivisionExpr, fits
from ...ir.affine.maps import AffineFunction
from ...ir.types import FloatType, RankedType
from ..errors import Trap
from ..machine import Machine, semantics
from ..values import UNDEFINED, Scalar, Tensor, box
from .common import constant_value
from .memref import combine, transfer, wait
from .scf import note_reduction, points, steps


@cache
def _doubtful_moduli(map: AffineMap) -> list[AffineExpr]:
    moduli = [e.rhs for result in map.results for e in result.walk() if isinstance(e, ModExpr)]
    return [e for e in moduli if not isinstance(e, ConstantExpr) or e.value < 0]


@cache
def _doubtful_divisors(map: AffineFunction) -> list[AffineExpr]:
    divisors = [e.rhs for r in map.results for e in r.walk() if isinstance(e, DivisionExpr)]
    return [e for e in divisors if not isinstance(e, ConstantExpr) or e.value < 0]


def _note_doubts(m: Machine, map: AffineFunction, operands: Sequence[int]) -> None:
    """What is computed exactly here, but which a lowering may assume does not happen."""
    dims, symbols = operands[: map.num_dims], operands[map.num_dims :]
    if any(divisor.evaluate(dims, symbols) < 0 for divisor in _doubtful_divisors(map)):
        m.doubt = "has an affine map that divides by a negative number"
    if any(abs(operand) >> 20 for operand in operands):
        _note_huge(m, [term.evaluate(dims, symbols) for r in map.results for term in r.walk()])


def _note_huge(m: Machine, terms: Sequence[int]) -> None:
    if any(abs(term) >> 61 for term in terms):
        m.doubt = "has affine arithmetic that may overflow"


def _exact(m: Machine, map: AffineMap, operands: Sequence[int]) -> list[int]:
    """A negative modulus has no more meaning than one of zero."""
    _note_doubts(m, map, operands)
    for modulus in _doubtful_moduli(map):
        if modulus.evaluate(operands[: map.num_dims], operands[map.num_dims :]) < 0:
            raise ZeroDivisionError
    return list(map.evaluate(operands))


def _evaluate(m: Machine, map: AffineMap, operands: Sequence[Value]) -> list[int]:
    try:
        results = _exact(m, map, m.integers(operands))
    except ZeroDivisionError:
        raise Trap("divides by zero, or has a negative modulus") from None
    if any(_as_index(result) is UNDEFINED for result in results):
        raise Trap("has a bound or a subscript that overflows")
    return results


def _as_index(number: int) -> Scalar:
    """Affine ops may assume that they do not overflow."""
    return number if fits(number) else UNDEFINED


# A bad operand makes the next three undefined rather than a trap: such an apply folds to poison.
@semantics(affine.Apply, affine.Min, affine.Max)
def apply(m: Machine, op: affine.Apply | affine.Min | affine.Max) -> Scalar:
    if UNDEFINED in (operands := m.all(op.operands)):
        return UNDEFINED
    try:
        results = _exact(m, op.map, operands)
    except ZeroDivisionError:
        m.doubt = "has an affine map that divides by zero"  # Once lowered, that is a trap.
        return UNDEFINED
    return _as_index(max(results) if isinstance(op, affine.Max) else min(results))


def _basis(m: Machine, op: affine.DelinearizeIndex | affine.LinearizeIndex) -> list[int] | None:
    """None if an operand is undefined, a bound is not positive, or their product overflows."""
    if UNDEFINED in m.all(op.operands):
        return None
    basis = m.integers(op.basis)
    is_valid = all(bound > 0 for bound in basis) and _as_index(prod(basis)) is not UNDEFINED
    if not is_valid:
        m.doubt = "has an invalid basis"  # Once lowered, that may be a trap.
    return basis if is_valid else None


def _note_outer_bound(m: Machine, index: int, bound: int) -> None:
    """It takes no part in the computation, but a transformation may rely on it."""
    if not 0 <= index < bound:
        m.doubt = "exceeds the outer bound of a basis"


@semantics(affine.DelinearizeIndex)
def delinearize_index(m: Machine, op: affine.DelinearizeIndex) -> list[Scalar]:
    rest, basis, digits = m[op.linear_index], _basis(m, op), []
    if basis is None:
        return [UNDEFINED] * len(op.results)
    if op.has_outer_bound:
        _note_outer_bound(m, rest, prod(basis))
    for bound in reversed(basis[op.has_outer_bound :]):
        rest, digit = divmod(rest, bound)
        digits.append(digit)
    return [rest, *reversed(digits)]


@semantics(affine.LinearizeIndex)
def linearize_index(m: Machine, op: affine.LinearizeIndex) -> Scalar:
    if (basis := _basis(m, op)) is None:
        return UNDEFINED
    digits = m.integers(op.multi_index)
    promised = [max(digits[0], 0), *digits[1:]]  # The first may be negative.
    if op.disjoint and any(not 0 <= d < bound for d, bound in zip(promised[::-1], basis[::-1])):
        return UNDEFINED
    _note_huge(m, [digit * prod(basis) for digit in digits])
    total = digits[0]
    if op.has_outer_bound:
        _note_outer_bound(m, total, basis[0])
    for digit, bound in zip(digits[1:], basis[op.has_outer_bound :]):
        total = total * bound + digit
    return _as_index(total)


def _ranges(m: Machine, op: AffineLoop) -> list[range]:
    return [
        steps(max(_evaluate(m, *lower)), min(_evaluate(m, *upper)), step)
        for lower, upper, step in op.ranges
    ]


@semantics(affine.For)
def for_loop(m: Machine, op: affine.For) -> list[Any]:
    carried = m.all(op.inits)
    for index in _ranges(m, op)[0]:
        carried = m.run_region(op.region, [index, *carried])
    return carried


def _identity(m: Machine, kind: str, type: Type) -> Any:
    """An assignment has none, and starts from zero."""
    if kind == "assign":
        kind = "addf" if isinstance(type, FloatType) else "addi"
    return constant_value(m, identity_of(kind, type), type)


@semantics(affine.Parallel)
def parallel(m: Machine, op: affine.Parallel) -> list[Scalar]:
    reductions = list(zip(op.reductions, op.result_types))
    count, totals = 0, [_identity(m, kind, type) for kind, type in reductions]
    for point in points(_ranges(m, op)):
        terms = m.run_region(op.region, point)
        totals = [combine(m, *how, a, b) for how, a, b in zip(reductions, totals, terms)]
        count += 1
    note_reduction(m, count, op.result_types)
    return totals


@semantics(affine.If)
def conditional(m: Machine, op: affine.If) -> list[Any]:
    try:
        _note_doubts(m, op.condition, m.integers(op.operands))
        holds = op.condition.contains(m.integers(op.operands))
    except ZeroDivisionError:
        raise Trap("divides by zero") from None
    region = op.then_region if holds else op.else_region
    return m.run_region(region) if region.blocks else []


@semantics(affine.Load)
def load(m: Machine, op: affine.Load) -> Scalar | Tensor:
    return m.buffer(op.memref).window().element(_evaluate(m, op.map, op.indices))


@semantics(affine.Store)
def store(m: Machine, op: affine.Store) -> None:
    window = m.buffer(op.memref).window(writing=True)
    window.put(_evaluate(m, op.map, op.indices), m[op.value])


def _vector_box(m: Machine, op: affine.VectorLoad | affine.VectorStore, vector: Value) -> Any:
    assert isinstance(vector.type, RankedType)
    shape = m.shape(op.memref)
    sizes = [1] * (len(shape) - vector.type.rank) + list(vector.type.shape)
    return box(shape, _evaluate(m, op.map, op.indices), sizes, [1] * len(shape))


@semantics(affine.VectorLoad)
def vector_load(m: Machine, op: affine.VectorLoad) -> Tensor:
    assert isinstance(op.result.type, RankedType)
    index, shape = _vector_box(m, op, op.result), op.result.type.shape
    return m.buffer(op.memref).window().rearranged(lambda a: a[index].reshape(shape).copy())


@semantics(affine.VectorStore)
def vector_store(m: Machine, op: affine.VectorStore) -> None:
    window = m.buffer(op.memref).window(writing=True)
    window.write(_vector_box(m, op, op.value), m.tensor(op.value))


@semantics(affine.DmaStart)
def dma_start(m: Machine, op: affine.DmaStart) -> None:
    ends = [(end.memref, _evaluate(m, end.map, end.indices)) for end in op.accesses]
    transfer(m, ends[:2], op.counts)


semantics(affine.Prefetch, affine.DmaWait)(wait)

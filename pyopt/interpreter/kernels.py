"""Elementwise ops on whole arrays.

`Elementwise.evaluate` defines what an op computes, and serves for any op that has no kernel here.
A test holds each kernel equal to it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..dialects import arith
from ..dialects.arith.integers import Division
from ..dialects.elementwise import Elementwise
from ..ir import Type
from ..ir.types import I1, element_type
from .elements import Array, converted, dtype_of, epsilon, is_integer, widened
from .errors import Trap
from .machine import Machine
from .values import UNDEFINED, Scalar, Tensor, any_undefined

Kernel = Callable[..., Array]


def _zero_aware(choose: np.ufunc, signs: np.ufunc) -> Kernel:
    """Orders -0 below +0, as NumPy does not."""

    def kernel(a: Array, b: Array) -> Array:
        zero = np.where(signs(np.signbit(a), np.signbit(b)), -np.abs(a), np.abs(a))
        return np.where((a == 0) & (b == 0), zero, choose(a, b))

    return kernel


def _in_double(function: Kernel) -> Kernel:
    return lambda *arrays: function(*[array.astype(np.float64) for array in arrays])


def _same(array: Array) -> Array:
    return array


KERNELS: dict[str, Kernel] = {
    "arith.addf": np.add,
    "arith.subf": np.subtract,
    "arith.mulf": np.multiply,
    "arith.divf": np.divide,
    "arith.negf": np.negative,
    "arith.maximumf": _zero_aware(np.maximum, np.logical_and),
    "arith.minimumf": _zero_aware(np.minimum, np.logical_or),
    "arith.maxnumf": _zero_aware(np.fmax, np.logical_and),
    "arith.minnumf": _zero_aware(np.fmin, np.logical_or),
    "arith.extf": _same,
    "arith.truncf": _same,
    "arith.addi": np.add,
    "arith.subi": np.subtract,
    "arith.muli": np.multiply,
    "arith.andi": np.bitwise_and,
    "arith.ori": np.bitwise_or,
    "arith.xori": np.bitwise_xor,
    "arith.trunci": _same,
    "math.absf": np.abs,
    "math.ceil": np.ceil,
    "math.floor": np.floor,
    "math.sqrt": np.sqrt,
    "math.rsqrt": _in_double(lambda x: 1 / np.sqrt(x)),
    "math.powf": _in_double(np.power),
    "math.fpowi": _in_double(np.power),
    **{
        f"math.{name}": _in_double(getattr(np, name))
        for name in ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "sin", "cos", "tanh")
    },
}
# These read their operands as signed, which an i1 is not held as.
SIGNED_KERNELS: dict[str, Kernel] = {
    "arith.maxsi": np.maximum,
    "arith.minsi": np.minimum,
    "arith.extsi": _same,
    "arith.index_cast": _same,
    "arith.sitofp": _same,
}
_RELATIONS: dict[str, Kernel] = {
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}


def _comparison(op: arith.CmpI | arith.CmpF) -> Kernel | None:
    reading, relation = op.predicate[:-2], _RELATIONS.get(op.predicate[-2:])
    if relation is None:
        return None
    if isinstance(op, arith.CmpF):
        return lambda a, b: np.where(np.isnan(a) | np.isnan(b), reading == "u", relation(a, b))
    return None if reading == "u" or element_type(op.lhs.type) is I1 else relation


def flags_of(op: Elementwise) -> set[str]:
    """The op's overflow and fast-math flags, and whatever else qualifies its result."""
    flags: set[str] = set()
    for key, value in op.properties.items():
        if key != "predicate":
            flags.update(getattr(value, "bare", key).replace(" ", "").split(","))
    return flags - {"none"}


_FAST_MATH = {"fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"}


def kernel_of(op: Elementwise) -> Kernel | None:
    types = [element_type(value.type) for value in (*op.operands, *op.results)]
    if flags_of(op) - _FAST_MATH or any(dtype_of(type).kind == "O" for type in types):
        return None
    if isinstance(op, arith.CmpI | arith.CmpF):
        return _comparison(op)
    if op.name == "arith.extui" and types[0] is I1:
        return _same
    return KERNELS.get(op.name) or (None if I1 in types else SIGNED_KERNELS.get(op.name))


def apply_to_scalars(m: Machine, op: Elementwise, scalars: Sequence[Scalar]) -> list[Scalar]:
    if isinstance(op, arith.Select):
        condition, if_true, if_false = scalars
        return [UNDEFINED if condition is UNDEFINED else if_true if condition else if_false]
    numbers: Any = scalars
    if isinstance(op, arith.Bitcast) and numbers[0] != numbers[0]:
        m.read_nan_bits = True
    if UNDEFINED in scalars and isinstance(op, Division) and scalars[1] in (UNDEFINED, 0):
        raise Trap("divides by zero or by an undefined value")
    result: Any = None if UNDEFINED in scalars else op.evaluate(*numbers)
    if result is None:
        return [UNDEFINED] * len(op.results)
    if type(result) is tuple:
        return list(result)
    if "fastmath" in op.properties and op.properties is not op.layout().defaults:
        arrays = [np.array(number) for number in (*numbers, result)]
        if _excluded_by_fast_math(m, op, arrays):
            return [UNDEFINED]
    return [result]


def apply_to_tensors(m: Machine, op: Elementwise, tensors: Sequence[Tensor]) -> list[Tensor]:
    """The operands broadcast together."""
    shape = np.broadcast_shapes(*[tensor.shape for tensor in tensors])
    m.allocate(shape)
    if isinstance(op, arith.Select):
        return [_select(*tensors)]
    kernel = kernel_of(op)
    if kernel is None:
        return _element_by_element(m, op, tensors, shape)
    arrays = [widened(tensor.data) for tensor in tensors]
    data = converted(kernel(*arrays), element_type(op.results[0].type))
    undefined = any_undefined(tensors)
    if (excluded := _excluded_by_fast_math(m, op, [*arrays, widened(data)])) is not None:
        undefined = excluded if undefined is None else undefined | excluded
    return [Tensor(data, undefined)]


def _select(condition: Tensor, if_true: Tensor, if_false: Tensor) -> Tensor:
    data = np.where(condition.data, if_true.data, if_false.data)
    if any_undefined([condition, if_true, if_false]) is None:
        return Tensor(data)
    return Tensor(data, condition.mask | np.where(condition.data, if_true.mask, if_false.mask))


def _element_by_element(
    m: Machine, op: Elementwise, tensors: Sequence[Tensor], shape: tuple[int, ...]
) -> list[Tensor]:
    m.step(int(np.prod(shape)) // 4)
    columns = [t.rearranged(lambda a: np.broadcast_to(a, shape)).scalars() for t in tensors]
    rows = [apply_to_scalars(m, op, scalars) for scalars in zip(*columns)]
    return [
        Tensor.of([row[result.index] for row in rows], shape, element_type(result.type))
        for result in op.results
    ]


def _excluded_by_fast_math(m: Machine, op: Elementwise, arrays: list[Array]) -> Array | None:
    """Where an operand or the result is of a kind that the op's flags promise away."""
    flags = flags_of(op) & _FAST_MATH
    if not flags:
        return None
    if flags - {"nnan", "ninf", "nsz"}:
        m.allow_reordering(4, _coarsest_float(op))
    excluded = np.array(False)
    for flag, test in (("nnan", np.isnan), ("ninf", np.isinf)):
        for array in arrays if flags & {flag, "fast"} else ():
            excluded = excluded | test(array)
    return excluded


def _coarsest_float(op: Elementwise) -> Type:
    types = [element_type(value.type) for value in (*op.operands, *op.results)]
    return max((type for type in types if not is_integer(type)), key=lambda t: epsilon(dtype_of(t)))

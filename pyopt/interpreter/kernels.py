"""Elementwise ops on scalars and on whole arrays.

`Elementwise.evaluate` defines what an op computes. A kernel says nothing of that: it hands whole
arrays to the op's own formula, where the formula takes them. A test holds the two equal.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..dialects import arith, math
from ..dialects.arith import casts, floats, integers
from ..dialects.elementwise import Elementwise, float_type
from ..ir import Type
from ..ir.models import Models
from ..ir.types import F64, element_type
from .elements import (
    Array,
    converted,
    dtype_of,
    epsilon,
    integers_of,
    is_integer,
    is_within,
    reinterpreted,
    widened,
)
from .errors import Trap
from .machine import Machine
from .values import UNDEFINED, Scalar, Tensor, any_undefined

# From the op and its operands' elements, the results before they are wrapped or rounded. None
# leaves the operands to `evaluate`, as when some result may be poison.
Kernel = Callable[..., Array | None]
_KERNELS: Models[Kernel] = Models(__name__)
kernel = _KERNELS.register

_FAST_MATH = {"fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"}


def _read(op: Any, *arrays: Array) -> list[Any]:
    """As the op reads its integer operands."""
    return [integers_of(a, element_type(op.operands[0].type), op.unsigned) for a in arrays]


@kernel(arith.AndI, arith.OrI, arith.XOrI, integers.Extremum, arith.CmpI)
def _total(op: Any, a: Array, b: Array) -> Any:
    return op.compute(*_read(op, a, b))


@kernel(arith.AddI, arith.SubI, arith.MulI)
def _overflowing(op: Any, a: Array, b: Array) -> Any:
    for flag in op.overflow_flags:
        unsigned, type = flag == "nuw", element_type(op.result.type)
        x, y = integers_of(a, type, unsigned), integers_of(b, type, unsigned)
        if not (is_within(-(2**31), x, 2**31) and is_within(-(2**31), y, 2**31)):
            return None  # 64 bits might not hold the exact result.
        lowest = 0 if unsigned else -(2**op.width // 2)
        exact = np.asarray(op.compute(x.astype(np.int64), y.astype(np.int64)))
        if not is_within(lowest, exact, lowest + 2**op.width):
            return None
    return _total(op, a, b)


@kernel(integers.Shift)
def _shift(op: Any, a: Array, b: Array) -> Any:
    a, b = _read(op, a, b)
    return op.shift(a, b) if is_within(0, b, op.width) and not flags_of(op) else None


@kernel(integers.Division)
def _division(op: Any, a: Array, b: Array) -> Any:
    a, b = _read(op, a, b)
    may_fail = flags_of(op) or not b.all() or (not op.unsigned and (b == -1).any())
    return None if may_fail else op.divide(a, b)


@kernel(casts.IntToInt)
def _integer_cast(op: Any, a: Array) -> Any:
    return None if flags_of(op) else _read(op, a)[0]


@kernel(casts.IntToFloat)
def _integer_to_float(op: Any, a: Array) -> Any:
    (a,) = _read(op, a)
    return a.astype(np.float64) if is_within(-(2**53), a, 2**53) else None


@kernel(arith.ExtF, arith.TruncF)
def _float_cast(op: Any, a: Array) -> Array | None:
    loses_nan = not float_type(op.result).format.has_nan and np.isnan(a).any()
    return None if loses_nan or flags_of(op) - _FAST_MATH else a


@kernel(floats.Arithmetic, arith.NegF, arith.CmpF, math.AbsF)
def _formula(op: Any, *arrays: Array) -> Any:
    return op.compute(*arrays)


@kernel(floats.FloatOp, arith.RemF)
def _looped(op: Any, *arrays: Array) -> Array:
    """For a formula that takes only numbers."""
    return np.asarray(np.frompyfunc(op.compute, len(arrays), 1)(*arrays), np.float64)


def _is_rounded_further(op: Elementwise) -> bool:
    """If so, it does not show that NumPy and the C library differ in a double's last place."""
    return element_type(op.results[0].type) is not F64


@kernel(math.Function, math.Cbrt, math.Atan2, math.CopySign, math.Ceil, math.Floor, math.Trunc)
def _namesake(op: Elementwise, *arrays: Array) -> Any:
    """NumPy has most of C's functions, under the same names."""
    function = getattr(np, op.name.removeprefix("math."), None)
    if function is None or not _is_rounded_further(op):
        return _looped(op, *arrays)
    return function(*[array.astype(np.float64) for array in arrays])


@kernel(math.PowF, math.FPowI)
def _power(op: Elementwise, base: Array, exponent: Array) -> Any:
    if isinstance(op, math.FPowI):
        exponent = integers_of(exponent, element_type(op.rhs.type), unsigned=False)
        if not is_within(-(2**53), exponent, 2**53):
            return None
    return np.float_power(base, exponent) if _is_rounded_further(op) else None


def flags_of(op: Elementwise) -> set[str]:
    """The op's overflow and fast-math flags, and whatever else qualifies its result."""
    flags: set[str] = set()
    for key, value in op.properties.items():
        if key != "predicate":
            flags.update(getattr(value, "bare", key).replace(" ", "").split(","))
    return flags - {"none"}


def apply_to_arrays(op: Elementwise, arrays: Sequence[Array]) -> Array | None:
    """The op's one result, if a kernel gives it. The operands broadcast together."""
    types = [element_type(value.type) for value in (*op.operands, *op.results)]
    if any(dtype_of(type).kind == "O" for type in types):
        return None
    if isinstance(op, arith.Bitcast):
        return reinterpreted(arrays[0], *types)
    run = _KERNELS.find(type(op))
    exact = run(op, *map(widened, arrays)) if run else None
    if exact is None:
        return None
    shape = np.broadcast_shapes(*[array.shape for array in arrays])
    return np.broadcast_to(converted(exact, types[-1]), shape)


def note_bits_read(m: Machine, numbers: Any) -> None:
    """Which NaN arithmetic gives is left open."""
    if np.any(numbers != numbers):
        m.doubt = "depends on the bits of a NaN"


def apply_to_scalars(m: Machine, op: Elementwise, scalars: Sequence[Scalar]) -> list[Scalar]:
    if isinstance(op, arith.Select):
        condition, if_true, if_false = scalars
        return [UNDEFINED if condition is UNDEFINED else if_true if condition else if_false]
    numbers: Any = scalars
    if isinstance(op, arith.Bitcast):
        note_bits_read(m, numbers[0])
    if UNDEFINED in scalars and isinstance(op, integers.Division) and scalars[1] in (UNDEFINED, 0):
        raise Trap("divides by zero or by an undefined value")
    result: Any = None if UNDEFINED in scalars else op.evaluate(*numbers)
    if result is None:
        return [UNDEFINED] * len(op.results)
    results = list(result) if type(result) is tuple else [result]
    if "fastmath" in op.properties and op.properties is not op.layout().defaults:
        arrays = [np.array(x) for x in (*numbers, *results) if not isinstance(x, int)]
        if _excluded_by_fast_math(m, op, arrays):
            return [UNDEFINED] * len(results)
    return results


def apply_to_tensors(m: Machine, op: Elementwise, tensors: Sequence[Tensor]) -> list[Tensor]:
    """The operands broadcast together."""
    shape = np.broadcast_shapes(*[tensor.shape for tensor in tensors])
    m.allocate(shape)
    if isinstance(op, arith.Select):
        return [select(*tensors)]
    arrays, undefined = [tensor.data for tensor in tensors], any_undefined(tensors)
    may_trap = undefined is not None and isinstance(op, integers.Division)
    data = None if may_trap else apply_to_arrays(op, arrays)
    if data is None:
        return _element_by_element(m, op, tensors, shape)
    if isinstance(op, arith.Bitcast):
        note_bits_read(m, arrays[0])
    if (excluded := _excluded_by_fast_math(m, op, [*arrays, data])) is not None:
        undefined = excluded if undefined is None else undefined | excluded
    return [Tensor(data, undefined)]


def select(condition: Tensor, if_true: Tensor, if_false: Tensor) -> Tensor:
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
    if "reassoc" in flags and not all(np.isfinite(widened(array)).all() for array in arrays):
        m.doubt = "may reassociate infinities and NaNs"
    excluded = np.array(False)
    for flag, test in (("nnan", np.isnan), ("ninf", np.isinf)):
        for array in arrays if flags & {flag, "fast"} else ():
            excluded = excluded | test(widened(array))
    return excluded


def _coarsest_float(op: Elementwise) -> Type:
    types = [element_type(value.type) for value in (*op.operands, *op.results)]
    return max((type for type in types if not is_integer(type)), key=lambda t: epsilon(dtype_of(t)))

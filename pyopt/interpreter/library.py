"""Calls to the print, clock and math functions that a program declares and does not define."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..dialects import math
from ..dialects.func import FunctionLike
from ..ir import Block, Op, Type
from ..ir.types import F32, F64, I64, FloatType, FunctionType, ShapedType
from . import runner
from .kernels import apply_to_scalars
from .machine import Machine
from .values import UNDEFINED, Buffer, Scalar, Tensor, packed

_CLOCK_TYPES = {"rtclock": F64, "nanoTime": I64}


def scalar_text(number: Scalar, type: Type) -> str:
    return runner.number_text(None if number is UNDEFINED else number, type)


def print_elements(
    m: Machine, printer: runner.MemRefPrinter, contents: Tensor, *layout: Any
) -> None:
    m.spend(contents.data.size * 16)  # Text is much slower to make than numbers.
    m.printed.append(printer.text(np.ma.MaskedArray(contents.data, contents.mask), *layout))


def call_function(m: Machine, callee: Op | None, arguments: Sequence[Any]) -> list[Any]:
    """Like `Machine.call`, but the callee may also be the runner's or the C library's."""
    if isinstance(callee, FunctionLike) and callee.is_external:
        results = _call_runner(m, callee.sym_name, arguments, callee.function_type)
        if results is None:
            results = _call_libm(m, callee, arguments)
        if results is not None:
            return results
    return m.call(callee, arguments)


def _call_libm(m: Machine, callee: FunctionLike, arguments: Sequence[Any]) -> list[Any] | None:
    """Runs the math op that the C library's function of this name and type computes."""
    type = callee.function_type
    for kind, name in math.LIBM_NAMES.items():
        element = {name: F64, name + "f": F32}.get(callee.sym_name)
        inputs = (element,) * len(kind.layout().operands)
        if (type.inputs, type.results) == (inputs, (element,)):
            if callee not in m.constants:
                m.constants[callee] = kind.create(Block(type.inputs).arguments, type.results)
            return apply_to_scalars(m, m.constants[callee], arguments)
    return None


def _call_runner(
    m: Machine, name: str, arguments: Sequence[Any], type: FunctionType
) -> list[Any] | None:
    """The results, or None if there is no such function of that type."""
    name, printer = name.removeprefix(runner.C_INTERFACE), runner.memref_printer(name)
    types = type.inputs
    if name in runner.CLOCKS and not types and [*type.results] == [_CLOCK_TYPES[name]]:
        return [UNDEFINED if m.is_compared else runner.CLOCKS[name]()]
    match None if type.results else arguments:
        case [] if name in runner.MARK_PRINTERS:
            m.printed.append(runner.MARK_PRINTERS[name])
        case [number] if name in runner.NUMBER_PRINTERS and not isinstance(types[0], ShapedType):
            printed = runner.NUMBER_PRINTERS[name]
            if isinstance(printed, FloatType) and isinstance(number, int):  # Lowered code's bits.
                number = printed.format.to_float(number % (1 << printed.width))
            m.printed.append(scalar_text(number, printed))
        case [flops] if name == "printFlops" and types[0] is F64:
            if not m.is_compared and flops is not UNDEFINED:
                sys.stderr.write(runner.flops_text(flops))
        case [Buffer() as buffer] if printer and _holds(types[0], printer.element):
            layout = m.address_of(buffer.allocation), buffer.offset, buffer.strides
            print_elements(m, printer, buffer.window(), *layout)
        case [Tensor() as tensor] if printer and _holds(types[0], printer.element):
            print_elements(m, printer, tensor, 0, 0, packed(tensor.shape))
        case _:
            return None
    return []


def _holds(type: Type, element: Type) -> bool:
    return isinstance(type, ShapedType) and type.element is element

"""Calls to the functions of the runner and of the C library, which a program only declares."""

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


def elements_of(
    contents: Tensor, address: int, offset: int, strides: Sequence[int]
) -> runner.Elements:
    return runner.Elements(
        np.ma.MaskedArray(contents.data, contents.mask), address, offset, strides
    )


def _elements_in(m: Machine, shaped: Buffer | Tensor) -> runner.Elements:
    if isinstance(shaped, Tensor):
        return elements_of(shaped, 0, 0, packed(shaped.shape))
    address = m.address_of(shaped.allocation)
    return elements_of(shaped.window(), address, shaped.offset, shaped.strides)


def print_elements(m: Machine, printer: runner.MemRefPrinter, elements: runner.Elements) -> None:
    m.spend(elements.array.size * 16)  # Text is much slower to make than numbers.
    m.printed.append(printer.text(elements))


def count_mismatches(m: Machine, element: Type, *pair: runner.Elements) -> Scalar:
    if any(np.ma.is_masked(each.array) for each in pair):
        return UNDEFINED
    count, report = runner.verify_elements(element, *pair)
    if not m.is_compared:
        sys.stderr.write(report)
    return count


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
    if (element := runner.verified_element(name)) and [*type.results] == [I64]:
        if len(types) != 2 or not all(_holds(each, element) for each in types):
            return None
        return [count_mismatches(m, element, *[_elements_in(m, each) for each in arguments])]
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
        case [shaped] if printer and _holds(types[0], printer.element):
            print_elements(m, printer, _elements_in(m, shaped))
        case _:
            return None
    return []


def _holds(type: Type, element: Type) -> bool:
    return isinstance(type, ShapedType) and type.element is element

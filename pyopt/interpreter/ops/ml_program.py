"""Globals that hold values. Each is kept in a buffer, as those of `memref` are."""

from __future__ import annotations

from typing import Any

from ...dialects import ml_program
from ...ir.attributes import TypedAttr
from ...ir.types import ShapedType, TensorType, element_type
from ..errors import Unsupported
from ..functions import new_buffer
from ..machine import Machine, semantics
from ..values import Tensor
from .common import constant_value

_TOKEN = 0


def _declaration(m: Machine, op: ml_program.GlobalUser) -> ml_program.Global:
    declaration = m.lookup(op, op.symbol)
    assert isinstance(declaration, ml_program.Global)
    return declaration


def _hold(m: Machine, declaration: ml_program.Global, contents: Tensor) -> None:
    type = TensorType(contents.shape, element_type(declaration.type))
    buffer = m.globals[declaration] = new_buffer(m, type, type.shape)
    buffer.window().write(..., contents)


def initial_contents(m: Machine, declaration: ml_program.Global) -> Tensor | None:
    """None if it comes from outside the program, or has none."""
    value = declaration.value
    if not isinstance(value, TypedAttr) or isinstance(value, ml_program.ExternAttr):
        return None
    held = constant_value(m, value, value.type)
    return held if isinstance(held, Tensor) else Tensor.full((), held, value.type)


@semantics(ml_program.AnyLoad)
def load(m: Machine, op: ml_program.AnyLoad) -> list[Any]:
    declaration = _declaration(m, op)
    if declaration not in m.globals:
        if declaration.value is None:
            return [m.undefined(op.result.type), _TOKEN]
        if (initial := initial_contents(m, declaration)) is None:
            raise Unsupported("cannot read a global that is defined elsewhere")
        _hold(m, declaration, initial)
    contents = m.globals[declaration].snapshot()
    return [contents if isinstance(op.result.type, ShapedType) else contents.at(()), _TOKEN]


@semantics(ml_program.AnyStore)
def store(m: Machine, op: ml_program.AnyStore) -> int:
    _hold(m, _declaration(m, op), m.tensor(op.value))
    return _TOKEN


@semantics(ml_program.Token)
def token(m: Machine, op: ml_program.Token) -> int:
    return _TOKEN

"""How long vectors are in a run. In a buffer, the lanes of each element are its last axes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..ir import Type
from ..ir.types import RankedType, VectorType, element_type

CHECKED_VSCALE = 2  # At 1, a rewrite that forgets that a vector is scalable would pass.
VSCALE = ContextVar("vscale", default=CHECKED_VSCALE)


@contextmanager
def scaled_by(vscale: int | None) -> Iterator[None]:
    """Within it, a scalable dimension is that many times its stated size. None changes nothing."""
    if vscale is not None and vscale < 1:
        raise ValueError(f"vscale must be positive, not {vscale}")
    token = VSCALE.set(vscale or VSCALE.get())
    try:
        yield
    finally:
        VSCALE.reset(token)


def shape_of(type: RankedType) -> tuple[int, ...]:
    """With the scalable sizes scaled."""
    if isinstance(type, VectorType) and type.is_scalable:
        return tuple(
            [n * VSCALE.get() if scales else n for n, scales in zip(type.shape, type.scalable)]
        )
    return type.shape


def lanes_of(element: Type) -> tuple[int, ...]:
    """A scalar has none."""
    return shape_of(element) if isinstance(element, VectorType) else ()


def scalar_of(type: Type) -> Type:
    """The type of the numbers in it, even if it is a buffer of vectors."""
    return element_type(element_type(type))

"""The index dialect's ops that are not elementwise."""

from __future__ import annotations

from ...dialects import index
from ...ir.types import INDEX
from ..machine import Machine, semantics
from .common import constant

semantics(index.Constant, index.BoolConstant)(constant)


@semantics(index.SizeOf)
def size_of(m: Machine, op: index.SizeOf) -> int:
    return INDEX.width

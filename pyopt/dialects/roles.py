"""What ops of the memref and tensor dialects are to the dialects that may not import those."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..ir import Attribute, Index, Op


class SizeQuery(Op):
    """Gives the size of its first operand along the dimension that its second names."""


class BufferCast(Op):
    """Gives its operand, a buffer, in a type that knows more or less of it."""


class SizedBuffer(Op):
    """Gives a buffer whose sizes are affine symbols if the `sizes` that it states are."""

    if TYPE_CHECKING:

        @property
        def sizes(self) -> tuple[Index, ...]: ...


class GlobalBuffer(Op):
    """Gives the buffer that a symbol names."""

    @property
    def constant_contents(self) -> Attribute | None:
        """What it holds, if that never changes."""
        raise NotImplementedError

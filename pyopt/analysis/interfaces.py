"""What the analyses ask of an op. `models` has the answers, in a module for each dialect."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

from ..ir import Attribute, Block, Op, Region, Value
from ..ir.models import Interface
from ..ir.traits import COMMUTATIVE

if TYPE_CHECKING:
    from ..dialects.shaped.sizes import Size
    from .bounds import Facts, Term

_MODELS = "pyopt.analysis.models"


class Bounded(Interface, models=_MODELS):
    """What is known of the op's results, and of the arguments of its regions.

    `index` and `size` return what the quantity equals, if they can, and may tell `facts` more.
    """

    def index(self, value: Value, facts: Facts) -> Term | None:
        return None

    def size(self, size: Size, facts: Facts) -> Term | None:
        return None

    def enter(self, block: Block, facts: Facts) -> None:
        """Tells `facts` what holds whenever this block of the op runs."""


class Aliasing(Interface, models=_MODELS):
    """Where the buffers that the op gives come from. It lets none of its operands escape."""

    def viewed(self, result: Value) -> Value | None:
        """The operand whose memory the result refers to."""
        return None

    def is_fresh(self, result: Value) -> bool:
        """Whether the result is memory that nothing else refers to yet."""
        return False

    def global_name(self, result: Value) -> Hashable | None:
        """Equal for results that are one global buffer."""
        return None


class Addressed(Interface, models=_MODELS):
    """Loads or stores no more than a box of its buffer; by default, the element at `indices`."""

    def corner(self, facts: Facts) -> Sequence[Term]:
        """The subscripts of the box's first element."""
        indices: Sequence[Value] = self.op.indices
        return indices

    @property
    def extents(self) -> Sequence[int] | None:
        """Along the buffer's last dimensions, if they are known. Along the others they are 1."""
        return ()


class Partial(Interface, models=_MODELS):
    """MLIR counts the op as pure, but running it on some operands may crash or mislead."""

    @property
    def is_defined(self) -> bool:
        """Whether its operands are proved to be none of those."""
        raise NotImplementedError


class Call(Interface, models=_MODELS):
    """Runs the function that a symbol names, and gives what that returns."""

    op: Op

    @property
    def callee(self) -> str | Attribute:
        raise NotImplementedError

    @property
    def arguments(self) -> Sequence[Value]:
        return self.op.operands


class Function(Interface, models=_MODELS):
    """A symbol that calls may name."""

    op: Op
    exit: type[Op]  # The terminator that returns its operands.
    branch: Callable[[Block, Sequence[Value]], Op] | None = None  # If its blocks use no `cf.br`.

    @property
    def body(self) -> Region:
        """It has no blocks if the function is defined elsewhere."""
        return self.op.regions[0]


class Combiner(Interface, models=_MODELS):
    """A binary op that a reduction may repeat."""

    @property
    def identity(self) -> Attribute:
        """The right operand that leaves the left one as it is, but for the sign of a zero."""
        raise NotImplementedError

    @property
    def absorbing(self) -> Attribute | None:
        """The operand that is the result, whatever the other is."""
        return None

    @property
    def commutes(self) -> bool:
        return bool(self.op.traits & COMMUTATIVE)

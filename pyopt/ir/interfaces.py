"""What passes may ask of an op without knowing its name.

An op class inherits an interface and supplies its members, as fields or as properties.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

from .core import Block, Op, Region, Value
from .folding import Index
from .types import TENSORS

if TYPE_CHECKING:
    from .builder import Builder


class DestinationStyle(Op):
    """Writes into its `inits`: in place for buffers, and into one result for each tensor."""

    has_size_operands = False  # Which must then be kept in step with its types.

    @property
    def init_positions(self) -> range:
        """Where the inits are among the operands."""
        raise NotImplementedError

    @property
    def inits(self) -> tuple[Value, ...]:
        positions = self.init_positions
        return self.operands[positions.start : positions.stop]

    def verify_sizes(self) -> None:
        """Raises if the static sizes of its operands contradict each other."""
        self.verify()

    def tied_init(self, result: Value) -> Value:
        return self.operands[self.init_positions[result.index]]

    def tied_result(self, position: int) -> Value | None:
        """The result that the operand at `position` is the destination of."""
        positions = self.init_positions
        is_tensor = isinstance(self.operands[position].type, TENSORS)
        tied = is_tensor and position in positions
        return self.results[position - positions.start] if tied else None


class SliceLike(Op):
    """Names a box of a tensor or a buffer."""

    if TYPE_CHECKING:

        @property
        def offsets(self) -> tuple[Index, ...]: ...
        @property
        def sizes(self) -> tuple[Index, ...]: ...
        @property
        def strides(self) -> tuple[Index, ...]: ...


class ShapedResults(Op):
    """Can compute the sizes of its results from its operands alone."""

    def result_sizes(self, b: Builder) -> Sequence[Sequence[Index]] | None:
        """One list a result, built with `b`; None if they cannot be told."""
        raise NotImplementedError


class PartlyConstant(Op):
    """Some of its results may be known indices, though the op as a whole does not fold."""

    def used_static_results(self) -> list[tuple[Value, int]]:
        raise NotImplementedError


class LoopLike(Op):
    """Runs its regions repeatedly. What does not apply to a kind of loop is empty."""

    @property
    def loop_regions(self) -> Sequence[Region]:
        return self.regions

    @property
    def induction_vars(self) -> Sequence[Value]:
        return ()

    @property
    def bounds(self) -> Sequence[tuple[Index, Index, Index]]:
        """The lower bound, upper bound and step of each induction variable, if they are plain."""
        return ()

    @property
    def is_unsigned(self) -> bool:
        """Whether its bounds are compared as unsigned numbers."""
        return False

    @property
    def loop_inits(self) -> Sequence[Value]:
        """The first values of what the loop carries."""
        return ()

    @property
    def iter_args(self) -> Sequence[Value]:
        """What the loop carries, as its body sees it."""
        return ()

    @property
    def yielded(self) -> Sequence[Value]:
        """What the loop carries, as its body leaves it."""
        return ()


class Branch(Op):
    """A terminator that passes operands to its successors' arguments."""

    def successor_positions(self, successor: int) -> range:
        """Where the operands that go to that successor are."""
        raise NotImplementedError

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        raise NotImplementedError

    def may_jump(self, successor: int, known: Callable[[Value], int | None]) -> bool:
        """False if the integers that are `known` of its operands rule that successor out."""
        return True

    def successor_operands(self, successor: int) -> tuple[Value, ...]:
        positions = self.successor_positions(successor)
        return self.operands[positions.start : positions.stop]


def ensure_terminator(region: Region, terminator: type[Op]) -> Region:
    """Adds the block and the terminator that a custom form may leave out."""
    block = region.blocks[-1] if region.blocks else region.append(Block())
    if not block.has_terminator:
        block.append(terminator.create())
    return region

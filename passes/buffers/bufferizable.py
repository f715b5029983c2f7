"""What an op tells one-shot bufferization: how it uses its operands' buffers, and what it becomes.

@Bufferizable.model(Scale)
class ScaleModel(DestinationModel):
    def bufferize(self, rw, buffers):
        rw.insert(ScaleInPlace(buffers.of(self.op.init), self.op.factor))
        buffers.replace(self.op, buffers.of(self.op.init))
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from pyopt.dialects.flow import RegionBranch
from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Block, Op, Region, Value
from pyopt.ir.core import Use
from pyopt.ir.interfaces import DestinationStyle
from pyopt.ir.models import Interface
from pyopt.ir.traits import WRAPPER
from pyopt.ir.types import UnrankedTensorType
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Rewriter

if TYPE_CHECKING:
    from .one_shot.analysis import Analysis
    from .one_shot.buffers import Buffers
    from .one_shot.flow import Flow
    from .one_shot.types import BufferType, BufferTypes

# A value's buffer is the "same" as an operand's, is "either" that or another operand's, or only
# "overlaps" it, as a slice does.
Relation = Literal["same", "either", "overlaps"]


class Alias(NamedTuple):
    """A value that shares an operand's buffer, if the operand is used in place."""

    value: Value
    relation: Relation = "same"


class Source(NamedTuple):
    """An `Alias` seen from the other end: the operand whose buffer a value shares."""

    use: Use
    relation: Relation

    @property
    def value(self) -> Value:
        return operand_at(self.use)


def operand_at(use: Use) -> Value:
    return use[0].operands[use[1]]


def tensor_uses(op: Op) -> list[Use]:
    return [(op, position) for position, value in enumerate(op.operands) if is_tensor(value)]


def region_arguments(op: Op) -> list[Value]:
    return [value for region in op.regions for block in region.blocks for value in block.arguments]


def outermost(op: Op) -> Op:
    """The op, or the one that wraps it and may hold nothing else."""
    parent = op.parent_op
    return parent if parent and parent.traits & WRAPPER else op


def explain_copy(op: Op, what_and_why: str) -> None:
    explain("use_in_place", op, Declined(what_and_why))


class Bufferizable(Interface, models="pyopt.passes.buffers.models"):
    """By default an op reads its tensors, writes none, and gives results of their own.

    A `position` is that of a tensor operand. A `value` is a tensor result of the op, or an
    argument of one of its blocks.
    """

    op: Op
    flow: Flow  # For questions about other ops.
    allows_branches = False  # Whether its regions may have several blocks.
    mixed_spaces = "incoming operands of block argument have inconsistent memory spaces"

    @property
    def delegate(self) -> Op:
        """The op that does the work: this one, unless it only wraps another, as a mask does."""
        return self.op

    # Before any decision.

    def partners(self) -> Sequence[Op]:
        """The ops without which it cannot be bufferized."""
        return ()

    def has_tensors(self) -> bool:
        op = self.op
        return any(map(is_tensor, (*op.results, *op.operands, *region_arguments(op))))

    def reads(self, position: int) -> bool:
        """Whether the op itself needs the operand's elements."""
        return True

    def writes(self, position: int) -> bool:
        """Whether it would overwrite the operand's buffer."""
        return False

    def aliases(self, position: int) -> Sequence[Alias]:
        return ()

    def sources(self, value: Value) -> Sequence[Source]:
        """The inverse of `aliases`, which may be those of terminators inside the op."""
        block = value.owner
        if isinstance(block, Block) and not block.is_entry:
            return [Source(use, "either") for use in self.flow.arrivals(value)]
        return [
            Source(use, alias.relation)
            for use in tensor_uses(self.op)
            for alias in self.aliases(use[1])
            if alias.value is value
        ]

    def is_undefined(self, result: Value) -> bool:
        """Whether the result is a new buffer that nothing has been written to."""
        return False

    def is_writable(self, value: Value) -> bool:
        return value.owner is self.op

    def shared_results(self) -> Iterable[tuple[Value, Value]]:
        """The pairs of results that may share a buffer, though it be no operand's."""
        return ()

    def must_be_in_place(self, position: int) -> bool:
        """Whether a conflict must be resolved by copying somewhere else."""
        return isinstance(self.op.operands[position].type, UnrankedTensorType)

    def is_elementwise(self, read: int, write: int) -> bool:
        """Whether each element of one operand is read before that of the other is written."""
        return False

    def repeats(self, region: Region) -> bool:
        return isinstance(self.op, RegionBranch) and self.op.repeats(region)

    def is_parallel(self, region: Region) -> bool:
        return False

    def precheck(self) -> None:
        """Raises if the op cannot be analysed."""

    # After the analysis.

    def check(self, analysis: Analysis) -> None:
        """Raises if the decisions do not suit the op."""

    def extra_copies(self, analysis: Analysis) -> Iterable[tuple[Use, str]]:
        """The operands of its terminators that must be copied too, each with the reason."""
        return ()

    # Rewriting.

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        """The type that the value's buffer will have. Asked before the op is bufferized."""
        sources = self.sources(value)
        if sources and sources[0].relation != "overlaps":
            return types.joined(value, [source.use for source in sources], self.mixed_spaces)
        return types.unknown(value)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        """Rewrites the op onto buffers, all in place: the copies have been made by now."""
        raise NotImplementedError


class DestinationModel(Bufferizable):
    """Updates each init, which becomes its result."""

    op: DestinationStyle

    def writes(self, position: int) -> bool:
        return position in self.op.init_positions

    def aliases(self, position: int) -> Sequence[Alias]:
        result = self.op.tied_result(position)
        return [Alias(result)] if result else ()


class ViewModel(Bufferizable):
    """Its result is its first operand's memory, seen in another way."""

    relation: Relation = "same"

    def reads(self, position: int) -> bool:
        return position != 0

    def aliases(self, position: int) -> Sequence[Alias]:
        return () if position else [Alias(self.op.results[0], self.relation)]


class CopyingModel(Bufferizable):
    """Copies its first operand into its second, or into a part of that."""

    _is_there = False  # If so, the copy is of a buffer onto itself, and folds away.

    def check(self, analysis: Analysis) -> None:
        self._is_there = analysis.is_computed_in_target(self.op)

    def copy(self, rw: Rewriter, buffers: Buffers, source: Value, target: Value) -> None:
        if not self._is_there:
            explain_copy(self.op, "operand 0 is copied, since it is not computed in operand 1")
        buffers.copy(rw, source, target)


class UnknownModel(Bufferizable):
    """Of an op that stays on tensors: it may do anything to any of them."""

    allows_branches = True

    def writes(self, position: int) -> bool:
        return True

    def aliases(self, position: int) -> Sequence[Alias]:
        entries = [region.entry for region in self.op.regions if region.blocks]
        values = [*self.op.results, *[value for block in entries for value in block.arguments]]
        return [Alias(value, "overlaps") for value in values if is_tensor(value)]

    def sources(self, value: Value) -> Sequence[Source]:
        return ()

    def is_writable(self, value: Value) -> bool:
        return False

    def must_be_in_place(self, position: int) -> bool:
        return False

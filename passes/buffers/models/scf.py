"""Structured control flow.

A loop counts as one write to each tensor that it carries, so its body may treat its arguments as
its own. That holds as long as it yields only those, or buffers that it made.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from pyopt.dialects import bufferization, scf, tensor
from pyopt.dialects.flow import RegionBranch
from pyopt.dialects.scf.trips import trip_count
from pyopt.dialects.shaped.base import is_tensor
from pyopt.dialects.shaped.casts import cast_to
from pyopt.ir import Op, Region, Value
from pyopt.ir.core import NO_ATTRIBUTES, Use
from pyopt.rewrite import Rewriter

from ..bufferizable import (
    Alias,
    Bufferizable,
    DestinationModel,
    Source,
    UnknownModel,
    operand_at,
    tensor_uses,
)
from ..one_shot.analysis import Analysis, Group
from ..one_shot.buffers import Buffers
from ..one_shot.types import BufferType, BufferTypes

_FOREIGN = "the loop would carry a buffer that is not its own"
_MIXED = "init_arg and yielded value bufferize to inconsistent memory spaces"


@Bufferizable.model(scf.Yield, scf.Condition)
class TerminatorModel(Bufferizable):
    def must_be_in_place(self, position: int) -> bool:
        """A copy here would be a new buffer that leaves the region."""
        return True

    def _receiver(self, position: int) -> Value:
        parent = self.op.parent_op
        assert isinstance(parent, RegionBranch)
        return parent.receivers(self.op, position)[0]

    def aliases(self, position: int) -> Sequence[Alias]:
        parent = self.op.parent_op
        assert parent is not None
        is_choice = isinstance(self.flow.model(parent), ChoiceModel)
        return [Alias(parent.results[position], "either")] if is_choice else ()

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        values = list(op.operands)
        for _, i in tensor_uses(op):
            values[i] = cast_to(rw, buffers.of(values[i]), buffers.types.of(self._receiver(i)))
        rw.replace(op, op.create(values))


class ChoiceModel(Bufferizable):
    """Of an op that runs one of its regions, and gives what that yields."""

    op: RegionBranch

    def sources(self, value: Value) -> Sequence[Source]:
        if not value.producer:
            return super().sources(value)
        ends = [edge.source for edge in self.op.edges() if edge.source is not self.op]
        return [Source((end, value.index), "either") for end in ends]

    def is_writable(self, value: Value) -> bool:
        return True

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        types = buffers.types_of(op.results)
        for region in op.regions:
            for block in region.blocks:
                buffers.retype_block(block)
        op.attributes = NO_ATTRIBUTES
        buffers.retype(op.results, types)


@Bufferizable.model(scf.If)
class IfModel(ChoiceModel):
    mixed_spaces = "inconsistent memory space on then/else branches"


@Bufferizable.model(scf.IndexSwitch)
class SwitchModel(ChoiceModel):
    mixed_spaces = "inconsistent memory space on switch cases"


@Bufferizable.model(scf.ExecuteRegion)
class ExecuteRegionModel(SwitchModel):
    allows_branches = True


class _LoopModel(Bufferizable):
    op: scf.For | scf.While

    @property
    def _first_init(self) -> int:
        return len(self.op.operands) - len(self.op.loop_inits)

    def writes(self, position: int) -> bool:
        return True

    def is_writable(self, value: Value) -> bool:
        return True

    def _passes(self) -> Iterable[tuple[Op, int, Sequence[Value]]]:
        """Each terminator, where the carried values start in it, and its block's arguments."""
        raise NotImplementedError

    def _changed(self, end: Op, start: int, arguments: Sequence[Value]) -> list[int]:
        """Which of the tensors that a block passes on are not the buffers that it got."""
        return [
            i
            for i, value in enumerate(end.operands[start:])
            if is_tensor(value)
            and not (i < len(arguments) and self.flow.are_same(value, arguments[i]))
        ]

    def _keeps(self, i: int) -> bool:
        return all(
            i < len(arguments)
            and start + i < len(end.operands)
            and self.flow.are_same(end.operands[start + i], arguments[i])
            for end, start, arguments in self._passes()
        )

    def aliases(self, position: int) -> Sequence[Alias]:
        op = self.op
        i = position - self._first_init
        if i >= len(op.results) or op.results[i].type is not op.operands[position].type:
            return ()
        return [Alias(op.results[i], "same" if self._keeps(i) else "overlaps")]

    def sources(self, value: Value) -> Sequence[Source]:
        """Unlike the default, this does not ask about every other operand."""
        position = self._first_init + value.index
        if not value.producer or position >= len(self.op.operands):
            return ()
        return [Source((self.op, position), alias.relation) for alias in self.aliases(position)]

    def check(self, analysis: Analysis) -> None:
        if analysis.options.allow_return_allocs_from_loops:
            return
        for end, start, arguments in self._passes():
            for i in self._changed(end, start, arguments):
                what = "Condition arg" if start else "Yield operand"
                raise end.plain_error(
                    f"{what} #{i} is not equivalent to the corresponding iter bbArg"
                )

    def _foreign(self, end: Op, own: Sequence[Value], analysis: Analysis) -> Iterator[Use]:
        """What `end` yields that may be read-only, or be the buffer of something else."""
        region = end.block.region
        taken: set[Group] = set()
        for use in tensor_uses(end):
            group = analysis.group(operand_at(use))
            others = (value for value in group.values if value not in own[use[1] : use[1] + 1])
            if (
                group in taken
                or any(_is_outside(value, region) for value in others)
                or (group.read_only and self._may_write(use[1], analysis))
            ):
                yield use
            else:
                taken.add(group)

    def _may_write(self, i: int, analysis: Analysis) -> bool:
        """Whether a later iteration may write to what is yielded there."""
        return analysis.is_written_to(self.op.iter_args[i])

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        blocks = [region.entry for region in op.regions]
        types = [buffers.types_of(block.arguments) for block in blocks]
        result_types = buffers.types_of(op.results)
        inits = list(map(buffers.of, op.loop_inits))
        inits = [cast_to(rw, *pair) for pair in zip(inits, buffers.types_of(op.iter_args))]
        rw.set_operands(op, [*op.operands[: self._first_init], *inits])
        for block, argument_types in zip(blocks, types):
            buffers.retype(block.arguments, argument_types, rw.at(start=block))
        buffers.retype(op.results, result_types)


def _is_outside(value: Value, region: Region) -> bool:
    """Whether the value is defined outside the region, or is one of its own arguments."""
    return not region.contains(value.block) or value.owner is region.entry


@Bufferizable.model(scf.For)
class ForModel(_LoopModel):
    op: scf.For

    def _passes(self) -> Iterable[tuple[Op, int, Sequence[Value]]]:
        return [(self.op.body.entry.terminator, 0, self.op.iter_args)]

    def reads(self, position: int) -> bool:
        """A loop that never runs gives its inits as they are."""
        op = self.op
        argument = op.iter_args[position - self._first_init]
        runs = trip_count(*op.bounds[0], unsigned=op.is_unsigned)
        return not runs or self.flow.is_read(argument)

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        op = self.op
        if value.producer:
            return types.of(op.iter_args[value.index])
        i = value.index - 1
        feeds = [(op, self._first_init + i), (op.body.entry.terminator, i)]
        return types.joined(value, feeds, _MIXED)

    def _may_write(self, i: int, analysis: Analysis) -> bool:
        """So may the users of the result."""
        users = (use[0] for use in self.flow.risky_uses([self.op.results[i]]))
        return super()._may_write(i, analysis) or any(map(self.flow.knows, users))

    def extra_copies(self, analysis: Analysis) -> Iterable[tuple[Use, str]]:
        end = self.op.body.entry.terminator
        return [(use, _FOREIGN) for use in self._foreign(end, self.op.iter_args, analysis)]


@Bufferizable.model(scf.While)
class WhileModel(_LoopModel):
    op: scf.While

    def _passes(self) -> Iterable[tuple[Op, int, Sequence[Value]]]:
        before, after = self.op.before.entry, self.op.after.entry
        return [(before.terminator, 1, before.arguments), (after.terminator, 0, after.arguments)]

    def extra_copies(self, analysis: Analysis) -> Iterable[tuple[Use, str]]:
        op, after = self.op, self.op.after.entry
        uses = [use for use in tensor_uses(op.condition) if not self._keeps(use[1] - 1)]
        # The condition's copies protect the second region, but not the first one's own writes.
        foreign = self._foreign(after.terminator, after.arguments, analysis)
        uses += [use for use in foreign if self._may_write(use[1], analysis)]
        return [(use, _FOREIGN) for use in uses]

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return types.joined(value, self.op.feeds()[value], _MIXED)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        self.op.attributes = NO_ATTRIBUTES
        super().bufferize(rw, buffers)


@Bufferizable.model(scf.Forall)
class ForallModel(DestinationModel):
    op: scf.Forall

    def partners(self) -> Sequence[Op]:
        return list(self.op.in_parallel.children())

    def is_writable(self, value: Value) -> bool:
        """An output that nothing is inserted into must come out as it went in."""
        return value.owner is self.op or any(
            isinstance(op, tensor.ParallelInsertSlice) and op.dest is value for op in value.users
        )

    def repeats(self, region: Region) -> bool:
        return any(trip_count(*bounds) not in (0, 1) for bounds in self.op.bounds)

    is_parallel = repeats

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return types.of(self.op.outputs[value.index - (0 if value.producer else self.op.rank)])

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, body = self.op, self.op.body.entry
        shared, inside = list(map(buffers.of, op.outputs)), rw.at(start=body)
        for argument, buffer in zip(op.iter_args, shared):
            rw.replace_uses(argument, inside.value(bufferization.ToTensor(buffer, argument.type)))
        body.erase_arguments([argument.index for argument in op.iter_args])
        rw.update(op, outputs=())
        rw.insert(op.create(op.operands, (), op.properties, op.attributes, [op.body.take()]))
        buffers.replace(op, *shared)


@Bufferizable.model(scf.Parallel)
class ParallelModel(UnknownModel):
    def is_parallel(self, region: Region) -> bool:
        return True

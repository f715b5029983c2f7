"""Freeing buffers by ownership.

Each buffer comes with an `i1` that tells whether the current block must free it. A block ends with
one `bufferization.dealloc` of all that it may own, which retains what is still needed and says who
owns that now. Those flags travel beside the buffers, as more arguments and results.

A function never owns its arguments, and always owns what it returns.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.analysis.dominance import post_order
from pyopt.analysis.interfaces import Call
from pyopt.analysis.liveness import Liveness
from pyopt.dialects import arith, bufferization, cf, func, memref, scf
from pyopt.dialects.flow import RegionBranch
from pyopt.dialects.memref.layouts import STRIDED
from pyopt.dialects.scf.building import choose
from pyopt.dialects.shaped.base import is_buffer
from pyopt.ir import Block, Builder, Op, Region, Value, constant_int
from pyopt.ir.attributes import FALSE, TRUE, DictionaryAttr, StridedLayoutAttr
from pyopt.ir.folding import same_index
from pyopt.ir.interfaces import Branch
from pyopt.ir.symbols import SymbolTables, visibility_of
from pyopt.ir.traits import TERMINATOR, WRAPPER
from pyopt.ir.types import BUFFERS, I1, FunctionType, MemRefType, UnrankedMemRefType
from pyopt.pipeline import register_pass

from ..bufferizable import region_arguments

MANUAL = "bufferization.manual_deallocation"


@register_pass("ownership-based-buffer-deallocation", title="OwnershipBasedBufferDeallocationPass")
def ownership_based_buffer_deallocation(
    root: Op, *, private_function_dynamic_ownership: bool = False
) -> None:
    """Free every allocation, with `bufferization.dealloc` at the ends of blocks.

    A function that may not own a buffer that it returns clones it. With
    `private-function-dynamic-ownership`, a private one instead returns an `i1` that says which.
    """
    symbols = SymbolTables()
    for function in root.walk(func.Func):
        if not function.is_external:
            _Owners(function, symbols, private_function_dynamic_ownership).run()


def _buffers(values: Iterable[Value]) -> list[Value]:
    return list(filter(is_buffer, values))


def _flag(b: Builder, value: bool) -> Value:
    return b.value(arith.Constant(TRUE if value else FALSE))


class _Owners:
    def __init__(self, function: func.Func, symbols: SymbolTables, private_flags: bool) -> None:
        self.function, self.symbols, self.private_flags = function, symbols, private_flags
        self.liveness = Liveness(function, is_buffer)
        self.positions = {op: i for i, op in enumerate(function.walk())}
        # None where a buffer may be one of several whose flags differ.
        self.flags: dict[tuple[Value, Block], Value | None] = {}
        self.to_free: dict[Block, list[Value]] = {}

    def run(self) -> None:
        function = self.function
        self._region(function.body)
        if self._returns_flags(function):
            signature = function.function_type
            extra = [I1 for type in signature.results if isinstance(type, BUFFERS)]
            function.update(
                function_type=FunctionType(signature.inputs, [*signature.results, *extra])
            )
            if function.res_attrs:
                function.update(res_attrs=[*function.res_attrs, *[DictionaryAttr({})] * len(extra)])

    def _returns_flags(self, function: Op | None) -> bool:
        if not isinstance(function, func.Func) or function.is_external:
            return False
        return self.private_flags and visibility_of(function) == "private"

    def _region(self, region: Region) -> None:
        order = post_order(region.entry)[::-1] if region.blocks else []
        ranks = {block: i for i, block in enumerate(order)}
        if any(ranks[after] <= ranks[block] for block in order for after in block.successors):
            raise self.function.plain_error("Only structured control-flow loops are supported.")
        for block in order + [block for block in region.blocks if block not in ranks]:
            for op in block:
                for inner in () if op.traits & WRAPPER else op.regions:
                    self._region(inner)
            self._block(block)

    def _sorted(self, values: Iterable[Value]) -> list[Value]:
        def key(value: Value) -> tuple[int, int, int]:
            if value.producer:
                return 1, self.positions[value.producer], value.index
            return 0, value.index, self.positions[value.block.terminator]

        return sorted(values, key=key)

    def _own(self, buffer: Value, flag: Value | None, block: Block) -> None:
        self.flags[buffer, block] = flag
        self.to_free[block].append(buffer)

    def _block(self, block: Block) -> None:
        self.to_free[block] = []
        ops, start = list(block), Builder(start=block)
        for buffer in self._sorted(self.liveness.live_in[block]):
            if buffer.block.parent is block.parent:
                self._own(buffer, self._inherited(buffer, block), block)
            else:
                self.flags[buffer, block] = _flag(start, False)
        is_first = block is self.function.body.entry
        for buffer in _buffers(block.arguments):
            flag = _flag(start, False) if is_first else block.add_argument(I1, buffer.location)
            self._own(buffer, flag, block)
        for op in ops:
            self._op(op)

    def _inherited(self, buffer: Value, block: Block) -> Value | None:
        """The flag that a buffer has on leaving the block that defines it."""
        flag = self.flags.get((buffer, buffer.block))
        return flag or _flag(Builder(start=block), False)

    def _op(self, op: Op) -> None:
        block = op.block
        _check(op)
        self._effects(op)
        if call := Call.of(op):
            self._call(op, self._returns_flags(self.symbols.lookup(op, call.callee)))
        elif isinstance(op, func.CallIndirect):
            self._call(op, returns_flags=False)
        elif isinstance(op, cf.CondBr):
            self._two_way_branch(op)
        elif isinstance(op, Branch):
            self._jump(op)
        elif op.traits & TERMINATOR:
            self._exit(op)
        elif isinstance(op, RegionBranch):
            self._regions(op)
        for result in _buffers(op.results):
            if (result, block) not in self.flags:
                self.flags[result, block] = self._flag_of_view(op)

    def _flag_of_view(self, op: Op) -> Value | None:
        """A result that is no allocation may be any of the op's operands."""
        keys = [(buffer, buffer.block) for buffer in _buffers(op.operands)]
        flags = [self.flags[key] for key in keys if key in self.flags]
        if not flags:
            return _flag(Builder(before=op), False)
        first = flags[0]
        agree = first and all(flag and same_index(flag, first) for flag in flags)
        return first if agree and not isinstance(op, arith.Select) else None

    def _effects(self, op: Op) -> None:
        block = op.block
        for kind, buffer in op.effects() or ():
            if buffer is None or not is_buffer(buffer):
                continue
            if kind == "free" and MANUAL not in op.attributes:
                raise op.plain_error("memory free side-effect on MemRef value not supported!")
            if kind == "free" and (flag := self.flags.get((buffer, block))):
                b = Builder(before=op)
                is_foreign = b.value(arith.XOrI(flag, _flag(b, True)))
                b.insert(cf.Assert(is_foreign, "expected that the block does not have ownership"))
            elif kind == "allocate":
                is_ours = MANUAL not in op.attributes and not isinstance(op, memref.Alloca)
                start = Builder(start=block, location=op.location)
                self.flags[buffer, block] = _flag(start, is_ours)
                if is_ours:
                    self.to_free[block].append(buffer)

    def _add_flag_results(self, op: Op) -> None:
        for buffer in _buffers(op.results):
            op.results += (Value(I1, op, len(op.results)),)
            self._own(buffer, op.results[-1], op.block)

    def _call(self, op: Op, returns_flags: bool) -> None:
        if returns_flags:
            self._add_flag_results(op)
            op.set_property("res_attrs", None)
            return
        owned = _flag(Builder(before=op), True)
        for buffer in _buffers(op.results):
            self._own(buffer, owned, op.block)

    def _regions(self, op: RegionBranch) -> None:
        """The regions only borrow what they are passed."""
        borrowed = _flag(Builder(start=op.block, location=op.location), False)
        entry = next(edge for edge in op.edges() if edge.source is op)
        _append_operands(op, [borrowed for _ in _buffers(entry.values)])
        self._add_flag_results(op)

    # The ends of blocks.

    def _exit(self, op: Op) -> None:
        b, parent = Builder(before=op), op.parent_op
        passes_flags = parent is not self.function or self._returns_flags(parent)
        if not passes_flags:
            op.set_operands([self._owned(b, v) if is_buffer(v) else v for v in op.operands])
        buffers, flags = self._candidates(b)
        retained = _buffers(op.operands)
        if buffers or retained:
            updated = self._release(b, buffers, flags, retained)
            _append_operands(op, updated if passes_flags else ())

    def _jump(self, op: Branch) -> None:
        b = Builder(before=op)
        self._release_towards(op, 0, b, *self._candidates(b))

    def _two_way_branch(self, op: cf.CondBr) -> None:
        b, condition = Builder(before=op), op.condition
        buffers, flags = self._candidates(b)
        taken = [b.value(arith.AndI(flag, condition)) for flag in flags]
        if_true = self._release_towards(op, 0, b, buffers, taken)
        skipped = [
            b.value(arith.AndI(flag, b.value(arith.XOrI(_flag(b, True), condition))))
            for flag in flags
        ]
        for buffer, flag in self._release_towards(op, 1, b, buffers, skipped).items():
            if buffer in if_true:
                self.flags[buffer, op.block] = b.value(
                    arith.Select(condition, if_true[buffer], flag)
                )

    def _release_towards(
        self, op: Branch, successor: int, b: Builder, buffers: list[Value], flags: list[Value]
    ) -> dict[Value, Value]:
        """Frees what a successor does not need, and gives the flags of what it does."""
        passed = op.successor_operands(successor)
        retained = _buffers(passed) + self._sorted(self.liveness.live_in[op.successors[successor]])
        updated = self._release(b, buffers, flags, retained)
        latest = dict(zip(retained, updated))
        if isinstance(op, cf.CondBr):  # Of a buffer's equal flags, mlir-opt passes the last here.
            updated = [latest[buffer] for buffer in retained]
        op.set_successor_operands(successor, [*passed, *updated[: len(_buffers(passed))]])
        return latest

    def _candidates(self, b: Builder) -> tuple[list[Value], list[Value]]:
        """The allocations behind all that the block may own, and their flags."""
        bases, flags = [], []
        for buffer in self.to_free[b.block]:
            flag = self.flags[buffer, b.block]
            assert flag is not None
            if isinstance(buffer.type, UnrankedMemRefType):
                scalar = MemRefType(
                    (), buffer.type.element, StridedLayoutAttr([], 0), buffer.type.memory_space
                )
                buffer = b.value(memref.ReinterpretCast(buffer, 0, (), (), scalar))
            if STRIDED.accepts(buffer.type):
                buffer = b.insert(memref.ExtractStridedMetadata(buffer)).base_buffer
            bases.append(buffer)
            flags.append(flag)
        return bases, flags

    def _release(
        self, b: Builder, buffers: list[Value], flags: list[Value], retained: list[Value]
    ) -> Sequence[Value]:
        updated = b.insert(bufferization.Dealloc(buffers, flags, retained)).results
        for buffer, flag in zip(retained, updated):
            self.flags[buffer, b.block] = flag
        return updated

    def _owned(self, b: Builder, buffer: Value) -> Value:
        """The buffer if the block owns it, or else a clone."""
        flag = self.flags[buffer, b.block] or self._flag_of_choice(b, buffer)
        if flag is None:
            owned = b.value(bufferization.Clone(buffer))
        elif constant_int(flag):
            return buffer
        else:
            (owned,) = choose(
                b,
                flag,
                [buffer.type],
                then=lambda _: [buffer],
                otherwise=lambda b: [b.value(bufferization.Clone(buffer))],
            )
        self._own(owned, _flag(b, True), b.block)
        return owned

    def _flag_of_choice(self, b: Builder, buffer: Value) -> Value | None:
        op = buffer.owner
        if not isinstance(op, arith.Select):
            return None
        first, second = [self.flags.get((choice, b.block)) for choice in op.operands[1:]]
        if first is None or second is None:
            return None
        return b.value(arith.Select(op.operands[0], first, second))


def _append_operands(op: Op, values: Sequence[Value]) -> None:
    """Adds them to the op's last group of operands."""
    if values:
        layout = op.layout()
        *_, last = layout.operands
        op.update(**{last.name: [*layout.operand_groups(op)[-1], *values]})


def _check(op: Op) -> None:
    effects = op.effects()
    has_buffers = _buffers([*op.operands, *op.results, *region_arguments(op)])
    if isinstance(op, scf.InParallel) and op.children():
        raise op.plain_error("only supported when nested region is empty")
    if isinstance(op, scf.ReduceReturn) and has_buffers:
        raise op.plain_error("only supported when operand is not a MemRef")
    if len(op.successors) > 1 and not isinstance(op, cf.CondBr):
        raise op.plain_error("Terminators with more than one successor are not supported!")
    if not has_buffers:
        return
    if isinstance(op, bufferization.Dealloc):
        raise op.plain_error("No deallocation operations must be present when running this pass!")
    if effects is None and not Call.of(op) and not isinstance(op, func.CallIndirect):
        raise op.plain_error("ops with unknown memory side effects are not supported")
    if op.regions and _buffers(op.results) and not isinstance(op, RegionBranch):
        raise op.plain_error(
            "All operations with attached regions need to implement the RegionBranchOpInterface."
        )

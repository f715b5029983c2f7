"""Runs blocks and calls, and dispatches each op to its semantics."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf, prod, sqrt
from time import thread_time
from typing import Any, NamedTuple, Protocol

import numpy as np

from ..dialects.elementwise import UndefinedBehaviour
from ..dialects.func import FunctionLike
from ..ir import Attribute, Block, Index, Op, Region, Type, Value
from ..ir.interfaces import Branch, LoopLike
from ..ir.models import Models
from ..ir.symbols import SymbolTables
from ..ir.traits import UNREGISTERED
from ..ir.types import RankedType, ShapedType, TensorType, VectorType
from .elements import dtype_of, epsilon
from .errors import OverBudget, Stopped, Trap, UndefinedUse, Unsupported
from .lanes import shape_of
from .values import UNDEFINED, Allocation, Buffer, Tensor, check_shape

MAX_CALL_DEPTH = 200
_STEPS_PER_CLOCK_READING = 128
_STOPS = (Stopped, UndefinedBehaviour, MemoryError)

Semantics = Callable[["Machine", Any], Any]
_SEMANTICS: Models[Semantics] = Models("pyopt.interpreter.ops")
# Makes `function(machine, op)` the meaning of ops of some classes. It reads operands as
# `machine[value]`, and returns the result, or a list of the results.
semantics = _SEMANTICS.register


class Budget(NamedTuple):
    steps: float = inf  # Ops run.
    elements: float = inf  # In one tensor or buffer.
    work: float = inf  # Elements computed in all.
    deadline: float = inf  # By `time.thread_time`, which other processes do not move.
    overrun: float = 3  # By how many times a forecast, which may be too high, can exceed a limit.


UNLIMITED = Budget()


class Values(Protocol):
    """What the SSA values hold: in a run, or at many points of one at once."""

    def __getitem__(self, value: Value, /) -> Any: ...


Probe = Callable[[Values], None]


class Machine:
    """One run. Symbols that an op's own module lacks are looked up from `home`."""

    def __init__(self, budget: Budget = UNLIMITED, home: Op | None = None) -> None:
        self.budget, self.home = budget, home
        self.steps = self.work = 0
        self.array_steps = 0  # Those of the steps that computed arrays, and took far longer.
        self.reached: set[Block] = set()
        self.probes: Mapping[Op, Probe] = {}  # Each is called just before its op runs.
        self.frame: dict[Value, Any] = {}
        self.globals: dict[Op, Buffer] = {}
        self.constants: dict[Op, Any] = {}
        self.point: Sequence[int] = ()  # In the loops of the structured op that is running.
        self.slack = 0.0  # The relative error that reordering this run's reductions could make.
        self.doubt: str | None = None  # Why a correct transformation might change the results.
        self.stack: list[Allocation] = []  # What `alloca` has made, in the calls under way.
        self.heap: dict[Allocation, Op] = {}  # What has yet to be freed, and the op that made it.
        self.addresses: dict[Allocation, int] = {}  # Of those whose address has been asked for.
        self.printed: list[str] = []
        self.is_compared = False  # With another run. A clock then reads as undefined.
        self._symbols = SymbolTables()
        self._depth = 0
        self._next_clock_reading = 0

    def __getitem__(self, value: Value) -> Any:
        try:
            return self.frame[value]
        except KeyError:
            raise Unsupported("cannot use a value before it is computed") from None

    def all(self, values: Iterable[Value]) -> list[Any]:
        return [self[value] for value in values]

    def integer(self, index: Index) -> int:
        """A static or computed integer, on which control or an address depends."""
        number: int = index if isinstance(index, int) else self[index]
        if not isinstance(number, int):
            raise UndefinedUse
        return number

    def integers(self, indices: Iterable[Index]) -> list[int]:
        return [self.integer(index) for index in indices]

    def tensor(self, value: Value) -> Tensor:
        """The elements of a tensor or a buffer, or a scalar as a tensor of rank 0."""
        held = self[value]
        if isinstance(held, Tensor):
            return held
        if isinstance(held, Buffer):
            if isinstance(held.allocation.element, VectorType):
                raise Unsupported("cannot compute with a whole buffer of vectors")
            return held.window()
        if isinstance(value.type, ShapedType):
            raise Trap("uses an undefined tensor or buffer")
        return Tensor.full((), held, value.type)

    def buffer(self, value: Value) -> Buffer:
        held = self[value]
        if not isinstance(held, Buffer):
            raise Trap("uses an undefined buffer")
        return held

    def shape(self, value: Value) -> tuple[int, ...]:
        held = self[value]
        return held.shape if isinstance(held, Buffer) else self.tensor(value).shape

    def lookup(self, user: Op, symbol: Attribute | str) -> Op | None:
        found = self._symbols.lookup(user, symbol)
        return found or (self.home and self._symbols.lookup(self.home, symbol))

    def address_of(self, allocation: Allocation) -> int:
        """A number that only views of one allocation share."""
        return self.addresses.setdefault(allocation.whole, (len(self.addresses) + 1) << 32)

    def allocate(self, shape: Sequence[int]) -> Sequence[int]:
        """Accounts for a tensor or a buffer that is about to be made."""
        if any(size < 0 for size in shape):
            raise Trap(f"a size is negative: {min(shape)}")
        count = prod(size or 1 for size in shape)
        if count > self.budget.elements:
            raise OverBudget(f"needs more than {self.budget.elements:,} elements in one tensor")
        self.spend(count)
        return shape

    def spend(self, work: int) -> None:
        self.work += work
        self.array_steps += 1
        self.foresee(0, self.work)

    def step(self, count: int = 1) -> None:
        self.steps += count
        self.foresee(self.steps, 0)
        if self.steps >= self._next_clock_reading:
            self._next_clock_reading = self.steps + _STEPS_PER_CLOCK_READING
            if thread_time() > self.budget.deadline:
                raise OverBudget("takes longer than its budget")

    def foresee(self, steps: float, work: float) -> None:
        """Gives up on a run that will come to that much, if it is too much."""
        if steps > self.budget.steps:
            raise OverBudget(f"takes more than {self.budget.steps:,} steps")
        if work > self.budget.work:
            raise OverBudget(f"computes more than {self.budget.work:,} elements")

    def observe(self, op: Op, values: Values) -> None:
        if probe := self.probes.get(op):
            probe(values)

    def allow_reordering(self, terms: int, type: Type) -> None:
        """Notes a float reduction, whose terms a correct transformation may take in any order."""
        self.slack = max(self.slack, epsilon(dtype_of(type)) * sqrt(terms))

    def call(self, function: Op | None, arguments: Sequence[Any]) -> list[Any]:
        if not isinstance(function, FunctionLike) or function.is_external:
            name = f"@{function.sym_name}" if isinstance(function, FunctionLike) else "the callee"
            raise Unsupported(f"cannot call {name}, which has no body")
        if self._depth >= MAX_CALL_DEPTH:
            raise OverBudget(f"nests more than {MAX_CALL_DEPTH} calls")
        caller, self.frame = self.frame, {}
        self._depth += 1
        with np.errstate(all="ignore"), self.stack_frame():
            results = self.run_region(function.body, arguments)
        self._depth -= 1
        self.frame = caller
        return results

    @contextmanager
    def stack_frame(self) -> Iterator[None]:
        """What is put on the stack inside is freed at the end."""
        height = len(self.stack)
        yield
        while len(self.stack) > height:
            self.stack.pop().release()

    def run_region(self, region: Region, arguments: Sequence[Any] = ()) -> list[Any]:
        """Follows branches from the entry, and gives the operands of the op that leaves."""
        block = region.entry
        while True:
            terminator = self.run_block(block, arguments)
            if not isinstance(terminator, Branch):
                if _SEMANTICS.find(type(terminator)):  # It may stop the run.
                    self.execute(terminator)
                if terminator.traits & UNREGISTERED:
                    raise Unsupported(f"cannot run '{terminator.name}'", terminator.location)
                return self.all(terminator.operands)
            taken = self.execute(terminator)
            block = terminator.successors[taken]
            arguments = self.all(terminator.successor_operands(taken))

    def run_block(self, block: Block, arguments: Sequence[Any] = ()) -> Op:
        """Runs the ops before the terminator, and returns that."""
        frame, terminator = self.frame, block.terminator
        frame.update(zip(block.arguments, arguments))
        self.reached.add(block)
        self.step()
        op = block.first
        while op is not None and op is not terminator:
            results = self.execute(op)
            if type(results) is list:
                frame.update(zip(op.results, results))
            elif op.results:
                frame[op.results[0]] = results
            op = op.next
        return terminator

    def execute(self, op: Op) -> Any:
        """The op's results; of a branch, the position of the successor that it takes."""
        self.steps += 1
        try:
            if (run := _SEMANTICS.find(type(op))) is None:
                raise Unsupported(f"cannot run '{op.name}'")
            self.observe(op, self)
            results = self.run_loop(op, run) if isinstance(op, LoopLike) else run(self, op)
            if isinstance(results, Tensor | Buffer):
                self._check_result(results, op.results[0].type)
        except _STOPS as error:
            raise _located(error, op) from None
        return results

    def run_loop(self, op: LoopLike, one_by_one: Semantics) -> Any:
        """A subclass may know a quicker way than the loop's semantics."""
        return one_by_one(self, op)

    @contextmanager
    def blaming(self, op: Op) -> Iterator[None]:
        """For running an op otherwise than by `execute`."""
        try:
            yield
        except _STOPS as error:
            raise _located(error, op) from None

    @staticmethod
    def _check_result(result: Tensor | Buffer, type: Type) -> None:
        if isinstance(type, RankedType) and result.shape != type.shape:
            check_shape(result.shape, shape_of(type), "the result")

    def undefined(self, type: Type) -> Any:
        if isinstance(type, TensorType | VectorType) and type.is_static:
            return Tensor.full(self.allocate(shape_of(type)), UNDEFINED, type.element)
        return UNDEFINED


def unreachable(m: Machine, op: Op) -> None:
    """The semantics of a terminator that must not be reached."""
    raise Trap("was reached")


def _located(error: Exception, op: Op) -> Stopped:
    """Blames the innermost op that was running."""
    if isinstance(error, MemoryError):
        error = OverBudget("needs more memory than there is")
    stop = error if isinstance(error, Stopped) else Trap(str(error))
    if stop.op is None and stop.location.file_location() is None:
        stop.location, stop.op = op.location, op
        if isinstance(stop, Trap):
            stop.message = f"'{op.name}' op {stop.message}"
    return stop

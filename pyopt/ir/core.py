"""Values, ops, blocks and regions: the mutable graph that everything else works on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, overload

from .. import _spell
from .diagnostics import Diagnostic, report
from .interned import Attribute, Type
from .layout import Layout
from .links import GAP, collect, spread_from
from .locations import UNKNOWN, Location
from .registry import OPS
from .traits import NO_EFFECTS, RECURSIVE_EFFECTS, SPECULATABLE, TERMINATOR, UNREGISTERED

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from ..syntax.printer import Printer
    from .effects import Effect
    from .folding import Folded

    T_co = TypeVar("T_co", bound=Type, covariant=True, default=Type)
else:
    from typing import TypeVar

    T_co = TypeVar("T_co")

OpT = TypeVar("OpT")
Attributes = Mapping[str, Attribute]  # Never changed in place, so ops share them freely.
Use = tuple["Op", int]  # An op, and the position of an operand or a successor.

NO_ATTRIBUTES: Attributes = {}
BY_FORMAT = "<format>"  # The `syntax` of an op that has a `format`.


class Value(Generic[T_co]):
    """An SSA value: the result of an op or the argument of a block, whichever is its `owner`."""

    __slots__ = ("type", "owner", "index", "use_set", "name", "_location")
    _location: Location

    def __init__(self, type: T_co, owner: Op | Block, index: int) -> None:
        self.type = type
        self.owner = owner
        self.index = index
        self.use_set: dict[Use, None] = {}  # Oldest first. Empty if the value is unused.
        self.name: str | None = None  # What the input called it.

    @property
    def uses(self) -> list[Use]:
        """A snapshot, newest first."""
        return list(reversed(self.use_set))

    @property
    def users(self) -> list[Op]:
        """A snapshot, newest first, with an entry for each use."""
        return [op for op, _ in reversed(self.use_set)]

    @property
    def is_used(self) -> bool:
        return bool(self.use_set)

    @property
    def has_one_use(self) -> bool:
        return len(self.use_set) == 1

    @property
    def producer(self) -> Op | None:
        owner = self.owner
        return None if isinstance(owner, Block) else owner

    @property
    def block(self) -> Block:
        owner = self.owner
        return owner if isinstance(owner, Block) else owner.block

    @property
    def location(self) -> Location:
        owner = self.owner
        return self._location if isinstance(owner, Block) else owner.location

    @location.setter
    def location(self, location: Location) -> None:
        """Only a block argument has a location of its own."""
        self._location = location

    def replace_uses(self, new: Value, where: Callable[[Op, int], bool] | None = None) -> None:
        if new is not self:
            for op, position in self.uses:
                if where is None or where(op, position):
                    op.set_operand(position, new)

    def __repr__(self) -> str:
        source = "argument" if isinstance(self.owner, Block) else f"{self.owner.name} result"
        return f"<{source} #{self.index}: {self.type}>"


class Op:
    """An operation. A subclass declares its fields (see `fields`) and overrides the hooks below."""

    __slots__ = (
        "operands",
        "results",
        "properties",
        "attributes",
        "regions",
        "successors",
        "location",
        "parent",
        "prev",
        "next",
        "order",
    )

    name: ClassVar[str] = ""
    dialect: ClassVar[str] = ""
    traits: ClassVar[int] = 0
    format: ClassVar[str] = ""  # Its custom form; see docs/formats.md.
    syntax: ClassVar[str | None] = None  # Or else a Lark rule, with `parse` and `print`.
    default_dialect: ClassVar[str] = ""  # Whose prefix the ops directly inside it may drop.
    parents: ClassVar[tuple[str, ...]] = ()  # The ops that it may sit in; empty for any.
    hides_regions: ClassVar[bool] = False  # Whether its custom form only implies them.
    implicit_terminator: ClassVar[str | None] = None
    _layout: ClassVar[Layout | None] = None

    def __init_subclass__(cls, name: str = "", traits: int = 0) -> None:
        for base in cls.__bases__:
            traits |= getattr(base, "traits", 0)
        cls.traits = traits
        cls._layout = None
        if isinstance(vars(cls).get("format"), str) and "syntax" not in vars(cls):
            cls.syntax = BY_FORMAT  # So the nearest class that states either one decides.
        if name:
            cls.name, cls.dialect = name, name.partition(".")[0]
            if not traits & UNREGISTERED:
                OPS[name] = cls

    def __init__(
        self,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        properties: Attributes = NO_ATTRIBUTES,
        attributes: Attributes = NO_ATTRIBUTES,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        /,
        **fields: object,
    ) -> None:
        """Takes the parts either flat and by position, or by their fields' names.

        A result field takes a type. Attributes that name a property become that property.
        """
        layout = self._layout or self.layout()
        if fields:
            operands, result_types, properties, regions, successors = layout.pack(
                fields, operands, result_types, properties, regions, successors
            )
        if attributes:
            properties, attributes = layout.separate(properties, attributes)
        if defaults := layout.defaults:
            properties = {**defaults, **properties} if properties else defaults
        if layout.has_segments and not (operands := tuple(operands)):
            properties = layout.with_empty_segments(properties)
        self.assemble(operands, result_types, properties, attributes, regions)
        if successors:
            self.set_successors(successors)

    def assemble(
        self,
        operands: Iterable[Value],
        result_types: Iterable[Type],
        properties: Attributes,
        attributes: Attributes = NO_ATTRIBUTES,
        regions: Iterable[Region] = (),
    ) -> None:
        """Initialises the op from parts that are laid out already, as those of another are."""
        self.properties: Attributes = properties
        self.attributes: Attributes = attributes
        self.location: Location = UNKNOWN
        self.parent: Block | None = None
        self.prev: Op | None = None
        self.next: Op | None = None
        self.order = 0
        self.operands: tuple[Value, ...] = (operands := tuple(operands))
        position = 0
        for value in operands:
            value.use_set[self, position] = None
            position += 1  # noqa: SIM113 (`enumerate` is slower on so few items)
        results: list[Value] = []
        for type in result_types:
            results.append(Value(type, self, len(results)))
        self.results: tuple[Value, ...] = tuple(results)
        self.regions: tuple[Region, ...] = (regions := tuple(regions))
        for region in regions:
            region.parent = self
        self.successors: tuple[Block, ...] = ()

    @classmethod
    def create(cls, /, *parts: Any, **fields: object) -> Self:
        """Builds an op as `Op.__init__` does, whatever constructor the subclass has."""
        op = object.__new__(cls)
        Op.__init__(op, *parts, **fields)
        return op

    @classmethod
    def layout(cls) -> Layout:
        if cls._layout is None:
            cls._layout = Layout(cls)
        return cls._layout

    # Hooks.

    if TYPE_CHECKING:

        @property
        def constant(self) -> Attribute | None:
            """The value of a `CONSTANT` op."""
    else:
        constant = None  # Folders ask all the time, and a property would be slower.

    @classmethod
    def holding(cls, value: Attribute, type: Type) -> Op | None:
        """A `CONSTANT` op of this kind with the given value, if it can hold it."""
        return None

    def verify_signature(self) -> None:
        """Like `verify`, before the traits, and once for each set of types and properties."""

    def verify(self) -> None:
        """Raises `self.error(...)`. Runs after the declared constraints, before nested ops."""

    def verify_region_signature(self) -> None:
        """Like `verify_signature`, after the nested ops, counting what blocks take and yield."""

    def verify_regions(self) -> None:
        """Like `verify`, after the nested ops have been verified."""

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        """Like `verify`, for references to symbols, after every op has been verified."""

    def fold(self) -> Folded:
        """Existing values or constants to stand for the results, or `IN_PLACE`, or None."""
        return None

    def effects(self) -> Sequence[Effect] | None:
        """What the op itself does to memory; None if that is unknown."""
        return () if self.traits & (NO_EFFECTS | RECURSIVE_EFFECTS) else None

    def is_speculatable(self) -> bool:
        return bool(self.traits & SPECULATABLE)

    def print(self, p: Printer) -> None:
        """Writes the custom form, from just after the op's name, if it has a `syntax`."""
        raise NotImplementedError

    def result_names(self) -> str | Sequence[str | None] | None:
        """What to call the first result, or each one. None is a number, or the previous group."""
        return None

    def argument_names(self, region: Region) -> Sequence[str | None] | None:
        """What to call the arguments of the region's entry block."""
        return None

    # Reading.

    @property
    def operand_types(self) -> tuple[Type, ...]:
        return tuple([value.type for value in self.operands])

    @property
    def result_types(self) -> tuple[Type, ...]:
        return tuple([value.type for value in self.results])

    @property
    def is_used(self) -> bool:
        for result in self.results:  # noqa: SIM110 (a generator would be slower)
            if result.use_set:
                return True
        return False

    @property
    def users(self) -> list[Op]:
        return [user for result in self.results for user in result.users]

    @property
    def block(self) -> Block:
        """The parent of an op that is known to have one."""
        assert self.parent is not None, f"{self.name} is in no block"
        return self.parent

    @property
    def parent_op(self) -> Op | None:
        block = self.parent
        return block.parent.parent if block and block.parent else None

    def ancestors(self) -> Iterator[Op]:
        """The ops around this one, innermost first."""
        op = self.parent_op
        while op:
            yield op
            op = op.parent_op

    def children(self) -> list[Op]:
        """The ops directly inside it."""
        return [op for region in self.regions for block in region.blocks for op in block]

    def enclosing(self, kind: type[OpT]) -> OpT | None:
        return next((op for op in self.ancestors() if isinstance(op, kind)), None)

    def contains(self, other: Op | None) -> bool:
        """Whether `other` is this op or inside it."""
        while other is not None and other is not self:
            other = other.parent_op
        return other is self

    def defines(self, value: Value) -> bool:
        """Whether the value is defined inside this op's regions."""
        return self.contains(value.block.parent_op)

    def is_before(self, other: Op) -> bool:
        """Compares two ops of one block."""
        return self.order < other.order

    @overload
    def walk(self) -> list[Op]: ...
    @overload
    def walk(self, kind: type[OpT]) -> list[OpT]: ...
    def walk(self, kind: type[Any] | None = None) -> list[Any]:
        """A snapshot of this op and all inside it, each op before its contents."""
        ops = [self]
        collect(self, ops, False)
        return ops if kind is None else [op for op in ops if isinstance(op, kind)]

    def walk_post_order(self) -> list[Op]:
        """A snapshot of this op and all inside it, each op after its contents."""
        ops: list[Op] = []
        collect(self, ops, True)
        ops.append(self)
        return ops

    # Changing. Inside a pattern, go through the rewriter instead, which tells the driver.

    def set_operand(self, position: int, value: Value) -> None:
        operands = list(self.operands)
        use = (self, position)
        del operands[position].use_set[use]
        value.use_set[use] = None
        operands[position] = value
        self.operands = tuple(operands)

    def set_operands(self, values: Iterable[Value]) -> None:
        operands = tuple(values)
        for position, value in enumerate(self.operands):
            del value.use_set[self, position]
        for position, value in enumerate(operands):
            value.use_set[self, position] = None
        self.operands = operands

    def set_successors(self, blocks: Iterable[Block]) -> None:
        successors = tuple(blocks)
        for position, block in enumerate(self.successors):
            if position >= len(successors) or successors[position] is not block:
                del block.use_set[self, position]
        for position, block in enumerate(successors):
            block.use_set[self, position] = None
        self.successors = successors

    def set_property(self, name: str, value: Attribute | None) -> None:
        self.properties = _with_entry(self.properties, name, value)

    def set_attribute(self, name: str, value: Attribute | None) -> None:
        self.attributes = _with_entry(self.attributes, name, value)

    def update(self, /, **fields: object) -> None:
        """Changes operand and property fields by name, keeping the segment sizes right."""
        operands, self.properties = self.layout().repack(self, fields)
        if len(operands) != len(self.operands):
            self.set_operands(operands)
        for position, value in enumerate(operands):
            if value is not self.operands[position]:
                self.set_operand(position, value)

    def detach(self) -> None:
        """Takes the op out of its block, if it is in one."""
        block, before, after = self.parent, self.prev, self.next
        if block is None:
            return
        if before is None:
            block.first = after
        else:
            before.next = after
        if after is None:
            block.last = before
        else:
            after.prev = before
        self.parent = self.prev = self.next = None

    def erase(self) -> None:
        """Detaches the op and drops its uses, and those of the ops inside it.

        An op that was built and is then not wanted must be erased too.
        """
        self.detach()
        for op in self.walk() if self.regions else (self,):
            if op.operands:
                op.set_operands(())
            if op.successors:
                op.set_successors(())

    def clone(self, mapping: dict[Value, Value] | None = None, *, regions: bool = True) -> Self:
        """A detached copy that uses mapped operands. Adds what it defines to `mapping`."""
        mapping = {} if mapping is None else mapping
        copy = self._clone_shell(mapping, {})
        if regions:
            for region, target in zip(self.regions, copy.regions):
                region.clone_into(target, mapping)
        return copy

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        mapping: dict[Value, Value] = {}
        copy = self.clone(mapping)
        for old, new in (*zip(self.walk(), copy.walk()), *mapping.items()):
            memo[id(old)] = new
        return copy

    def _clone_shell(self, mapping: dict[Value, Value], blocks: dict[Block, Block]) -> Self:
        copy = object.__new__(type(self))
        operands = map(mapping.get, self.operands, self.operands)
        regions = [Region() for _ in self.regions]
        copy.assemble(operands, self.result_types, self.properties, self.attributes, regions)
        if self.successors:
            copy.set_successors([blocks.get(block, block) for block in self.successors])
        copy.location = self.location
        for old, new in zip(self.results, copy.results):
            mapping[old] = new
            new.name = old.name
        return copy

    # Diagnostics.

    def error(self, message: str) -> Diagnostic:
        """An error to raise, opening with `'dialect.op' op`."""
        return self.plain_error(f"'{self.name}' op {message}")

    def plain_error(self, message: str) -> Diagnostic:
        return Diagnostic(message, self.location, op=self)

    def remark(self, message: str) -> None:
        report(Diagnostic(message, self.location, "remark", self))

    def __str__(self) -> str:
        return _spell(self)

    def __repr__(self) -> str:
        return f"<{self.name} op>"


class Block:
    """Arguments, and a linked list of ops. Iterating allows removing the current op."""

    __slots__ = ("arguments", "first", "last", "parent", "use_set")
    constant = None  # So that `value.owner.constant` needs no test of the owner's kind.

    def __init__(self, argument_types: Iterable[Type] = (), location: Location = UNKNOWN) -> None:
        self.arguments: list[Value] = []
        self.first: Op | None = None
        self.last: Op | None = None
        self.parent: Region | None = None
        self.use_set: dict[Use, None] = {}  # The branches to it, oldest first.
        for type in argument_types:
            self.add_argument(type, location)

    def __iter__(self) -> Iterator[Op]:
        op = self.first
        while op is not None:
            following = op.next
            yield op
            op = following

    def __reversed__(self) -> Iterator[Op]:
        op = self.last
        while op is not None:
            preceding = op.prev
            yield op
            op = preceding

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple([value.type for value in self.arguments])

    @property
    def parent_op(self) -> Op | None:
        return self.parent.parent if self.parent else None

    @property
    def region(self) -> Region:
        """The parent of a block that is known to have one."""
        assert self.parent is not None, "the block is in no region"
        return self.parent

    @property
    def is_entry(self) -> bool:
        return self.region.blocks[0] is self

    @property
    def terminator(self) -> Op:
        """The last op of a block that is known not to be empty."""
        assert self.last is not None, "the block is empty"
        return self.last

    @property
    def has_terminator(self) -> bool:
        return self.last is not None and bool(self.last.traits & TERMINATOR)

    @property
    def statements(self) -> list[Op]:
        """The ops before the terminator."""
        return list(self)[:-1]

    @property
    def successors(self) -> tuple[Block, ...]:
        return self.last.successors if self.last else ()

    @property
    def predecessors(self) -> list[Block]:
        """Newest first, with an entry for each edge."""
        return [op.block for op, _ in reversed(self.use_set)]

    def ancestor_of(self, op: Op | None) -> Op | None:
        """The op of this block that is or contains `op`."""
        while op is not None and op.parent is not self:
            op = op.parent_op
        return op

    def add_argument(self, type: Type, location: Location = UNKNOWN) -> Value:
        argument = Value(type, self, len(self.arguments))
        argument._location = location
        self.arguments.append(argument)
        return argument

    def insert_argument(self, position: int, type: Type, location: Location = UNKNOWN) -> Value:
        argument = self.add_argument(type, location)
        self.arguments.insert(position, self.arguments.pop())
        self.erase_arguments(())
        return argument

    def erase_arguments(self, positions: Iterable[int]) -> None:
        erased = set(positions)
        self.arguments = [value for i, value in enumerate(self.arguments) if i not in erased]
        for position, argument in enumerate(self.arguments):
            argument.index = position

    def append(self, op: Op) -> None:
        """Adds a detached op at the end."""
        last = op.prev = self.last
        op.parent = self
        self.last = op
        if last is None:
            self.first = op
        else:
            last.next = op
            op.order = last.order + GAP

    def insert(self, op: Op, before: Op | None) -> None:
        """Adds a detached op before another, or at the end."""
        if before is None:
            self.append(op)
            return
        after = op.prev = before.prev
        op.parent = self
        op.next = before
        before.prev = op
        if after is None:
            self.first = op
            op.order = before.order - GAP
        else:
            after.next = op
            # Builders insert runs of ops before one anchor, so leave most of the room there.
            step = (before.order - after.order) >> 6 or (before.order - after.order) >> 1
            op.order = after.order + step
            if not step:
                spread_from(op)

    def split_before(self, op: Op | None) -> Block:
        """Moves `op` and all after it to a new block, which follows this one."""
        rest = Block()
        self.region.insert(self.region.blocks.index(self) + 1, rest)
        while op is not None:
            following = op.next
            op.detach()
            rest.append(op)
            op = following
        return rest

    def detach(self) -> None:
        if self.parent is not None:
            self.parent.blocks.remove(self)
            self.parent = None

    def erase(self) -> None:
        self.detach()
        for op in reversed(self):
            op.erase()


class Region:
    """A list of blocks, of which the first is the entry."""

    __slots__ = ("blocks", "parent")

    def __init__(self, *blocks: Block) -> None:
        self.blocks = list(blocks)
        self.parent: Op | None = None
        for block in blocks:
            block.parent = self

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    def append(self, block: Block) -> Block:
        self.blocks.append(block)
        block.parent = self
        return block

    def insert(self, position: int, block: Block) -> None:
        self.blocks.insert(position, block)
        block.parent = self

    def take(self) -> Region:
        """A detached region with this one's blocks, leaving it empty."""
        blocks, self.blocks = self.blocks, []
        return Region(*blocks)

    def walk(self) -> list[Op]:
        return [inner for block in self.blocks for op in block for inner in op.walk()]

    def contains(self, block: Block | None) -> bool:
        """Whether the block is in this region, at any depth."""
        while block is not None and block.parent is not self:
            op = block.parent_op
            block = op.parent if op else None
        return block is not None

    def captured_values(self) -> list[Value]:
        """The values that are used inside and defined outside, in order of first use."""
        used = dict.fromkeys(value for op in self.walk() for value in op.operands)
        return [value for value in used if not self.contains(value.block)]

    def clone(self, mapping: dict[Value, Value] | None = None) -> Region:
        copy = Region()
        self.clone_into(copy, {} if mapping is None else mapping)
        return copy

    def clone_into(self, target: Region, mapping: dict[Value, Value]) -> None:
        """Appends copies of the blocks, without the arguments that are already mapped."""
        blocks = {block: target.append(Block()) for block in self.blocks}
        for block, copy in blocks.items():
            for argument in block.arguments:
                if argument not in mapping:
                    mapping[argument] = copy.add_argument(argument.type, argument.location)
                    mapping[argument].name = argument.name
        pairs = []
        for block, copy in blocks.items():
            for op in block:
                shell = op._clone_shell(mapping, blocks)
                copy.append(shell)
                pairs.append((op, shell))
        # Only now is every definition mapped: across blocks, a use may precede its definition.
        for op, shell in pairs:
            shell.set_operands([mapping.get(value, value) for value in op.operands])
            for region, nested in zip(op.regions, shell.regions):
                region.clone_into(nested, mapping)


def _with_entry(entries: Attributes, name: str, value: Attribute | None) -> Attributes:
    if value is None:
        return {key: entry for key, entry in entries.items() if key != name}
    return {**entries, name: value}


RAW_PROPERTIES = ""  # The key under which an unknown op keeps whatever stood in its `<...>`.
_UNREGISTERED_OPS: dict[str, type[Op]] = {}


def unregistered_op(name: str) -> type[Op]:
    """The class for ops of this name from a dialect that is not known."""
    if name not in _UNREGISTERED_OPS:

        class Unregistered(Op, name=name, traits=UNREGISTERED):
            pass

        _UNREGISTERED_OPS[name] = Unregistered
    return _UNREGISTERED_OPS[name]

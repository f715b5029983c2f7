"""The conversion driver: replaces ops by others of other types, in one walk.

    @conversion(arith.AddI)
    def lower_add(op: arith.AddI, rw: Conversion) -> Outcome:
        return rw.replace(op, llvm.Add(rw[op.lhs], rw[op.rhs]))

    convert(module, [lower_add], Target(legal=["llvm"]), types)

Replaced ops stay in place, with their uses, until the walk is over, so that a pattern sees the old
types and the old producers of its operands. Where old meets new there is then a cast. Nothing is
rolled back: a pattern checks first, and builds only ops that are legal or can be made so.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ..context import current_run
from ..ir import IN_PLACE, Attribute, Block, Builder, Op, Region, Type, Value
from ..ir.builder import Listener, OpT
from ..ir.folding import constant_op, fold
from ..ir.interfaces import PartlyConstant
from ..ir.locations import UNKNOWN, Location
from ..ir.registry import op_class
from ..ir.traits import CONSTANT
from .conversion_casts import CAST_NAME, earlier_form, reconcile_casts
from .patterns import Pattern
from .rewriter import REWRITTEN, Declined, Outcome, Rewriter, Rewritten

Replacement = Value | tuple[Value, ...]
Kind = str | type[Op]  # A dialect, an op's name, or an op class.
Patterns = Iterable[Pattern] | Callable[[type[Op]], Iterable[Pattern]]  # All, or those for a kind.


class TypeConverter(dict[Type, Type | None]):
    """`types[old]` is the new type, or None if there is none. This one changes nothing."""

    def convert(self, type: Type) -> Type | None:
        return type

    def join(self, b: Builder, parts: Sequence[Value], original: Type) -> Value | None:
        """Builds the one converted value from the `parts` that a parameter was spread over.

        None leaves that to a cast.
        """
        return None

    def __missing__(self, type: Type) -> Type | None:
        return self.setdefault(type, self.convert(type))


class Target:
    """What may remain. What is said of an op overrides what is said of its dialect.

    A `legal` op is left alone. Any other is folded or converted if it can be, and an `illegal` one
    must be. Ops of a kind in `legal_if` are legal when its test passes, and illegal otherwise.
    With `others`, those that nothing is said of are legal too.
    """

    def __init__(
        self,
        legal: Iterable[Kind] = (),
        illegal: Iterable[Kind] = (),
        legal_if: Mapping[Kind, Callable[[Any], bool]] | None = None,
        others: bool = False,
    ) -> None:
        self._default = others or None
        self._rules: dict[Kind, bool | Callable[[Any], bool]] = {
            **dict.fromkeys(legal, True),
            **dict.fromkeys(illegal, False),
            **(legal_if or {}),
        }

    def rule_for(self, kind: type[Op]) -> bool | Callable[[Any], bool] | None:
        keys = (kind.name, *kind.__mro__, kind.dialect)
        return next((self._rules[key] for key in keys if key in self._rules), self._default)


class ConversionPattern(Pattern):
    """A pattern that is tried only once its op's operands have their new types."""

    __slots__ = ()


def conversion(
    *roots: type[Op], benefit: int = 1
) -> Callable[[Callable[[Any, Any], Outcome]], Pattern]:
    """Like `pattern`, for `def f(op, rw: Conversion)` that takes converted operands from `rw`."""
    return lambda rewrite: ConversionPattern(rewrite, roots, benefit, "")


class Conversion(Rewriter):
    """The rewriter of a conversion. A value may be replaced by one of another type."""

    listener: _Driver
    operands: list[Value]  # Of the op that is being converted, with their new types.

    def __getitem__(self, value: Value) -> Value:
        """What stands for the value, in its new type."""
        converted = self.listener.converted(value, self.location)
        assert converted is not None, f"{value.type} has no counterpart"
        return converted

    def can_convert(self, kind: type[Op]) -> bool:
        """Whether such ops are legal or have a pattern, which may still decline."""
        plan = self.listener.plans[kind]
        return plan is None or bool(plan.patterns)

    def all(self, values: Iterable[Value]) -> list[Value]:
        return [self[value] for value in values]

    def convert_arguments(self, block: Block, types: Sequence[Sequence[Type]]) -> None:
        """Spreads each of the block's arguments over new ones, of the types given for it."""
        driver, nowhere = self.listener, Block()
        old_arguments, block.arguments = block.arguments, []
        for old, parts in zip(old_arguments, types, strict=True):
            if len(parts) == 1 and parts[0] is old.type:
                old.index = len(block.arguments)
                block.arguments.append(old)
                continue
            new = tuple([block.add_argument(type, old.location) for type in parts])
            old.owner = nowhere
            is_whole = len(new) == 1 and parts[0] is driver.types[old.type]
            driver.replacements[old] = new[0] if is_whole else new
            driver.parameter_types[new] = old.type
        if block.arguments != old_arguments:
            driver.retyped_blocks.append(block)

    def replace_argument(self, old: Value, new: Value) -> None:
        """Has `new` stand for an argument that `convert_arguments` has taken away."""
        self.listener.replacements[old] = new

    def continue_through(self, op: Op, *blocks: Block) -> None:
        """Lays new blocks out after `op`, of which the last will get the ops that follow it.

        Those move when the walk is over, so that none moves twice.
        """
        for block in blocks:
            op.block.region.append(block)
        self.listener.cuts.append((op, blocks))

    def replace(self, op: Op, new: Op | Value | Sequence[Value | None]) -> Rewritten:
        if isinstance(new, Op):
            if new.parent is None:
                self.insert(new)
            new = new.results
        elif isinstance(new, Value):
            new = (new,)
        replacements = self.listener.replacements
        for result, value in zip(op.results, new, strict=True):
            if value is not None:
                replacements[result] = value
        return self.erase(op)

    def erase(self, op: Op) -> Rewritten:
        if op.regions:
            self.listener.retired.update(dict.fromkeys(op.walk()))
        else:
            self.listener.retired[op] = None
        return REWRITTEN

    def insert(self, op: OpT) -> OpT:
        if op.regions:
            return super().insert(op)
        before = self.before
        (self.block if before is None else before.block).insert(op, before)
        if op.location is UNKNOWN:
            op.location = self.location
        self.listener.created.append(op)
        return op

    def _announce(self, new: Op) -> None:
        super()._announce(new)
        self.listener.created += new.walk()


def convert(
    root: Op, patterns: Patterns, target: Target, types: TypeConverter | None = None
) -> bool:
    """Makes what is inside `root` legal, as far as it can. True if anything changed.

    Raises a `Diagnostic` at the first op that must be converted and cannot be. Unreachable blocks
    are left as they are, but for their branches to blocks whose arguments change.
    """
    if not (ops := _reachable_ops(root, [])):
        return False
    driver = _Driver(ops[0].block, patterns, target, TypeConverter() if types is None else types)
    stuck = driver.legalize_all(ops) or driver.legalize_stray_branches()
    driver.commit()
    if stuck is not None:
        raise stuck.plain_error(
            f"failed to legalize operation '{stuck.name}' that was explicitly marked illegal"
        )
    return driver.changed


def _reachable_ops(parent: Op, ops: list[Op]) -> list[Op]:
    """Each op before its contents, and before the ops that it dominates."""
    for region in parent.regions:
        for block in region.blocks if len(region.blocks) < 2 else _depth_first(region):
            op = block.first
            while op is not None:
                ops.append(op)
                if op.regions:
                    _reachable_ops(op, ops)
                op = op.next
    return ops


def _depth_first(region: Region) -> Iterable[Block]:
    visited: dict[Block, None] = {}
    pending = [region.entry]
    while pending:
        block = pending.pop()
        if block not in visited:
            visited[block] = None
            pending += reversed(block.successors)
    return visited


def _cut_blocks(cuts: Sequence[tuple[Op, Sequence[Block]]]) -> None:
    followers: dict[Block, list[Block]] = {}  # Last first.
    for op, blocks in reversed(cuts):
        followers.setdefault(op.block, []).extend(reversed(blocks))
        while (later := op.next) is not None:
            later.detach()
            blocks[-1].append(later)
    misplaced = {block for _, blocks in cuts for block in blocks}
    for region in {block.region for block in followers}:
        pending = [block for block in reversed(region.take().blocks) if block not in misplaced]
        while pending:
            pending += followers.get(region.append(pending.pop()), ())


class _Plan(NamedTuple):
    """What to do about a kind of op that is not always legal."""

    is_legal: Callable[[Op], bool] | None
    must_go: bool
    patterns: list[Pattern]


class _Plans(dict[type[Op], _Plan | None]):
    def __init__(self, patterns: Patterns, target: Target) -> None:
        self._patterns = patterns if callable(patterns) else list(patterns)
        self._target = target

    def __missing__(self, kind: type[Op]) -> _Plan | None:
        rule = self._target.rule_for(kind)
        if rule is True:
            return self.setdefault(kind, None)
        offered = self._patterns(kind) if callable(self._patterns) else self._patterns
        patterns = [each for each in offered if issubclass(kind, each.roots)]
        patterns.sort(key=lambda each: -each.benefit)
        plan = _Plan(rule if callable(rule) else None, rule is not None, patterns)
        return self.setdefault(kind, plan)


class _Driver(Listener):
    def __init__(
        self, block: Block, patterns: Patterns, target: Target, types: TypeConverter
    ) -> None:
        self.plans = _Plans(patterns, target)
        self.types = types
        self.rewriter = Conversion(end=block, listener=self)
        self.explain = current_run().explain
        self.cast_op = op_class(CAST_NAME)
        self.changed = False
        self.created: list[Op] = []  # By the pattern that is running.
        self.retired: dict[Op, None] = {}
        self.cuts: list[tuple[Op, Sequence[Block]]] = []
        self.retyped_blocks: list[Block] = []
        self.replacements: dict[Value, Replacement] = {}
        self.casts: dict[tuple[Replacement, Type], Op] = {}
        self.newest_casts: dict[Replacement, Op] = {}
        self.parameter_types: dict[Replacement, Type] = {}  # What some new arguments stand for.

    def legalize_all(self, ops: list[Op]) -> Op | None:
        """Gives the first op that is illegal and stays so."""
        plans, retired = self.plans, self.retired
        for op in ops:
            plan = plans[type(op)]
            if plan is None or op in retired or op.parent is None:
                continue
            if not self.legalize(op, plan) and plan.must_go:
                return op
        return None

    def legalize_stray_branches(self) -> Op | None:
        for block in self.retyped_blocks:  # The list grows meanwhile.
            if stuck := self.legalize_all([branch for branch, _ in block.use_set]):
                return stuck
        return None

    def legalize(self, op: Op, plan: _Plan) -> bool:
        if plan.is_legal is not None and plan.is_legal(op):
            return True
        if not op.traits & CONSTANT and self._fold(op):
            return True
        for pattern in plan.patterns:
            casts = len(self.casts)
            created = self.created = []
            outcome = self._apply(pattern, op)
            if self.explain:
                self.explain(pattern.name, op, outcome)
            if outcome is REWRITTEN:
                self.changed = True
                return self.legalize_all(created) is None
            while len(self.casts) > casts:
                self.casts.popitem()[1].erase()
        return False

    def _apply(self, pattern: Pattern, op: Op) -> Outcome:
        rw = self.rewriter
        rw.block, rw.before, rw.location = op.block, op, op.location
        if type(pattern) is ConversionPattern:
            operands = rw.operands = []
            for value in op.operands:
                converted = self.converted(value, op.location)
                if converted is None:
                    return Declined("an operand's type has no counterpart")
                operands.append(converted)
        return pattern.rewrite(op, rw)

    def _fold(self, op: Op) -> bool:
        """True if the op is replaced. It may change in place instead."""
        operands, properties = op.operands, op.properties
        while True:
            for result, number in (
                op.used_static_results() if isinstance(op, PartlyConstant) else ()
            ):
                result.replace_uses(Builder(before=op).index(number))
                self.changed = True
            if (folded := fold(op)) is not IN_PLACE:
                break
            self.changed = True
        if folded is None or self._replace_folded(op, folded):
            return folded is not None
        op.set_operands(operands)
        op.properties = properties
        return False

    def _replace_folded(self, op: Op, folded: Sequence[Value | Attribute]) -> bool:
        """A fold to constants counts only if they can be made legal."""
        values: list[Value] = []
        for item, result in zip(folded, op.results):
            value = item if isinstance(item, Value) else self._legal_constant(item, result.type, op)
            if value is None:
                return False
            values.append(value)
        self.rewriter.replace(op, values)
        self.changed = True
        if self.explain:
            self.explain("fold", op, REWRITTEN)
        return True

    def _legal_constant(self, value: Attribute, type: Type, folded: Op) -> Value | None:
        constant = constant_op(value, type, folded)
        if constant is None:
            return None
        folded.block.insert(constant, folded)
        constant.location = folded.location
        plan = self.plans[constant.__class__]
        if plan is None or self.legalize(constant, plan):
            return constant.results[0]
        constant.erase()
        return None

    # The seams.

    def latest(self, value: Replacement) -> Replacement:
        replacements = self.replacements
        while value in replacements:
            value = replacements[value]
        return value

    def converted(self, value: Value, location: Location) -> Value | None:
        type = self.types[value.type]
        if type is None:
            return None
        latest = self.latest(value)
        if isinstance(latest, Value) and latest.type is type:
            return latest
        return self._as_type(latest, type, location)

    def _as_type(self, new: Replacement, type: Type, location: Location) -> Value:
        """Casts stand right after the definition, where every later use can share them."""
        if cast := self.casts.get((new, type)):
            return cast.results[0]
        parts = new if isinstance(new, tuple) else (new,)
        if (earlier := earlier_form(parts, (type,))) and earlier[0] not in self.replacements:
            return earlier[0]
        cast = self.cast_op.create(parts, (type,))
        self.casts[new, type] = self.newest_casts[new] = cast
        cast.location = location
        owner = parts[-1].owner
        if isinstance(owner, Block):
            owner.insert(cast, owner.first)
        else:
            owner.block.insert(cast, owner.next)
        return cast.results[0]

    def commit(self) -> None:
        """Erases what was replaced, and gives its remaining users values of the old types."""
        _cut_blocks(self.cuts)
        for op in self.retired:
            op.erase()
        aliased = set(self.replacements.values())
        for old in self.replacements:
            if old.use_set or old in aliased:
                old.replace_uses(self._in_old_type(old))
        reconcile_casts(self.casts.values())
        for (new, _), cast in self.casts.items():
            if isinstance(new, tuple) and cast.parent is not None:
                self._join(cast, self.parameter_types[new])

    def _in_old_type(self, old: Value) -> Value:
        new = self.latest(old)
        while not (isinstance(new, Value) and new.type is old.type):
            cast = self.newest_casts.get(new)
            if cast is None or cast.parent is None:
                return self._as_type(new, old.type, old.location)
            new = cast.results[0]
        return new

    def _join(self, cast: Op, original: Type) -> None:
        joined = self.types.join(Builder(before=cast), cast.operands, original)
        if joined is None:
            return
        if joined.type is cast.results[0].type:
            cast.results[0].replace_uses(joined)
            cast.erase()
        else:
            cast.set_operands([joined])

"""The greedy driver: erases, folds and rewrites until nothing changes.

The order in which it visits ops decides the output, and is that of mlir-opt 22.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from ..context import current_run
from ..ir import IN_PLACE, Attribute, Block, Op, Region, Value
from ..ir.builder import Listener
from ..ir.dominance import is_graph
from ..ir.effects import is_removable
from ..ir.folding import constant_op, fold
from ..ir.traits import CONSTANT, TERMINATOR
from .constants import ConstantPool
from .cycles import circular_ops
from .patterns import Canonicalizations, PatternIndex, Patterns
from .regions import erase_unreachable_blocks, simplify_regions
from .rewriter import REWRITTEN, Declined, Rewriter

RegionSimplify = Literal["disabled", "normal", "aggressive"]  # Only the last merges blocks.
Strictness = Literal["any", "existing-and-new", "existing"]  # Which ops may be visited.

# Starting to iterate over a use set steps over the uses it has lost, which would be quadratic.
_MANY_USES = 256


class Convergence(NamedTuple):
    changed: bool
    converged: bool  # False if a limit was reached first.


def apply_patterns(
    root: Op | Region,
    patterns: Patterns = (),
    *,
    canonicalize: bool = False,
    top_down: bool = False,
    max_iterations: int | None = 10,
    max_rewrites: int | None = None,
    region_simplify: RegionSimplify = "aggressive",
    fold: bool = True,
    cse_constants: bool = True,
    listener: Listener | None = None,
) -> Convergence:
    """Sweeps over all inside `root` until a sweep changes nothing.

    `canonicalize` adds the patterns of `-canonicalize` after the given ones. The other defaults
    are those of MLIR's driver; that pass itself goes `top_down`, with "normal" `region_simplify`.
    """
    index = PatternIndex([*patterns, Canonicalizations()] if canonicalize else patterns)
    changed, converged = False, True
    for region in root.regions if isinstance(root, Op) else (root,):
        if not region.blocks:
            continue
        driver = _Driver(region, index, fold, max_rewrites, listener)
        sweeps = 0
        while sweeps != max_iterations:
            sweeps += 1
            if not driver.sweep(top_down, cse_constants, region_simplify):
                break
            changed = True
        else:
            converged &= sweeps == 0
    return Convergence(changed, converged)


def apply_patterns_to(
    ops: Sequence[Op],
    patterns: Patterns = (),
    *,
    canonicalize: bool = False,
    strictness: Strictness = "any",
    max_rewrites: int | None = None,
    fold: bool = True,
    listener: Listener | None = None,
) -> Convergence:
    """Visits the ops, last first, and then those that the changes touch and `strictness` allows.

    Constants are not merged, nor regions simplified. An op that gets erased has no `parent`.
    """
    if not ops:
        return Convergence(False, True)
    index = PatternIndex([*patterns, Canonicalizations()] if canonicalize else patterns)
    scope = ops[0].block.region
    for op in ops:
        index.meet(op.dialect)
        while not scope.contains(op.block):
            assert scope.parent is not None
            scope = scope.parent.block.region
    driver = _Driver(scope, index, fold, max_rewrites, listener)
    driver.worklist.update(dict.fromkeys(ops))
    for region in {op.block.region for op in ops}:
        if len(region.blocks) > 1 or is_graph(region):
            driver.circular |= circular_ops(region)
    if strictness != "any":
        driver.allowed = set(ops)
        driver.allows_new_ops = strictness == "existing-and-new"
    return Convergence(driver.drain(), not driver.worklist)


class _Driver(Listener):
    def __init__(
        self,
        scope: Region,
        patterns: PatternIndex,
        folds: bool,
        max_rewrites: int | None,
        listener: Listener | None,
    ) -> None:
        self.scope = scope
        self.patterns = patterns
        self.folds = folds
        self.max_rewrites = max_rewrites
        self.listener = listener
        self.worklist: dict[Op, None] = {}  # A stack, on which pushing again moves nothing.
        self.allowed: set[Op] | None = None
        self.allows_new_ops = False
        self.circular: set[Op] = set()  # These are erased if dead, and otherwise left alone.
        self.rewriter = Rewriter(end=scope.entry, listener=self)

    def sweep(self, top_down: bool, cse_constants: bool, region_simplify: RegionSimplify) -> bool:
        self.worklist.clear()
        self.circular.clear()
        constants = ConstantPool(self.rewriter) if cse_constants else None
        branching: list[Region] = []
        self._seed(self.scope, top_down, constants, branching)
        if top_down:
            self.worklist = dict.fromkeys(reversed(self.worklist))
        for dialect in {op.dialect for op in self.worklist}:
            self.patterns.meet(dialect)
        # In unreachable code an op may use its own result, which patterns do not expect.
        changed = bool(branching) and erase_unreachable_blocks(self.scope, self.rewriter)
        changed |= self.drain()
        if region_simplify != "disabled":
            merge = region_simplify == "aggressive"
            changed |= simplify_regions(self.scope, self.rewriter, merge_blocks=merge)
        return changed

    def _seed(
        self,
        region: Region,
        top_down: bool,
        constants: ConstantPool | None,
        branching: list[Region],
    ) -> None:
        worklist = self.worklist
        if len(region.blocks) > 1:
            branching.append(region)
        elif is_graph(region):
            self.circular |= circular_ops(region)
        # Bottom-up, pushing a region's first op also pushes the ops around it.
        ancestors_pushed = top_down
        for block in region.blocks:
            following = block.first
            while (op := following) is not None:
                following = op.next
                if op.traits & CONSTANT and constants is not None:
                    if constants.adopt(op):
                        self.push(op)
                    continue
                if top_down:
                    worklist[op] = None
                for inner in op.regions:
                    self._seed(inner, top_down, constants, branching)
                if ancestors_pushed:
                    worklist[op] = None
                else:
                    self.push(op)
                    ancestors_pushed = True

    def drain(self) -> bool:
        """Visits the ops on the worklist until it is empty. True if anything changed."""
        worklist, patterns, rw = self.worklist, self.patterns, self.rewriter
        circular, folds, explain = self.circular, self.folds, current_run().explain
        changed, rewrites = False, 0
        while worklist and rewrites != self.max_rewrites:
            op = worklist.popitem()[0]
            block = op.parent
            if block is None:
                continue
            for result in op.results:
                if result.use_set:
                    break
            else:
                if not op.traits & TERMINATOR and is_removable(op):
                    rw.erase(op)
                    changed = True
                    if explain:
                        explain("erase_dead_op", op, REWRITTEN)
                    continue
            if op in circular:
                continue
            if folds and not op.traits & CONSTANT and (folded := fold(op)) is not None:
                if folded is IN_PLACE:
                    self.modified(op)
                if folded is IN_PLACE or self._replace_folded(op, folded):
                    changed = True
                    if explain:
                        explain("fold", op, REWRITTEN)
                    continue
            for pattern in patterns[type(op)]:
                rw.block, rw.before, rw.location = block, op, op.location
                outcome = pattern.rewrite(op, rw)
                if explain:
                    explain(pattern.name, op, outcome)
                if not isinstance(outcome, Declined):
                    assert outcome is not None, f"{pattern.name} must return an Outcome"
                    changed = True
                    rewrites += 1
                    break
        return changed

    def _replace_folded(self, op: Op, folded: Sequence[Value | Attribute]) -> bool:
        made: list[Value | Op] = []
        for item, result in zip(folded, op.results):
            new = item if isinstance(item, Value) else constant_op(item, result.type, op)
            if new is None:
                return False
            made.append(new)
        rw = self.rewriter
        rw.block, rw.before, rw.location = op.block, op, op.location
        rw.replace(op, [new if isinstance(new, Value) else rw.value(new) for new in made])
        return True

    def push(self, op: Op) -> None:
        """Pushes the op and then those around it, if it is within the scope."""
        chain = [op]
        block = op.parent
        while block is not None and (region := block.parent) is not None:
            if region is self.scope:
                for op in chain:
                    if self.allowed is None or op in self.allowed:
                        self.worklist[op] = None
                return
            if region.parent is None:
                return
            chain.append(region.parent)
            block = region.parent.parent

    def inserted(self, op: Op) -> None:
        if self.listener:
            self.listener.inserted(op)
        if self.allowed is not None and self.allows_new_ops:
            self.allowed.add(op)
        self.patterns.meet(op.dialect)
        self.push(op)

    def modified(self, op: Op) -> None:
        if self.listener:
            self.listener.modified(op)
        self.push(op)

    def replaced(self, op: Op, values: Sequence[Value | None]) -> None:
        if self.listener:
            self.listener.replaced(op, values)

    def erased(self, op: Op) -> None:
        if self.listener:
            self.listener.erased(op)
        for operand in op.operands:
            producer = operand.owner
            if not isinstance(producer, Block) and _has_one_other_user_at_most(operand, op):
                self.push(producer)
        self.worklist.pop(op, None)


def _has_one_other_user_at_most(value: Value, leaving: Op) -> bool:
    """If so, its producer is about to be dead, or open to patterns that need a single use."""
    if len(value.use_set) <= 2:
        return True
    if len(value.use_set) > _MANY_USES:
        return False
    other = None
    for user, _ in value.use_set:
        if user is not leaving and user is not other:
            if other is not None:
                return False
            other = user
    return True

"""`-cse`: common subexpression elimination, by value numbering down the dominator tree."""

from __future__ import annotations

from collections.abc import Hashable

from pyopt.analysis.dominance import DominatorTree, is_graph
from pyopt.ir import Block, Op, Region
from pyopt.ir.builder import Listener
from pyopt.ir.effects import Effect, effects_within, is_dead
from pyopt.ir.equivalence import regions_match
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.traits import (
    COMMUTATIVE,
    ISOLATED,
    NO_EFFECTS,
    READS_PARENT,
    TERMINATOR,
    UNREGISTERED,
    WRAPPER,
)
from pyopt.pipeline import current_run, register_pass
from pyopt.rewrite import REWRITTEN, Rewriter

_FEW = 2  # Once so many ops differ only in their regions, further ones are told apart by a digest.


@register_pass("cse", title="CSE")
def cse(root: Op) -> bool:
    """Replace each op by an equal one that dominates it, and erase unused ops.

    Ops that read memory are merged only within a block, and if nothing between them may write.
    """
    return eliminate_common_subexpressions(root)


def eliminate_common_subexpressions(root: Op, listener: Listener | None = None) -> bool:
    """True if anything inside `root` changed."""
    regions = [region for region in root.regions if region.blocks]
    if not regions:
        return False
    eliminator = _Eliminator(Rewriter(end=regions[0].entry, listener=listener))
    for region in regions:
        eliminator.visit_region(region)
    for op in eliminator.doomed:
        eliminator.rewriter.erase(op)
    return bool(eliminator.doomed)


class _Eliminator:
    def __init__(self, rewriter: Rewriter) -> None:
        self.rewriter = rewriter
        self.explain = current_run().explain
        self.doomed: list[Op] = []  # Erased at the end, so one run removes one layer of dead ops.
        self.known: dict[Hashable, list[Op]] = {}  # The ops in scope, the innermost last.
        self.added: list[list[Op]] = []  # The lists that were appended to, in order.
        self.seen: set[Op] = set()  # Kept in graph regions only.
        self.last_write: dict[Block, tuple[Op, Op | None]] = {}

    def visit_region(self, region: Region) -> None:
        if len(region.blocks) <= 1:
            mark = len(self.added)
            for block in region.blocks:
                self._visit_block(block, is_graph(region))
            self._forget_since(mark)
            return
        if region.parent is not None and region.parent.traits & UNREGISTERED:
            return  # Its blocks need not mean control flow.
        children = DominatorTree(region).children
        pending: list[Block | int] = [region.entry]  # A number leaves the scope that began there.
        while pending:
            item = pending.pop()
            if isinstance(item, int):
                self._forget_since(item)
            else:
                pending += [len(self.added), *reversed(children[item])]
                self._visit_block(item, False)

    def _forget_since(self, mark: int) -> None:
        added = self.added
        while len(added) > mark:
            added.pop().pop()

    def _visit_block(self, block: Block, in_graph: bool) -> None:
        for op in block:
            if op.regions:
                outer = self.known
                if op.traits & (ISOLATED | UNREGISTERED | WRAPPER):
                    self.known = {}
                for region in op.regions:
                    self.visit_region(region)
                self.known = outer
            if not op.traits & TERMINATOR:
                self._visit_op(op, in_graph)

    def _visit_op(self, op: Op, in_graph: bool) -> None:
        if not (op.results and op.results[0].use_set) and is_dead(op):
            self._doom(op, "erase_dead_op")
            return
        effects = () if op.traits & NO_EFFECTS else effects_within(op)
        if effects is None or (effects and any(effect.kind != "read" for effect in effects)):
            return
        for region in op.regions:
            if len(region.blocks) > 1:
                return
        rivals = candidates = self.known.setdefault(key := _key(op), [])
        if op.regions and len(rivals) == _FEW:
            candidates = self.known.setdefault((key, _digest(op.walk()[1:])), [])
            rivals = rivals + candidates
        for earlier in reversed(rivals):
            if not op.regions or regions_match(earlier, op):
                if not effects or (earlier.parent is op.parent and self._unwritten(earlier, op)):
                    self._merge(op, earlier, in_graph)
                    return
                break
        candidates.append(op)
        self.added.append(candidates)
        if in_graph:
            self.seen.add(op)

    def _merge(self, op: Op, earlier: Op, in_graph: bool) -> None:
        if in_graph:  # A user may have been numbered already, and must keep its operands.
            for old, new in zip(op.results, earlier.results):
                self.rewriter.replace_uses(old, new, lambda user, _: user not in self.seen)
        else:
            self.rewriter.replace_results(op, earlier)
        if not op.is_used:
            self._doom(op, "merge_equal_ops")
        if earlier.location is UNKNOWN:
            earlier.location = op.location

    def _doom(self, op: Op, rewrite: str) -> None:
        self.doomed.append(op)
        if self.explain:
            self.explain(rewrite, op, REWRITTEN)

    def _unwritten(self, earlier: Op, op: Op) -> bool:
        """Whether no op between the two may write. Scans each block once, however often asked."""
        block = op.block
        cursor: Op | None
        cursor, writer = self.last_write.get(block, (block.first, None))
        while cursor is not None and cursor is not op:
            if _may_write(effects_within(cursor)):
                writer = cursor
            cursor = cursor.next
        self.last_write[block] = (op, writer)
        return writer is None or writer.is_before(earlier)


def _may_write(effects: list[Effect] | None) -> bool:
    return effects is None or any(effect.kind == "write" for effect in effects)


def _key(op: Op) -> Hashable:
    """Equal for equal ops. It leaves out their regions."""
    key: list[object] = [type(op)]
    key += sorted(op.operands, key=id) if op.traits & COMMUTATIVE else op.operands
    for result in op.results:
        key.append(result.type)
    if op.properties:
        key.append(frozenset(op.properties.items()))
    if op.traits & READS_PARENT:
        key.append(op.parent)
    if op.attributes:
        key += (None, frozenset(op.attributes.items()))
    return tuple(key)


def _digest(ops: list[Op]) -> int:
    """Values from outside count by their identities, and those inside by their positions."""
    positions: dict[object, int] = {}
    for position, op in enumerate(ops):
        positions[op] = positions[op.parent] = position
    parts: list[object] = []
    for op in ops:
        parts.append(type(op))
        for value in op.operands:
            parts += (positions[value.owner], value.index) if value.owner in positions else (value,)
        if op.properties or op.attributes:
            parts.append(frozenset([*op.properties.values(), *op.attributes.values()]))
    return hash(tuple(parts))

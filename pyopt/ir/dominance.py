"""Which definitions are sure to have run before which uses."""

from __future__ import annotations

from .core import Block, Op, Region, Value
from .traits import GRAPH_REGIONS, UNREGISTERED


def is_graph(region: Region | None) -> bool:
    """Whether the order of the region's ops means nothing."""
    if region is None or len(region.blocks) != 1 or region.parent is None:
        return False
    return bool(region.parent.traits & (GRAPH_REGIONS | UNREGISTERED))


def post_order(entry: Block) -> list[Block]:
    """The blocks that `entry` reaches, each after its successors (but for back edges)."""
    order: list[Block] = []
    seen = {entry}
    path = [(entry, iter(entry.successors))]
    while path:
        successor = next((block for block in path[-1][1] if block not in seen), None)
        if successor is None:
            order.append(path.pop()[0])
        else:
            seen.add(successor)
            path.append((successor, iter(successor.successors)))
    return order


class DominatorTree:
    """Of a region's reachable blocks, by the iteration of Cooper, Harvey and Kennedy."""

    def __init__(self, region: Region) -> None:
        blocks = post_order(region.entry)
        rank = {block: position for position, block in enumerate(blocks)}
        entry = blocks.pop()
        parents = {entry: entry}

        def meet(a: Block, b: Block) -> Block:
            while a is not b:
                a, b = (parents[a], b) if rank[a] < rank[b] else (a, parents[b])
            return a

        changed = True
        while changed:
            changed = False
            for block in reversed(blocks):
                parent, *others = [b for b in block.predecessors if b in parents]
                for other in others:
                    parent = meet(parent, other)
                changed |= parents.get(block) is not parent
                parents[block] = parent

        self.children: dict[Block, list[Block]] = {block: [] for block in parents}
        sizes = dict.fromkeys(parents, 1)
        for block in blocks:
            sizes[parents[block]] += sizes[block]
        # Numbered in preorder, a block's descendants are a range.
        self._spans = {entry: range(sizes[entry])}
        for block in reversed(blocks):
            siblings = self.children[parents[block]]
            first = self._spans[siblings[-1]].stop if siblings else self._spans[parents[block]][1]
            self._spans[block] = range(first, first + sizes[block])
            siblings.append(block)

    def is_reachable(self, block: Block) -> bool:
        return block in self._spans

    def dominates(self, a: Block, b: Block) -> bool:
        spans = self._spans
        return b not in spans or (a in spans and spans[b].start in spans[a])


class Dominance:
    """Answers queries for as long as no branch changes."""

    def __init__(self) -> None:
        self._trees: dict[Region, DominatorTree] = {}

    def tree(self, region: Region) -> DominatorTree:
        if region not in self._trees:
            self._trees[region] = DominatorTree(region)
        return self._trees[region]

    def is_reachable(self, block: Block) -> bool:
        return block.is_entry or self.tree(block.region).is_reachable(block)

    def is_available(self, value: Value, user: Op) -> bool:
        """Whether `user` may have `value` as an operand."""
        owner = value.owner
        if isinstance(owner, Block):
            return self._precedes(owner, None, user)
        return owner.parent is not None and self._precedes(owner.parent, owner, user)

    def properly_dominates(self, a: Op, b: Op) -> bool:
        """Whether `a` starts before `b` on every path, as it does if it encloses `b`."""
        return a is not b and (a.contains(b) or self._precedes(a.block, a, b))

    def _precedes(self, block: Block, definition: Op | None, user: Op | None) -> bool:
        region = block.parent
        while user is not None and user.parent is not None and user.parent.parent is not region:
            user = user.parent_op
        if user is None or user.parent is None:
            return False
        if user.parent is not block:
            return region is not None and self.tree(region).dominates(block, user.parent)
        return definition is None or definition.is_before(user) or is_graph(region)

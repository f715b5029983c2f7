"""Checks that IR is well formed, and raises the error that mlir-opt would report first."""

from __future__ import annotations

from functools import partial

from .. import _spell
from .core import Block, Op, Region, Value
from .diagnostics import Diagnostic
from .dominance import Dominance
from .interfaces import Branch
from .layout import Layout, even_groups
from .signatures import check_signature
from .symbols import SymbolTables, symbol_name_of, visibility_of
from .traits import (
    ISOLATED,
    NO_TERMINATOR,
    SINGLE_BLOCK,
    SYMBOL,
    SYMBOL_TABLE,
    TERMINATOR,
    UNREGISTERED,
)


def verify(op: Op) -> None:
    """Raises a `Diagnostic` unless the op and all inside it are valid."""
    _Walk().verify_all(op)


class _Walk:
    """Verifies an op and all inside it, leaving each isolated op to a walk of its own.

    A use is beyond doubt if its definition is earlier in its block, or in a block around it that
    the walk has entered. Only other uses make it worth checking dominance and isolation.
    """

    def __init__(self) -> None:
        self.has_doubtful_uses = False
        self.has_symbol_uses = False
        self._visible: set[Value] = set()

    def verify_all(self, op: Op) -> None:
        self.verify_op(op)
        if self.has_doubtful_uses:
            dominance = Dominance()
            for region in op.regions:
                _verify_dominance(region, dominance)

    def verify_op(self, op: Op) -> None:
        traits, regions = op.traits, op.regions
        if traits & UNREGISTERED:
            self._verify_contents(op)
            return
        layout = op._layout or op.layout()
        if op.parents:
            _verify_parent(op)
        if layout.uses_symbols:
            self.has_symbol_uses = True
        verified, signature = layout.verified, _signature(op)
        if is_new := signature not in verified:
            check_signature(op)
            if regions:
                _verify_block_counts(op, layout)
        if traits & TERMINATOR and op.next is not None:
            raise op.error("must be the last operation in the parent block")
        if op.successors:
            _verify_successors(op)
        if traits & SYMBOL:
            _verify_symbol(op)
        op.verify()
        if regions:
            self._verify_contents(op)
            if is_new and op.implicit_terminator:
                _verify_implicit_terminators(op)
            if traits & ISOLATED and self.has_doubtful_uses:
                _verify_isolation(op)
            if traits & SYMBOL_TABLE:
                _verify_symbol_table(op)
                if self.has_symbol_uses:
                    _verify_symbol_uses(op, SymbolTables())
            if is_new:
                op.verify_region_signature()
            op.verify_regions()
        if is_new:
            verified.add(signature)

    def _verify_contents(self, op: Op) -> None:
        regions, may_lack_terminator = op.regions, op.traits & (NO_TERMINATOR | UNREGISTERED)
        for region in regions:
            if region.blocks and region.blocks[0].use_set:
                raise op.plain_error("entry block of region may not have predecessors")
        isolated: list[Op] = []
        for region in regions:
            for block in region.blocks:
                self._verify_ops(block, isolated)
                _verify_ending(block, op, not may_lack_terminator or len(region.blocks) > 1)
        for inner in isolated:
            (walk := _Walk()).verify_all(inner)
            self.has_symbol_uses |= walk.has_symbol_uses

    def _verify_ops(self, block: Block, isolated: list[Op]) -> None:
        visible, defined = self._visible, block.arguments.copy()
        visible.update(defined)
        following = block.first
        while (op := following) is not None:
            following = op.next
            if op.successors and following is not None:
                message = "operation with block successors must terminate its parent block"
                raise op.plain_error(message)
            if not visible.issuperset(op.operands):
                self.has_doubtful_uses = True
            if op.regions and op.traits & ISOLATED:
                isolated.append(op)
            else:
                self.verify_op(op)
            if results := op.results:
                visible.update(results)
                defined += results
        visible.difference_update(defined)


def _signature(op: Op) -> tuple[object, ...]:
    """The op's types and properties, and what each of its blocks takes and ends with."""
    operands = op.operands
    signature: list[object] = [len(operands), len(op.successors), *op.properties.items()]
    for value in operands + op.results:
        signature.append(value.type)
    for region in op.regions:
        signature.append(len(region.blocks))
        for block in region.blocks:
            for value in block.arguments:
                signature.append(value.type)
            signature.append(type(last := block.last))
            for value in last.operands if last else ():
                signature.append(value.type)
            signature.append(None)
    return tuple(signature)


def _verify_parent(op: Op) -> None:
    parent = op.parent_op
    if parent is None or parent.name not in op.parents:
        choice = "to be one of " if len(op.parents) > 1 else ""
        raise op.error(f"expects parent op {choice}'{', '.join(op.parents)}'")


def _verify_block_counts(op: Op, layout: Layout) -> None:
    if op.traits & SINGLE_BLOCK or op.implicit_terminator:
        for position, region in enumerate(op.regions):
            if len(region.blocks) > 1:
                raise op.error(f"expects region #{position} to have 0 or 1 blocks")
            if region.blocks and region.blocks[0].first is None and not op.traits & NO_TERMINATOR:
                raise op.error("expects a non-empty block")
    if not layout.limits_blocks:
        return
    fields = layout.regions
    for field, group in zip(fields, even_groups(fields, op.regions)):
        for region in group:
            count = len(region.blocks)
            if field.blocks not in (None, count):
                wanted = f"{field.blocks}"
            elif field.max_blocks is not None and count > field.max_blocks:
                wanted = f"at most {field.max_blocks}"
            else:
                continue
            raise op.error(
                f"region #{op.regions.index(region)} ('{field.key or field.name}') failed to "
                f"verify constraint: region with {wanted} blocks"
            )


def _verify_successors(op: Op) -> None:
    for position, block in enumerate(op.successors):
        if block.parent is not op.block.parent:
            raise op.plain_error("reference to block defined in another region")
        if not isinstance(op, Branch):
            continue
        operands, arguments = op.successor_operands(position), block.arguments
        if len(operands) != len(arguments):
            raise op.plain_error(
                f"branch has {len(operands)} operands for successor #{position}, "
                f"but target block has {len(arguments)}"
            )
        for i, (operand, argument) in enumerate(zip(operands, arguments)):
            if operand.type is not argument.type:
                raise op.plain_error(f"type mismatch for bb argument #{i} of successor #{position}")


def _verify_symbol(op: Op) -> None:
    if symbol_name_of(op) is None:
        return
    if (visibility := visibility_of(op)) not in ("public", "private", "nested"):
        raise op.error(
            'visibility expected to be one of ["public", "private", "nested"], '
            f'but got "{visibility}"'
        )
    parent = op.parent_op
    if parent is not None and not parent.traits & (SYMBOL_TABLE | UNREGISTERED):
        raise op.error("symbol's parent must have the SymbolTable trait")


def _verify_ending(block: Block, parent: Op, needs_terminator: bool) -> None:
    last = block.last
    if last is None:
        if needs_terminator:
            raise Diagnostic("empty block: expect at least a terminator", parent.location)
        return
    for successor in last.successors:
        if successor.parent is not block.parent:
            raise last.error("branching to block of a different region")
    if needs_terminator and not last.traits & (TERMINATOR | UNREGISTERED):
        text = _spell(last, may_be_invalid=True)
        raise last.plain_error(f"block with no terminator, has {text}")


def _verify_implicit_terminators(op: Op) -> None:
    wanted = op.implicit_terminator
    for region in op.regions:
        if region.blocks and (found := region.entry.terminator.name) != wanted:
            raise op.error(f"expects regions to end with '{wanted}', found '{found}'").note(
                f"in custom textual format, the absence of terminator implies '{wanted}'"
            )


def _verify_isolation(isolated: Op) -> None:
    for outermost in isolated.regions:
        inside: set[Block | None] = set()
        pending = [outermost]
        while pending:
            blocks = pending.pop().blocks
            inside.update(blocks)
            for block in blocks:
                for op in block:
                    for value in op.operands:
                        owner = value.owner
                        home = owner if isinstance(owner, Block) else owner.parent
                        if home not in inside and not outermost.contains(home):
                            if home is None or home.parent is None:
                                raise op.plain_error("operation's operand is unlinked")
                            raise op.error("using value defined outside the region").note(
                                "required by region isolation constraints", isolated.location
                            )
                    if op.regions and not op.traits & ISOLATED:
                        pending += op.regions


def _verify_symbol_table(table: Op) -> None:
    seen: dict[str, Op] = {}
    for op in table.regions[0].entry:
        name = symbol_name_of(op)
        if name is not None and seen.setdefault(name, op) is not op:
            raise op.plain_error(f"redefinition of symbol named '{name}'").note(
                "see existing symbol definition here", seen[name].location
            )


def _verify_symbol_uses(parent: Op, tables: SymbolTables) -> None:
    for region in parent.regions:
        for block in region.blocks:
            op = block.first
            while op is not None:
                if op.layout().uses_symbols:
                    op.verify_symbol_uses(partial(tables.lookup, op))
                if op.regions and not op.traits & SYMBOL_TABLE:
                    _verify_symbol_uses(op, tables)
                op = op.next


def _verify_dominance(region: Region, dominance: Dominance) -> None:
    for position, block in enumerate(region.blocks):
        reachable = position == 0 or dominance.is_reachable(block)
        for op in block:
            for value in op.operands if reachable else ():
                if not dominance.is_available(value, op):
                    raise _dominance_error(op, value)
            if op.regions and not op.traits & ISOLATED:
                for inner in op.regions:
                    _verify_dominance(inner, dominance)


def _dominance_error(user: Op, value: Value) -> Diagnostic:
    error = user.plain_error(f"operand #{user.operands.index(value)} does not dominate this use")
    owner = value.owner
    home = owner if isinstance(owner, Block) else owner.parent
    if home is None or home.parent is None:
        return error.note("the operand's definition has been erased")
    if home.parent is user.block.parent:
        relation = "in the same region"
    elif home.region.contains(user.block):
        relation = "in a parent region"
    elif user.block.region.contains(home):
        relation = "in a child region"
    else:
        relation = "neither in a parent nor in a child region"
    if isinstance(owner, Block):
        number = owner.region.blocks.index(owner)
        location = owner.first.location if owner.first else None
        return error.note(
            f"operand defined as a block argument (block #{number} {relation})", location
        )
    relation = "in the same block" if home is user.block else relation
    return error.note(f"operand defined here (op {relation})", owner.location)

"""`-affine-scalrep`: values take the place of affine loads and stores where that is safe.

One walk serves three steps. It keeps a table of earlier accesses by their addresses, from which
an op that may touch one of those elements strikes it.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import NamedTuple

from pyopt.analysis.aliases import is_fresh, storage_of
from pyopt.analysis.dependences import Access, Conflict, has_distinct_elements
from pyopt.analysis.interfaces import Function
from pyopt.dialects import affine, func
from pyopt.dialects.affine.compose import canonicalize, fully_compose
from pyopt.dialects.affine.memory import Read, Write
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Block, Op, Region, Type, Value
from pyopt.ir.affine import symbol
from pyopt.ir.affine.flatten import Flattener, UndefinedError
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import AFFINE_SCOPE, RECURSIVE_EFFECTS
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Rewriter


@register_pass("affine-scalrep", anchor=func.Func, title="AffineScalarReplacement")
def affine_scalrep(function: func.Func) -> None:
    """Forward stored values to affine loads, and erase repeated loads and overwritten stores.

    A buffer whose loads have all gone that way is erased too.
    """
    forwarded: dict[Value, None] = {}

    def forward_store(op: Op, store: Op) -> bool:
        between = [outer for outer in op.ancestors() if not outer.contains(store)]
        is_affine = all(outer.dialect == "affine" for outer in between)
        if not (isinstance(op, Read) and is_affine and _may_meet(store, op)):
            return False
        forwarded[op.memref] = None
        explain("forward_store", op, Rewriter(before=op).replace(op, store.operands[0]))
        return True

    def erase_overwritten(op: Op, store: Op) -> bool:
        if isinstance(op, Write) and op.block is store.block:
            explain("erase_overwritten_store", store, Rewriter(before=op).erase(store))
        return False

    def reuse_load(op: Op, load: Op) -> bool:
        if isinstance(op, Read):
            explain("reuse_load", op, Rewriter(before=op).replace(op, load))
        return isinstance(op, Read)

    _Walk(Write, "write", forward_store).region(function.body, _Table())
    _Walk(Write, "read", erase_overwritten).region(function.body, _Table())
    for buffer in forwarded:
        _erase_if_unread(buffer)
    _Walk(Read, "write", reuse_load).region(function.body, _Table())


def _erase_if_unread(buffer: Value) -> None:
    def only_fills(user: Op) -> bool:
        if isinstance(user, Write):
            return user.operands[0] is not buffer
        return [kind for kind, _ in user.effects() or ()] == ["free"]

    maker = buffer.producer
    if maker and maker.effects() == [("allocate", buffer)] and all(map(only_fills, buffer.users)):
        for op in (*buffer.users, maker):
            op.erase()


class _Family(NamedTuple):
    """Addresses that differ only by constants."""

    buffer: Value
    slopes: Hashable
    type: Type  # Of what is loaded or stored.


Offsets = tuple[int, ...]


class _Table(dict[_Family, dict[Offsets, Op]]):
    def copy(self) -> _Table:
        return _Table({family: members.copy() for family, members in self.items()})


def _may_alias(a: Value, b: Value | None) -> bool:
    """As in mlir-opt, an allocation is told only from another one and from an argument."""
    if b is None or (a := storage_of(a)) is (b := storage_of(b)):
        return True

    def is_argument(value: Value) -> bool:
        op = value.block.parent_op
        return not value.producer and value.block.is_entry and bool(op and Function.of(op))

    return not any(is_fresh(x) and (is_fresh(y) or is_argument(y)) for x, y in ((a, b), (b, a)))


class _Walk:
    """Remembers accesses of one class until an effect of one kind may touch them.

    `found(op, earlier)` hears of each access to a remembered address; True means it erased `op`.
    """

    def __init__(self, remembered: type[Op], fatal: str, found: Callable[[Op, Op], bool]) -> None:
        self.remembered, self.fatal, self.found = remembered, fatal, found
        self.symbols: dict[Value, int] = {}
        self.flattener = Flattener()

    def region(self, region: Region, table: _Table) -> None:
        """A block with one predecessor starts from that one's table."""
        ends: dict[Block, _Table] = {}
        for block in region.blocks:
            before = block.predecessors
            if not block.is_entry:
                table = (
                    ends[before[0]].copy() if len(before) == 1 and before[0] in ends else _Table()
                )
            for op in block:
                self._visit(op, table)
            ends[block] = table

    def _visit(self, op: Op, table: _Table) -> None:
        if isinstance(op, Read | Write):
            family, offsets = self._address(op)
            earlier = table.get(family, {}).get(offsets)
            if earlier and self.found(op, earlier):
                return
            self._strike(op, table)
            if isinstance(op, self.remembered):
                table.setdefault(family, {})[offsets] = op
            return
        runs_once = isinstance(op, RegionBranch) and not isinstance(op, LoopLike)
        is_open = op.traits & RECURSIVE_EFFECTS and not op.traits & AFFINE_SCOPE
        for inner in op.walk() if table else ():
            self._strike(inner, table, spare_own=runs_once)
        for region in op.regions:
            self.region(region, table.copy() if is_open else _Table())
        if runs_once and table:
            for inner in op.walk():
                self._strike(inner, table)

    def _strike(self, op: Op, table: _Table, *, spare_own: bool = False) -> None:
        """With `spare_own`, an affine access leaves the entries of its own buffer."""
        effects = op.effects()
        if effects is None:
            table.clear()
        for buffer in [value for kind, value in effects or () if kind == self.fatal]:
            for family in [each for each in table if _may_alias(each.buffer, buffer)]:
                if not isinstance(op, Read | Write) or buffer is not family.buffer:
                    del table[family]
                    continue
                if spare_own:
                    continue
                members, (own, offsets) = table[family], self._address(op)
                is_scalar = isinstance(op, affine.Load | affine.Store)
                if own == family and is_scalar and has_distinct_elements(buffer):
                    same = members.get(offsets)
                    if same and (same.block is op.block or _may_meet(same, op)):
                        del members[offsets]
                else:
                    table[family] = {k: v for k, v in members.items() if not _may_meet(v, op)}
                if not table[family]:
                    del table[family]

    def _address(self, op: Read | Write) -> tuple[_Family, Offsets]:
        map, operands = canonicalize(*fully_compose(op.map, op.map_operands))
        inputs = [symbol(self.symbols.setdefault(value, len(self.symbols))) for value in operands]
        slopes: list[Hashable] = []
        offsets = []
        for expr in map.replace(inputs[: map.num_dims], inputs[map.num_dims :]).results:
            try:
                terms = self.flattener.flatten(expr)
            except UndefinedError:
                return _Family(op.memref, op, op.moved_type), ()
            offsets.append(terms.pop(None, 0))
            slopes.append(frozenset(terms.items()))
        return _Family(op.memref, tuple(slopes), op.moved_type), tuple(offsets)


def _may_meet(earlier: Op, later: Read | Write) -> bool:
    """In the same iteration of every loop that is around the earlier one."""
    scope = [op for op in later.ancestors() if not op.contains(earlier)][-1:]
    first, second = [Access(op, later.memref, True) for op in (earlier, later)]
    return Conflict(first, second, scope).is_possible()

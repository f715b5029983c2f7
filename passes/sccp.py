"""`-sccp`: sparse conditional constant propagation."""

from __future__ import annotations

from collections.abc import Iterable

from pyopt.analysis.dataflow import SparseAnalysis
from pyopt.ir import IN_PLACE, Attribute, Block, Op, Type, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.effects import is_removable
from pyopt.ir.folding import constant_op, fold
from pyopt.ir.traits import CONSTANT
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import REWRITTEN
from pyopt.rewrite.constants import home_of


class Constants(SparseAnalysis[Attribute | None]):
    """The constant that a value always is, or None."""

    anything = None

    def __init__(self, root: Op) -> None:
        # The op that made a value's constant, or else an equal one, knows which op can hold it.
        self.makers: dict[Value | tuple[Attribute, Type], Op] = {}
        super().__init__(root)

    def integer(self, value: Value) -> int | None:
        constant = self.facts.get(value)
        return constant.value if isinstance(constant, IntegerAttr) else None

    def holder(self, value: Value) -> Op | None:
        """A new, detached op for the value's constant."""
        constant = self.facts.get(value)
        if constant is None:
            return None
        maker = self.makers.get(value) or self.makers.get((constant, value.type))
        return constant_op(constant, value.type, maker)

    def transfer(self, op: Op) -> Iterable[Attribute | Value | None]:
        outcomes = [op.constant] if op.traits & CONSTANT else self._fold_copy(op)
        for outcome, result in zip(outcomes, op.results):
            if isinstance(outcome, Attribute):
                self.makers[result] = op
                self.makers.setdefault((outcome, result.type), op)
        return outcomes

    def _fold_copy(self, op: Op) -> list[Attribute | Value | None]:
        """Folds a twin of the op that has constants for the operands that are known."""
        if op.regions:  # Its folder might move what is inside it.
            return [None] * len(op.results)
        computed = [value for value in op.operands if value.owner.constant is None]
        holders = {value: holder for value in computed if (holder := self.holder(value))}
        twin = op.clone({value: holder.results[0] for value, holder in holders.items()})
        scratch = [*holders.values(), twin]
        for each in scratch:
            op.block.insert(each, op)
        folded = fold(twin)
        for each in scratch:
            each.erase()
        if folded is None or folded is IN_PLACE:
            return [None] * len(op.results)
        originals = {holder.results[0]: value for value, holder in holders.items()}
        return [originals.get(item, item) if isinstance(item, Value) else item for item in folded]


@register_pass("sccp", title="SCCP")
def sccp(root: Op) -> None:
    """Replace values by the constants that they always are, across branches, regions and calls.

    A branch that a constant rules out contributes nothing, but is left for `-canonicalize`.
    """
    constants = Constants(root)
    pool: dict[tuple[object, ...], Value] = {}

    def replace(value: Value, block: Block) -> bool:
        if (holder := constants.holder(value)) is None:
            return False
        key = home_of(block), holder.dialect, constants.facts.get(value), value.type
        if key not in pool:
            key[0].insert(holder, key[0].first)
            pool[key] = holder.results[0]
        value.replace_uses(pool[key])
        return True

    pending = [block for region in root.regions for block in reversed(region.blocks)]
    while pending:
        block = pending.pop()
        for op in block:
            replaced = [replace(result, block) for result in op.results]
            if any(replaced) and not op.traits & CONSTANT:
                explain("replace_by_constant", op, REWRITTEN)
            if replaced and all(replaced) and is_removable(op):
                op.erase()
            else:
                pending += [inner for region in op.regions for inner in reversed(region.blocks)]
        for argument in block.arguments:
            replace(argument, block)

"""`-symbol-dce`: erasing symbols that nothing live refers to."""

from __future__ import annotations

from pyopt.ir import Op
from pyopt.ir.symbols import SymbolTables, symbol_name_of, symbol_references, visibility_of
from pyopt.ir.traits import SYMBOL, SYMBOL_TABLE
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import REWRITTEN


@register_pass("symbol-dce", title="SymbolDCE")
def symbol_dce(root: Op) -> bool:
    """Erase private functions, globals and other symbols that nothing public needs."""
    if not root.traits & SYMBOL_TABLE:
        raise root.error(
            " was scheduled to run under SymbolDCE, but does not define a symbol table"
        )
    is_hidden = root.parent is None or not _is_symbol(root) or visibility_of(root) == "private"
    live = _live_ops(root, is_hidden)
    dead = [
        op
        for table in root.walk()
        if table.traits & SYMBOL_TABLE and table in live
        for op in table.regions[0].entry
        if op not in live
    ]
    for op in dead:
        explain("erase_dead_symbol", op, REWRITTEN)
        op.erase()
    return bool(dead)


def _is_symbol(op: Op) -> bool:
    return bool(op.traits & SYMBOL) and symbol_name_of(op) is not None


def _live_ops(root: Op, root_is_hidden: bool) -> set[Op]:
    """Starts from what is visible outside, and follows references."""
    tables = SymbolTables()
    live: set[Op] = set()
    hidden = {root: root_is_hidden}  # Whether a table's `nested` symbols are out of outside reach.
    pending = [root]
    while pending:
        op = pending.pop()
        if op in live:
            continue
        live.add(op)
        if (parent := op.parent_op) is not None and op is not root:
            for reference in symbol_references(op):
                pending += tables.path_to(parent, reference)
            hidden[op] = hidden.get(parent, True) or not _is_symbol(op) or _is_private(op)
        for inner in op.children():
            visibility = visibility_of(inner) if _is_symbol(inner) else "public"
            is_visible = visibility == "public" or (visibility == "nested" and not hidden[op])
            if is_visible or not op.traits & SYMBOL_TABLE:
                pending.append(inner)
    return live


def _is_private(op: Op) -> bool:
    return visibility_of(op) == "private"

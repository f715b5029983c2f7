"""`-symbol-privatize`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.ir import Op
from pyopt.ir.attributes import StringAttr
from pyopt.ir.symbols import symbol_name_of
from pyopt.ir.traits import SYMBOL
from pyopt.pipeline import register_pass


@register_pass("symbol-privatize")
def symbol_privatize(root: Op, *, exclude: Sequence[str] = ()) -> None:
    """Make the module's symbols private, but for those to `exclude`."""
    for op in root.children():
        if op.traits & SYMBOL and symbol_name_of(op) not in (None, *exclude):
            is_declared = "sym_visibility" in op.layout().properties
            store = op.set_property if is_declared else op.set_attribute
            store("sym_visibility", StringAttr("private"))

"""`-print-op-stats`."""

from __future__ import annotations

import sys
from collections import Counter

from pyopt.ir import Op
from pyopt.ir.attributes import StringAttr
from pyopt.pipeline import register_pass


@register_pass("print-op-stats")
def print_op_stats(root: Op, *, json: bool = False) -> bool:
    """Print how many ops there are of each kind, as a table or as `json`."""
    counts = sorted(Counter(op.name for op in root.walk()).items())
    if json:
        entries = ",\n".join(f"  {StringAttr(name)} : {number}" for name, number in counts)
        print("{", entries, "}", sep="\n", file=sys.stderr)
        return False
    rows = [(name.split(".", 1) if "." in name else ["", name], n) for name, n in counts]
    left, right = [max(len(parts[column]) for parts, _ in rows) for column in (0, 1)]
    print("Operations encountered:", "-" * 23, sep="\n", file=sys.stderr)
    for (dialect, name), number in rows:
        prefix = f"{dialect}." if dialect else ""
        print(f"{prefix:>{left + 3}}{name:<{right}} , {number}", file=sys.stderr)
    return False

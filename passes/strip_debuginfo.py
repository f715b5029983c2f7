"""`-strip-debuginfo`."""

from __future__ import annotations

from pyopt.ir import Op
from pyopt.ir.locations import UNKNOWN
from pyopt.pipeline import register_pass


@register_pass("strip-debuginfo", title="StripDebugInfo")
def strip_debuginfo(root: Op) -> None:
    """Make the location of every op and block argument unknown."""
    for op in root.walk():
        op.location = UNKNOWN
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    argument.location = UNKNOWN

"""`-reconcile-unrealized-casts`."""

from __future__ import annotations

from pyopt.dialects.builtin import UnrealizedConversionCast
from pyopt.ir import Op
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined
from pyopt.rewrite.conversion_casts import reconcile_casts


@register_pass("reconcile-unrealized-casts", title="ReconcileUnrealizedCastsPass")
def reconcile_unrealized_casts(root: Op) -> bool:
    """Remove the casts that conversions leave behind, where they cancel or are unused."""
    casts = root.walk(UnrealizedConversionCast)
    for cast in reconcile_casts(casts):
        explain("reconcile_casts", cast, Declined("no earlier cast starts from the result's type"))
    return bool(casts)

"""What the steps of a script have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ...ir import Op
from ...ir.constraints import I64_ARRAY
from ...ir.effects import Effect
from ...ir.fields import Indices, Operand
from ...ir.types import DYNAMIC
from .types import OPS, OPS_OR_PARAMETERS

SIGNATURE = "attr-dict `:` functional-type(operands, results)"  # How most formats end.


def size_list(static: str, dynamic: str = "", scalable: str = "") -> Indices:
    """Numbers, and handles to parameters or to the ops that compute a size."""
    return Indices(static, of=OPS_OR_PARAMETERS, optional=True, dynamic=dynamic, scalable=scalable)


class Step(Op):
    """An op that the interpreter applies to the payload."""

    changes_payload: ClassVar[bool] = False
    always_runs: ClassVar[bool] = False  # Even if it changes no op and its results are unused.
    consumes_first: ClassVar[bool] = False
    # Its results' names. The last one names all the remaining results.
    result_groups: ClassVar[tuple[str, ...]] = ()

    @property
    def consumed(self) -> Sequence[int]:
        """The positions of the operands that may not be used again."""
        return (0,) if self.consumes_first else ()

    def effects(self) -> Sequence[Effect] | None:
        """A step that only looks at the payload may be dropped if unused, but never merged."""
        if self.changes_payload or self.always_runs:
            return None
        return [Effect("read"), *[Effect("allocate", result) for result in self.results]]

    def verify_signature(self) -> None:
        layout = self.layout()
        for field, dynamic in zip(layout.operands, layout.operand_groups(self)):
            if isinstance(field, Indices):
                static = self.properties.get(field.static)
                gaps = I64_ARRAY.decode(static).count(DYNAMIC) if static else 0
                if gaps != len(dynamic):
                    raise self.error(f"expected {gaps} dynamic sizes, found {len(dynamic)}")

    def result_names(self) -> Sequence[str | None] | None:
        names = self.result_groups[: len(self.results)]
        return [*names, *[None] * (len(self.results) - len(names))] if names else None


class Unary(Step):
    """`%target {properties} : (type) -> types`."""

    format = f"operands {SIGNATURE}"


class Transformation(Step):
    """Consumes its target, and gives handles to what takes its place."""

    changes_payload = consumes_first = True
    target = Operand(OPS)

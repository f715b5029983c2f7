"""The complex dialect."""

from __future__ import annotations

from ...dialects import complex
from ...dialects.elementwise import scalar_attr
from ...ir import Attribute
from ...ir.attributes import ArrayAttr
from ..interfaces import Combiner


@Combiner.model(complex.Add, complex.Sub)
class Sum(Combiner):
    @property
    def identity(self) -> Attribute:
        return ArrayAttr([scalar_attr(0, self.op.results[0].type.element)] * 2)

    @property
    def commutes(self) -> bool:
        return isinstance(self.op, complex.Add)

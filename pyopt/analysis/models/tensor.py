"""Reading or writing an element needs indices that are in bounds."""

from __future__ import annotations

from ...dialects import tensor
from ...dialects.shaped.sizes import Size
from ..interfaces import Partial


@Partial.model(tensor.Extract, tensor.Insert)
class ElementAccess(Partial):
    op: tensor.Extract | tensor.Insert

    @property
    def is_defined(self) -> bool:
        from ..bounds import compare

        op = self.op
        whole = op.tensor if isinstance(op, tensor.Extract) else op.dest
        return all(
            compare(index, ">=", 0) and compare(index, "<", Size(whole, dim))
            for dim, index in enumerate(op.indices)
        )

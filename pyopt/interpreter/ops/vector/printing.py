"""`vector.print`."""

from __future__ import annotations

from ....dialects import vector
from ....ir.types import VectorType
from ...library import scalar_text
from ...machine import Machine, semantics
from ...runner import PUNCTUATION, vector_text


@semantics(vector.Print)
def print_value(m: Machine, op: vector.Print) -> None:
    if op.string is not None:
        m.printed.append(op.string)
        return
    if (source := op.source) is None:
        text = ""
    elif isinstance(source.type, VectorType):
        lanes, element = m.tensor(source), source.type.element
        text = vector_text([scalar_text(lane, element) for lane in lanes.scalars()], lanes.shape)
    else:
        text = scalar_text(m[source], source.type)
    m.printed.append(text + PUNCTUATION[op.punctuation])

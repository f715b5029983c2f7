"""The ops of earlier releases, which go through `history` as their generic text does."""

from __future__ import annotations

from typing import Any

from ..history import table
from ..history.changes import NEWEST, Era
from ..history.upgrading import Upgrade
from ..ir.constraints import ANY_ATTR
from ..ir.core import Op
from ..ir.fields import OptionalProperty, Property, PropertyField
from .properties import Schema, schema_of, segment_count

# Properties have no names in a file, so reading one takes the list that its op had then. These are
# the differences of MLIR 19 that are no `Addition`: `-came_later`, `+required` and `?optional`.
_IN_19 = {
    "affine.delinearize_index": "-static_basis",
    "affine.if": "-condition",
    "linalg.matmul": "-indexing_maps",
    "linalg.batch_matmul": "-indexing_maps",
    "linalg.batch_reduce_matmul": "-indexing_maps",
    "linalg.winograd_filter_transform": "-fmr +m +r",
    "linalg.winograd_input_transform": "-fmr +m +r",
    "linalg.winograd_output_transform": "-fmr +m +r",
}


class OldRelease:
    def __init__(self, release: int) -> None:
        self.release = release
        self.names: dict[Op, str] = {}  # What the file calls each op, innermost first.

    def class_of(self, name: str) -> type[Op] | None:
        """What an op is read as, if its name has gone."""
        spellings = table.renamed_from(name)
        return spellings[0].read_as if spellings else None

    def schemas(self, name: str, cls: type[Op], version: int) -> list[Schema]:
        """Those to try. In a release between 19 and today's, an op may have either."""
        then = Schema.of(_fields_in_19(name, cls), segment_count(cls.layout()), version)
        return [then] if self.release <= 19 else [schema_of(cls.layout(), version), then]

    def upgraded(self, top: Op) -> Op:
        era = Era()
        era.saw(*(("16", "19") if self.release <= 16 else ("19", NEWEST)))
        upgrade = Upgrade(era)
        for op, name in self.names.items():
            new = upgrade.from_generic_form(op, name)
            top = new if op is top else top
        return upgrade.complete(top, has_properties=self.release > 16)


def _fields_in_19(name: str, cls: type[Op]) -> dict[str, PropertyField[Any]]:
    later = {added.property for added in table.additions(cls.name) if added.since == NEWEST}
    fields = {key: field for key, field in cls.layout().properties.items() if key not in later}
    for change in _IN_19.get(name, "").split():
        sign, key = change[0], change[1:]
        if sign == "-":
            fields.pop(key, None)
        else:
            fields[key] = Property(ANY_ATTR) if sign == "+" else OptionalProperty(ANY_ATTR)
    return fields

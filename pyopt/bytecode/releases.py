"""The ops of earlier releases, which go through `history` as their generic text does."""

from __future__ import annotations

from ..history import table
from ..history.changes import NEWEST, Era, names
from ..history.upgrading import Upgrade
from ..ir.constraints import ANY_ATTR
from ..ir.core import Op
from ..ir.fields import Property
from ..pipeline.crashes import crash_diagnostic
from .properties import Schema, schema_of, segment_count

_STRUCTURED = "transform.structured"

# Properties have no names in a file, so reading them takes the list that the op had then. These are
# the differences of MLIR 19 that are no `Addition`:
# `-came_later`, `+required_of_any_kind` and `today's=then`.
_CHANGES_SINCE_19 = {
    "-static_basis": names("affine", "delinearize_index"),
    "-condition": names("affine", "if"),
    "-arg_attrs -res_attrs": ("func.call", "transform.include"),
    "-indexing_maps": names("linalg", "matmul batch_matmul batch_reduce_matmul"),
    "-fmr +m +r": tuple(f"linalg.winograd_{x}_transform" for x in ("filter", "input", "output")),
    "-alignment": names("vector", "load store"),
    "+mask": ("vector.shuffle",),
    "+mask_dim_sizes": ("vector.constant_mask",),
    "+reduction_dims": ("vector.multi_reduction",),
    "-use_prescribed_tensor_shapes nofold_flags=pack_paddings": names(_STRUCTURED, "pad"),
    "-use_original_subview_size": names(_STRUCTURED, "promote"),
    "-reduction_dims": names(_STRUCTURED, "tile_reduction_using_for tile_reduction_using_forall"),
    "-assume_dynamic_dims_match_vec_sizes -create_named_contraction": names(
        _STRUCTURED, "vectorize"
    ),
    "-fold_type_extensions_into_contract": names(
        _STRUCTURED, "vectorize_children_and_apply_patterns"
    ),
}


class OldRelease:
    def __init__(self, release: int) -> None:
        self.release = release
        self.names: dict[Op, str] = {}  # What the file calls each op, innermost first.

    def class_of(self, name: str) -> type[Op] | None:
        """What an op is read as, if its name has gone."""
        spellings = table.renamed_from(name)
        return spellings[0].read_as if spellings else None

    def schemas(self, cls: type[Op], version: int) -> list[Schema]:
        """Those to try. In a release between 19 and today's, an op may have either."""
        then = _schema_in_19(cls, version)
        return [then] if self.release <= 19 else [schema_of(cls.layout(), version), then]

    def upgraded(self, top: Op) -> Op:
        era = Era()
        era.saw(*(("16", "19") if self.release <= 16 else ("19", NEWEST)))
        upgrade = Upgrade(era)
        for op, name in self.names.items():
            new = upgrade.from_generic_form(op, name)
            top = new if op is top else top
        try:
            return upgrade.complete(top, has_properties=self.release > 16)
        except (LookupError, AttributeError, TypeError, ValueError, AssertionError) as error:
            # Upgrades come before the verifier, and trust what no release would have written.
            raise crash_diagnostic(error, "upgrading") from error


def _schema_in_19(cls: type[Op], version: int) -> Schema:
    later = {added.property for added in table.additions(cls.name) if added.since == NEWEST}
    fields = {key: field for key, field in cls.layout().properties.items() if key not in later}
    old_keys = {}
    for change in " ".join(c for c, ops in _CHANGES_SINCE_19.items() if cls.name in ops).split():
        if change[0] == "-":
            fields.pop(change[1:], None)
        elif change[0] == "+":
            fields[change[1:]] = Property(ANY_ATTR)
        else:
            key, old_keys[key] = change.split("=")
    return Schema.of(fields, segment_count(cls.layout()), version, old_keys)

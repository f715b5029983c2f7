"""How ops stored their attributes, which only generic form shows."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

from ..dialects import affine, scf, tensor
from ..dialects.linalg.named import MEMOIZED_MAPS
from ..ir import Attribute, Op
from ..ir.affine import AffineMap
from ..ir.attributes import FALSE, ArrayAttr, DenseArrayAttr
from ..ir.constraints import I32_ARRAY, I64_ARRAY, I64_LIST
from ..ir.core import RAW_PROPERTIES
from ..ir.elements import DenseElementsAttr
from ..ir.layout import OLD_SEGMENT_SIZES, SEGMENT_SIZES
from ..ir.types import DYNAMIC, I32, I64, TensorType, VectorType
from .changes import Inexpressible

_SIZE_LISTS = ("static_sizes", "static_low", "static_high")  # In which -1 meant dynamic.
_INDEX_LISTS = ("static_offsets", "static_strides", *_SIZE_LISTS)
_BOUND_KEYS = {"lower_bound": "lowerBoundMap", "upper_bound": "upperBoundMap"}


def _stored(op: Op, key: str) -> Attribute | None:
    return op.properties.get(key) or op.attributes.get(key)


def _take(op: Op, key: str) -> Attribute | None:
    value = _stored(op, key)
    op.set_property(key, None)
    op.set_attribute(key, None)
    return value


def _integers(attribute: Attribute | None) -> Sequence[int] | None:
    """Those of a small `dense<...>` of 32-bit integers."""
    is_dense = isinstance(attribute, DenseElementsAttr) and attribute.type.element is I32
    if (
        is_dense
        and isinstance(attribute, DenseElementsAttr)
        and attribute.type.num_elements < 2**16
    ):
        return attribute.integers()
    return None


def _vector(values: Sequence[int]) -> Attribute:
    return DenseElementsAttr.of_integers(VectorType([len(values)], I32), values)


def _segments(op: Op) -> list[int]:
    """Empty if the op has none."""
    sizes = op.properties.get(SEGMENT_SIZES)
    return list(sizes.values) if isinstance(sizes, DenseArrayAttr) else []


def set_segments(op: Op, sizes: Sequence[int] | None) -> None:
    op.set_property(SEGMENT_SIZES, None if sizes is None else DenseArrayAttr(I32, sizes))


def move_properties_to_attributes(op: Op) -> None:
    if RAW_PROPERTIES in op.properties:
        raise Inexpressible("with properties")
    moved = {OLD_SEGMENT_SIZES if k == SEGMENT_SIZES else k: v for k, v in op.properties.items()}
    op.attributes, op.properties = {**moved, **op.attributes}, {}


def rename_key(old: str, new: str) -> tuple[Callable[[Op], bool], Callable[[Op], None]]:
    """The upgrade and the downgrade for a property that had another name."""

    def upgrade(op: Op) -> bool:
        is_old = old in op.attributes and new in op.layout().inherent and new not in op.properties
        if is_old:
            op.set_property(new, _take(op, old))
        return is_old

    def downgrade(op: Op) -> None:
        if value := _take(op, new):
            op.set_attribute(old, value)

    return upgrade, downgrade


def set_aside(
    key: str, only: Attribute | None = None
) -> tuple[Callable[[Op], bool], Callable[[Op], None]]:
    """The upgrade and the downgrade for an attribute, or a value of one, that is now an error."""

    def upgrade(op: Op) -> bool:
        value = _stored(op, key)
        is_old = value is not None and only in (None, value)
        if is_old:
            op.set_attribute(f"old.{key}", _take(op, key))
        return is_old

    def downgrade(op: Op) -> None:
        if value := _take(op, f"old.{key}"):
            op.set_attribute(key, value)

    return upgrade, downgrade


def upgrade_dense_segments(op: Op) -> bool:
    found = False
    for key in (SEGMENT_SIZES, "case_operand_segments"):
        if (sizes := _integers(op.properties.get(key))) is not None:
            op.set_property(key, DenseArrayAttr(I32, sizes))
            found = True
    return found


def downgrade_dense_segments(op: Op) -> None:
    if sizes := _segments(op):
        op.set_property(SEGMENT_SIZES, _vector(sizes))
    if isinstance(cases := op.properties.get("case_operand_segments"), DenseArrayAttr):
        dense = DenseElementsAttr.of_integers(TensorType([len(cases.values)], I32), cases.values)
        op.set_property("case_operand_segments", dense)


def upgrade_case_offsets(op: Op) -> bool:
    offsets = _integers(op.attributes.get("case_operand_offsets"))
    if "case_operand_segments" in op.properties or not _segments(op):
        return False
    _take(op, "case_operand_offsets")
    sizes = [end - start for start, end in pairwise([*(offsets or ()), _segments(op)[-1]])]
    op.set_property("case_operand_segments", DenseArrayAttr(I32, sizes))
    return True


def downgrade_case_offsets(op: Op) -> None:
    if sizes := I32_ARRAY.decode(_take(op, "case_operand_segments") or I32_ARRAY.encode(())):
        op.set_attribute("case_operand_offsets", _vector([*accumulate(sizes[:-1], initial=0)]))


def upgrade_index_lists(op: Op) -> bool:
    found = False
    for key in _INDEX_LISTS:
        if (written := op.properties.get(key)) and I64_LIST.accepts(written):
            marker = -1 if key in _SIZE_LISTS else DYNAMIC
            numbers = [DYNAMIC if n == marker else n for n in I64_LIST.decode(written)]
            op.set_property(key, DenseArrayAttr(I64, numbers))
            found = True
    return found


def downgrade_index_lists(op: Op) -> None:
    for key in _INDEX_LISTS:
        if isinstance(array := op.properties.get(key), DenseArrayAttr):
            marker = -1 if key in _SIZE_LISTS else DYNAMIC
            op.set_property(
                key, I64_LIST.encode(tuple([marker if n == DYNAMIC else n for n in array.values]))
            )


def list_to_array(key: str, then: str | None = None) -> Callable[[Op], bool]:
    """The upgrade for a property that was a list of integers, `then` perhaps of another name."""

    def upgrade(op: Op) -> bool:
        written = _stored(op, then or key)
        if written is None or not I64_LIST.accepts(written):
            return False
        _take(op, then or key)
        op.set_property(key, DenseArrayAttr(I64, I64_LIST.decode(written)))
        return True

    return upgrade


def add_in_bounds(op: Op) -> bool:
    map = op.properties.get("permutation_map")
    if "in_bounds" in op.properties or not isinstance(map, AffineMap):
        return False
    op.set_property("in_bounds", ArrayAttr([FALSE] * len(map.results)))
    return True


def drop_static_sizes(op: Op) -> bool:
    return _take(op, "static_sizes") is not None


def add_static_sizes(op: tensor.Empty) -> None:
    op.set_property("static_sizes", I64_ARRAY.encode(op.result.type.shape))


def resize_segments(today: int, then: int) -> tuple[Callable[[Op], bool], Callable[[Op], None]]:
    """The upgrade and the downgrade for an op that gained or lost an optional last operand."""

    def resize(op: Op, before: int, after: int) -> bool:
        sizes = _segments(op)
        fits = len(sizes) == before and not any(sizes[after:])
        if fits:
            set_segments(op, [*sizes, 0][:after])
        return fits

    def downgrade(op: Op) -> None:
        if not resize(op, today, then):
            raise Inexpressible("with its optional last operand")

    return lambda op: resize(op, then, today), downgrade


def upgrade_loop_bounds(op: Op) -> bool:
    maps = {new: op.attributes.get(old) for old, new in _BOUND_KEYS.items()}
    counts = [map.num_inputs for map in maps.values() if isinstance(map, AffineMap)]
    if len(counts) != 2:
        return False
    for old, new in _BOUND_KEYS.items():
        op.set_property(new, _take(op, old))
    set_segments(op, [*counts, len(op.operands) - sum(counts)])
    return True


def downgrade_loop_bounds(op: affine.For) -> None:
    set_segments(op, None)
    for old, new in _BOUND_KEYS.items():
        op.set_property(old, _take(op, new))


def upgrade_thread_counts(op: scf.Forall) -> bool:
    sizes = _segments(op) or [len(op.operands), 0]
    if "staticStep" in op.properties or len(sizes) != 2:
        return False
    counts, outputs = op.operands[: sizes[0]], op.operands[sizes[0] :]
    set_segments(op, [0, len(counts), 0, len(outputs)])
    op.update(lower_bounds=[0] * len(counts), upper_bounds=counts, steps=[1] * len(counts))
    return True


def downgrade_thread_counts(op: scf.Forall) -> None:
    set_segments(op, _segments(op)[1::2])
    for key in ("staticLowerBound", "staticUpperBound", "staticStep"):
        op.set_property(key, None)


def drop_segments(op: Op) -> None:
    set_segments(op, None)


def drop_memoized_maps(op: Op) -> None:
    op.set_attribute(MEMOIZED_MAPS, None)


def make_condition_discardable(op: Op) -> None:
    op.set_attribute("condition", _take(op, "condition"))


def drop_static_basis(op: Op) -> None:
    op.set_property("static_basis", None)

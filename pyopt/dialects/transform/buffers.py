"""The steps that bufferize, and that place data in buffers."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir.constraints import (
    ANY_ATTR,
    ARRAY_ATTR,
    BOOL_ATTR,
    I64_ATTR,
    I64_LIST,
    STRING_ATTR,
    array_kind,
    exactly,
    numbered_kind,
)
from ...ir.fields import Flag, Operand, OptionalProperty, Property, Result
from ...ir.types import I32
from .base import SIGNATURE, Step, Transformation, Unary
from .cleanup import PatternSet
from .types import OPS, AnyOpType, AnyValueType, handle_to

_LAYOUTS = ("InferLayoutMap", "IdentityLayoutMap", "FullyDynamicLayoutMap")
_MATERIALIZE = "bufferization.materialize_in_destination"


class _InPlace(Step):
    """Changes what is inside its targets, which stay."""

    changes_payload = True
    target = Operand(OPS)
    format = "$target attr-dict `:` type($target)"


class _Replacing(Transformation, Unary):
    transformed = Result(OPS)


class OneShotBufferize(Transformation, name="transform.bufferization.one_shot_bufferize"):
    function_boundary_type_conversion = OptionalProperty(
        numbered_kind("option for map layout", _LAYOUTS, I32)
    )
    allow_return_allocs_from_loops = Property(BOOL_ATTR, default=False)
    allow_unknown_ops = Property(BOOL_ATTR, default=False)
    bufferize_function_boundaries = Property(BOOL_ATTR, default=False)
    dump_alias_sets = Property(BOOL_ATTR, default=False)
    test_analysis_only = Property(BOOL_ATTR, default=False)
    print_conflicts = Property(BOOL_ATTR, default=False)
    check_parallel_regions = Property(BOOL_ATTR, default=True)
    memcpy_op = Property(STRING_ATTR, default="memref.copy")
    transformed = Result(OPS)
    format = f"(`layout` `{{` $function_boundary_type_conversion^ `}}`)? $target {SIGNATURE}"

    def verify(self) -> None:
        if self.memcpy_op not in ("memref.copy", "linalg.copy"):
            raise self.error("unsupported memcpy op")
        for option in ("print_conflicts", "dump_alias_sets"):
            if getattr(self, option) and not self.test_analysis_only:
                raise self.error(f"'{option}' requires 'test_analysis_only'")


class EliminateEmptyTensors(_InPlace, name="transform.bufferization.eliminate_empty_tensors"):
    pass


class BufferLoopHoisting(_InPlace, name="transform.bufferization.buffer_loop_hoisting"):
    pass


class EmptyToAllocTensor(Unary, name="transform.bufferization.empty_tensor_to_alloc_tensor"):
    changes_payload = consumes_first = True
    target = Operand(handle_to("tensor.empty"))
    transformed = Result(handle_to("bufferization.alloc_tensor"))


class BufferizeToAllocation(_InPlace, name="transform.structured.bufferize_to_allocation"):
    result_groups = ("allocated_buffer", "new_ops")
    memory_space = OptionalProperty(ANY_ATTR)
    memcpy_op = Property(STRING_ATTR, default=_MATERIALIZE)
    alloc_op = Property(STRING_ATTR, default="memref.alloc")
    bufferize_destination_only, emit_dealloc = Flag(), Flag()
    allocated_buffer = Result(exactly("", AnyValueType()))
    new_ops = Result(exactly("", AnyOpType()))

    @property
    def consumed(self) -> Sequence[int]:
        return () if self.bufferize_destination_only else (0,)

    def verify(self) -> None:
        if self.memcpy_op not in (_MATERIALIZE, "memref.copy", "linalg.copy"):
            raise self.error("unsupported memcpy op")
        if self.alloc_op not in ("memref.alloc", "memref.alloca"):
            raise self.error("unsupported alloc op")


class EliminateLinalgEmpties(_InPlace, name="transform.structured.eliminate_empty_tensors"):
    pass


class RewriteInDestinationStyle(
    _Replacing, name="transform.structured.rewrite_in_destination_passing_style"
):
    pass


class InsertSliceToCopy(_Replacing, name="transform.structured.insert_slice_to_copy"):
    pass


class LinalgCopyToMemref(_Replacing, name="transform.structured.linalg_copy_to_memref"):
    pass


class Promote(_Replacing, name="transform.structured.promote"):
    operands_to_promote = Property(I64_LIST, default=())
    use_full_tile_buffers = Property(
        array_kind("1-bit boolean array attribute", BOOL_ATTR), default=()
    )
    use_full_tiles_by_default, use_original_subview_size, use_alloca = Flag(), Flag(), Flag()
    memory_space, mapping = OptionalProperty(ANY_ATTR), OptionalProperty(ARRAY_ATTR)
    alignment = OptionalProperty(I64_ATTR)


class EraseDeadAllocAndStores(_InPlace, name="transform.memref.erase_dead_alloc_and_stores"):
    format = f"$target {SIGNATURE}"


class AllocToAllocaPatterns(PatternSet, name="transform.apply_patterns.memref.alloc_to_alloca"):
    provider = "buffers.stack:stack_patterns"
    size_limit = OptionalProperty(I64_ATTR)
    format = "(`size_limit` `(` $size_limit^ `)`)? attr-dict"


class ExpandOpsPatterns(PatternSet, name="transform.apply_patterns.memref.expand_ops"):
    provider = "buffers.expansion:expand_reshape"


class MetadataPatterns(PatternSet, name="transform.apply_patterns.memref.expand_strided_metadata"):
    provider = "buffers.metadata:EXPAND_METADATA"


class FoldAliasPatterns(PatternSet, name="transform.apply_patterns.memref.fold_memref_alias_ops"):
    provider = "buffers.alias_folding:FOLD_ALIASES"


class ResolveDimsPatterns(
    PatternSet, name="transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims"
):
    provider = "resolve_dims:RESOLVE_DIMS"

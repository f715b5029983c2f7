"""The settings of one-shot bufferization."""

from __future__ import annotations

from collections.abc import Collection
from typing import Literal, NamedTuple

Heuristic = Literal["bottom-up", "top-down", "bottom-up-from-terminators", "fuzzer"]
Layouts = Literal["infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"]


class Options(NamedTuple):
    """Named as the options of `-one-shot-bufferize` are."""

    allow_return_allocs_from_loops: bool = False
    allow_unknown_ops: bool = False
    analysis_fuzzer_seed: int = 0
    analysis_heuristic: Heuristic = "bottom-up"
    buffer_alignment: int = 64
    bufferize_function_boundaries: bool = False
    check_parallel_regions: bool = True
    copy_before_write: bool = False
    dialect_filter: Collection[str] = ()
    dump_alias_sets: bool = False
    function_boundary_type_conversion: Layouts = "infer-layout-map"
    must_infer_memory_space: bool = False
    no_analysis_func_filter: Collection[str] = ()
    print_conflicts: bool = False
    test_analysis_only: bool = False
    unknown_type_conversion: Layouts = "fully-dynamic-layout-map"
    use_encoding_for_memory_space: bool = False
    memcpy_op: str = "memref.copy"  # Only a transform script can choose another.

    def allows(self, dialect: str) -> bool:
        if dialect == "func" and not self.bufferize_function_boundaries:
            return False
        return not self.dialect_filter or dialect in self.dialect_filter

    def contradiction(self) -> str | None:
        """Why these options make no sense together."""
        if self.must_infer_memory_space and self.use_encoding_for_memory_space:
            return (
                "only one of 'must-infer-memory-space' and 'use-encoding-for-memory-space' are "
                "allowed in one-shot-bufferize"
            )
        if self.unknown_type_conversion == "infer-layout-map":
            return "Invalid option: 'infer-layout-map' is not a valid value for 'unknown-type-conversion'"  # noqa: E501
        if self.copy_before_write and self.test_analysis_only:
            return "Invalid option: 'copy-before-write' cannot be used with 'test-analysis-only'"
        if self.print_conflicts and not self.test_analysis_only:
            return "Invalid option: 'print-conflicts' requires 'test-analysis-only'"
        if self.dump_alias_sets and not self.test_analysis_only:
            return "Invalid option: 'dump-alias-sets' requires 'test-analysis-only'"
        if self.no_analysis_func_filter and not self.bufferize_function_boundaries:
            return (
                "Invalid option: 'no-analysis-func-filter' requires 'bufferize-function-boundaries'"
            )
        if self.buffer_alignment < 0 or self.buffer_alignment.bit_count() > 1:
            return "Invalid option: 'buffer-alignment' must be 0 or a power of two"
        return None

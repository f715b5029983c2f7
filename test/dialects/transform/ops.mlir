// Each op is written as it prints, so the file must come back unchanged.
// RUN: grep -v '^//' %s > %t
// RUN: pyopt %t | grep . | diff - %t
// RUN: pyopt %t --mlir-print-op-generic | pyopt | grep . | diff - %t
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @ext(!transform.any_op {transform.consumed})
  transform.named_sequence @inc(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    transform.yield %arg0 : !transform.any_op
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops{["linalg.matmul"]} interface{LinalgOp} attributes {a} filter_result_type = f32 filter_operand_types = [f32, i1] in %arg0 {foo} : (!transform.any_op) -> !transform.op<"linalg.matmul">
    %1 = transform.cast %0 : !transform.op<"linalg.matmul"> to !transform.any_op
    %2 = transform.param.constant 4 : i64 -> !transform.param<i64>
    %3 = transform.param.constant [4, 5] {x} -> !transform.any_param
    %4 = transform.include @inc failures(propagate) (%arg0) : (!transform.any_op) -> !transform.any_op
    %5 = transform.sequence %arg0 : !transform.any_op -> !transform.any_op failures(suppress) attributes {x} {
    ^bb0(%arg1: !transform.any_op):
      yield %arg1 : !transform.any_op
    }
    transform.sequence %arg0, %2 : (!transform.any_op, !transform.param<i64>) failures(propagate) {
    ^bb0(%arg1: !transform.any_op, %arg2: !transform.param<i64>):
      print 
    }
    %6 = transform.foreach %arg0, %1 with_zip_shortest : !transform.any_op, !transform.any_op -> !transform.any_op {
    ^bb0(%arg1: !transform.any_op, %arg2: !transform.any_op):
      transform.yield %arg1 : !transform.any_op
    } {x}
    transform.foreach %arg0 : !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      transform.print %arg1 {name = "x", skip_regions} : !transform.any_op
    }
    %7:2 = transform.split_handle %1 {overflow_result = 0 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %8 = transform.merge_handles deduplicate %7#0, %7#1 : !transform.any_op
    %9 = transform.get_parent_op %1 {deduplicate, nth_parent = 2 : i64, op_name = "func.func"} : (!transform.any_op) -> !transform.any_op
    %10 = transform.get_producer_of_operand %1[0] : (!transform.any_op) -> !transform.any_op
    %11 = transform.get_consumers_of_result %1[0] : (!transform.any_op) -> !transform.any_op
    %12 = transform.get_result %1[0, -1] : (!transform.any_op) -> !transform.any_value
    %13 = transform.get_operand %1[except(0)] : (!transform.any_op) -> !transform.any_value
    %14 = transform.get_operand %1[all] : (!transform.any_op) -> !transform.any_value
    %15 = transform.get_defining_op %12 : (!transform.any_value) -> !transform.any_op
    %16 = transform.num_associations %12 : (!transform.any_value) -> !transform.param<i64>
    transform.debug.emit_remark_at %1, "hi" : !transform.any_op
    transform.debug.emit_param_as_remark %2, "hi" at %1 : !transform.param<i64>, !transform.any_op
    transform.debug.emit_param_as_remark %2 : !transform.param<i64>
    transform.apply_cse to %1 : !transform.any_op
    transform.apply_dce to %1 : !transform.any_op
    transform.apply_licm to %1 : !transform.any_op
    transform.apply_patterns to %1 {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.linalg.tiling_canonicalization {x}
      transform.apply_patterns.scf.for_loop_canonicalization
    } {apply_cse, max_iterations = 3 : i64} : !transform.any_op
    transform.apply_patterns to %1 {
    } : !transform.any_op
    %17 = transform.apply_registered_pass "cse" to %9 : (!transform.any_op) -> !transform.any_op
    %18 = transform.apply_registered_pass "canonicalize" with options = {"l" = [1 : i64, %2, "a"], "top-down" = false, "x" = %3} to %17 : (!transform.any_op, !transform.param<i64>, !transform.any_param) -> !transform.any_op
    %tiled_linalg_op, %loops:3 = transform.structured.tile_using_for %18 tile_sizes [1, 0, %2, [4]] interchange = [1, 0] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %tiled_linalg_op_0 = transform.structured.tile_using_for %tiled_linalg_op tile_sizes [] : (!transform.any_op) -> !transform.any_op
    %tiled_op, %forall_op = transform.structured.tile_using_forall %tiled_linalg_op_0 num_threads [1, %2](mapping = [#gpu.thread<x>, #gpu.thread<y>]) : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %tiled_op_1, %forall_op_2 = transform.structured.tile_using_forall %tiled_op tile_sizes *(%3) : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    %transformed, %loops_3:2 = transform.structured.fuse %tiled_op_1 tile_sizes [2, %2] interchange [1, 0] {apply_cleanup} : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %transformed_4 = transform.structured.fuse %transformed : (!transform.any_op) -> !transform.any_op
    %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %transformed_4 into %forall_op_2 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    %19 = transform.structured.generalize %fused_op : (!transform.any_op) -> !transform.any_op
    %20 = transform.structured.interchange %19 iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    %21 = transform.structured.interchange %20 : (!transform.any_op) -> !transform.any_op
    %padded, %pad, %copy = transform.structured.pad %21 pad_to_multiple_of [2, %2] use_prescribed_tensor_shapes {copy_back_op = "none", nofold_flags = [1], padding_dimensions = [0, 1], padding_values = [0.000000e+00 : f32], transpose_paddings = [[1, 0]]} : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %padded_5, %pad_6, %copy_7 = transform.structured.pad %padded : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %22 = transform.structured.hoist_pad %pad by 1 loops, transpose by [1, 0] : (!transform.any_op) -> !transform.any_op
    %23 = transform.structured.hoist_pad %22 by 1 loops : (!transform.any_op) -> !transform.any_op
    %24 = transform.structured.hoist_pad.build_packing_loop_nest %23 above %new_containing_op, transpose by [1, 0] : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield 
  }
}

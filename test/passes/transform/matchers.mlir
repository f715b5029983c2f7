// RUN: pyopt %s -split-input-file -verify-diagnostics -transform-interpreter | FileCheck %s

func.func @a_contraction_is_taken_apart(%a: tensor<2x3xi8>, %b: tensor<3x4xi8>, %c: tensor<2x4xi32>, %v: i32) -> tensor<2x4xi32> {
  // expected-remark @below {{the init}}
  %0 = linalg.fill ins(%v : i32) outs(%c : tensor<2x4xi32>) -> tensor<2x4xi32>
  // expected-remark @below {{counts 3 : i64, 2 : i64, 1 : i64}}
  // expected-remark @below {{m, n, k 0 : i64, 1 : i64, 2 : i64}}
  // expected-remark @below {{sizes 2 : i64, 4 : i64}}
  // expected-remark @below {{bits 8 : i64}}
  // expected-remark @below {{map affine_map<(d0, d1, d2) -> (d2, d1)>}}
  %1 = linalg.matmul ins(%a, %b : tensor<2x3xi8>, tensor<3x4xi8>) outs(%0 : tensor<2x4xi32>) -> tensor<2x4xi32>
  // expected-remark @below {{the user}}
  return %1 : tensor<2x4xi32>
}
!n = !transform.param<i64>
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    transform.match.structured %matmul : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {contraction = ["arith.muli", "arith.addi"]} : !op
      transform.match.structured.dim %op[-1] {reduction} : !op
      %rank = transform.match.structured.rank %op : (!op) -> !n
      %inputs = transform.match.structured.num_inputs %op : (!op) -> !n
      %inits = transform.match.structured.num_inits %op : (!op) -> !n
      transform.match.param.cmpi gt %rank, %inputs : !n
      %counts = transform.merge_handles %rank, %inputs, %inits : !n
      transform.debug.emit_param_as_remark %counts, "counts" at %op : !n, !op
      %batch, %m, %n, %k = transform.match.structured.classify_contraction_dims %op : (!op) -> (!n, !n, !n, !n)
      %loops = transform.merge_handles %batch, %m, %n, %k : !n
      transform.debug.emit_param_as_remark %loops, "m, n, k" at %op : !n, !op
      %sizes = transform.match.structured.dim %op[except(2)] {parallel} : (!op) -> !n
      transform.debug.emit_param_as_remark %sizes, "sizes" at %op : !n, !op
      %a = transform.match.structured.input %op[0] {projected_permutation} : (!op) -> !transform.any_value
      %bits = transform.match.structured.elemental_bitwidth %a : (!transform.any_value) -> !n
      transform.debug.emit_param_as_remark %bits, "bits" at %op : !n, !op
      %map = transform.match.structured.input %op[1] : (!op) -> !transform.affine_map
      transform.debug.emit_param_as_remark %map, "map" at %op : !transform.affine_map, !op
      %init = transform.match.structured.init %op[0] : (!op) -> !op
      transform.debug.emit_remark_at %init, "the init" : !op
      %user = transform.match.structured.result %op[0] single : (!op) -> !op
      transform.debug.emit_remark_at %user, "the user" : !op
    }
    transform.yield
  }
}

// -----

func.func @a_convolution_is_taken_apart(%x: tensor<1x9x2xf32>, %w: tensor<3x2x4xf32>, %y: tensor<1x2x4xf32>) -> tensor<1x2x4xf32> {
  // expected-remark @below {{0 : i64, 1 : i64, 2 : i64, 3 : i64, 4 : i64, 2 : i64, 3 : i64}}
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
      ins(%x, %w : tensor<1x9x2xf32>, tensor<3x2x4xf32>) outs(%y : tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  return %r : tensor<1x2x4xf32>
}
!n = !transform.param<i64>
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %conv = transform.structured.match ops{["linalg.conv_1d_nwc_wcf"]} in %root : (!op) -> !op
    transform.match.structured %conv : !op {
    ^bb0(%op: !op):
      %r:8 = transform.match.structured.classify_convolution_dims %op : (!op) -> (!n, !n, !n, !n, !n, !n, !n, !n)
      %all = transform.merge_handles %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7 : !n
      transform.debug.emit_param_as_remark %all at %op : !n, !op
    }
    transform.yield
  }
}

// -----

// CHECK-LABEL: @the_first_matcher_that_fits_wins
// CHECK-NEXT:  linalg.copy {copies}
// CHECK-NEXT:  linalg.abs {elementwise}
// CHECK-NEXT:  linalg.dot {collected}
func.func @the_first_matcher_that_fits_wins(%x: memref<4xf32>, %s: memref<f32>) {
  linalg.copy ins(%x : memref<4xf32>) outs(%x : memref<4xf32>)
  linalg.abs ins(%x : memref<4xf32>) outs(%x : memref<4xf32>)
  linalg.dot ins(%x, %x : memref<4xf32>, memref<4xf32>) outs(%s : memref<f32>)
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @copies(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {passthrough} : !op
    }
    transform.yield %candidate : !op
  }
  transform.named_sequence @elementwise(%candidate: !op {transform.readonly}) -> !op {
    transform.match.structured %candidate : !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {elementwise} : !op
      transform.match.structured.input %op[all] {permutation} : !op
    }
    transform.yield %candidate : !op
  }
  transform.named_sequence @reduces(%candidate: !op {transform.readonly}) -> !op {
    transform.match.operation_name %candidate ["linalg.dot", "linalg.abs"] : !op
    %matched = transform.match.structured %candidate : (!op) -> !op {
    ^bb0(%op: !op):
      transform.match.structured.body %op {reduction_position = 0} : !op
      transform.match.structured.yield %op : !op
    }
    transform.yield %matched : !op
  }
  transform.named_sequence @mark_copy(%op: !op {transform.readonly}) {
    transform.annotate %op "copies" : !op
    transform.yield
  }
  transform.named_sequence @mark_elementwise(%op: !op {transform.readonly}) {
    transform.annotate %op "elementwise" : !op
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %same = transform.foreach_match in %function @copies -> @mark_copy, @elementwise -> @mark_elementwise : (!op) -> !op
    %reductions = transform.collect_matching @reduces in %same : (!op) -> !op
    transform.annotate %reductions "collected" : !op
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_failed_alternative_is_undone
// CHECK-NOT:   scf.for
// CHECK:       linalg.abs {second} ins(%arg0
func.func @a_failed_alternative_is_undone(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.abs ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %found = transform.alternatives %function : !op -> !op {
    ^bb0(%scope: !op):
      %op = transform.structured.match ops{["linalg.abs"]} in %scope : (!op) -> !op
      %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
      transform.match.operation_empty %loop : !op
      transform.yield %tile : !op
    }, {
    ^bb0(%scope: !op):
      %op = transform.structured.match ops{["linalg.abs"]} in %scope : (!op) -> !op
      transform.yield %op : !op
    }
    transform.annotate %found "second" : !op
    %again = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.verify %again : !op
    transform.yield
  }
}

// -----

func.func private @every_alternative_may_fail()
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    // expected-error @below {{all alternatives failed}}
    transform.alternatives %function : !op {
    ^bb0(%scope: !op):
      transform.match.operation_name %scope ["scf.for"] : !op
    }
    transform.yield
  }
}

// -----

func.func @handles_are_selected_repeated_and_typed(%x: tensor<4xf16>) {
  // expected-remark @below {{f16, f16}}
  %0 = arith.negf %x : tensor<4xf16>
  return
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %body = transform.get_parent_op %function : (!op) -> !op
    %all = transform.structured.match ops{["arith.negf", "func.return"]} in %function : (!op) -> !op
    %negation = transform.select "arith.negf" in %all : (!op) -> !op
    %twice = transform.replicate num(%all) %negation : !op, !op
    %values = transform.get_result %twice[0] : (!op) -> !transform.any_value
    %types = transform.get_type elemental %values : (!transform.any_value) -> !transform.type
    transform.debug.emit_param_as_remark %types at %negation : !transform.type, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    // expected-note @below {{value # 0 associated with the parameter defined here}}
    %one = transform.param.constant 1 : i64 -> !transform.param<i64>
    // expected-error @below {{expected parameter to be less than 1, got 1}}
    transform.match.param.cmpi lt %one, %one : !transform.param<i64>
    transform.yield
  }
}

// -----

// CHECK-LABEL: @a_refused_target_does_not_lose_the_others
// CHECK:       linalg.matmul indexing_maps = {{.*}} {kept}
func.func @a_refused_target_does_not_lose_the_others(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.abs ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%0 : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %ops = transform.structured.match interface{LinalgOp} in %root : (!op) -> !op
    transform.sequence %ops : !op failures(suppress) {
    ^bb0(%each: !op):
      %new = transform.structured.transpose_matmul %each : (!op) -> !op
      transform.annotate %new "kept" : !op
    }
    transform.yield
  }
}

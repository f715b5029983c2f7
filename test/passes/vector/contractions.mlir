// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s

!op = !transform.any_op
#matvec = {
  indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>],
  iterator_types = ["parallel", "reduction"]
}
#batched = {
  indexing_maps = [affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b, k)>, affine_map<(b, k) -> (b)>],
  iterator_types = ["parallel", "reduction"]
}

// CHECK-LABEL: @one_outer_product_a_step
// CHECK:         vector.transpose %arg0, [1, 0]
// CHECK:         vector.transpose %arg3, [1, 0]
// CHECK:         arith.extsi
// CHECK:         %[[FIRST:.+]] = vector.mask {{.+}} { vector.outerproduct %{{.+}}, %{{.+}}, %arg2
// CHECK:         vector.mask {{.+}} { vector.outerproduct %{{.+}}, %{{.+}}, %[[FIRST]]
func.func @one_outer_product_a_step(%a: vector<3x2xi8>, %x: vector<2xi8>, %y: vector<3xi32>, %on: vector<3x2xi1>) -> vector<3xi32> attributes {outer} {
  %r = vector.mask %on { vector.contract #matvec %a, %x, %y : vector<3x2xi8>, vector<2xi8> into vector<3xi32> } : vector<3x2xi1> -> vector<3xi32>
  return %r : vector<3xi32>
}

// CHECK-LABEL: @batch_loop_is_unrolled
// CHECK-COUNT-2: vector.reduction <add>, %{{.+}}, %{{.+}} : vector<3xi32>
// CHECK-NOT:     vector.contract
func.func @batch_loop_is_unrolled(%a: vector<2x3xi32>, %y: vector<2xi32>) -> vector<2xi32> attributes {outer} {
  %r = vector.contract #batched %a, %a, %y : vector<2x3xi32>, vector<2x3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @scalable_reduction_stays
// CHECK-NEXT:    vector.contract
func.func @scalable_reduction_stays(%a: vector<[2]x[2]xi32>, %x: vector<[2]xi32>) -> vector<[2]xi32> attributes {outer} {
  %r = vector.contract #matvec %a, %x, %x : vector<[2]x[2]xi32>, vector<[2]xi32> into vector<[2]xi32>
  return %r : vector<[2]xi32>
}

// CHECK-LABEL: @one_dot_product_an_element
// CHECK-COUNT-2: vector.reduction <add>
// CHECK:         arith.addi %{{.+}}, %arg2
func.func @one_dot_product_an_element(%a: vector<2x3xi32>, %x: vector<3xi32>, %y: vector<2xi32>) -> vector<2xi32> attributes {dot} {
  %r = vector.contract #matvec %a, %x, %y : vector<2x3xi32>, vector<3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @unit_reduction_is_one_product
// CHECK:         arith.muli {{.+}} : vector<3xi32>
// CHECK-NEXT:    arith.addi
func.func @unit_reduction_is_one_product(%a: vector<3x1xi32>, %x: vector<1xi32>, %y: vector<3xi32>) -> vector<3xi32> attributes {lanewise} {
  %r = vector.contract #matvec %a, %x, %y : vector<3x1xi32>, vector<1xi32> into vector<3xi32>
  return %r : vector<3xi32>
}

// CHECK-LABEL: @float_rows_are_fused
// CHECK-COUNT-2: vector.fma %{{.+}}, %arg1, %{{.+}} : vector<3xf32>
func.func @float_rows_are_fused(%a: vector<2xf32>, %b: vector<3xf32>, %c: vector<2x3xf32>) -> vector<2x3xf32> attributes {rows} {
  %r = vector.outerproduct %a, %b, %c : vector<2xf32>, vector<3xf32>
  return %r : vector<2x3xf32>
}

// CHECK-LABEL: @sum_of_products_absorbs_its_feeders
// CHECK-NEXT:    vector.contract {{.+}} %arg0, %arg1, %arg2 : vector<3x2xi8>, vector<3xi8> into vector<2xi32>
func.func @sum_of_products_absorbs_its_feeders(%a: vector<3x2xi8>, %x: vector<3xi8>, %y: vector<2xi32>) -> vector<2xi32> attributes {raise} {
  %t = vector.transpose %a, [1, 0] : vector<3x2xi8> to vector<2x3xi8>
  %b = vector.broadcast %x : vector<3xi8> to vector<2x3xi8>
  %wide_t = arith.extsi %t : vector<2x3xi8> to vector<2x3xi32>
  %wide_b = arith.extsi %b : vector<2x3xi8> to vector<2x3xi32>
  %p = arith.muli %wide_t, %wide_b : vector<2x3xi32>
  %r = vector.multi_reduction <add>, %p, %y [1] : vector<2x3xi32> to vector<2xi32>
  return %r : vector<2xi32>
}

// CHECK-LABEL: @column_times_row
// CHECK-NEXT:    vector.outerproduct %arg0, %arg1
func.func @column_times_row(%a: vector<2xi32>, %b: vector<3xi32>) -> vector<2x3xi32> attributes {raise} {
  %rows = vector.broadcast %b : vector<3xi32> to vector<2x3xi32>
  %as = vector.broadcast %a : vector<2xi32> to vector<3x2xi32>
  %columns = vector.transpose %as, [1, 0] : vector<3x2xi32> to vector<2x3xi32>
  %r = arith.muli %rows, %columns : vector<2x3xi32>
  return %r : vector<2x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op) {
    %outer = transform.structured.match attributes {outer} in %root : (!op) -> !op
    transform.apply_patterns to %outer {
      transform.apply_patterns.vector.lower_contraction
    } : !op
    %dot = transform.structured.match attributes {dot} in %root : (!op) -> !op
    transform.apply_patterns to %dot {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
    } : !op
    %lanewise = transform.structured.match attributes {lanewise} in %root : (!op) -> !op
    transform.apply_patterns to %lanewise {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
    } : !op
    %rows = transform.structured.match attributes {rows} in %root : (!op) -> !op
    transform.apply_patterns to %rows {
      transform.apply_patterns.vector.lower_outerproduct
    } : !op
    %raise = transform.structured.match attributes {raise} in %root : (!op) -> !op
    transform.apply_patterns to %raise {
      transform.apply_patterns.vector.reduction_to_contract
      transform.apply_patterns.vector.fold_arith_extension
      transform.apply_patterns.vector.elementwise_to_vector
    } : !op
    transform.yield
  }
}

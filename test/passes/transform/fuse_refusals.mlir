// RUN: pyopt %s --split-input-file --transform-interpreter --verify-diagnostics --verify-semantics

!op = !transform.any_op
func.func @f(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  // expected-note @below {{producer op}}
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [0, 0, 4] : (!op) -> (!op, !op)
    %producer = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @below {{could not fuse 'linalg.fill' into 'scf.for': the loop may come back to a tile}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// DIFFERS: tiling/fused_init
func.func @f(%x: tensor<8xi32>, %y: tensor<8xi32>) -> (tensor<8xi32>) {
  // expected-note @below {{producer op}}
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%y : tensor<8xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %in, %out : i32
    linalg.yield %added : i32
  } -> tensor<8xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %sum) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %shared[0] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %shared[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0 : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the loop reads other tiles of the result than it writes}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: tensor<8xi32>, %y: tensor<8xi32>) -> (tensor<8xi32>) {
  // expected-note @below {{producer op}}
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%y : tensor<8xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %in, %out : i32
    linalg.yield %added : i32
  } -> tensor<8xi32>
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %sum) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %x[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %shared[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0 : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{the loop does not read and write the result just one tile at a time}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
// DIFFERS: tiling/fused_slice
func.func @f(%x: tensor<8xf32>, %log: memref<f32>) -> tensor<8xf32> {
  // expected-note @below {{producer op}}
  %logged = linalg.map ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) (%in: f32, %out: f32) {
    %old = memref.atomic_rmw addf %in, %log[] : (f32, memref<f32>) -> f32
    linalg.yield %in : f32
  }
  %0 = linalg.exp ins(%logged : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  return %0 : tensor<8xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.exp"]} in %root : (!op) -> !op
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [2] : (!op) -> (!op, !op)
    %producer = transform.structured.match ops{["linalg.map"]} in %root : (!op) -> !op
    // expected-error @below {{the producer may have side effects}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: tensor<8xi32>, %y: tensor<8xi32>) -> (tensor<8xi32>) {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<8xi32>) outs(%y : tensor<8xi32>) {
  ^bb0(%in: i32, %out: i32):
    %added = arith.addi %in, %out : i32
    linalg.yield %added : i32
  } -> tensor<8xi32>
  // expected-note @below {{containing op}}
  %0 = scf.forall (%i) in (4) shared_outs(%shared = %x) -> tensor<8xi32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %part = tensor.extract_slice %x[%at] [2] [1] : tensor<8xi32> to tensor<2xi32>
    %twice = arith.addi %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %twice into %shared[%at] [2] [1] : tensor<2xi32> into tensor<8xi32>
    }
  }
  return %0 : tensor<8xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.generic"]} in %root : (!op) -> !op
    // expected-error @below {{could not find next producer to fuse into container}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: tensor<6x8xf32>, %b: tensor<8x4xf32>, %c: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %zero = arith.constant 0.0 : f32
  %exp = linalg.exp ins(%a : tensor<6x8xf32>) outs(%a : tensor<6x8xf32>) -> tensor<6x8xf32>
  %fill = linalg.fill ins(%zero : f32) outs(%c : tensor<6x4xf32>) -> tensor<6x4xf32>
  %0 = linalg.matmul ins(%exp, %b : tensor<6x8xf32>, tensor<8x4xf32>) outs(%fill : tensor<6x4xf32>) -> tensor<6x4xf32>
  return %0 : tensor<6x4xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["linalg.fill"]} in %root : (!op) -> !op
    // expected-error @below {{requires exactly one containing_op handle (got 0)}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%x: i32) -> i32 {
  // expected-note @below {{producer op}}
  %0 = arith.addi %x, %x {first} : i32
  %1 = arith.muli %0, %0 : i32
  return %1 : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["arith.muli"]} in %root : (!op) -> !op
    %producer = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    // expected-error @below {{producer op use by containing op cannot be fused by cloning}}
    %fused:2 = transform.structured.fuse_into_containing_op %producer into %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// DIFFERENCE: `alloc_to_alloca` in mlir-opt drops the alignment that accesses may rely on; pyopt drops only the other attributes.
// RUN: pyopt %s -transform-interpreter --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -transform-interpreter | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  memref.alloca() {alignment = 64 : i64} :
// THEIRS: memref.alloca() :
func.func @f(%x: i32) -> i32 {
  %m = memref.alloc() {alignment = 64 : i64, note} : memref<i32>
  memref.store %x, %m[] {alignment = 64 : i64} : memref<i32>
  %y = memref.load %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return %y : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.memref.alloc_to_alloca
    } : !transform.any_op
    transform.yield
  }
}

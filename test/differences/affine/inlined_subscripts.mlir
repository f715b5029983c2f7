// DIFFERENCE: mlir-opt inlines a function into an affine loop even if its subscripts' symbols are no longer symbols there; pyopt turns them into dimensions, or keeps the call.
// RUN: pyopt %s -inline --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s -inline --allow-unregistered-dialect 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  call @affine_load_at
// THEIRS: error: 'affine.load' op
func.func private @affine_load_at(%m: memref<?xf32>, %at: index) -> f32 {
  %v = affine.load %m[symbol(%at)] : memref<?xf32>
  return %v : f32
}
func.func @f(%m: memref<?xf32>) {
  affine.for %i = 0 to 8 {
    %any = "other.index"() : () -> index
    %v = func.call @affine_load_at(%m, %any) : (memref<?xf32>, index) -> f32
    "other.use"(%v) : (f32) -> ()
  }
  return
}

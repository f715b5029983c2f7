// DIFFERENCE: With `private-function-dynamic-ownership`, mlir-opt has a private function free an argument that its caller still reads; in pyopt a function never owns its arguments.
// RUN: pyopt %s -buffer-deallocation-pipeline=private-function-dynamic-ownership --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -buffer-deallocation-pipeline=private-function-dynamic-ownership | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  func.func private @first(%{{[^:]+}}: memref<1xi32>) -> i32
// THEIRS: func.func private @first(%{{[^:]+}}: memref<1xi32>, %{{[^:]+}}: i1) -> i32
func.func private @first(%m: memref<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : memref<1xi32>
  return %x : i32
}

func.func @caller(%x: i32) -> (i32, i32) {
  %m = memref.alloc() : memref<1xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<1xi32>)
  %a = call @first(%m) : (memref<1xi32>) -> i32
  %b = call @first(%m) : (memref<1xi32>) -> i32
  return %a, %b : i32, i32
}

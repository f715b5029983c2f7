// DIFFERENCE: Hoisting out of a `memref.alloca_scope`, mlir-opt makes the threads of a parallel loop share one buffer; pyopt leaves each its own.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize --allow-unregistered-dialect | FileCheck %s --check-prefix=THEIRS %}

// CHECK:      scf.forall
// CHECK-NEXT: memref.alloca()
// THEIRS:     memref.alloca()
// THEIRS:     scf.forall
func.func @f(%c: i1) {
  scf.if %c {
    memref.alloca_scope {
      scf.forall (%i) in (4) {
        %own = memref.alloca() : memref<f32>
        "other.use"(%own) : (memref<f32>) -> ()
      }
      "other.call"() : () -> ()
    }
  }
  return
}

// DIFFERENCE: mlir-opt changes the value of some expressions that divide by a symbol when it simplifies them; pyopt keeps it.
// RUN: pyopt %s -canonicalize --mlir-print-local-scope --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize --mlir-print-local-scope | FileCheck %s --check-prefix=THEIRS %}

// It merges two different terms over the same dimension and symbol (%a), takes the quotient of a
// value that was rounded down for 0 as if it were the remainder (%b), and cancels a symbol through
// two roundings at once (%c, which is 1 for `s0 = 6`).

// CHECK:       (d0 floordiv s0) * 2 + (d0 mod s0) * 2
// CHECK-NEXT:  (d0 - d0 mod s0) floordiv s0
// CHECK-NEXT:  (s0 floordiv 2 + (s0 * 2) floordiv 3) floordiv s0
// THEIRS:      (d0 floordiv s0) * 4
// THEIRS:      affine.store %c0, {{.*}}, 1]
// THEIRS-NEXT: affine.store %c0, {{.*}}, 2]
func.func @f(%n: index, %out: memref<8x3xindex>) {
  affine.for %i = 0 to 8 {
    %a = affine.apply affine_map<(d0)[s0] -> ((d0 floordiv s0 + d0 mod s0) * 2)>(%i)[%n]
    %b = affine.apply affine_map<(d0)[s0] -> ((d0 - d0 mod s0) floordiv s0)>(%i)[%n]
    %c = affine.apply affine_map<()[s0] -> ((s0 floordiv 2 + (s0 * 2) floordiv 3) floordiv s0)>()[%n]
    affine.store %a, %out[%i, 0] : memref<8x3xindex>
    affine.store %b, %out[%i, 1] : memref<8x3xindex>
    affine.store %c, %out[%i, 2] : memref<8x3xindex>
  }
  return
}

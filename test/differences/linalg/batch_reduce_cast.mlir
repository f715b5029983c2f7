// DIFFERENCE: mlir-opt builds the body of a `linalg.batch_reduce_matmul` with signed conversions whatever its `cast`; pyopt converts as that says.
// RUN: pyopt %s --mlir-print-op-generic | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s --mlir-print-op-generic | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  arith.extui
// THEIRS: arith.extsi
func.func @bytes(%a: memref<2x3x3xi8>, %sum: memref<3x3xi32>) {
  linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %a : memref<2x3x3xi8>, memref<2x3x3xi8>) outs(%sum : memref<3x3xi32>)
  return
}

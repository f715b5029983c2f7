// DIFFERENCE: A vector of `i1` or `i4` is loaded and stored a byte for each lane, as `memref.load` reads it, unless no other op touches the buffer; mlir-opt packs the bits, so that the two disagree.
// RUN: pyopt %s -convert-to-llvm --verify-semantics | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -convert-to-llvm | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  llvm.load %{{.+}} -> vector<4xi8>
// CHECK:  llvm.intr.masked.store %{{.+}} : vector<4xi8>, vector<4xi1>
// THEIRS: llvm.load %{{.+}} -> vector<4xi1>
func.func @copy(%from: memref<4xi1>, %to: memref<4xi1>, %mask: vector<4xi1>) -> vector<4xi1> {
  %zero = arith.constant 0 : index
  %flags = vector.load %from[%zero] : memref<4xi1>, vector<4xi1>
  vector.maskedstore %to[%zero], %mask, %flags : memref<4xi1>, vector<4xi1>, vector<4xi1>
  return %flags : vector<4xi1>
}

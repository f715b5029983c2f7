// RUN: pyopt %s --verify-roundtrip | FileCheck %s
// RUN: pyopt %s --keep-names --canonicalize | FileCheck %s --check-prefix=NAMES
// RUN: pyopt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// RUN: pyopt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL
// RUN: pyopt %s --mlir-elide-elementsattrs-if-larger=2 --mlir-elide-resource-strings-if-larger 4 \
// RUN:   | FileCheck %s --check-prefix=ELIDED

// CHECK:      #map = affine_map<(d0) -> (d0 + 1)>
// CHECK:      %0 = arith.muli %arg0, %arg0
// CHECK:      dense<[1, 2, 3]>
// CHECK:      weights: "0x0400000001000000"
// NAMES:      %square = arith.muli %side, %side
// GENERIC:    "arith.muli"(%arg0, %arg0)
// LOCAL-NOT:  #map
// LOCAL:      arith.muli {{.*}} loc("shapes.py":3:7)
// ELIDED:     dense_resource<__elided__> : tensor<3xi8>
// ELIDED-NOT: 0x04
func.func @area(%side: i32) -> (i32, tensor<3xi8>) attributes {
  map = affine_map<(i) -> (i + 1)>, blob = dense_resource<weights> : tensor<1xi32>
} {
  %square = arith.muli %side, %side : i32 loc("shapes.py":3:7)
  %table = arith.constant dense<[1, 2, 3]> : tensor<3xi8>
  return %square, %table : i32, tensor<3xi8>
}

{-#
  dialect_resources: { builtin: { weights: "0x0400000001000000" } }
#-}

// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-elide-resource-strings-if-larger=14 --mlir-elide-elementsattrs-if-larger=2 | FileCheck %s --check-prefix=ELIDED

// CHECK:      case.a = dense_resource<short> : tensor<1xi8>
// CHECK-SAME: case.b = dense_resource<"a long one"> : tensor<3xi8>
// CHECK-SAME: case.c = dense_resource<absent> : tensor<1xi8>

// ELIDED:      case.d = dense_resource<__elided__> : tensor<3xi8>
// ELIDED-SAME: case.e = dense<[1, 2]> : tensor<2xi8>
// ELIDED-SAME: case.f = dense<1> : tensor<3xi8>
module attributes {
  case.a = dense_resource<short> : tensor<1xi8>,
  case.b = dense_resource<"a long one"> : tensor<3xi8>,
  case.c = dense_resource<absent> : tensor<1xi8>,
  case.d = dense<[1, 2, 3]> : tensor<3xi8>,
  case.e = dense<[1, 2]> : tensor<2xi8>,
  case.f = dense<1> : tensor<3xi8>
} {}

// Only the blobs in use are printed, in the order of their uses. Other tools' data passes through.
// CHECK:      dialect_resources: {
// CHECK-NEXT:   builtin: {
// CHECK-NEXT:     short: "0x08000000AB",
// CHECK-NEXT:     "a long one": "0x01000000010203"
// CHECK-NEXT:   }
// CHECK-NEXT: },
// CHECK-NEXT: external_resources: {
// CHECK-NEXT:   tool: {
// CHECK-NEXT:     enabled: true,
// CHECK-NEXT:     note: "a\0Ab"

// ELIDED:      short: "0x08000000AB"
// ELIDED-NEXT: }
{-#
  dialect_resources: {
    builtin: {unused: "0x0100000000", "a long one": "0x01000000010203", short: "0x08000000ab"}
  },
  external_resources: {tool: {enabled: true, note: "a\nb"}}
#-}

// RUN: pyopt %s --emit-bytecode -o %t
// RUN: pyopt %t --emit-bytecode | pyopt | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t --emit-bytecode -o %t.theirs && pyopt %t.theirs | FileCheck %s %}
// RUN: pyopt %s --emit-bytecode --elide-resource-data-from-bytecode | pyopt \
// RUN:   | FileCheck %s --check-prefix=ELIDED
// RUN: pyopt-run %t --entry=weights | FileCheck %s --check-prefix=RUNS

// RUNS: [1 2]
// ELIDED:     dense_resource<narrow>
// ELIDED-NOT: dialect_resources
func.func @weights() -> tensor<2xi32> {
  %0 = arith.constant dense_resource<wide> : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK: dense_resource<missing>
func.func private @others() attributes {
  a = dense_resource<narrow> : tensor<3xi8>, b = dense_resource<missing> : tensor<3xi8>
}

// CHECK-DAG: wide: "0x100000000100000002000000"
// CHECK-DAG: narrow: "0x01000000010203"
// CHECK-DAG: blob: "0x08000000AB"
// CHECK-DAG: flag: true
// CHECK-DAG: text: "a \22word\22"
{-#
  dialect_resources: {
    builtin: {narrow: "0x01000000010203", wide: "0x100000000100000002000000"}
  },
  external_resources: {
    other_tool: {blob: "0x08000000AB", flag: true, text: "a \"word\""}
  }
#-}

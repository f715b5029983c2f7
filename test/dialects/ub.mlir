// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @default_poison_is_not_shown
// CHECK-NEXT:    ub.poison {tag} : tensor<?xf32>
// CHECK-NEXT:    ub.unreachable
func.func @default_poison_is_not_shown() {
  %0 = ub.poison {tag} <#ub.poison> : tensor<?xf32>
  ub.unreachable
}

// RUN: pyopt %s --strip-debuginfo --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK:      func.func @f(%{{.+}}: i32 loc(unknown))
// CHECK-NEXT:   return loc(unknown)
// CHECK-NEXT: } loc(unknown)
func.func @f(%x: i32 loc("x")) {
  return loc("a.py":1:2)
}

// DIFFERENCE: mlir-opt erases an unused block argument although an unregistered branch goes on passing a value for it; pyopt keeps the argument.
// RUN: pyopt %s -canonicalize --allow-unregistered-dialect | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -canonicalize --allow-unregistered-dialect | FileCheck %s --check-prefix=THEIRS %}

// CHECK:  ^bb1(%{{.+}}: i32):
// THEIRS: ^bb1:
func.func @f(%x: i32) {
  "other.br"(%x)[^next] : (i32) -> ()
^next(%unused: i32):
  return
}

// DIFFERENCE: `-arith-expand` keeps `maximumf(0.0, -0.0)` at 0.0; mlir-opt's expansion gives -0.0.
// RUN: pyopt %s -arith-expand -inline | FileCheck %s
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s -arith-expand -inline | FileCheck %s --check-prefix=THEIRS %}

func.func private @larger(%a: f32, %b: f32) -> f32 {
  %0 = arith.maximumf %a, %b : f32
  return %0 : f32
}

// CHECK:  arith.constant 0.0
// THEIRS: arith.constant -0.0
func.func @main() -> f32 {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = call @larger(%plus, %minus) : (f32, f32) -> f32
  return %0 : f32
}

// RUN: pyopt %s -convert-math-to-libm --split-input-file --verify-diagnostics --verify-semantics | FileCheck %s

// CHECK:       func.func private @pow(f64, f64) -> f64 attributes {llvm.readnone}
// CHECK-NEXT:  func.func private @erff(f32) -> f32 attributes {llvm.readnone}
// CHECK-NEXT:  func.func @each_function_is_declared_once
// CHECK:         call @erff
// CHECK:         %[[WIDE:.+]] = arith.extf
// CHECK:         %[[RESULT:.+]] = call @erff(%[[WIDE]])
// CHECK:         arith.truncf %[[RESULT]] : f32 to f16
// CHECK:         call @pow
func.func @each_function_is_declared_once(%x: f32, %h: f16, %d: f64) -> (f32, f16, f64) {
  %0 = math.erf %x : f32
  %1 = math.erf %h : f16
  %2 = math.powf %d, %d : f64
  return %0, %1, %2 : f32, f16, f64
}

// -----

func.func @no_such_function(%x: i32) -> i32 {
  // expected-error @below {{failed to legalize operation 'math.ctpop'}}
  %0 = math.ctpop %x : i32
  return %0 : i32
}

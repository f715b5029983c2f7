// RUN: pyopt %s -arith-expand=include-bf16 --split-input-file --verify-diagnostics

func.func @rounding_mode(%x: f32) -> bf16 {
  // expected-error @below {{failed to legalize operation 'arith.truncf' that was explicitly marked illegal}}
  %0 = arith.truncf %x upward : f32 to bf16
  return %0 : bf16
}

// -----

func.func @narrow_scale(%x: f16, %scale: f8E5M2) -> f32 {
  // expected-error @below {{failed to legalize operation 'arith.scaling_extf'}}
  %0 = arith.scaling_extf %x, %scale : f16, f8E5M2 to f32
  return %0 : f32
}

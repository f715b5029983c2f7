// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --split-input-file --verify-diagnostics -cse -canonicalize --verify-semantics
// RUN: sed '/-\{5\}/,$d' %s | pyopt-run - | FileCheck %s --check-prefix=VALUE

// CHECK: ml_program.global private mutable @seed(dense<5> : tensor<i64>) : tensor<i64>
// CHECK: ml_program.global public @weights(#extern) : tensor<?xf32>
ml_program.global private mutable @seed(dense<5> : tensor<i64>) : tensor<i64>
ml_program.global public @weights(#ml_program.extern : tensor<4xf32>) : tensor<?xf32>
ml_program.global private @step(3 : i32) : i32

// CHECK: %seed = ml_program.global_load @seed : tensor<i64>
// CHECK: ml_program.global_store @seed = %{{.+}} : tensor<i64>
// VALUE: out0: tensor<i64> = 10
// VALUE: out1: i32 = 3
func.func @a_load_sees_the_last_store() -> (tensor<i64>, i32) {
  %old = ml_program.global_load @seed : tensor<i64>
  %twice = arith.addi %old, %old : tensor<i64>
  ml_program.global_store @seed = %twice : tensor<i64>
  %new = ml_program.global_load @seed : tensor<i64>
  %step = ml_program.global_load_const @step : i32
  return %new, %step : tensor<i64>, i32
}

// -----

// expected-error @+1 {{immutable global must have an initial value}}
ml_program.global private @nothing : i32

// -----

ml_program.global private @fixed(1 : i32) : i32
func.func @store_to_a_constant(%x: i32) {
  // expected-error @+1 {{cannot store to an immutable global @fixed}}
  ml_program.global_store @fixed = %x : i32
  return
}

// -----

ml_program.global private @fixed(1 : i32) : i32
func.func @load_as_another_type() {
  // expected-error @+1 {{cannot load from global typed 'i32' as 'f32'}}
  %x = ml_program.global_load @fixed : f32
  return
}

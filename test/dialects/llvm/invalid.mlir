// RUN: pyopt %s -split-input-file -verify-diagnostics

// expected-error @+1 {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @declared()

// -----

// expected-error @+1 {{requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global constant @text("abc") : !llvm.array<2 x i8>

// -----

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{missing var_callee_type attribute for vararg call}}
  %0 = llvm.call @printf(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----

llvm.func @f(%x: i64) {
  // expected-error @+1 {{incorrect number of operands (0) for callee (expecting: 1)}}
  llvm.call @f() : () -> ()
  llvm.return
}

// -----

// expected-note @+1 {{when returning from function}}
llvm.func @f(%x: i64) -> i32 {
  // expected-error @+1 {{mismatching result types}}
  llvm.return %x : i64
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @+1 {{expected index 1 indexing a struct to be constant}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @+1 {{expected alignment for atomic access}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @+1 {{must reference a global defined by}}
  %0 = llvm.mlir.addressof @nothing : !llvm.ptr
  llvm.return
}

// -----

llvm.func @declared()
// expected-error @+1 {{'declared' does not have a definition}}
llvm.mlir.global_ctors ctors = [@declared], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @+1 {{dtors, priorities, and data must have the same number of elements}}
llvm.mlir.global_dtors dtors = [], priorities = [0 : i32], data = []

// -----

llvm.func @f(%x: f32) {
  // expected-error @+1 {{expected result type to be an homogeneous struct}}
  %0 = llvm.intr.sincos(%x) : (f32) -> f32
  llvm.return
}

// -----

llvm.func @wide_sum(%p: !llvm.ptr, %x: i128) {
  // expected-error @+1 {{expected LLVM IR integer type}}
  %0 = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, i128
  llvm.return
}

// -----

llvm.func @exchange_of_a_bit(%p: !llvm.ptr, %x: i1) {
  // expected-error @+1 {{unexpected LLVM IR type for 'xchg' bin_op}}
  %0 = llvm.atomicrmw xchg %p, %x monotonic : !llvm.ptr, i1
  llvm.return
}

// -----

llvm.func @comparison_of_three_bytes(%p: !llvm.ptr, %x: i24) {
  // expected-error @+1 {{unexpected LLVM IR type}}
  %0 = llvm.cmpxchg %p, %x, %x monotonic monotonic : !llvm.ptr, i24
  llvm.return
}

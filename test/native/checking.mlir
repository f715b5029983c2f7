// Each function is too long to interpret. The arrows say what replaces a line in other versions.
// RUN: sed 's|^  .*// => ||' %s > %t.mlir
// RUN: not pyopt-equiv %s %t.mlir --budget=20 | FileCheck %s
// RUN: sed 's|^  .*// -> ||' %s > %t.same.mlir
// RUN: pyopt-equiv %s %t.same.mlir --entry=seidel --strict | FileCheck %s --check-prefix=SAME
// SAME: @seidel: same results: 2 trials as native code, blind to bounds, undefined elements and coverage

// CHECK: @seidel: results differ: as native code, on inputs (memref<500x500xf64>), argument #0[1, 1] was
func.func @seidel(%a: memref<500x500xf64>) {
  %half = arith.constant 0.5 : f64
  affine.for %t = 0 to 20 {
    affine.for %i = 1 to 500 {
      affine.for %j = 1 to 500 {
        %up = affine.load %a[%i - 1, %j] : memref<500x500xf64>
        %left = affine.load %a[%i, %j - 1] : memref<500x500xf64> // => %left = affine.load %a[%i, %j] : memref<500x500xf64>
        %sum = arith.addf %up, %left : f64 // -> %sum = arith.addf %left, %up : f64
        %mean = arith.mulf %sum, %half : f64
        affine.store %mean, %a[%i, %j] : memref<500x500xf64>
      }
    }
  }
  return
}

func.func private @stir(%x: i64) -> i64 {
  %factor = arith.constant 6364136223846793005 : i64
  %r = affine.for %i = 0 to 10000000 iter_args(%y = %x) -> i64 {
    %product = arith.muli %y, %factor : i64
    %next = arith.xori %product, %x : i64
    affine.yield %next : i64
  }
  return %r : i64
}

// CHECK: @crashes: results differ: as native code, on inputs ({{.*}}), it now fails: crashes (Segmentation fault
func.func @crashes(%x: i64, %a: memref<4xi64>) {
  %r = call @stir(%x) : (i64) -> i64
  %i = arith.constant 0 : index // => %i = arith.constant 0x100000000000 : index
  memref.store %r, %a[%i] : memref<4xi64>
  return
}

// CHECK-NEXT: @hangs: not checked: takes more than {{.*}}; as native code, takes longer than its budget
func.func @hangs(%x: i64) -> i64 {
  %r = call @stir(%x) : (i64) -> i64
  cf.br ^again
^again:
  %is_done = arith.constant true // => %is_done = arith.constant false
  cf.cond_br %is_done, ^done, ^again
^done:
  return %r : i64
}

// CHECK-NEXT: @uninitialised: not checked: {{.*}} but 'memref.alloc' may be undefined ({{.*}}:[[# @LINE + 2]]:8)
func.func @uninitialised(%x: i64) -> (i64, i64) {
  %a = memref.alloc() : memref<i64>
  %junk = memref.load %a[] : memref<i64> // => %junk = arith.constant 12345 : i64
  %r = call @stir(%x) : (i64) -> i64
  return %r, %junk : i64, i64
}

// CHECK-NEXT: @out_of_bounds: not checked: {{.*}} but 'affine.load' may be undefined
func.func @out_of_bounds(%x: i64, %a: memref<2x4xf32>) -> (i64, f32) {
  %r = call @stir(%x) : (i64) -> i64
  %junk = affine.load %a[0, 5] : memref<2x4xf32> // => %junk = arith.constant 99.0 : f32
  return %r, %junk : i64, f32
}

// One at a time, the sum of so many tenths is 9% too large.
// CHECK-NEXT: @regrouped: not checked: {{.*}} but the order of so long a sum may account for that
func.func @regrouped(%x: i64) -> (i64, f32) {
  %r = call @stir(%x) : (i64) -> i64
  %zero = arith.constant 0.0 : f32
  %term = arith.constant 0.1 : f32 // => %term = arith.constant 1000.0 : f32
  %sum = affine.for %i = 0 to 10000000 iter_args(%s = %zero) -> f32 { // => %sum = affine.for %i = 0 to 1000 iter_args(%s = %zero) -> f32 {
    %more = arith.addf %s, %term : f32
    affine.yield %more : f32
  }
  return %r, %sum : i64, f32
}

// The interpreter vouches for an old version that it can run.
// CHECK-NEXT: @grows: results differ: as native code
func.func @grows(%x: i64) -> i64 {
  %a = memref.alloca() : memref<i64>
  memref.store %x, %a[] : memref<i64>
  %r = memref.load %a[] : memref<i64> // => %r = call @stir(%x) : (i64) -> i64
  return %r : i64
}

// CHECK-NEXT: @calls_out: not checked: {{.*}}; as native code, cannot call @getpid, which has no body
func.func private @getpid() -> i32
func.func @calls_out(%x: i64) -> (i64, i32) {
  %r = call @stir(%x) : (i64) -> i64
  %id = call @getpid() : () -> i32
  return %r, %id : i64, i32
}

// CHECK-NEXT: @chaotic: not checked: {{.*}} but a rounding error changes its results too
func.func @chaotic(%x: f64, %a: memref<f64>) {
  %small = arith.constant 0.07 : f64
  affine.store %x, %a[] : memref<f64>
  affine.for %i = 0 to 1000000 {
    %y = affine.load %a[] : memref<f64>
    %angle = arith.addf %y, %x : f64
    %sine = math.sin %angle : f64
    %next = arith.divf %sine, %small : f64 // => %inverse = arith.constant 14.285714285714285 : f64 %next = arith.mulf %sine, %inverse : f64
    affine.store %next, %a[] : memref<f64>
  }
  return
}

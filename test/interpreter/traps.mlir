// RUN: not pyopt-run %s --entry=out_of_bounds --input='[1, 2]' --input=2 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not pyopt-run %s --entry=mismatch --input='[1, 2]' --input='[1, 2, 3]' 2>&1 | FileCheck %s --check-prefix=SHAPE
// RUN: not pyopt-run %s --entry=cast --input='[1, 2]' 2>&1 | FileCheck %s --check-prefix=CAST
// RUN: not pyopt-run %s --entry=assertion --input=false 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: not pyopt-run %s --entry=division --input='[1, 0]' 2>&1 | FileCheck %s --check-prefix=DIVIDE
// RUN: not pyopt-run %s --entry=use_after_free 2>&1 | FileCheck %s --check-prefix=FREED
// RUN: not pyopt-run %s --entry=undefined_branch 2>&1 | FileCheck %s --check-prefix=BRANCH
// RUN: not pyopt-run %s --entry=unknown_op 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not pyopt-run %s 2>&1 | FileCheck %s --check-prefix=ENTRY
// RUN: not pyopt-run %s --entry=cast --input='[1.5]' 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not pyopt-run %s --entry=cast --input=%t.missing.npy 2>&1 | FileCheck %s --check-prefix=FILE

// ENTRY: error: there is no function @main to run; choose one of @out_of_bounds, @mismatch
// TYPE: error: argument #0 is of type 'tensor<?xi32>', but got float64
// FILE: pyopt-run: error: cannot open input file

func.func @out_of_bounds(%x: tensor<?xi32>, %i: index) -> i32 {
  // BOUNDS: traps.mlir:19:8: error: 'tensor.extract' op index 2 is out of bounds for dimension 0 of size 2
  %r = tensor.extract %x[%i] : tensor<?xi32>
  return %r : i32
}

func.func @mismatch(%x: tensor<?xi32>, %y: tensor<?xi32>) -> tensor<?xi32> {
  // SHAPE: error: 'linalg.copy' op dimension 0 of operand #1 has size 3, not 2
  %r = linalg.copy ins(%x : tensor<?xi32>) outs(%y : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @cast(%x: tensor<?xi32>) -> tensor<4xi32> {
  // CAST: error: 'tensor.cast' op dimension 0 of the result has size 2, not 4
  %r = tensor.cast %x : tensor<?xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @assertion(%holds: i1) {
  // ASSERT: error: 'cf.assert' op failed: "must hold"
  cf.assert %holds, "must hold"
  return
}

func.func @division(%x: tensor<2xi32>) -> tensor<2xi32> {
  // DIVIDE: error: 'arith.divsi' op {{.*}}zero
  %r = arith.divsi %x, %x : tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @use_after_free() -> f32 {
  %cell = memref.alloc() : memref<f32>
  memref.dealloc %cell : memref<f32>
  // FREED: error: 'memref.load' op uses a buffer that has been freed
  %r = memref.load %cell[] : memref<f32>
  return %r : f32
}

func.func @undefined_branch() {
  %maybe = ub.poison : i1
  // BRANCH: error: 'scf.if' op control flow or an address depends on an undefined value
  scf.if %maybe {
  }
  return
}

func.func @unknown_op() {
  // UNKNOWN: error: cannot run 'other.op'
  "other.op"() : () -> ()
  return
}

// RUN: not pyopt-run %s --entry=before_the_start --input='[[1, 2]]' --input=-1 --input=5 2>&1 | FileCheck %s --check-prefix=START
func.func @before_the_start(%m: memref<1x2xi32>, %i: index, %j: index) -> vector<2x2xi32> {
  %zero = arith.constant 0 : i32
  // START: error: 'vector.transfer_read' op index -1 is out of bounds for dimension 0
  %r = vector.transfer_read %m[%i, %j], %zero : memref<1x2xi32>, vector<2x2xi32>
  return %r : vector<2x2xi32>
}

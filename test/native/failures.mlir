// RUN: not pyopt-run %s --native --entry=undefined 2>&1 | FileCheck %s --check-prefix=UNDEFINED
// UNDEFINED: failures.mlir:[[# @LINE + 1]]:1: error: @nowhere is declared, but nothing defines it
func.func private @nowhere()
func.func @undefined() {
  call @nowhere() : () -> ()
  return
}

// RUN: not pyopt-run %s --native --entry=unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not pyopt-translate --mlir-to-llvmir %s 2>&1 | FileCheck %s --check-prefix=EARLY
// EARLY: failures.mlir:3:1: error: 'func.func' has not been lowered to the LLVM dialect
func.func @unknown(%n: index) {
  // UNKNOWN: failures.mlir:[[# @LINE + 1]]:3: error: 'other.op' has not been lowered
  "other.op"(%n) : (index) -> ()
  return
}

// RUN: not pyopt-run %s --native --entry=scalable 2>&1 | FileCheck %s --check-prefix=SCALABLE
func.func @scalable(%x: f32) -> f32 {
  // SCALABLE: failures.mlir:[[# @LINE + 1]]:8: error: native code has no scalable vectors
  %v = vector.broadcast %x : f32 to vector<[4]xf32>
  %sum = vector.reduction <add>, %v : vector<[4]xf32> into f32
  return %sum : f32
}

// RUN: not pyopt-run %s --native --entry=wide --input=1 2>&1 | FileCheck %s --check-prefix=WIDE
// WIDE: failures.mlir:[[# @LINE + 1]]:1: error: cannot pass 'i128' between NumPy and native code
func.func @wide(%x: i128) {
  return
}

// RUN: not pyopt-run %s --native --entry=asserts --input=false 2>&1 | FileCheck %s --check-prefix=ASSERT
func.func @asserts(%holds: i1) {
  // ASSERT: failures.mlir:[[# @LINE + 1]]:3: error: 'cf.assert' op failed: "it must hold"
  cf.assert %holds, "it must hold"
  return
}

// RUN: not pyopt-run %s --native --entry=crashes 2>&1 | FileCheck %s --check-prefix=CRASH
// CRASH: failures.mlir:[[# @LINE + 1]]:1: error: the compiled program crashed ({{.+}}); run it without --native
llvm.func @crashes() {
  llvm.intr.trap
  llvm.return
}

// DIFFERENCE: mlir-opt checks LLVM's argument attributes on any function; pyopt only on an `llvm.func`, so that files with their old spellings still open.
// RUN: pyopt %s | FileCheck %s
// RUN: %if mlir-opt-22 %{ not mlir-opt-22 %s 2>&1 | FileCheck %s --check-prefix=THEIRS %}

// CHECK: @old_spelling(memref<4xf32> {llvm.noalias = true})
// THEIRS: error: "llvm.noalias" should be a unit attribute
func.func private @old_spelling(memref<4xf32> {llvm.noalias = true})

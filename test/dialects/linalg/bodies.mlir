// RUN: pyopt %s --linalg-generalize-named-ops | FileCheck %s
// RUN: sed 's/xi8>/xindex>/g' %s | not pyopt 2>&1 | FileCheck %s --check-prefix=WARN

// Each named op has the body of its own element types and properties, whatever came before it.
// CHECK-LABEL: @copies
// CHECK: arith.sitofp %in : i8 to f32
// CHECK: arith.sitofp %in : i8 to f32
// CHECK: arith.uitofp %in : i8 to f32
// CHECK: arith.sitofp %in : i8 to f16

// A conversion that does not exist is reported for each op that needs it.
// WARN-COUNT-4: warning: could not cast operand of type 'index'
func.func @copies(%a: memref<4xi8>, %b: memref<4xf32>, %c: memref<4xf16>) {
  linalg.copy ins(%a : memref<4xi8>) outs(%b : memref<4xf32>)
  linalg.copy ins(%a : memref<4xi8>) outs(%b : memref<4xf32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : memref<4xi8>) outs(%b : memref<4xf32>)
  linalg.copy ins(%a : memref<4xi8>) outs(%c : memref<4xf16>)
  return
}

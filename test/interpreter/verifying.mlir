// `verifyMemRef` counts the elements that differ, and reports them on standard error.
// RUN: pyopt-run %s 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.err
// RUN: pyopt %s -lower-all-to-llvm | pyopt-run - 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=REPORT < %t.err

func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64 attributes {llvm.emit_c_interface}

memref.global @actual : memref<2x2xf32> = dense<[[1.0000005, 2.0], [3.5, 0x7F800000]]>
memref.global @expected : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 0x7F800000]]>
memref.global @one : memref<i32> = dense<1>
memref.global @two : memref<i32> = dense<2>

func.func @main() {
  %0 = memref.get_global @actual : memref<2x2xf32>
  %1 = memref.get_global @expected : memref<2x2xf32>
  %actual = memref.cast %0 : memref<2x2xf32> to memref<*xf32>
  %expected = memref.cast %1 : memref<2x2xf32> to memref<*xf32>

  // A float may be a millionth off, but must be finite.
  // CHECK:       {{^}}2
  // REPORT:      {{^}}3.5 != 3 offset = 2
  // REPORT-NEXT: {{^}}inf != inf offset = 3
  %floats = call @verifyMemRefF32(%actual, %expected) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %floats : i64

  // CHECK-NEXT:  {{^}}1
  // REPORT-NEXT: {{^}}1 != 2 offset = 0
  %2 = memref.get_global @one : memref<i32>
  %3 = memref.get_global @two : memref<i32>
  %one = memref.cast %2 : memref<i32> to memref<*xi32>
  %two = memref.cast %3 : memref<i32> to memref<*xi32>
  %scalars = call @verifyMemRefI32(%one, %two) : (memref<*xi32>, memref<*xi32>) -> i64
  vector.print %scalars : i64

  // CHECK-NEXT:  {{^}}-1
  // REPORT-NEXT: sizes = [2, 2] {{.*}} sizes = [1, 2]
  %4 = memref.subview %1[0, 0] [1, 2] [1, 1] : memref<2x2xf32> to memref<1x2xf32, strided<[2, 1]>>
  %row = memref.cast %4 : memref<1x2xf32, strided<[2, 1]>> to memref<*xf32>
  %shapes = call @verifyMemRefF32(%actual, %row) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %shapes : i64
  return
}

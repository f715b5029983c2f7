// RUN: pyopt %s -linalg-fusion --verify-semantics | FileCheck %s
// RUN: pyopt %s -linalg-fusion --explain 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY

// CHECK-LABEL: func.func @tiles_cover_the_buffer
// CHECK-NOT: linalg.mul
// CHECK: scf.for
// CHECK: linalg.mul
// CHECK: linalg.add
func.func @tiles_cover_the_buffer(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @caller_sees_the_rest
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK: linalg.mul
// CHECK-NEXT: linalg.add
func.func @caller_sees_the_rest(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 4 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @nothing_sees_the_rest
// CHECK-NOT: linalg.mul
// CHECK: scf.for
// CHECK: linalg.mul
// CHECK: linalg.add
func.func @nothing_sees_the_rest(%x: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 4 : index
  %t = memref.alloca() : memref<8xi32>
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @read_after_the_loop
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK: linalg.mul
// CHECK-NEXT: linalg.add
func.func @read_after_the_loop(%x: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 4 : index
  %t = memref.alloca() : memref<8xi32>
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  memref.copy %t, %x : memref<8xi32> to memref<8xi32>
  return
}

// CHECK-LABEL: func.func @read_in_between
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK: linalg.mul
// CHECK-NEXT: linalg.add
func.func @read_in_between(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  memref.copy %t, %y : memref<8xi32> to memref<8xi32>
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @accumulating_chain
// CHECK-NOT: linalg.
// CHECK: scf.for
// CHECK: linalg.mul
// CHECK: linalg.map
// CHECK: linalg.add
func.func @accumulating_chain(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  linalg.map ins(%x : memref<8xi32>) outs(%t : memref<8xi32>) (%in: i32, %out: i32) {
    %more = arith.addi %in, %out : i32
    linalg.yield %more : i32
  }
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @accumulating_overlap
// CHECK: linalg.map
// CHECK: scf.for
// CHECK-NOT: linalg.map
// CHECK: return
// WHY-DAG: a tile may be computed more than once
func.func @accumulating_overlap(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 1 : index
  %end = arith.constant 4 : index
  linalg.map ins(%x : memref<8xi32>) outs(%t : memref<8xi32>) (%in: i32, %out: i32) {
    %more = arith.addi %in, %out : i32
    linalg.yield %more : i32
  }
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @accumulating_with_gaps
// CHECK: linalg.map
// CHECK: scf.for
// CHECK-NOT: linalg.map
// CHECK: return
// WHY-DAG: the producer's output is also needed elsewhere
func.func @accumulating_with_gaps(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 4 : index
  linalg.map ins(%x : memref<8xi32>) outs(%t : memref<8xi32>) (%in: i32, %out: i32) {
    %more = arith.addi %in, %out : i32
    linalg.yield %more : i32
  }
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @input_written_through_a_view
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
// WHY-DAG: an input of the producer may be written
func.func @input_written_through_a_view(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
    %view = memref.subview %x[6] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: 6>>
    memref.copy %to, %view : memref<2xi32, strided<[1], offset: ?>> to memref<2xi32, strided<[1], offset: 6>>
  }
  return
}

// CHECK-LABEL: func.func @output_written_in_between
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
// WHY-DAG: the producer's output may be written in between
func.func @output_written_in_between(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  memref.copy %y, %t : memref<8xi32> to memref<8xi32>
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @in_place
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
// WHY-DAG: the producer's output may overlap another of its operands
func.func @in_place(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %t : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @overwritten
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
// WHY-DAG: the tile is overwritten before it is read
func.func @overwritten(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.copy ins(%to : memref<2xi32, strided<[1], offset: ?>>) outs(%part : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @two_windows
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
// WHY-DAG: the consumer also reaches the buffer in another way
func.func @two_windows(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %first = memref.subview %t[%c0] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %first : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// CHECK-LABEL: func.func @called_with_one_buffer
// CHECK: linalg.mul
// CHECK: scf.for
// CHECK-NOT: linalg.mul
// CHECK: return
func.func @called_with_one_buffer(%x: memref<8xi32>, %t: memref<8xi32>, %y: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %step = arith.constant 2 : index
  %end = arith.constant 8 : index
  linalg.mul ins(%x, %x : memref<8xi32>, memref<8xi32>) outs(%t : memref<8xi32>)
  scf.for %i = %c0 to %end step %step {
    %part = memref.subview %t[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    %to = memref.subview %y[%i] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.add ins(%part, %to : memref<2xi32, strided<[1], offset: ?>>, memref<2xi32, strided<[1], offset: ?>>) outs(%to : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

func.func @caller(%x: memref<8xi32>, %t: memref<8xi32>) {
  call @called_with_one_buffer(%x, %t, %x) : (memref<8xi32>, memref<8xi32>, memref<8xi32>) -> ()
  return
}

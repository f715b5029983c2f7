// Native code prints what the interpreter prints.
// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt-run %s --native | FileCheck %s
// RUN: pyopt %s -lower-all-to-llvm | pyopt-run - --native | FileCheck %s

func.func private @printMemrefF32(tensor<*xf32>)
func.func private @printMemref1dI32(memref<?xi32>) attributes {llvm.emit_c_interface}
func.func private @printF64(f64)
func.func private @printNewline()
func.func private @rtclock() -> f64

func.func @main() {
  // CHECK:      rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data =
  // CHECK-NEXT: [1, 2],
  // CHECK-NEXT: [3, 4.5]]
  %matrix = arith.constant dense<[[1.0, 2.0], [3.0, 4.5]]> : tensor<2x2xf32>
  %any = tensor.cast %matrix : tensor<2x2xf32> to tensor<*xf32>
  call @printMemrefF32(%any) : (tensor<*xf32>) -> ()

  // CHECK-NEXT: Memref base@ = {{.*}} sizes = [3]
  // CHECK-NEXT: [3, 3, 3]
  %size = arith.constant 3 : index
  %three = arith.constant 3 : i32
  %row = memref.alloca(%size) : memref<?xi32>
  linalg.fill ins(%three : i32) outs(%row : memref<?xi32>)
  call @printMemref1dI32(%row) : (memref<?xi32>) -> ()

  // CHECK-NEXT: ( 0.5, -2 )
  // CHECK-NEXT: done
  %halves = arith.constant dense<[0.5, -2.0]> : vector<2xf16>
  vector.print %halves : vector<2xf16>
  vector.print str "done\n"

  // CHECK-NEXT: {{[0-9.]+e\+09}}
  %now = call @rtclock() : () -> f64
  call @printF64(%now) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}

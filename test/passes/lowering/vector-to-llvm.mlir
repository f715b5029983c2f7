// RUN: pyopt %s -convert-vector-to-llvm -convert-to-llvm -reconcile-unrealized-casts -o %t
// RUN: FileCheck %s < %t
// RUN: pyopt-equiv %s %t
// RUN: pyopt %s -convert-vector-to-llvm="reassociate-fp-reductions use-vector-alignment force-32bit-vector-indices=false \
// RUN:   vector-contract-lowering=llvmintr vector-transpose-lowering=llvmintr" | FileCheck %s --check-prefix=OPTIONS

// CHECK-LABEL: llvm.func @lanes_of_rows
// CHECK:         %[[FIRST:.+]] = llvm.insertelement
// CHECK-NEXT:    llvm.shufflevector %[[FIRST]], %[[FIRST]] [0, 0, 0]
// CHECK:         %[[ROW:.+]] = llvm.extractvalue %{{.+}}[1] : !llvm.array<2 x vector<3xf32>>
// CHECK-NEXT:    llvm.insertelement %{{.+}}, %[[ROW]]
// CHECK:         llvm.extractelement
func.func @lanes_of_rows(%x: f32, %y: f32, %lane: index) -> f32 {
  %rows = vector.broadcast %x : f32 to vector<2x3xf32>
  %changed = vector.insert %y, %rows[1, %lane] : f32 into vector<2x3xf32>
  %last = vector.extract %changed[1, 2] : f32 from vector<2x3xf32>
  return %last : f32
}

// CHECK-LABEL: llvm.func @rearranging
// CHECK:         llvm.shufflevector %{{.+}} [0, 2, 1, 3]
// CHECK:         llvm.shufflevector %{{.+}} [0, 2]
// CHECK:         llvm.shufflevector %{{.+}} [1, 3]
// CHECK:         llvm.extractelement
// CHECK:         llvm.bitcast %{{.+}} : vector<2xi16> to vector<4xi8>
func.func @rearranging(%a: vector<2xi16>, %b: vector<2xi16>, %c: vector<4xi16>) -> vector<4xi8> {
  %woven = vector.interleave %a, %b : vector<2xi16> -> vector<4xi16>
  %even, %odd = vector.deinterleave %c : vector<4xi16> -> vector<2xi16>
  %picked = vector.shuffle %woven, %odd [5, 1] : vector<4xi16>, vector<2xi16>
  %bytes = vector.bitcast %picked : vector<2xi16> to vector<4xi8>
  return %bytes : vector<4xi8>
}

// CHECK-LABEL: llvm.func @reductions
// CHECK:         "llvm.intr.vector.reduce.fadd"(%{{.+}}) <{fastmathFlags = #llvm.fastmath<none>}>
// CHECK:         %[[LEAST:.+]] = "llvm.intr.vector.reduce.smin"
// CHECK-NEXT:    llvm.icmp "sle" %{{.+}}, %[[LEAST]]
// CHECK:         %[[LOWEST:.+]] = llvm.mlir.constant(-128 : i8)
// CHECK:         "llvm.intr.vp.reduce.smax"(%[[LOWEST]],
// OPTIONS:       "llvm.intr.vector.reduce.fadd"(%{{.+}}) <{fastmathFlags = #llvm.fastmath<reassoc>}>
func.func @reductions(%x: vector<4xf32>, %n: vector<4xi8>, %acc: i8, %mask: vector<4xi1>) -> (f32, i8, i8) {
  %sum = vector.reduction <add>, %x : vector<4xf32> into f32
  %least = vector.reduction <minsi>, %n, %acc : vector<4xi8> into i8
  %most = vector.mask %mask { vector.reduction <maxsi>, %n : vector<4xi8> into i8 } : vector<4xi1> -> i8
  return %sum, %least, %most : f32, i8, i8
}

// CHECK-LABEL: llvm.func @promises_carry_over
// CHECK:         llvm.intr.vector.reduce.fmin(%{{.+}}) {fastmathFlags = #llvm.fastmath<nnan, ninf>}
func.func @promises_carry_over(%x: vector<42xf32>) -> f32 {
  %least = vector.reduction <minnumf>, %x fastmath<nnan, ninf> : vector<42xf32> into f32
  return %least : f32
}

// CHECK-LABEL: llvm.func @memory
// CHECK:         llvm.store %{{.+}} {alignment = 4 : i64} : vector<4xf32>
// CHECK:         llvm.intr.masked.store
// CHECK:         "llvm.intr.masked.compressstore"
// CHECK:         llvm.intr.masked.gather %{{.+}} {alignment = 4 : i32}
// CHECK:         llvm.intr.masked.load
// OPTIONS:       llvm.store %{{.+}} {alignment = 16 : i64} : vector<4xf32>
func.func @memory(%a: vector<4xf32>, %b: vector<4xf32>, %mask: vector<4xi1>, %pad: f32) -> (vector<4xf32>, vector<4xf32>) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %backwards = arith.constant dense<[3, 2, 1, 0]> : vector<4xi32>
  %m = memref.alloca() : memref<4xf32>
  vector.store %a, %m[%zero] : memref<4xf32>, vector<4xf32>
  vector.maskedstore %m[%zero], %mask, %b : memref<4xf32>, vector<4xi1>, vector<4xf32>
  vector.compressstore %m[%zero], %mask, %a : memref<4xf32>, vector<4xi1>, vector<4xf32>
  %gathered = vector.gather %m[%zero][%backwards], %mask, %b
    : memref<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %tail = vector.transfer_read %m[%two], %pad : memref<4xf32>, vector<4xf32>
  return %gathered, %tail : vector<4xf32>, vector<4xf32>
}

// CHECK-LABEL:   llvm.func @matrices
// CHECK-NOT:       llvm.intr.matrix
// OPTIONS-LABEL: func.func @matrices
// OPTIONS:         llvm.intr.matrix.multiply %{{.+}} {lhs_columns = 3 : i32, lhs_rows = 2 : i32, rhs_columns = 1 : i32}
// OPTIONS:         llvm.intr.matrix.transpose
func.func @matrices(%x: vector<6xi32>, %y: vector<3xi32>) -> (vector<2xi32>, vector<6xi32>) {
  %a = vector.shape_cast %x : vector<6xi32> to vector<2x3xi32>
  %b = vector.shape_cast %y : vector<3xi32> to vector<3x1xi32>
  %c = arith.constant dense<1> : vector<2x1xi32>
  %product = vector.contract {
    indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } %a, %b, %c : vector<2x3xi32>, vector<3x1xi32> into vector<2x1xi32>
  %turned = vector.transpose %a, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %0 = vector.shape_cast %product : vector<2x1xi32> to vector<2xi32>
  %1 = vector.shape_cast %turned : vector<3x2xi32> to vector<6xi32>
  return %0, %1 : vector<2xi32>, vector<6xi32>
}

// CHECK-LABEL: llvm.func @scalable
// CHECK:         llvm.intr.stepvector : vector<[4]xi32>
// CHECK:         "llvm.intr.vscale"
// CHECK:         llvm.intr.vector.extract %{{.+}}[0] : vector<4xi1> from vector<[4]xi1>
// OPTIONS:       llvm.intr.stepvector : vector<[4]xi64>
func.func @scalable(%n: index) -> (index, vector<4xi1>) {
  %mask = vector.create_mask %n : vector<[4]xi1>
  %vscale = vector.vscale
  %first = vector.scalable.extract %mask[0] : vector<4xi1> from vector<[4]xi1>
  return %vscale, %first : index, vector<4xi1>
}

// CHECK-LABEL: llvm.func @printing
// CHECK:         %[[WIDE:.+]] = llvm.zext %{{.+}} : i1 to i64
// CHECK-NEXT:    llvm.call @printI64(%[[WIDE]])
// CHECK-NEXT:    llvm.call @printComma()
// CHECK:         llvm.call @printF16(%{{.+}}) : (i16) -> ()
// CHECK-NEXT:    llvm.call @printNewline()
// CHECK:         llvm.mlir.addressof @vector_print_str
// CHECK:         llvm.call @printString
func.func @printing(%flag: i1, %x: f16) {
  vector.print %flag : i1 punctuation <comma>
  vector.print %x : f16
  vector.print str "done"
  return
}

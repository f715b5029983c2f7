// RUN: pyopt %s | FileCheck %s
// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK-LABEL: func.func @constants(
func.func @constants() {
  // CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
  %0 = arith.constant -3 : i8
  // CHECK-NEXT: %c7 = arith.constant 7 : index
  %1 = arith.constant 7 : index
  // CHECK-NEXT: %true = arith.constant true
  %2 = arith.constant true
  // CHECK-NEXT: %cst = arith.constant {tag} 5.000000e-01 : f16
  %3 = arith.constant {tag} 5.000000e-01 : f16
  // CHECK-NEXT: arith.constant dense<1> : vector<[2]xi8>
  %4 = arith.constant dense<1> : vector<[2]xi8>
  return
}

// CHECK-LABEL: func.func @integers(
func.func @integers(%i: i32) {
  // CHECK-NEXT: arith.addi %{{.+}}, %{{.+}} : i32
  %0 = arith.addi %i, %i : i32
  // CHECK-NEXT: arith.andi %{{.+}}, %{{.+}} : i32
  %1 = arith.andi %i, %i : i32
  // CHECK-NEXT: arith.ori %{{.+}}, %{{.+}} : i32
  %2 = arith.ori %i, %i : i32
  // CHECK-NEXT: arith.xori %{{.+}}, %{{.+}} : i32
  %3 = arith.xori %i, %i : i32
  // CHECK-NEXT: arith.maxsi %{{.+}}, %{{.+}} : i32
  %4 = arith.maxsi %i, %i : i32
  // CHECK-NEXT: arith.maxui %{{.+}}, %{{.+}} : i32
  %5 = arith.maxui %i, %i : i32
  // CHECK-NEXT: arith.minsi %{{.+}}, %{{.+}} : i32
  %6 = arith.minsi %i, %i : i32
  // CHECK-NEXT: arith.minui %{{.+}}, %{{.+}} : i32
  %7 = arith.minui %i, %i : i32
  // CHECK-NEXT: arith.ceildivsi %{{.+}}, %{{.+}} : i32
  %8 = arith.ceildivsi %i, %i : i32
  // CHECK-NEXT: arith.ceildivui %{{.+}}, %{{.+}} : i32
  %9 = arith.ceildivui %i, %i : i32
  // CHECK-NEXT: arith.floordivsi %{{.+}}, %{{.+}} : i32
  %10 = arith.floordivsi %i, %i : i32
  // CHECK-NEXT: arith.remsi %{{.+}}, %{{.+}} : i32
  %11 = arith.remsi %i, %i : i32
  // CHECK-NEXT: arith.remui %{{.+}}, %{{.+}} : i32
  %12 = arith.remui %i, %i : i32
  return
}

// CHECK-LABEL: func.func @integer_flags(
func.func @integer_flags(%i: i32, %n: index, %v: vector<4xi32>) {
  // CHECK-NEXT: arith.subi %{{.+}}, %{{.+}} overflow<nuw> : index
  %0 = arith.subi %n, %n overflow<nuw> : index
  // CHECK-NEXT: arith.muli %{{.+}}, %{{.+}} overflow<nsw, nuw> {tag} : vector<4xi32>
  %1 = arith.muli %v, %v overflow<nsw, nuw> {tag} : vector<4xi32>
  // CHECK-NEXT: arith.shli %{{.+}}, %{{.+}} overflow<nsw> : i32
  %2 = arith.shli %i, %i overflow<nsw> : i32
  // CHECK-NEXT: arith.divsi %{{.+}}, %{{.+}} exact : i32
  %3 = arith.divsi %i, %i exact : i32
  // CHECK-NEXT: arith.divui %{{.+}}, %{{.+}} exact : i32
  %4 = arith.divui %i, %i exact : i32
  // CHECK-NEXT: arith.shrsi %{{.+}}, %{{.+}} exact : i32
  %5 = arith.shrsi %i, %i exact : i32
  // CHECK-NEXT: arith.shrui %{{.+}}, %{{.+}} exact : i32
  %6 = arith.shrui %i, %i exact : i32
  return
}

// CHECK-LABEL: func.func @extended(
func.func @extended(%i: i32, %v: vector<4xi32>) {
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %{{.+}}, %{{.+}} : i32, i1
  %0:2 = arith.addui_extended %i, %i : i32, i1
  // CHECK-NEXT: %low, %high = arith.mulsi_extended %{{.+}}, %{{.+}} : i32
  %1:2 = arith.mulsi_extended %i, %i : i32
  // CHECK-NEXT: arith.mului_extended %{{.+}}, %{{.+}} : vector<4xi32>
  %2:2 = arith.mului_extended %v, %v : vector<4xi32>
  return
}

// CHECK-LABEL: func.func @floats(
func.func @floats(%f: f32) {
  // CHECK-NEXT: arith.addf %{{.+}}, %{{.+}} : f32
  %0 = arith.addf %f, %f : f32
  // CHECK-NEXT: arith.subf %{{.+}}, %{{.+}} : f32
  %1 = arith.subf %f, %f : f32
  // CHECK-NEXT: arith.divf %{{.+}}, %{{.+}} : f32
  %2 = arith.divf %f, %f : f32
  // CHECK-NEXT: arith.remf %{{.+}}, %{{.+}} : f32
  %3 = arith.remf %f, %f : f32
  // CHECK-NEXT: arith.maximumf %{{.+}}, %{{.+}} : f32
  %4 = arith.maximumf %f, %f : f32
  // CHECK-NEXT: arith.minimumf %{{.+}}, %{{.+}} : f32
  %5 = arith.minimumf %f, %f : f32
  // CHECK-NEXT: arith.maxnumf %{{.+}}, %{{.+}} : f32
  %6 = arith.maxnumf %f, %f : f32
  // CHECK-NEXT: arith.minnumf %{{.+}}, %{{.+}} : f32
  %7 = arith.minnumf %f, %f : f32
  // CHECK-NEXT: arith.mulf %{{.+}}, %{{.+}} fastmath<nnan,afn> : f32
  %8 = arith.mulf %f, %f fastmath<nnan,afn> : f32
  // CHECK-NEXT: arith.negf %{{.+}} fastmath<fast> : f32
  %9 = arith.negf %f fastmath<fast> : f32
  return
}

// CHECK-LABEL: func.func @casts(
func.func @casts(%i: i32, %n: index, %f: f32, %h: f16, %v: vector<4xi32>, %m: memref<?xi32>) {
  // CHECK-NEXT: arith.extsi %{{.+}} : i32 to i64
  %0 = arith.extsi %i : i32 to i64
  // CHECK-NEXT: arith.extui %{{.+}} : vector<4xi32> to vector<4xi64>
  %1 = arith.extui %v : vector<4xi32> to vector<4xi64>
  // CHECK-NEXT: arith.trunci %{{.+}} overflow<nuw> : i32 to i1
  %2 = arith.trunci %i overflow<nuw> : i32 to i1
  // CHECK-NEXT: arith.extf %{{.+}} fastmath<none> : f16 to f32
  %3 = arith.extf %h fastmath<none> : f16 to f32
  // CHECK-NEXT: arith.truncf %{{.+}} toward_zero fastmath<contract> : f32 to bf16
  %4 = arith.truncf %f toward_zero fastmath<contract> : f32 to bf16
  // CHECK-NEXT: arith.scaling_extf %{{.+}}, %{{.+}} : f16, f32 to f64
  %5 = arith.scaling_extf %h, %f : f16, f32 to f64
  // CHECK-NEXT: arith.scaling_truncf %{{.+}}, %{{.+}} upward : f32, f32 to f4E2M1FN
  %6 = arith.scaling_truncf %f, %f upward : f32, f32 to f4E2M1FN
  // CHECK-NEXT: arith.sitofp %{{.+}} : i32 to f16
  %7 = arith.sitofp %i : i32 to f16
  // CHECK-NEXT: arith.uitofp %{{.+}} : i32 to f16
  %8 = arith.uitofp %i : i32 to f16
  // CHECK-NEXT: arith.fptosi %{{.+}} : f32 to i8
  %9 = arith.fptosi %f : f32 to i8
  // CHECK-NEXT: arith.fptoui %{{.+}} : f32 to i8
  %10 = arith.fptoui %f : f32 to i8
  // CHECK-NEXT: arith.index_cast %{{.+}} : memref<?xi32> to memref<?xindex>
  %11 = arith.index_cast %m : memref<?xi32> to memref<?xindex>
  // CHECK-NEXT: arith.index_castui %{{.+}} : index to i8
  %12 = arith.index_castui %n : index to i8
  // CHECK-NEXT: arith.bitcast %{{.+}} : f32 to i32
  %13 = arith.bitcast %f : f32 to i32
  return
}

// CHECK-LABEL: func.func @comparisons(
func.func @comparisons(%f: f32, %p: i1, %v: vector<4xi32>, %mask: vector<4xi1>, %m: memref<?xi32>) {
  // CHECK-NEXT: arith.cmpi ule, %{{.+}}, %{{.+}} : vector<4xi32>
  %0 = arith.cmpi ule, %v, %v : vector<4xi32>
  // CHECK-NEXT: arith.cmpf true, %{{.+}}, %{{.+}} fastmath<ninf> : f32
  %1 = arith.cmpf true, %f, %f fastmath<ninf> : f32
  // CHECK-NEXT: arith.select %{{.+}}, %{{.+}}, %{{.+}} : memref<?xi32>
  %2 = arith.select %p, %m, %m : memref<?xi32>
  // CHECK-NEXT: arith.select %{{.+}}, %{{.+}}, %{{.+}} : vector<4xi1>, vector<4xi32>
  %3 = arith.select %mask, %v, %v : vector<4xi1>, vector<4xi32>
  return
}

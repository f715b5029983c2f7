// RUN: pyopt %s -lower-all-to-llvm | pyopt-translate --mlir-to-llvmir | FileCheck %s --check-prefix=IR
// RUN: pyopt-run %s | FileCheck %s
// RUN: pyopt-run %s --native | FileCheck %s

// IR: define {{.*}} @softmax(
// IR: call float @llvm.exp.f32
// IR: call void @free

// CHECK: out0: tensor<4xf32> = [0.25 0.25 0.25 0.25]
func.func @softmax(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-NEXT: out1: tensor<6xi32> = [1 2 3 4 5 9]
func.func @packs(%x: tensor<5xi32>, %filler: i32) -> tensor<6xi32> {
  %tiles = tensor.empty() : tensor<3x2xi32>
  %packed = linalg.pack %x padding_value(%filler : i32) inner_dims_pos = [0] inner_tiles = [2]
      into %tiles : tensor<5xi32> -> tensor<3x2xi32>
  %row = tensor.empty() : tensor<6xi32>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %row : tensor<3x2xi32> -> tensor<6xi32>
  return %r : tensor<6xi32>
}

// CHECK-NEXT: out2: i32 = 19683
// CHECK-NEXT: out3: f32 = -512.0
// CHECK-NEXT: out4: f32 = -1.0
// CHECK-NEXT: out5: i1 = True
// CHECK-NEXT: out6: f32 = -2.0
func.func @math(%n: i32, %x: f32) -> (i32, f32, f32, i1, f32) {
  %three = arith.constant 3 : i32
  %low = arith.constant -1.0 : f32
  %high = arith.constant 1.0 : f32
  %0 = math.ipowi %three, %n : i32
  %1 = math.fpowi %x, %n : f32, i32
  %2 = math.clampf %x to [%low, %high] : f32
  %3 = math.isnormal %x : f32
  %cube = math.fpowi %x, %three : f32, i32
  %4 = math.cbrt %cube : f32
  return %0, %1, %2, %3, %4 : i32, f32, f32, i1, f32
}

// CHECK-NEXT: out7: vector<2xi32> = [3 9]
func.func @rows(%i: index, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %start = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %changed = vector.insert %x, %start[%i, %i] : i32 into vector<2x2xi32>
  %buffer = memref.alloca() : memref<2x2xi32>
  vector.store %changed, %buffer[%c0, %c0] : memref<2x2xi32>, vector<2x2xi32>
  %loaded = vector.load %buffer[%c0, %c0] : memref<2x2xi32>, vector<2x2xi32>
  %row = vector.extract %loaded[%i] : vector<2xi32> from vector<2x2xi32>
  return %row : vector<2xi32>
}

func.func @main() -> (tensor<4xf32>, tensor<6xi32>, i32, f32, f32, i1, f32, vector<2xi32>) {
  %even = arith.constant dense<7.0> : tensor<4xf32>
  %five = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %nine = arith.constant 9 : i32
  %x = arith.constant -2.0 : f32
  %one = arith.constant 1 : index
  %0 = call @softmax(%even) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = call @packs(%five, %nine) : (tensor<5xi32>, i32) -> tensor<6xi32>
  %m:5 = call @math(%nine, %x) : (i32, f32) -> (i32, f32, f32, i1, f32)
  %2 = call @rows(%one, %nine) : (index, i32) -> vector<2xi32>
  return %0, %1, %m#0, %m#1, %m#2, %m#3, %m#4, %2
      : tensor<4xf32>, tensor<6xi32>, i32, f32, f32, i1, f32, vector<2xi32>
}

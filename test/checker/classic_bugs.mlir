// Each OLD|NEW between backquotes is a fault that few inputs show.
// RUN: sed -E 's/`([^|]*)\|([^`]*)`/\1/g' %s > %t.before
// RUN: sed -E 's/`([^|]*)\|([^`]*)`/\2/g' %s > %t.after
// RUN: not pyopt-equiv %t.before %t.after | FileCheck %s

// CHECK: @boundary: results differ: on inputs (1000 : i32)
func.func @boundary(%x: i32) -> i1 {
  %c = arith.constant 1000 : i32
  %r = arith.cmpi `slt|sle`, %x, %c : i32
  return %r : i1
}

// CHECK: @computed_boundary: results differ: on inputs (4111 : i32)
func.func @computed_boundary(%x: i32) -> i1 {
  %three = arith.constant 3 : i32
  %twelve = arith.constant 12 : i32
  %limit = arith.constant 12345 : i32
  %scaled = arith.muli %x, %three : i32
  %sum = arith.addi %scaled, %twelve : i32
  %r = arith.cmpi `slt|sle`, %sum, %limit : i32
  return %r : i1
}

// CHECK: @two_conditions_at_once: results differ: on inputs (700 : i32, 1601 : i32)
func.func @two_conditions_at_once(%x: i32, %y: i32) -> i32 {
  %a = arith.constant 700 : i32
  %b = arith.constant 901 : i32
  %gap = arith.subi %y, %x : i32
  %first = arith.cmpi eq, %x, %a : i32
  %second = arith.cmpi eq, %gap, %b : i32
  %both = arith.andi %first, %second : i1
  %r = scf.if %both -> i32 {
    scf.yield `%x|%y` : i32
  } else {
    scf.yield %a : i32
  }
  return %r : i32
}

// CHECK: @float_boundary_in_a_tensor: results differ: {{.*}} was 0 and is now 1
func.func @float_boundary_in_a_tensor(%x: tensor<6xf32>) -> tensor<6xi1> {
  %c = arith.constant dense<0.3> : tensor<6xf32>
  %r = arith.cmpf `ogt|oge`, %x, %c : tensor<6xf32>
  return %r : tensor<6xi1>
}

// CHECK: @equal_arguments: results differ: on inputs ([[X:.+]] : f32, [[X]] : f32)
func.func @equal_arguments(%x: f32, %y: f32) -> i1 {
  %r = arith.cmpf `olt|ole`, %x, %y : f32
  return %r : i1
}

// CHECK: @equal_indices: results differ: on inputs (memref<64xf32>, [[I:.+]] : index, [[I]] : index
func.func @equal_indices(%m: memref<64xf32>, %i: index, %j: index, %x: f32) -> f32 {
  %early = memref.load %m[%i] : memref<64xf32>
  memref.store %x, %m[%j] : memref<64xf32>
  %late = memref.load %m[%i] : memref<64xf32>
  return `%late|%early` : f32
}

// CHECK: @negative_index: results differ: on inputs (-
func.func @negative_index(%i: index) -> index {
  %four = arith.constant 4 : index
  %r = arith.`floordivsi|divsi` %i, %four : index
  return %r : index
}

// CHECK: @maximum_starts_at_zero: results differ: {{.*}} was -{{.*}} and is now 0.0
func.func @maximum_starts_at_zero(%x: tensor<40xf32>) -> tensor<f32> {
  %start = arith.constant dense<`0xFF800000|0.0`> : tensor<f32>
  %r = linalg.reduce { arith.maximumf } ins(%x : tensor<40xf32>) outs(%start : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// CHECK: @all_true: results differ: {{.*}} was 1 and is now 0
func.func @all_true(%x: tensor<40xi1>) -> tensor<i1> {
  %start = arith.constant dense<`true|false`> : tensor<i1>
  %r = linalg.reduce { arith.andi } ins(%x : tensor<40xi1>) outs(%start : tensor<i1>) dimensions = [0]
  return %r : tensor<i1>
}

// CHECK: @all_false: results differ: {{.*}} was 0 and is now 1
func.func @all_false(%x: tensor<40xi1>) -> tensor<i1> {
  %start = arith.constant dense<`false|true`> : tensor<i1>
  %r = linalg.reduce { arith.ori } ins(%x : tensor<40xi1>) outs(%start : tensor<i1>) dimensions = [0]
  return %r : tensor<i1>
}

// CHECK: @loop_that_may_not_run: results differ: on inputs (0 : index
func.func @loop_that_may_not_run(%n: index, %m: memref<f32>, %x: f32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to `%n|%one` step %one {
    memref.store %x, %m[] : memref<f32>
  }
  return
}

// CHECK: @case: results differ: on inputs (77 : i32
func.func @case(%flag: i32, %x: i32, %y: i32) -> i32 {
  cf.switch %flag : i32, [default: ^done(%y : i32), 77: ^done(`%x|%y` : i32)]
^done(%r: i32):
  return %r : i32
}

// CHECK: @large_size: results differ: on inputs (tensor<513xf32>)
func.func @large_size(%x: tensor<?xf32>) -> index {
  %zero = arith.constant 0 : index
  %size = tensor.dim %x, %zero : tensor<?xf32>
  %r = affine.min affine_map<(d) -> (d`, 512|`)>(%size)
  return %r : index
}

// CHECK: @one_size_empty: results differ: on inputs (tensor<{{[1-9][0-9]*}}x0xf32>)
func.func @one_size_empty(%x: tensor<?x?xf32>) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows = tensor.dim %x, %zero : tensor<?x?xf32>
  %columns = tensor.dim %x, %one : tensor<?x?xf32>
  %some = arith.maxsi %columns, `%one|%zero` : index
  %r = arith.muli %rows, %some : index
  return %r : index
}

// CHECK: @halves: results differ: on inputs ({{-?[0-9]}}.5 : f32)
func.func @halves(%x: f32) -> f32 {
  %r = math.`round|roundeven` %x : f32
  return %r : f32
}

// CHECK: @difference_with_itself: results differ: {{.*}} was nan and is now 0.0
func.func @difference_with_itself(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.subf %x, %x : f32
  return `%r|%zero` : f32
}

// CHECK: @sign_of_zero: results differ: on inputs (-0.0 : f32), result #0 was 0.0 and is now -0.0
func.func @sign_of_zero(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero : f32
  return `%r|%x` : f32
}

// CHECK: @sign_of_zero_beside_a_sum: results differ: {{.*}} result #0 was 0.0 and is now -0.0
func.func @sign_of_zero_beside_a_sum(%x: f32, %v: tensor<4xi32>, %s: tensor<i32>) -> (f32, tensor<i32>) {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero : f32
  %t = linalg.dot ins(%v, %v : tensor<4xi32>, tensor<4xi32>) outs(%s : tensor<i32>) -> tensor<i32>
  return `%r|%x`, %t : f32, tensor<i32>
}

// CHECK: @new_promise: results differ: {{.*}} is now undefined
func.func @new_promise(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.addi %x, %one `|overflow<nsw>` : i32
  return %r : i32
}

// CHECK: @speculated_division: results differ: {{.*}} it now fails: 'arith.divui' op
func.func @speculated_division(%x: i32, %y: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %divisor = arith.subi %y, %seven : i32
  `|%early = arith.divui %x, %divisor : i32`
  return %x : i32
}

// CHECK: @assertion: results differ: on inputs (4242 : i32), it no longer fails: 'cf.assert' op failed: "reserved"
func.func @assertion(%x: i32) {
  %c = arith.constant 4242 : i32
  %ok = arith.cmpi ne, %x, %c : i32
  `cf.assert %ok, "reserved"|`
  return
}

// CHECK: @freed_argument: results differ: {{.*}} it now frees argument #0
func.func @freed_argument(%m: memref<4xf32>) {
  `|memref.dealloc %m : memref<4xf32>`
  return
}

memref.global "private" @counter : memref<i32> = dense<0>

// CHECK: @store_to_a_global: results differ: {{.*}} @counter was {{.*}} and is now 0
func.func @store_to_a_global(%x: i32) {
  `%m = memref.get_global @counter : memref<i32>|`
  `memref.store %x, %m[] : memref<i32>|`
  return
}

// CHECK: @never_returns: results differ: it now fails: 'ub.unreachable' op was reached
func.func @never_returns() {
  `return|ub.unreachable`
}

// CHECK: @gone: results differ: it is public, and is no longer defined
`func.func @gone() { return }|`
`func.func private @helper() { return }|`

// CHECK-NEXT: @last_row_at_a_real_size: results differ: {{.*}} argument #2[49, 0] was
func.func @last_row_at_a_real_size(%a: memref<50x70xf32>, %b: memref<70x90xf32>, %c: memref<50x90xf32>) {
  affine.for %i = 0 to `50|49` {
    affine.for %j = 0 to 90 {
      affine.for %k = 0 to 70 {
        %x = affine.load %a[%i, %k] : memref<50x70xf32>
        %y = affine.load %b[%k, %j] : memref<70x90xf32>
        %z = affine.load %c[%i, %j] : memref<50x90xf32>
        %p = arith.mulf %x, %y : f32
        %s = arith.addf %z, %p : f32
        affine.store %s, %c[%i, %j] : memref<50x90xf32>
      }
    }
  }
  return
}

// CHECK: @truncated_flag: results differ: on inputs (4294967298 : i64)
func.func @truncated_flag(%x: i64) -> i1 {
  %narrow = arith.trunci %x : i64 to i32
  cf.switch `%x : i64|%narrow : i32`, [default: ^other, 2: ^two]
^two:
  %yes = arith.constant true
  return %yes : i1
^other:
  %no = arith.constant false
  return %no : i1
}

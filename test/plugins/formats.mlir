// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/formats.py --split-input-file --verify-diagnostics | FileCheck %s
// RUN: pyopt %s --load-dialect-plugin=%S/Inputs/formats.py --split-input-file --verify-diagnostics --mlir-print-op-generic \
// RUN:   | pyopt --load-dialect-plugin=%S/Inputs/formats.py --split-input-file | FileCheck %s

// CHECK-LABEL: func.func private @types
// CHECK-SAME:    (!demo.array<4 x !demo.ptr>, !demo.ptr<3>, !demo.record<"pair", (i1, f32)>, !demo.record<()>)
func.func private @types(!demo.array<4x!demo.ptr<0>>, !demo<ptr<3>>, !demo.record<"pair", (i1, f32)>, !demo.record<()>)

// CHECK-LABEL: func.func @clauses_come_in_any_order
// CHECK-NEXT:    demo.clauses %arg0 bias %arg1 sizes [%arg2, [4]] exact limit = 3 : tensor<4xf32>
// CHECK-NEXT:    demo.clauses %arg0 : tensor<4xf32>
func.func @clauses_come_in_any_order(%t: tensor<4xf32>, %x: f32, %n: index) {
  demo.clauses %t limit = 3 exact sizes [%n, [4]] bias %x : tensor<4xf32>
  demo.clauses %t limit = 8 : tensor<4xf32>
  return
}

// CHECK-LABEL: func.func @cases
// CHECK-NEXT:    demo.cases down <left> right "left" fastmath<nnan,ninf> <width = 4, unroll = true>
// CHECK-NEXT:    demo.cases anyhow <right> left "right" attributes {note = #demo.hints<width = 1, order = columns, extra = [1]>}
func.func @cases() {
  demo.cases down <left> right left fastmath<ninf, nnan> <unroll = true, width = 4>
  demo.cases anyhow #demo.side<right> "left" "right" attributes {note = #demo.hints<extra = [1], order = columns, width = 1>}
  return
}

// CHECK-LABEL: func.func @nested_lists_and_inferred_types
// CHECK-NEXT:    %[[M:.+]] = demo.member %arg0[1] : !demo.record<(i1, f32)>
// CHECK-NEXT:    demo.bundles (%[[M]], %[[M]]), (), (%arg1) : (f32, f32), (), (i8)
func.func @nested_lists_and_inferred_types(%r: !demo.record<(i1, f32)>, %x: i8) {
  %m = demo.member %r[1] : !demo.record<(i1, f32)>
  demo.bundles (%m, %m), (), (%x) : (f32, f32), (), (i8)
  return
}

// CHECK-LABEL: func.func @custom_parts_and_regions
// CHECK-NEXT:    demo.apply 1 to 3(%arg0) : (i8) -> i1 {
// CHECK-NEXT:      demo.yield %arg0 : i8
// CHECK:         demo.apply all() : () -> () {
// CHECK-NEXT:    }
func.func @custom_parts_and_regions(%x: i8) {
  %0 = demo.apply 1 to 3 (%x) : (i8) -> i1 { demo.yield %x : i8 }
  demo.apply all () : () -> () {}
  return
}

// -----

func.func @clause_twice(%t: tensor<4xf32>) {
  // expected-error @+1 {{`exact` clause can appear at most once}}
  demo.clauses %t exact exact : tensor<4xf32>
}

// -----

func.func @wrong_kind_of_type(%t: i8) {
  // expected-error @+1 {{invalid kind of type specified: expected builtin.tensor, but found 'i8'}}
  demo.clauses %t : i8
}

// -----

func.func @inference_fails(%r: !demo.record<()>) {
  // expected-error @+1 {{custom op 'demo.member' no such member}}
  demo.member %r[0] : !demo.record<()>
}

// -----

func.func @inferred_types_are_verified(%r: !demo.record<(i1)>) {
  // expected-error @+1 {{failed to verify that it gives the member}}
  "demo.member"(%r) <{position = 0}> : (!demo.record<(i1)>) -> i8
  return
}

// -----

// expected-error @+1 {{the size is negative}}
func.func private @parameters_are_verified(!demo.array<-1 x i8>)

// -----

// expected-error @+1 {{struct is missing required parameter: width}}
module attributes {demo.hints = #demo.hints<unroll = true>} {}

// -----

// expected-error @+1 {{invalid format of 'demo.misspelt': it has no field called 'valeu'}}
demo.misspelt %x

// -----

// expected-error @+1 {{invalid format of 'demo.untyped': the type of $value is neither written nor inferred}}
demo.untyped %x

// -----

// expected-error @+1 {{invalid format of 'demo.unanchored': an optional group needs one variable}}
demo.unanchored

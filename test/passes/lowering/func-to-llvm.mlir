// RUN: pyopt %s -split-input-file -convert-func-to-llvm | FileCheck %s
// RUN: pyopt %s -split-input-file -convert-func-to-llvm=use-bare-ptr-memref-call-conv | FileCheck %s --check-prefix=BARE
// RUN: pyopt %s -split-input-file -llvm-request-c-wrappers -convert-func-to-llvm | FileCheck %s --check-prefix=C

// CHECK: llvm.func @external(!llvm.ptr, !llvm.ptr, i64, i64, i64) -> f32
// BARE:  llvm.func @external(!llvm.ptr) -> f32
// C:     llvm.func private @external(
// C:       %[[COPY:.+]] = llvm.alloca
// C:       llvm.call @_mlir_ciface_external(%[[COPY]])
// C:     llvm.func @_mlir_ciface_external(!llvm.ptr) -> f32
func.func private @external(memref<4xf32>) -> f32

// CHECK-LABEL:   llvm.func @several_results
// CHECK-SAME:      -> !llvm.struct<(f32, i64)>
// CHECK-COUNT-5:   llvm.extractvalue
// CHECK-NEXT:      llvm.call @external
// BARE-LABEL:    llvm.func @several_results(%{{.+}}: !llvm.ptr, %{{.+}}: i64)
// BARE:            %[[ALIGNED:.+]] = llvm.extractvalue %{{.+}}[1]
// BARE-NEXT:       llvm.call @external(%[[ALIGNED]])
// C:             llvm.func @_mlir_ciface_several_results(%[[OUT:.+]]: !llvm.ptr, %{{.+}}: !llvm.ptr, %{{.+}}: i64)
// C:               %[[RESULTS:.+]] = llvm.call @several_results
// C-NEXT:          llvm.store %[[RESULTS]], %[[OUT]]
func.func @several_results(%m: memref<4xf32>, %n: index) -> (f32, index) {
  %x = call @external(%m) : (memref<4xf32>) -> f32
  return %x, %n : f32, index
}

// -----

// CHECK-LABEL: llvm.func @unranked_results_cross_on_the_heap
// CHECK:         %[[HEAP:.+]] = llvm.call @malloc
// CHECK:         "llvm.intr.memcpy"(%[[HEAP]],
// BARE:        func.func @unranked_results_cross_on_the_heap
func.func @unranked_results_cross_on_the_heap(%m: memref<*xf32>) -> memref<*xf32> {
  return %m : memref<*xf32>
}

// -----

// CHECK: llvm.func @as_wide_as_the_layout_says(i32)
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
  func.func private @as_wide_as_the_layout_says(index)
}

// -----

// C: llvm.func @_mlir_ciface_empty_attribute_list(!llvm.ptr) attributes
"func.func"() <{sym_name = "empty_attribute_list", sym_visibility = "private", function_type = () -> (i1, i1), arg_attrs = []}> ({}) : () -> ()

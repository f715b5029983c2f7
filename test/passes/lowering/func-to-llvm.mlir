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

// -----

// The descriptor that is copied to the heap has two pointers of 4 bytes.
// CHECK-LABEL: llvm.func @narrow_pointers
// CHECK:         %[[POINTER:.+]] = llvm.mlir.constant(4 : index)
// CHECK:         llvm.mul %{{.+}}, %[[POINTER]]
module attributes {llvm.data_layout = "e-p:16:16-p3:32:32"} {
  func.func @narrow_pointers(%m: memref<*xf32, 3>) -> memref<*xf32, 3> {
    return %m : memref<*xf32, 3>
  }
}

// -----

// CHECK: llvm.func extern_weak @linkage_as_in_llvm()
func.func private @linkage_as_in_llvm() attributes {linkage = #llvm.linkage<extern_weak>}

// -----

// CHECK: llvm.func @named_struct(!llvm.struct<"_Converted.pair", (i64, f32)>, !llvm.struct<"kept", (f32)>)
func.func private @named_struct(!llvm.struct<"pair", (index, f32)>, !llvm.struct<"kept", (f32)>)

// -----

// CHECK: llvm.call @annotated_call(%{{.+}}) {fastmathFlags = #llvm.fastmath<fast>} : (f32 {llvm.noundef}) -> f32
func.func @annotated_call(%x: f32) -> f32 {
  %0 = call @annotated_call(%x) {arg_attrs = [{llvm.noundef}], fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32
  return %0 : f32
}

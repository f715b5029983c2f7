// RUN: pyopt %s -finalize-memref-to-llvm=index-bitwidth=32 | FileCheck %s

// CHECK-LABEL: func.func @a_descriptor_is_counted_in_64_bits
// CHECK:         llvm.alloca %{{.+}} x !llvm.struct<(ptr, ptr, i32)> : (i64)
func.func @a_descriptor_is_counted_in_64_bits(%m: memref<f32>) -> memref<*xf32> {
  %0 = memref.cast %m : memref<f32> to memref<*xf32>
  return %0 : memref<*xf32>
}

memref.global @table : memref<2xf32> = uninitialized

// CHECK-LABEL: func.func @a_pointer_keeps_its_width
// CHECK:         llvm.inttoptr %{{.+}} : i64 to !llvm.ptr
func.func @a_pointer_keeps_its_width() -> memref<2xf32> {
  %0 = memref.get_global @table : memref<2xf32>
  return %0 : memref<2xf32>
}

// CHECK-LABEL: func.func @a_loaded_size_passes_through_index
// CHECK:         %[[SIZE:.+]] = llvm.load %{{.+}} -> i32
// CHECK-NEXT:    %[[INDEX:.+]] = builtin.unrealized_conversion_cast %[[SIZE]] : i32 to index
// CHECK-NEXT:    builtin.unrealized_conversion_cast %[[INDEX]] : index to i32
func.func @a_loaded_size_passes_through_index(%m: memref<4xf32>, %s: memref<1xindex>) -> memref<?xf32> {
  %0 = memref.reshape %m(%s) : (memref<4xf32>, memref<1xindex>) -> memref<?xf32>
  return %0 : memref<?xf32>
}

// RUN: pyopt %s -fold-memref-alias-ops --verify-semantics | FileCheck %s

// CHECK-LABEL: @only_the_alignment_is_dropped
// CHECK:       memref.load %{{.+}}[%{{.+}}] {nontemporal = true} : memref<4xi32>
// CHECK:       memref.store %{{.+}}, %{{.+}}[%{{.+}}] : memref<4xi32>
func.func @only_the_alignment_is_dropped(%m: memref<4xi32>, %i: index, %j: index) {
  %view = memref.subview %m[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  %x = memref.load %view[%i] {alignment = 4 : i64, nontemporal = true} : memref<2xi32, strided<[1], offset: 1>>
  memref.store %x, %view[%j] {alignment = 4 : i64} : memref<2xi32, strided<[1], offset: 1>>
  return
}

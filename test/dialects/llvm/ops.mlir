// RUN: pyopt %s --mlir-print-op-generic | pyopt | FileCheck %s

// CHECK: llvm.mlir.global internal constant @text("%d\0A\00") {addr_space = 0 : i32}
llvm.mlir.global internal constant @text("%d\n\00")

// CHECK:      llvm.mlir.global external thread_local @pair() {addr_space = 0 : i32, alignment = 8 : i64} : !llvm.struct<"pair", (i32, ptr)> {
// CHECK-NEXT:   llvm.mlir.zero
llvm.mlir.global thread_local @pair() {alignment = 8} : !llvm.struct<"pair", (i32, !llvm.ptr<0>)> {
  %0 = llvm.mlir.zero : !llvm.struct<"pair", (i32, ptr)>
  llvm.return %0 : !llvm.struct<"pair", (i32, ptr)>
}

// CHECK: llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> i32
llvm.func @printf(!llvm.ptr {llvm.readonly}, ...) -> i32

// CHECK-LABEL: llvm.func internal fastcc @calls
// CHECK:         llvm.call @printf(%{{.+}}, %{{.+}}) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
// CHECK:         llvm.call fastcc tail %{{.+}}(%{{.+}}) : !llvm.ptr, (i32) -> i32
// CHECK:         llvm.inline_asm has_side_effects "bswap $0", "=r,r"
llvm.func internal fastcc @calls(%f: !llvm.ptr, %x: i32) -> i32 {
  %text = llvm.mlir.addressof @text : !llvm.ptr
  %0 = llvm.call @printf(%text, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  %1 = llvm.call fastcc tail %f(%0) : !llvm.ptr, (i32) -> i32
  %2 = llvm.inline_asm has_side_effects "bswap $0", "=r,r" %1 : (i32) -> i32
  llvm.return %2 : i32
}

// CHECK-LABEL: llvm.func @memory
// CHECK:         llvm.getelementptr inbounds|nuw %{{.+}}[%{{.+}}, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<packed (i8, i32)>
// CHECK:         llvm.load volatile %{{.+}} atomic acquire {alignment = 4 : i64}
// CHECK:         llvm.cmpxchg weak %{{.+}} acq_rel monotonic
llvm.func @memory(%p: !llvm.ptr, %i: i32) {
  %q = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<packed (i8, i32)>
  %x = llvm.load volatile %q atomic acquire {alignment = 4} : !llvm.ptr -> i32
  %0 = llvm.cmpxchg weak %q, %x, %i acq_rel monotonic : !llvm.ptr, i32
  llvm.return
}

// CHECK-LABEL: llvm.func @branches
// CHECK:         llvm.cond_br %{{.+}} weights([1, 9]), ^[[SWITCH:.+]], ^[[END:.+]](%{{.+}} : i32)
// CHECK:         llvm.switch %{{.+}} : i32, ^[[SWITCH]] [
// CHECK-NEXT:      7: ^[[END]](%{{.+}} : i32)
llvm.func @branches(%c: i1, %x: i32) -> i32 {
  llvm.cond_br %c weights([1, 9]), ^switch, ^end(%x : i32)
^switch:
  llvm.switch %x : i32, ^switch [7: ^end(%x : i32)]
^end(%y: i32):
  llvm.return %y : i32
}

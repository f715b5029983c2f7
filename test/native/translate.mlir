// RUN: pyopt-translate --mlir-to-llvmir %s -o %t.ll && FileCheck %s < %t.ll
// RUN: %if llc-22 %{ llc-22 %t.ll -o /dev/null %}

// CHECK: %pair = type { i32, ptr }
!pair = !llvm.struct<"pair", (i32, ptr)>

// CHECK: @text = private constant [5 x i8] c"\22a\5C\0A\00"
llvm.mlir.global private constant @text("\"a\\\n\00")

// CHECK: @"two words" = internal global [2 x [2 x i16]] {{\[\[}}2 x i16] [i16 1, i16 -2], [2 x i16] [i16 3, i16 4]], align 64
llvm.mlir.global internal @"two words"(dense<[[1, -2], [3, 4]]> : tensor<2x2xi16>) {alignment = 64} : !llvm.array<2 x array<2 x i16>>

// CHECK: @elsewhere = external global i64
llvm.mlir.global external @elsewhere() : i64

// CHECK: @unset = private global float undef
llvm.mlir.global private @unset() : f32

// CHECK: @weights = global [2048 x i8] c"\07\07{{.*}}", align 1
llvm.mlir.global @weights(dense<7> : tensor<2048xi8>) : !llvm.array<2048 x i8>

// CHECK: @zeros = global [1000000 x float] zeroinitializer
llvm.mlir.global @zeros(dense<0.0> : tensor<1000000xf32>) : !llvm.array<1000000 x f32>

// CHECK: @computed = global %pair { i32 5, ptr getelementptr (i8, ptr @text, i32 2) }
llvm.mlir.global @computed() : !pair {
  %five = llvm.mlir.constant(5 : i32) : i32
  %start = llvm.mlir.addressof @text : !llvm.ptr
  %third = llvm.getelementptr %start[2] : (!llvm.ptr) -> !llvm.ptr, i8
  %none = llvm.mlir.undef : !pair
  %half = llvm.insertvalue %five, %none[0] : !pair
  %both = llvm.insertvalue %third, %half[1] : !pair
  llvm.return %both : !pair
}

// CHECK-LABEL: define float @floats_are_exact(float %0)
// CHECK-NEXT:    %[[A:.+]] = fadd nnan nsz float %0, 1.500000e+00
// CHECK-NEXT:    %[[B:.+]] = fmul float %[[A]], 0x3FB99999A0000000
// CHECK-NEXT:    fsub float %[[B]], 0x7FF0000020000000
llvm.func @floats_are_exact(%x: f32) -> f32 {
  %short = llvm.mlir.constant(1.5 : f32) : f32
  %long = llvm.mlir.constant(0.1 : f32) : f32
  %signalling = llvm.mlir.constant(0x7F800001 : f32) : f32
  %a = llvm.fadd %x, %short {fastmathFlags = #llvm.fastmath<nnan, nsz>} : f32
  %b = llvm.fmul %a, %long : f32
  %c = llvm.fsub %b, %signalling : f32
  llvm.return %c : f32
}

// CHECK-LABEL: define i32 @two_edges_to_one_block(i1 %0, i32 %1, i32 %2)
// CHECK-NEXT:    br i1 %0, label %[[END:.+]], label %[[DETOUR:.+]]
// CHECK:       [[END]]:
// CHECK-NEXT:    phi i32 [ %1, %3 ], [ %2, %[[DETOUR]] ]
// CHECK:       [[DETOUR]]:
// CHECK-NEXT:    br label %[[END]]
llvm.func @two_edges_to_one_block(%c: i1, %x: i32, %y: i32) -> i32 {
  llvm.cond_br %c, ^end(%x : i32), ^end(%y : i32)
^never(%z: i32):
  llvm.br ^end(%z : i32)
^end(%r: i32):
  llvm.return %r : i32
}

// CHECK-LABEL: define void @cases(i8 %0)
// CHECK-NEXT:    switch i8 %0, label %{{.+}} [
// CHECK-NEXT:      i8 -1, label
// CHECK:         unreachable
llvm.func @cases(%x: i8) {
  llvm.switch %x : i8, ^other [-1: ^last]
^other:
  llvm.return
^last:
  llvm.unreachable
}

// CHECK-LABEL: define void @memory(ptr align 16 noalias %0, i64 %1)
// CHECK-NEXT:    %[[SLOT:.+]] = alloca i64, i64 %1, align 32
// CHECK-NEXT:    %[[AT:.+]] = getelementptr inbounds nuw %pair, ptr %0, i64 %1, i32 1
// CHECK-NEXT:    %[[OLD:.+]] = load atomic i64, ptr %[[AT]] acquire, align 8
// CHECK-NEXT:    store volatile i64 %[[OLD]], ptr %[[SLOT]]
// CHECK-NEXT:    atomicrmw and ptr %0, i64 %1 monotonic
// CHECK-NEXT:    cmpxchg ptr %0, i64 %1, i64 %[[OLD]] acq_rel monotonic
// CHECK-NEXT:    fence syncscope("singlethread") seq_cst
llvm.func @memory(%p: !llvm.ptr {llvm.noalias, llvm.align = 16}, %n: i64) {
  %slot = llvm.alloca %n x i64 {alignment = 32} : (i64) -> !llvm.ptr
  %at = llvm.getelementptr inbounds|nuw %p[%n, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !pair
  %old = llvm.load %at atomic acquire {alignment = 8} : !llvm.ptr -> i64
  llvm.store volatile %old, %slot : i64, !llvm.ptr
  %0 = llvm.atomicrmw _and %p, %n monotonic : !llvm.ptr, i64
  %1 = llvm.cmpxchg %p, %n, %old acq_rel monotonic : !llvm.ptr, i64
  llvm.fence syncscope("singlethread") seq_cst
  llvm.return
}

// CHECK: declare i32 @printf(ptr, ...)
llvm.func @printf(!llvm.ptr, ...) -> i32

// CHECK-LABEL: define void @calls(ptr %0, i32 %1)
// CHECK-NEXT:    call i32 (ptr, ...) @printf(ptr @text, i32 %1)
// CHECK-NEXT:    call void %0(i32 %1)
// CHECK-NEXT:    call i32 @llvm.ctlz.i32(i32 %1, i1 false)
// CHECK-NEXT:    call void asm sideeffect "", "r"(i32 %1)
llvm.func @calls(%f: !llvm.ptr, %x: i32) {
  %format = llvm.mlir.addressof @text : !llvm.ptr
  %0 = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call %f(%x) : !llvm.ptr, (i32) -> ()
  %1 = "llvm.intr.ctlz"(%x) <{is_zero_poison = false}> : (i32) -> i32
  llvm.inline_asm has_side_effects "", "r" %x : (i32) -> ()
  llvm.return
}

// CHECK-LABEL: define <2 x half> @vectors(ptr %0, <2 x i1> %1)
// CHECK-NEXT:    %[[READ:.+]] = call <2 x half> @llvm.masked.load.v2f16.p0(ptr align 2 %0, <2 x i1> %1, <2 x half> poison)
// CHECK-NEXT:    shufflevector <2 x half> %[[READ]], <2 x half> splat (half 0xH3C00), <2 x i32> <i32 2, i32 poison>
llvm.func @vectors(%p: !llvm.ptr, %mask: vector<2xi1>) -> vector<2xf16> {
  %ones = llvm.mlir.constant(dense<1.0> : vector<2xf16>) : vector<2xf16>
  %read = llvm.intr.masked.load %p, %mask {alignment = 2 : i32} : (!llvm.ptr, vector<2xi1>) -> vector<2xf16>
  %mixed = llvm.shufflevector %read, %ones [2, -1] : vector<2xf16>
  llvm.return %mixed : vector<2xf16>
}

// CHECK: declare i32 @llvm.ctlz.i32(i32, i1)

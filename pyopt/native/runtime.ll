; What compiled code calls besides the C library. It is linked into each kernel.

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; A call can stop early, with a status that says why. -1 is for a lack of memory.

@pyopt.escape = internal global [128 x i64] zeroinitializer, align 16

declare void @pyopt.call(ptr)

define i32 @pyopt.enter(ptr %arguments) {
  %status = call i32 @_setjmp(ptr @pyopt.escape)
  %is_first = icmp eq i32 %status, 0
  br i1 %is_first, label %call, label %end
call:
  call void @pyopt.call(ptr %arguments) noinline
  br label %end
end:
  ret i32 %status
}

define void @pyopt.stop(i32 %status) cold noreturn {
  call void @_longjmp(ptr @pyopt.escape, i32 %status)
  unreachable
}

; Live allocations form a ring, so that after a call each can be freed or given to NumPy.
; The two words before an allocation point to the next header and to the previous one.

@pyopt.ring = global [2 x ptr] [ptr @pyopt.ring, ptr @pyopt.ring]

define noalias ptr @_mlir_memref_to_llvm_alloc(i64 %size) noinline {
  %total = call i64 @llvm.uadd.sat.i64(i64 %size, i64 16)
  %header = call ptr @malloc(i64 %total)
  %has_failed = icmp eq ptr %header, null
  br i1 %has_failed, label %fail, label %link
link:
  %next = load ptr, ptr @pyopt.ring
  call void @pyopt.join(ptr %header, ptr %next)
  call void @pyopt.join(ptr @pyopt.ring, ptr %header)
  %memory = getelementptr i8, ptr %header, i64 16
  ret ptr %memory
fail:
  call void @pyopt.stop(i32 -1)
  unreachable
}

; An argument's allocation is null, since NumPy owns it.
define void @_mlir_memref_to_llvm_free(ptr %memory) noinline {
  %is_null = icmp eq ptr %memory, null
  br i1 %is_null, label %end, label %unlink
unlink:
  %header = getelementptr i8, ptr %memory, i64 -16
  %back = getelementptr i8, ptr %memory, i64 -8
  %next = load ptr, ptr %header
  %previous = load ptr, ptr %back
  call void @pyopt.join(ptr %previous, ptr %next)
  call void @free(ptr %header)
  br label %end
end:
  ret void
}

define internal void @pyopt.join(ptr %first, ptr %second) {
  %back = getelementptr i8, ptr %second, i64 8
  store ptr %second, ptr %first
  store ptr %first, ptr %back
  ret void
}

; Copying between unranked memrefs, each {rank, address of {_, data, offset, sizes, strides}}.

define weak void @memrefCopy(i64 %width, ptr %source, ptr %target) {
  %rank = load i64, ptr %source
  %from = call {ptr, ptr} @pyopt.open(i64 %width, ptr %source)
  %to = call {ptr, ptr} @pyopt.open(i64 %width, ptr %target)
  call void @pyopt.copy(i64 %width, i64 %rank, i64 0, {ptr, ptr} %from, {ptr, ptr} %to)
  ret void
}

; The addresses of the first element and of the sizes.
define internal {ptr, ptr} @pyopt.open(i64 %width, ptr %unranked) {
  %slot = getelementptr i64, ptr %unranked, i64 1
  %descriptor = load ptr, ptr %slot
  %head = load {ptr, ptr, i64}, ptr %descriptor
  %data = extractvalue {ptr, ptr, i64} %head, 1
  %offset = extractvalue {ptr, ptr, i64} %head, 2
  %bytes = mul i64 %offset, %width
  %first = getelementptr i8, ptr %data, i64 %bytes
  %sizes = getelementptr i64, ptr %descriptor, i64 3
  %half = insertvalue {ptr, ptr} poison, ptr %first, 0
  %both = insertvalue {ptr, ptr} %half, ptr %sizes, 1
  ret {ptr, ptr} %both
}

; The same, one step further along the dimension whose stride is word `at` of the sizes.
define internal {ptr, ptr} @pyopt.step(i64 %width, i64 %at, {ptr, ptr} %view) {
  %first = extractvalue {ptr, ptr} %view, 0
  %sizes = extractvalue {ptr, ptr} %view, 1
  %slot = getelementptr i64, ptr %sizes, i64 %at
  %stride = load i64, ptr %slot
  %bytes = mul i64 %stride, %width
  %next = getelementptr i8, ptr %first, i64 %bytes
  %moved = insertvalue {ptr, ptr} %view, ptr %next, 0
  ret {ptr, ptr} %moved
}

define internal void @pyopt.copy(i64 %width, i64 %rank, i64 %axis, {ptr, ptr} %from, {ptr, ptr} %to) {
  %is_element = icmp eq i64 %axis, %rank
  br i1 %is_element, label %element, label %rows
element:
  %source = extractvalue {ptr, ptr} %from, 0
  %target = extractvalue {ptr, ptr} %to, 0
  call void @llvm.memcpy.p0.p0.i64(ptr %target, ptr %source, i64 %width, i1 false)
  ret void
rows:
  %sizes = extractvalue {ptr, ptr} %from, 1
  %slot = getelementptr i64, ptr %sizes, i64 %axis
  %size = load i64, ptr %slot
  %inner = add i64 %axis, 1
  %at = add i64 %axis, %rank
  br label %test
test:
  %left = phi i64 [%size, %rows], [%fewer, %row]
  %from_row = phi {ptr, ptr} [%from, %rows], [%from_next, %row]
  %to_row = phi {ptr, ptr} [%to, %rows], [%to_next, %row]
  %is_done = icmp sle i64 %left, 0
  br i1 %is_done, label %end, label %row
row:
  call void @pyopt.copy(i64 %width, i64 %rank, i64 %inner, {ptr, ptr} %from_row, {ptr, ptr} %to_row)
  %from_next = call {ptr, ptr} @pyopt.step(i64 %width, i64 %at, {ptr, ptr} %from_row)
  %to_next = call {ptr, ptr} @pyopt.step(i64 %width, i64 %at, {ptr, ptr} %to_row)
  %fewer = sub i64 %left, 1
  br label %test
end:
  ret void
}

; LLVM calls these to round to `bf16`, and not every system's compiler library has them.

define bfloat @__truncsfbf2(float %x) {
  %bits = bitcast float %x to i32
  %high = lshr i32 %bits, 16
  %is_odd = and i32 %high, 1
  %half = add i32 %is_odd, 32767
  %raised = add i32 %bits, %half
  %nearest = lshr i32 %raised, 16
  %quiet = or i32 %high, 64
  %is_nan = fcmp uno float %x, %x
  %chosen = select i1 %is_nan, i32 %quiet, i32 %nearest
  %narrow = trunc i32 %chosen to i16
  %result = bitcast i16 %narrow to bfloat
  ret bfloat %result
}

; By way of the odd neighbour in `f32`, which keeps the second rounding from meeting a false tie.
define bfloat @__truncdfbf2(double %x) {
  %near = fptrunc double %x to float
  %back = fpext float %near to double
  %size = call double @llvm.fabs.f64(double %x)
  %near_size = call double @llvm.fabs.f64(double %back)
  %is_beyond = fcmp ogt double %near_size, %size
  %is_inexact = fcmp one double %back, %x
  %step = zext i1 %is_beyond to i32
  %sticky = zext i1 %is_inexact to i32
  %bits = bitcast float %near to i32
  %within = sub i32 %bits, %step
  %odd = or i32 %within, %sticky
  %single = bitcast i32 %odd to float
  %result = call bfloat @__truncsfbf2(float %single)
  ret bfloat %result
}

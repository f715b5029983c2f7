// A few ops, types and attributes of each dialect whose properties are not all plain attributes.
// DEFINE: %{show} = --mlir-print-op-generic --mlir-print-debuginfo
// RUN: pyopt %s %{show} -o %t.text
// RUN: pyopt %s --emit-bytecode -o %t.ours
// RUN: pyopt %t.ours %{show} | diff %t.text -
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t.ours %{show} | diff %t.text - %}
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s --emit-bytecode | pyopt %{show} | diff %t.text - %}

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i64>} {
  ml_program.global private mutable @state(#ml_program.extern : tensor<4xi32>) : tensor<4xi32>

  llvm.func internal @native_flags(%p: !llvm.ptr, %i: i64) -> !llvm.struct<(i32, f32)> {
    %next = llvm.add %i, %i overflow<nsw, nuw> : i64
    %at = llvm.getelementptr inbounds %p[%next] : (!llvm.ptr, i64) -> !llvm.ptr, i32
    %pair = llvm.load volatile %at {alignment = 8} : !llvm.ptr -> !llvm.struct<(i32, f32)>
    llvm.return %pair : !llvm.struct<(i32, f32)>
  }

  func.func @lanes(%m: memref<?xf32>, %i: index, %pad: f32) -> (vector<[4]xf32>, i1) {
    %v = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<[4]xf32>
    %same = index.cmp eq(%i, %i)
    return %v, %same : vector<[4]xf32>, i1
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @sizes_that_may_be_absent(%op: !transform.any_op {transform.consumed}) {
    %packed = transform.structured.pack %op packed_sizes = [2, 3]
      : (!transform.any_op) -> !transform.any_op
    %again = transform.structured.pack_greedily %packed
      matmul_packed_sizes = [8, 16, 32] matmul_inner_dims_order = [1, 2, 0]
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

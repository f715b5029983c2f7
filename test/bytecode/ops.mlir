// Ops, their properties and their regions survive in each version of the format.
// DEFINE: %{open} = --allow-unregistered-dialect
// DEFINE: %{show} = %{open} --mlir-print-debuginfo --mlir-print-op-generic
// DEFINE: %{version} =
// DEFINE: %{write} = %s %{open} --emit-bytecode --emit-bytecode-version=%{version}
// DEFINE: %{ours} = pyopt %{write} -o %t.ours && pyopt %t.ours %{show} | diff %t.text -
// DEFINE: %{theirs} = mlir-opt-22 %t.ours %{show} | diff %t.text - \
// DEFINE:   && mlir-opt-22 %{write} | pyopt %{show} | diff %t.text -
// DEFINE: %{check} = %{ours} %if mlir-opt-22 %{ && %{theirs} %}
// RUN: pyopt %s %{show} -o %t.text
// REDEFINE: %{version} = 0
// RUN: %{check}
// REDEFINE: %{version} = 1
// RUN: %{check}
// REDEFINE: %{version} = 2
// RUN: %{check}
// REDEFINE: %{version} = 3
// RUN: %{check}
// REDEFINE: %{version} = 4
// RUN: %{check}
// REDEFINE: %{version} = 5
// RUN: %{check}
// REDEFINE: %{version} = 6
// RUN: %{check}

func.func private @declared(i32 {my.note}) -> i32

func.func @properties(%m: memref<8x8xf32>, %i: index, %x: i32) -> i32 {
  %few_operands = memref.subview %m[%i, 0] [2, 2] [1, 1]
    : memref<8x8xf32> to memref<2x2xf32, strided<[8, 1], offset: ?>>
  %no_operands = memref.alloc() {alignment = 64, my.extra} : memref<4xf32>
  %native = affine.linearize_index [%i, %i] by (2, 3) : index
  %sum = arith.addi %x, %x overflow<nsw> : i32
  %called = call @declared(%sum) : (i32) -> i32
  return %called : i32
}

func.func @use_before_definition(%n: index, %c: i1) -> index {
  cf.br ^defines
^uses(%carried: index):
  %r = scf.for %i = %late to %n step %late iter_args(%a = %carried) -> index {
    %s = arith.addi %a, %late : index
    scf.yield %s : index
  }
  cf.cond_br %c, ^uses(%r : index), ^end
^defines:
  %late = arith.constant 1 : index
  cf.br ^uses(%late : index)
^end:
  return %r : index
}

module @graph {
  %a:2 = "my.node"(%b, %a#1) ({}, {
  ^entry(%x: i8 loc(unknown)):
    "my.inner"(%a#0, %b, %x) : (i1, i8, i8) -> ()
  }) : (i8, i8) -> (i1, i8)
  %b = "undotted"(%a#0) : (i1) -> i8
}

// Ops, their properties and their regions survive.
// DEFINE: %{show} = --allow-unregistered-dialect --mlir-print-debuginfo
// RUN: pyopt %s %{show} -o %t.text
// RUN: pyopt %s --allow-unregistered-dialect --emit-bytecode -o %t.ours
// RUN: pyopt %t.ours %{show} | diff %t.text -
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %t.ours %{show} | diff %t.text - %}
// RUN: %if mlir-opt-22 %{ mlir-opt-22 %s --allow-unregistered-dialect --emit-bytecode \
// RUN:   | pyopt %{show} | diff %t.text - %}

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

// The inner op's location is not printed, but has an alias.
func.func @masked(%v: vector<4xi32>, %on: vector<4xi1>) -> i32 {
  %sum = vector.mask %on { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  return %sum : i32
}

module @graph {
  %a:2 = "my.node"(%b, %a#1) ({}, {
  ^entry(%x: i8 loc(unknown)):
    "my.inner"(%a#0, %b, %x) : (i1, i8, i8) -> ()
  }) : (i8, i8) -> (i1, i8)
  %b = "undotted"(%a#0) : (i1) -> i8
}

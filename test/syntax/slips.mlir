// RUN: pyopt %s --split-input-file --verify-diagnostics=only-expected
// Slips in today's syntax get today's errors, even where an older syntax would read further.

func.func @unclosed_loop(%n: index) {
  scf.for %i = %n to %n step %n {
  // expected-error @below {{Dialect `' not found for custom op 'return'}}
  return
}

// -----

func.func @too_many_types(%x: i8) -> i8 {
  // expected-error @below {{custom op 'func.return' number of operands and types do not match}}
  return %x : i8, i8
}

// -----

module {
  func.func @slip_two_regions_deep(%x: i8) {
    // expected-error @below {{expects different type than prior uses}}
    %sum = arith.addi %x, %x : i16
    return
  }
}

// -----

// expected-error @below {{expected '>' in tensor type}}
func.func private @layout_on_a_tensor(tensor<6xi8, strided<[2]>>)

// -----

func.func @stray_type() {
  // expected-error @below {{expected operation name in quotes}}
  %0 = ub.poison : i8
  i16
}

// -----

// expected-error @below {{custom op 'cf.' is unknown (tried 'builtin.cf.' as well)}}
cf.

// -----

// expected-error @below {{unregistered operation 'cf.jump' found in dialect ('cf') that does not allow unknown operations}}
"cf.jump"() : () -> ()

// -----

func.func @buffer_where_only_tensors_go(%x: memref<1x3x3x1xf32>, %y: tensor<4x4x1x1xf32>) {
  // expected-error @below {{invalid kind of type specified: expected builtin.tensor}}
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%x : memref<1x3x3x1xf32>) outs(%y : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @name_that_once_meant_another_op(%x: memref<?x?x?x?x?xf32>) {
  // expected-error @below {{'linalg.conv_2d_ngchw_fgchw' op attribute 'strides' failed to satisfy}}
  linalg.conv_2d_ngchw_fgchw {strides = dense<1> : tensor<3xi64>}
      ins(%x, %x : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%x : memref<?x?x?x?x?xf32>)
  return
}

// -----

func.func @start_defined_inside_the_loop() {
  // expected-error @below {{operation's operand is unlinked}}
  %last = affine.for %i = 0 to 4 iter_args(%carried = %next) -> i8 {
    %next = arith.addi %carried, %carried : i8
    affine.yield %next : i8
  }
  return
}

// -----

func.func @unclosed_arguments(%x: memref<i8>) {
  // expected-error @below {{expected ')' in argument list}}
  linalg.map outs(%x : memref<i8>) (%old: i8 : i8) {}
  return
}

// -----

func.func @negative_dimension(%x: tensor<2x3xi8>) {
  // expected-error @below {{to have size equal to the expanded rank (2), but it is  0.}}
  %flat = tensor.collapse_shape %x [[-1, 1]] : tensor<2x3xi8> into tensor<6xi8>
  return
}

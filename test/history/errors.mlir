// RUN: pyopt %s --split-input-file --verify-diagnostics

func @old_file_gets_its_own_error(%x: f32) {
  // expected-error@+1 {{use of undeclared SSA value name}}
  %sum = addf %x, %y : f32
  return
}

// -----

func @removed_op() {
  // expected-error@+1 {{'linalg.tiled_loop' is an op of syntaxes 2021-03 to 14, and has no equivalent in syntax 22}}
  linalg.tiled_loop
}

// -----

func @sizes_must_match_the_type() {
  // expected-error@+1 {{does not match the inferred type 'tensor<3xf32>'}}
  %t = linalg.init_tensor [3] : tensor<4xf32>
  return
}

// -----

func @two_unknown_sizes(%t: tensor<?xf32>) {
  // expected-error@+1 {{cannot tell how dimension 0 is divided}}
  %r = tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x?xf32>
  return
}

// -----

func @opaque_data() {
  // expected-error@+1 {{the opaque constants of dialect 'tf' cannot be decoded}}
  %t = constant opaque<"tf", "0x00"> : tensor<1xi8>
  return
}

// -----

func.func @missing_prefix_is_not_the_std_dialect(%c: i1) {
  scf.if %c {
    // expected-error@+1 {{not found for custom op 'call'}}
    call @missing_prefix_is_not_the_std_dialect(%c) : (i1) -> ()
  }
  return
}

// -----

func.func @current_file_is_not_repaired(%t: tensor<3xf32>) {
  // expected-error@+1 {{runs out-of-bounds}}
  %tail = tensor.extract_slice %t[2] [2] [1] : tensor<3xf32> to tensor<2xf32>
  return
}

// RUN: pyopt %s --split-input-file --verify-diagnostics --syntax=16

func.func @newer_op(%x: f32) {
  // expected-error@+2 {{'arith.maxnumf' op has no equivalent in syntax 16; it is in syntaxes 19 and 22}}
  // expected-note@+1 {{--syntax=22}}
  %most = arith.maxnumf %x, %x : f32
  return
}

// -----

func.func @newer_property(%n: i8) {
  // expected-error@+2 {{with 'overflowFlags' has no equivalent in syntax 16}}
  // expected-note@+1 {{--syntax=22}}
  %sum = arith.addi %n, %n overflow<nuw> : i8
  return
}

// -----

// expected-error@+2 {{that uses 'tf32' has no equivalent in syntax 16}}
// expected-note@+1 {{--syntax=22}}
func.func private @newer_type(tf32)

// -----

func.func @several_dynamic_sizes(%t: tensor<?xf32>, %n: index) {
  // expected-error@+2 {{that splits a dimension into several dynamic ones has no equivalent}}
  // expected-note@+1 {{--syntax=22}}
  %r = tensor.expand_shape %t [[0, 1]] output_shape [%n, %n] : tensor<?xf32> into tensor<?x?xf32>
  return
}

// -----

func.func @threads_with_a_step() {
  // expected-error@+2 {{that does not count from zero by one}}
  // expected-note@+1 {{--syntax=22}}
  scf.forall (%i) = (0) to (8) step (2) {
  }
  return
}

// -----

func.func @integer_counter(%n: i32) {
  // expected-error@+2 {{that counts in 'i32'}}
  // expected-note@+1 {{--syntax=22}}
  scf.for %i = %n to %n step %n : i32 {
  }
  return
}

// -----

func.func @newer_kind(%m: memref<i8>, %n: i8) {
  // expected-error@+2 {{of the kind 'xori' has no equivalent in syntax 16; it is in syntax 22}}
  // expected-note@+1 {{--syntax=22}}
  %old = memref.atomic_rmw xori %n, %m[] : (i8, memref<i8>) -> i8
  return
}

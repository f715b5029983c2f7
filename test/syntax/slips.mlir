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

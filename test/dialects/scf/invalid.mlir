// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %r = scf.if %c -> f32 {
    // expected-note @below {{region branch point}}
    scf.yield
  } else {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32, %i: i32) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    // expected-note @below {{region branch point}}
    scf.yield %i : i32
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{'scf.if' op must have an else block if defining values}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op region #0 should have no arguments}}
  scf.if %c {
  ^bb0(%a: f32):
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.if' op region #0 ('thenRegion') failed to verify constraint: region with 1 blocks}}
  "scf.if"(%c) ({}, {}) : (i1) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.for' op along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  %r = scf.for %j = %n to %n step %n iter_args(%a = %x) -> f32 {
    // expected-note @below {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %i: i32) {
  // expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i32'}}
  %r = scf.for %j = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %i : i32
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %i: i32) {
  // expected-error @below {{custom op 'scf.for' mismatch in number of loop-carried values and defined values}}
  %r = scf.for %j = %n to %n step %n iter_args(%a = %x) -> (f32, f32) {
    scf.yield %i : i32
  }
  return
}

// -----

func.func @f(%n: index, %i: i32) {
  // expected-error @below {{'scf.for' op different number of region iter_args and yielded values: 0 != 1}}
  scf.for %j = %n to %n step %n {
    scf.yield %i : i32
  }
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{'scf.for' op operand #0 must be signless integer or index, but got 'f32'}}
  scf.for %j = %x to %x step %x : f32 {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{custom op 'scf.for' expected 'step'}}
  scf.for %j = %n to %n {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected '='}}
  scf.for %j: index = %n to %n step %n {
  }
  return
}

// -----

func.func @f(%n: index, %i: i32) {
  // expected-error @below {{'scf.for' op failed to verify that all of {lowerBound, upperBound, step} have same type}}
  "scf.for"(%n,%n,%i) ({^bb0(%j: index): scf.yield}) : (index,index,i32) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.for' op expected induction variable to be same type as bounds and step}}
  "scf.for"(%n,%n,%n) ({^bb0(%j: i32): scf.yield}) : (index,index,index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.for' op different number of inits and region iter_args: 0 != 1}}
  "scf.for"(%n,%n,%n) ({^bb0(%j: index, %k: f32): scf.yield}) : (index,index,index) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.for' op mismatch in number of loop-carried values and defined values}}
  "scf.for"(%n,%n,%n,%x) ({^bb0(%j: index): scf.yield}) : (index,index,index,f32) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.for' op 0-th init and 0-th region iter_arg have different type: 'f32' != 'i32'}}
  "scf.for"(%n,%n,%n,%x) ({^bb0(%j: index, %k: i32): scf.yield %x: f32}) : (index,index,index,f32) -> (f32)
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  %r = scf.execute_region -> f32 {
    // expected-note @below {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.execute_region' op region needs to have at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.execute_region' op region cannot have any arguments}}
  scf.execute_region {
  ^bb0(%a: f32):
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32, %i: i32) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to parent: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  %r = scf.while (%a = %x) : (f32) -> f32 {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %i : i32
  } do {
  ^bb0(%b: f32):
    scf.yield %b : f32
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to Region #1: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  %r = scf.while (%a = %x) : (f32) -> f32 {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: i32):
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  %r = scf.while (%a = %x) : (f32) -> f32 {
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: f32):
    // expected-note @below {{region branch point}}
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32, %i: i32) {
  // expected-error @below {{custom op 'scf.while' expected as many input types as operands (expected 1 got 0)}}
  %r = scf.while (%a = %x) : () -> i32 {
    scf.condition(%c) %a : f32
  } do {
  ^bb0(%b: i32):
    scf.yield %i : i32
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.while' op expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{'scf.while' op expects the 'after' region to terminate with 'scf.yield'}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    // expected-note @below {{terminator here}}
    scf.condition(%c)
  }
  return
}

// -----

func.func @f(%c: i1, %x: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from parent to Region #0: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @below {{region branch point}}
  "scf.while"(%x) ({
    scf.condition(%c)
  }, {
    scf.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.index_switch' op expected each region to return 1 values, but case region #0 returns 0}}
  %r = scf.index_switch %n -> f32 case 1 {
    // expected-note @below {{see yield operation here}}
    scf.yield
  } default {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %i: i32) {
  // expected-error @below {{'scf.index_switch' op expected result #0 of each region to be 'f32'}}
  %r = scf.index_switch %n -> f32 case 1 {
    scf.yield %x : f32
  } default {
    // expected-note @below {{default region returns 'i32' here}}
    scf.yield %i : i32
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op has duplicate case value: 1}}
  scf.index_switch %n case 1 {
    scf.yield
  } case 1 {
    scf.yield
  } default {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op region #1 ('caseRegions') failed to verify constraint: region with 1 blocks}}
  scf.index_switch %n case 1 {
  } default {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op expected region to end with scf.yield, but got a.b}}
  scf.index_switch %n case 1 {
    "a.b"() : () -> ()
  } default {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.index_switch' op has 0 case regions but 1 case values}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({scf.yield}) : (index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.parallel' op needs at least one tuple element for lowerBound, upperBound and step}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{custom op 'scf.parallel' expected 1 operands}}
  scf.parallel (%j) = (%n, %n) to (%n) step (%n) {
  }
  return
}

// -----

func.func @f(%n: index) {
  %z = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%j) = (%n) to (%n) step (%z) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.parallel' op expects body to terminate with 'scf.reduce'}}
  scf.parallel (%j) = (%n) to (%n) step (%n) {
    // expected-note @below {{terminator here}}
    ub.unreachable
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
  %r = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{custom op 'scf.parallel' number of operands and types do not match: got 0 operands and 1 types}}
  %r = scf.parallel (%j) = (%n) to (%n) step (%n) -> f32 {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %i: i32) {
  %r = scf.parallel (%j) = (%n) to (%n) step (%n) init (%i) -> i32 {
    // expected-error @below {{'scf.reduce' op expects type of 0-th reduction operand: 'f32' to be the same as the 0-th result type: 'i32'}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %r = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op expected two block arguments with type 'f32' in the 0-th reduction region}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32, %i: i32) {
  %r = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @below {{'scf.reduce.return' op must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %i : i32
    }
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  %r = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{'scf.reduce' op reduction bodies must be terminated with an 'scf.reduce.return' op}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      "a.b"() : () -> ()
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.parallel' op expects arguments for the induction variable to be of index type}}
  "scf.parallel"(%n,%n,%n) <{operandSegmentSizes = array<i32: 1,1,1,0>}> ({^bb0(%j: i32): scf.reduce}) : (index,index,index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.parallel' op expects the same number of induction variables: 0 as bound and step values: 1}}
  "scf.parallel"(%n,%n,%n) <{operandSegmentSizes = array<i32: 1,1,1,0>}> ({
    scf.reduce}) : (index,index,index) -> ()
    return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.parallel' op expects number of results: 0 to be the same as number of initial values: 1}}
  "scf.parallel"(%n,%n,%n,%x) <{operandSegmentSizes = array<i32: 1,1,1,1>}> ({^bb0(%j: index): scf.reduce}) : (index,index,index,f32) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected 2 upper bound values, got 1}}
  scf.forall (%j, %k) in (%n) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.forall' op attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
  scf.forall (%j) in (%n) {
  } {mapping = [1]}
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{'scf.forall' op mapping attribute size must match op rank}}
  scf.forall (%j) in (%n) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.forall' op region expects 2 arguments}}
  scf.forall (%j) = (0, 1) to (4) step (1) {
  }
  return
}

// -----

func.func @f(%n: index) {
  scf.forall (%j) in (%n) {
    // expected-error @below {{'scf.yield' op expects parent op to be one of 'scf.execute_region, scf.for, scf.if, scf.index_switch, scf.while'}}
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index, %t: tensor<?xf32>) {
  // expected-error @below {{custom op 'scf.forall' number of operands and types do not match: got 1 operands and 2 types}}
  %r:2 = scf.forall (%j) in (%n) shared_outs(%o = %t) -> (tensor<?xf32>, f32) {
  }
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'scf.forall' op operand #1 must be variadic of ranked tensor of any type values, but got 'f32'}}
  %r = scf.forall (%j) in (%n) shared_outs(%o = %x) -> (f32) {
  }
  return
}

// -----

func.func @f(%n: index, %t: tensor<?xf32>) {
  %r = scf.forall (%j) in (%n) shared_outs(%o = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{'tensor.parallel_insert_slice' op may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %t[0][%n][1] : tensor<?xf32> into tensor<?xf32>
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  scf.forall (%j) in (%n) {
    // expected-error @below {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %z = arith.constant 0 : index
    }
  }
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{'scf.forall' op produces 0 results, but has only 1 outputs}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0,0,0,1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({^bb0(%j: index): scf.forall.in_parallel {}}) : (tensor<?xf32>) -> ()
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{'scf.forall' op type mismatch between 0-th output and corresponding block argument}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0,0,0,1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({^bb0(%j: index, %k: f32): scf.forall.in_parallel {}}) : (tensor<?xf32>) -> (tensor<?xf32>)
  return
}

// -----

func.func @f(%t: tensor<?xf32>) {
  // expected-error @below {{'scf.forall' op expected type of operand #0 ('tensor<?xf32>') to match type of corresponding result ('tensor<4xf32>')}}
  "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0,0,0,1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({^bb0(%j: index, %k: tensor<?xf32>): scf.forall.in_parallel {}}) : (tensor<?xf32>) -> (tensor<4xf32>)
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @below {{expected 0 dynamic upper bound values}}
  "scf.forall"(%n) <{operandSegmentSizes = array<i32: 0,1,0,0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({^bb0(%j: index): scf.forall.in_parallel {}}) : (index) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @below {{'scf.forall' op expects 0-th block argument to be an index}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0,0,0,0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({^bb0(%j: i32): scf.forall.in_parallel {}}) : () -> ()
  return
}

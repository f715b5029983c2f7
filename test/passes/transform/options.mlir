// RUN: pyopt %s --transform-interpreter="entry-point=show debug-payload-root-tag=second" | FileCheck %s
// RUN: pyopt %s --transform-interpreter="entry-point=bound debug-bind-trailing-args=func.func,#4;5" 2>&1 | FileCheck %s --check-prefix=BOUND
// RUN: not pyopt %s --transform-interpreter 2>&1 | FileCheck %s --check-prefix=ENTRY
// RUN: not pyopt %s --transform-interpreter="entry-point=show debug-payload-root-tag=third" 2>&1 | FileCheck %s --check-prefix=TAG
// RUN: not pyopt %s --transform-interpreter=entry-point=bound 2>&1 | FileCheck %s --check-prefix=COUNT

// CHECK:      IR printer: root ]]]
// CHECK-NEXT: func.func private @second()
// BOUND-COUNT-2: remark: 4 : i64, 5 : i64
// ENTRY: error: could not find a nested named sequence with name: __transform_main
// TAG: error: could not find the operation with transform.target_tag="third" attribute
// COUNT: error: operation expects 2 extra value bindings, but 0 were provided to the interpreter

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func private @first()
  func.func private @second() attributes {transform.target_tag = "second"}

  transform.named_sequence @show(%root: !op) {
    transform.print %root {name = "root"} : !op
    transform.yield
  }
  transform.named_sequence @bound(%root: !op, %functions: !op, %numbers: !transform.param<i64>) {
    transform.debug.emit_param_as_remark %numbers at %functions : !transform.param<i64>, !op
    transform.yield
  }
}

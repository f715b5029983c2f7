// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(cse))' | FileCheck %s --check-prefix=OUTER
// RUN: pyopt %s -pass-pipeline 'builtin.module( builtin.module(any(cse, canonicalize{top-down=false max-iterations=3})) )' \
// RUN:   | FileCheck %s --check-prefix=INNER
// RUN: not pyopt %s --pass-pipeline='func.func(cse)' 2>&1 | FileCheck %s --check-prefix=ANCHOR
// RUN: not pyopt %s --pass-pipeline='builtin.module(func.func(arith.constant(cse)))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=OPEN
// RUN: pyopt %s --pass-pipeline='builtin.module(func.func(cse),canonicalize{max-iterations=3})' \
// RUN:   --dump-pass-pipeline -o /dev/null 2>&1 | FileCheck %s --check-prefix=DUMP

// OUTER:      func.func @outer
// OUTER-NEXT:   return
// OUTER:      func.func @inner
// OUTER-NEXT:   arith.constant
// INNER:      func.func @outer
// INNER-NEXT:   arith.constant
// INNER:      func.func @inner
// INNER-NEXT:   return
// ANCHOR: error: can't run 'func.func' pass manager on 'builtin.module' op
// OPEN: error: 'arith.constant' op trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'
// DUMP:      Pass Manager with 2 passes:
// DUMP-NEXT: builtin.module(
// DUMP-NEXT:   func.func(
// DUMP-NEXT:     cse
// DUMP-NEXT:   ),
// DUMP-NEXT:   canonicalize{max-iterations=3 max-num-rewrites=-1 region-simplify=normal
func.func @outer() {
  %unused = arith.constant 1 : i32
  return
}
module {
  func.func @inner() {
    %unused = arith.constant 1 : i32
    return
  }
}

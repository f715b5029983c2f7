// RUN: pyopt %s --symbol-dce --allow-unregistered-dialect --verify-semantics | FileCheck %s
// RUN: pyopt %s --symbol-dce --allow-unregistered-dialect | FileCheck %s --check-prefix=GONE
// RUN: not pyopt %s -p 'builtin.module(func.func(symbol-dce))' --allow-unregistered-dialect 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NO-TABLE

// GONE-NOT: @dead
// NO-TABLE: was scheduled to run under SymbolDCE, but does not define a symbol table

// CHECK: func.func @public
// CHECK: func.func private @called
// CHECK: func.func private @mentioned
func.func @public() {
  call @called() : () -> ()
  "x.op"() {deep = [{name = @mentioned}], path = @library::@reached} : () -> ()
  return
}
func.func private @called()
func.func private @mentioned()
func.func nested @dead_nested()

func.func private @dead_ping() {
  call @dead_pong() : () -> ()
  return
}
func.func private @dead_pong() {
  call @dead_ping() : () -> ()
  return
}

// CHECK: module @library
// CHECK: func.func nested @reached
module @library attributes {sym_visibility = "private"} {
  func.func nested @reached()
  func.func nested @dead_in_library()
}
module @dead_library attributes {sym_visibility = "private"} {
  func.func @f() {
    return
  }
}

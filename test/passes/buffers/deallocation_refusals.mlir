// RUN: pyopt %s -ownership-based-buffer-deallocation --split-input-file --allow-unregistered-dialect --verify-diagnostics -o %t

func.func @freed_already(%m: memref<4xi32>) {
  // expected-error @+1 {{memory free side-effect on MemRef value not supported}}
  memref.dealloc %m : memref<4xi32>
  return
}

// -----

func.func @unknown_op(%m: memref<4xi32>) {
  // expected-error @+1 {{ops with unknown memory side effects are not supported}}
  "some.use"(%m) : (memref<4xi32>) -> ()
  return
}

// -----

// expected-error @+1 {{Only structured control-flow loops are supported}}
func.func @loop_of_branches(%m: memref<4xi32>) {
  cf.br ^again
^again:
  cf.br ^again
}

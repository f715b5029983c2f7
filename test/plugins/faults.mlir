// DEFINE: %{pyopt} = pyopt %s --split-input-file --load-pass-plugin=%S/Inputs/faulty.py

// An exception names the pass and the op, and the next chunk goes on.
// RUN: not %{pyopt} -divide-by-arity 2>&1 | FileCheck %s --check-prefix=RAISES
// RAISES: faults.mlir:31:3: error: pass 'divide-by-arity' failed on 'func.return': ZeroDivisionError
// RAISES: note: raised at {{.*}}faulty.py:8, in divide_by_arity
// RAISES: remark: 1.0
// RAISES: func.func @one

// RUN: not env PYOPT_TRACEBACK=1 %{pyopt} -divide-by-arity 2>&1 | FileCheck %s --check-prefix=TRACE
// TRACE: Traceback (most recent call last)

// RUN: not %{pyopt} -drop-returns 2>&1 | FileCheck %s --check-prefix=INVALID
// RUN: %{pyopt} -drop-returns --verify-each=false | FileCheck %s --check-prefix=UNCHECKED
// INVALID: error: empty block: expect at least a terminator
// UNCHECKED:      @none
// UNCHECKED-NEXT: }

// RUN: %{pyopt} -needy=sizes={1,2} 2>&1 | FileCheck %s --check-prefix=GIVEN
// RUN: not %{pyopt} -needy 2>&1 | FileCheck %s --check-prefix=REQUIRED
// GIVEN: remark: sizes (1, 2)
// REQUIRED: the option 'sizes' is required

// RUN: not pyopt %s --load-pass-plugin=%S/Inputs/unloadable.py 2>&1 | FileCheck %s --check-prefix=LOAD
// LOAD: unloadable.py:2:1: error: cannot load the plug-in: KeyError: 'missing'

// RUN: not pyopt %s --load-dialect-plugin=%t.py 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: cannot load the plug-in: no such file

func.func @none() {
  return
}

// -----

func.func @one(%x: i1) -> i1 {
  return %x : i1
}

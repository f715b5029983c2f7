// DEFINE: %{across} = bufferize-function-boundaries
// RUN: pyopt %s -one-shot-bufferize --verify-semantics | FileCheck %s --check-prefix=INSIDE
// RUN: pyopt %s -one-shot-bufferize="%{across} buffer-alignment=16" | FileCheck %s --check-prefix=ACROSS
// RUN: pyopt %s -one-shot-bufferize="%{across} copy-before-write" --verify-semantics | FileCheck %s --check-prefix=ALWAYS
// RUN: pyopt %s -one-shot-bufferize="dialect-filter=linalg,bufferization unknown-type-conversion=identity-layout-map" | FileCheck %s --check-prefix=FILTER
// RUN: pyopt %s -one-shot-bufferize="%{across} test-analysis-only print-conflicts" | FileCheck %s --check-prefix=MARKS
// RUN: pyopt %s -one-shot-bufferize="%{across} test-analysis-only analysis-heuristic=top-down dump-alias-sets" | FileCheck %s --check-prefix=DOWN
// RUN: pyopt %s -one-shot-bufferize="%{across}" --explain -o %t 2>&1 | FileCheck %s --check-prefix=WHY

func.func @f(%t: tensor<4xi32>, %x: i32, %i: index) -> (tensor<4xi32>, i32) {
  %filled = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %twice = linalg.add ins(%filled, %filled : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %old = tensor.extract %filled[%i] : tensor<4xi32>
  return %twice, %old : tensor<4xi32>, i32
}

// INSIDE:      func.func @f(%{{.+}}: tensor<4xi32>,
// INSIDE:      %[[RESULT:.+]] = bufferization.to_tensor
// INSIDE:      return %[[RESULT]]

// ACROSS:      func.func @f(%{{.+}}: memref<4xi32, strided<[?], offset: ?>>,
// ACROSS-NEXT: memref.alloc() {alignment = 16 : i64}
// ACROSS-NOT:  memref.alloc

// ALWAYS-COUNT-2: memref.alloc

// FILTER:      linalg.add {{.*}} outs(%{{.+}} : memref<4xi32>)
// FILTER:      tensor.extract

// MARKS:       bufferization.access = "write"
// MARKS-NEXT:  linalg.fill {"C_0[DEF: result 0]", __inplace_operands_attr__ = ["none", "false"]}
// MARKS-NEXT:  linalg.add {"C_0[CONFL-WRITE: 2]", __inplace_operands_attr__ = ["true", "true", "true"]}
// MARKS-NEXT:  tensor.extract {{.*}}"C_0[READ: 0]"
// MARKS-NEXT:  __equivalent_func_args__ = [0, -1]

// DOWN:        linalg.fill {__inplace_operands_attr__ = ["none", "true"], __opresult_alias_set_attr__ = {{..}}"%0", "%arg0"]]
// DOWN-NEXT:   linalg.add {__inplace_operands_attr__ = ["true", "true", "false"]

// WHY: use_in_place on linalg.fill: operand 1 gets a new buffer, since operand 2 of linalg.add at 12:12 would overwrite result 0 of linalg.fill at 11:13, which operand 0 of tensor.extract at 13:10 has yet to read

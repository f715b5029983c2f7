// RUN: pyopt %s -drop-equivalent-buffer-results --verify-semantics | FileCheck %s --check-prefix=DROP
// RUN: pyopt %s -buffer-results-to-out-params=add-result-attr --verify-semantics | FileCheck %s --check-prefix=COPY
// RUN: pyopt %s -buffer-results-to-out-params="hoist-static-allocs modify-public-functions" --verify-semantics | FileCheck %s --check-prefix=HOIST

!row = memref<4xi32>

// DROP:       func.func private @callee({{.*}}) -> memref<4xi32> {
// COPY:       func.func private @callee({{.*}}, %[[A:[^:]+]]: memref<4xi32> {bufferize.result}, %[[B:[^:]+]]: memref<4xi32> {bufferize.result}) {
// COPY:         memref.copy %{{.+}}, %[[A]]
// COPY-NEXT:    memref.copy %{{.+}}, %[[B]]
// HOIST:      func.func private @callee({{.*}}, %[[NEW:[^:]+]]: memref<4xi32>) {
// HOIST-NEXT:   linalg.add {{.*}} outs(%[[NEW]] :
func.func private @callee(%m: !row) -> (!row, !row) {
  %new = memref.alloc() : !row
  linalg.add ins(%m, %m : !row, !row) outs(%new : !row)
  return %m, %new : !row, !row
}

// DROP:       func.func @caller(%[[M:[^:]+]]:
// DROP-NEXT:    %[[NEW:.+]] = call
// DROP-NEXT:    return %[[M]], %[[NEW]]
// COPY:       func.func @caller({{.*}}) -> (memref<4xi32>, memref<4xi32>)
// COPY-COUNT-2: memref.alloc()
// HOIST:      func.func @caller(%{{[^:]+}}: memref<4xi32>, %{{[^:]+}}: memref<4xi32>, %{{[^:]+}}: memref<4xi32>) {
func.func @caller(%m: !row) -> (!row, !row) {
  %r:2 = call @callee(%m) : (!row) -> (!row, !row)
  return %r#0, %r#1 : !row, !row
}

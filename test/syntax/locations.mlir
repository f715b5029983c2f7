// RUN: pyopt %s --mlir-print-debuginfo | FileCheck %s
// RUN: pyopt %s --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s --check-prefix=LOCAL
// RUN: pyopt %s | FileCheck %s --check-prefix=PLAIN

// An argument's location is defined before the module, and written out where it is used.
// Those of ops follow the module, the shallowest first.
// CHECK:      #loc2 = loc("model.py":3:4 to :9)
// CHECK-NEXT: #loc5 = loc("input"(#loc2))
// CHECK-NEXT: module {
// CHECK-NEXT:   func.func @f(%arg0: i1 loc("input"(#loc2))) {
// CHECK-NEXT:     call @f(%arg0) : (i1) -> () loc(#loc7)
// CHECK-NEXT:     return loc(#loc4)
// CHECK-NEXT:   } loc(#loc1)
// CHECK-NEXT: } loc(#loc)
// CHECK-NEXT: #loc = loc("{{.*}}locations.mlir":0:0)
// CHECK-NEXT: #loc1 = loc("model.py":1:0)
// CHECK-NEXT: #loc3 = loc("layer")
// CHECK-NEXT: #loc4 = loc(unknown)
// CHECK-NEXT: #loc6 = loc(fused[#loc3, #loc2])
// CHECK-NEXT: #loc7 = loc(callsite(#loc6 at #loc1))

// LOCAL-NOT: #loc
// LOCAL:     loc(callsite(fused["layer", "model.py":3:4 to :9] at "model.py":1:0))
// LOCAL-NOT: #loc

// PLAIN:     func.func @f
// PLAIN-NOT: loc

#range = loc("model.py":3:4 to 3:9)
func.func @f(%x: i1 loc("input"(#range))) {
  call @f(%x) : (i1) -> () loc(#later)
  return loc(unknown)
} loc("model.py":1)
#later = loc(callsite(fused["layer", unknown, fused["layer", #range]] at "model.py":1))

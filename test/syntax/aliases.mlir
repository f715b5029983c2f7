// RUN: pyopt %s --allow-unregistered-dialect | FileCheck %s

// Aliases are ordered by depth, then types first, then by name, then by first use.
// CHECK:      !tuple = tuple<
// CHECK-NEXT: #loc = loc("here")
// CHECK-NEXT: #map = affine_map<(d0) -> (d0 + 2)>
// CHECK-NEXT: #set = affine_set<(d0) : (d0 >= 0)>
// CHECK-NEXT: #distinct = distinct[0]<#loc>
// CHECK-NEXT: module {

// The input's own aliases are replaced by what they stand for.
// CHECK-NEXT: "case.written"() {a = [1]} : () -> i1
#one = 1
!flag = i1
"case.written"() {a = [#one]} : () -> !flag

// An unknown op's properties and an argument's attributes use aliases, but cause none.
// CHECK-NEXT: "case.properties"() <[affine_map<(d0) -> (d0 + 1)>, #map]>
"case.properties"() <[affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i + 2)>]> : () -> ()

// CHECK-NEXT: func.func @f(%arg0: i1 {case.a = affine_map<(d0) -> (d0 + 3)>})
func.func @f(%x: i1 {case.a = affine_map<(i) -> (i + 3)>}) {
  return
}

// CHECK: "case.kinds"() {a = #distinct, b = #set, c = #map, d = !tuple}
"case.kinds"() {
  a = distinct[9]<loc("here")>,
  b = affine_set<(i) : (i >= 0)>,
  c = affine_map<(i) -> (i + 2)>,
  d = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1>
} : () -> ()

// The body of a type that pyopt does not define must not refer to an alias that is gone.
// CHECK-NEXT: "case.foreign"() : () -> !llvm.array<2 x i1>
"case.foreign"() : () -> !llvm.array<2 x !flag>

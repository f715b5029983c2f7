// RUN: pyopt %s --load-dialect-plugin=%examples/plugins/sat.py --verify-roundtrip --canonicalize \
// RUN:   --split-input-file --verify-diagnostics | FileCheck %s
// RUN: pyopt --load-dialect-plugin=%examples/plugins/sat.py --show-dialects | FileCheck %s --check-prefix=LISTED

// LISTED: ,sat,scf

// CHECK-LABEL: @folds
// CHECK-SAME:    (%[[X:.+]]: i8)
// CHECK-NEXT:    %[[LEAST:.+]] = arith.constant -128 : i8
// CHECK-NEXT:    %[[SUM:.+]] = sat.add %[[X]], %[[LEAST]] {tag} : i8
// CHECK-NEXT:    return %[[SUM]]
func.func @folds(%x: i8) -> i8 {
  %big = arith.constant -1000 : i32
  %least = sat.narrow %big : i32 to i8
  %still = sat.add %least, %least : i8
  %sum = sat.add %still, %x {tag} : i8
  return %sum : i8
}

// -----

func.func @widens(%x: i8) {
  // expected-error @+1 {{'sat.narrow' op result must be narrower than its source}}
  %0 = sat.narrow %x : i8 to i32
  return
}

// -----

func.func @lacks_a_comma(%x: i8) {
  // expected-error @+1 {{expected ','}}
  %0 = sat.add %x %x : i8
  return
}

// RUN: pyopt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s

// CHECK: "t.names"() {m = affine_map<(d0, d1)[s0] -> (d1, d0 + s0)>}
"t.names"() {m = affine_map<(i, mod)[N] -> (mod, i + N)>} : () -> ()

// CHECK: "t.empty"() {m = affine_map<() -> ()>, s = affine_set<() : (0 == 0)>}
"t.empty"() {m = affine_map<()[] -> ()>, s = affine_set<() : ()>} : () -> ()

// CHECK: "t.precedence"() {{.*}} -> (d0 + (d1 floordiv 2) * 3, (-d0) mod 4, (d0 - d1) ceildiv 2)>
"t.precedence"() {m = affine_map<(i, j) -> (i + j floordiv 2 * 3, -i mod 4, (i - j) ceildiv 2)>} : () -> ()

// CHECK: "t.constants_last"() {{.*}} -> (d0 + s0 + 5, (d0 * s0) * 6, d0 + d1)>
"t.constants_last"() {m = affine_map<(i, j)[n] -> (2 + n + 3 + i, 2 * i * n * 3, j + i)>} : () -> ()

// CHECK: "t.subtraction"() {{.*}} -> (d0 - d1 * 2, d0 - 3, d0 - (d1 + 1), d0 * -2, 0)>
"t.subtraction"() {m = affine_map<(i, j) -> (i + j * -2, i + -3, i - (j + 1), -2 * i, i - i)>} : () -> ()

// CHECK: "t.exact_division"() {{.*}} -> (d0 * 2, d0 + d1 floordiv 4, d1 mod 4, d0 mod 2)>
"t.exact_division"() {m = affine_map<(i, j) -> (i * 8 ceildiv 4, (i * 4 + j) floordiv 4, (i * 8 + j) mod 4, i mod 8 mod 2)>} : () -> ()

// CHECK: "t.remainder"() {{.*}} -> (d0 mod 4, d0 mod s0)>
"t.remainder"() {m = affine_map<(i)[n] -> (i - i floordiv 4 * 4, i - i floordiv n * n)>} : () -> ()

// CHECK: "t.rounding"() {{.*}} -> (-4, -3, 1)>
"t.rounding"() {m = affine_map<() -> (-7 floordiv 2, -7 ceildiv 2, -7 mod 2)>} : () -> ()

// CHECK: "t.unfolded"() {{.*}} -> (1 floordiv 0, 5 mod -2, 9223372036854775807 + 1)>
"t.unfolded"() {m = affine_map<() -> (1 floordiv 0, 5 mod -2, 0x7FFFFFFFFFFFFFFF + 1)>} : () -> ()

// CHECK: "t.constraints"() {{.*}} : (d0 - 1 >= 0, -d0 + s0 >= 0, d0 mod 2 - 1 == 0)>
"t.constraints"() {s = affine_set<(i)[n] : (i >= 1, i <= n, i mod 2 == 1)>} : () -> ()

// CHECK: "t.comment_inside"() {m = affine_map<(d0) -> (d0)>}
"t.comment_inside"() {m = affine_map<(i) // a > b
  -> (i)>} : () -> ()

// RUN: rm -rf %t && mkdir %t && cd %t
// RUN: pyopt %s -p 'builtin.module(cse,func.func(canonicalize,cse),symbol-dce)' -o /dev/null \
// RUN:   --mlir-print-ir-after-all --mlir-print-ir-tree-dir=dumps
// RUN: find . -type f | sort | FileCheck %s
// RUN: FileCheck %s --check-prefix=DUMP < dumps/builtin_module_no-symbol-name/func_func_f/0_1_cse.mlir

// CHECK:      ./dumps/builtin_module_no-symbol-name/0_cse.mlir
// CHECK-NEXT: ./dumps/builtin_module_no-symbol-name/1_symbol-dce.mlir
// CHECK-NEXT: ./dumps/builtin_module_no-symbol-name/func_func__.._.._.._out/0_0_canonicalize.mlir
// CHECK-NEXT: ./dumps/builtin_module_no-symbol-name/func_func__.._.._.._out/0_1_cse.mlir
// CHECK-NEXT: ./dumps/builtin_module_no-symbol-name/func_func_f/0_0_canonicalize.mlir
// CHECK-NEXT: ./dumps/builtin_module_no-symbol-name/func_func_f/0_1_cse.mlir
// CHECK-NOT:  mlir

// DUMP:      IR Dump After CSE
// DUMP-NEXT: func.func @f
func.func @f() {
  return
}

func.func @"/../../../out"() {
  return
}

// RUN: pyopt %s -split-input-file -verify-diagnostics -convert-func-to-llvm | FileCheck %s

// CHECK: llvm.func @suitable(!llvm.ptr {llvm.align = 8 : i64, llvm.noalias}, i8 {llvm.signext}) -> (f32 {llvm.noundef})
llvm.func @suitable(!llvm.ptr {llvm.align = 8, llvm.noalias}, i8 {llvm.signext}) -> (f32 {llvm.noundef})

// CHECK: llvm.func @suitable_once_lowered(i64 {llvm.zeroext})
func.func private @suitable_once_lowered(index {llvm.zeroext})

// -----

// expected-error @+1 {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @not_a_pointer(!llvm.struct<(ptr)> {llvm.noalias})

// -----

// expected-error @+1 {{"llvm.signext" attribute attached to non-integer LLVM type}}
func.func private @not_an_integer() -> (vector<4xi8> {llvm.signext})

// -----

// expected-error @+1 {{"llvm.align" attribute attached to non-pointer LLVM type}}
func.func private @unsuitable_once_lowered(index {llvm.align = 8})

// -----

// expected-error @+1 {{"llvm.align" should be an integer attribute}}
llvm.func @no_number(!llvm.ptr {llvm.align})

// -----

// expected-error @+1 {{"llvm.byval" should be a type attribute}}
llvm.func @no_type(!llvm.ptr {llvm.byval = 4})

// -----

// expected-error @+1 {{"llvm.nonnull" should be a unit attribute}}
llvm.func @needless_value(!llvm.ptr {llvm.nonnull = true})

// -----

// expected-error @+1 {{"llvm.readonly" is not a valid result attribute}}
llvm.func @only_for_arguments() -> (!llvm.ptr {llvm.readonly})

// RUN: pyopt %s --syntax=22 | FileCheck %s
// DIFFERS: syntax/old_releases
// RUN: pyopt %s | FileCheck %s --check-prefix=OLD
// RUN: echo 'module attributes {dlti.dl_spec = #dlti.dl_spec<i64 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "little">} {}' \
// RUN:   | pyopt --syntax=16 | FileCheck %s --check-prefix=OLD
// RUN: %if mlir-opt-22 %{ pyopt %s --syntax=22 | mlir-opt-22 %}

// CHECK: dense<[32, 64]> : vector<2xi64>
// OLD: #dlti.dl_spec<#dlti.dl_entry<i64, dense<[32, 64]> : vector<2xi32>>, #dlti.dl_entry<"dlti.endianness", "little">>
module attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<i64, dense<[32, 64]> : vector<2xi32>>, #dlti.dl_entry<"dlti.endianness", "little">>} {
}

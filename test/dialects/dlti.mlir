// RUN: pyopt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK: dlti.dl_spec = #dlti.dl_spec<index = 32 : i64, "dlti.endianness" = "little">
module attributes {
  dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<index, 32>, "dlti.endianness" = "little">
} {}

// -----

// CHECK: #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"tile" = [4, 8], "cache" = #dlti.map<"L1" = 32 : i32>>>
module attributes {
  dlti.target_system_spec = #dlti.target_system_spec<
    "CPU" = #dlti.target_device_spec<"tile" = [4, 8], "cache" = #dlti.map<"L1" = 32 : i32>>>
} {}

// -----

// expected-error @+1 {{repeated DLTI key: "a"}}
module attributes {dlti.map = #dlti.map<"a" = 1, "a" = 2>} {}

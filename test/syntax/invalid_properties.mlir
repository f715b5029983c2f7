// RUN: pyopt %s --split-input-file --verify-diagnostics=only-expected

// expected-error @below {{invalid properties {alignment = "wide"} for op memref.alloca: Invalid attribute `alignment` in property conversion: "wide"}}
%0 = "memref.alloca"() <{alignment = "wide"}> : () -> memref<f32>

// -----

// An attribute of the right class gets as far as the verifier.
// expected-error @below {{'memref.alloca' op attribute 'alignment' failed to satisfy constraint}}
%0 = "memref.alloca"() <{alignment = 8 : i16}> : () -> memref<f32>

// -----

// expected-error @below {{for op memref.alloca: expected DenseI32ArrayAttr for key `value`}}
%0 = "memref.alloca"() <{operandSegmentSizes = array<i8: 0, 0>}> : () -> memref<f32>

// -----

// expected-error @below {{for op memref.alloca: size mismatch in attribute conversion: 3 vs 2}}
%0 = "memref.alloca"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> memref<f32>

// -----

// expected-error @below {{invalid properties [] for op memref.alloca: expected DictionaryAttr to set properties}}
%0 = "memref.alloca"() <[]> : () -> memref<f32>

// -----

// expected-error @below {{for op tensor.empty: this operation does not support properties}}
%0 = "tensor.empty"() <{}> : () -> tensor<f32>

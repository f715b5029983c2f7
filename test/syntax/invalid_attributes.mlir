// RUN: pyopt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics=only-expected

// expected-error @below {{expected attribute value}}
"case.x"() {a = nothing} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"case.x"() {a = 256 : i8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"case.x"() {a = -129 : i8} : () -> ()

// -----

// expected-error @below {{integer constant out of range for attribute}}
"case.x"() {a = 1 : si1} : () -> ()

// -----

// expected-error @below {{negative integer literal not valid for unsigned integer type}}
"case.x"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @below {{integer literal not valid for specified type}}
"case.x"() {a = 1 : none} : () -> ()

// -----

// expected-error @below {{floating point value not valid for specified type}}
"case.x"() {a = 1.0 : i32} : () -> ()

// -----

// expected-error @below {{unexpected decimal integer literal for a floating point value}}
"case.x"() {a = 1 : f32} : () -> ()

// -----

// expected-error @below {{hexadecimal float literal should not have a leading minus}}
"case.x"() {a = -0x1 : f32} : () -> ()

// -----

// expected-error @below {{hexadecimal float constant out of range for type}}
"case.x"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @below {{expected constant integer or floating point value}}
"case.x"() {a = -x} : () -> ()

// -----

// expected-error @below {{unknown escape in string literal}}
"case.x"() {a = "\q"} : () -> ()

// -----

// expected-error @below {{expected ',' or ']'}}
"case.x"() {a = [1 2]} : () -> ()

// -----

// expected-error @below {{duplicate key 'b' in dictionary attribute}}
"case.x"() {a = {b, b}} : () -> ()

// -----

// expected-error @below {{expected valid attribute name}}
"case.x"() {a = {""}} : () -> ()

// -----

// expected-error @below {{expected nested symbol reference identifier}}
"case.x"() {a = @a::b} : () -> ()

// -----

// expected-error @below {{expected a 64-bit signed integer or '?'}}
"case.x"() {a = strided<[x]>} : () -> ()

// -----

// expected-error @below {{expected 'offset' after comma}}
"case.x"() {a = strided<[1], 2>} : () -> ()

// -----

// expected-error @below {{referenced attribute does not match previous definition: 1 : i64}}
"case.x"() {a = [distinct[1]<1>, distinct[1]<2>]} : () -> ()

// -----

// expected-error @below {{element type bitwidth must be a multiple of 8}}
"case.x"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @below {{expected ':' after dense array type}}
"case.x"() {a = array<i8 1>} : () -> ()

// -----

// expected-error @below {{integer constant out of range}}
"case.x"() {a = array<i8: 256>} : () -> ()

// -----

// expected-error @below {{expected i1 type for 'true' or 'false' values}}
"case.x"() {a = array<i8: true>} : () -> ()

// -----

// expected-error @below {{expected 'true' or 'false' values for i1 type}}
"case.x"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @below {{elements literal must be a shaped type}}
"case.x"() {a = dense<1> : i32} : () -> ()

// -----

// expected-error @below {{elements literal type must have static shape}}
"case.x"() {a = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error @below {{inferred shape of elements literal ([2]) does not match type ([3])}}
"case.x"() {a = dense<[1, 2]> : tensor<3xi32>} : () -> ()

// -----

// expected-error @below {{tensor literal is invalid; ranks are not consistent between elements}}
"case.x"() {a = dense<[[1], 2]> : tensor<2x1xi32>} : () -> ()

// -----

// expected-error @below {{parsed zero elements, but type ('tensor<1xi32>') expected at least 1}}
"case.x"() {a = dense<> : tensor<1xi32>} : () -> ()

// -----

// expected-error @below {{expected element literal of primitive type}}
"case.x"() {a = dense<[1, x]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @below {{expected integer elements, but parsed floating-point}}
"case.x"() {a = dense<[1, 2.0]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @below {{integer constant out of range for type}}
"case.x"() {a = dense<[1, 300]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected unsigned integer elements, but parsed negative value}}
"case.x"() {a = dense<-1> : tensor<2xui8>} : () -> ()

// -----

// expected-error @below {{parsed 1 elements, but type ('complex<i32>') expected 2 elements}}
"case.x"() {a = dense<1> : tensor<2xcomplex<i32>>} : () -> ()

// -----

// expected-error @below {{expected string token, got 1}}
"case.x"() {a = dense<1> : tensor<2x!mine.text>} : () -> ()

// -----

// expected-error @below {{expected string containing hex digits starting with `0x`}}
"case.x"() {a = dense<"0x1"> : tensor<1xi8>} : () -> ()

// -----

// expected-error @below {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"case.x"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @below {{expected shape ([2, 2]); inferred shape of indices literal ([2]); inferred shape of values literal ([2])}}
"case.x"() {a = sparse<[0, 1], [1, 2]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @below {{sparse index #0 is not contained within the value shape, with index=[0, 2], and type='tensor<2x2xi32>'}}
"case.x"() {a = sparse<[[0, 2]], [1]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @below {{expected 1-d tensor for sparse element values}}
"case.x"() {a = sparse<[[0, 1]], [[1]]> : tensor<2x2xi32>} : () -> ()

// -----

// expected-error @below {{`dense_resource` expected a shaped type}}
"case.x"() {a = dense_resource<blob> : i8} : () -> ()

// -----

// expected-error @below {{expected location instance}}
"case.x"() {a = loc(1)} : () -> ()

// -----

// expected-error @below {{expected integer line number in FileLineColRange}}
"case.x"() {a = loc("file":x)} : () -> ()

// -----

// expected-error @below {{expected either integer or `:` post `to` in FileLineColRange}}
"case.x"() {a = loc("file":1:2 to x)} : () -> ()

// -----

// expected-error @below {{expected 'at' in callsite location}}
"case.x"() {a = loc(callsite("a" "b"))} : () -> ()

// -----

// expected-error @below {{expected ']' in fused location}}
"case.x"() {a = loc(fused["a" "b"])} : () -> ()

// -----

// expected-error @below {{undefined symbol alias id 'missing'}}
"case.x"() {a = #missing} : () -> ()
